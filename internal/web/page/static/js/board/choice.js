// Asks which of several moves the user means, where the board cannot tell them apart.

import { pieceIcon } from "../art/pieces.js";
import { named, t } from "../i18n.js";
import { lookOf } from "../settings.js";
import { ask } from "../ui/dialogs.js";

/** @import {Game, Move} from "../types.js" */

/**
 * Offers the pieces that the moves promote to or drop, the last kind first; or else the moves' texts.
 * @param {Game} game
 * @param {Move[]} routes
 * @returns {Promise<Move | undefined>}
 */
export async function chooseMove(game, routes) {
  const moves = routes.filter((move, i) => routes.findIndex(({ text }) => text === move.text) === i);
  if (moves.length === 1) return moves[0];
  const kindOf = (/** @type {Move} */ move) => move.promotion ?? move.drop?.kind ?? "";
  if (new Set(moves.map(kindOf).filter(Boolean)).size < moves.length) {
    return ask("menu", t("board.which"), moves.map((move) => ({ key: move.text, value: move, style: "menu-item", content: [move.text] })));
  }
  const rank = (/** @type {Move} */ move) => game.layout.kinds?.findIndex(({ name }) => name === kindOf(move)) ?? 0;
  return ask("promotion", t(moves[0].promotion ? "board.promote" : "board.which"), moves.toSorted((a, b) => rank(b) - rank(a)).map((move) =>
    ({ key: kindOf(move), value: move, style: "promotion-choice", content: [pieceIcon(lookOf(game), kindOf(move), move.seat), named("piece", kindOf(move))] })));
}
