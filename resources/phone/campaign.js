// A side's orders in a campaign. Each tap is sent as a line, which the laptop judges.
import { countryMap } from "./country.js";
import { button, el, part, replace } from "./dom.js";
import { sendAndCatchUp, showLink, wearColors } from "./frame.js";
import { follow } from "./link.js";

const pages = { orders: "Orders", dispatch: "Dispatches" };
const stances = { attack: "Attack", hold: "Hold", withdraw: "Withdraw if outnumbered" };
const waits = {
  orders: "Each side gives its orders, and seals them.",
  battles: "Forces have met. Orders are wanted again when their battles are settled.",
  throws: "The umpire is throwing dice.",
  finished: "The campaign is over.",
};

let shown = "orders";
let chosenNumber = 0;
/** @type {string[]} */
let waypoints = [];
let passing = false;
let typedSquare = "";
let turnSeen = 0;
let wantsToUnseal = false;
/** The forces that he has ordered by hand this turn. */
const ordered = new Set();
/** The line that puts back the orders that a suggestion replaced. */
let beforeSuggestion = "";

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
  typedSquare = "";
}

/** @param {string[]} squares */
const byWayOf = (squares) => (squares.length > 0 ? ` via ${squares.join(" ")}` : "");

/** @param {Force} force */
const wayOf = (force) => (force.leaves ? "leave" : force.to ? `to ${force.to}` : "stay") + byWayOf(force.via);

/**
 * @param {Campaign} state
 * @param {Force[]} forces
 */
const restated = (state, forces) =>
  forces.map((force) => {
    const stance = state.stances ? force.stance : "";
    return `${force.number} ${wayOf(force)} ${stance} ${force.supports ? "supporting" : "alone"}`;
  });

/**
 * @param {Campaign} state
 * @param {Force} force
 * @param {string} words
 * @param {boolean} [ends] It ends the way that is being laid out.
 */
async function order(state, force, words, ends = true) {
  ordered.add(force.number);
  const draft = { waypoints, typedSquare };
  if (ends) choose(force.number);
  wantsToUnseal = false;
  if (await enter(state, `${force.number} ${words}`)) return;
  ({ waypoints, typedSquare } = draft);
  draw(state);
}

/**
 * @param {Campaign} state
 * @param {Force} force
 * @param {string} square
 */
function takeSquare(state, force, square) {
  if (!passing) return void order(state, force, `to ${square}${byWayOf(waypoints)}`);
  waypoints.push(square);
  passing = false;
  typedSquare = "";
  draw(state);
}

/**
 * @param {Campaign} state
 * @param {Force} force
 */
function ordersCard(state, force) {
  const typed = el("input", "");
  typed.value = typedSquare;
  typed.addEventListener("input", () => (typedSquare = typed.value));
  typed.placeholder = passing ? "By way of: tap or type a square" : "Where to? Tap or type a square";
  typed.setAttribute("aria-label", passing ? "By way of which square" : "To which square");
  const form = el("form", "dice", typed, el("button", "", "Go"));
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
      button("Stay", () => order(state, force, "stay")),
      button("By way of…", pass, { on: passing }),
      state.side === 0 && button("Off the south edge", () => order(state, force, `leave${byWayOf(waypoints)}`)),
      button("Join battles nearby", () => order(state, force, force.supports ? "alone" : "supporting", false), {
        on: force.supports,
      }),
    ),
    state.stances &&
      el(
        "div",
        "row facts stances",
        Object.entries(stances).map(([key, label]) =>
          // "Hold" by itself would also halt the force.
          button(label, () => order(state, force, `${wayOf(force)} ${key}`, false), { on: key === force.stance }),
        ),
      ),
  );
}

/** @param {Campaign} state */
function meetingCards(state) {
  return state.meetings.map(({ at, place, outcome, to_settle, begun }) => {
    const settle = (/** @type {string} */ label, /** @type {string} */ words) =>
      button(label, () => enter(state, `battle ${at} ${words}`));
    return el(
      "div",
      "card",
      el("p", "", el("b", "", `Forces met at ${place}. `), outcome),
      to_settle &&
        el(
          "div",
          "choices",
          begun && settle("Carry the result from its table", "carry"),
          settle("Settle it by computer play", "computer"),
        ),
    );
  });
}

