// What is to be done now.
import { button, el, fold } from "./dom.js";
import { ordersCard } from "./orders.js";
import { caption, gaugeOf, storyOf } from "./parts.js";
import { nameOf, questionCard, testList } from "./question.js";

/** The step whose question is shown in full, where several are open. */
let chosenStep = "";

/** @param {Page} page */
function questionCards(page) {
  const tests = page.state.questions.filter((question) => question.test);
  const rest = page.state.questions.filter((question) => !question.test);
  const shown = rest.find((question) => question.step === chosenStep) ?? rest[0];
  chosenStep = shown?.step ?? "";
  const others = rest.filter(
    (question, index) => question.step !== chosenStep && rest[index - 1]?.step !== question.step,
  );
  /** @param {Question} question */
  const turnTo = (question) =>
    button(question.heading, () => {
      chosenStep = question.step;
      page.redraw();
    });
  return [
    others.length > 0 && el("article", "card", caption("Also open"), el("div", "choices", others.map(turnTo))),
    rest.filter((question) => question.step === chosenStep).map((question) => questionCard(page, question)),
    tests.length > 0 && testList(page, tests),
  ];
}

/** @param {Page} page */
function jobsCard(page) {
  const { jobs, seat } = page.state;
  const shown = seat.plays ? jobs : jobs.slice(-5).reverse();
  const rows = shown.map((text) => {
    if (!seat.plays) return el("p", "", text);
    const box = el("input", "");
    box.type = "checkbox";
    box.addEventListener("change", () => page.send("tick", { text }));
    return el("label", "job", box, text);
  });
  return (
    rows.length > 0 &&
    el("article", "card", caption("On the table"), rows, seat.plays && button("All done", () => page.send("tick", {})))
  );
}

/** @param {State} state */
function standingCards(state) {
  return state.sides.map((side, index) =>
    el(
      "article",
      "card standing",
      el("h3", `side${index}`, side.name),
      el("p", "sum total", el("span", "", state.score_label), el("span", "", String(side.score))),
      !state.verdict && el("p", "small", side.breaks),
      side.pools.map((pool) => el("p", "sum", el("span", "", pool.label), gaugeOf(pool))),
      side.brigades.map((brigade) =>
        el("p", "sum", el("span", "", brigade.name), el("span", "", brigade.state, " ", gaugeOf(brigade.gauge))),
      ),
    ),
  );
}

/** @param {State} state What a screen reader is told when it changes. */
export function spokenOf(state) {
  const [first] = state.questions;
  return {
    name: first ? nameOf(first) : state.moment + state.turn?.title,
    text: first?.title ?? state.turn?.title ?? state.when,
  };
}

/** @param {Page} page */
export function nowTab(page) {
  const { state } = page;
  const orders = state.questions.some((question) => question.cancel || question.take_back || question.so_far.length > 0)
    ? null
    : ordersCard(page);
  const call = () => page.send("call", {});
  return [
    state.verdict && el("article", "card asked", el("h2", "", state.when), el("p", "", state.verdict)),
    state.notices.map((text) => el("article", "card", el("p", "strong", text))),
    state.cards.map((card) =>
      el(
        "article",
        "card",
        caption(card.deck),
        el("p", "", el("b", "", card.title), card.effect && `: ${card.effect}`),
      ),
    ),
    questionCards(page),
    orders,
    state.take_back && button(state.take_back, () => page.send("take-back", {}), { classes: "quiet" }),
    state.waiting.length > 0 &&
      el(
        "article",
        "card waiting",
        caption("Waiting for"),
        state.waiting.map((text) => el("p", "strong", text)),
      ),
    state.latest.length > 0 && el("article", "card result", caption("Last result"), storyOf(state.latest)),
    jobsCard(page),
    el("div", "standings", standingCards(state)),
    fold(
      "terms",
      "How it is won",
      state.terms.split(/\n+/).map((line) => el("p", "small", line)),
    ),
    state.seat.side !== null &&
      button(state.calling ? "The game master has been called" : "Ask the game master", call, { on: state.calling }),
  ];
}
