// A turn that is entered step by step. The server lists the steps that are allowed, so there are no rules here.

/** @import {Frame, Move, Piece, Step} from "../types.js" */

/**
 * @param {Piece[]} pieces
 * @param {Step[]} steps
 */
export function afterSteps(pieces, steps) {
  const piles = new Map(pieces.map((piece) => [piece.cell, piece]));
  /** @type {(from: string, to: string) => void} */
  const carry = (from, to) => {
    const piece = /** @type {Piece} */ (piles.get(from));
    const { count = 0 } = piece;
    if (count > 1) piles.set(from, { ...piece, count: count - 1 });
    else piles.delete(from);
    piles.set(to, count ? { ...piece, cell: to, count: (piles.get(to)?.count ?? 0) + 1 } : { ...piece, cell: to });
  };
  for (const { from, to, hit } of steps) {
    if (hit) carry(to, hit);
    carry(from, to);
  }
  return [...piles.values()];
}

/** @param {Step[]} steps */
const hits = (steps) => steps.filter(({ hit }) => hit).length;

export class Turn {
  /**
   * What each of the user's moves of a piece was made of.
   * @type {Step[][]}
   */
  #made = [];

  /** @param {Frame} frame */
  constructor(frame) {
    this.start = frame;
  }

  get begun() {
    return this.#made.length > 0;
  }

  /** The whole move, once no step is left to make. */
  get move() {
    const text = this.#stage(this.#made.flat()).move;
    return this.start.legal.find((move) => move.text === text);
  }

  /**
   * The position so far, whose legal moves take one piece by one step or by several.
   * @returns {Frame}
   */
  get frame() {
    const { start } = this;
    const taken = this.#made.flat();
    const latest = this.#made.at(-1);
    return {
      ...start, pieces: afterSteps(start.pieces, taken), legal: this.#ways(taken).map((steps) => this.#asMove(steps)),
      last: latest ? this.#asMove(latest) : start.last,
      entered: { steps: taken.length, used: taken.flatMap(({ die }) => die ?? []), move: this.move?.text },
    };
  }

  /** @param {Step[]} steps */
  take(steps) {
    this.#made.push(steps);
  }

  takeBack() {
    this.#made.pop();
  }

  /** @param {Step[]} taken */
  #stage(taken) {
    return this.start.turn?.[taken.at(-1)?.next ?? 0] ?? {};
  }

  /**
   * One way for each piece to each cell that it can reach: the shortest, and of those one that hits nothing in passing.
   * @param {Step[]} taken
   */
  #ways(taken) {
    const all = (this.#stage(taken).steps ?? []).map((step) => [step]);
    for (const way of all) all.push(...(this.#stage(way).steps ?? []).filter(({ from }) => from === way.at(-1)?.to).map((step) => [...way, step]));
    /** @type {Map<string, Step[]>} */
    const best = new Map();
    for (const way of all.toSorted((a, b) => a.length - b.length || hits(a) - hits(b))) {
      const { text } = this.#asMove(way);
      if (!best.has(text)) best.set(text, way);
    }
    return [...best.values()];
  }

  /**
   * @param {Step[]} steps
   * @returns {Move}
   */
  #asMove(steps) {
    const path = [steps[0].from, steps[steps.length - 1].to];
    return { text: path.join("/"), seat: this.start.mover, path, steps };
  }
}
