// What the pages of a battle and of a campaign share: the colours, and the bar that tells of trouble.
import { part } from "./dom.js";
import { fetchJson, post } from "./link.js";

let linkTrouble = "";
let refusal = "";
let sending = false;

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
  refusal = await post(route, body, () => {
    refusal = "Still sending…";
    showTrouble();
  });
  // Until the new state comes, the old buttons would only be refused.
  const state = /** @type {S | null} */ (await fetchJson("state"));
  sending = false;
  document.body.classList.remove("sending");
  showTrouble();
  if (state) take(state);
  return refusal === "";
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
