import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

import { Served } from "./served.js";

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-gpu"],
});
after(() => browser.close());

async function phone(t, url) {
  const context = await browser.newContext({ viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("nav button").first().waitFor();
  return page;
}

/** Longer than a double tap, and than the page takes to settle. */
const aMoment = () => pause(480);

async function tap(page, name) {
  await aMoment();
  await page.getByRole("button", { name }).first().tap();
  await page.locator("body:not(.sending)").waitFor();
}

const asked = (page) => page.locator(".asked").first().innerText();
const tooWide = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, section")].some((part) => part.scrollWidth > part.clientWidth),
  );

/**
 * Taps what a player in a hurry would, twice over, and now and then takes it back. He gives one order against the enemy
 * in each phase. Returns whether he found anything to tap.
 */
async function hurry(page, given, slips) {
  const phase = (await page.locator("header p").innerText()).split("\n")[0];
  const which = (await page.locator(".asked .caption").allInnerTexts()).join();
  const fights = /who (fires|shoots|closes|attacks)|division/i.test(which) && !given.has(phase);
  const finishes = (await page.getByRole("button", { name: /finished this|next card/ }).count()) > 0;
  if (await page.getByRole("button", { name: "Not finished" }).count()) return false;
  const wanted = finishes
    ? [fights && ".asked .units button", ".asked > button:last-child"]
    : [
        slips && "#now button:text-matches('^Take back')",
        ".asked button:text-matches('for me')",
        ".asked .main",
        ".asked > .choices button",
        ".asked .units button",
        ".asked button:text('Cancel')",
      ];
  for (const selector of wanted.filter(Boolean)) {
    const [control] = await page.locator(selector).all();
    // Another phone may take the button away first.
    const box = await control
      ?.scrollIntoViewIfNeeded({ timeout: 500 })
      .then(() => control.boundingBox({ timeout: 500 }))
      .catch(() => null);
    if (!box) continue;
    if (fights) given.add(phase);
    for (let taps = 0; taps < 2; ++taps) await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await page.locator("body:not(.sending)").waitFor();
    return true;
  }
  return false;
}

/** Lines that give each side's brigades to two players in turn, and the players' names. */
function fourPlayers(scenario) {
  const names = [];
  const lines = JSON.parse(Served.run("show", scenario, "--json")).sides.flatMap((side, at) =>
    side.brigades.map((brigade, index) => {
      names[at * 2 + (index % 2)] = ["Ann", "Bob", "Cat", "Dan"][at * 2 + (index % 2)];
      return `overrule player #${at + 1} "${brigade.name}" "${names[at * 2 + (index % 2)]}"`;
    }),
  );
  return { lines, names };
}

describe("four named phones, with double taps and slips", { concurrency: 3 }, () => {
  for (const scenario of ["puerco-gordo-club", "easton", "crumpton", "abbey-of-puy", "simgrad"]) {
    test(`play a bound of ${scenario}`, async (t) => {
      const { lines, names } = fourPlayers(scenario);
      const served = await Served.start(t, scenario, [...lines, "set map off", "set cards app", "next"]);
      const pages = await Promise.all(names.map((name) => phone(t, served.url(name))));
      assert.equal(pages.length, 4);
      const given = pages.map(() => new Set());
      const goesOn = ({ bound, verdict }) => bound === 1 && !verdict;
      for (let turns = 0; goesOn(await served.state("spectator")); ++turns) {
        const shown = ["when", "questions", "step", "title", "waiting"];
        assert.ok(turns < 400, JSON.stringify(await served.state("umpire"), shown));
        await Promise.all(pages.map((page, index) => hurry(page, given[index], turns % 7 === 3)));
        assert.ok(!(await tooWide(pages[turns % 4])));
        await aMoment();
      }
      assert.ok(served.steps().some(({ line }) => / (fire|shoot|melee|assault) /.test(line)));
    });
  }
});

test("a double tap fails one test and not two, and a melee outlives a reload and a killed server", async (t) => {
  const lines = ["set map off", "next", "31 correct markers 2", "32 correct markers 2", "overrule phase status"];
  const served = await Served.start(t, "puerco-gordo-club", [...lines, "card butchers bill"]);
  const page = await phone(t, served.url("French"));
  const box = await page.getByRole("button", { name: /^31 fails/i }).boundingBox();
  for (const wait of [250, 0]) {
    await page.touchscreen.tap(box.x + 9, box.y + 9);
    await pause(wait);
  }
  await page.getByRole("heading", { name: "One unit tests" }).waitFor();
  await aMoment();
  assert.equal(served.steps().length, lines.length + 2);

  Served.run("enter", served.file, "32 test pass", "overrule phase close", "11 close 51", "next");
  await page.getByRole("heading", { name: "who came up" }).waitFor();
  const before = await asked(page);
  await page.reload();
  assert.equal(await asked(page), before);
  await served.kill();
  await page.getByText("Reconnecting").waitFor();
  await served.listen();
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  assert.equal(await asked(page), before);
});

const firing = ["set map off", "next", "overrule phase fire", "cards 01 01", "card french all"];

test("a volley takes three taps, and a tap made while the server is down is carried out once", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const page = await phone(t, served.url("French"));
  for (const name of [/^31 /, /^73 /, /^2$/]) await tap(page, name);
  assert.match(served.steps().at(-1).line, /^31 fire 73.* hits 2$/);

  for (const name of [/^32 /, /^71 /]) await tap(page, name);
  await served.kill();
  await aMoment();
  await page.getByRole("button", { name: /^1$/ }).tap();
  await served.listen();
  await page.getByText("71 takes 1 marker").waitFor();
  assert.equal(served.steps().length, firing.length + 2);
});

