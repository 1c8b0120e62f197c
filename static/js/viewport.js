// Pans and zooms an SVG inside a frame. Moving is a CSS transform, so nothing is redrawn.

const TAP_SLOP = 8;
// In pixels a drawing unit: at the most, a typical sector is about 320 pixels across.
const CLOSEST = 5;

export class Viewport {
  #pointers = new Map();
  #moved = 0;
  #drawnAt = 0;
  #redraw;

  /** `onTap(event)` is called for a press that did not become a drag. */
  constructor(frame, svg, onTap) {
    Object.assign(this, { frame, svg, x: 0, y: 0, scale: 0 });
    frame.addEventListener("pointerdown", (event) => {
      if (event.button || event.target.closest("button")) return;
      if (event.isPrimary) this.#pointers.clear();
      this.#moved = this.#pointers.size ? Infinity : 0;
      this.#pointers.set(event.pointerId, this.#inFrame(event));
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#moved < TAP_SLOP) onTap(event);
    });
    frame.addEventListener("wheel", (event) => {
      // Elsewhere the wheel belongs to the page.
      if (!event.ctrlKey && !frame.closest("[data-wheel]")) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 250), this.#inFrame(event));
    }, { passive: false });
  }

  get size() { return this.svg.viewBox.baseVal; }

  get fitting() {
    return Math.min(this.width / this.size.width, this.height / this.size.height);
  }

  /** Takes the frame's size anew, keeping the middle of the view where it is. */
  measure() {
    const middle = this.scale && this.toMap({ x: this.width / 2, y: this.height / 2 });
    const whole = this.scale <= this.fitting * 1.001;
    this.width = this.frame.clientWidth;
    this.height = this.frame.clientHeight;
    if (middle) this.centre(middle, whole ? this.fitting : this.scale);
  }

  toMap({ x, y }) { return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale }; }

  under(event) { return this.toMap(this.#inFrame(event)); }

  centre({ x, y }, scale = this.scale) {
    this.#set(this.width / 2 - x * scale, this.height / 2 - y * scale, scale);
  }

  /** Pans to a point only if it is out of sight. */
  reveal(point) {
    const [x, y] = [point.x * this.scale + this.x, point.y * this.scale + this.y];
    if (x < 30 || y < 30 || x > this.width - 30 || y > this.height - 30) this.centre(point);
  }

  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const fixed = this.toMap(about);
    const scale = Math.max(this.fitting, Math.min(this.scale * factor, Math.max(CLOSEST, this.fitting)));
    this.#set(about.x - fixed.x * scale, about.y - fixed.y * scale, scale);
  }

  #inFrame({ clientX, clientY }) {
    const box = this.frame.getBoundingClientRect();
    return { x: clientX - box.left, y: clientY - box.top };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    if (!event.buttons) return void this.#pointers.delete(event.pointerId);
    const now = this.#inFrame(event);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#moved = Math.max(this.#moved, apart(now, before));
    if (this.#moved < TAP_SLOP) return;
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, now);
    if (other) this.zoom(apart(now, other) / (apart(before, other) || 1), other);
    const share = this.#pointers.size;
    this.#set(this.x + (now.x - before.x) / share, this.y + (now.y - before.y) / share, this.scale);
  }

  #set(x, y, scale) {
    const held = (at, room, needed) =>
      needed <= room + 1 ? (room - needed) / 2 : Math.max(room - needed, Math.min(0, at));
    this.scale = scale;
    this.x = held(x, this.width, this.size.width * scale);
    this.y = held(y, this.height, this.size.height * scale);
    // While the whole height shows, a vertical swipe should scroll the page.
    this.frame.style.touchAction = this.size.height * scale <= this.height + 1 ? "pan-y" : "none";
    if (!this.#drawnAt) return this.#sharpen();
    this.#place();
    clearTimeout(this.#redraw);
    if (scale !== this.#drawnAt) this.#redraw = setTimeout(() => this.#sharpen(), 120);
  }

  #place() {
    this.svg.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale / this.#drawnAt})`;
  }

  #sharpen() {
    this.#drawnAt = this.scale;
    this.svg.style.width = `${this.size.width * this.scale}px`;
    this.svg.style.height = `${this.size.height * this.scale}px`;
    this.frame.style.setProperty("--pixel", 1 / this.scale);
    this.#place();
  }
}
