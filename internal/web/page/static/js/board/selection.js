// Narrows the legal moves to one, as the user picks cells.

/** @import {Frame, Move} from "../types.js" */

/** @param {{path: string[]}} move */
export const end = ({ path }) => path[path.length - 1];

/**
 * A chain of captures has to be played out, so its cells are no destinations in their own right.
 * @param {Move} move
 */
const isChain = (move) => move.path.length > 2 && Boolean(move.captures?.length);

/**
 * Whether one pick makes a move, with no piece to carry.
 * @param {Move} move
 */
export const isPlacement = (move) => Boolean(move.drop) || move.path.length === 1;

/**
 * The moves that picking a cell would make at once. A new piece can be put anywhere on the way that it slides.
 * @param {Move[]} legal
 * @param {string | undefined} cell
 */
export function placementsAt(legal, cell) {
  const moves = legal.filter((move) => isPlacement(move) && move.path.some((name) => name === cell));
  const exact = moves.filter((move) => end(move) === cell);
  return exact.length > 0 ? exact : moves;
}

/**
 * Why the rules forbid what picking a cell tries to do, if they say.
 * @param {Frame} frame
 * @param {Selection | null} selection
 * @param {string | undefined} cell
 */
export function refusalAt({ refused = [] }, selection, cell) {
  const sofar = selection?.moves[0].path.slice(0, selection.hops + 1) ?? [];
  const onward = (/** @type {string[]} */ path) => sofar.length > 0 && sofar.every((name, i) => name === path[i]) && path.slice(sofar.length).some((name) => name === cell);
  return refused.find(({ path }) => path[0] === cell || onward(path))?.reason;
}

/**
 * The routes through a next cell from which every one of the moves can still be made, if there is such a cell.
 * @param {Move[]} routes
 * @param {number} hops
 */
function commonHop(routes, hops) {
  const countMoves = (/** @type {Move[]} */ some) => new Set(some.map(({ text }) => text)).size;
  const cells = new Set(routes.flatMap(({ path }) => path[hops + 1] ?? []));
  return [...cells].map((cell) => routes.filter(({ path }) => path[hops + 1] === cell)).find((some) => countMoves(some) === countMoves(routes));
}

/** A piece that the user has picked up, and how far it has come. */
export class Selection {
  /**
   * @param {Move[]} moves Those that are still possible, each once for every route that it has.
   * @param {number} hops How many of their hops have been made.
   * @param {boolean} [forked] Whether a later cell has been picked, and only the way there is open.
   */
  constructor(moves, hops, forked = false) {
    this.moves = moves;
    this.hops = hops;
    this.forked = forked;
    this.origin = moves[0].path[0];
    this.at = moves[0].path[hops];
  }

  /**
   * @param {Frame} frame
   * @param {string} cell
   */
  static of({ legal, routes = [] }, cell) {
    const moves = [...legal, ...routes].filter((move) => move.path[0] === cell && !move.drop);
    return moves.length > 0 ? new Selection(moves, 0) : null;
  }

  /** Whether a move ends here. Which one, if there are several, is a question for the user. */
  get complete() {
    return this.moves.some(({ path }) => path.length === this.hops + 1);
  }

  /** The pieces that it has jumped so far. */
  get taken() {
    return this.moves[0].captures?.slice(0, this.hops) ?? [];
  }

  /** The cells that can be picked next. */
  get targets() {
    const onward = (/** @type {Move} */ move) => [...(isChain(move) || this.forked ? [move.path[this.hops + 1]] : []), ...(this.forked ? [] : [end(move)])];
    return new Set(this.moves.flatMap(onward).filter(Boolean));
  }

  /**
   * Goes to a cell, and on for as long as there is no choice. The cell may be the next of a capture, the end of a move,
   * which may be where it began, or any on a capture's way. A castling king may also be put on its rook.
   * @param {string} cell
   */
  pick(cell) {
    if (cell === this.at && !this.targets.has(cell)) return null;
    let moves = this.moves.filter((move) => (this.forked || move.captures?.length) && move.path[this.hops + 1] === cell);
    const distant = moves.length === 0;
    if (distant) moves = this.moves.filter((move) => end(move) === cell || move.also?.[0] === cell);
    if (moves.length === 0) moves = this.moves.filter((move) => isChain(move) && move.path.includes(cell, this.hops + 1));
    if (moves.length === 0) return null;
    let { hops } = this;
    for (let onward = commonHop(moves, hops); onward; onward = commonHop(moves, hops)) [moves, hops] = [onward, hops + 1];
    const passed = moves.every(({ path }) => path.slice(this.hops + 1, hops + 1).includes(cell));
    return new Selection(moves, hops, distant ? !passed : this.forked);
  }
}
