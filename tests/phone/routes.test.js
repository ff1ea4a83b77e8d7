import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Served } from "./served.js";

const ann = 'overrule player french "Line Brigade" "Ann"';
const firing = [ann, "set map off", "next", "overrule phase fire", "cards 01 01", "card french all"];

/** The status of the first reply to these bytes. */
async function raw(served, bytes) {
  const socket = connect(served.port, "127.0.0.1");
  socket.write(bytes);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return Number(String(reply).split(" ")[1]);
}

test("each seat has a token of its own, which outlives the program and owes nothing to the seed", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", [ann]);
  const { seats } = served;
  assert.deepEqual(
    seats.map(({ name, side }) => `${name} ${side}`),
    ["umpire null", "French French", "British British", "Ann French", "spectator null"],
  );
  const twin = await Served.start(t, "puerco-gordo-club", [ann]);
  const tokens = [...seats, ...twin.seats].map(
    ({ url }) => url.match(/^http:\/\/127\.0\.0\.1:\d+\/([0-9a-f]{32})\/$/)[1],
  );
  assert.equal(new Set(tokens).size, 10);
  await served.kill();
  await served.listen();
  assert.deepEqual(served.seats, seats);
});

test("each kind of refusal has its status, and changes nothing", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const before = served.steps();
  for (const [seat, line, status] of [
    ["British", "31 fire 73 hits 1", 403],
    ["Ann", "21 fire 73 hits 1", 403],
    ["Ann", "31 fire 73 hits 1 anyway", 403],
    ["Ann", "overrule phase move", 403],
    ["French", "31 correct markers 3", 403],
    ["spectator", "next", 403],
    ["British", "73 fire 31 hits 1", 409],
    ["Ann", "31 fire 73 hits 9", 409],
    ["Ann", "31 fier 73", 400],
    ["Ann", "x".repeat(17000), 413],
  ])
    assert.equal(await served.enter(seat, line), status, `${seat}: ${line.slice(0, 40)}`);
  for (const body of ["{", "[]", '{"line": "next"}', '{"id": "a", "line": 3}', "[".repeat(16000)])
    assert.equal((await fetch(served.url("Ann") + "enter", { method: "POST", body })).status, 400, body.slice(0, 30));
  const root = new URL("/", served.url("Ann"));
  for (const url of [root, `${root}${"0".repeat(32)}/state`, served.url("Ann") + "..%2Frules%2Fww2.toml"])
    assert.equal((await fetch(url)).status, 404);
  assert.deepEqual(served.steps(), before);
});

test("the same id gets the same reply and changes nothing, even after a kill", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const volley = { id: "one", line: "31 fire 73 hits 2" };
  const first = await served.post("Ann", "enter", volley);
  assert.equal(first.status, 200);
  await served.kill();
  assert.equal(served.steps().at(-1).line, volley.line);
  await served.listen();
  assert.deepEqual(await served.post("Ann", "enter", volley), first);
  assert.equal(served.steps().length, firing.length + 1);
});

test("a mailed file does not carry the codes", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club");
  const bytes = readFileSync(served.file, "latin1");
  for (const { url } of served.seats) assert.ok(!bytes.includes(new URL(url).pathname.slice(1, -1)));
  const { seats } = served;
  await served.kill();
  await served.listen("another laptop");
  assert.equal((await fetch(seats[1].url + "state")).status, 404);
});

test("it follows another program's writes to its file, and goes on", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const waiting = served.text("British", `state?after=${(await served.state("British")).revision}`);
  Served.run("enter", served.file, "21 fire 73 hits 1");
  assert.match(await waiting, /73 takes 1 marker/);
  Served.run("enter", served.file, "22 fire 73 hits 1");
  assert.equal(await served.enter("Ann", "31 fire 73 hits 2"), 200);
  assert.equal(served.steps().length, firing.length + 3);
});

