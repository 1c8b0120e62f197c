// Every press of a form's button comes through here. A <form data-live> is queued on the device and
// sent without leaving the page; any other is sent as the browser would, but only once.
import { account, fields, post, shelf } from "./live.js";

const RETRY_MS = 3000;
const DOUBLE_TAP_MS = 450;
// A download, or a page that fails to come, leaves this one open.
const LEAVING_MS = 8000;
const PREFIX = `outbox:${account}:`;
const LEFT_WITH = "left-with";
const byId = (id) => document.getElementById(id);
const words = byId("outbox-words");
// The forms of the presses made on this page, by the presses' ids.
const pressedHere = new Map();
const timesSent = new Map();
let sending = false;
let leaving = false;

const random = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
const device = shelf.get("device") ?? random();
shelf.set("device", device);

/** This account's, oldest first. Each has a key of its own, so that tabs never overwrite each other. */
const presses = () => shelf.all(PREFIX).sort((a, b) => a.at - b.at);
const store = (press) => shelf.set(PREFIX + press.id, press);
const drop = (id) => shelf.remove(PREFIX + id);
const waiting = () => presses().filter((press) => !press.reason);
// Another tab may have logged in again since this page was drawn.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

function draw() {
  const late = waiting().filter((press) => press.late);
  const [line, refusal] = words.content.children;
  const row = (model, press, fill) => {
    const element = model.cloneNode(true);
    element.dataset.press = press.id;
    fill(element);
    return element;
  };
  const replace = (parent, rows) => {
    // Left alone if unchanged, or a button could be swapped in mid-tap.
    const same = rows.length === parent.children.length && rows.every((r, n) => r.isEqualNode(parent.children[n]));
    if (!same) parent.replaceChildren(...rows);
  };
  byId("unsent").hidden = !late.length;
  byId("tray").classList.toggle("waiting", late.length > 0);
  byId("unsent").querySelector("strong").textContent = late.length;
  replace(byId("unsent").querySelector("ul"), late.map((p) => row(line, p, (li) => (li.firstChild.textContent = p.label))));
  replace(byId("refused"), presses().filter((p) => p.reason).map((p) => row(refusal, p, (note) => {
    Object.assign(note.querySelector("a"), { textContent: p.label, href: p.page });
    note.querySelector("[data-reason]").textContent = p.reason;
  })));
  const held = late.filter((press) => press.page === location.pathname + location.search).map((press) => press.form);
  for (const form of document.querySelectorAll("form[data-live]")) {
    const count = held.filter((id) => id === form.getAttribute("id")).length;
    if (count) form.dataset.waiting = count;
    else delete form.dataset.waiting;
  }
}

export function draftOf(form) {
  const detail = { form };
  document.dispatchEvent(new CustomEvent("form:sending", { detail }));
  return detail.draft;
}

/** Forgets only what was sent, since more may have been typed while it waited. */
export function forgetDraft(key, body) {
  const draft = key && shelf.get(key);
  if (!draft) return;
  const sent = (name) => JSON.stringify(body.filter(([field]) => field === name).map(([, value]) => value));
  const newer = Object.entries(draft.typed).filter(([name, { value }]) => JSON.stringify(value) !== sent(name));
  if (newer.length) shelf.set(key, { ...draft, typed: Object.fromEntries(newer) });
  else shelf.remove(key);
}

/** For a form that was sent as a whole page. */
function settleLastForm() {
  const left = shelf.get(LEFT_WITH);
  shelf.remove(LEFT_WITH);
  // The server leaves this cookie when it has taken a form.
  const wasTaken = /(?:^|; )taken=1/.test(document.cookie);
  document.cookie = "taken=; path=/; max-age=0";
  if (left && wasTaken) shelf.remove(left);
}

function startAfresh(form) {
  // Sent again, it replaces what it sent before, so it must go on showing that.
  if (form.matches("[data-amends]")) return;
  form.reset();
  shelf.remove(draftOf(form) ?? "");
}

/** A form that is pressed again and again is ready for the next time, its values being safe. */
function release(form) {
  if (form.matches("[data-repeats][aria-busy]")) startAfresh(form);
  form.removeAttribute("aria-busy");
}

/** False if it is still to be sent. */
async function send(press) {
  const form = pressedHere.get(press.id);
  const body = new URLSearchParams(press.body);
  body.set("csrfmiddlewaretoken", csrfToken() ?? body.get("csrfmiddlewaretoken"));
  // One that has waited must not take its player away from what they are doing by now.
  const { outcome, reason } = await post(press.action, body, { quietly: press.late || !form });
  if (outcome === "unreachable" || outcome === "shut-out") {
    for (const other of waiting()) store({ ...other, late: true });
    for (const held of pressedHere.values()) release(held);
    return false;
  }
  if (form && outcome === "done") release(form);
  form?.removeAttribute("aria-busy");
  // A refusal that the page has just shown needs no keeping, and its form is still filled in.
  const isShown = outcome === "refused" && form && !press.late;
  if (outcome === "done") forgetDraft(press.draft, press.body);
  if (outcome === "done" || isShown) drop(press.id);
  else store({ ...press, reason: reason || words.dataset.rejected });
  // So that its form can be put right, and sent again.
  if (outcome !== "done" && press.typed && !shelf.get(press.draft)) shelf.set(press.draft, press.typed);
  pressedHere.delete(press.id);
  document.dispatchEvent(new CustomEvent("form:sent", { detail: { form, outcome, press } }));
  return true;
}

