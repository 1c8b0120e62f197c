// base.html names these too, with what they import, so that a browser asks for all at once.
import "./forms.js";
import "./live.js";
import "./sector-map.js";
import "./times.js";

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is missing on a club's plain-HTTP network.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});
