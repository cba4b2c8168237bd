// The chessmen of the three themes.

import { bar, moved, oval } from "./shapes.js";

/** @typedef {import("./shapes.js").Part} Part */
/** @typedef {Record<string, Part[]>} Men */

/**
 * @param {number} width
 * @returns {Part[]}
 */
function foot(width) {
  return [
    ["turned", `M${50 - width / 2} 89v-3c0-5 4-8 9-8h${width - 18}c5 0 9 3 9 8v3z`],
    ["turned", bar(72.5, width - 13, 6.5)],
    ["groove", `M${60 - width / 2} 79h${width - 20}`],
  ];
}

/** @type {Men} */
export const classicMen = {
  pawn: [
    ["turned", "M43 50c0 13-4 21-11 28h36c-7-7-11-15-11-28z"],
    ["turned", "M27 89v-3c0-6 4-9 9-9h28c5 0 9 3 9 9v3z"],
    ["turned", oval(50, 33, 13)],
    ["turned", bar(44, 29, 7)],
    ["groove", "M43 51h14M36 77h28"],
  ],
  rook: [
    ["turned", "M36 38h28l3.5 36h-35z"],
    ["turned", "M28 16h10.5v8h6.5v-8h10v8h6.5v-8H72v16l-7 8H35l-7-8z"],
    ["line", "M33 32h34"],
    ["groove", "M38 40h24"],
    ...foot(56),
  ],
  knight: [
    ["turned", "M33 74c0-11 9-14 13-22 1-2 1.5-5 1-7-4 3-8 4.5-12 5.5-3 2-4 7-9 6.5-5-.5-10-5-9-10 4-6 9-13 12-19 2-4 5-6 9-7.5L38.5 10l9.5 7c19 1 30 18 27 40-1 7-3 12-6 17z"],
    ["line", "M52 24.5c13 4 18 18 15.5 33M47 45c2-2 3.5-4 4-7"],
    ["mark", oval(36.5, 32, 2.6)],
    ["mark", oval(23.5, 47.5, 1.6)],
    ...foot(56),
  ],
  bishop: [
    ["turned", "M43 60c0 6-3 10-7 14h28c-4-4-7-8-7-14z"],
    ["turned", "M50 17c11 8 18 17 18 26 0 6-4 11-8 13H40c-4-2-8-7-8-13 0-9 7-18 18-26z"],
    ["turned", oval(50, 13.5, 5)],
    ["turned", bar(54.5, 32, 7)],
    ["line", "M58 30 49 43"],
    ["groove", "M43 61.5h14"],
    ...foot(54),
  ],
  queen: [
    ["turned", "M33 66 17 29l17 17-1-26 12 23 5-27 5 27 12-23-1 26 17-17-16 37z"],
    ["turned", oval(16, 27, 4.6) + oval(32.5, 18, 4.6) + oval(50, 13.5, 4.6) + oval(67.5, 18, 4.6) + oval(84, 27, 4.6)],
    ["turned", "M32 63c11-4 25-4 36 0l-2 11H34z"],
    ["groove", "M35 62c9-3 21-3 30 0"],
    ...foot(60),
  ],
  king: [
    ["turned", "M46.5 6h7v6.5H60v7h-6.5V31h-7V19.5H40v-7h6.5z"],
    ["turned", "M33 66C27 58 18 53 18 43c0-13 19-17 32-3 13-14 32-10 32 3 0 10-9 15-15 23z"],
    ["turned", "M50 27c6 0 9 5 9 11 0 8-4 15-5 26h-8c-1-11-5-18-5-26 0-6 3-11 9-11z"],
    ["turned", "M32 63c11-4 25-4 36 0l-2 11H34z"],
    ["groove", "M35 62c9-3 21-3 30 0M41.3 40c.7 6 3 12 4.2 18M58.7 40c-.7 6-3 12-4.2 18"],
    ...foot(60),
  ],
};

/** @type {Part} */
const plinth = ["body", "M25 78h50v10H25z"];

