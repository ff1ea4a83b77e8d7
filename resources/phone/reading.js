// The two tabs that are only read: the sheets and the log.
import { el, fold } from "./dom.js";
import { caption, plate, storyOf, workingOf } from "./parts.js";

/** @param {Track} track */
function trackOf(track) {
  const boxes = Array.from({ length: track.boxes }, (_, index) => el("i", index < track.crossed ? "crossed" : ""));
  const drawn = el("span", "boxes", boxes);
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", `${track.boxes - track.crossed} of ${track.boxes} left`);
  return el("div", "track", el("span", "", track.label), drawn);
}

/** @param {Grid} grid */
function gridOf(grid) {
  const rows = grid.rows.map((cells, row) =>
    el(
      "tr",
      "",
      cells.map((cell, column) => {
        const lit = grid.lit.some(([litRow, litColumn]) => litRow === row && litColumn === column);
        return el(column === 0 ? "th" : "td", lit ? "lit" : "", cell);
      }),
    ),
  );
  const heading = el(
    "tr",
    "",
    grid.columns.map((name) => el("th", "", name)),
  );
  return [caption(grid.title), el("div", "wide", el("table", "", heading, rows))];
}

/** @param {{grids: Grid[], notes: string[]}} sheet */
const tablesOf = (sheet) => [sheet.grids.map(gridOf), sheet.notes.map((note) => el("p", "small", note))];

/** @param {Sheet[]} sheets */
export function sheetsTab(sheets) {
  return sheets.map((sheet) =>
    el(
      "article",
      "card sheet",
      el("h2", "", sheet.title),
      el("p", "small", sheet.commanders),
      el("p", "strong", sheet.totals),
      sheet.track && trackOf(sheet.track),
      sheet.units.map((unit) =>
        fold(
          `unit ${unit.number}`,
          [plate(unit.number, sheet.side), el("span", "", el("b", "", unit.name), el("span", "small", unit.now))],
          el("p", "", unit.summary),
          unit.tracks.length > 0 && caption(unit.tracks_title),
          unit.tracks.map(trackOf),
          tablesOf(unit),
        ),
      ),
      sheet.grids.length + sheet.notes.length > 0 && fold(`tables ${sheet.title}`, "Tables and notes", tablesOf(sheet)),
    ),
  );
}

/** @param {Step[]} steps Newest first. */
export function logTab(steps) {
  if (steps.length === 0) return el("p", "card", "Nothing has happened yet.");
  return steps.map((step, index) => [
    step.when !== steps[index - 1]?.when && el("h2", "caption", step.when),
    el(
      "article",
      "card",
      storyOf(step.story),
      step.working.length > 0 && fold(`${step.when} ${step.story[0]}`, "The working", workingOf(step.working)),
    ),
  ]);
}
