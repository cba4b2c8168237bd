// Moves, their glyphs and results as they are written.

import { listed } from "../board/named-moves.js";

/** @import {Played} from "./types.js" */

/** The glyphs that judge a move, and those that judge a position, by their numbers in PGN. */
export const moveGlyphs = new Map([[3, "!!"], [1, "!"], [5, "!?"], [6, "?!"], [2, "?"], [4, "??"]]);
export const positionGlyphs = new Map([[18, "+−"], [16, "±"], [14, "+="], [10, "="], [13, "∞"], [15, "=+"], [17, "∓"], [19, "−+"]]);

const otherGlyphs = new Map([[7, "□"], [22, "⊙"], [23, "⊙"], [36, "↑"], [37, "↑"], [40, "→"], [41, "→"], [132, "⇆"], [133, "⇆"], [146, "N"]]);

/** @param {number[]} glyphs */
export const signsOf = (glyphs) => glyphs.map((glyph) => moveGlyphs.get(glyph) ?? ` ${positionGlyphs.get(glyph) ?? otherGlyphs.get(glyph) ?? `$${glyph}`}`).join("");

/**
 * A move's number where a reader needs it, or "".
 * @param {Played} move
 * @param {boolean} interrupted Whether something other than the move before stands before it.
 */
export const numberOf = ({ number }, interrupted) => (interrupted || !number.endsWith("...") ? number.replace("...", "…") : "");

/**
 * @param {Played} move
 * @param {boolean} [interrupted]
 */
export const numbered = (move, interrupted = true) => [numberOf(move, interrupted), listed(move)].filter(Boolean).join("\u00a0");

/** @param {string} result */
export const resultText = (result) => result.replaceAll("1/2", "½");
