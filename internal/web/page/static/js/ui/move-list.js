// The moves of a game, to be stepped through.

import { tint } from "../art/colour.js";
import { listed } from "../board/named-moves.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { lookOf } from "../settings.js";
import { report } from "./dialogs.js";

/** @import {Table} from "../table.js" */
/** @import {Played} from "../types.js" */

export class MoveList {
  element = html("ol", { class: "moves" });
  /** @type {{move: Played, button: HTMLElement}[]} */
  #entries = [];
  #colours = "";
  #shown = -1;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.element.classList.toggle("many", table.game.seats.length > 2);
    new ResizeObserver(() => this.#reveal(this.#shown)).observe(this.element);
  }

  /** Adds to the list where it can, since a game of six has hundreds of moves. */
  draw() {
    const { state, frame, game } = this.#table;
    const { colours } = lookOf(game);
    if (colours.join() !== this.#colours || this.#entries.some(({ move }, i) => move.text !== state.moves[i]?.text)) {
      this.#colours = colours.join();
      this.#entries = [];
      this.element.replaceChildren();
    }
    for (const move of state.moves.slice(this.#entries.length)) {
      // An opening roll stands with the side that it has given the first move.
      const seat = move.roll && this.#entries.length === 0 && game.layout.rolls_first ? (state.moves[1]?.seat ?? state.frame.mover) : move.seat;
      this.#add({ ...move, seat }, colours[seat]);
    }
    this.element.setAttribute("aria-label", t("moves.title"));
    this.element.dataset.empty = t("moves.none");
    for (const [i, { button }] of this.#entries.entries()) {
      button.classList.toggle("undone", i >= state.frame.ply);
      const current = i === frame.ply - 1;
      if (current === button.hasAttribute("aria-current")) continue;
      button.tabIndex = current ? 0 : -1;
      if (current) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    }
    if (frame.ply !== this.#shown) this.#reveal(frame.ply);
  }

  /**
   * A line is one round of the table. A seat may move several times in it, or not at all.
   * @param {Played} move
   * @param {string} colour
   */
  #add(move, colour) {
    const previous = this.#entries.at(-1)?.move;
    const ply = this.#entries.length + 1;
    if (!previous || move.seat < previous.seat) {
      const columns = this.#table.game.seats.length > 2 ? [html("span")] : [html("span"), html("span")];
      const number = parseInt(move.number ?? "") || this.element.childElementCount + 1;
      this.element.append(html("li", {}, html("span", { class: "number" }, String(number)), ...columns));
    }
    const button = html("button", { class: move.roll ? "move roll" : "move", tabindex: -1, onclick: () => this.#table.view(ply).catch(report) }, listed(move));
    const line = this.element.lastElementChild;
    (line?.children[1 + move.seat] ?? line?.lastElementChild)?.append(tint(button, colour));
    this.#entries.push({ move, button });
  }

  /**
   * Scrolls the list, and never the page, to a ply.
   * @param {number} ply
   */
  #reveal(ply) {
    this.#shown = ply;
    requestAnimationFrame(() => {
      const button = this.#entries[this.#shown - 1]?.button;
      this.element.scrollTop = button ? button.offsetTop - this.element.clientHeight / 2 + button.offsetHeight / 2 : 0;
      if (this.element.contains(document.activeElement)) button?.focus({ preventScroll: true });
    });
  }
}
