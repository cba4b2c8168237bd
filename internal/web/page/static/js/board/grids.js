// The empty boards of games in which pieces are put down or sown.

import { tint } from "../art/colour.js";
import { oval } from "../art/shapes.js";
import { svg } from "../dom.js";
import { centreOf, distance, least, xy } from "./geometry.js";
import { bounds, label, linesBetween, outlines, overNeighbour, rulers, slab, slabBox } from "./surface-parts.js";

/** @import {Border} from "../types.js" */
/** @import {Point, Spot} from "./geometry.js" */
/** @import {Surface} from "./surface-parts.js" */

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 */
const polar = ({ x, y }, angle, length) => ({ x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) });

/**
 * A border's cells, its ends, and the angle at which it faces away from the board.
 * @param {Spot[]} spots
 * @param {Border} border
 */
function runOf(spots, { seat, cells }) {
  const run = spots.filter(({ name }) => cells.includes(name));
  const [first, last, centre] = [run[0], run[run.length - 1], centreOf(spots)];
  const across = Math.atan2(last.y - first.y, last.x - first.x) + Math.PI / 2;
  const facing = distance(polar(first, across, 1), centre) > distance(first, centre) ? across : across + Math.PI;
  return { seat, run, first, last, facing };
}

/**
 * The borders of a board whose edges are straight.
 * @param {Spot[]} spots
 * @param {Border[]} borders
 * @param {string[]} colours
 */
export function borderLines(spots, borders, colours) {
  return borders.map((border) => runOf(spots, border)).map(({ seat, first, last, facing }) =>
    tint(svg("path", { class: "border", "stroke-width": 12, d: `M${xy(polar(first, facing, 44))}L${xy(polar(last, facing, 44))}` }), colours[seat]));
}

/**
 * @param {Spot[]} spots
 * @param {Border[]} borders
 * @param {string[]} colours
 * @returns {Surface}
 */
export function hexagons(spots, borders, colours) {
  const sixth = Math.PI / 3;
  const neighbour = least(spots.slice(1), (spot) => distance(spot, spots[0])) ?? spots[0];
  const sides = [0, 1, 2, 3, 4, 5].map((i) => i * sixth + Math.round(Math.atan2(neighbour.y - spots[0].y, neighbour.x - spots[0].x) / (sixth / 2)) * (sixth / 2));
  const corner = (/** @type {Point} */ spot, /** @type {number} */ angle) => xy(polar(spot, angle, 100 / Math.sqrt(3)));
  const d = spots.map((spot) => `M${sides.map((side) => corner(spot, side + sixth / 2)).join("L")}z`).join("");

  // Each half of an outer side takes the colour of the border that faces most nearly its way, so that two share a corner.
  const runs = borders.map((border) => runOf(spots, border));
  const bands = colours.map(() => "");
  for (const spot of spots) {
    const own = runs.filter(({ run }) => run.includes(spot));
    for (const side of own.length > 0 ? sides.filter((angle) => !spots.some((other) => distance(other, polar(spot, angle, 100)) < 10)) : []) {
      for (const way of [-1, 1]) {
        const { seat, facing } = least(own, (run) => -Math.cos(run.facing - side - (way * sixth) / 4)) ?? own[0];
        // It reaches out to a straight line.
        const out = (/** @type {number} */ angle, /** @type {number} */ length) => xy(polar(spot, angle, length));
        const reach = (/** @type {number} */ angle) => Math.min(150, 86 / Math.max(0.1, Math.cos(facing - angle)));
        const tip = side + (way * sixth) / 2;
        bands[seat] += `M${xy(spot)}L${(way > 0 ? [side, tip] : [tip, side]).map((angle) => out(angle, reach(angle))).join("L")}z`;
      }
    }
  }
  const margin = borders.length > 0 ? 150 : 92;
  const plank = bounds(spots, margin - 50);
  const rim = { d: `M${hull(spots).map(xy).join("L")}z`, "stroke-width": 2 * margin };
  const board = [
    svg("path", { ...rim, class: "rim-wood under", transform: "translate(0 14)" }),
    svg("path", { ...rim, class: "rim-wood" }),
    ...bands.map((band, seat) => tint(svg("path", { class: "border band", d: band }), colours[seat])),
    svg("path", { class: "wood ruled", d }),
    ...rulers(spots, borders.length > 0 ? 126 : 78, borders.length > 0 ? "on-case large" : "on-case"),
  ];
  return { box: slabBox(plank), spots, board, square: false, leaps: overNeighbour };
}

/**
 * The corners of the smallest convex shape that holds some points.
 * @param {Point[]} points
 */
function hull(points) {
  /** @param {Point[]} sorted */
  const side = (sorted) => sorted.reduce((kept, c) => {
    const turnsIn = (/** @type {Point[]} */ [a, b]) => (b.x - a.x) * (c.y - a.y) <= (b.y - a.y) * (c.x - a.x);
    while (kept.length > 1 && turnsIn(kept.slice(-2))) kept.pop();
    return [...kept, c];
  }, /** @type {Point[]} */ ([]));
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...side(sorted), ...side(sorted.toReversed())];
}

