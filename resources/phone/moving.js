// A move that is being laid out on the map. The laptop says where it would really stop.
import { button, el } from "./dom.js";
import { fetchJson } from "./link.js";
import { findUnit, lengthText, unitsOf } from "./parts.js";

/**
 * `wanted` is where he has pointed, and `places` what the rules make of that.
 * @type {{units: number[], moment: string, wanted: Placing[], places: Placing[], note: string} | null}
 */
let move = null;

/** @param {State} state */
export const allUnits = (state) => state.sides.flatMap(unitsOf);
/** @param {State} state */
export const moveOrder = (state) => state.orders.find((order) => order.then === "place");

/**
 * The move in hand, if it can still be made.
 * @param {State} state
 */
export function moveIn(state) {
  const free = moveOrder(state)?.units ?? [];
  if (move && (move.moment !== state.moment || !move.units.every((unit) => free.includes(unit)))) move = null;
  return move;
}

/**
 * @param {Page} page
 * @param {number[]} units
 */
export function startMove(page, units) {
  move = { units, moment: page.state.moment, wanted: [], places: [], note: "" };
  page.show("map");
}

/**
 * @param {Page} page
 * @param {Order} order
 */
export function brigadeButtons(page, order) {
  if (order.alone) return [];
  return page.state.sides
    .flatMap((side) => side.brigades)
    .map(({ name, units }) => {
      const free = units.filter((unit) => unit.place && order.units.includes(unit.number)).map((unit) => unit.number);
      return free.length > 1 && button(`All ${name}`, () => startMove(page, free));
    });
}

/**
 * @param {State} state
 * @returns {Placing[]}
 */
const standing = (state) =>
  allUnits(state).flatMap(({ number, place }) =>
    place && move?.units.includes(number)
      ? [{ unit: number, to: { x: place.x, y: place.y, facing: place.facing } }]
      : [],
  );

/** @param {Placing[]} placings */
const middleOf = (placings) => ({
  x: placings.reduce((sum, { to }) => sum + to.x, 0) / placings.length,
  y: placings.reduce((sum, { to }) => sum + to.y, 0) / placings.length,
});

/**
 * @param {State} state
 * @param {Placing[]} placings
 */
const orderFor = (state, [first, ...others]) => ({ action: moveOrder(state)?.action, ...first, others });

/**
 * @param {Page} page
 * @param {(to: Place, middle: {x: number, y: number}) => Place} shift
 */
async function aim(page, shift) {
  const aimed = move;
  if (!aimed) return;
  const from = aimed.wanted.length > 0 ? aimed.wanted : standing(page.state);
  const wanted = from.map(({ unit, to }) => ({ unit, to: shift(to, middleOf(from)) }));
  Object.assign(aimed, { wanted, places: [], note: "" });
  const order = encodeURIComponent(JSON.stringify(orderFor(page.state, wanted)));
  const fitted = await fetchJson(`move?order=${order}`);
  if (aimed.wanted === wanted) Object.assign(aimed, fitted ?? { note: "The laptop did not answer. Tap again." });
  page.redraw();
}

/**
 * @param {Page} page
 * @param {DOMPoint} at
 */
export const aimAt = (page, at) =>
  aim(page, (to, middle) => ({ x: to.x + at.x - middle.x, y: to.y + at.y - middle.y, facing: to.facing }));

/**
 * @param {number} inches
 * @param {number} degrees
 * @returns {Parameters<typeof aim>[1]}
 */
const nudged = (inches, degrees) => (to, middle) => {
  const facing = (to.facing + degrees + 360) % 360;
  const arm = new DOMMatrix().rotate(degrees).transformPoint({ x: to.x - middle.x, y: to.y - middle.y });
  const ahead = new DOMMatrix().rotate(facing).transformPoint({ x: 0, y: -inches });
  return { x: middle.x + arm.x + ahead.x, y: middle.y + arm.y + ahead.y, facing };
};

/** @param {Page} page */
export function moveTools(page) {
  const { state } = page;
  const now = moveIn(state);
  const [first] = standing(state);
  if (!now || !first) return null;
  const leave = () => {
    move = null;
    page.redraw();
  };
  const send = async () => {
    if (await page.send("begin", { moment: state.moment, ...orderFor(state, now.places) })) leave();
  };
  const allowance = allUnits(state).find((unit) => unit.number === first.unit)?.place?.allowance ?? 0;
  const to = now.places.find(({ unit }) => unit === first.unit)?.to;
  const who = now.units.length > 1 ? now.units.join(", ") : `${first.unit} ${findUnit(state, first.unit).name}`;
  const gone = to ? lengthText(state, Math.hypot(to.x - first.to.x, to.y - first.to.y)) : "tap where it goes";
  const limit = moveOrder(state)?.action === "place" ? "" : `. Up to ${lengthText(state, allowance)}`;
  /** @type {(label: string, inches: number, degrees: number, name?: string) => HTMLElement} */
  const nudger = (label, inches, degrees, name) => button(label, () => aim(page, nudged(inches, degrees)), { name });
  return [
    el("p", "strong", `${who}: ${gone}${limit}`),
    el("p", "small warning", now.note),
    el(
      "div",
      "row repeats",
      nudger("↶", 0, -15, "Wheel left"),
      [1, 5].map((inches) => nudger(`${lengthText(state, inches)} on`, inches, 0)),
      nudger("↷", 0, 15, "Wheel right"),
    ),
    el("div", "row", button("Cancel", leave), now.places.length > 0 && button("Move", send, { classes: "main" })),
  ];
}
