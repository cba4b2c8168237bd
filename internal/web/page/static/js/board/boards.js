// Picks the kind of board that a game is played on.

import { Board } from "./board.js";
import { TextBoard } from "./text-board.js";
import { TurnBoard } from "./turn-board.js";

/**
 * @param {import("../types.js").Game} game
 * @param {import("./board.js").View} view
 * @param {import("./board.js").Submit} submit
 */
export function boardFor(game, view, submit) {
  if (game.layout.kind === "text") return new TextBoard(submit);
  return game.layout.stepwise ? new TurnBoard(game, view, submit) : new Board(game, view, submit);
}

/** @param {ReturnType<typeof boardFor>} board */
export const shortcutsOf = (board) => (board instanceof TurnBoard ? board.shortcuts : {});
