// <sector-map>: a map that pans, zooms and works from the keyboard.
// Choosing a place sends "map:tap", with the sector there (if any) and the point in drawing units.
import { Viewport } from "./viewport.js";

// The scale at which a typical sector is wide enough for a thumb.
const THUMB = 0.75;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function point(text) {
  const [x, y] = text.split(" ").map(Number);
  return { x, y };
}

customElements.define("sector-map", class extends HTMLElement {
  #cursor;

  connectedCallback() {
    if (this.view) return;
    this.view = new Viewport(this, this.querySelector(".chart"), (event) => {
      const sector = event.target.closest("[data-sector]");
      this.#cursor = sector ?? this.#cursor;
      this.#tap(sector, this.view.under(event));
    });
    new ResizeObserver(() => this.#resized()).observe(this);
    this.addEventListener("keydown", (event) => this.#key(event));
    this.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-zoom]");
      if (button) this.view.zoom(Number(button.dataset.zoom));
    });
  }

  reveal(id) {
    const sector = this.#sector(id);
    if (sector) this.view.reveal(point(sector.dataset.at));
  }

  /** Lights one sector, or none, while the server works out what tapping it means. */
  light(id) {
    const [sector, light] = [this.#sector(id), this.querySelector("#tapped use")];
    if (sector) light.setAttribute("href", `#${sector.id}`);
    else light.removeAttribute("href");
  }

  #sector(id) { return this.#sectors().find((sector) => sector.dataset.sector === id); }

  #sectors() { return [...this.querySelectorAll("[data-sector]")]; }

  #home() {
    const { width, height } = this.view.size;
    return this.dataset.focus ? point(this.dataset.focus) : { x: width / 2, y: height / 2 };
  }

  #resized() {
    if (!this.clientWidth) return;
    const view = this.view;
    view.measure();
    if (view.scale) return;
    // A player starts over their own realm, if the whole map would be too small to tap.
    const tall = view.height / view.size.height;
    const close = tall > THUMB * 0.8 ? Math.min(tall, THUMB * 1.3) : THUMB;
    view.centre(this.#home(), this.dataset.focus ? Math.max(view.fitting, close) : view.fitting);
  }

  #tap(sector, at) {
    const detail = { sector: sector?.dataset.sector, ...at };
    this.dispatchEvent(new CustomEvent("map:tap", { bubbles: true, detail }));
  }

  #key(event) {
    if (event.target !== this || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#step(ARROWS[event.key]);
    else if (event.key === "+" || event.key === "=") this.view.zoom(1.5);
    else if (event.key === "-") this.view.zoom(1 / 1.5);
    else if ((event.key === "Enter" || event.key === " ") && this.#cursor) {
      this.#tap(this.#cursor, { ...point(this.#cursor.dataset.at), byKey: true });
    } else return;
    event.preventDefault();
  }

  /** Moves the cursor to the nearest sector that lies that way. */
  #step([dx, dy]) {
    const from = this.#cursor ? point(this.#cursor.dataset.at) : this.#home();
    let best = Infinity;
    let found = this.#cursor;
    for (const sector of this.#sectors()) {
      const to = point(sector.dataset.at);
      const ahead = (to.x - from.x) * dx + (to.y - from.y) * dy;
      const aside = Math.abs((to.x - from.x) * dy - (to.y - from.y) * dx);
      const cost = Math.abs(ahead) + 1.5 * aside;
      if (cost < best && (!this.#cursor || ahead > aside / 2)) [best, found] = [cost, sector];
    }
    if (!found) return;
    this.#cursor = found;
    this.querySelector("#cursor use").setAttribute("href", `#${found.id}`);
    this.querySelector("#spoken").textContent = found.textContent;
    this.view.reveal(point(found.dataset.at));
  }
});

// <sector-cards>: territories with no map. It answers to the same calls, and sends the same event.
customElements.define("sector-cards", class extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", ({ target, detail: clicks }) => {
      const sector = target.closest("button[data-sector]")?.dataset.sector;
      if (sector) this.dispatchEvent(new CustomEvent("map:tap", { bubbles: true, detail: { sector, byKey: !clicks } }));
    });
  }

  reveal(id) { this.#cards().find((card) => card.dataset.sector === id)?.scrollIntoView({ block: "nearest" }); }

  light(id) {
    for (const card of this.#cards()) card.classList.toggle("is-tapped", card.dataset.sector === id);
  }

  #cards() { return [...this.querySelectorAll("[data-sector]")]; }
});
