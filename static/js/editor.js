// Editing by pointing. The selection is the query string, and each change is one of the page's forms.
import { account, ask, fields } from "./live.js";
import { morph } from "./morph.js";
import { csrfToken, draftOf, forgetDraft } from "./outbox.js";

const RETRY_MS = 3000;
const byId = (id) => document.getElementById(id);
const map = () => document.querySelector("sector-map");
const narrow = matchMedia("(max-width: 59.99rem)");
let queue = Promise.resolve();
let unsaved = Boolean(document.querySelector("[data-save] .draft"));
let changeIsWaiting = false;

/** One step at a time, so that each sees the version that the last one made. */
function next(step) {
  queue = queue.then(step).catch(console.error);
}

/** Asks until there is an answer. Meanwhile the page says why there is none. */
async function answerTo(url, options) {
  for (;;) {
    if (csrfToken()) options.body?.set("csrfmiddlewaretoken", csrfToken());
    const answer = await ask(url, options);
    const isAnswered = answer.copy || answer.failure === "rejected";
    changeIsWaiting = !isAnswered && Boolean(options.body);
    if (isAnswered) return answer;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function load(url, options = {}, onTaken = null) {
  const { copy, address } = await answerTo(url, options);
  // The map is gone: the server's own page explains.
  if (!copy?.getElementById("theatre")) return location.reload();
  if (address) onTaken?.();
  // A selection leaves out the shapes, which are needed if another tab has changed them.
  if (copy.querySelector("sector-map").id !== map().id && copy.querySelector("#ground:empty")) return load(url);
  const before = map();
  const focused = document.activeElement;
  const { view } = before;
  const middle = view.scale > view.fitting * 1.001 && view.toMap({ x: view.width / 2, y: view.height / 2 });
  morph(byId("page"), copy.getElementById("page"));
  history.replaceState(null, "", address ?? url);
  document.dispatchEvent(new Event("page:changed"));
  for (const note of document.querySelectorAll("[data-message]")) note.remove();
  if (map() !== before) {
    map().view.measure();
    map().view.centre(middle || { x: 0, y: 0 }, middle ? view.scale : map().view.fitting);
  }
  if (!focused.isConnected) (focused === before ? map() : byId("choice"))?.focus({ preventScroll: true });
}

function send(body, onTaken) {
  body.set("version", byId("undo").elements.version.value);
  // With the version, this makes a change that is sent again count once.
  body.set("press", byId("undo").elements.press.value);
  const headers = { "X-Account": account, "X-Live-Page": location.pathname };
  return load(location.href, { method: "POST", body, headers }, onTaken);
}

/** What was typed about a sector is saved on leaving it. False if it was refused. */
async function saveTyped() {
  const form = document.querySelector("[data-save]");
  if (!unsaved || !form) return true;
  if (!form.reportValidity()) return false;
  const [body, draft] = [new FormData(form), draftOf(form)];
  unsaved = false;
  await send(body, () => forgetDraft(draft, [...body]));
  return !byId("problem");
}

async function select(pairs) {
  if (!(await saveTyped())) return;
  const query = new URLSearchParams(pairs);
  const players = new URLSearchParams(location.search).get("players");
  if (players && !query.has("players")) query.set("players", players);
  await load(`${location.pathname}?${query}`, { headers: { "X-Live": "1" } });
  if (!byId("choice")) return;
  if (narrow.matches) byId("theatre").scrollIntoView();
  else byId("choice").scrollIntoView({ block: "nearest" });
  map().reveal(query.getAll("pick").pop() ?? query.get("sector"));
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
  const body = new FormData(byId(borders ? "remove-border" : "add-border"));
  body.set("other", sector);
  return send(body);
}

document.addEventListener("map:tap", ({ detail }) => next(() => tap(detail.sector)));

for (const kind of ["input", "draft:restored"]) {
  document.addEventListener(kind, ({ target }) => {
    if (target.closest("[data-save]")) unsaved = true;
  });
}

addEventListener("beforeunload", (event) => changeIsWaiting && event.preventDefault());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.matches("[data-point]")) next(() => select(link.search));
  else if (link && unsaved) next(async () => (await saveTyped()) && location.assign(link.href));
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const leaves = !form.matches("[data-point], [data-edit]");
  if (leaves && !unsaved) return;
  event.preventDefault();
  const body = fields(form, event.submitter);
  if (form.matches("[data-point]")) return next(() => select(body));
  if (form.matches("[data-save]")) unsaved = true;
  next(async () => {
    if (!(await saveTyped()) || form.matches("[data-save]")) return;
    if (leaves) form.querySelector("button:not([type=button])").click();
    else await send(body);
  });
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
