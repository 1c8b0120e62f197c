// A new form starts in the reader's own time zone.
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const met = new WeakSet();

function chooseOwnZone() {
  for (const zones of document.querySelectorAll("select[data-own-zone]")) {
    if (!met.has(zones) && [...zones].some((zone) => zone.value === here)) zones.value = here;
    met.add(zones);
  }
}

chooseOwnZone();
// A poll can bring a form back, as when a report is withdrawn.
document.addEventListener("page:changed", chooseOwnZone);
