// Keeps copies of the pages that a player needs at the table. The network always comes first.
// A page says whose it is and what to keep; nothing is stored that a page did not ask for.
// It also shows pushes.
const CACHE = "kept";
const STATIC = "{{ static }}";
const OFFLINE = "{% url 'offline' %}";
const LOG_OUT = "{% url 'account_logout' %}";
const WAYS_OUT = [LOG_OUT, "{% url 'forget_seat_links' %}"];
const ICON = "{% static 'img/icon-192.png' %}";
const OWNER = "/owner-of-the-kept-pages";
// A weak signal can hang for minutes without failing.
const PATIENCE_MS = 4000;
const MOST_PAGES = 40;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** A choice in progress is not part of a page's copy. The seat being played is. */
function keyOf(address) {
  const url = new URL(address, location.origin);
  const kept = new URLSearchParams([...url.searchParams].filter(([name]) => ["as", "others"].includes(name)));
  url.search = kept.toString();
  url.hash = "";
  return url.href;
}

const stored = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true });

async function page(request) {
  const copy = request.method === "GET" && (await stored(keyOf(request.url)));
  const fresh = fetch(request).then((reply) => (copy && reply.status >= 500 ? copy : reply));
  const late = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh, late]).catch(async () => copy || (await stored(OFFLINE)) || Response.error());
}

async function file(request) {
  const copy = await stored(request.url);
  // A hashed name never changes its contents.
  if (copy && /\.[0-9a-f]{12}\.\w+$/.test(request.url)) return copy;
  return fetch(request).catch(() => copy || Response.error());
}

// One at a time, so that a copy never lands after the log-out that should have cleared it.
let work = Promise.resolve();
const inTurn = (step) => (work = work.then(step).catch(() => {}));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method === "POST" && pathname === LOG_OUT) event.waitUntil(endPushes());
  if (request.method === "POST" && WAYS_OUT.includes(pathname)) event.waitUntil(inTurn(() => caches.delete(CACHE)));
  else if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.method === "GET" && (pathname.startsWith(STATIC) || request.destination === "image")) {
    event.respondWith(file(request));
  }
});

const filesIn = (html) =>
  [...html.matchAll(/<(?:link|script|image)\b[^>]*?(?:href|src)="(\/[^"]+)"/g)].map((found) => new URL(found[1], location.origin).href);

async function keepPage(cache, address, account, tag) {
  const key = keyOf(address);
  const old = await cache.match(key, { ignoreVary: true });
  if (tag && old?.headers.get("X-Tag") === tag) return;
  const reply = await fetch(key, { headers: { "X-Offline-Copy": "1" }, cache: "no-store" });
  const html = await reply.text();
  if (reply.status >= 500) return;
  if (!reply.ok || reply.redirected || !html.includes(`data-account="${account}"`)) return cache.delete(key);
  await Promise.all(filesIn(html).map(async (url) => (await cache.match(url, { ignoreVary: true })) || cache.add(url)));
  const headers = { "Content-Type": "text/html; charset=utf-8", "X-Tag": tag };
  for (const name of ["Content-Security-Policy", "Referrer-Policy"]) headers[name] = reply.headers.get(name) ?? "";
  await cache.put(key, new Response(html, { headers }));
}

/** Drops the oldest pages, and the files that no page needs any more. */
async function tidy(cache) {
  const pages = [];
  const files = [];
  for (const { url } of await cache.keys()) {
    const reply = await cache.match(url, { ignoreVary: true });
    if (reply.headers.has("X-Tag")) pages.push([url, await reply.text()]);
    else if (!url.endsWith(OWNER)) files.push(url);
  }
  const needed = new Set(pages.slice(-MOST_PAGES).flatMap(([, html]) => filesIn(html)));
  const spare = [...pages.slice(0, -MOST_PAGES).map(([url]) => url), ...files.filter((url) => !needed.has(url))];
  await Promise.all(spare.map((url) => cache.delete(url, { ignoreVary: true })));
}

async function keep({ account, tag, pages }) {
  if ((await (await stored(OWNER))?.text()) !== account) await caches.delete(CACHE);
  if (!pages.length) return;
  const cache = await caches.open(CACHE);
  await cache.put(OWNER, new Response(account));
  for (const address of pages) await keepPage(cache, address, account, tag);
  await keepPage(cache, OFFLINE, account, new Date().toDateString());
  await tidy(cache);
}

addEventListener("message", (event) => event.waitUntil(inTurn(() => keep(event.data))));

addEventListener("push", (event) => {
  const { title, path, ...rest } = event.data.json();
  event.waitUntil(registration.showNotification(title, { ...rest, icon: ICON, data: path }));
});

/** A window that shows something else is left alone: it may hold a game being scored. */
async function openPage(path) {
  const { href } = new URL(path, location.origin);
  const showing = (await clients.matchAll({ type: "window" })).find(({ url }) => url === href);
  return showing ? showing.focus() : clients.openWindow(href);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

/** The site forgets the device too. This drops what is on screen, or already on its way. */
async function endPushes() {
  for (const shown of (await registration.getNotifications?.()) ?? []) shown.close();
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
}