test("it plays the computer's side", async (t) => {
  const served = await Served.start(t, "simgrad", ["set computer #1 on", "set dice #1 app", "next"]);
  const human = served.seats[2].name;
  let state = await served.state(human);
  while (state.questions.length === 0 && !state.turn?.finish)
    state = JSON.parse(await served.text(human, `state?after=${state.revision}`));
  assert.ok(served.steps().length > 4);
});

test("HEAD, Expect and a link without its last slash are answered as HTTP says", async (t) => {
  const served = await Served.start(t, "crumpton");
  const url = served.url("British");
  const { pathname } = new URL(url);
  const head = await fetch(url, { method: "HEAD" });
  assert.equal(Number(head.headers.get("content-length")), Buffer.byteLength(await served.text("British", "")));
  assert.equal((await fetch(url.slice(0, -1))).url, url);
  assert.equal((await fetch(url, { method: "PUT" })).headers.get("allow"), "GET, HEAD, POST");
  const expecting = (what) => `POST ${pathname}enter HTTP/1.1\r\nContent-Length: 9\r\nExpect: ${what}\r\n\r\n`;
  assert.equal(await raw(served, expecting("100-continue")), 100);
  assert.equal(await raw(served, expecting("wonders")), 417);
});

test("state waits for a change", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  const { revision } = await served.state("British");
  const waiting = served.text("British", `state?after=${revision}`);
  assert.equal(await Promise.race([waiting, pause(300, "still waiting")]), "still waiting");
  await served.enter("Ann", "31 fire 73 hits 2");
  assert.ok(JSON.parse(await waiting).revision > revision);
});

test("a player takes back his own last answer, and nobody else's", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  await served.enter("Ann", "31 fire 73 hits 2");
  assert.equal((await served.post("British", "take-back", {})).status, 409);
  assert.equal((await served.post("Ann", "take-back", {})).status, 200);
  const [{ step, key }] = (await served.state("Ann")).questions;
  const again = { step, key, source: "outcome", values: [1, 0] };
  assert.equal((await served.post("Ann", "answer", again)).status, 200);
  assert.equal((await served.post("Ann", "answer", again)).status, 409);
  assert.equal(served.steps().at(-1).line, "31 fire 73 hits 1");
});

test("a sealed bid can be taken back until the enemy has sealed his", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", [
    "set map off",
    "next",
    "overrule phase close",
    "11 close 51",
    "next",
  ]);
  const answer = async (seat, values) => {
    const [{ step, key }] = (await served.state(seat)).questions;
    assert.equal((await served.post(seat, "answer", { step, key, source: "player", values })).status, 200);
  };
  await answer("French", []);
  await answer("British", []);
  await answer("French", [500]);
  assert.equal((await served.post("French", "take-back", {})).status, 200);
  await answer("French", [200]);
  await answer("British", [0]);
  const [{ step }] = (await served.state("French")).questions;
  assert.equal((await served.post("French", "take-back", { step })).status, 403);
});

test("an order that the rules have come to refuse is offered for cancelling, and holds nobody up", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", [...firing.slice(0, -1), "card french 1"]);
  const { moment } = await served.state("French");
  assert.equal((await served.post("French", "begin", { moment, action: "fire", unit: 21, target: 71 })).status, 200);
  assert.equal(await served.enter("Ann", "31 fire 73 hits 1"), 200);
  const [blocked] = (await served.state("French")).questions;
  assert.ok(blocked.cancel && blocked.buttons.length === 0, JSON.stringify(blocked));
  assert.equal((await served.post("French", "cancel", { step: blocked.step })).status, 200);
});