test("a player moves his own unit on the map, and pinches to zoom", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", ["next", "overrule phase move"]);
  const page = await phone(t, served.url("French"));
  const placeOf = async () => (await served.state("French")).sides[0].brigades[2].units[0].place;
  const from = await placeOf();
  for (const name of [/^31 /, "5″ on", /^Move$/]) await tap(page, name);
  assert.equal((await placeOf()).y, from.y + 5);
  await tap(page, /^Take back: 31/);
  assert.deepEqual(await placeOf(), from);

  // A brigade in three taps, which stops where the page said that it would.
  await tap(page, "All Line Brigade");
  const map = await page.locator("svg").boundingBox();
  await page.touchscreen.tap(map.x + map.width / 2, map.y + map.height - 10);
  const ghost = await page.locator(".counter.faint").first().getAttribute("transform");
  await tap(page, /^Move$/);
  assert.match(served.steps().at(-1).line, /^31,32,33/);
  assert.equal(ghost, `translate(${(await placeOf()).x} ${(await placeOf()).y})`);

  const inchesAcross = async () => Number((await page.locator("svg").getAttribute("viewBox")).split(" ")[2]);
  const before = await inchesAcross();
  const touch = await page.context().newCDPSession(page);
  const fingers = (apart) => [-apart, apart].map((x, id) => ({ x: 180 + x, y: 300, id }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(Math.abs((await inchesAcross()) - before / 2) < 1);
});

test("a brigade has no button where its units are activated one at a time", async (t) => {
  const served = await Served.start(t, "ferme-du-bois", ["next", "token 1"]);
  const page = await phone(t, served.url("The Fusiliers"));
  await page.getByRole("button", { name: /^21 / }).waitFor();
  assert.equal(await page.getByRole("button", { name: /^All .* Section/ }).count(), 0);
});

test("names stay text on every tab, and the page is under 150 KB", async (t) => {
  const hostile = "<img src=x onerror=alert(1)> & Søn";
  const served = await Served.start(t, "puerco-gordo-club", [`31 correct name "${hostile}"`, ...firing]);
  const page = await phone(t, served.url("French"));
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0),
  );
  assert.ok(bytes > 20000 && bytes < 150000, String(bytes));
  for (const tab of ["Now", "Sheets", "Log"]) {
    await tap(page, new RegExp(`^${tab}`));
    await page.getByRole("region", { name: tab }).getByText(hostile).first().waitFor();
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(!(await tooWide(page)));
  }
});

test("both sides of a campaign give their orders by touch, and neither sees the other's", async (t) => {
  const served = await Served.campaign(t);
  const [union, rebel] = [await phone(t, served.url("Union")), await phone(t, served.url("Confederate"))];
  const unseen = await served.text("Confederate", "state");
  await tap(union, /^2 /);
  await tap(union, "By way of…");
  await union.locator("[data-square=C3]").tap();
  await tap(union, "Hold");
  await union.locator("[data-square=D4]").tap();
  await union.getByText("via C3").first().waitFor();
  const { to, via, stance } = (await served.state("Union")).sides[0].forces[1];
  assert.deepEqual({ to, via, stance }, { to: "D4", via: ["C3"], stance: "hold" });
  assert.equal(await served.text("Confederate", "state"), unseen);
  assert.equal(await tooWide(union), false);

  await rebel.getByRole("textbox").fill("Z99");
  await rebel.keyboard.press("Enter");
  await rebel.locator("#trouble:has-text('off the map')").waitFor();
  assert.equal(await rebel.getByRole("textbox").inputValue(), "Z99");
  const forcesOf = async (seat, side) => (await served.state(seat)).sides[side].forces;
  const byHand = await forcesOf("Union", 0);
  await tap(union, "Suggest the rest");
  assert.deepEqual((await forcesOf("Union", 0))[1], byHand[1]);
  assert.notDeepEqual(await forcesOf("Union", 0), byHand);
  await tap(union, "Undo the suggestion");
  assert.deepEqual(await forcesOf("Union", 0), byHand);
  await tap(rebel, "Seal the orders");
  assert.equal((await served.state("Confederate")).sides[1].sealed, false);
  await rebel.getByRole("textbox").fill("f6");
  for (const page of [union, rebel]) await tap(page, "Seal the orders");
  await rebel.getByText("Your orders are sealed.").waitFor();
  assert.equal((await forcesOf("Confederate", 1))[0].to, "F6");
  assert.equal(await served.enter("Union", "next"), 403);
  assert.equal(await served.enter("umpire", "next"), 200);
  await union.locator("#dispatch h2:visible").first().waitFor();
  assert.match(await union.locator("header").innerText(), /Turn 2 of 12/);
});
