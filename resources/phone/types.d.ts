// What core/phone sends. Lengths are in inches.

interface Gauge {
  label: string;
  value: number;
  most: number;
  pips: boolean;
}
interface Place {
  x: number;
  y: number;
  facing: number;
}
interface Placing {
  unit: number;
  to: Place;
}
interface Unit {
  state: string;
  number: number;
  name: string;
  markers: number;
  stands: number;
  mine: boolean;
  place?: Place & { width: number; depth: number; allowance: number; unsure: boolean };
}
interface Brigade {
  name: string;
  state: string;
  gauge: Gauge | null;
  units: Unit[];
}
interface Side {
  name: string;
  color: string;
  score: number;
  breaks: string;
  pools: Gauge[];
  brigades: Brigade[];
  units: Unit[];
}
interface Feature {
  kind: string;
  name: string;
  path: boolean;
  outline: [number, number][];
}
interface Table {
  width: number;
  depth: number;
  terrain: Feature[];
  gates: { side: number; name: string; line: [number, number][] }[];
}

interface Sum {
  label: string;
  value: string;
  total: boolean;
}
interface Odds {
  title: string;
  shares: { label: string; chance: number; side: number | null }[];
}
interface Answer {
  source: string;
  values: number[];
}
interface Choice extends Answer {
  label: string;
  role: "answer" | "count" | "likely" | "helper";
}
interface Entry {
  kind: "counts" | "dice" | "number" | "length" | "unit" | "units" | "text";
  label: string;
  ranges: { label: string; least: number; most: number; step: number; start: number }[];
  units: number[];
}
/** The ways to answer a question, or to change a fact that it presumes. */
interface Controls {
  key: string;
  title: string;
  detail: string;
  counted: string;
  buttons: Choice[];
  entries: Entry[];
}
interface Question extends Controls {
  step: string;
  heading: string;
  notice: string;
  secret: boolean;
  so_far: string[];
  working: Sum[];
  odds?: Odds;
  facts: (Controls & { label: string; now: number[] })[];
  test?: { unit: number; needs: number };
  take_back: boolean;
  cancel: boolean;
}
interface Order {
  action: string;
  label: string;
  which: string;
  which_target: string;
  then: "" | "target" | "place";
  /** A brigade cannot be given it as one. */
  alone?: boolean;
  units: number[];
}
interface Step {
  when: string;
  story: string[];
  working: Sum[];
}

interface State {
  revision: number;
  seat: { name: string; who: string; side: number | null; plays: boolean };
  title: string;
  when: string;
  moment: string;
  verdict: string | null;
  sides: Side[];
  cards: { deck: string; title: string; effect: string }[];
  map: Table | null;
  questions: Question[];
  orders: Order[];
  turn: { title: string; finish?: string; finished: boolean } | null;
  waiting: string[];
  notices: string[];
  terms: string;
  jobs: string[];
  latest: string[];
  take_back: string | null;
  score_label: string;
  inch: { size: number; mark: string };
  calling: boolean;
}

interface Track {
  label: string;
  boxes: number;
  crossed: number;
}
interface Grid {
  title: string;
  columns: string[];
  rows: string[][];
  lit: [number, number][];
}
interface UnitSheet {
  number: number;
  name: string;
  summary: string;
  now: string;
  tracks_title: string;
  tracks: Track[];
  grids: Grid[];
  notes: string[];
}
interface Sheet {
  title: string;
  side: number;
  commanders: string;
  totals: string;
  track: Track | null;
  grids: Grid[];
  notes: string[];
  units: UnitSheet[];
}

/** What each part of the page is given. */
interface Page {
  state: State;
  /** Posts to a route, and says whether it was accepted. */
  send(route: string, body: object): Promise<boolean>;
  redraw(): void;
  show(tab: string): void;
}
type Content = Node | string | null | undefined | false | Content[];

// What core/campaign/desk/phone_site.cpp sends. A square is named as "D4".

interface Force {
  number: number;
  name: string;
  at: string | null;
  stands: number;
  seen_in: number;
  doing: string;
  route: string[];
  to: string | null;
  via: string[];
  leaves: boolean;
  stance: string;
  supports: boolean;
}
interface Campaign {
  revision: number;
  title: string;
  turn: number;
  turns: number;
  stage: "orders" | "battles" | "throws" | "finished";
  side: number | null;
  may_go_on: boolean;
  stances: boolean;
  score: string;
  map: {
    width: number;
    height: number;
    woods: string[];
    hills: string[];
    roads: string[][];
    rivers: string[][];
    towns: { name: string; at: string; side: number }[];
    depots: { name: string; at: string; burnt: boolean }[];
  };
  verdict: string;
  dispatches: { title: string; lines: string[] }[];
  meetings: { at: string; place: string; outcome: string; to_settle: boolean; begun: boolean }[];
  sides: { name: string; color: string; sealed: boolean; computer: boolean; forces: Force[] }[];
}
