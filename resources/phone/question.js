// One open question, with whatever answers it.
import { button, el, fold } from "./dom.js";
import { caption, findUnit, oddsOf, plate, unitButtons, workingOf } from "./parts.js";

/** @type {Map<string, {numbers: number[], units: number[], faces: string}>} What is not yet sent, by question. */
const drafts = new Map();

/** @param {Question} question */
export const nameOf = (question) => `${question.step} ${question.key}`;

/** @param {Question} question */
function draftOf(question) {
  const numbers = question.numbers.map((field) => field.start);
  const draft = drafts.get(nameOf(question)) ?? { numbers, units: [], faces: "" };
  drafts.set(nameOf(question), draft);
  return draft;
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Answer} answer
 * @param {string} [key]
 */
export const give = (page, question, { source, values }, key = question.key) =>
  page.send("answer", { step: question.step, key, source, values });

/**
 * @param {Page} page
 * @param {Question} question
 */
function numberFields(page, question) {
  if (question.numbers.length === 0) return null;
  const { numbers } = draftOf(question);
  const rows = question.numbers.map((field, index) => {
    const scale = field.scale ?? 1;
    const value = numbers[index] ?? field.start;
    /** @param {number} steps */
    const stepper = (steps) => {
      const label = `${steps < 0 ? "−" : "+"} ${(Math.abs(steps) * field.step) / scale}`;
      const change = () => {
        numbers[index] = Math.min(field.most, Math.max(field.least, value + steps * field.step));
        page.redraw();
      };
      return button(label, change, { name: `${field.label} ${label}`.trim() });
    };
    const many = field.most - field.least > 6 * field.step;
    const shown = el("output", "", String(value / scale));
    return [
      field.label && caption(field.label),
      el("div", "stepper", stepper(-1), shown, stepper(1), many && stepper(5)),
    ];
  });
  // A count of hits is always sent as a pair.
  const isThrow = question.lesser.some((choice) => choice.source === "app");
  const answer = { source: isThrow ? "outcome" : "player", values: isThrow ? [...numbers, 0].slice(0, 2) : numbers };
  return [rows, button(question.secret ? "Seal it" : "Enter", () => give(page, question, answer), { classes: "main" })];
}

/**
 * @param {Page} page
 * @param {Question} question
 */
function unitChoices(page, question) {
  if (question.units.length === 0) return null;
  /** @param {number[]} values */
  const name = (values) => give(page, question, { source: "player", values });
  if (!question.several) return unitButtons(page.state, question.units, (unit) => name([unit]));
  const draft = draftOf(question);
  /** @param {number} unit */
  const toggle = (unit) => {
    draft.units = draft.units.includes(unit) ? draft.units.filter((each) => each !== unit) : [...draft.units, unit];
    page.redraw();
  };
  return [
    unitButtons(page.state, question.units, toggle, draft.units),
    draft.units.length > 0 && button(`These: ${draft.units.join(", ")}`, () => name(draft.units), { classes: "main" }),
  ];
}

/**
 * @param {Page} page
 * @param {Question} question
 */
function diceField(page, question) {
  if (!question.dice) return null;
  const { count, sides } = question.dice;
  const draft = draftOf(question);
  const field = el("input", "");
  field.inputMode = "numeric";
  field.placeholder = count === 1 ? `Your d${sides}` : `Your ${count} d${sides}`;
  field.setAttribute("aria-label", `${field.placeholder}: ${question.title}`);
  field.value = draft.faces;
  field.addEventListener("input", () => (draft.faces = field.value));
  const send = () => {
    // A phone's number pad may have no space or comma, so small dice need none between them.
    const faces = field.value.match(sides > 10 ? /\d+/g : /10|\d/g) ?? [];
    return give(page, question, { source: "dice", values: faces.map((face) => Number(face) || sides) });
  };
  field.addEventListener("keydown", (event) => event.key === "Enter" && send());
  return el("div", "dice", field, button("Enter the throw", send));
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Choice[]} choices
 */
function choiceButtons(page, question, choices) {
  const brief = choices.every((choice) => choice.label.length <= 2);
  const buttons = choices.map((choice) => button(choice.label, () => give(page, question, choice)));
  return choices.length > 0 && el("div", brief ? "choices counts" : "choices", buttons);
}

/**
 * @param {Page} page
 * @param {Question} question
 */
function factRows(page, question) {
  return question.facts.map((fact) => {
    const now = fact.options.find((choice) => choice.values[0] === fact.now);
    const buttons = fact.options.map((choice) =>
      button(choice.label, () => give(page, question, choice, fact.key), { on: choice === now }),
    );
    // A volley's one or two facts are a tap away. A melee's would crowd its bids.
    if (question.facts.length <= 2 && question.numbers.length === 0 && question.units.length === 0)
      return [caption(fact.label), el("div", "row facts", buttons)];
    const summary = `${fact.label}: ${now?.label.toLowerCase() ?? ""}`;
    return fold(`${question.step} ${fact.key} ${fact.now}`, summary, el("div", "choices", buttons));
  });
}

/**
 * @param {Page} page
 * @param {Question} question
 */
export function questionCard(page, question) {
  const { step } = question;
  const title = el("h2", "", question.title || question.heading);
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
    question.caption && caption(question.caption),
    choiceButtons(page, question, question.options),
    unitChoices(page, question),
    numberFields(page, question),
    diceField(page, question),
    el("div", "lesser", choiceButtons(page, question, question.lesser)),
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
    const results = question.options.map((choice) =>
      button(choice.label, () => give(page, question, choice), { name: `${unit} ${choice.label}` }),
    );
    return el(
      "div",
      "test",
      fold(nameOf(question), summary, workingOf(question.working), diceField(page, question)),
      results,
    );
  });
  const throwAll = async () => {
    for (const question of tests) if (!(await give(page, question, { source: "app", values: [] }))) return;
  };
  return el(
    "article",
    "card asked",
    el("h2", "", tests.length === 1 ? "One unit tests" : `${tests.length} units test`),
    el("p", "", "Throw d100. Tap a unit to type its throw."),
    rows,
    button(tests.length === 1 ? "Throw for me" : "Throw them all for me", throwAll),
  );
}
