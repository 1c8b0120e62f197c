// For an editor that saves as it goes. Each save builds on the last answer, so unlike the outbox it
// sends one at a time, from the open page, and the device keeps the form until it is all saved.
import { account, fields, shelf } from "./live.js";
import { csrfToken } from "./outbox.js";

const RETRY_MS = 3000;

/**
 * `send(body)` is false if there was no answer. `show(state)` is told "saving", "waiting" or "saved".
 * `isUnfinished()` says that the form holds something which the server does not keep.
 */
export function autosave(form, { send, show, isUnfinished, leaveOut = [] }) {
  const seat = new URLSearchParams(location.search).get("as") ?? "";
  const key = `draft:${account}:${location.pathname}?${seat}#autosave`;
  // Buttons to send with the form, in order. Null is a plain save.
  const wanted = new Set();
  // Sent again unchanged, since the server may have taken it.
  let unanswered = null;
  let running = null;
  let timer;
  let isKept = false;

  function bodyFor(button) {
    const body = fields(form, button);
    if (!button?.matches("[data-sends-all]")) leaveOut.forEach((name) => body.delete(name));
    return body;
  }

  function shelve() {
    shelf.set(key, { at: Date.now(), body: [...bodyFor(null)].filter(([name]) => name !== "csrfmiddlewaretoken") });
  }

  function keep(state) {
    isKept = state !== "saved" || isUnfinished();
    if (isKept) shelve();
    else shelf.remove(key);
    show(state);
  }

  async function run() {
    while (unanswered || wanted.size) {
      if (!unanswered) {
        const [button] = wanted;
        wanted.delete(button);
        unanswered = bodyFor(button);
      }
      if (csrfToken()) unanswered.set("csrfmiddlewaretoken", csrfToken());
      if (!(await send(unanswered))) {
        timer = setTimeout(flush, RETRY_MS);
        keep("waiting");
        return false;
      }
      unanswered = null;
      if (!form.isConnected) wanted.clear();
      keep(wanted.size ? "saving" : "saved");
    }
    return true;
  }

  /** True once all is saved. False if it has to wait. */
  function flush() {
    clearTimeout(timer);
    return (running ??= run().finally(() => (running = null)));
  }

  function want(button) {
    wanted.add(button);
    keep(unanswered && !running ? "waiting" : "saving");
  }

  addEventListener("online", flush);
  // Another tab may have cleared it since.
  addEventListener("pagehide", () => isKept && shelve());
  const left = shelf.get(key);
  return {
    /** What an earlier visit left unsaved, if anything. */
    left: left && new URLSearchParams(left.body),
    key,
    isIdle: () => !unanswered && !wanted.size,
    forget() {
      isKept = false;
      shelf.remove(key);
    },
    save(button = null) {
      want(button);
      return flush();
    },
    saveAfter(milliseconds) {
      want(null);
      clearTimeout(timer);
      timer = setTimeout(flush, milliseconds);
    },
  };
}

/** Gives fields the values that a form once sent. */
export function refill(inputs, body) {
  for (const field of inputs) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = body.getAll(field.name).includes(field.value);
    else if (body.has(field.name)) field.value = body.get(field.name);
  }
}
