// The map, on which a player reads any unit, and moves his own.
import { Camera } from "./camera.js";
import { button, el, replace, svg } from "./dom.js";
import { aimAt, allUnits, brigadeButtons, moveIn, moveOrder, moveTools, startMove } from "./moving.js";
import { unitsOf } from "./parts.js";

/** Pixels to an inch at which a finger can hit a counter. */
const touchable = 12;
const picture = svg("svg", { role: "img", "aria-label": "The table, from above" });
const tools = el("div", "tools");
/** @type {Page | null} */
let shown = null;
/** The unit that was last tapped. */
let read = 0;
/** @type {unknown} */
let moveSeen = null;
const camera = new Camera(picture, tap, () => shown?.redraw());

/** @param {DOMPoint} at */
function tap(at) {
  if (!shown) return;
  const { state } = shown;
  /** @param {Unit} unit */
  const pixelsTo = ({ place }) => (place ? Math.hypot(place.x - at.x, place.y - at.y) * camera.scale : Infinity);
  const [nearest] = allUnits(state).sort((a, b) => pixelsTo(a) - pixelsTo(b));
  const move = moveIn(state);
  const isFree = nearest && moveOrder(state)?.units.includes(nearest.number);
  const isHit = nearest && pixelsTo(nearest) < (move ? 14 : 28) && (!move || (isFree && move.units.length === 1));
  if (move && !isHit) return void aimAt(shown, at);
  read = isHit ? nearest.number : 0;
  if (isHit && isFree) startMove(shown, [read]);
  else shown.redraw();
}

/**
 * @param {Unit} unit
 * @param {number} side
 * @param {boolean} lit
 * @param {Place} [moved]
 */
function counter(unit, side, lit, moved) {
  if (!unit.place) return [];
  const { x, y, facing } = moved ?? unit.place;
  const size = Math.max(1.3, Math.min(2.2, 16 / camera.scale));
  const [width, depth] = [Math.max(unit.place.width, size * 1.5), Math.max(unit.place.depth, size * 1.15)];
  const classes = [`counter side${side}`, (unit.place.unsure || moved) && "faint", lit && "lit"];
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

/**
 * What the unit is, and whatever else it could be ordered to do where it stands.
 * @param {Page} page
 * @param {Unit} unit
 */
function unitCard(page, unit) {
  const { moment, orders } = page.state;
  const inPlace = orders.filter((order) => order.then === "" && order.units.includes(unit.number));
  const give = (/** @type {Order} */ { action, label }) =>
    button(label, () => page.send("begin", { moment, action, unit: unit.number }));
  return [
    el("p", "", el("b", "", `${unit.number} ${unit.name}`), el("span", "small", unit.state)),
    el("div", "row facts", inPlace.map(give)),
  ];
}

/** @param {Page} page */
function toolsFor(page) {
  const { state } = page;
  const move = moveIn(state);
  const order = moveOrder(state);
  const chosen = move ? move.units.length === 1 && move.wanted.length === 0 && move.units[0] : read;
  const unit = allUnits(state).find(({ number }) => number === chosen);
  return [
    unit && unitCard(page, unit),
    moveTools(page) ?? [
      !unit &&
        state.seat.plays &&
        el("p", "small", order ? "Tap a unit to read or move it." : "Tap a unit to read it."),
      order && el("div", "choices facts", brigadeButtons(page, order)),
      state.take_back && button(state.take_back, () => page.send("take-back", {}), { classes: "quiet" }),
    ],
  ];
}

/**
 * Opens on the seat's own troops, and brings a move into sight if it is out of it.
 * @param {State} state
 * @param {boolean} isFirst
 */
function look(state, isFirst) {
  const move = moveIn(state);
  const wanted = (/** @type {Unit} */ unit) => (move ? move.units.includes(unit.number) : unit.mine);
  const places = allUnits(state).flatMap((unit) => (unit.place && wanted(unit) ? [unit.place] : []));
  const middle = places.sort((a, b) => a.x - b.x)[Math.floor(places.length / 2)];
  const isLost = move && move !== moveSeen && middle && !camera.sees(middle);
  if (middle && state.seat.side !== null && (isFirst || isLost)) camera.lookAt(middle, touchable);
  moveSeen = move;
}

/**
 * @param {Page} page
 * @param {HTMLElement} holder
 */
export function drawMap(page, holder) {
  const { state } = page;
  const table = state.map;
  if (!table) return replace(holder, el("p", "card", "This battle is being played without the map."));
  const isFirst = !shown;
  shown = page;
  /** @type {(label: string, name: string, factor: number) => HTMLElement} */
  const zoomer = (label, name, factor) => button(label, () => (camera.zoom(factor), page.redraw()), { name });
  if (!holder.contains(picture))
    replace(
      holder,
      picture,
      el("div", "zoom repeats", zoomer("+", "Zoom in", 1.6), zoomer("−", "Zoom out", 1 / 1.6)),
      tools,
    );
  replace(tools, toolsFor(page));
  camera.frame(table);
  look(state, isFirst);
  camera.frame();
  const move = moveIn(state);
  const from = allUnits(state).find(({ number }) => move?.units.length === 1 && number === move.units[0])?.place;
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
      unitsOf(side).map((unit) => {
        const lit = move ? move.units.includes(unit.number) : unit.number === read;
        const to = move?.places.find((place) => place.unit === unit.number)?.to;
        return [counter(unit, index, lit), to && counter(unit, index, true, to)];
      }),
    ),
  ];
  picture.replaceChildren(svg("g", {}, layers));
}