async function flush() {
  if (sending) return;
  sending = true;
  try {
    for (let next = waiting()[0]; next && (await send(next)); next = waiting()[0]) draw();
  } finally {
    sending = false;
    draw();
  }
}

function labelOf(form, button) {
  const text = (element) => element?.innerText.replace(/\s+/g, " ").trim();
  const heading = form.closest(".card")?.querySelector("h2") ?? document.querySelector("h1");
  return form.dataset.label ?? [...new Set([text(heading), text(form.querySelector("summary.button") ?? button)])].filter(Boolean).join(" · ");
}

/** Queues a form as if this button had been pressed. `data-repeats` lets it be queued again unchanged. */
export function queue(form, button) {
  const body = [...fields(form, button)].filter(([name, value]) => typeof value === "string" && name !== "press");
  const action = new URL(form.getAttribute("action") ?? "", location.href).href;
  const sent = JSON.stringify([action, body.filter(([name]) => name !== "csrfmiddlewaretoken")]);
  const repeats = form.matches("[data-repeats]");
  if (!repeats && waiting().some((press) => press.sent === sent)) return flush();
  const id = random();
  const twins = Math.max(timesSent.get(sent) ?? 0, waiting().filter((press) => press.sent === sent).length);
  timesSent.set(sent, twins + 1);
  body.push(["press", id], ["device", device], ["repeat", repeats ? twins : 0]);
  const before = presses().slice(-1)[0];
  const press = {
    id, action, body, sent,
    at: Math.max(Date.now(), (before?.at ?? 0) + 1),
    page: location.pathname + location.search,
    form: form.getAttribute("id"),
    label: labelOf(form, button),
    draft: draftOf(form),
    typed: shelf.get(draftOf(form) ?? ""),
    late: waiting().some((other) => other.late),
  };
  store(press);
  pressedHere.set(id, form);
  if (!press.late) form.setAttribute("aria-busy", "true");
  else if (repeats) startAfresh(form);
  document.dispatchEvent(new CustomEvent("form:queued", { detail: { form, press } }));
  // On a line that hangs without failing, the page must still say that it is waiting.
  setTimeout(() => {
    const slow = waiting().find((other) => other.id === id);
    if (slow && !slow.late) store({ ...slow, late: true });
    draw();
  }, RETRY_MS);
  draw();
  return flush();
}

let touch = { time: -Infinity };
let isDoubleTap = false;

document.addEventListener("pointerdown", ({ pointerType, timeStamp: time, clientX: x, clientY: y }) => {
  const near = Math.hypot(x - touch.x, y - touch.y) < 30;
  isDoubleTap = pointerType === "touch" && near && time - touch.time < DOUBLE_TAP_MS;
  if (!isDoubleTap) touch = { time, x, y };
}, { capture: true });

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  // A quick answer can put another button under the second half of a double tap.
  const posts = button.type === "submit" && button.form?.getAttribute("method") === "post";
  const twice = posts && (event.detail > 1 || (event.detail && isDoubleTap));
  if (twice || (button.dataset.ask && !confirm(button.dataset.ask))) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const id = button.closest("[data-press]")?.dataset.press;
  const press = presses().find((one) => one.id === id);
  if (!press) return;
  if (button.matches("[data-again]")) store({ ...press, reason: "", late: true });
  else drop(id);
  draw();
  flush();
}, { capture: true });

// On the window, so that a page's own script has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  const button = event.submitter;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const hasFile = [...form.querySelectorAll("[type=file]")].some((input) => input.files.length);
  if (form.matches("[data-live]") && !hasFile && !button?.matches("[data-leaves]")) {
    event.preventDefault();
    // Until the answer comes, the page describes a state that is about to pass.
    if (form.matches("[data-repeats]") || !document.querySelector("form[aria-busy]")) queue(form, button);
  } else if (leaving) {
    event.preventDefault();
  } else {
    leaving = true;
    setTimeout(() => (leaving = false), LEAVING_MS);
    for (const input of form.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = csrfToken() ?? input.value;
    shelf.set(LEFT_WITH, draftOf(form) ?? null);
  }
});

// What is typed for the next press must not be cleared by the answer to the last.
document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-repeats]")) target.form.removeAttribute("aria-busy");
});

addEventListener("pageshow", () => (leaving = false));
addEventListener("storage", draw);
addEventListener("online", flush);
document.addEventListener("page:changed", draw);
document.addEventListener("page:reached", flush);
setInterval(flush, RETRY_MS);
settleLastForm();
// What is here already was pressed on an earlier page.
for (const press of waiting()) store({ ...press, late: true });
draw();
flush();