test("limits are refused at once, and a silent phone holds up nobody", async (t) => {
  const served = await Served.start(t, "crumpton");
  const { pathname } = new URL(served.url("British"));
  const chunk = `1000\r\n${"x".repeat(4096)}\r\n`;
  const chunked = `POST ${pathname}enter HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n`;
  assert.equal(await raw(served, chunked + chunk.repeat(5)), 413);
  assert.equal(await raw(served, chunked + "1;" + "x".repeat(20000)), 431);
  assert.equal(await raw(served, `POST ${pathname}enter HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n`), 413);
  assert.equal(await raw(served, `GET ${pathname} HTTP/1.1\r\nX: ${"x".repeat(9000)}\r\n\r\n`), 431);
  assert.equal(await raw(served, "\x16\x03\x01 hello\r\n\r\n"), 400);

  const get = `GET ${pathname}state HTTP/1.1\r\n\r\n`;
  const silent = [];
  const fallSilent = async (count) => {
    while (silent.length < count) await once(silent[silent.push(connect(served.port, "127.0.0.1")) - 1], "connect");
  };
  t.after(() => silent.forEach((socket) => socket.destroy()));
  await fallSilent(100);
  assert.equal(await raw(served, get), 200);
  await fallSilent(140);
  assert.equal(await raw(served, get), 503);
  await once(silent[0].resume(), "close");
  await pause(500);
  assert.equal(await raw(served, get), 200);
});

test("no byte sent to a seat depends on the enemy's secrets", async (t) => {
  const scenario = (points) => `title = "Ford"\nrules = "napoleonic"
    [[side]]\nname = "Blue"\nrating = 70\n[[side.brigade]]\nname = "A"
    [[side.brigade.unit]]\nnumber = 11\nname = "Hussars"\ntype = "cavalry"
    [[side]]\nname = "Red"\nrating = 70\n[[side.brigade]]\nname = "B"
    [[side.brigade.unit]]\nnumber = 51\nname = "Greys"\ntype = "cavalry"\nreserves = { against_cavalry = ${points} }\n`;
  const lines = ["set map off", "overrule phase close", "11 close 51", "next"];
  const battles = await Promise.all([900, 0].map((points) => Served.start(t, scenario(points), lines)));
  const sent = (seat) =>
    Promise.all(
      battles.map((served) => Promise.all(["state", "sheets", "log"].map((route) => served.text(seat, route)))),
    );
  const assertNoLeak = async () => {
    for (const seat of ["Blue", "spectator"]) assert.deepEqual(...(await sent(seat)));
    assert.notDeepEqual(...(await sent("Red")));
  };
  await assertNoLeak();
  for (const [index, served] of battles.entries()) {
    const [{ step, key }] = (await served.state("Red")).questions;
    const bid = { step, key, source: "player", values: [index === 0 ? 800 : 0] };
    assert.equal((await served.post("Blue", "answer", bid)).status, 409);
    assert.equal((await served.post("Red", "answer", bid)).status, 200);
  }
  await assertNoLeak();
  assert.match((await battles[0].state("Blue")).questions[0].title, /11 commits how much/);
});

test("whatever is posted is carried out or refused, and the file stays sound", async (t) => {
  const served = await Served.start(t, "puerco-gordo-club", firing);
  let seed = 1;
  const any = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const odd = [
    null,
    -1,
    0,
    31,
    73,
    1e99,
    2.5,
    "",
    "fire",
    "move",
    "dice",
    [],
    [3],
    [1e12, -5],
    {},
    { x: 1, y: 2, facing: -9 },
  ];
  const seen = new Set();
  for (let count = 0; count < 400; ++count) {
    const seat = any(["Ann", "British", "umpire"]);
    const { moment, questions } = await served.state(seat);
    const { step, key } = questions[0] ?? {};
    const body = {
      moment,
      step,
      key,
      action: "fire",
      unit: any([21, 31, 32]),
      target: 73,
      source: any(["outcome", "dice", "player", "app"]),
      values: [1, 0],
    };
    body[any([...Object.keys(body), "to", "text", "line"])] = any(odd);
    seen.add(
      (await served.post(seat, any(["begin", "answer", "answer", "take-back", "cancel", "tick", "enter"]), body))
        .status,
    );
  }
  assert.deepEqual([...seen].sort(), [200, 400, 403, 409]);
  assert.ok(served.steps().length >= firing.length);
});
