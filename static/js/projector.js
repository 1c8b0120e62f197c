// The projector's full-screen button, keeping the screen awake, and fitting cards to it.
const button = document.getElementById("full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
  button.blur();
});

// Browsers offer the lock only over HTTPS or on localhost, and drop it when the tab is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
stayAwake();
document.addEventListener("visibilitychange", stayAwake);

// Territories' cards take the largest type, in vh, that fits. Their boons go before it gets too small.
const SIZES = [3, 2.7, 2.4, 2.2, 2, 1.8, 1.6];
const FITS = [...SIZES.map((size) => [size, false]), ...[...SIZES, 1.4, 1.2, 1].map((size) => [size, true])];

function fitCards() {
  const cards = document.querySelector("sector-cards");
  for (const [size, terse] of cards ? FITS : []) {
    cards.style.setProperty("--size", size);
    cards.classList.toggle("terse", terse);
    if (cards.scrollHeight <= cards.clientHeight) return;
  }
}
fitCards();
addEventListener("resize", fitCards);
document.addEventListener("page:changed", fitCards);
