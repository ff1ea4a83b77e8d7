// A campaign's map. A square is ten units wide.
import { Camera } from "./camera.js";
import { button, el, svg } from "./dom.js";

const margin = 5;
const picture = svg("svg", { class: "country", role: "img", "aria-label": "The map" });
/** @type {(at: DOMPoint) => void} */
let onTap = () => {};
const camera = new Camera(
  picture,
  (at) => onTap(at),
  () => {},
);

/** @param {number} column */
const letterOf = (column) => String.fromCharCode(65 + column);

/** @param {string} square */
const middleOf = (square) => ({ x: (square.charCodeAt(0) - 65) * 10 + 5, y: Number(square.slice(1)) * 10 - 5 });

/**
 * @param {string} square
 * @param {string} classes
 */
function tile(square, classes) {
  const { x, y } = middleOf(square);
  return svg("rect", { x: x - 5, y: y - 5, width: 10, height: 10, class: classes });
}

/**
 * @param {string[]} squares
 * @param {string} classes
 */
const course = (squares, classes) =>
  svg("polyline", {
    points: squares
      .map(middleOf)
      .map(({ x, y }) => `${x},${y}`)
      .join(" "),
    class: classes,
  });

/** @param {Campaign} state */
function places({ map, sides }) {
  const alone = map.depots.filter((depot) => map.towns.every((town) => town.at !== depot.at));
  return [
    map.towns.map(({ at, side }) => {
      const { x, y } = middleOf(at);
      const classes = `holder side${side}`;
      return [
        side === 0
          ? svg("rect", { x: x + 0.7, y: y - 1.8, width: 3.6, height: 3.6, class: classes })
          : svg("circle", { cx: x + 2.5, cy: y, r: 2, class: classes }),
        svg("text", { x: x + 2.5, y, "font-size": 2.8, fill: "white" }, [...(sides[side]?.name ?? "")][0]),
      ];
    }),
    map.depots.map(({ at, burnt }) => {
      const { x, y } = middleOf(at);
      return svg("text", { x: x + 2.5, y: y - 3, "font-size": 3.4, class: "place" }, burnt ? "✕" : "▲");
    }),
    [...map.towns, ...alone].map(({ at, name }) => {
      const { x, y } = middleOf(at);
      return svg("text", { x, y: y + 3.6, "font-size": 2.9, class: "place" }, name);
    }),
  ];
}

/**
 * @param {Campaign} state
 * @param {Force | undefined} chosen
 */
function counters(state, chosen) {
  const all = state.sides.flatMap(({ forces }, side) => forces.map((force) => ({ force, side })));
  return all.map(({ force, side }) => {
    if (!force.at) return null;
    const stack = all.filter((other) => other.force.at === force.at).map((other) => other.force);
    const { x, y } = middleOf(force.at);
    const left = x - 4.7 + (stack.indexOf(force) * 4.8) / Math.max(1, stack.length - 1);
    const isOld = state.side !== null && side !== state.side && force.seen_in < state.turn - 1;
    return svg(
      "g",
      { class: `counter side${side} ${force === chosen ? "lit" : ""} ${isOld ? "old" : ""}` },
      svg("rect", { x: left, y: y - 4.6, width: 4.6, height: 6, rx: 0.8 }),
      svg(
        "text",
        { x: left + 2.3, y: y - 1.6, "font-size": force.number < 10 && !isOld ? 4.6 : 3.4 },
        `${force.number}${isOld ? "?" : ""}`,
      ),
    );
  });
}

/**
 * @param {Campaign} state
 * @param {Force | undefined} chosen
 * @param {string[]} marked
 * @param {(square: string, isCounter: boolean) => void} onSquare
 */
export function countryMap(state, chosen, marked, onSquare) {
  const { map } = state;
  const columns = [...Array(map.width).keys()];
  const rows = [...Array(map.height).keys()];
  const squares = columns.flatMap((column) => rows.map((row) => `${letterOf(column)}${row + 1}`));
  onTap = (at) => {
    const [x, y] = [at.x - margin, at.y - margin];
    const square = `${letterOf(Math.floor(x / 10))}${Math.floor(y / 10) + 1}`;
    if (squares.includes(square)) onSquare(square, y % 10 < 6.5);
  };
  const layers = svg(
    "g",
    { transform: `translate(${margin} ${margin})` },
    columns.map((column) => svg("text", { x: column * 10 + 5, y: -2.5, class: "margin" }, letterOf(column))),
    rows.map((row) => svg("text", { x: -2.7, y: row * 10 + 5, class: "margin" }, String(row + 1))),
    svg("rect", { width: map.width * 10, height: map.height * 10, class: "cloth" }),
    map.hills.map((square) => tile(square, "ridge")),
    map.woods.map((square) => tile(square, "woods")),
    map.rivers.map((river) => course(river, "river")),
    map.roads.map((road) => course(road, "road")),
    state.sides.map(({ forces }, side) =>
      forces.map(
        (force) =>
          force.at && course([force.at, ...force.route], `route side${side} ${force === chosen ? "" : "faint"}`),
      ),
    ),
    places(state),
    counters(state, chosen),
    squares.map((square) => {
      const target = tile(square, marked.includes(square) ? "square marked" : "square");
      target.dataset.square = square;
      return target;
    }),
    state.meetings.map(({ at }) => tile(at, "square marked")),
  );
  picture.replaceChildren(layers);
  const size = { width: map.width * 10 + margin, depth: map.height * 10 + margin };
  picture.style.aspectRatio = `${size.width} / ${size.depth}`;
  // It has its size only once it is on the page.
  queueMicrotask(() => camera.frame(size));
  const zoomers = [button("Zoom in", () => camera.zoom(1.6)), button("Zoom out", () => camera.zoom(1 / 1.6))];
  return [picture, el("div", "row lesser facts repeats", zoomers)];
}
