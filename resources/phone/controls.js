// The buttons and entries that answer a question. Whatever is typed is read by the laptop.
import { button, el } from "./dom.js";
import { caption, unitButtons } from "./parts.js";

/** @type {Map<string, {numbers: number[], units: number[], typed: string}>} What is not yet sent, by entry. */
const drafts = new Map();

/** Draws the controls of one question, or of one fact that it presumes. */
export class ControlsView {
  /**
   * @param {Page} page
   * @param {Question} question
   * @param {Controls} controls
   */
  constructor(page, question, controls = question) {
    this.page = page;
    this.question = question;
    this.controls = controls;
  }

  /** @param {Answer | {entry: string, typed: string}} answer */
  give(answer) {
    return this.page.send("answer", { step: this.question.step, key: this.controls.key, ...answer });
  }

  /** @param {Choice["role"][]} roles */
  choices(...roles) {
    return this.controls.buttons.filter((choice) => roles.includes(choice.role));
  }

  /**
   * @param {Choice} choice
   * @param {{on?: boolean, name?: string}} [looks]
   */
  button({ label, source, values }, looks) {
    return button(label, () => this.give({ source, values }), looks);
  }

  /** @param {Choice[]} choices */
  group(choices) {
    const brief = choices.every((choice) => choice.label.length <= 4 && choice.role === "count");
    const buttons = choices.map((choice) => this.button(choice));
    return choices.length > 0 && el("div", brief ? "choices counts" : "choices", buttons);
  }

  /** @param {Entry} entry */
  draftOf(entry) {
    const name = `${this.question.step} ${this.controls.key} ${entry.kind}`;
    const draft = drafts.get(name) ?? { numbers: entry.ranges.map((range) => range.start), units: [], typed: "" };
    drafts.set(name, draft);
    return draft;
  }

  /** @param {Entry} entry */
  steppers(entry) {
    const { numbers } = this.draftOf(entry);
    const rows = entry.ranges.map((range, index) => {
      const value = numbers[index] ?? range.start;
      /** @param {number} steps */
      const stepper = (steps) => {
        const label = `${steps < 0 ? "−" : "+"} ${Math.abs(steps) * range.step}`;
        const change = () => {
          numbers[index] = Math.min(range.most, Math.max(range.least, value + steps * range.step));
          this.page.redraw();
        };
        return button(label, change, { name: `${range.label} ${label}`.trim() });
      };
      const many = range.most - range.least > 6 * range.step;
      const shown = el("output", "", String(Number(value.toFixed(1))));
      return [
        caption(range.label || entry.label),
        el("div", "stepper repeats", stepper(-1), shown, stepper(1), many && stepper(5)),
      ];
    });
    const send = () => this.give({ entry: entry.kind, typed: numbers.join(",") });
    return [rows, button(this.question.secret ? "Seal it" : "Enter", send, { classes: "main" })];
  }

  /** @param {Entry} entry */
  units(entry) {
    /** @param {number[]} units */
    const name = (units) => this.give({ entry: entry.kind, typed: units.join(",") });
    if (entry.kind === "unit") return unitButtons(this.page.state, entry.units, (unit) => name([unit]));
    const draft = this.draftOf(entry);
    /** @param {number} unit */
    const toggle = (unit) => {
      draft.units = draft.units.includes(unit) ? draft.units.filter((each) => each !== unit) : [...draft.units, unit];
      this.page.redraw();
    };
    return [
      unitButtons(this.page.state, entry.units, toggle, draft.units),
      draft.units.length > 0 &&
        button(`These: ${draft.units.join(", ")}`, () => name(draft.units), { classes: "main" }),
    ];
  }

  /** @param {Entry} entry */
  field(entry) {
    const draft = this.draftOf(entry);
    const field = el("input", "");
    if (entry.kind === "dice") field.inputMode = "decimal";
    field.placeholder = entry.kind === "dice" && entry.label.startsWith("All") ? `${entry.label}: 3.12.7` : entry.label;
    field.setAttribute("aria-label", `${entry.label}: ${this.controls.title}`);
    field.value = draft.typed;
    field.addEventListener("input", () => (draft.typed = field.value));
    const send = () => this.give({ entry: entry.kind, typed: field.value });
    field.addEventListener("keydown", (event) => event.key === "Enter" && send());
    return el("div", "dice", field, button(entry.kind === "dice" ? "Enter the throw" : "Enter", send));
  }

  /** @param {Entry} entry */
  entry(entry) {
    if (entry.kind === "dice" || entry.kind === "text") return this.field(entry);
    if (entry.kind === "unit" || entry.kind === "units") return this.units(entry);
    // Its buttons already offer every number, or every one that makes a difference.
    return this.choices("count").length === 0 && this.choices("answer").length < 2 && this.steppers(entry);
  }

  all() {
    const others = this.choices("answer", "count").map(({ values }) => values.join());
    const likely = this.choices("likely").filter(({ values }) => !others.includes(values.join()));
    return [
      this.controls.counted && caption(this.controls.counted),
      this.group(this.choices("count")),
      this.group([...this.choices("answer"), ...likely]),
      this.controls.entries.map((entry) => this.entry(entry)),
      el("div", "lesser", this.group(this.choices("helper"))),
    ];
  }
}
