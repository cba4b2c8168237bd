// A board with pieces on it, as a picture that can move. It knows nothing of input.

import { drawPiece } from "../art/pieces.js";
import { svg } from "../dom.js";
import { distance, least, turned } from "./geometry.js";
import { surfaceOf } from "./surfaces.js";

/** @import {Look} from "../art/pieces.js" */
/** @import {Layout, Piece} from "../types.js" */
/** @import {Point, Spot} from "./geometry.js" */

/** @typedef {Piece & {element: SVGGElement}} Figure */

/**
 * @param {Point} point
 * @param {number} [scale]
 */
export const placed = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Scene {
  /** @type {Map<string, Figure>} */
  figures = new Map();
  below = svg("g", { "aria-hidden": "true" });
  pieces = svg("g", { class: "pieces", "aria-hidden": "true" });
  above = svg("g", { "aria-hidden": "true" });
  /** A dragged piece is above even the marks. */
  #hand = svg("g", { "aria-hidden": "true" });
  #lean = 0;
  #spots;

  /**
   * @param {Layout} layout
   * @param {number} degrees
   * @param {Look} look
   */
  constructor(layout, degrees, look) {
    this.look = look;
    this.surface = surfaceOf(layout, degrees, look.colours);
    const { box, board, stand = [], spots } = this.surface;
    this.#spots = new Map(spots.map((spot) => [spot.name, spot]));
    this.plank = svg("g", { class: "plank" }, svg("g", { "aria-hidden": "true" }, ...board), this.below, this.pieces, this.above, this.#hand);
    this.element = svg("svg", { class: `scene ${layout.kind}`, viewBox: box.join(" ") }, ...stand, this.plank);
  }

  /** @param {string} cell */
  spot(cell) {
    return /** @type {Spot} */ (this.#spots.get(cell));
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
      if (figure?.seat === piece.seat && figure.kind === piece.kind) {
        old.delete(piece.cell);
      } else {
        const element = svg("g", { class: "piece", "data-at": piece.cell, "data-seat": piece.seat, "data-kind": piece.kind }, drawPiece(this.look, piece.kind, piece.seat));
        this.pieces.append(element);
        figure = { ...piece, element };
        added.push(figure);
      }
      figure.element.classList.remove("taken");
      figure.element.style.transform = placed(this.spot(piece.cell));
      this.figures.set(piece.cell, figure);
    }
    for (const { element } of old.values()) element.remove();
    return { added, removed: [...old.values()] };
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