/**
 * @param {Spot[]} spots
 * @param {string[][]} [links]
 * @returns {Surface}
 */
export function lines(spots, links) {
  const plank = { ...bounds(spots, 34), rx: 18 };
  // A square board of odd size has dots at its centre and near its corners.
  const size = Math.sqrt(spots.length);
  const inset = 100 * ((size - 1) / 2 - (size > 9 ? 3 : 2));
  const stars = size % 2 === 1 && size >= 9 ? spots.filter(({ x, y }) => Math.abs(x) === Math.abs(y) && [0, inset].includes(Math.abs(x))) : [];
  const dots = links ? spots : stars;
  const edges = rulers(spots, 63, "on-wood large");
  const board = [
    ...slab(plank),
    svg("path", { class: "grid", d: linesBetween(spots, links) }),
    svg("path", { class: "dots", d: dots.map(({ x, y }) => oval(x, y, 10)).join("") }),
    ...(edges.length > 0 ? edges : spots.map(({ name, x, y }) => label({ x: x + 24, y: y + 20 }, name, "on-wood"))),
  ];
  return { box: slabBox(plank), spots, board, square: false, leaps: overNeighbour };
}

/**
 * @param {Spot[]} spots
 * @returns {Surface}
 */
export function felt(spots) {
  const plank = { ...bounds(spots, 32), rx: 18 };
  const board = [
    svg("rect", { ...plank, class: "case" }),
    svg("path", { class: "cloth ruled", d: outlines(spots) }),
    svg("rect", { ...plank, fill: "url(#light-wood)", opacity: 0.7 }),
    ...rulers(spots, 66, "on-case"),
  ];
  return { box: [plank.x, plank.y, plank.width, plank.height], spots, board, square: true, leaps: overNeighbour };
}

/**
 * The discs fall behind its front.
 * @param {Spot[]} spots
 * @returns {Surface}
 */
export function rack(spots) {
  const { x, y, width, height } = bounds(spots, 16);
  const windows = spots.map((spot) => oval(spot.x, spot.y, 40)).join("");
  const d = `M${x} ${y + 24}q0-24 24-24h${width - 48}q24 0 24 24v${height}h${-width}z${windows}`;
  const front = [
    svg("path", { class: "frame", d }),
    svg("path", { d, "fill-rule": "evenodd", fill: "url(#light-wood)" }),
    svg("path", { class: "windows", d: windows }),
    svg("rect", { class: "foot", x: x - 14, y: y + height - 4, width: width + 28, height: 42, rx: 14 }),
    ...spots.filter(({ name }) => /^\D1$/.test(name)).map((spot) => label({ x: spot.x, y: y + height + 16 }, spot.name[0], "on-case")),
  ];
  const board = [svg("rect", { class: "back", x: x + 8, y: y + 8, width: width - 16, height })];
  return { box: [x - 14, y, width + 28, height + 38], spots, board, front, square: false, leaps: () => false };
}

/**
 * A pit that has a column to itself is a store, and as long as the board is wide.
 * @param {Spot[]} spots
 * @returns {Surface}
 */
export function pits(spots) {
  const inner = bounds(spots, -6);
  const plank = { ...bounds(spots, 26), rx: 60 };
  const board = [
    ...slab(plank),
    ...spots.flatMap((spot) => {
      const store = !spots.some((other) => other !== spot && Math.abs(other.x - spot.x) < 80);
      const pit = { x: spot.x - 44, width: 88, rx: 44, ...(store ? { y: inner.y, height: inner.height } : { y: spot.y - 44, height: 88 }) };
      const named = spot.y > 0 || store ? pit.y + pit.height + 14 : pit.y - 14;
      return [
        svg("rect", { ...pit, y: pit.y + 2.5, class: "rim" }), svg("rect", { ...pit, class: "hole" }), svg("rect", { ...pit, fill: "url(#light-hole)" }),
        label({ x: spot.x, y: named }, spot.name, "on-light"),
      ];
    }),
  ];
  return { box: slabBox(plank), spots, board, square: false, leaps: overNeighbour };
}

/**
 * Where the dice fall in a game that has no cells.
 * @returns {Surface}
 */
export function tray() {
  const plank = { x: -400, y: -230, width: 800, height: 460, rx: 44 };
  const cloth = { x: -372, y: -202, width: 744, height: 404, rx: 24 };
  const board = [...slab(plank), svg("rect", { ...cloth, class: "cloth" }), svg("rect", { ...cloth, fill: "url(#light-wood)" })];
  return { box: slabBox(plank), spots: [], board, square: false, leaps: overNeighbour, dice: { x: 0, y: 0, size: 220 } };
}
