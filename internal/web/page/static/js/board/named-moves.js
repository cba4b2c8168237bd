// The moves that have no place on the board, such as a pass or a swap. They are made by buttons.

import { named, t } from "../i18n.js";

/** @import {Frame, Move} from "../types.js" */

/**
 * Whether a move without a path has no other name than that it is a pass, as "--" has none.
 * @param {Move} move
 */
export const isPass = ({ text, dice }) => !dice && /^(pass|0000|[^\p{L}\p{N}]*)$/iu.test(text);

/** @param {Move} move */
export const moveName = (move) => (isPass(move) ? t("action.pass") : (move.dice?.join("-") ?? named("move", move.text)));

/**
 * A move as a list shows it. The notation of a single die's roll has a word before the number, for the sake of files.
 * @param {{text: string, roll?: boolean}} played
 */
export const listed = ({ text, roll }) => (roll ? text.replace(/^die(?=\d+$)/, "") : text);

/** @param {Frame} frame */
export function namedMoves({ legal, text }) {
  const moves = text === undefined ? legal.filter(({ path }) => path.length === 0) : [];
  return moves.map((move) => ({ key: isPass(move) ? "pass" : `move-${move.text}`, label: moveName(move), move }));
}
