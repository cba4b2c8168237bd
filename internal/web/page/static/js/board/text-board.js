// The board of a game that has no layout: its text, and a button for each move.

import { html, redraw } from "../dom.js";
import { percent } from "../i18n.js";

/** @import {Submit, View} from "./board.js" */

export class TextBoard {
  element = html("div", { class: "board text-board" });
  #submit;

  /** @param {Submit} submit */
  constructor(submit) {
    this.#submit = submit;
  }

  /** @param {View} view */
  show({ frame, playable, hint, preferences }) {
    redraw(this.element,
      html("pre", {}, frame.text ?? frame.position),
      html("div", { class: "row wrap" }, ...frame.legal.map((move) =>
        html("button", { class: move.text === hint?.text ? "button primary" : "button", disabled: !playable, "data-key": move.text, onclick: ({ detail }) => detail > 1 || this.#submit([move]) },
          move.text, preferences && html("small", {}, percent(preferences[move.text] ?? 0))))));
  }

  /** Nothing moves here, so there is nothing to wait for. */
  async settled() {}
}
