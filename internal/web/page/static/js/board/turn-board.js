// A board on which a turn is entered piece by piece. It can be taken back until it is confirmed.

import { html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "../ui/controls.js";
import { Board } from "./board.js";
import { Turn } from "./turn.js";

/** @import {Game, Move} from "../types.js" */
/** @import {Submit, View} from "./board.js" */

export class TurnBoard {
  #buttons = html("div", { class: "turn-buttons" });
  /** @type {Turn | null} */
  #turn = null;
  #sending = false;
  shortcuts = { Backspace: { run: () => this.#takeBack() } };
  #view;
  #board;
  #submit;

  /**
   * @param {Game} game
   * @param {View} view
   * @param {Submit} submit
   */
  constructor(game, view, submit) {
    this.#view = view;
    this.#submit = submit;
    this.#board = new Board(game, view, async ([move]) => this.#step(move));
    this.element = html("div", { class: "turn-board" }, this.#board.element, this.#buttons);
  }

  /** @param {View} view */
  show(view) {
    const { frame } = view;
    const start = this.#turn?.start;
    this.#view = view;
    if (!frame.turn || frame.legal.length === 0) this.#turn = null;
    else if (start?.ply !== frame.ply || start.position !== frame.position) this.#turn = new Turn(frame);
    this.#draw();
  }

  settled() {
    return this.#board.settled();
  }

  /** @param {Move} move */
  async #step({ steps = [] }) {
    this.#turn?.take(steps);
    this.#draw();
    await this.settled();
  }

  #takeBack() {
    if (!this.#turn?.begun || this.#sending) return;
    this.#keepFocus();
    this.#turn.takeBack();
    this.#draw();
  }

  async #confirm() {
    const move = this.#turn?.move;
    if (!move || this.#sending) return;
    this.#keepFocus();
    this.#sending = true;
    this.#draw();
    try {
      await this.#submit([move]);
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }

  /** A button that is about to go hands the keyboard back to the board. */
  #keepFocus() {
    const cursor = this.element.querySelector('.cells [tabindex="0"]');
    if (this.#buttons.querySelector(":focus-visible") && cursor instanceof SVGElement) cursor.focus();
  }

  #draw() {
    const [view, turn] = [this.#view, this.#turn];
    const playable = view.playable && !this.#sending;
    // The bot's opinions are about whole turns.
    const opinions = turn?.begun ? { hint: undefined, drawings: [] } : {};
    this.#board.show({ ...view, ...opinions, frame: turn?.frame ?? view.frame, playable, preferences: null });
    redraw(this.#buttons, ...(playable && turn?.begun ? [
      button({ key: "take-back-step", label: t("board.take-back"), icon: "undo", run: () => this.#takeBack() }, "icon-button"),
      button({ key: "confirm-turn", label: t("board.confirm"), run: () => this.#confirm(), disabled: !turn.move }, "button primary"),
    ] : []));
  }
}
