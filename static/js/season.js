// Tapping the map ticks a sector to reveal, or places the chosen site or artefact.
import { preview } from "./live.js";

const form = document.getElementById("season");

document.addEventListener("map:tap", ({ detail: { sector } }) => {
  const brush = new FormData(form).get("brush");
  if (!sector || !brush) return;
  if (brush === "reveal") {
    [...form.querySelectorAll("[name=reveal]")].find((box) => box.value === sector)?.click();
    return;
  }
  const field = form.elements[brush];
  field.value = field.value === sector ? "" : sector;
  preview(form);
});

form.addEventListener("focusin", ({ target }) => {
  const brush = target.closest(".brush")?.querySelector("[name=brush]");
  if (brush) brush.checked = true;
});
