// Sends a table's forms without leaving the page, one after another in the order they were tapped.
import { fields, send } from "./live.js";

let queue = Promise.resolve();
const waiting = new WeakSet();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-tap]")) return;
  event.preventDefault();
  if (waiting.has(form)) return;
  // Read now, so that the tap carries the version that its player saw.
  const body = fields(form, event.submitter);
  waiting.add(form);
  form.setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    const shown = await send(body);
    waiting.delete(form);
    form.removeAttribute("aria-busy");
    if (!shown || document.querySelector("[data-refused]")) return;
    form.reset();
    form.querySelector("details")?.removeAttribute("open");
  });
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-unfold]");
  if (link) document.querySelector(link.hash).open = true;
});

/** A grid wider than the phone keeps the current turn in sight. */
function followTurn() {
  for (const cell of document.querySelectorAll(".table-grid thead .current")) {
    const grid = cell.closest(".table-grid");
    grid.scrollLeft = cell.offsetLeft - cell.parentElement.firstElementChild.offsetWidth;
  }
}

followTurn();
document.addEventListener("page:changed", followTurn);
