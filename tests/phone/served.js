// A battle or a campaign that the real program serves on loopback.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export class Served {
  #folder = mkdtempSync(join(tmpdir(), "adjutant-"));
  #server;
  file = join(this.#folder, "a.battle");
  port = 0;

  /** `scenario` is a built-in key, or the text of a scenario file. */
  static async start(context, scenario, lines = []) {
    const served = new Served();
    context.after(() => served.#clear());
    const written = join(served.#folder, "a.toml");
    writeFileSync(written, scenario);
    Served.run("new", scenario.includes("\n") ? written : scenario, "-o", served.file, "--seed", "4");
    if (lines.length > 0) Served.run("enter", served.file, ...lines);
    await served.listen();
    return served;
  }

  static async campaign(context) {
    const served = new Served();
    context.after(() => served.#clear());
    served.file = join(served.#folder, "a.campaign");
    Served.run("campaign", "new", "-o", served.file, "--seed", "4");
    await served.listen();
    return served;
  }

  static run = (...words) => execFileSync(process.env.ADJUTANT, words, { encoding: "utf8", maxBuffer: 1 << 28 });

  /** Each `laptop` has settings of its own. */
  async listen(laptop = "settings") {
    const words = ["serve", this.file, "--port", String(this.port)];
    this.#server = spawn(process.env.ADJUTANT, words, {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, XDG_CONFIG_HOME: join(this.#folder, laptop) },
    });
    const [first] = await once(createInterface(this.#server.stdout), "line");
    this.seats = JSON.parse(first).seats;
    this.port = Number(new URL(this.seats[0].url).port);
  }

  async kill() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async #clear() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  url = (name) => this.seats.find((seat) => seat.name === name).url;
  text = async (name, route) => (await fetch(this.url(name) + route)).text();
  state = async (name) => JSON.parse(await this.text(name, "state"));
  steps = () => JSON.parse(Served.run("log", this.file, "--json")).steps;

  async post(name, route, body) {
    const request = { method: "POST", body: JSON.stringify({ id: randomUUID(), ...body }) };
    const reply = await fetch(this.url(name) + route, request);
    return { status: reply.status, text: await reply.text() };
  }

  enter = async (name, line) => (await this.post(name, "enter", { line })).status;
}
