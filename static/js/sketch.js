// Marking sectors on a picture. Every change is saved, and the server answers with the shapes.
import { autosave, refill } from "./autosave.js";
import { account, shelf } from "./live.js";
import { cellAt, fitted, gridPath } from "./sketch-grid.js";

const REACH_PIXELS = 14;
const GRID_FIELDS = ["size", "x", "y", "angle", "stretch"];
const LISTS = { points: "seeds", hexes: "cells", outlines: "outlines" };

const form = document.getElementById("sketch");
const fields = form.elements;
const map = document.querySelector("sector-map");
const part = (id) => document.getElementById(id);

// `open` is the outline being traced, and `taps` the centres that line the grid up.
const readMarks = () => ({ seeds: [], cells: [], outlines: [], open: [], taps: [], ...JSON.parse(fields.marks.value) });
let marks = readMarks();
let sectors = JSON.parse(form.dataset.sectors);
let chosen = null;
const past = [];

const method = () => fields.method.value;
const grid = () => Object.fromEntries(GRID_FIELDS.map((name) => [name, Number(fields[name].value)]));
const near = ([x, y], [u, v]) => Math.hypot(x - u, y - v) < REACH_PIXELS / map.view.scale;
/** The marks that become sectors, in the order of their numbers. */
const numbered = () => marks[LISTS[method()]].filter((mark) => !mark.sea);

function setGrid(values) {
  for (const name of GRID_FIELDS) {
    fields[name].value = Number(values[name].toFixed(2));
    const slider = form.querySelector(`[data-slides=${name}]`);
    if (slider) slider.value = values[name];
  }
}

function change(edit) {
  past.push(JSON.stringify({ marks, grid: grid() }));
  chosen = null;
  edit();
  draw();
  save();
}

const seen = form.querySelector("input[name=seen]");
// The server keeps only finished outlines.
const TRACING = `draft:${account}:${location.pathname}#tracing`;

document.addEventListener("form:sent", ({ detail: { form: sent, outcome, reason, reply } }) => {
  if (sent !== form || !(reply || outcome === "rejected")) return;
  const { problem = reason || form.dataset.rejected, carried, stored, overtaken } = reply ?? {};
  seen.value = carried?.seen ?? seen.value;
  part("keep-mine").value = stored;
  part("overtaken").hidden = !overtaken;
  sectors = reply?.sectors ?? sectors;
  part("problem").textContent = problem;
  part("problem").hidden = !problem;
  draw();
});

const sketch = autosave(form, {
  plain: [["draft", "1"]],
  restore(body) {
    refill(form.querySelectorAll("input[name]"), body);
    marks = readMarks();
  },
  show: (saves) => form.toggleAttribute("data-saving", saves.some(({ late, reason }) => !late && !reason)),
});

function save(button) {
  fields.marks.value = JSON.stringify(marks);
  if (marks.open.length) shelf.set(TRACING, { at: Date.now(), open: marks.open });
  else shelf.remove(TRACING);
  sketch.save(button);
}

function shape(name, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text !== undefined) node.textContent = text;
  return node;
}

function pin([x, y], kind, text = "") {
  const at = shape("g", { transform: `translate(${x} ${y})` });
  const mark = at.appendChild(shape("g", { class: `pin ${kind}` }));
  mark.append(shape("circle", { r: text === "" ? 5 : 12 }), shape("text", { y: 4 }, text));
  return at;
}

function draw() {
  const { width, height } = map.view.size;
  const first = Number(fields.first_number.value) || 0;
  const liningUp = method() === "hexes" && fields.hex_step.value === "line_up";
  const pins = [];
  if (method() === "points") {
    numbered().forEach((seed, i) => pins.push(pin(seed.at, i === chosen ? "chosen" : "", first + i)));
    marks.seeds.filter((seed) => seed.sea).forEach((seed) => pins.push(pin(seed.at, "sea", "≈")));
  } else if (liningUp) {
    pins.push(...marks.taps.map((at) => pin(at, "chosen")));
  } else {
    sectors.forEach(({ at, id }, i) => at && pins.push(pin(at, i === chosen ? "chosen" : "", id)));
    if (method() === "outlines") pins.push(...marks.open.map((at, i) => pin(at, i ? "" : "chosen")));
  }
  part("pins").replaceChildren(...pins);
  const tinted = liningUp ? [] : sectors.map(({ d }, i) => shape("path", { d, class: `tint-${i % 6}` }));
  part("regions").replaceChildren(...tinted);
  const open = method() === "outlines" && marks.open.length ? `M${marks.open.join("L")}` : "";
  part("guide").setAttribute("d", method() === "hexes" ? gridPath(grid(), width, height) : open);

  part("count").textContent = sectors.length;
  part("next").textContent = first + numbered().length;
  part("undo").disabled = !past.length;
  part("close-outline").disabled = marks.open.length < 3;
  part("chosen").hidden = chosen === null;
  if (chosen !== null && document.activeElement !== part("number")) part("number").value = first + chosen;
  form.querySelectorAll("[data-after-taps]").forEach((hint) => {
    hint.hidden = Number(hint.dataset.afterTaps) !== Math.min(marks.taps.length, 2);
  });
}

