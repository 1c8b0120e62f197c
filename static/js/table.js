// A table's page. Its taps go through the outbox, in the order they were made.

document.addEventListener("form:queued", ({ detail: { form } }) => {
  if (form.querySelector("details")) form.querySelector("details").open = false;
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
