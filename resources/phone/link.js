// The link to the laptop. It assumes that any request may be lost, and that a phone may sleep at any moment.

const longestWait = 27000;
const longestPost = 6000;
const beforeRetry = 700;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * @param {string} route
 * @param {number} patience
 * @param {RequestInit} [request]
 * @param {AbortController} [stopper]
 * @returns {Promise<{status: number, json: unknown}>}
 */
async function ask(route, patience, request = {}, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort(), patience);
  try {
    // A request that could be cached would wait behind the same one from another tab.
    const reply = await fetch(route, { ...request, cache: "no-store", signal: stopper.signal });
    return { status: reply.status, json: await reply.json() };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} route
 * @returns {Promise<unknown>} Null if it could not be had.
 */
export async function fetchJson(route) {
  const reply = await ask(route, longestPost).catch(() => null);
  return reply?.status === 200 ? reply.json : null;
}

/**
 * Sends it until there is a reply, always with one id, so that it is carried out once.
 * @param {string} route
 * @param {object} body
 * @param {() => void} onDelay
 * @returns {Promise<string>} Why it was refused, or nothing.
 */
export async function post(route, body, onDelay) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (;;) {
    const request = { method: "POST", body: JSON.stringify({ ...body, id }) };
    const reply = await ask(route, longestPost, request).catch(() => null);
    if (reply && reply.status !== 429 && reply.status !== 503)
      return /** @type {{error?: string}} */ (reply.json).error ?? "";
    onDelay();
    await pause(beforeRetry);
  }
}

/**
 * Follows the seat's state for as long as the page is open.
 * @template {{revision: number}} S
 * @param {(state: S) => void} onState
 * @param {(trouble: string) => void} onLink Called with nothing when all is well.
 */
export async function follow(onState, onLink) {
  let stopper = new AbortController();
  /** @type {number | null} */
  let revision = null;
  // iOS reports a connection as open long after it has killed it.
  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, () => stopper.abort("woken"));
  for (;;) {
    stopper = new AbortController();
    const route = revision === null ? "state" : `state?after=${revision}`;
    const reply = await ask(route, revision === null ? longestPost : longestWait, {}, stopper).catch(() => null);
    if (reply?.status === 200) {
      const state = /** @type {S} */ (reply.json);
      onLink("");
      if (state.revision !== revision) onState(state);
      revision = state.revision;
      continue;
    }
    revision = null;
    if (stopper.signal.reason === "woken") continue;
    onLink(reply?.status === 404 ? "This seat is closed. Ask the game master for a new code." : "Reconnecting…");
    await pause(reply?.status === 404 ? 5000 : beforeRetry);
  }
}
