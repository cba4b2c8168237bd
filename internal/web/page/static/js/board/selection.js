// Narrows the legal moves to one, as the user picks cells.

/** @import {Move} from "../types.js" */

/** @param {Move} move */
const end = (move) => move.path[move.path.length - 1];

/**
 * A chain of captures has to be played out, so its cells are no destinations in their own right.
 * @param {Move} move
 */
const isChain = (move) => move.path.length > 2 && Boolean(move.captures?.length);

/** A piece that the user has picked up, and how far it has come. */
export class Selection {
  /**
   * @param {Move[]} moves Those that are still possible.
   * @param {number} hops How many of their hops have been made.
   */
  constructor(moves, hops) {
    this.moves = moves;
    this.hops = hops;
    this.origin = moves[0].path[0];
    this.at = moves[0].path[hops];
  }

  /**
   * @param {Move[]} legal
   * @param {string} cell
   */
  static of(legal, cell) {
    const moves = legal.filter(({ path }) => path[0] === cell);
    return moves.length > 0 ? new Selection(moves, 0) : null;
  }

  /** Whether the way is settled. Moves that still differ then do so in their promotion. */
  get complete() {
    return this.hops === this.moves[0].path.length - 1;
  }

  /** The pieces that it has jumped so far. */
  get taken() {
    return this.moves[0].captures?.slice(0, this.hops) ?? [];
  }

  /** The cells that can be picked next. */
  get targets() {
    return new Set(this.moves.flatMap((move) => (isChain(move) ? [move.path[this.hops + 1], end(move)] : [end(move)])).filter((cell) => cell !== this.at));
  }

  /**
   * Goes to a cell, and on for as long as there is no choice. A castling king may also be put on its rook.
   * @param {string} cell
   */
  pick(cell) {
    if (cell === this.at) return null;
    let moves = this.moves.filter((move) => isChain(move) && move.path[this.hops + 1] === cell);
    if (moves.length === 0) moves = this.moves.filter((move) => end(move) === cell || move.also?.[0] === cell);
    if (moves.length === 0) return null;
    let { hops } = this;
    while (hops + 1 < moves[0].path.length && moves.every(({ path }) => path[hops + 1] === moves[0].path[hops + 1])) hops++;
    return new Selection(moves, hops);
  }
}
