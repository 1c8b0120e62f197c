// Keeps a page up to date: polls while it is visible, and patches in the answers to what it sends.
import { morph } from "./morph.js";

const POLL_MS = 3000;
const GIVE_UP_MS = 30000;
// The slowest line on which a file is still worth waiting for.
const BYTES_PER_MS = 10;
const page = document.getElementById("page");
export const account = page.dataset.account || "visitor";
let latest = 0;
let underWay = 0;
// Settles once all that was posted has been answered.
let posted = Promise.resolve();

// What the device keeps. A browser that refuses storage keeps it only while the page is open.
const spare = new Map();
const tried = (use) => {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
};
export const shelf = {
  get: (key) => JSON.parse(spare.get(key) ?? tried((kept) => kept.getItem(key)) ?? "null"),
  set(key, value) {
    spare.delete(key);
    if (!tried((kept) => kept.setItem(key, JSON.stringify(value)) ?? true)) spare.set(key, JSON.stringify(value));
  },
  remove(key) {
    spare.delete(key);
    tried((kept) => kept.removeItem(key));
  },
  keys: (prefix) => [...new Set([...(tried(Object.keys) ?? []), ...spare.keys()])].filter((key) => key.startsWith(prefix)),
  all: (prefix) => shelf.keys(prefix).map(shelf.get).filter(Boolean),
};

/** Gives undefined where the browser refuses. */
function inDatabase(use) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("outbox");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => resolve(null);
  }).then((base) => new Promise((resolve) => {
    const request = use(base.transaction("files", "readwrite").objectStore("files"));
    request.transaction.oncomplete = request.transaction.onabort = () => resolve(request.result);
    base.close();
  })).catch(() => {});
}

// A press's files, as pairs of a field and a file. They are too large for the shelf.
const filesHere = new Map();
export const fileShelf = {
  async get(key) {
    const kept = filesHere.has(key) ? null : await inDatabase((files) => files.get(key));
    return kept?.map(([field, name, type, bytes]) => [field, new File([bytes], name, { type })]) ?? filesHere.get(key);
  },
  async set(key, pairs) {
    filesHere.set(key, pairs);
    // Its bytes, since a chosen file is only lent to the page that chose it.
    const copy = async ([field, file]) => [field, file.name, file.type, await file.arrayBuffer()];
    const copies = await Promise.all(pairs.map(copy)).catch(() => null);
    if (copies) await inDatabase((files) => (filesHere.has(key) ? files.put(copies, key) : files.delete(key)));
  },
  remove(key) {
    filesHere.delete(key);
    inDatabase((files) => files.delete(key));
  },
};

/** Messages are about the last move, and would otherwise stay pinned over the map. */
function dismiss(selector) {
  for (const message of document.querySelectorAll(selector)) message.remove();
}

function startAfresh() {
  // One that was there from the start is part of the layout, so it stays until the page is patched.
  dismiss(".late [data-message]");
}

/** Gives `copy`, the page as this reader should now see it, a `reply` in JSON, or else the `failure`. */
async function ask(url, options) {
  const limit = new AbortController();
  const bytes = [...(options.body?.values() ?? [])].reduce((sum, value) => sum + (value.size ?? 0), 0);
  const timer = setTimeout(() => limit.abort(), GIVE_UP_MS + bytes / BYTES_PER_MS);
  let response, html;
  underWay++;
  try {
    response = await fetch(url, { cache: "no-store", signal: limit.signal, ...options });
    html = await response.text();
  } catch {
    response = null;
  } finally {
    underWay--;
    clearTimeout(timer);
  }
  // A form that the server fails on would fail for ever, and hold up all those behind it.
  const hasFailed = response?.status === 500 && options.method === "POST";
  const reached = hasFailed || (Boolean(response) && response.status < 500 && response.status !== 429);
  // A server that cannot write says why. Polls still get through, so only a press clears that.
  const unsaved = !reached && response && new DOMParser().parseFromString(html, "text/html").querySelector("[data-unsaved]");
  if (options.method === "POST") Object.assign(document.getElementById("unsaved"), { hidden: !unsaved, textContent: unsaved?.textContent ?? "" });
  document.getElementById("offline").hidden = reached || Boolean(unsaved);
  if (!reached) return { failure: "unreachable" };
  document.getElementById("copied")?.remove();
  if (response.ok && response.headers.get("Content-Type") === "application/json") {
    document.getElementById("shut-out").hidden = true;
    return { reply: JSON.parse(html) };
  }
  const copy = new DOMParser().parseFromString(html, "text/html");
  // The page for a server's fault is nobody's.
  const fresh = hasFailed ? null : copy.getElementById("page");
  // Patching in a spectator's copy would throw away what a logged-out player was typing.
  const someoneElses = page.dataset.account && fresh && fresh.dataset.account !== page.dataset.account;
  const isGone = options.method !== "POST" && [403, 404].includes(response.status);
  const shutOut = someoneElses || response.redirected || response.status === 401 || isGone;
  document.getElementById("shut-out").hidden = !shutOut;
  if (shutOut) return { failure: "shut-out" };
  if (options.method !== "POST") document.dispatchEvent(new Event("page:reached"));
  if (!response.ok) return { failure: "rejected", said: copy.querySelector("main h1 + p")?.textContent };
  return { copy, address: response.headers.get("Content-Location") };
}

