// Editing by pointing. The selection is the query string, and each change is one of the page's forms.
import { fields } from "./live.js";
import { morph } from "./morph.js";

const byId = (id) => document.getElementById(id);
const map = () => document.querySelector("sector-map");
const narrow = matchMedia("(max-width: 59.99rem)");
let queue = Promise.resolve();
let unsaved = false;

/** One step at a time, so that each sees the version that the last one made. */
function next(step) {
  queue = queue.then(step).catch(() => { byId("offline").hidden = false; });
}

async function load(url, options) {
  const response = await fetch(url, { cache: "no-store", ...options });
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  // Logged out, or the map is gone: the server's own page explains.
  if (response.status >= 500) throw new Error(response.statusText);
  if (!copy.getElementById("theatre")) return location.reload();
  // A selection leaves out the shapes, which are needed if another tab has changed them.
  if (copy.querySelector("sector-map").id !== map().id && copy.querySelector("#ground:empty")) return load(url);
  const before = map();
  const focused = document.activeElement;
  const { view } = before;
  const middle = view.scale > view.fitting * 1.001 && view.toMap({ x: view.width / 2, y: view.height / 2 });
  morph(byId("page"), copy.getElementById("page"));
  history.replaceState(null, "", response.url);
  byId("offline").hidden = true;
  for (const note of document.querySelectorAll("[data-message]")) note.remove();
  if (map() !== before) {
    map().view.measure();
    map().view.centre(middle || { x: 0, y: 0 }, middle ? view.scale : map().view.fitting);
  }
  if (!focused.isConnected) (focused === before ? map() : byId("choice"))?.focus({ preventScroll: true });
}

function send(body) {
  body.set("version", byId("undo").elements.version.value);
  return load(location.href, { method: "POST", body });
}

/** What was typed about a sector is saved on leaving it. False if it was refused. */
async function saveTyped() {
  const form = document.querySelector("[data-save]");
  if (!unsaved || !form) return true;
  if (!form.reportValidity()) return false;
  await send(new FormData(form));
  unsaved = false;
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

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-save]")) unsaved = true;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.matches("[data-point]")) next(() => select(link.search));
  else if (link && unsaved) next(async () => (await saveTyped()) && location.assign(link.href));
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-point], [data-edit]")) return;
  event.preventDefault();
  const body = fields(form, event.submitter);
  if (form.matches("[data-point]")) return next(() => select(body));
  next(async () => {
    if (!form.matches("[data-save]") && !(await saveTyped())) return;
    await send(body);
    unsaved = false;
  });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && byId("choice")) {
    unsaved = false;
    map().focus();
    next(() => select({}));
  } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input")) {
    event.preventDefault();
    byId("undo").querySelector("button").click();
  }
});
