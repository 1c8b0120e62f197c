// Keeps a page up to date: polls while it is visible, and patches in the answers to what it sends.
import { morph } from "./morph.js";

const POLL_MS = 3000;
const GIVE_UP_MS = 30000;
const page = document.getElementById("page");
let latest = 0;
let underWay = 0;
// Settles once all that was posted has been answered.
let posted = Promise.resolve();

/** Messages are about the last move, and would otherwise stay pinned over the map. */
function dismiss(selector) {
  for (const message of document.querySelectorAll(selector)) message.remove();
}

function startAfresh() {
  dismiss("[data-message]");
  document.getElementById("unsent").hidden = true;
}

/** Gives `copy`, the page as this reader should now see it, or else the `failure`. */
async function ask(url, options) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), GIVE_UP_MS);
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
  const reached = Boolean(response) && response.status < 500;
  document.getElementById("offline").hidden = reached;
  if (!reached) return { failure: "unreachable" };
  const copy = new DOMParser().parseFromString(html, "text/html");
  const fresh = response.ok && copy.getElementById("page");
  // Patching in a spectator's copy would throw away what a logged-out player was typing.
  const { account } = page.dataset;
  const someoneElses = account && fresh && fresh.dataset.account !== account;
  const shutOut = someoneElses || response.redirected || [403, 404].includes(response.status);
  document.getElementById("shut-out").hidden = !shutOut;
  if (shutOut) return { failure: "shut-out" };
  return fresh ? { copy, address: response.headers.get("Content-Location") } : { failure: "rejected" };
}

function patch(copy) {
  document.title = copy.title;
  morph(page, copy.getElementById("page"));
  // Good news can go once the page has moved on. A refusal stays until the reader acts.
  dismiss("[data-message].success");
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
  if (!copy || ticket !== latest) return false;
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

/** Posts to this page, and patches in the answer. */
export function send(body) {
  return load(location.href, { method: "POST", body, headers: { "X-Live": "1" } });
}

/**
 * Posts to a view that leads back to this page, in turn, and shows that page and its messages.
 * Gives "done"; "refused" by the rules; "rejected" unread; "shut-out"; or "unreachable", when the
 * change may or may not have been made.
 */
export function post(action, body) {
  const ticket = ++latest;
  startAfresh();
  const outcome = posted.then(async () => {
    const headers = { "X-Live": "1", "X-Live-Page": location.pathname };
    const { copy, address, failure } = await ask(action, { method: "POST", body, headers });
    if (failure) return failure;
    if (ticket === latest) {
      history.replaceState(null, "", address ?? location.href);
      patch(copy);
    }
    const bells = [document, copy].map((root) => root.querySelector(".bell"));
    if (bells.every(Boolean)) morph(...bells);
    const messages = [...copy.querySelectorAll("[data-message]")];
    document.querySelector(".messages").prepend(...messages);
    return messages.some((message) => message.matches(".error")) ? "refused" : "done";
  });
  posted = outcome.catch(() => {});
  return outcome;
}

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
