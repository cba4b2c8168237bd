// Practising a problem: the user moves, the bot defends, and the study stays as it is.

import { namedMoves } from "../board/named-moves.js";
import { t } from "../i18n.js";
import { endingName, seatName } from "../names.js";
import { play } from "../sound.js";
import { report } from "../ui/dialogs.js";
import { placeIn, rememberStudy } from "./my-studies.js";

/** @import {Move} from "../types.js" */
/** @import {Status} from "../ui/status.js" */
/** @import {Study} from "./study.js" */
/** @import {Attempt, StudyFrame} from "./types.js" */

const texts = /** @type {const} */ ({
  win: { task: "practice.win", kept: "practice.win-kept", failed: "practice.win-lost" },
  draw: { task: "practice.draw", kept: "practice.draw-kept", failed: "practice.draw-lost" },
});

/** @param {Attempt["verdict"]} verdict */
const finishes = (verdict) => verdict === "solved" || verdict === "followed";

export class Practice {
  thinking = false;
  /** @type {Move | undefined} */
  hint;
  /**
   * How the problem stood before the user's first move, and after each.
   * @type {{moves: string[], attempt: Attempt}[]}
   */
  #turns = [];
  #study;
  #changed;

  /**
   * @param {Study} study
   * @param {() => void} changed Shows the frame.
   */
  constructor(study, changed) {
    this.#study = study;
    this.#changed = changed;
    this.number = study.view.number;
    /** @type {StudyFrame} */
    this.frame = study.frame;
  }

  /** The user's seat, once it is known. */
  get solver() {
    return this.#turns[0]?.attempt.solver;
  }

  get playable() {
    const verdict = this.#turns.at(-1)?.attempt.verdict;
    return this.#turns.length > 0 && !this.thinking && verdict !== "failed" && !finishes(verdict);
  }

  /**
   * Makes a move, or with none begins.
   * @param {string} [move]
   */
  async advance(move) {
    const study = this.#study;
    const moves = move === undefined ? [] : [...(this.#turns.at(-1)?.moves ?? []), move];
    this.thinking = true;
    this.hint = undefined;
    this.#changed();
    try {
      /** @type {Attempt} */
      const attempt = await study.ask("practise", { moves });
      this.#turns.push({ moves: [...moves, ...attempt.frames.slice(1).flatMap(({ last }) => last?.text ?? [])], attempt });
      for (const [i, frame] of attempt.frames.entries()) {
        this.frame = { ...frame, leap: i === 0 && move === undefined };
        this.#changed();
      }
      if (finishes(attempt.verdict)) rememberStudy({ study: study.id, solved: [...new Set(placeIn(study.id).solved).add(this.number)] });
      if (finishes(attempt.verdict) || attempt.verdict === "failed") play(attempt.verdict === "failed" ? "end" : "win");
    } finally {
      this.thinking = false;
      this.#changed();
    }
  }

  /**
   * Takes moves back.
   * @param {number} turns How many are left.
   * @param {Move} [hint]
   */
  #back(turns, hint) {
    this.#turns.length = turns;
    this.frame = this.#turns[turns - 1].attempt.frames.at(-1) ?? this.frame;
    this.hint = hint;
    this.#changed();
  }

  /** @returns {Status} */
  get status() {
    const study = this.#study;
    const { game, view } = study;
    const turns = this.#turns.length;
    const attempt = this.#turns.at(-1)?.attempt;
    if (this.thinking) return { mood: "thinking", headline: t("insight.working") };
    if (!attempt) return { mood: "alert", headline: t("link.lost"), actions: [{ key: "retry", label: t("practice.retry"), run: () => this.advance().catch(report) }] };
    const { solver, goal, stated, verdict, better } = attempt;
    const { ending, mover } = this.frame;
    const detail = ending && endingName(game, ending, mover);
    const retry = turns > 1 && { key: "retry", label: t("practice.retry"), run: () => this.#back(turns - 1) };
    const restart = turns > 1 && { key: "restart", label: t("action.restart"), run: () => this.#back(1) };
    const next = view.number < view.count && { key: "next-problem", label: t("practice.next"), run: () => study.openGame(view.number + 1).catch(report) };
    if (verdict === "solved") return { mood: "over", headline: t("practice.solved"), detail, actions: [next, restart] };
    if (verdict === "followed") return { mood: "over", headline: t("practice.followed"), detail: t("practice.unconfirmed"), actions: [next, restart] };
    const show = better && { key: "show", label: t("practice.show"), run: () => this.#back(turns - 1, better) };
    if (verdict === "failed") return { mood: "alert", headline: t(texts[goal].failed), detail, actions: [retry, show, turns > 2 && restart] };
    if (show) return { mood: "mine", headline: t("practice.strayed"), detail: t("practice.unclear"), actions: [retry, show] };
    const task = t(texts[goal].task, { seat: seatName(game, solver) });
    const buttons = namedMoves(this.frame).map(({ key, label, move }) => ({ key, label, run: () => this.advance(move.text).catch(report) }));
    return {
      mood: "mine",
      headline: verdict ? t(verdict === "kept" ? texts[goal].kept : "practice.unclear") : task,
      detail: this.hint ? t("status.hint", { move: this.hint.text }) : verdict ? task : `${t(stated ? "practice.by-file" : "practice.by-bot")} · ${t("status.your-move")}`,
      actions: [...buttons, restart],
    };
  }
}
