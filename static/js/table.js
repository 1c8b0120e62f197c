// A table's page. Its taps go through the outbox, in the order they were made.

const fold = (form, open) => form?.querySelector("details")?.toggleAttribute("open", open);

document.addEventListener("form:queued", ({ detail: { form } }) => {
  fold(form, false);
  // The phone may be handed over before the answer comes.
  if (form.matches("[data-no-draft]")) form.reset();
  pressed = form;
});

document.addEventListener("form:sent", ({ detail: { form, outcome, press } }) => {
  if (outcome === "refused" && !press.late) fold(form, true);
});

const topOf = (element) => element.getBoundingClientRect().top;
const inSight = (element) => element?.isConnected && topOf(element) > 0 && topOf(element) < innerHeight;
const news = () => document.querySelector("#verdict, #record #invitation");
let pressed = null;
let held = [];
let invited = 0;
let shown = news();

// Text above a button may grow or shrink. The page then scrolls by as much, and the button stays put.
document.addEventListener("page:changing", () => {
  const button = inSight(pressed) ? pressed : [...document.querySelectorAll(".taps > form")].find(inSight);
  const card = document.querySelector("#board > #invitation");
  invited = button && inSight(card) && !card.contains(pressed) ? card.offsetHeight : 0;
  held = button ? [button, button.parentElement].map((element) => [element, topOf(element)]) : [];
});

/** At the top of the page there is nothing to scroll back by, so the invitation leaves a card as tall. */
function keepInvitationsPlace() {
  if (!invited || document.querySelector("#board > #invitation, #verdict")) return;
  const card = document.getElementById("joined-words").content.firstElementChild.cloneNode(true);
  card.style.height = `${invited}px`;
  card.querySelector("button").addEventListener("click", () => card.remove());
  document.getElementById("board").prepend(card);
}

document.addEventListener("page:changed", () => {
  keepInvitationsPlace();
  const [element, top] = held.find(([one]) => one.isConnected) ?? [];
  if (document.getElementById("verdict")) document.getElementById("joined")?.remove();
  if (news() && news() !== shown) news().scrollIntoView({ block: "center" });
  else if (element) scrollBy(0, topOf(element) - top);
  shown = news();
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
