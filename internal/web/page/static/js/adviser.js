// Asks a bot what it thinks of the position on the board: its move, its scores and its policy.

import { refusedAs } from "./api.js";
import { settings } from "./settings.js";

/** @import {Table} from "./table.js" */
/** @import {Analysis} from "./types.js" */

/** Milliseconds that a position must stay on the board, so that someone who skims a game sets no bot to work. */
const debounce = 80;

export class Adviser {
  /** Whether the user has asked for a hint in this position. */
  hinting = false;
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Record<string, number> | null} */
  preferences = null;
  /**
   * Each seat's expected share of the points, kept while the next are worked out so that the bar does not jump.
   * @type {number[] | null}
   */
  shares = null;
  /** @type {Set<string>} */
  #asked = new Set();
  #subject = "";
  /** The run that the user has picked, which holds while the same run is seated. */
  #choice = { bot: "", seated: "" };
  #table;
  #changed;
  #failed;

  /**
   * @param {Table} table
   * @param {() => void} changed
   * @param {(error: unknown) => void} failed
   */
  constructor(table, changed, failed) {
    this.#table = table;
    this.#changed = changed;
    this.#failed = failed;
  }

  /** The id of the bot that is asked, or "" for the game's own. Who plays against a run of their own wants to know what that run thinks. */
  get bot() {
    const { game, state } = this.#table;
    const run = game.bots.find(({ id, kind }) => kind === "run" && state.seats.some(({ bot }) => bot === id));
    const seated = this.runs.find(({ name }) => name === run?.name)?.id ?? "";
    if (seated !== this.#choice.seated) this.#choice = { bot: seated, seated };
    return this.#choice.bot;
  }

  set bot(bot) {
    this.#choice.bot = bot;
  }

  /** The user's own runs, once each. */
  get runs() {
    const runs = this.#table.game.bots.filter(({ kind }) => kind === "run");
    return runs.filter((run) => run === runs.find(({ name }) => name === run.name));
  }

  /** What the chosen bot is able to tell. */
  get abilities() {
    return this.runs.find(({ id }) => id === this.bot) ?? this.#table.game;
  }

  get evaluating() {
    return settings.evaluation && this.#table.advisable && Boolean(this.abilities.evaluates);
  }

  get showingPolicy() {
    return settings.policy && this.#table.advisable && Boolean(this.abilities.policy);
  }

  hint() {
    this.hinting = true;
    if (!this.analysis) this.#asked.delete("analyze"); // which may have failed
    this.#changed();
  }

  /** Forgets what was said of another position, and asks for what is now wanted. */
  refresh() {
    const { frame, online, state } = this.#table;
    const subject = [this.bot, frame.ply, frame.position, state.outcome?.reason].join(" ");
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#asked.clear();
      this.hinting = false;
      this.analysis = this.preferences = null;
    }
    if (!online) return this.#asked.clear();
    if (this.hinting || this.evaluating) {
      this.#ask("analyze", (/** @type {Analysis} */ analysis) => {
        this.analysis = analysis;
        this.shares = analysis.scores?.map((score, _, all) => score / (all.length / 2)) ?? null;
      });
    }
    if (this.showingPolicy && frame.legal.length > 0) {
      this.#ask("policy", ({ preferences }) => {
        this.preferences = preferences;
      });
    }
  }

  /**
   * @param {string} type
   * @param {(result: any) => void} take
   */
  async #ask(type, take) {
    if (this.#asked.has(type)) return;
    this.#asked.add(type);
    const subject = this.#subject;
    await new Promise((resolve) => setTimeout(resolve, debounce));
    if (subject !== this.#subject) return;
    try {
      const result = await this.#table.send(type, { ply: this.#table.frame.ply, bot: this.bot || undefined });
      if (subject !== this.#subject) return;
      take(result);
    } catch (error) {
      if (subject !== this.#subject || refusedAs(error, "cancelled", "unreachable")) return;
      this.hinting = false;
      this.#failed(error);
    }
    this.#changed();
  }
}
