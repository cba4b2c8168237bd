// What is drawn under and over the pieces: the last move, the choices, and the bot's opinions.

import { tint } from "../art/colour.js";
import { drawPiece } from "../art/pieces.js";
import { svg } from "../dom.js";
import { percent } from "../i18n.js";
import { settings } from "../settings.js";
import { bow, distance, least, toward, xy } from "./geometry.js";
import { end, isPlacement } from "./selection.js";

/** @import {Frame, Move, Piece} from "../types.js" */
/** @import {Point} from "./geometry.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Selection} from "./selection.js" */

/** @typedef {{path: string[], colour: "green" | "red" | "yellow" | "blue"}} Drawing A marked cell, or an arrow along several. */

/**
 * @param {Point} at
 * @param {number} r
 * @param {string} style
 */
const circle = ({ x, y }, r, style) => svg("circle", { cx: x, cy: y, r, class: style });

/**
 * Lights up a whole cell.
 * @param {Scene} scene
 * @param {string} cell
 * @param {string} style
 */
function glow(scene, cell, style) {
  const { x, y } = scene.top(cell);
  const mark = scene.surface.square ? svg("rect", { x: x - 50, y: y - 50, width: 100, height: 100, class: style }) : circle({ x, y }, style === "last" ? 45 : 51, style);
  mark.dataset.at = cell;
  return mark;
}

/**
 * The outline of each hop of a path.
 * @param {Scene} scene
 * @param {string[]} path
 * @param {(cell: string) => boolean} [occupied] Where a hop stops short, so as not to cross a piece.
 */
function hopsOf(scene, path, occupied = () => false) {
  return path.slice(1).map((cell, i) => {
    const [a, b] = [scene.spot(path[i]), scene.spot(cell)];
    const control = scene.surface.leaps(a, b) ? bow(a, b) : toward(a, b, distance(a, b) / 2);
    return `M${xy(toward(a, control, occupied(path[i]) ? 42 : 0))}Q${xy(control)} ${xy(toward(b, control, occupied(cell) ? 42 : 0))}`;
  });
}

/**
 * Whether a move's mark would be hidden under its pieces.
 * @param {Scene} scene
 * @param {Move | null} move
 */
const markedOnTop = (scene, move) => Boolean(move?.steps || (move?.drop && ["stones", "chips"].includes(scene.look.family)));

/**
 * The marks that lie on the pieces: those that have just come, and those that have won.
 * @param {Scene} scene
 * @param {Frame} frame
 */
export function pieceMarks(scene, { last, winning = [] }) {
  /** @type {(cell: string, at: Point, radius: number, style: string) => SVGElement} */
  const mark = (cell, at, radius, style) => {
    const ring = circle(at, radius, style);
    ring.dataset.at = cell;
    return tint(ring, scene.look.colours[scene.figures.get(cell)?.seat ?? 0]);
  };
  const marks = winning.map((cell) => mark(cell, scene.top(cell), 24, "winning"));
  if (!markedOnTop(scene, last)) return marks;
  /** @type {string[]} */
  const arrived = last?.drop ? [last.drop.cell] : [];
  for (const { from, to } of last?.steps ?? []) {
    if (arrived.includes(from)) arrived.splice(arrived.indexOf(from), 1);
    arrived.push(to);
  }
  for (const [i, cell] of arrived.entries()) {
    const { count = 1, numbered } = scene.figures.get(cell) ?? {};
    const under = arrived.slice(0, i).filter((other) => other === cell).length;
    const at = scene.surface.stack?.(scene.spot(cell), count - 1 - under, count) ?? scene.spot(cell);
    if (!numbered) marks.push(mark(cell, at, scene.spot(cell).goal === undefined ? 10 : 7, "last latest"));
    else if (under === 0) marks.push(mark(cell, at, 34, "last latest around"));
  }
  return marks;
}

/**
 * The marks that lie on the board itself.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Selection | null} selection
 * @param {boolean} playable
 */