/** @type {Men} */
export const modernMen = {
  pawn: [["body", "M50 42 68 88H32z"], ["body", oval(50, 42, 14)]],
  rook: [["body", "M28 19h11v10h6V19h10v10h6V19h11v23l-7 5v31H35V47l-7-5z"], plinth],
  knight: [["body", "M31 78 50 48 28 55l-9-12 23-21V11l12 9c14 4 19 16 19 30l-3 28z"], ["mark", oval(43, 34, 3)], plinth],
  bishop: [["body", "M50 11 72 46 58 66l5 12H37l5-12-14-20z"], ["line", "M50 36v18M41 45h18"], plinth],
  queen: [["body", "M32 78 16 26l22 20 12-24 12 24 22-20-16 52z"], ["body", oval(50, 16, 7)], ["mark", oval(50, 61, 5)], plinth],
  king: [["body", "M45 8h10v9h9v10h-9v13H45V27h-9V17h9z"], ["body", "M22 39h56L66 78H34z"], ["mark", "m50 49 7 9-7 9-7-9z"], plinth],
};

/**
 * Two eyes and a smile, about a point.
 * @param {number} y
 * @param {number} size
 * @returns {Part[]}
 */
function face(y, size) {
  return moved([
    ["white", oval(-7, 0, 5.5, 6) + oval(7, 0, 5.5, 6)],
    ["dark", oval(-6.3, 0.8, 2.8) + oval(6.3, 0.8, 2.8)],
    ["line", "M-5 10q5 4.5 10 0"],
  ], `translate(50 ${y}) scale(${size})`);
}

/** @type {Part} */
const feet = ["side", oval(38, 85, 10, 5) + oval(62, 85, 10, 5)];

/** @type {Men} */
export const playfulMen = {
  pawn: [feet, ["turned", oval(50, 61, 23)], ...face(57, 1)],
  rook: [feet, ["turned", "M24 17h13v9h7v-9h12v9h7v-9h13v20l-6 5 3 42H27l3-42-6-5z"], ["line", "M33 39h34"], ...face(56, 1.1)],
  knight: [
    feet,
    ["side", "M48 16c24-2 38 20 33 50l-9-3z"],
    ["turned", "M31 84c0-12 7-18 11-27-6 4-12 6-18 4-9-3-11-13-5-19 5-5 9-17 18-21l1-12 11 9c20 3 28 30 23 66z"],
    ["white", oval(42, 35, 6, 6.5)],
    ["dark", oval(40.5, 35.5, 3)],
    ["mark", oval(23, 47, 1.8)],
    ["line", "M26 54q6 2 10-3"],
  ],
  bishop: [feet, ["turned", "M50 16c14 11 24 26 24 44 0 15-9 24-24 24s-24-9-24-24c0-18 10-33 24-44z"], ["turned", oval(50, 13, 5.5)], ["line", "M50 28v14M43 35h14"], ...face(58, 1.1)],
  queen: [
    feet,
    ["turned", "M50 34c13 0 19 9 20 19 1 11 9 19 9 26 0 7-58 7-58 0 0-7 8-15 9-26 1-10 7-19 20-19z"],
    ["gold", "M33 41 22 19l15 9 1-14 8 11 4-14 4 14 8-11 1 14 15-9-11 22c-11-3-23-3-34 0z"],
    ["pale", oval(22, 18, 3.5) + oval(50, 10, 3.5) + oval(78, 18, 3.5)],
    ...face(56, 1.1),
  ],
  king: [
    feet,
    ["turned", "M50 34c18 0 28 12 28 28 0 15-10 22-28 22s-28-7-28-22c0-16 10-28 28-28z"],
    ["gold", "M47 4h6v6h6v6h-6v10h-6V16h-6v-6h6z"],
    ["gold", "M31 43 26 27c8-6 40-6 48 0l-5 16c-12-3-26-3-38 0z"],
    ...face(57, 1.15),
  ],
};
