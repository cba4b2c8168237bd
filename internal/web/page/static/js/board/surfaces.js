// Picks the empty board of a layout, and draws those of squares and of holes.

import { tint } from "../art/colour.js";
import { svg } from "../dom.js";
import { centreOf, distance, spotsOf, toward, xy } from "./geometry.js";
import { borderLines, felt, hexagons, lines, pits, rack, tray } from "./grids.js";
import { points } from "./points.js";
import { bounds, label, linesBetween, outlines, overNeighbour, slab, slabBox } from "./surface-parts.js";

/** @import {Layout} from "../types.js" */
/** @import {Point, Spot} from "./geometry.js" */
/** @import {Surface} from "./surface-parts.js" */

/**
 * The cells of the left and the bottom edge, if the cells fill a rectangle and are named by file and rank.
 * @param {Spot[]} spots
 */
function edges(spots) {
  const { x, y, width, height } = bounds(spots, 0);
  const [left, bottom] = [spots.filter((spot) => spot.x === x + 50), spots.filter((spot) => spot.y === y + height - 50)];
  const named = spots.every(({ name }) => /^\D\d+$/.test(name)) && left.every(({ name }) => name[0] === left[0].name[0]);
  return named && spots.length * 100 * 100 === width * height ? { left, bottom } : null;
}

/**
 * @param {Spot[]} spots
 * @param {Layout["kind"]} kind
 * @returns {Surface}
 */
function squares(spots, kind) {
  const frame = bounds(spots, 0);
  const chequered = kind !== "squares";
  /** @type {SVGElement[]} */
  const board = [
    svg("rect", { ...frame, class: kind === "squares" && spots.length * 100 * 100 < frame.width * frame.height ? "dark-squares" : "light" }),
    svg("path", chequered ? { class: "dark-squares", d: outlines(spots.filter(({ dark }) => dark)) } : { class: "light ruled", d: outlines(spots) }),
    svg("rect", { ...frame, fill: "url(#light-wood)", opacity: 0.6 }),
  ];
  const edge = edges(spots);
  for (const spot of spots) {
    const { name, x, y, dark } = spot;
    const style = dark && chequered ? "on-dark" : "on-light";
    if (!edge) board.push(label({ x: x - 37, y: y - 39 }, name, style));
    if (edge?.left.includes(spot)) board.push(label({ x: x - 41, y: y - 38 }, name.slice(1), style));
    if (edge?.bottom.includes(spot)) board.push(label({ x: x + 41, y: y + 39 }, name[0], style));
  }
  /** @type {Surface["leaps"]} */
  const offLine = (a, b) => a.x !== b.x && a.y !== b.y && Math.abs(a.x - b.x) !== Math.abs(a.y - b.y);
  return { box: Object.values(frame), spots, board, square: true, leaps: kind === "checkers" ? overNeighbour : offLine };
}

/** @param {Spot[]} spots */
function holes(spots) {
  return spots.flatMap(({ x, y }) => [
    svg("circle", { cx: x + 1, cy: y + 2.5, r: 21, class: "rim" }),
    svg("circle", { cx: x, cy: y, r: 21, class: "hole" }),
    svg("circle", { cx: x, cy: y, r: 21, fill: "url(#light-hole)" }),
  ]);
}

/**
 * A wooden board with holes in any pattern.
 * @param {Spot[]} spots
 * @param {string[]} colours
 * @param {string[][]} links
 * @returns {Surface}
 */
function drilled(spots, colours, links) {
  const plank = { ...bounds(spots, 30), rx: 36 };
  /** @type {SVGElement[]} */
  const board = [
    ...slab(plank),
    ...spots.flatMap((spot) => /** @type {const} */ (["goal", "lane"]).flatMap((zone) =>
      (spot[zone] === undefined ? [] : [tint(svg("path", { class: zone, d: `M${xy(spot)}z` }), colours[spot[zone]])]))),
    svg("path", { d: linesBetween(spots, links), class: "grid" }),
    ...holes(spots),
  ];
  const edge = edges(spots);
  if (!edge) board.push(...spots.map(({ name, x, y }) => label({ x, y: y + 42 }, name, "on-light")));
  for (const { name, x, y } of edge?.left ?? []) board.push(label({ x: x - 60, y }, name.slice(1), "on-wood"));
  for (const { name, x, y } of edge?.bottom ?? []) board.push(label({ x, y: y + 60 }, name[0], "on-wood"));
  return { box: slabBox(plank), spots, board, square: false, leaps: overNeighbour };
}

/**
 * A patch of a player's colour under some holes, whose outermost are its corners.
 * @param {Spot[]} spots
 * @param {number} corners
 * @param {string} colour
 * @param {string} style
 */
