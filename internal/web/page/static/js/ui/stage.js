// What the page and the embedded board share: a table's board and status, kept up to date, seen and heard.

import { Adviser } from "../adviser.js";
import { pieceIcon } from "../art/pieces.js";
import { Board } from "../board/board.js";
import { TextBoard } from "../board/text-board.js";
import { html, redraw } from "../dom.js";
import { named, t } from "../i18n.js";
import { subject } from "../names.js";
import { botPace, lookOf, settings, watchSettings } from "../settings.js";
import { play } from "../sound.js";
import { ask, closeDialogs, report, toast } from "./dialogs.js";
import { openEnding } from "./ending.js";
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

  /**
   * @param {Table} table
   * @param {AbortSignal} until
   * @param {() => void} drawAround Draws the rest of the screen.
   * @param {(why: unknown) => void} gone
   */
  constructor(table, until, drawAround, gone) {
    this.#table = table;
    this.#drawAround = drawAround;
    this.adviser = new Adviser(table, () => until.aborted || this.draw(), report);
    const submit = (/** @type {Move[]} */ moves) => this.#submit(moves);
    this.board = table.game.layout.kind === "text" ? new TextBoard(submit) : new Board(table.game, this.#view(), submit);
    table.listener = {
      changed: (before) => {
        this.draw();
        this.#react(before, until);
      },
      declined: (_, seat) => table.mySeats.includes(seat) || toast(t("offer.declined", { name: subject(table, seat) })),
      gone,
    };
    const setPace = () => table.hosting && table.online && table.state.pace !== botPace() && table.send("bots", { pace: botPace() }).catch(report);
    setPace();
    watchSettings(() => {
      this.draw();
      setPace();
    }, until);
  }

  /** The seat at the bottom, before any flip. */
  get bottom() {
    const { mySeats, state } = this.#table;
    return mySeats[0] ?? Math.max(0, state.seats.findIndex(({ former }) => former === state.you));
  }

  get flipped() {
    return settings.flipped === this.#table.state.table;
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
    const news = [last && t("status.played", { name: subject(table, last.seat), move: last.text }), status.headline, status.detail].filter(Boolean).join(" ");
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
    const order = ["queen", "rook", "bishop", "knight"];
    const promotions = moves.map((move) => ({ move, kind: move.promotion ?? "" })).sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
    const chosen = moves.length === 1 ? moves[0] : await ask("promotion", t("board.promote"), promotions.map(({ move, kind }) =>
      ({ key: kind, value: move, style: "promotion-choice", content: [pieceIcon(lookOf(table.game), kind, move.seat), named("piece", kind)] })));
    if (chosen) await table.send("move", { rev, move: chosen.text }).catch(report);
  }

  /**
   * Makes known what has just happened.
   * @param {State} before
   * @param {AbortSignal} until
   */
  async #react(before, until) {
    const table = this.#table;
    const { state } = table;
    if (state === before) return;
    if (state.offer?.waiting.includes(state.you) && state.offer.id !== before.offer?.id) {
      closeDialogs(".ending");
      play("notice");
    }
    if (!table.live && table.myTurn && state.rev !== before.rev) {
      toast(t("status.your-move")); // since the board, which shows the past, has not moved
      play("notice");
    }
    for (const { id, name } of state.members) {
      if (before.members.some((member) => member.id === id)) continue;
      if (state.room?.open === 0) closeDialogs(".invitation");
      toast(t("room.joined", { name }));
      play("notice");
    }
    if (!state.outcome) {
      closeDialogs(".ending");
      const finisher = state.frame.places?.findIndex((place, seat) => place > 0 && !before.frame.places?.[seat]) ?? -1;
      if (finisher >= 0) toast(t("status.finished", { name: subject(table, finisher), place: state.frame.places?.[finisher] ?? 0 }));
    } else if (!before.outcome) {
      await this.board.settled();
      if (!until.aborted && table.state.outcome) openEnding(table, table.state.outcome);
    }
  }
}
