// What the page and the embedded board share: a table's board and status, kept up to date, seen and heard.

import { Adviser } from "../adviser.js";
import { boardFor } from "../board/boards.js";
import { chooseMove } from "../board/choice.js";
import { canFlip } from "../board/geometry.js";
import { moveName } from "../board/named-moves.js";
import { html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { subject } from "../names.js";
import { botDelay, isFlipped, setFlipped, settings, watchSettings } from "../settings.js";
import { ownSeat } from "../my-games.js";
import { report } from "./dialogs.js";
import { showResult, tellChanges, tellNotice } from "./news.js";
import { statusCard, statusOf } from "./status.js";

/** @import {View} from "../board/board.js" */
/** @import {Table} from "../table.js" */
/** @import {Move, State} from "../types.js" */

export class Stage {
  status = html("div", { class: "status-slot" });
  /** What a screen reader hears as the game goes on. */
  announcer = html("p", { class: "unseen", "aria-live": "polite" });
  #table;
  #drawAround;
  #embedded;

  /**
   * @param {Table} table
   * @param {AbortSignal} until
   * @param {() => void} drawAround Draws the rest of the screen.
   * @param {(why: unknown) => void} gone
   * @param {{side: number}} [embedded] For a board in another page, where a dialog would take the reader's focus. It has a side at the bottom.
   */
  constructor(table, until, drawAround, gone, embedded) {
    this.#embedded = embedded;
    this.#table = table;
    this.#drawAround = drawAround;
    this.adviser = new Adviser(table, () => until.aborted || this.draw(), report);
    const submit = (/** @type {Move[]} */ moves) => this.#submit(moves);
    this.board = boardFor(table.game, this.#view(), submit);
    table.listener = {
      changed: (before) => {
        this.draw();
        this.#react(before, until);
      },
      notice: (notice) => tellNotice(table, notice),
      gone,
    };
    const setDelay = () => table.hosting && table.online && table.state.pace !== botDelay() && table.send("bots", { pace: botDelay() }).catch(report);
    setDelay();
    watchSettings(() => {
      this.draw();
      setDelay();
    }, until);
  }

  /** The seat at the bottom, before any flip. */
  get bottom() {
    return this.#embedded?.side ?? ownSeat(this.#table.state);
  }

  get flipped() {
    return canFlip(this.#table.game.layout) && isFlipped(this.#table.state.table);
  }

  draw() {
    const { adviser } = this;
    const table = this.#table;
    adviser.refresh();
    this.board.show(this.#view());
    const status = statusOf(table);
    if (adviser.hinting) status.detail = adviser.analysis?.move ? t("status.hint", { move: adviser.analysis.move.text }) : t("insight.working");
    redraw(this.status, statusCard(status));
    const { last } = table.frame;
    const news = [last && t("status.played", { name: subject(table, last.seat), move: last.dice ? moveName(last) : last.text }), status.headline, status.detail].filter(Boolean).join(" ");
    if (this.announcer.textContent !== news) this.announcer.textContent = news;
    this.#drawAround();
  }

  /** @returns {View} */
  #view() {
    const { frame, playable } = this.#table;
    const { hinting, analysis, showingPolicy, preferences } = this.adviser;
    return {
      frame, playable, bottom: this.bottom, flipped: this.flipped, attacks: settings.attacks,
      hint: hinting ? analysis?.move : undefined,
      preferences: showingPolicy ? preferences : null,
    };
  }

  /** @param {Move[]} moves */
  async #submit(moves) {
    const table = this.#table;
    const { rev } = table.state;
    const chosen = await chooseMove(table.game, moves);
    if (chosen) await table.send("move", { rev, move: chosen.text }).catch(report);
  }

  /**
   * @param {State} before
   * @param {AbortSignal} until
   */
  #react(before, until) {
    const table = this.#table;
    const { state } = table;
    if (state === before) return;
    if (this.flipped && ownSeat(state) !== ownSeat(before)) setFlipped(state.table, false); // a new side starts the right way up
    tellChanges(table, before);
    if (!this.#embedded) showResult(table, before, () => this.board.settled().then(() => !until.aborted));
  }
}
