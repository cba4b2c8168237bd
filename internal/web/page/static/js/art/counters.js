// The round pieces of the three themes: the men and kings of checkers, marbles, stones and flat chips.

import { crown, moved, oval } from "./shapes.js";

/** @typedef {import("./shapes.js").Part} Part */

/** @type {Part[]} */
const disc = [
  ["side", "M12 46v8a38 35 0 0 0 76 0v-8z"],
  ["turned", oval(50, 46, 38, 35)],
];

/** @type {Part[]} */
export const classicMan = [["shadow", oval(51, 58, 40, 36)], ...disc, ["line", oval(50, 46, 27, 24.5)], ["line", oval(50, 46, 16, 14.5)]];

/** @type {Part[]} */
export const classicKing = [
  ["shadow", oval(51, 61, 40, 36)],
  ...moved(disc, "translate(0 4)"),
  ...moved([...disc, ["gold", crown, "translate(0 -3)"]], "translate(0 -5)"),
];

/** @type {Part[]} */
export const classicMarble = [
  ["shadow", oval(53, 56, 40)],
  ["ball", oval(50, 50, 40)],
  ["shine", oval(0, 0, 12, 7), "translate(37 29) rotate(-32)"],
];

/** @type {Part[]} */
export const classicStone = [["shadow", oval(52, 54, 45)], ["ball", oval(50, 50, 45)]];

/** @type {Part[]} */
export const classicChip = [["shadow", oval(51, 53, 44)], ["turned", oval(50, 50, 44)], ["line", oval(50, 50, 32)]];

/** A sign for each seat, so that colour is not all that tells players apart. */
const signs = [
  oval(50, 50, 13),
  "m50 32 18 18-18 18-18-18z",
  "m50 32 17 29H33z",
  "M37 37h26v26H37z",
  "M45 33h10v12h12v10H55v12H45V55H33V45h12z",
  "m50 31 5.5 12.5L69 45l-10 9 3 13.5-12-7-12 7L41 54l-10-9 13.5-1.5z",
];

/**
 * @param {number} seat
 * @param {boolean} king
 * @returns {Part[]}
 */
export const modernCounter = (seat, king) => [["body", oval(50, 50, 39)], ["mark", king ? crown : signs[seat % signs.length]]];

/** @type {Part[]} */
const eyes = [["white", oval(37, 50, 7.5, 8) + oval(63, 50, 7.5, 8)], ["dark", oval(38, 51, 4) + oval(62, 51, 4)]];
/** @type {Part} */
const head = ["turned", oval(50, 56, 38, 34)];
/** @type {Part[]} */
const muzzle = [["pale", oval(50, 71, 15, 12)], ["dark", oval(50, 66, 5, 3.5)], ["smile", "M42 73q4 5 8-1 4 6 8 1"]];

/**
 * An animal for each seat.
 * @type {Part[][]}
 */
const animals = [
  // cat
  [["body", "M15 46 17 11l27 14zM85 46 83 11 56 25z"], ["blush", "m21 30 1-12 10 6zM79 30l-1-12-10 6z"], head, ...eyes,
    ["blush", "M45 63h10l-5 6z"], ["line", "M42 73q4 4 8-3 4 7 8 3M18 63l12 2M20 73l11-3M82 63l-12 2M80 73l-11-3"]],
  // bear
  [["body", oval(23, 27, 13) + oval(77, 27, 13)], ["pale", oval(23, 27, 6) + oval(77, 27, 6)], head, ...eyes, ...muzzle],
  // frog
  [["turned", oval(50, 59, 40, 30)], ["body", oval(30, 30, 15) + oval(70, 30, 15)], ["white", oval(30, 30, 9) + oval(70, 30, 9)],
    ["dark", oval(31, 31, 4.5) + oval(69, 31, 4.5)], ["line", "M28 62q22 20 44 0M45 51v1M55 51v1"]],
  // owl
  [["body", "M16 44 14 15l28 10zM84 44l2-29-28 10z"], head, ["pale", oval(35, 50, 15) + oval(65, 50, 15)],
    ["dark", oval(36, 50, 6) + oval(64, 50, 6)], ["gold", "M44 61h12l-6 13z"]],
  // rabbit
  [["body", oval(34, 22, 10, 19) + oval(66, 22, 10, 19)], ["blush", oval(34, 19, 4, 11) + oval(66, 19, 4, 11)], ["turned", oval(50, 59, 35, 31)],
    ...moved(eyes, "translate(0 3)"), ["white", "M45 73h10v8H45z"], ["blush", oval(50, 66, 5, 3.5)], ["line", "M40 71q10 5 20 0"]],
  // pig
  [["body", "M14 42 13 17l25 8zM86 42l1-25-25 8z"], head, ...moved(eyes, "translate(0 -3)"), ["blush", oval(50, 69, 15, 11)],
    ["dark", oval(45, 69, 2.3, 3.5) + oval(55, 69, 2.3, 3.5)]],
];

/**
 * @param {number} seat
 * @param {boolean} king
 * @returns {Part[]}
 */
export function playfulCounter(seat, king) {
  const animal = animals[seat % animals.length];
  return king ? [...moved(animal, "translate(0 4)"), ["gold", crown, "translate(0 -27)"]] : animal;
}
