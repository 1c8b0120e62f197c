// Keeps a page up to date: polls while it is visible, and previews forms as they are filled in.
import { morph } from "./morph.js";

const POLL_MS = 3000;
const page = document.getElementById("page");
let latest = 0;
let underWay = 0;

/** Messages are about the last move, and would otherwise stay pinned over the map. */
function dismiss(selector) {
  for (const message of document.querySelectorAll(selector)) message.remove();
}

/** Fetches a newer copy and patches it in, unless a later request has overtaken this one. */
async function load(url, options) {
  const ticket = ++latest;
  let response, html;
  underWay++;
  try {
    response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(30000), ...options });
    html = await response.text();
  } catch {
    response = null;
  } finally {
    underWay--;
  }
  document.getElementById("offline").hidden = Boolean(response) && response.status < 500;
  if (ticket !== latest || !response || response.status >= 500) return false;
  const copy = new DOMParser().parseFromString(html, "text/html");
  const fresh = response.ok && copy.getElementById("page");
  // Patching in a spectator's copy would throw away what a logged-out player was typing.
  const { account } = page.dataset;
  const someoneElses = account && fresh && fresh.dataset.account !== account;
  const shutOut = someoneElses || response.redirected || [403, 404].includes(response.status);
  document.getElementById("shut-out").hidden = !shutOut;
  if (shutOut || !fresh) return false;
  document.title = copy.title;
  morph(page, fresh);
  // Good news can go once the page has moved on. A refusal stays until the reader acts.
  dismiss("[data-message].success");
  // A poll leaves out the map's shapes, so another map needs the whole page again.
  if (page.querySelector("#ground:empty")) location.reload();
  document.dispatchEvent(new Event("page:changed"));
  return true;
}

/** Shows this page with another query string, which polls then keep. */
export function show(url) {
  history.replaceState(null, "", url);
  dismiss("[data-message]");
  return load(url, { headers: { "X-Live": "1" } });
}

/** Posts to this page, and patches in the answer. */
export function send(body) {
  return load(location.href, { method: "POST", body, headers: { "X-Live": "1" } });
}

export async function preview(form, submitter) {
  const body = new FormData(form, submitter);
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
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-preview]")) preview(target.form);
});
document.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[data-preview]")) return;
  event.preventDefault();
  preview(event.target, event.submitter);
});
