// Pinching, panning and tapping a map in its own units.

export class Camera {
  /** @type {Map<number, DOMPoint>} Each finger, where it last was on the screen. */
  #fingers = new Map();
  #travelled = 0;
  #centre = { x: 0, y: 0 };
  /** Pixels to an inch, or 0 for the whole table. */
  #scale = 0;
  #table = { width: 1, depth: 1 };
  #picture;

  /**
   * @param {SVGSVGElement} picture
   * @param {(at: DOMPoint) => void} onTap
   * @param {() => void} onZoom
   */
  constructor(picture, onTap, onZoom) {
    this.#picture = picture;
    picture.addEventListener("pointerdown", (event) => {
      if (this.#fingers.size === 0) this.#travelled = 0;
      this.#fingers.set(event.pointerId, new DOMPoint(event.clientX, event.clientY));
      picture.setPointerCapture(event.pointerId);
    });
    picture.addEventListener("pointermove", (event) => this.#follow(event));
    picture.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    picture.addEventListener("pointerup", (event) => {
      if (!this.#fingers.delete(event.pointerId) || this.#fingers.size > 0) return;
      const onTable = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
      if (this.#travelled < 10) onTap(onTable);
      else onZoom();
    });
  }

  get #wholeScale() {
    const room = this.#picture.getBoundingClientRect();
    return Math.min(room.width / this.#table.width, room.height / this.#table.depth) || 1;
  }

  get scale() {
    return Math.max(this.#scale, this.#wholeScale);
  }

  /** @param {{width: number, depth: number}} table */
  frame(table = this.#table) {
    this.#table = table;
    const room = this.#picture.getBoundingClientRect();
    const [width, depth] = [room.width / this.scale, room.height / this.scale];
    /** @type {(at: number, seen: number, whole: number) => number} */
    const kept = (at, seen, whole) => (seen >= whole ? whole / 2 : Math.min(whole - seen / 2, Math.max(seen / 2, at)));
    this.#centre = { x: kept(this.#centre.x, width, table.width), y: kept(this.#centre.y, depth, table.depth) };
    this.#picture.setAttribute(
      "viewBox",
      [this.#centre.x - width / 2, this.#centre.y - depth / 2, width, depth].join(" "),
    );
  }

  /** @param {{x: number, y: number}} at */
  sees({ x, y }) {
    const seen = this.#picture.viewBox.baseVal;
    return x >= seen.x && x <= seen.x + seen.width && y >= seen.y && y <= seen.y + seen.height;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#scale = Math.min(60, this.scale * factor);
    this.frame();
  }

  /**
   * @param {{x: number, y: number}} at
   * @param {number} scale
   */
  lookAt({ x, y }, scale) {
    this.#centre = { x, y };
    this.#scale = Math.max(this.#scale, scale);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = new DOMPoint(event.clientX, event.clientY);
    const other = [...this.#fingers.values()].find((finger) => finger !== from);
    /** @type {(a: DOMPoint, b: DOMPoint) => number} */
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#fingers.set(event.pointerId, to);
    this.#travelled += apart(from, to) + (other ? 10 : 0);
    this.#centre.x -= (to.x - from.x) / this.scale / this.#fingers.size;
    this.#centre.y -= (to.y - from.y) / this.scale / this.#fingers.size;
    this.zoom(other ? apart(to, other) / Math.max(1, apart(from, other)) : 1);
  }
}
