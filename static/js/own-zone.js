// A new form starts in the reader's own time zone.
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const zones of document.querySelectorAll("select[data-own-zone]")) {
  if ([...zones].some((zone) => zone.value === here)) zones.value = here;
}
