// A board on which pieces are put down, taken away and moved about, whatever the rules say.

import { Cells } from "../board/cells.js";
import { Scene } from "../board/scene.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { lookOf } from "../settings.js";

/** @import {Game, Piece} from "../types.js" */

/**
 * What is left of a pile when one piece is taken.
 * @param {Piece | undefined} pile
 */
const lessOne = (pile) => (pile?.count && pile.count > 1 ? [{ ...pile, count: pile.count - 1 }] : []);

export class EditorBoard {
  element = html("div", { class: "board editing", role: "application" });
  /**
   * What a press puts on a cell. With none it takes the piece away.
   * @type {Omit<Piece, "cell"> | null}
   */
  brush = null;
  /** @type {Piece[]} */
  pieces = [];
  selection = null;
  /** The latest cell and brush, if that press put a piece down. The rules may since have made it another kind. */
  #painted = "";
  #cells = new Cells(this);
  #game;
  #edited;

  /**
   * @param {Game} game
   * @param {number} degrees
   * @param {() => void} edited
   */
  constructor(game, degrees, edited) {
    this.#game = game;
    this.#edited = edited;
    this.scene = new Scene(game.layout, degrees, lookOf(game));
    this.#cells.lay();
    this.element.append(this.scene.element);
    this.element.setAttribute("aria-label", t("editor.board"));
    this.#listen();
  }

  /** @param {Piece[]} pieces */
  show(pieces) {
    this.pieces = pieces;
    this.scene.arrange(pieces);
    this.#cells.label({ ply: 0, position: "", mover: 0, pieces, last: null, legal: [] }, this.#game.seats);
  }

  /**
   * Puts the brush's piece on a cell, or takes it away if it is there already. A pile grows or shrinks by one.
   * @param {string | undefined} cell
   */
  choose(cell) {
    if (cell === undefined) return;
    const { brush } = this;
    const there = this.pieces.find((piece) => piece.cell === cell);
    if (this.#game.layout.max_pile) return this.#edit([cell], brush ? this.#piled(brush, cell) : lessOne(there));
    const stroke = JSON.stringify([cell, brush]);
    const same = there?.seat === brush?.seat && (there?.kind === brush?.kind || stroke === this.#painted);
    this.#edit([cell], brush && !same ? [{ ...brush, cell }] : []);
    this.#painted = same ? "" : stroke;
  }

  /** Escape is left to the dialog. */
  cancel() {}

  offers() {
    return false;
  }

  places() {
    return false;
  }

  /**
   * What a cell holds with one more piece. It takes the place of any that are not its like.
   * @param {Omit<Piece, "cell">} piece
   * @param {string} cell
   * @returns {Piece[]}
   */
  #piled({ seat, kind }, cell) {
    const { max_pile: most } = this.#game.layout;
    const like = this.pieces.find((piece) => piece.cell === cell && piece.seat === seat && piece.kind === kind);
    return [{ cell, seat, kind, count: most && Math.min(most, (like?.count ?? 0) + 1) }];
  }

  /**
   * @param {(string | undefined)[]} emptied
   * @param {Piece[]} added
   */
  #edit(emptied, added) {
    this.show([...this.pieces.filter(({ cell }) => !emptied.includes(cell)), ...added]);
    this.#edited();
  }

  /** A piece can be dragged to another cell, or off the board. */
  #listen() {
    const { element, scene } = this;
    const cellOf = (/** @type {PointerEvent} */ event) => scene.cellAt(scene.pointOf(event));
    /** @type {{cell: string | undefined, left: boolean} | null} */
    let press = null;
    element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      press = { cell: cellOf(event), left: false };
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (press?.cell === undefined) return;
      press.left ||= cellOf(event) !== press.cell;
      if (press.left) scene.hold(press.cell, scene.pointOf(event), true);
    });
    element.addEventListener("pointerup", (event) => {
      if (!press) return;
      const { cell: from, left } = press;
      const [piece, to] = [this.pieces.find(({ cell }) => cell === from), cellOf(event)];
      press = null;
      if (piece && (left || to !== from)) this.#edit([from, to], to === from ? [piece] : [...lessOne(piece), ...(to === undefined ? [] : this.#piled(piece, to))]);
      else this.choose(from);
    });
    element.addEventListener("pointercancel", () => {
      press = null;
      this.show(this.pieces);
    });
  }
}
