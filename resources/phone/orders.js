// The orders that the seat could begin.
import { button, el } from "./dom.js";
import { fetchJson } from "./link.js";
import { brigadeButtons, startMove } from "./moving.js";
import { caption, findUnit, unitButtons } from "./parts.js";

/** @type {{moment: string, action: string, unit?: number, targets?: number[]}} Half an order. */
let draft = { moment: "", action: "" };

/**
 * @param {Page} page
 * @param {Order} order
 * @param {{unit?: number, target?: number}} units
 */
function begin(page, order, units) {
  draft = { moment: draft.moment, action: "" };
  return page.send("begin", { moment: page.state.moment, action: order.action, ...units });
}

/**
 * @param {Page} page
 * @param {Order} order
 * @param {number} unit
 */
async function pickUnit(page, order, unit) {
  if (order.then === "place") return startMove(page, [unit]);
  if (order.then === "") return begin(page, order, { unit });
  const targets = /** @type {number[] | null} */ (await fetchJson(`targets?action=${order.action}&unit=${unit}`));
  if (targets?.length === 1) return begin(page, order, { unit, target: targets[0] });
  if (targets) draft = { ...draft, unit, targets };
  return page.redraw();
}

/** @param {Page} page */
export function ordersCard(page) {
  const { state } = page;
  if (draft.moment !== state.moment) draft = { moment: state.moment, action: "" };
  const order =
    state.orders.find((each) => each.action === draft.action) ?? state.orders.find((each) => each.units.length > 0);
  const { unit, targets } = draft;
  /** @param {string} action */
  const choose = (action) => {
    draft = { moment: state.moment, action };
    page.redraw();
  };
  if (order && unit && targets && order.units.includes(unit)) {
    return el(
      "article",
      "card asked",
      caption(`${order.label}: ${unit} ${findUnit(state, unit).name}`),
      el("h2", "", order.which_target),
      unitButtons(state, targets, (target) => begin(page, order, { unit, target })),
      button("Back", () => choose(order.action), { classes: "quiet" }),
    );
  }
  const { turn } = state;
  if (!turn || (!turn.finish && state.orders.length === 0)) return null;
  const others = state.orders.map((each) =>
    each.units.length === 0
      ? button(each.label, () => begin(page, each, {}))
      : button(each.label, () => choose(each.action), { on: each === order }),
  );
  const finish = () => page.send("finish", { moment: state.moment, finished: !turn.finished });
  return el(
    "article",
    "card asked",
    el("h2", "", turn.title),
    (others.length > 1 || !order) && el("div", "choices", others),
    order && [
      caption(others.length > 1 ? order.which : `${order.label}: ${order.which}`),
      order.then === "place" && el("div", "choices", brigadeButtons(page, order)),
      unitButtons(state, order.units, (picked) => pickUnit(page, order, picked)),
    ],
    turn.finished && el("p", "", "You have finished. Play goes on when the others have."),
    turn.finish &&
      button(turn.finished ? "Not finished after all" : turn.finish, finish, {
        classes: turn.finished ? "quiet" : "main",
      }),
  );
}
