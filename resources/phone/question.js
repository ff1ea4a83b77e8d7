// One open question, with whatever answers it.
import { ControlsView } from "./controls.js";
import { button, el, fold } from "./dom.js";
import { caption, findUnit, oddsOf, plate, workingOf } from "./parts.js";

/** @param {Question} question */
export const nameOf = (question) => `${question.step} ${question.key}`;

/**
 * @param {Page} page
 * @param {Question} question
 */
function factRows(page, question) {
  // A volley's one or two facts are a tap away. A melee's would crowd its bids.
  const roomy =
    question.facts.length <= 2 && question.entries.every(({ kind }) => kind === "counts" || kind === "dice");
  return question.facts.map((fact) => {
    if (fact.buttons.length + fact.entries.length === 0) return el("p", "small", fact.label);
    const view = new ControlsView(page, question, fact);
    const choices = view.choices("answer", "count");
    if (!roomy || choices.length < 2 || choices.length > 4)
      return fold(`${question.step} ${fact.key}`, [fact.label, el("u", "", "change")], view.all());
    const buttons = choices.map((choice) => view.button(choice, { on: choice.values.join() === fact.now.join() }));
    return [caption(fact.title), el("div", "row facts", buttons)];
  });
}

/**
 * @param {Page} page
 * @param {Question} question
 */
export function questionCard(page, question) {
  const { step } = question;
  const title = el("h2", "", question.title);
  title.tabIndex = -1;
  const brief = question.working.length <= 4;
  const working = workingOf(question.working.filter((sum) => brief || sum.total));
  const story = question.so_far.map((line) => el("p", "small", line));
  return el(
    "article",
    "card asked",
    caption(question.secret ? `${question.heading} · in secret` : question.heading),
    working,
    oddsOf(question.odds),
    question.notice && el("p", "warning", question.notice),
    title,
    el("p", "", question.detail),
    factRows(page, question),
    new ControlsView(page, question).all(),
    (!brief || story.length > 1) && fold(step, "The working so far", story, workingOf(question.working)),
    question.take_back &&
      button("Take back my last answer", () => page.send("take-back", { step }), { classes: "quiet" }),
    question.cancel && button("Cancel this order", () => page.send("cancel", { step }), { classes: "quiet" }),
  );
}

/**
 * All of a card's tests together.
 * @param {Page} page
 * @param {Question[]} tests
 */
export function testList(page, tests) {
  const rows = tests.map((question) => {
    const { unit, needs } = question.test ?? { unit: 0, needs: 0 };
    const { name, side } = findUnit(page.state, unit);
    const summary = [plate(unit, side), el("span", "", name, el("span", "small", `needs ${needs}`))];
    const view = new ControlsView(page, question);
    const results = view.choices("answer").map((choice) => view.button(choice, { name: `${unit} ${choice.label}` }));
    const entries = question.entries.map((entry) => view.entry(entry));
    return el(
      "div",
      "test",
      fold(nameOf(question), summary, workingOf(question.working), entries),
      results,
      el("div", "presumed", factRows(page, question)),
    );
  });
  const throwAll = async () => {
    for (const question of tests)
      if (!(await new ControlsView(page, question).give({ source: "app", values: [] }))) return;
  };
  return el(
    "article",
    "card asked",
    el("h2", "", tests.length === 1 ? "One unit tests" : `${tests.length} units test`),
    el("p", "", tests[0]?.entries.length ? "Throw d100. Tap a unit to type its throw." : "The app throws these."),
    rows,
    button(tests.length === 1 ? "Throw for me" : "Throw them all for me", throwAll),
  );
}
