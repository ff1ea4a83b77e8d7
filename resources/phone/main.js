// One thin client for every rule set. It draws what the laptop sends, and holds no rule.
import { button, el, part, replace } from "./dom.js";
import { forgetRefusal, isSending, letSettle, sendAndCatchUp, showLink, wearColors } from "./frame.js";
import { fetchJson, follow } from "./link.js";
import { drawMap } from "./map.js";
import { nowTab, spokenOf } from "./now.js";
import { gaugeOf } from "./parts.js";
import { logTab, sheetsTab } from "./reading.js";

const tabs = { now: "Now", sheets: "Sheets", map: "Map", log: "Log" };
const television = matchMedia("(min-width: 900px)");

/** @type {Page | null} */
let page = null;
let tab = "now";
let spoken = "";

/** @type {Page["send"]} */
const send = (route, body) => sendAndCatchUp(route, body, (/** @type {State} */ state) => take(state, true));

/** @param {State} state */
function drawTop(state) {
  const own = state.seat.side === null ? [] : (state.sides[state.seat.side]?.brigades ?? []);
  const mine = own.filter((brigade) => brigade.units.some((unit) => unit.mine));
  const [only] = mine.length === 1 ? mine : [];
  const name = state.seat.side === null ? `${state.title} · ${state.seat.who}` : state.seat.who;
  const [first, second] = state.sides;
  document.title = `${name} – Adjutant`;
  wearColors(state.sides, state.seat.side);
  replace(
    part("top"),
    el("h1", "", name, only && [` · ${only.name} `, gaugeOf(only.gauge)]),
    el(
      "p",
      "",
      el("span", "", state.when),
      el("span", "", `${state.score_label}: ${first?.name} ${first?.score}, ${second?.name} ${second?.score}`),
    ),
  );
}

/** @param {Page} drawn */
async function drawReading(drawn) {
  const [wanted, { revision }] = [tab, drawn.state];
  const json = await fetchJson(wanted);
  if (page?.state.revision !== revision || tab !== wanted) return;
  if (!json) return void setTimeout(() => drawReading(drawn), 1000);
  replace(
    part(wanted),
    wanted === "log" ? logTab(/** @type {Step[]} */ (json)) : sheetsTab(/** @type {Sheet[]} */ (json)),
  );
}

function redraw() {
  if (!page) return;
  const { state } = page;
  const all = television.matches && !state.seat.plays;
  document.body.classList.toggle("television", all);
  drawTop(state);
  const due = state.questions.length > 0 || state.orders.length > 0;
  replace(
    part("tabs"),
    Object.entries(tabs).map(([key, label]) =>
      button(label, () => show(key), { on: key === tab, classes: key === "now" && due && tab !== key ? "due" : "" }),
    ),
  );
  for (const key of Object.keys(tabs))
    part(key).hidden = all ? key !== "now" && (key !== "map" || !state.map) : key !== tab;
  if (!part("now").hidden) replace(part("now"), nowTab(page));
  if (!part("map").hidden) drawMap(page, part("map"));
  if (!all && (tab === "sheets" || tab === "log")) void drawReading(page);
}

/** @param {string} wanted */
function show(wanted) {
  tab = wanted;
  redraw();
}

/**
 * @param {State} state
 * @param {boolean} [own] It follows this page's own answer.
 */
function take(state, own = false) {
  const before = page?.state;
  if (state.revision === before?.revision && !own) return;
  page = { state, send, redraw, show };
  // A move may call for a test, which is asked on the first tab.
  if (own && state.questions.length > 0) tab = "now";
  const news = spokenOf(state);
  if (news.name !== spoken) {
    spoken = news.name;
    part("spoken").textContent = news.text;
    if (!own && !isSending() && (before?.questions.length ?? 0) > 0) letSettle();
    if (tab === "now") part("now").scrollTo(0, 0);
  }
  if (!own && state.moment !== before?.moment) forgetRefusal();
  redraw();
}

television.addEventListener("change", redraw);
addEventListener("resize", () => part("map").hidden || redraw());
void follow(take, showLink);
