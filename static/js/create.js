// Defaults that only the browser knows, or that follow from the preset.
import { preview } from "./live.js";

const form = document.getElementById("create");
const zones = form.elements["schedule-time_zone"];
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;

if ("fresh" in form.dataset && here !== zones.value && [...zones].some((zone) => zone.value === here)) {
  zones.value = here;
  preview(form);
}

form.addEventListener("change", ({ target }) => {
  if (target.name !== "preset") return;
  const kind = form.elements["schedule-kind"];
  if (target.value === "one_day") kind.value = "none";
  else if (kind.value === "none") kind.value = "calendar";
});
