// Where things are on a board. A cell is 100 units wide, and the board's centre is the origin.

/** @import {Cell, Layout} from "../types.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {Cell & Point & {label?: string}} Spot A cell where it is drawn. It has a label if the viewer knows it by another name. */

/**
 * @param {Point} point
 * @param {number} degrees Clockwise.
 * @returns {Point}
 */
export function turned({ x, y }, degrees) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: Math.round(x * cos - y * sin), y: Math.round(x * sin + y * cos) };
}

/**
 * @param {Layout} layout
 * @param {number} degrees
 * @returns {Spot[]}
 */
export function spotsOf({ cells, width, height }, degrees) {
  return cells.map((cell) => ({ ...cell, ...turned({ x: 100 * (cell.x - width / 2), y: 100 * (cell.y - height / 2) }, degrees) }));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The point that lies a length from a, on the way to b.
 * @param {Point} a
 * @param {Point} b
 * @param {number} length
 * @returns {Point}
 */
export function toward(a, b, length) {
  const share = length / distance(a, b);
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export const centreOf = (points) => ({ x: points.reduce((sum, { x }) => sum + x, 0) / points.length, y: points.reduce((sum, { y }) => sum + y, 0) / points.length });

/**
 * Whether a board may be turned round. One that all seats see alike may not: its discs might fall upward.
 * @param {Layout} layout
 */
export const canFlip = ({ turns }) => turns.some(Boolean);

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 * @returns {T | undefined}
 */
export const least = (items, cost) => items.toSorted((a, b) => cost(a) - cost(b))[0];

/**
 * The control point of the arc from a to b, which bows upward.
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function bow(a, b) {
  const side = b.x > a.x || (b.x === a.x && b.y > a.y) ? 0.3 : -0.3;
  return { x: (a.x + b.x) / 2 + (b.y - a.y) * side, y: (a.y + b.y) / 2 - (b.x - a.x) * side };
}

/** @param {Point} point */
export const xy = ({ x, y }) => `${x} ${y}`;
