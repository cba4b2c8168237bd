// The board for keyboards and screen readers: a labelled button on each cell, with one stop for the Tab key.

import { svg } from "../dom.js";
import { named, t } from "../i18n.js";
import { least } from "./geometry.js";

/** @import {Frame} from "../types.js" */
/** @import {Board} from "./board.js" */
/** @import {Spot} from "./geometry.js" */

/** Cells whose heights differ by less are in one row. */
const row = 10;

export class Cells {
  element = svg("g", { class: "cells" });
  /** @type {Map<string, SVGElement>} */
  #buttons = new Map();
  #cursor = "";
  /**
   * Where each legal move is picked first.
   * @type {Set<string>}
   */
  #starts = new Set();
  /** The column that the cursor keeps to on its way up and down, where rows are staggered. */
  #column = 0;
  #board;

  /** @param {Pick<Board, "scene" | "selection" | "offers" | "places" | "choose" | "cancel">} board */
  constructor(board) {
    this.#board = board;
    this.element.addEventListener("keydown", (event) => this.#press(event));
    // A screen reader clicks without a pointer.
    this.element.addEventListener("click", ({ detail, target }) => {
      if (detail === 0 && target instanceof SVGElement) board.choose(target.dataset.cell);
    });
  }

  /** Lays the buttons on the board's scene, in reading order. */
  lay() {
    const { scene } = this.#board;
    const { spots, square, region } = scene.surface;
    const ordered = spots.toSorted((a, b) => (Math.abs(a.y - b.y) < row ? a.x - b.x : a.y - b.y));
    // Each button hears its own focus, since Chromium makes a stop for Tab of any SVG element that listens for that.
    this.#buttons = new Map(ordered.map((spot) => {
      const { name, x, y } = spot;
      const shape = region ? { ...region(spot), rx: 8 } : { x: x - 46, y: y - 46, width: 92, height: 92, rx: square ? 8 : 46 };
      return [name, svg("rect", { ...shape, role: "button", tabindex: -1, "data-cell": name, onfocus: () => this.#point(name) })];
    }));
    this.element.replaceChildren(...this.#buttons.values());
    scene.plank.append(this.element);
    if (ordered.length === 0) return;
    this.#point(this.#cursor || ordered[ordered.length - 1].name);
    this.#column = scene.spot(this.#cursor).x;
  }

  /**
   * @param {Frame} frame
   * @param {string[]} seats
   */
  label(frame, seats) {
    const { selection } = this.#board;
    const targets = selection?.targets;
    this.#starts = new Set(frame.legal.map(({ drop, path }) => drop?.cell ?? path[0]));
    const pieces = new Map(frame.pieces.map((piece) => [piece.cell, piece]));
    for (const [cell, button] of this.#buttons) {
      const piece = pieces.get(cell);
      const words = [this.#board.scene.spot(cell).label ?? cell];
      words.push(piece ? t("board.piece", { seat: named("seat", seats[piece.seat]), piece: this.#kindName(piece.kind) }) : t("board.empty"));
      if (piece?.count) words.push(`× ${piece.count}`);
      if (frame.winning?.includes(cell)) words.push(t("board.winning"));
      if (targets?.has(cell) || (this.#board.places(cell) && this.#starts.has(cell))) words.push(t("board.target"));
      else if (cell === selection?.at) words.push(t("board.selected"));
      else if (piece && this.#board.offers(cell)) words.push(t(frame.forced ? "board.must-capture" : "board.movable"));
      if (cell === frame.check) words.push(t("status.check"));
      const label = words.join(", ");
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
    }
  }

  /**
   * In most languages a crowned man is not called what the king of chess is.
   * @param {string} kind
   */
  #kindName(kind) {
    return kind === "king" && this.#board.scene.look.family === "discs" ? t("board.crowned") : named("piece", kind);
  }

  /** @param {string} cell */
  #point(cell) {
    this.#buttons.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#buttons.get(cell)?.setAttribute("tabindex", "0");
    this.#cursor = cell;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const board = this.#board;
    const { spots } = board.scene.surface;
    const here = board.scene.spot(this.#cursor);
    /** @param {number} way */
    const across = (way) => least(spots.filter(({ x, y }) => Math.abs(y - here.y) < row && way * (x - here.x) > 0), ({ x }) => way * x);
    /** @param {number} way */
    const along = (way) => least(spots.filter(({ y }) => way * (y - here.y) > row), ({ x, y }) => 100 * way * Math.round(y / row) + Math.abs(x - this.#column) / 2);
    /** @type {Spot | undefined} */
    let next;
    switch (event.key) {
      case "ArrowLeft": next = across(-1); break;
      case "ArrowRight": next = across(1); break;
      case "ArrowUp": next = along(-1); break;
      case "ArrowDown": next = along(1); break;
      case "n": case "N": next = this.#nextChoice(event.shiftKey); break;
      case "Enter": case " ": if (!event.repeat) board.choose(this.#cursor); break;
      case "Escape": board.cancel(); break;
      default: return;
    }
    event.preventDefault();
    if (!next) return;
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") this.#column = next.x;
    this.#buttons.get(next.name)?.focus();
  }

  /**
   * The next piece that can move, or the next place that the selected one can go.
   * @param {boolean} backward
   */
  #nextChoice(backward) {
    const board = this.#board;
    const cells = [...this.#buttons.keys()];
    if (backward) cells.reverse();
    const after = cells.indexOf(this.#cursor) + 1;
    const targets = board.selection?.targets;
    const cell = [...cells.slice(after), ...cells.slice(0, after)].find((other) => (targets ? targets.has(other) : board.offers(other) && this.#starts.has(other)));
    return cell ? board.scene.spot(cell) : undefined;
  }
}
