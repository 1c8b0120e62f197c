// Tapping the map chooses a sector, on the menu or in a correction's form. The server draws it.
import { show } from "./live.js";

const pointed = () => [...document.querySelectorAll("[data-pointed]")];

function redraw() {
  const query = new URLSearchParams(location.search);
  // All of the form, so that the copy which comes back loses nothing.
  for (const [name, value] of new FormData(document.getElementById("correction"))) query.set(name, value);
  query.delete("csrfmiddlewaretoken");
  show(`?${query}`);
}

document.addEventListener("map:tap", ({ detail: { sector } }) => {
  if (document.getElementById("menu")) show(`?${new URLSearchParams(sector ? { sector } : {})}`);
  const fields = pointed();
  if (!sector || !fields.length) return;
  const holding = fields.find((field) => field.value === sector);
  if (holding) holding.value = "";
  else (fields.find((field) => !field.value) ?? fields[fields.length - 1]).value = sector;
  redraw();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-pointed]")) redraw();
});
