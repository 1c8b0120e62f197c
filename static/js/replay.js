// The chronicle's slider. The server draws each frame, as it does for the plain links.
import { show } from "./live.js";

const FRAME_MS = 1200;
const slider = () => document.getElementById("slider");
// The run under way, if any. A run that finds another here has been stopped.
let playing = null;
let wanted = null;
let drawing = null;

async function draw(frame) {
  const query = new URLSearchParams(location.search);
  query.set("at", frame);
  await show(`?${query}`);
  // A step's answer holds only the map and its scores.
  const strip = document.getElementById("moments");
  const chip = strip?.children[frame];
  if (!chip) return;
  strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
  chip.setAttribute("aria-current", "true");
  strip.scrollLeft = chip.offsetLeft - (strip.clientWidth - chip.clientWidth) / 2;
}

/** One request at a time: a drag across many turns asks only for where it has got to. */
function go(frame) {
  slider().value = wanted = frame;
  drawing ??= (async () => {
    for (let drawn; drawn !== wanted; ) await draw((drawn = wanted));
  })().finally(() => (drawing = null));
  return drawing;
}

function setPlaying(run) {
  playing = run;
  const button = document.getElementById("play");
  if (button) button.textContent = run ? button.dataset.pause : button.dataset.play;
}

async function play() {
  const run = {};
  setPlaying(run);
  let frame = slider().value === slider().max ? 0 : slider().valueAsNumber + 1;
  while (playing === run) {
    await go(frame++);
    if (frame <= Number(slider()?.max)) await new Promise((done) => setTimeout(done, FRAME_MS));
    else if (playing === run) setPlaying(null);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target !== slider()) return;
  setPlaying(null);
  go(target.value);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-frame]");
  if (link) {
    event.preventDefault();
    setPlaying(null);
    go(link.dataset.frame);
  } else if (event.target.id === "play") {
    if (playing) setPlaying(null);
    else play();
  }
});
