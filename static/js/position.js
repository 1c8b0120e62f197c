// Tapping the map gives a sector to the chosen army, or takes it back.
import { preview } from "./live.js";

const form = document.getElementById("position");
const labels = JSON.parse(form.dataset.labels);
const listed = (field) => field.value.split(",").map((word) => word.trim()).filter(Boolean);

document.addEventListener("map:tap", ({ detail: { sector } }) => {
  if (!sector) return;
  const field = form.elements[new FormData(form).get("brush")];
  if (!field) return;
  const isTapped = (word) => word.toLowerCase() === labels[sector].toLowerCase();
  const had = listed(field).some(isTapped);
  const rivals = field.name === "bastions" ? [field] : form.querySelectorAll("[name^=sectors_]");
  for (const other of rivals) other.value = listed(other).filter((word) => !isTapped(word)).join(", ");
  if (!had) field.value = [...listed(field), labels[sector]].join(", ");
  preview(form);
});

form.addEventListener("focusin", ({ target }) => {
  const brush = target.closest(".brush")?.querySelector("[name=brush]");
  if (brush) brush.checked = true;
});
