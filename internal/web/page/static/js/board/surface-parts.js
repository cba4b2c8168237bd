// What the empty boards are made of.

import { svg } from "../dom.js";
import { distance, xy } from "./geometry.js";

/** @import {Box, Point, Spot} from "./geometry.js" */

/**
 * @typedef {object} Surface
 * @property {number[]} box The SVG's viewBox.
 * @property {Spot[]} spots
 * @property {SVGElement[]} board
 * @property {SVGElement[]} [front] What covers the pieces.
 * @property {SVGElement[]} [stand] What stays level when the board tilts.
 * @property {boolean} square Whether cells are squares, and not holes.
 * @property {(a: Point, b: Point) => boolean} leaps Whether a piece goes from a to b through the air.
 * @property {(tilt: number) => number} [lean] Degrees for a frame's tilt.
 * @property {(spot: Spot, index: number, count: number) => Point} [stack] Where each piece of a pile lies, if all are to be seen.
 * @property {(spot: Spot) => Box} [region] What belongs to a cell, if that is not just what is around its spot.
 * @property {Point & {size: number}} [dice] Where the dice fall, if that is on the board.
 */

/**
 * @param {Point} at
 * @param {string} text
 * @param {string} [style]
 */
export const label = ({ x, y }, text, style = "") => svg("text", { x, y, class: `coordinate ${style}` }, text);

/** @type {Surface["leaps"]} */
export const overNeighbour = (a, b) => distance(a, b) > 150;

/**
 * The rectangle that just holds some cells, and a margin.
 * @param {Spot[]} spots
 * @param {number} margin
 */
export function bounds(spots, margin) {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - 50 - margin, Math.min(...ys) - 50 - margin];
  return { x, y, width: Math.max(...xs) + 50 + margin - x, height: Math.max(...ys) + 50 + margin - y };
}

/** @param {Point[]} spots */
export const outlines = (spots) => spots.map(({ x, y }) => `M${x - 50} ${y - 50}h100v100h-100z`).join("");

/**
 * The lines between cells: those that are given, or else those between neighbours.
 * @param {Spot[]} spots
 * @param {string[][]} [links]
 */
export function linesBetween(spots, links) {
  const pairs = links?.map((names) => spots.filter(({ name }) => names.includes(name))) ??
    spots.flatMap((a, i) => spots.slice(0, i).filter((b) => distance(a, b) < 110).map((b) => [a, b]));
  return pairs.map((pair) => `M${pair.map(xy).join("L")}`).join("");
}

/**
 * A slab of wood, with its thickness and its sheen.
 * @param {Box & {rx: number}} plank
 * @returns {SVGElement[]}
 */
export const slab = (plank) => [
  svg("rect", { ...plank, y: plank.y + 14, class: "edge" }),
  svg("rect", { ...plank, class: "wood" }),
  svg("rect", { ...plank, fill: "url(#light-wood)" }),
];

/**
 * The viewBox that holds a slab.
 * @param {Box} plank
 */
export const slabBox = ({ x, y, width, height }) => [x, y, width, height + 14];

/**
 * The letters and numbers of cells that are named by file and rank, beyond the first rank and the first file.
 * @param {Spot[]} spots
 * @param {number} gap From the centre of the cell.
 * @param {string} style
 */
export function rulers(spots, gap, style) {
  const [a1, b1, a2] = ["a1", "b1", "a2"].map((name) => spots.find((spot) => spot.name === name));
  if (!a1 || !b1 || !a2) return [];
  /** @type {(spot: Spot, next: Spot, text: string) => SVGElement} */
  const before = ({ x, y }, next, text) => label({ x: x + ((a1.x - next.x) * gap) / 100, y: y + ((a1.y - next.y) * gap) / 100 }, text, style);
  return [
    ...spots.filter(({ name }) => /^\D1$/.test(name)).map((spot) => before(spot, a2, spot.name[0])),
    ...spots.filter(({ name }) => /^a\d+$/.test(name)).map((spot) => before(spot, b1, spot.name.slice(1))),
  ];
}
