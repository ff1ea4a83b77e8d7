import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { request } from "node:http";
import { test } from "node:test";

import { Served } from "./served.js";

/** Sends it, and hangs up without waiting for the reply. */
const sendAndDrop = (url, body) =>
  new Promise((done) => {
    const sent = request(url, { method: "POST", agent: false }).on("error", done).on("close", done);
    sent.end(JSON.stringify(body), () => sent.destroy());
  });

/** Others may have yet to finish, but no question is put to them. */
const awaitsOnlyTheTurn = ({ waiting, turn }) =>
  waiting.every((text) => turn.title.toLowerCase().endsWith(text.replace(/^.*?: /, "").toLowerCase()));

test("twelve seats play a battle to its verdict, with repeats and dropped replies", async (t) => {
  const sides = JSON.parse(Served.run("show", "puerco-gordo", "--json")).sides;
  const players = sides.flatMap((side) =>
    side.brigades.map(
      (brigade, index) => `overrule player ${side.name} "${brigade.name}" "${side.name} ${Math.min(index, 3)}"`,
    ),
  );
  const served = await Served.start(t, "puerco-gordo", [...players, "set map off", "set cards app"]);
  assert.equal(served.seats.length, 12);
  const volleys = [];
  let [repeats, stale] = [0, 0];

  async function play({ name, url }, seed) {
    const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
    const any = (list) => list[roll(list.length)];
    const send = async (route, fields) => {
      const body = { id: randomUUID(), ...fields };
      if (roll(4) === 0) await sendAndDrop(url + route, body);
      const reply = await served.post(name, route, body);
      assert.ok([200, 403, 409].includes(reply.status), reply.text);
      stale += reply.status === 409 ? 1 : 0;
      if (reply.status === 200 && roll(4) === 0) {
        assert.deepEqual(await served.post(name, route, body), reply);
        ++repeats;
      }
      return reply.status === 200;
    };
    for (let state = await served.state(name); !state.verdict;) {
      const { moment, questions, turn } = state;
      const order = state.orders.find((each) => each.then === "target");
      let acted = name !== "umpire";
      if (acted && questions.length > 0) {
        const { step, key, buttons, entries } = any(questions);
        const said = entries[0] && { source: "player", values: entries[0].units.slice(0, 1) };
        const given = buttons.find(({ source }) => source === "app") ?? buttons[0] ?? said;
        // Another fight may have taken one of its units off the table.
        await (given ? send("answer", { step, key, ...given }) : send("cancel", { step }));
      } else if (acted && order && roll(4) > 0) {
        const unit = any(order.units);
        const target = any(JSON.parse(await served.text(name, `targets?action=${order.action}&unit=${unit}`)));
        if (order.action === "fire" && target) {
          if (await send("enter", { line: `${unit} fire ${target}` })) volleys.push(`${unit} fire ${target}`);
        } else if (target) await send("begin", { moment, action: order.action, unit, target });
      } else if (acted && turn?.finish && awaitsOnlyTheTurn(state) && !turn.finished) {
        await send("finish", { moment });
      } else acted = false;
      state = JSON.parse(await served.text(name, acted ? "state" : `state?after=${state.revision}`));
    }
  }
  await Promise.all(served.seats.map((seat, index) => play(seat, index + 1)));

  await served.kill();
  const steps = served.steps();
  assert.ok(JSON.parse(Served.run("show", served.file, "--json")).finished);
  assert.equal(new Set(steps.map(({ id }) => id)).size, steps.length);
  const logged = steps.map(({ line }) => line.match(/^\d+ fire \d+/)?.[0]).filter(Boolean);
  assert.deepEqual(logged.sort(), volleys.sort());
  assert.ok(volleys.length > 10 && repeats > 10 && stale > 0, `${volleys.length} ${repeats} ${stale}`);
  Served.run("undo", served.file, "--steps", String(steps.length));
  assert.deepEqual(served.steps(), []);
});