function patch(spots, corners, colour, style) {
  const centre = centreOf(spots);
  const angle = (/** @type {Point} */ { x, y }) => Math.atan2(y - centre.y, x - centre.x);
  const outline = spots.toSorted((a, b) => distance(b, centre) - distance(a, centre)).slice(0, corners).sort((a, b) => angle(a) - angle(b));
  return tint(svg("path", { class: style, d: `M${outline.map(xy).join("L")}z` }), colour);
}

/**
 * @param {Spot[]} spots
 * @param {string[]} colours
 * @returns {Surface}
 */
function star(spots, colours) {
  const tips = [0, 1, 2, 3, 4, 5].map((i) => ({ x: 782 * Math.sin((i * Math.PI) / 3), y: 782 * Math.cos((i * Math.PI) / 3) }));
  const d = `M${tips.map((tip, i) => `${xy(toward(tip, tips[(i + 5) % 6], 70))}Q${xy(tip)} ${xy(toward(tip, tips[(i + 1) % 6], 70))}`).join("L")}z`;
  /** @type {SVGElement[]} */
  const board = [
    svg("path", { d, class: "edge", transform: "translate(0 16)" }),
    svg("path", { d, class: "wood" }),
    svg("path", { d, fill: "url(#light-wood)" }),
    ...colours.map((colour, seat) => patch(spots.filter(({ goal }) => goal === seat), 3, colour, "goal")),
    svg("path", { d: linesBetween(spots), class: "lines" }),
    ...holes(spots),
  ];
  // A row's letter stands before its first hole.
  const [first, second] = ["i1", "i2"].map((name) => spots.find((spot) => spot.name === name) ?? spots[0]);
  for (const { name, x, y } of spots.filter((spot) => /^\D1$/.test(spot.name))) {
    board.push(label({ x: x + 0.61 * (first.x - second.x), y: y + 0.61 * (first.y - second.y) }, name[0], "on-wood"));
  }
  return { box: [-682, -770, 1364, 1556], spots, board, square: false, leaps: overNeighbour };
}

/**
 * @param {Spot[]} spots
 * @param {string[]} colours
 * @returns {Surface}
 */
function seesaw(spots, colours) {
  const plank = { x: -644, y: -334, width: 1288, height: 668, rx: 46 };
  /** @type {SVGElement[]} */
  const board = [
    svg("rect", { ...plank, y: plank.y + 22, class: "edge" }),
    svg("rect", { ...plank, class: "wood" }),
    svg("rect", { ...plank, fill: "url(#light-wood)" }),
    ...colours.flatMap((colour, seat) => [
      patch(spots.filter(({ goal }) => goal === seat), 4, colour, "goal"),
      patch(spots.filter(({ lane }) => lane === seat), 2, colour, "lane"),
    ]),
    svg("path", { d: "M0-195V195", class: "lines" }),
    ...holes(spots),
  ];
  for (const { name, x, y } of spots) {
    if (y === 250) board.push(label({ x, y: 313 }, name.slice(1), "on-wood"));
    if (x === -550) board.push(label({ x: -620, y }, name[0], "on-wood"));
  }
  const stand = [
    svg("ellipse", { cy: 512, rx: 420, ry: 16, class: "ground" }),
    svg("path", { d: "M0 300-125 492h250z", class: "stand" }),
    svg("rect", { x: -190, y: 484, width: 380, height: 30, rx: 15, class: "edge" }),
  ];
  // Seat 1's end is down when the tilt is positive. The first row of tilt counts most, so that it shows.
  const side = Math.sign(spots.find(({ home }) => home === 1)?.x ?? 1);
  const lean = (/** @type {number} */ tilt) => side * 8 * Math.sign(tilt) * (1 - 0.62 ** Math.abs(tilt));
  return { box: [-690, -425, 1380, 960], spots, board, stand, square: false, leaps: overNeighbour, lean };
}

/**
 * @param {Layout} layout
 * @param {number} degrees By which the board is turned.
 * @param {string[]} colours
 * @returns {Surface}
 */
export function surfaceOf(layout, degrees, colours) {
  // The see-saw lies across the screen, so that it can tilt: the end that would be at the bottom is on the left.
  if (layout.kind === "seesaw") return seesaw(spotsOf(layout, degrees + 90), colours);
  if (layout.kind === "points") return points(layout, degrees % 360 === 180);
  if (layout.kind === "tray") return tray();
  const { kind, borders = [], links } = layout;
  const spots = spotsOf(layout, degrees);
  if (kind === "hexagons") return hexagons(spots, borders, colours);
  /** @type {Record<string, (spots: Spot[], colours: string[]) => Surface>} */
  const others = { star, holes: () => drilled(spots, colours, links ?? []), lines: () => lines(spots, links), felt, rack, pits };
  const surface = others[kind]?.(spots, colours) ?? squares(spots, kind);
  return { ...surface, board: [...surface.board, ...borderLines(spots, borders, colours)] };
}
