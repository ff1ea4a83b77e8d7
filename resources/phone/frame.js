// What the pages of a battle and of a campaign share: the colours, sending, and the bar that tells of trouble.
import { part } from "./dom.js";
import { fetchJson, post } from "./link.js";

let linkTrouble = "";
let refusal = "";
let sending = false;
/** A tap so soon after the questions have changed was meant for the old ones. */
let settledAt = 0;
let lastTap = { at: -Infinity, x: 0, y: 0 };

function showTrouble() {
  part("trouble").textContent = linkTrouble || refusal;
}

/** @param {string} trouble */
export function showLink(trouble) {
  linkTrouble = trouble;
  showTrouble();
}

export function forgetRefusal() {
  refusal = "";
  showTrouble();
}

export const isSending = () => sending;

export function letSettle() {
  settledAt = performance.now() + 350;
}

/** @param {string} why */
function refuse(why) {
  refusal = why;
  showTrouble();
}

/**
 * Keeps a tap from answering what its player has not seen.
 * @param {MouseEvent} event
 */
function guardTap(event) {
  const control = event.target instanceof Element && event.target.closest("button, label");
  if (!control || event.target instanceof HTMLInputElement) return;
  const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
  const isSecond = tap.at - lastTap.at < 450 && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 30;
  const isDouble = isSecond && event.detail > 0 && !control.closest(".repeats");
  lastTap = tap;
  if (!isDouble && !sending && tap.at >= settledAt) return forgetRefusal();
  event.stopPropagation();
  event.preventDefault();
  if (isDouble) return;
  refuse(
    sending
      ? "That tap was not taken: the one before it is still being sent."
      : "That tap was not taken: the page had just changed.",
  );
}

/**
 * @template S
 * @param {string} route
 * @param {object} body
 * @param {(state: S) => void} take Is given the state that follows.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export async function sendAndCatchUp(route, body, take) {
  if (sending) return false;
  sending = true;
  document.body.classList.add("sending");
  const refused = await post(route, body, () => refuse("Still sending…"));
  // Until the new state comes, the old buttons would only be refused.
  const state = /** @type {S | null} */ (await fetchJson("state"));
  sending = false;
  document.body.classList.remove("sending");
  refuse(refused || (refusal.startsWith("That tap") ? refusal : ""));
  if (state) take(state);
  return refused === "";
}

/**
 * @param {{color: string}[]} sides
 * @param {number | null} own
 */
export function wearColors(sides, own) {
  sides.forEach(({ color }, index) => {
    // The side's own colour, darkened until white reads on it.
    const shade = `color-mix(in srgb, ${color} 75%, black)`;
    if (color && CSS.supports("color", shade)) document.body.style.setProperty(`--side${index}`, shade);
  });
  document.body.style.setProperty("--own", own === null ? "var(--ribbon)" : `var(--side${own})`);
}

part("trouble").addEventListener("click", forgetRefusal);
document.querySelector("main")?.addEventListener("click", guardTap, true);
if ("replaceChildren" in Element.prototype && "AbortController" in window) part("too-old").remove();