function choose(index) {
  chosen = index === chosen ? null : index;
  draw();
}

const closeOutline = () => change(() => marks.outlines.push(marks.open.splice(0)));

const TAPS = {
  points(at) {
    const seed = marks.seeds.find((seed) => near(seed.at, at));
    if (!seed) change(() => marks.seeds.push({ at, sea: fields.brush.value === "sea" }));
    else if (seed.sea) change(() => marks.seeds.splice(marks.seeds.indexOf(seed), 1));
    else choose(numbered().indexOf(seed));
  },
  hexes(at) {
    if (fields.hex_step.value === "line_up") {
      if (marks.taps.some((tap) => Math.hypot(tap[0] - at[0], tap[1] - at[1]) < 8)) return;
      return change(() => setGrid(fitted(grid(), (marks.taps = [...marks.taps, at]))));
    }
    const cell = cellAt(grid(), at);
    const index = marks.cells.findIndex((other) => String(other) === String(cell));
    if (index < 0) change(() => marks.cells.push(cell));
    else choose(index);
  },
  outlines(at) {
    if (marks.open.length > 2 && near(marks.open[0], at)) return closeOutline();
    const index = sectors.findIndex((sector) => sector.at && near(sector.at, at));
    if (index >= 0 && !marks.open.length) return choose(index);
    change(() => marks.open.push(marks.outlines.flat().find((corner) => near(corner, at)) ?? at));
  },
};

/** Takes the chosen mark out, and puts it back at `place` among the numbered ones, if given. */
function renumber(place) {
  const [list, order] = [LISTS[method()], numbered()];
  const [mark] = order.splice(chosen, 1);
  if (place !== undefined) order.splice(Math.max(place, 0), 0, mark);
  change(() => (marks[list] = [...order, ...marks[list].filter((other) => other.sea)]));
}

const BUTTONS = {
  undo() {
    const before = JSON.parse(past.pop());
    [marks, chosen] = [before.marks, null];
    setGrid(before.grid);
    draw();
    save();
  },
  clear: () => change(() => Object.assign(marks, { [LISTS[method()]]: [], open: [], taps: [] })),
  remove: () => renumber(),
  renumber: () => renumber(part("number").value - fields.first_number.value),
  turn: () => change(() => setGrid({ ...grid(), angle: grid().angle + (grid().angle < 15 ? 30 : -30) })),
  "close-outline": closeOutline,
};

map.addEventListener("map:tap", ({ detail: { x, y } }) => {
  const { width, height } = map.view.size;
  const held = (value, most) => Math.round(Math.max(0, Math.min(most, value)) * 10) / 10;
  TAPS[method()]([held(x, width), held(y, height)]);
});
form.addEventListener("click", ({ target }) => BUTTONS[target.closest("button")?.id]?.());
form.addEventListener("input", ({ target }) => {
  if (target.dataset.slides) fields[target.dataset.slides].value = target.value;
  else if (GRID_FIELDS.includes(target.name)) form.querySelector(`[data-slides=${target.name}]`).value = target.value;
  if (target.name === "method") [sectors, chosen] = [[], null];
  if (target.id !== "number") draw();
});
form.addEventListener("change", ({ target }) => target.id !== "number" && save());
form.addEventListener("keydown", (event) => {
  // Enter in a field must not finish the map.
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target.id === "number") BUTTONS.renumber();
  else save();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter === part("keep-mine")) seen.value = event.submitter.value;
  if (event.submitter !== part("use")) return save();
  if (marks.open.length > 2) marks.outlines.push(marks.open.splice(0));
  save(event.submitter);
});
part("take-theirs").addEventListener("click", sketch.forget);

marks.open = shelf.get(TRACING)?.open ?? [];
setGrid(grid());
draw();
