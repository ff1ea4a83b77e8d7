// A side's orders in a campaign. Each tap is sent as a line, which the laptop judges.
import { countryMap } from "./country.js";
import { button, el, part, replace } from "./dom.js";
import { sendAndCatchUp, showLink, wearColors } from "./frame.js";
import { follow } from "./link.js";

const pages = { orders: "Orders", dispatch: "Dispatch" };
const stances = { attack: "Attack", hold: "Hold", withdraw: "Withdraw if outnumbered" };
const waits = {
  orders: "The sides are giving their orders.",
  battles: "Forces have met. Orders are wanted again when their battles are settled.",
  throws: "The umpire is throwing dice.",
  finished: "The campaign is over.",
};

let shown = "orders";
let chosenNumber = 0;
/** @type {string[]} */
let waypoints = [];
let passing = false;
let turnSeen = 0;

/**
 * @param {Campaign} state
 * @param {string} line
 */
const enter = (state, line) => sendAndCatchUp("enter", { line, turn: state.turn }, draw);

/** @param {number} number */
function choose(number) {
  chosenNumber = number;
  waypoints = [];
  passing = false;
}

/** @param {string[]} squares */
const byWayOf = (squares) => (squares.length > 0 ? ` via ${squares.join(" ")}` : "");

/**
 * @param {Campaign} state
 * @param {Force} force
 * @param {string} square
 */
function takeSquare(state, force, square) {
  if (passing) {
    waypoints.push(square);
    passing = false;
    return draw(state);
  }
  const line = `${force.number} to ${square}${byWayOf(waypoints)}`;
  choose(force.number);
  void enter(state, line);
}

/**
 * @param {Campaign} state
 * @param {Force} force
 */
function ordersCard(state, force) {
  const order = (/** @type {string} */ words) => {
    choose(force.number);
    return enter(state, `${force.number} ${words}`);
  };
  // "Hold" by itself would also halt the force.
  const way = (force.leaves ? "leave" : force.to ? `to ${force.to}` : "stay") + byWayOf(force.via);
  const typed = el("input", "");
  typed.placeholder = passing ? "By way of: tap or type a square" : "Where to? Tap or type a square";
  typed.setAttribute("aria-label", passing ? "By way of which square" : "To which square");
  const form = el("form", "dice", typed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (typed.value.trim()) takeSquare(state, force, typed.value.trim().toUpperCase());
  });
  const pass = () => {
    passing = !passing;
    draw(state);
  };
  return el(
    "div",
    "card asked",
    el("h2", "", force.name),
    el("p", "", waypoints.length > 0 ? `By way of ${waypoints.join(", ")}, to…` : force.doing),
    form,
    el(
      "div",
      "row facts",
      button("Stay", () => order("stay")),
      button("By way of…", pass, { on: passing }),
      state.side === 0 && button("Off the south edge", () => order(`leave${byWayOf(waypoints)}`)),
      button("Join battles nearby", () => order(force.supports ? "alone" : "supporting"), { on: force.supports }),
    ),
    state.stances &&
      el(
        "div",
        "row facts stances",
        Object.entries(stances).map(([key, label]) =>
          button(label, () => order(`${way} ${key}`), { on: key === force.stance }),
        ),
      ),
  );
}

/** @param {Campaign} state */
function ordersPage(state) {
  const own = state.side === null ? undefined : state.sides[state.side];
  const forces = state.stage === "orders" ? (own?.forces.filter((force) => force.at) ?? []) : [];
  const chosen = forces.find((force) => force.number === chosenNumber) ?? forces[0];
  const pick = (/** @type {Force} */ force) => () => {
    choose(force.number);
    draw(state);
  };
  return [
    countryMap(state, chosen, waypoints, (square) => chosen && takeSquare(state, chosen, square)),
    el(
      "div",
      "choices forces",
      forces.map((force) =>
        button(String(force.number), pick(force), { on: force === chosen, name: `${force.number} ${force.name}` }),
      ),
    ),
    chosen && ordersCard(state, chosen),
    own && state.stage === "orders"
      ? el(
          "div",
          "row",
          button("Suggest orders", () => enter(state, "suggest")),
          own.sealed
            ? el("p", "strong", "Sealed. A change unseals them.")
            : button("Seal the orders", () => enter(state, "seal"), { classes: "main" }),
        )
      : el("p", "card", waits[state.stage]),
    state.may_go_on && button("Carry out the turn", () => enter(state, "next"), { classes: "main" }),
    state.sides.map(({ name, forces: known }, side) =>
      el(
        "div",
        `card standing side${side}`,
        known.length > 0 && el("h3", "", name),
        known.map(({ number, name: called, at, stands, doing }) =>
          el("p", "", `${number} ${called}`, el("span", "small", at && `${at}, ${stands} stands. `, doing)),
        ),
      ),
    ),
  ];
}

/** @param {Campaign} state */
function draw(state) {
  // A new turn's news is read before its orders are given.
  if (turnSeen !== 0 && state.turn !== turnSeen) shown = "dispatch";
  turnSeen = state.turn;
  const name = state.side === null ? state.title : (state.sides[state.side]?.name ?? "");
  document.title = `${name} – Adjutant`;
  wearColors(state.sides, state.side);
  replace(part("top"), el("h1", "", name), el("p", "", `Turn ${state.turn} of ${state.turns}`));
  const show = (/** @type {string} */ key) => () => {
    shown = key;
    draw(state);
  };
  replace(
    part("tabs"),
    Object.entries(pages).map(([key, label]) => button(label, show(key), { on: key === shown })),
  );
  for (const key of Object.keys(pages)) part(key).hidden = key !== shown;
  replace(part("orders"), ordersPage(state));
  replace(
    part("dispatch"),
    el(
      "div",
      "card",
      el("h2", "", state.dispatch.title),
      state.dispatch.lines.map((line) => el("p", "", line)),
    ),
    el("p", "card strong", state.score),
  );
}

void follow(draw, showLink);
