// A die.

import { svg } from "../dom.js";
import { tint } from "./colour.js";

/** The pips of each face, as places in a square of three by three. A die that has yet to fall has none. */
const pips = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * A die in a box of 100 by 100 about the origin.
 * @param {number} face
 * @param {string} colour
 */
export function drawDie(face, colour) {
  const marks = [...(pips[face] ?? "")].map(Number).map((at) => svg("circle", { class: "mark", cx: 23 * (at % 3) - 23, cy: 23 * Math.floor(at / 3) - 23, r: 8.5 }));
  const square = { x: -44, y: -44, width: 88, height: 88, rx: 17 };
  return tint(svg("g", { class: "art" },
    svg("rect", { ...square, x: -41, y: -39, class: "shadow" }), svg("rect", { ...square, class: "body" }), svg("rect", { ...square, fill: "url(#light-wood)" }), ...marks,
    face === 0 && svg("text", { class: "mark letter" }, "?")), colour);
}
