// Several pieces on one cell.

import { svg } from "../dom.js";
import { tint } from "./colour.js";
import { drawPiece } from "./pieces.js";

/** @import {Look} from "./pieces.js" */

/** More seeds than this would not fit in a pit. Its number tells the rest. */
const mostSeeds = 22;
const seedColours = ["#e8b23a", "#4aa3d8", "#d9594c", "#69b96b", "#f3ead6"];

/**
 * A number on a plate of a seat's colour.
 * @param {number} count
 * @param {string} colour
 * @param {string} [transform]
 */
export const countOn = (count, colour, transform) =>
  tint(svg("g", { class: "count", transform }, svg("circle", { r: 29 }), svg("text", {}, String(count))), colour);

/**
 * A piece, which if there are more lies on another and bears their number.
 * @param {Look} look
 * @param {string} kind
 * @param {number} seat
 * @param {number} count
 */
export function drawHeap(look, kind, seat, count) {
  if (count < 2) return drawPiece(look, kind, seat);
  const layer = (/** @type {number} */ y) => svg("g", { transform: `translate(0 ${y}) scale(0.92)` }, drawPiece(look, kind, seat));
  return svg("g", {}, layer(5), layer(-5), countOn(count, look.colours[seat], "translate(28 28) scale(0.68)"));
}

/**
 * Seeds that lie as those of a sunflower do, and their number.
 * @param {number} count
 * @param {string} colour
 */
export function drawSeeds(count, colour) {
  const shown = Math.min(count, mostSeeds);
  const seeds = Array.from({ length: shown }, (_, i) => {
    const [angle, radius] = [2.4 * i, Math.min(11.5, 31 / Math.sqrt(shown)) * Math.sqrt(i + 0.4)];
    return svg("circle", { class: "seed", cx: radius * Math.cos(angle), cy: radius * Math.sin(angle), r: 8.5, fill: seedColours[i % seedColours.length] });
  });
  return svg("g", {}, ...seeds, countOn(count, colour, "translate(30 32) scale(0.56)"));
}

/**
 * A man that has been borne off, seen by its edge.
 * @param {string} colour
 */
export const drawSlab = (colour) => tint(svg("g", { class: "art" }, svg("rect", { class: "body", x: -42, y: -13, width: 84, height: 26, rx: 6 })), colour);
