// Draws any piece in any theme.

import { svg } from "../dom.js";
import { classicMen, modernMen, playfulMen } from "./chessmen.js";
import { tint } from "./colour.js";
import { classicChip, classicKing, classicMan, classicMarble, classicStone, modernCounter, playfulCounter } from "./counters.js";

/** @typedef {import("./shapes.js").Part} Part */
/** @typedef {"classic" | "modern" | "playful"} Theme */
/** @typedef {"chessmen" | "discs" | "marbles" | "stones" | "chips"} Family */

/**
 * The kind of piece that stands for a player.
 * @param {Look} look
 */
export const emblemKind = ({ family }) => (family === "chessmen" ? "king" : "man");

/**
 * Round pieces lie flat where they turn over, stand in a rack or are stacked on points.
 * @param {import("../types.js").Layout} layout
 * @returns {Family}
 */
export const familyOf = ({ kind, figures = "marbles" }) => (["felt", "rack", "points"].includes(kind) && figures !== "chessmen" ? "chips" : figures);

/**
 * @param {Theme} theme
 * @param {Family} family
 * @param {string} kind
 * @param {number} seat
 * @returns {Part[]}
 */
function partsOf(theme, family, kind, seat) {
  if (family === "chessmen") return { classic: classicMen, modern: modernMen, playful: playfulMen }[theme][kind];
  const king = kind === "king";
  if (theme === "modern") return modernCounter(seat, king);
  if (theme === "playful") return playfulCounter(seat, king);
  if (family === "marbles") return classicMarble;
  if (family === "stones") return classicStone;
  if (family === "chips") return classicChip;
  return king ? classicKing : classicMan;
}

/**
 * @typedef {object} Look
 * @property {Theme} theme
 * @property {Family} family
 * @property {string[]} colours One for each seat.
 * @property {{name: string, letter: string}[]} [kinds] Those of the game.
 */

/**
 * A piece in a box of 100 by 100 about the origin.
 * @param {Look} look
 * @param {string} kind
 * @param {number} seat
 */
export function drawPiece({ theme, family, colours, kinds = [] }, kind, seat) {
  const index = kinds.findIndex(({ name }) => name === kind);
  const hasArt = family === "chessmen" ? Object.hasOwn(classicMen, kind) : index <= 0 || (family === "discs" && kind === "king");
  if (!hasArt) {
    return tint(svg("g", { class: "art" }, svg("circle", { class: "body", r: 39 }), svg("text", { class: "mark letter" }, kinds[index]?.letter ?? "")), colours[seat]);
  }
  const art = svg("g", { class: `art ${theme} ${family}`, transform: "translate(-50 -50)" });
  for (const [role, d, transform] of partsOf(theme, family, kind, seat)) {
    const lit = role === "turned" || role === "ball";
    art.append(svg("path", { class: lit ? "body" : role, d, transform }));
    if (lit) art.append(svg("path", { d, transform, fill: `url(#light-${role})` }));
  }
  return tint(art, colours[seat]);
}

/**
 * A piece as a picture of its own.
 * @param {Look} look
 * @param {string} kind
 * @param {number} seat
 */
export function pieceIcon(look, kind, seat) {
  return svg("svg", { class: "piece-icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawPiece(look, kind, seat));
}

/** @param {[offset: number, colour: string, opacity: number][]} list */
const stops = (list) => list.map(([offset, colour, opacity]) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity }));

/** The light that falls on pieces and boards. It is only white and black, so it suits every colour. A page needs it once. */
export function lighting() {
  return svg("svg", { class: "lighting", "aria-hidden": "true" }, svg("defs", {},
    svg("linearGradient", { id: "light-turned", x2: 1, y2: 0.25 },
      ...stops([[0, "#fff", 0], [0.28, "#fff", 0.2], [0.52, "#fff", 0], [0.53, "#000", 0], [1, "#000", 0.2]])),
    svg("radialGradient", { id: "light-ball", cx: 0.36, cy: 0.3, r: 0.78 },
      ...stops([[0, "#fff", 0.5], [0.42, "#fff", 0], [0.43, "#000", 0], [0.88, "#000", 0.34], [1, "#000", 0.16]])),
    svg("linearGradient", { id: "light-hole", x2: 0.3, y2: 1 }, ...stops([[0, "#000", 0.5], [1, "#000", 0.16]])),
    svg("linearGradient", { id: "light-wood", x2: 0.7, y2: 1 }, ...stops([[0, "#fff", 0.14], [0.5, "#fff", 0], [0.51, "#000", 0], [1, "#000", 0.09]])),
    svg("radialGradient", { id: "light-check" }, ...stops([[0, "#ff2a1a", 1], [0.45, "#ee2211", 0.85], [1, "#cc1100", 0]])),
  ));
}