export function groundMarks(scene, frame, selection, playable) {
  /** @type {SVGElement[]} */
  const marks = [];
  const { last } = frame;
  const path = markedOnTop(scene, last) ? [] : last?.drop ? [last.drop.cell] : (last?.path ?? []);
  const lit = scene.surface.square ? path : path.filter((_, i) => i === 0 || i === path.length - 1);
  marks.push(...[...new Set(lit)].map((cell) => glow(scene, cell, "last")));
  if (!scene.surface.square && path.length > 1) marks.push(svg("path", { class: "trail", d: hopsOf(scene, path).join("") }));
  if (frame.check) {
    const check = circle(scene.spot(frame.check), 58, "check");
    check.setAttribute("fill", "url(#light-check)");
    marks.push(check);
  }
  if (playable && (frame.forced || frame.bonus || (frame.entered && !selection)) && !selection?.hops) {
    const origins = new Set(frame.legal.flatMap((move) => move.path.slice(0, 1)));
    marks.push(...[...origins].map((cell) => glow(scene, cell, frame.entered ? "movable" : "forced")));
  }
  const placements = new Set(playable && !selection ? frame.legal.filter(isPlacement).map(end) : []);
  // Where a piece may go on any empty cell, there is nothing to point out.
  if (placements.size !== scene.surface.spots.length - frame.pieces.length || [...placements].some((cell) => scene.figures.has(cell))) {
    for (const cell of placements) {
      const mark = scene.figures.has(cell) ? circle(scene.spot(cell), 46, "placement ring") : circle(scene.spot(cell), 12, "placement");
      mark.dataset.at = cell;
      marks.push(mark);
    }
  }
  if (selection) marks.push(glow(scene, selection.at, "selected"));
  return marks;
}

/**
 * Where a selected piece can go, and by what way.
 * @param {Scene} scene
 * @param {Selection} selection
 */
export function choiceMarks(scene, selection) {
  /** @type {SVGElement[]} */
  const marks = [];
  const occupied = (/** @type {string} */ cell) => cell === selection.at || (cell !== selection.origin && scene.figures.has(cell));
  const stacked = Boolean(scene.surface.stack);
  if (settings.paths !== "off" && !stacked) {
    const hops = new Set(selection.moves.flatMap(({ path }) => hopsOf(scene, path.slice(selection.hops), occupied)));
    marks.push(svg("path", { class: `paths ${settings.paths}`, d: [...hops].join("") }));
  }
  for (const cell of selection.targets) {
    const bonus = selection.moves.some((move) => move.bonus && move.path.at(-1) === cell);
    // Among marbles a plain dot would look like one more.
    const [radius, style] = occupied(cell) && !stacked ? [45, "ring"] : scene.surface.square ? [15, "dot"] : [22, bonus ? "hollow bonus" : "hollow"];
    const mark = circle(scene.landing(selection.origin, cell), radius, `target ${style}`);
    mark.dataset.at = cell;
    marks.push(mark);
  }
  return marks;
}

/**
 * @param {Scene} scene
 * @param {Pick<Move, "path" | "steps">} move
 * @param {number} width
 * @param {string} style
 * @returns {SVGElement}
 */
export function arrow(scene, move, width, style) {
  if (move.steps) return svg("g", {}, ...move.steps.map(({ from, to }) => arrow(scene, { path: [from, to] }, width, style)));
  const points = move.path.map((cell) => scene.landing(move.path[0], cell));
  if (points.length === 1) return svg("g", { class: `arrow ${style}` }, svg("circle", { cx: points[0].x, cy: points[0].y, r: 32, class: "shaft", "stroke-width": width }));
  const [before, last] = points.slice(-2);
  const tip = toward(last, before, 8);
  const neck = toward(tip, before, 14 + 1.3 * width);
  const wing = toward({ x: 0, y: 0 }, { x: before.y - last.y, y: last.x - before.x }, 7 + width);
  const shaft = [toward(points[0], points[1], 26), ...points.slice(1, -1), neck];
  return svg("g", { class: `arrow ${style}` },
    svg("path", { class: "shaft", d: `M${shaft.map(xy).join("L")}`, "stroke-width": width }),
    svg("path", { d: `M${xy(tip)}L${neck.x + wing.x} ${neck.y + wing.y}L${neck.x - wing.x} ${neck.y - wing.y}z` }));
}

