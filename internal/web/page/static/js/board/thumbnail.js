// Small boards that are only to be looked at.

import { emblemKind, pieceIcon } from "../art/pieces.js";
import { lookOf } from "../settings.js";
import { Scene } from "./scene.js";
import { showDice } from "./scoreboard.js";

/** @import {Game, Piece} from "../types.js" */

/**
 * The piece that stands for a player.
 * @param {Game} game
 * @param {number} seat
 * @param {import("../art/pieces.js").Look} [look]
 */
export const emblem = (game, seat, look = lookOf(game)) => pieceIcon(look, emblemKind(look), seat);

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
  if (game.layout.kind === "tray") showDice(scene, [5], [], bottom);
  scene.element.classList.add("bare");
  scene.element.setAttribute("aria-hidden", "true");
  return scene.element;
}

/**
 * Pieces for the cover of a game's box.
 * @param {Game} game
 * @returns {Piece[]}
 */
export const coverPieces = ({ layout }) => layout.cover ?? layout.start ?? [];
