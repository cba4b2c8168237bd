// Small boards that are only to be looked at.

import { pieceIcon } from "../art/pieces.js";
import { lookOf } from "../settings.js";
import { Scene } from "./scene.js";

/** @import {Game, Piece} from "../types.js" */

/**
 * The piece that stands for a player.
 * @param {Game} game
 * @param {number} seat
 * @param {import("../art/pieces.js").Look} [look]
 */
export const emblem = (game, seat, look = lookOf(game)) => pieceIcon(look, game.layout.kind === "chess" ? "king" : "man", seat);

/**
 * @param {Game} game
 * @param {Piece[]} pieces
 * @param {number} bottom
 */
export function thumbnail(game, pieces, bottom) {
  if (game.layout.kind === "text") return emblem(game, bottom);
  const scene = new Scene(game.layout, game.layout.turns[bottom], lookOf(game));
  scene.arrange(pieces);
  scene.tilt(-2);
  scene.element.classList.add("bare");
  scene.element.setAttribute("aria-hidden", "true");
  return scene.element;
}

/**
 * Pieces for the cover of a game's box.
 * @param {Game} game
 * @returns {Piece[]}
 */
export function coverPieces({ layout }) {
  const officers = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"];
  return layout.cells.flatMap(({ name: cell, x, y, home, lane }) => {
    const half = y > layout.height / 2 ? 0 : 1;
    const depth = Math.min(y, layout.height - y);
    if (layout.kind === "chess") return depth < 2 ? [{ cell, seat: half, kind: depth < 1 ? officers[Math.floor(x)] : "pawn" }] : [];
    if (layout.kind === "checkers") return depth < 3 ? [{ cell, seat: half, kind: "man" }] : [];
    if (lane !== undefined) return lane !== half && depth < 4 ? [{ cell, seat: lane, kind: "marble" }] : [];
    return home === undefined ? [] : [{ cell, seat: home, kind: "marble" }];
  });
}
