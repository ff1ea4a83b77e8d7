// The map, on which a player moves his own units.
import { Camera } from "./camera.js";
import { button, el, replace, svg } from "./dom.js";
import { findUnit, unitsOf } from "./parts.js";

const picture = svg("svg", { role: "img", "aria-label": "The table, from above" });
const tools = el("div", "tools");
/** @type {Page | null} */
let shown = null;
/** @type {{unit: number, moment: string, to?: Place} | null} */
let move = null;
const camera = new Camera(picture, tap, () => shown?.redraw());

/** @param {State} state */
const allUnits = (state) => state.sides.flatMap(unitsOf);
/** @param {State} state */
const moveOrder = (state) => state.orders.find((order) => order.then === "place");
/** @param {State} state */
const moverOf = (state) => allUnits(state).find((unit) => unit.number === move?.unit)?.place;

/**
 * @param {Page} page
 * @param {number} unit
 */
export function startMove(page, unit) {
  move = { unit, moment: page.state.moment };
  const from = moverOf(page.state);
  if (from) camera.lookAt(from, 9);
  page.show("map");
}

/** @param {DOMPoint} at */
function tap(at) {
  if (!shown) return;
  const { state } = shown;
  /** @param {Unit} unit */
  const distance = ({ place }) => (place ? Math.hypot(place.x - at.x, place.y - at.y) : Infinity);
  const [nearest] = allUnits(state)
    .filter((unit) => moveOrder(state)?.units.includes(unit.number))
    .sort((a, b) => distance(a) - distance(b));
  const from = moverOf(state);
  if (nearest && distance(nearest) * camera.scale < (move ? 12 : 26))
    move = { unit: nearest.number, moment: state.moment };
  else if (move && from) move.to = { x: at.x, y: at.y, facing: (move.to ?? from).facing };
  shown.redraw();
}

/**
 * @param {Unit} unit
 * @param {number} side
 * @param {Place} [moved]
 */
function counter(unit, side, moved) {
  if (!unit.place) return [];
  const { x, y, facing } = moved ?? unit.place;
  const size = Math.max(1.3, Math.min(2.2, 12 / camera.scale));
  const [width, depth] = [Math.max(unit.place.width, size * 1.5), Math.max(unit.place.depth, size * 1.15)];
  const classes = [`counter side${side}`, (unit.place.unsure || moved) && "faint", unit.number === move?.unit && "lit"];
  const nose = `M-0.5 ${-depth / 2}l0.5 -0.55l0.5 0.55z`;
  const body = svg("rect", { x: -width / 2, y: -depth / 2, width, height: depth, rx: 0.2 });
  const badge = { cx: width / 2, cy: depth / 2, r: size * 0.45 };
  return svg(
    "g",
    { class: classes.filter(Boolean).join(" "), transform: `translate(${x} ${y})`, "font-size": size },
    svg("g", { transform: `rotate(${facing})` }, body, svg("path", { d: nose })),
    svg("text", {}, `${unit.number}${unit.place.unsure ? "?" : ""}`),
    unit.markers > 0 && [
      svg("circle", badge),
      svg("text", { class: "markers", x: badge.cx, y: badge.cy, "font-size": size * 0.7 }, String(unit.markers)),
    ],
  );
}

/** @param {Pick<Feature, "name" | "outline">} feature */
function featureName({ name, outline }) {
  const xs = outline.map(([x]) => x);
  const at = { x: (Math.min(...xs) + Math.max(...xs)) / 2, y: Math.max(...outline.map(([, y]) => y)) };
  return svg("text", { class: "place", ...at, "font-size": Math.min(2, 12 / camera.scale) }, name);
}

/** @param {Page} page */
function moveTools(page) {
  const { state } = page;
  const from = moverOf(state);
  const order = moveOrder(state);
  if (!move || !from) return order && el("p", "", "Tap one of your units to move it.");
  const now = move;
  const to = now.to ?? from;
  /** @type {(inches: number, degrees: number) => () => void} */
  const nudge = (inches, degrees) => () => {
    const facing = (to.facing + degrees + 360) % 360;
    const angle = (facing * Math.PI) / 180;
    now.to = { x: to.x + inches * Math.sin(angle), y: to.y - inches * Math.cos(angle), facing };
    page.redraw();
  };
  const leave = () => {
    move = null;
    page.redraw();
  };
  const send = async () => {
    const place = { x: to.x, y: to.y, facing: to.facing };
    if (await page.send("begin", { moment: state.moment, action: order?.action, unit: now.unit, to: place })) leave();
  };
  const gone = Math.hypot(to.x - from.x, to.y - from.y).toFixed(1);
  return [
    el(
      "p",
      "strong",
      `${now.unit} ${findUnit(state, now.unit).name}: ${now.to ? gone : "tap where it goes. Up to"}${now.to ? "″ of" : ""} ${from.allowance}″`,
    ),
    el(
      "div",
      "row",
      button("↶", nudge(0, -15), { name: "Wheel left" }),
      button("1″ on", nudge(1, 0)),
      button("5″ on", nudge(5, 0)),
      button("↷", nudge(0, 15), { name: "Wheel right" }),
    ),
    el("div", "row", button("Cancel", leave), now.to && button("Move", send, { classes: "main" })),
  ];
}

/**
 * @param {Page} page
 * @param {HTMLElement} holder
 */
export function drawMap(page, holder) {
  const { state } = page;
  const table = state.map;
  if (!table) return replace(holder, el("p", "card", "This battle is being played without the map."));
  shown = page;
  if (move && (move.moment !== state.moment || !moveOrder(state)?.units.includes(move.unit))) move = null;
  /** @type {(label: string, name: string, factor: number) => HTMLElement} */
  const zoomer = (label, name, factor) => button(label, () => (camera.zoom(factor), page.redraw()), { name });
  if (!holder.contains(picture))
    replace(holder, picture, el("div", "zoom", zoomer("+", "Zoom in", 1.6), zoomer("−", "Zoom out", 1 / 1.6)), tools);
  replace(tools, moveTools(page));
  camera.frame(table);
  const from = moverOf(state);
  const layers = [
    svg("rect", { class: "cloth", width: table.width, height: table.depth }),
    table.terrain.map(({ kind, path, outline }) =>
      svg(path ? "polyline" : "polygon", { class: kind, points: outline.join(" ") }),
    ),
    table.terrain.map(featureName),
    table.gates.map(({ side, name, line }) => [
      svg("polyline", { class: `gate side${side}`, points: line.join(" ") }),
      featureName({ name, outline: line.map(([x, y]) => [x, Math.min(Math.max(y, 3), table.depth - 3)]) }),
    ]),
    from && svg("circle", { class: "reach", cx: from.x, cy: from.y, r: from.allowance }),
    state.sides.map((side, index) =>
      unitsOf(side).map((unit) => [
        counter(unit, index),
        move?.to && unit.number === move.unit && counter(unit, index, move.to),
      ]),
    ),
  ];
  picture.replaceChildren(svg("g", {}, layers));
}
