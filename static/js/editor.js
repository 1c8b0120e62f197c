// Editing by pointing. The selection is the query string, and each change is one of the page's forms.
import { fields, show } from "./live.js";
import { flush, queue, resume } from "./outbox.js";

const RETRY_MS = 3000;
const byId = (id) => document.getElementById(id);
const map = () => document.querySelector("sector-map");
const narrow = matchMedia("(max-width: 59.99rem)");
let steps = Promise.resolve();
let unsaved = Boolean(document.querySelector("[data-save] .draft"));
let retry;

/** A tap means what the selection before it makes it mean, so it waits for that. */
function next(step) {
  steps = steps.then(step).catch(console.error);
}

// A change to the shapes replaces the map, which must keep its zoom and the focus.
let before;
document.addEventListener("page:changing", () => {
  const { view } = map();
  const middle = view.scale > view.fitting * 1.001 && view.toMap({ x: view.width / 2, y: view.height / 2 });
  before = { drawn: map(), focused: document.activeElement, middle, scale: view.scale };
});
document.addEventListener("page:changed", () => {
  const { drawn, focused, middle, scale } = before;
  if (map() !== drawn) {
    map().view.measure();
    map().view.centre(middle || { x: 0, y: 0 }, middle ? scale : map().view.fitting);
  }
  if (!focused.isConnected) (focused === drawn ? map() : byId("choice"))?.focus({ preventScroll: true });
});

function send(form, button, pairs) {
  queue(form, button, { pairs });
  flush();
}

/** What was typed about a sector is saved on leaving it. False if it is wrong, or was refused. */
async function saveTyped() {
  const form = document.querySelector("[data-save]");
  if (!unsaved || !form) return true;
  if (!form.reportValidity()) return false;
  unsaved = false;
  queue(form, form.querySelector("button.primary"));
  await flush();
  return !byId("problem") && !document.querySelector("[data-save] .problem");
}

async function select(pairs) {
  clearTimeout(retry);
  if (!(await saveTyped())) return;
  // The answer to a change would bring back the selection that it was made with.
  await flush();
  const query = new URLSearchParams(pairs);
  const players = new URLSearchParams(location.search).get("players");
  if (players && !query.has("players")) query.set("players", players);
  if (!(await show(`${location.pathname}?${query}`))) retry = setTimeout(() => next(() => select(pairs)), RETRY_MS);
  else if (byId("choice")) {
    if (narrow.matches) byId("theatre").scrollIntoView();
    else byId("choice").scrollIntoView({ block: "nearest" });
    map().reveal(query.getAll("pick").pop() ?? query.get("sector"));
  }
}

function tap(sector) {
  const { chosen, tool } = byId("choice")?.dataset ?? {};
  if (!tool) return select(sector ? { sector } : {});
  if (!sector || sector === chosen) return;
  if (tool === "merge") {
    const picks = new Set(new URLSearchParams(location.search).getAll("pick"));
    if (!picks.delete(sector)) picks.add(sector);
    return select([["sector", chosen], ["tool", tool], ...[...picks].map((id) => ["pick", id])]);
  }
  const borders = [...byId("remove-border").querySelectorAll("button")].some(({ value }) => value === sector);
  const form = byId(borders ? "remove-border" : "add-border");
  const body = fields(form);
  body.set("other", sector);
  return send(form, null, [...body]);
}

document.addEventListener("map:tap", ({ detail }) => next(() => tap(detail.sector)));

for (const kind of ["input", "draft:restored"]) {
  document.addEventListener(kind, ({ target }) => {
    if (target.closest("[data-save]")) unsaved = true;
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.matches("[data-point]")) next(() => select(link.search));
  else if (link && unsaved) next(async () => (await saveTyped()) && location.assign(link.href));
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches("[data-save]")) unsaved = true;
  if (!unsaved && !form.matches("[data-point]")) return;
  event.preventDefault();
  const pairs = fields(form, submitter);
  if (form.matches("[data-point]")) return next(() => select(pairs));
  next(async () => (await saveTyped()) && !form.matches("[data-save]") && send(form, submitter));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && byId("choice")) {
    unsaved = false;
    map().focus();
    next(() => select({}));
  } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input, textarea")) {
    event.preventDefault();
    byId("undo").querySelector("button").click();
  }
});

resume();
