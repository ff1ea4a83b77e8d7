// Small things that several tabs draw.
import { button, el } from "./dom.js";

/** @param {Side} side */
export const unitsOf = (side) => [...side.brigades.flatMap((brigade) => brigade.units), ...side.units];

/**
 * @param {State} state
 * @param {number} number
 */
export function findUnit(state, number) {
  for (const [side, army] of state.sides.entries()) {
    const unit = unitsOf(army).find((each) => each.number === number);
    if (unit) return { name: unit.name, side };
  }
  return { name: "", side: 0 };
}

/**
 * @param {number} number
 * @param {number} side
 */
export const plate = (number, side) => el("span", `plate side${side}`, String(number));

/**
 * @param {State} state
 * @param {number[]} numbers
 * @param {(number: number) => unknown} pick
 * @param {number[]} [picked] Given where several may be.
 */
export function unitButtons(state, numbers, pick, picked) {
  const buttons = numbers.map((number) => {
    const { name, side } = findUnit(state, number);
    const style = { name: `${number} ${name}`, on: picked?.includes(number) };
    return button([plate(number, side), el("span", "", name)], () => pick(number), style);
  });
  return el("div", "units", buttons);
}

/** @param {Gauge | null} gauge */
export function gaugeOf(gauge) {
  if (!gauge) return null;
  const pips = "●".repeat(gauge.value) + "○".repeat(Math.max(0, gauge.most - gauge.value));
  const made = el("span", "gauge", gauge.pips && gauge.most <= 10 ? pips : String(gauge.value));
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", `${gauge.label}: ${gauge.value}`);
  return made;
}

/** @param {Sum[]} sums */
export const workingOf = (sums) =>
  sums.map((sum) => el("p", sum.total ? "sum total" : "sum", el("span", "", sum.label), el("span", "", sum.value)));

/** @param {Odds | undefined} odds */
export function oddsOf(odds) {
  if (!odds) return null;
  const shares = odds.shares.filter((share) => share.chance >= 0.005);
  /** @param {number} chance */
  const percent = (chance) => `${Math.round(chance * 100)}%`;
  const bars = shares.map((share) => {
    const bar = el(
      "span",
      share.side === null ? "" : `side${share.side}`,
      share.chance > 0.11 && percent(share.chance),
    );
    bar.style.flexGrow = String(share.chance * 100);
    return bar;
  });
  const bar = el("div", "odds", bars);
  bar.setAttribute("aria-hidden", "true");
  const likely = shares.filter((share) => shares.length <= 4 || share.chance >= 0.1);
  return [
    bar,
    el("p", "small", `${odds.title}: `, likely.map((share) => `${share.label} ${percent(share.chance)}`).join(", ")),
  ];
}

/**
 * @param {State} state
 * @param {number} inches
 */
export const lengthText = ({ inch }, inches) => `${Number((inches * inch.size).toFixed(1))}${inch.mark}`;

/** @param {string} text */
export const caption = (text) => el("h3", "caption", text);

/** @param {string[]} story */
export const storyOf = (story) => story.map((line, index) => el("p", index === 0 ? "strong" : "", line));
