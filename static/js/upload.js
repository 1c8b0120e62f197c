// Choosing a file sends its form at once, as a whole page: the answer is often another page.
document.addEventListener("change", (event) => {
  if (!event.target.matches("[data-send]") || !event.target.files.length) return;
  event.stopPropagation();
  event.target.form.querySelector("[data-working]").hidden = false;
  event.target.form.submit();
}, { capture: true });

// After going back, the same file must be choosable again.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("[data-send]")) input.value = "";
  for (const line of document.querySelectorAll("[data-working]")) line.hidden = true;
});