/**
 * @param {Campaign} state
 * @param {Force[]} forces
 * @param {boolean} sealed
 */
function sealRow(state, forces, sealed) {
  const unseal = () => {
    wantsToUnseal = true;
    draw(state);
  };
  if (sealed && !wantsToUnseal)
    return el("div", "card", el("p", "strong", "Your orders are sealed."), button("Change them", unseal));
  const suggest = () => {
    beforeSuggestion = restated(state, forces).join("; ");
    const kept = forces.filter((force) => ordered.has(force.number) || force.to || force.leaves);
    return enter(state, [...restated(state, kept), "suggest"].join("; "));
  };
  const putBack = () => {
    const line = beforeSuggestion;
    beforeSuggestion = "";
    return enter(state, line);
  };
  const seal = async () => {
    const square = typedSquare.trim().toUpperCase();
    const chosen = forces.find((force) => force.number === chosenNumber) ?? forces[0];
    // A square that was typed is meant, though "Go" was not tapped. If it is refused it stays in its box.
    if (square && chosen) await order(state, chosen, `to ${square}${byWayOf(waypoints)}`);
    if (typedSquare.trim()) return false;
    wantsToUnseal = false;
    return enter(state, "seal");
  };
  return el(
    "div",
    "row",
    beforeSuggestion ? button("Undo the suggestion", putBack) : button("Suggest the rest", suggest),
    button("Seal the orders", seal, { classes: "main" }),
  );
}

/** @param {Campaign} state */
function ordersPage(state) {
  const own = state.side === null ? undefined : state.sides[state.side];
  const commands = own && state.stage === "orders" && !own.computer;
  const forces = commands ? own.forces.filter((force) => force.at) : [];
  const isOpen = commands && (!own.sealed || wantsToUnseal);
  const chosen = isOpen ? (forces.find((force) => force.number === chosenNumber) ?? forces[0]) : undefined;
  const pick = (/** @type {Force} */ force) => () => {
    choose(force.number);
    draw(state);
  };
  /** @type {(square: string, isCounter: boolean) => void} */
  const onSquare = (square, isCounter) => {
    if (!chosen) return;
    const there = isCounter && !passing && waypoints.length === 0 ? forces.filter(({ at }) => at === square) : [];
    const next = there[(there.indexOf(chosen) + 1) % there.length];
    if (next) pick(next)();
    else takeSquare(state, chosen, square);
  };
  const unsealed = state.sides.filter((side) => side !== own && !side.sealed && !side.computer).map(({ name }) => name);
  return [
    state.verdict && el("p", "card asked strong", state.verdict),
    own?.computer && el("p", "card strong", "The computer commands this side. Ask the umpire to hand it back."),
    meetingCards(state),
    countryMap(state, chosen, waypoints, onSquare),
    isOpen &&
      el(
        "div",
        "choices forces",
        forces.map((force) =>
          button(String(force.number), pick(force), { on: force === chosen, name: `${force.number} ${force.name}` }),
        ),
      ),
    chosen && ordersCard(state, chosen),
    commands ? sealRow(state, forces, own.sealed) : !state.verdict && el("p", "card", waits[state.stage]),
    state.stage === "orders" &&
      !isOpen &&
      el("p", "card", `Waiting for: ${unsealed.length > 0 ? unsealed.join(", ") : "the umpire"}.`),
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
  if (turnSeen !== 0 && state.turn !== turnSeen && state.side !== null) shown = "dispatch";
  if (state.turn !== turnSeen) {
    ordered.clear();
    beforeSuggestion = "";
  }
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
    el("p", "card strong", state.score),
    state.dispatches.map(({ title, lines }) =>
      el(
        "div",
        "card",
        el("h2", "", title),
        lines.map((line) => el("p", "", line)),
      ),
    ),
  );
}

void follow(draw, showLink);
