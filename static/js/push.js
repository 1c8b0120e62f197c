// Subscribes this browser to pushes, and hands the subscription to the page's form.
import { csrfToken } from "./outbox.js";

const form = document.getElementById("subscribe");
const isIphone = "standalone" in navigator && navigator.maxTouchPoints > 0;

/** Shows the one note that says what stands in the way, or none. */
function say(obstacle) {
  for (const note of form.querySelectorAll("[data-obstacle]")) note.hidden = note.dataset.obstacle !== obstacle;
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (window.PushManager && window.Notification && navigator.serviceWorker) {
    return Notification.permission === "denied" ? "denied" : null;
  }
  return isIphone && !navigator.standalone ? "home-screen" : "unsupported";
}

const bytesOf = (text) => Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

async function subscribe() {
  // First, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return say("denied");
  await navigator.serviceWorker.register(document.body.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An older one may have lapsed, or be bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(form.dataset.key) });
  const { endpoint, keys } = subscription.toJSON();
  const values = { endpoint, ...keys, csrfmiddlewaretoken: csrfToken() };
  for (const input of form.querySelectorAll("input")) input.value = values[input.name] ?? input.value;
  form.submit();
}

async function look() {
  const found = obstacle();
  const button = form.querySelector("button");
  say(found);
  button.hidden = Boolean(found) && found !== "denied";
  if (found === "home-screen") document.getElementById("iphone").open = true;
  if (!form.matches("[data-subscribed]")) return;
  // The site may go on listing a browser that has since dropped its subscription.
  const registration = found ? null : await navigator.serviceWorker.getRegistration();
  form.hidden = Boolean(await registration?.pushManager.getSubscription());
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  say(null);
  await subscribe().catch(() => say("failed"));
  button.disabled = false;
});

addEventListener("pageshow", look);
