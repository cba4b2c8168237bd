// Keeps the server's engine on the position that the user is looking at. It searches only for as long as it is asked.

import { refusedAs } from "../api.js";
import { changeSettings, settings } from "../settings.js";
import { report } from "../ui/dialogs.js";

/** @import {Study} from "./study.js" */
/** @import {Lines} from "./types.js" */

export const mostLines = 5;

/** Milliseconds that a position must stay on the board, and that pass before a failed request is tried again. */
const debounce = 80;
const retryAfter = 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Repeats a request until its answer is the last, and through the failures that pass.
 * @param {() => Promise<any>} request
 * @param {(answer: any) => boolean} take Returns whether to stop.
 * @param {AbortSignal} until
 */
export async function keepAsking(request, take, until) {
  while (!until.aborted) {
    try {
      const answer = await request();
      if (until.aborted || take(answer)) return;
    } catch (error) {
      if (until.aborted) return;
      if (!refusedAs(error, "stale", "unreachable", "too-fast")) throw error;
      await sleep(retryAfter);
    }
  }
}

export class Engine {
  /** The id of the run that is asked, or "" for the game's own bot. */
  bot = "";
  /** @type {Lines | null} */
  found = null;
  /** The line that the pointer is on. */
  pointed = 0;
  #subject = "";
  /** @type {AbortController | null} */
  #asking = null;
  #study;
  #changed;

  /**
   * @param {Study} study
   * @param {() => void} changed
   */
  constructor(study, changed) {
    this.#study = study;
    this.#changed = changed;
  }

  get lines() {
    return Math.min(Math.max(Math.round(settings.lines), 1), mostLines);
  }

  /**
   * Forgets what was found in another position, and searches this one or stops.
   * @param {boolean} wanted
   */
  refresh(wanted) {
    const study = this.#study;
    const on = settings.engine && study.settled && study.readable;
    const subject = on ? [study.view.number, study.frame.ply, study.frame.position, this.lines, this.bot].join(" ") : "";
    if (subject !== this.#subject || !wanted) {
      this.#asking?.abort();
      this.#asking = null;
    }
    if (subject !== this.#subject) [this.found, this.pointed] = [null, 0];
    this.#subject = subject;
    if (on && wanted && !this.#asking && !this.found?.done) this.#search();
  }

  async #search() {
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    await sleep(debounce);
    try {
      await keepAsking(() => this.#study.ask("analyze", { lines: this.lines, bot: this.bot }, signal), (found) => {
        this.found = found;
        this.#changed();
        return Boolean(found.done);
      }, signal);
    } catch (error) {
      report(error);
      changeSettings({ engine: false });
    }
  }
}
