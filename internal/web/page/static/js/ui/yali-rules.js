// The pictures of YALi's rules, one for each paragraph. They show a short board from Silver's side, whose end is on the left.

import { svg } from "../dom.js";
import { tint } from "../art/colour.js";

/** @typedef {[x: number, y: number]} Place In holes. */

/**
 * @param {string[]} colours
 * @param {string[]} rows A character for each hole: "." is empty, "s" and "g" have marbles, and " " is no hole.
 * @param {Place[][]} [moves] Each is a path.
 * @param {number} [lean] Degrees clockwise. A board that has a lean stands on its pivot.
 */
function picture(colours, rows, moves = [], lean = undefined) {
  const [width, height] = [20 * rows[0].length, 20 * rows.length];
  const at = (/** @type {Place} */ [x, y]) => ({ x: 20 * x + 10 - width / 2, y: 20 * y + 10 - height / 2 });
  const holes = rows.flatMap((row, y) => [...row].map((sign, x) => {
    const { x: cx, y: cy } = at([x, y]);
    if (sign === "s" || sign === "g") return tint(svg("circle", { class: "stone", cx, cy, r: 7 }), colours[sign === "s" ? 0 : 1]);
    return sign === "." && svg("circle", { class: "pit", cx, cy, r: 3 });
  }));
  const arrows = moves.flatMap((path) => path.slice(1).map((to, i) => {
    const [a, b] = [at(path[i]), at(to)];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const shaft = length > 30 ? `M7-4Q${length / 2}-20 ${length - 2}-3m-1-5 1 5-5 0` : `M9 0H${length - 2}m-4-4 4 4-4 4`;
    return svg("path", { class: "way", d: shaft, transform: `translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})` });
  }));
  return svg("svg", { class: "picture", viewBox: "-88 -50 176 104", "aria-hidden": "true" },
    lean !== undefined && svg("path", { class: "pivot", d: `M0 ${height / 2}l-14 24h28z` }),
    svg("g", { transform: `rotate(${lean ?? 0})` },
      svg("rect", { class: "slab", x: -width / 2 - 3, y: -height / 2 - 3, width: width + 6, height: height + 6, rx: 8 }), ...holes, ...arrows));
}

/** @param {string[]} colours */
export const yaliPictures = (colours) => [
  picture(colours, ["ss....gg", "ss....gg", "ss....gg", "ss....gg"], [[[1, 2], [6, 2]]]),
  picture(colours, ["........", "s..sg.s.", "........"], [[[0, 1], [1, 0]], [[0, 1], [1, 1]], [[0, 1], [1, 2]], [[3, 1], [5, 1], [7, 1]]]),
  picture(colours, ["s...s..g", "s.....gg"], [], 10),
  picture(colours, ["s....g.g", "s.s....g"], [], 0),
  picture(colours, ["........", "s.....gg", ".s....g.", "........"], [[[1, 2], [1, 1]], [[1, 2], [1, 3]]]),
  picture(colours, ["....ssss", "        ", "..s..g..", ".s....g."], [[[4, 0], [3, 0]]]),
];