/**
 * The piece that a move would put down, faintly, with lines through it that show past a finger if asked for.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {boolean} crossed
 */
export function aimMarks(scene, { cell, seat, kind }, crossed) {
  const { x, y } = scene.spot(cell);
  const ghost = svg("g", { class: "ghost", "data-at": cell, transform: `translate(${x} ${y})` }, drawPiece(scene.look, kind, seat));
  return crossed ? [ghost, svg("path", { class: "cross", d: `M${x - 130} ${y}h75m110 0h75M${x} ${y - 130}v75m0 110v75` }), circle({ x, y }, 55, "cross")] : [ghost];
}

/**
 * An annotator's arrows and rings. They may come from a file, so those off the board are left out.
 * @param {Scene} scene
 * @param {Drawing[]} drawings
 */
export function drawnMarks(scene, drawings) {
  return drawings.filter(({ path }) => path.length > 0 && path.every((cell) => scene.spot(cell))).map(({ path, colour }) => {
    const cells = [...new Set(path)];
    const mark = cells.length > 1 ? arrow(scene, { path: cells }, 15, `drawn ${colour}`) : circle(scene.spot(cells[0]), 45, `drawn ${colour}`);
    mark.dataset.at = cells.join("-");
    return mark;
  });
}

/**
 * An arrow for each move, the bolder the more the network likes it, with figures on the likeliest.
 * @param {Scene} scene
 * @param {Move[]} moves
 * @param {Record<string, number>} preferences
 * @param {boolean} figuresForAll
 */
export function policyMarks(scene, moves, preferences, figuresForAll) {
  const ranked = moves.filter(({ path }) => path.length > 0).map((move) => ({ move, share: preferences[move.text] ?? 0 })).sort((a, b) => b.share - a.share);
  const [size, mostFigures] = scene.surface.square ? [1, 8] : [1.4, 4];
  const faintest = Math.min(0.3, 4 / ranked.length);
  /** @type {Point[]} */
  const used = [];
  const arrows = [];
  const figures = [];
  for (const [rank, { move, share }] of ranked.entries()) {
    const mark = arrow(scene, move, 4 + 18 * Math.sqrt(share), "policy");
    mark.setAttribute("opacity", String(faintest + (0.86 - faintest) * Math.sqrt(share / (ranked[0].share || 1))));
    arrows.unshift(mark);
    if (!figuresForAll && (rank >= mostFigures || share < 0.02)) continue;
    // A figure goes at the arrow's point, or back along it where other arrows point there too.
    const [before, last = before] = move.path.slice(-2).map((cell) => scene.spot(cell));
    const crowding = (/** @type {Point} */ at) => used.filter((other) => distance(at, other) < 48 * size).length;
    const shared = ranked.some((other) => other.move !== move && other.move.path.at(-1) === last.name);
    const backs = shared ? [66, 115, -14] : [-14, 66, 115];
    const at = least((before === last ? [] : backs).map((back) => toward(last, before, back)), crowding) ?? last;
    used.push(at);
    const text = percent(share);
    const width = 14 + 14 * text.length;
    figures.unshift(svg("g", { class: "figure", transform: `translate(${xy(at)}) scale(${size})` },
      svg("rect", { x: -width / 2, y: -13, width, height: 26, rx: 13 }), svg("text", {}, text)));
  }
  return [...arrows, ...figures];
}

/**
 * How many pieces of each side bear on each square.
 * @param {Scene} scene
 * @param {Record<string, number[]>} attacks
 */
export function attackMarks(scene, attacks) {
  return Object.entries(attacks).flatMap(([cell, counts]) => counts.flatMap((count, seat) => {
    if (count === 0) return [];
    const { x, y } = scene.spot(cell);
    const badge = svg("g", { class: "attack", transform: `translate(${seat === 0 ? `${x - 35} ${y + 35}` : `${x + 35} ${y - 35}`})` },
      svg("circle", { r: 12.5 }), svg("text", {}, String(count)));
    return [tint(badge, scene.look.colours[seat])];
  }));
}
