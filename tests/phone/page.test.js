import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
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

async function tap(page, name) {
  await page.getByRole("button", { name }).first().tap();
  await page.locator("body:not(.sending)").waitFor();
}

const asked = (page) => page.locator(".asked").first().innerText();
const tooWide = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, section")].some((part) => part.scrollWidth > part.clientWidth),
  );

/** Taps what a player in a hurry would. He gives up to two orders against the enemy in each phase. */
async function hurry(page, given) {
  const when = await page.locator("header p").innerText();
  const phase = when.split("\n")[0];
  const which = (await page.locator(".asked .caption").allInnerTexts()).join();
  const fights = /who (fires|shoots|closes|attacks)|division/i.test(which) && (given.get(phase) ?? 0) < 2;
  const finishes = (await page.getByRole("button", { name: /finished this|next card/ }).count()) > 0;
  if (await page.getByRole("button", { name: "Not finished" }).count()) return pause(30);
  const wanted = finishes
    ? [fights && ".asked .units button", ".asked > button:last-child"]
    : [
        ".asked button:text-matches('for me')",
        ".asked .main",
        ".asked > .choices button",
        ".asked .units button",
        ".asked button:text('Cancel')",
      ];
  for (const selector of wanted.filter(Boolean)) {
    if ((await page.locator(selector).count()) === 0) continue;
    if (fights) given.set(phase, (given.get(phase) ?? 0) + 1);
    // The other phone may take the button away first.
    await page
      .locator(selector)
      .first()
      .tap({ timeout: 1000 })
      .catch(() => {});
    return page.locator("body:not(.sending)").waitFor();
  }
  return pause(30);
}

for (const scenario of ["puerco-gordo-club", "easton", "crumpton", "abbey-of-puy", "simgrad"]) {
  test(`two phones play a bound of ${scenario}, through a reload and a killed server in mid-melee`, async (t) => {
    const served = await Served.start(t, scenario, ["set map off", "set cards app", "next"]);
    const names = served.seats.slice(1, 3).map(({ name }) => name);
    const pages = await Promise.all(names.map((name) => phone(t, served.url(name))));
    const given = pages.map(() => new Map());
    let interrupted = false;
    const logged = (pattern) => served.steps().some(({ line }) => pattern.test(line));
    // Which phone taps first decides the dice, so the first melee may come in a later bound.
    const isDone = async () => (await served.state("spectator")).bound > 1 && logged(/ melee /) && logged(/ fire /);
    for (let turns = 0; !(await isDone()); ++turns) {
      assert.ok(
        turns < 600,
        JSON.stringify(await served.state("umpire"), ["when", "questions", "step", "title", "waiting"]),
      );
      const states = await Promise.all(names.map((name) => served.state(name)));
      if (states[0].verdict) break;
      if (scenario === "simgrad" && states[0].orders.some(({ action }) => action === "assault") && !interrupted)
        for (const name of ["Close assault", /^11 /, /^51 /]) await tap(pages[0], name);
      const fighter = states.findIndex(({ questions }) => /melee|assault/.test(questions[0]?.step));
      if (fighter >= 0 && !interrupted) {
        interrupted = true;
        const page = pages[fighter];
        await page.getByRole("heading", { name: states[fighter].questions[0].title }).waitFor();
        const before = await asked(page);
        await page.reload();
        assert.equal(await asked(page), before);
        await served.kill();
        await page.getByText("Reconnecting").waitFor();
        await served.listen();
        await page.getByText("Reconnecting").waitFor({ state: "hidden" });
        assert.equal(await asked(page), before);
      }
      await Promise.all(pages.map((page, index) => hurry(page, given[index])));
      assert.ok(!(await tooWide(pages[turns % 2])));
    }
    assert.ok(interrupted && logged(/ melee /) && logged(/ fire /));
  });
}

const firing = ["set map off", "next", "overrule phase fire", "cards 01 01", "card french all"];

test("a volley takes three taps, and a tap made while the server is down is carried out once", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const page = await phone(t, served.url("French"));
  for (const name of [/^31 /, /^73 /, /^2$/]) await tap(page, name);
  assert.match(served.steps().at(-1).line, /^31 fire 73.* hits 2$/);

  for (const name of [/^32 /, /^71 /]) await tap(page, name);
  await served.kill();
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

  const inchesAcross = async () => Number((await page.locator("svg").getAttribute("viewBox")).split(" ")[2]);
  const before = await inchesAcross();
  const touch = await page.context().newCDPSession(page);
  const fingers = (apart) => [-apart, apart].map((x, id) => ({ x: 180 + x, y: 300, id }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(Math.abs((await inchesAcross()) - before / 2) < 1);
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
  await union.locator("[data-square=D4]").tap();
  await union.getByText("via C3").first().waitFor();
  await tap(union, "Hold");
  const { to, via, stance } = (await served.state("Union")).sides[0].forces[1];
  assert.deepEqual({ to, via, stance }, { to: "D4", via: ["C3"], stance: "hold" });
  assert.equal(await served.text("Confederate", "state"), unseen);
  assert.equal(await tooWide(union), false);

  await rebel.getByRole("textbox").fill("Z99");
  await rebel.keyboard.press("Enter");
  await rebel.locator("#trouble:has-text('off the map')").waitFor();
  await tap(rebel, "Suggest orders");
  for (const page of [union, rebel]) await tap(page, "Seal the orders");
  assert.equal(await served.enter("Union", "next"), 403);
  assert.equal(await served.enter("umpire", "next"), 200);
  await union.locator("#dispatch h2:visible").waitFor();
  assert.match(await union.locator("header").innerText(), /Turn 2 of 12/);
});
