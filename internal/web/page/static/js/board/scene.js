// A board with pieces on it, as a picture that can move. It knows nothing of input.

import { drawPiece } from "../art/pieces.js";
import { countOn, drawHeap, drawSeeds, drawSlab } from "../art/piles.js";
import { svg } from "../dom.js";
import { distance, least, turned, xy } from "./geometry.js";
import { surfaceOf } from "./surfaces.js";

/** @import {Look} from "../art/pieces.js" */
/** @import {Layout, Piece} from "../types.js" */
/** @import {Box, Point, Spot} from "./geometry.js" */

/** @typedef {Piece & {element: SVGGElement, rest?: SVGGElement, numbered?: boolean}} Figure Of a stack, the element is the top piece, which may bear their number. */

/**
 * @param {Point} point
 * @param {number} [scale]
 */
export const placed = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/**
 * @param {Box} box
 * @param {Point} point
 */
const holds = ({ x, y, width, height }, point) => point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;

export class Scene {
  /** @type {Map<string, Figure>} */
  figures = new Map();
  below = svg("g", { "aria-hidden": "true" });
  #stacks = svg("g", { "aria-hidden": "true" });
  pieces = svg("g", { class: "pieces", "aria-hidden": "true" });
  above = svg("g", { "aria-hidden": "true" });
  /** The piece that the user is about to put down. */
  aim = svg("g", { class: "aim", "aria-hidden": "true" });
  dice = svg("g", { class: "dice" });
  /** A dragged piece is above even the marks. */
  #hand = svg("g", { "aria-hidden": "true" });
  #lean = 0;
  #spots;
  #seeds;

  /**
   * @param {Layout} layout
   * @param {number} degrees
   * @param {Look} look
   */
  constructor(layout, degrees, look) {
    this.look = look;
    this.#seeds = layout.kind === "pits";
    this.surface = surfaceOf(layout, degrees, look.colours);
    const { box, board, front = [], stand = [], spots } = this.surface;
    this.#spots = new Map(spots.map((spot) => [spot.name, spot]));
    this.plank = svg("g", { class: "plank" }, svg("g", { "aria-hidden": "true" }, ...board), this.below, this.#stacks, this.pieces,
      svg("g", { "aria-hidden": "true" }, ...front), this.aim, this.dice, this.above, this.#hand);
    this.element = svg("svg", { class: `scene ${layout.kind}`, viewBox: box.join(" ") }, ...stand, this.plank);
  }

  /** @param {string} cell */
  spot(cell) {
    return /** @type {Spot} */ (this.#spots.get(cell));
  }

  /**
   * Where the piece of a cell lies, which is the top one of a stack.
   * @param {string} cell
   * @returns {Point}
   */
  top(cell) {
    const count = this.figures.get(cell)?.count ?? 1;
    return this.surface.stack?.(this.spot(cell), count - 1, count) ?? this.spot(cell);
  }

  /**
   * Where the piece of one cell comes to lie on another.
   * @param {string} origin
   * @param {string} cell
   * @returns {Point}
   */
  landing(origin, cell) {
    if (cell === origin) return this.top(cell);
    const there = this.figures.get(cell);
    const count = there?.seat === this.figures.get(origin)?.seat ? (there?.count ?? 0) : 0;
    return this.surface.stack?.(this.spot(cell), count, count + 1) ?? this.spot(cell);
  }

  /**
   * Where on the board a pointer is.
   * @param {MouseEvent} event
   */
  pointOf(event) {
    return turned(new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM()?.inverse()), -this.#lean);
  }

  /**
   * The cell at a point. Between holes, or just off a square, it is the nearest, since a finger is wider than either.
   * @param {Point} point
   */
  cellAt(point) {
    const { region } = this.surface;
    if (region) return this.surface.spots.find((spot) => holds(region(spot), point))?.name;
    const spot = least(this.surface.spots, (other) => distance(point, other));
    if (!spot) return undefined;
    const within = this.surface.square ? Math.max(Math.abs(point.x - spot.x), Math.abs(point.y - spot.y)) <= 70 : distance(point, spot) < 80;
    return within ? spot.name : undefined;
  }

  /** @param {number} tilt */
  tilt(tilt) {
    if (!this.surface.lean) return;
    this.#lean = this.surface.lean(tilt);
    this.plank.style.transform = `rotate(${this.#lean}deg)`;
  }

  /**
   * Sets up the pieces, and puts back any that has been moved by hand.
   * @param {Piece[]} pieces
   * @returns {{added: Figure[], removed: Figure[]}}
   */
  arrange(pieces) {
    const old = this.figures;
    const added = [];
    this.pieces.append(...this.#hand.children);
    this.figures = new Map();
    for (const piece of pieces) {
      let figure = old.get(piece.cell);
      if (figure?.seat === piece.seat && figure.kind === piece.kind && figure.count === piece.count) {
        old.delete(piece.cell);
      } else {
        figure = this.#add(piece);
        added.push(figure);
      }
      figure.element.classList.remove("taken");
      this.figures.set(piece.cell, figure);
      figure.element.style.transform = placed(this.top(piece.cell));
    }
    for (const { element, rest } of old.values()) {
      element.remove();
      rest?.remove();
    }
    return { added, removed: [...old.values()] };
  }

  /**
   * @param {Piece} piece
   * @returns {Figure}
   */
  #add(piece) {
    const { cell, seat, kind, count = 0 } = piece;
    const { look, surface: { stack } } = this;
    const spot = this.spot(cell);
    const element = svg("g", { class: "piece", "data-at": cell, "data-seat": seat, "data-kind": kind, "data-count": piece.count });
    this.pieces.append(element);
    if (!stack) {
      element.append(this.#seeds ? drawSeeds(count, look.colours[seat]) : drawHeap(look, kind, seat, count));
      return { ...piece, element };
    }
    const off = spot.goal !== undefined;
    const one = () => (off ? drawSlab(look.colours[seat]) : drawPiece(look, kind, seat));
    const rest = svg("g", {}, ...Array.from({ length: count - 1 }, (_, i) => svg("g", { transform: `translate(${xy(stack(spot, i, count))})` }, one())));
    element.append(one());
    const numbered = !off && count > (spot.lane === undefined ? 5 : 3);
    if (numbered) element.append(countOn(count, look.colours[seat]));
    this.#stacks.append(rest);
    return { ...piece, element, rest, numbered };
  }

  /**
   * Holds the piece of a cell somewhere else, above the others.
   * @param {string} cell
   * @param {Point} point
   * @param {boolean} [dragged]
   */
  hold(cell, point, dragged) {
    const element = this.figures.get(cell)?.element;
    if (!element) return;
    const layer = dragged ? this.#hand : this.pieces;
    if (element !== layer.lastChild) layer.append(element);
    element.style.transform = placed(point, dragged ? 1.18 : 1);
  }
}