function patch(copy) {
  document.title = copy.title;
  // A form's answer may be a further step, with styles of its own.
  const hasStyles = (link) => document.head.querySelector(`link[href="${link.getAttribute("href")}"]`);
  document.head.append(...[...copy.head.querySelectorAll("[rel=stylesheet]")].filter((link) => !hasStyles(link)));
  document.dispatchEvent(new Event("page:changing"));
  morph(page, copy.getElementById("page"));
  const bells = [document, copy].map((root) => root.querySelector(".bell"));
  if (bells.every(Boolean)) morph(...bells);
  // Good news can go once the page has moved on. A refusal stays until the reader acts.
  dismiss(".late [data-message].success");
  // A poll leaves out the map's shapes, so another map needs the whole page again.
  if (page.querySelector("#ground:empty")) location.reload();
  document.dispatchEvent(new Event("page:changed"));
}

/** Fetches a newer copy and patches it in, unless a later request has overtaken this one. */
async function load(url, options) {
  const ticket = ++latest;
  // Asked any sooner, the server might answer from before the change.
  await posted;
  const { copy } = await ask(url, options);
  if (!copy?.getElementById("page") || ticket !== latest) return false;
  patch(copy);
  return true;
}

/** Shows this page with another query string, which polls then keep. */
export function show(url) {
  history.replaceState(null, "", url);
  startAfresh();
  // The server leaves out what this page already holds, if that is still true.
  const { basis } = page.dataset;
  return load(url, { headers: { "X-Live": "1", ...(basis && { "X-Live-Basis": basis }) } });
}

const FAULTS = ":is([data-message].error, [data-refused], .problem, .errorlist):not([hidden])";

function announce(copy) {
  const messages = [...copy.querySelectorAll("[data-message]")];
  const box = document.querySelector(".messages");
  if (!messages.length && !box.children.length) return;
  box.classList.add("late");
  box.replaceChildren(...messages);
}

/** Loads a whole page, even if it is this one. */
function goTo(address) {
  const { pathname, search, hash, href } = new URL(address, location.href);
  if (!hash || pathname + search !== location.pathname + location.search) return location.assign(href);
  history.replaceState(null, "", href);
  location.reload();
}

/**
 * Posts a form, in turn, and shows the page that it leads to: patched in if it is this one, unless
 * `goesOn`. `quietly` leaves this page as it is but for a poll. The outcome is "done"; "refused",
 * with its `reason`; "rejected" unread; "shut-out"; or "unreachable", when the change may or may not
 * have been made. `carried` has the answer's new values for the forms that wait behind this one.
 */
export function post(action, body, { quietly, goesOn, onTaken }) {
  const ticket = quietly ? null : ++latest;
  if (!quietly) startAfresh();
  const answer = posted.then(async () => {
    const headers = { "X-Live": "1", "X-Account": account };
    if (!quietly) headers["X-Live-Page"] = goesOn ? "none" : location.pathname;
    const { copy, reply, address, failure, said } = await ask(action, { method: "POST", body, headers });
    if (failure) return { outcome: failure, reason: said };
    if (reply) return { outcome: reply.refused ? "refused" : "done", reason: reply.refused, carried: reply.carried, reply };
    // A redirect with no error is done, whatever is wrong on the page that it leads to.
    const faults = copy.querySelectorAll(address || copy.querySelector("[data-taken]") ? "[data-message].error" : FAULTS);
    const reason = [...faults].map((fault) => fault.textContent.trim()).join(" ");
    // A page's form that comes back is not saved, even with no fault: it may be asking to be checked.
    const isDone = !reason && Boolean(address || !goesOn);
    const carried = Object.fromEntries([...copy.querySelectorAll("[data-carried]")].map(({ name, value }) => [name, value]));
    const leaves = !quietly && !copy.getElementById("page");
    if (isDone) onTaken();
    // Such as that it is saved at last, or had been entered on another phone meanwhile.
    if (quietly && isDone && copy.querySelector("[data-message]")) announce(copy);
    if (quietly) setTimeout(poll);
    else if (leaves) setTimeout(() => goTo(address));
    else {
      if (ticket === latest) {
        history.replaceState(null, "", address ?? location.href);
        patch(copy);
      }
      announce(copy);
      // Its button is at the foot of a long page.
      if (goesOn) (page.querySelector(FAULTS) ?? page).scrollIntoView({ block: reason ? "center" : "start" });
    }
    return { outcome: isDone ? "done" : "refused", reason, carried, leaves };
  });
  posted = answer.catch(() => {});
  return answer;
}

// Safari before 15.4 does not say which button was pressed.
let clicked = null;
addEventListener("click", ({ target }) => (clicked = target.closest("button")), { capture: true });
addEventListener("submit", (event) => {
  if (event.submitter === undefined) event.submitter = clicked?.form === event.target ? clicked : null;
  clicked = null;
}, { capture: true });

/** What a form would send. Safari 15 ignores a submitter given to FormData. */
export function fields(form, submitter) {
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  return body;
}

export async function preview(form, submitter) {
  const body = fields(form, submitter);
  body.set("preview", "1");
  // The server keeps an uploaded file, so it is sent only once.
  for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  await load(location.href, { method: "POST", body });
}

function poll() {
  if (document.hidden || underWay || !page.dataset.etag) return;
  load(location.href, { headers: { "X-Live": "1", "If-None-Match": page.dataset.etag } });
}

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
// Back shows the browser's own copy, which may be from before the reader's last move.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") poll();
});
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-preview]")) preview(target.form);
});
document.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[data-preview]")) return;
  event.preventDefault();
  preview(event.target, event.submitter);
});
document.querySelector(".messages").addEventListener("click", startAfresh);
