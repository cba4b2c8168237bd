// A table's socket, which comes back by itself after a drop or a phone's sleep.

import { Refusal, refusedAs, unreachable } from "./api.js";
import { openSocket } from "./transport.js";

/** @import {Notice, State, Ticket} from "./types.js" */

const pingEvery = 15000;
const pingTimeout = 5000;
/** Milliseconds without an answer after which the user is told. */
const slowAfter = 1000;

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} [state]
 * @property {(notice: Notice) => void} [notice]
 * @property {(slow: boolean) => void} [slow] Whether an answer is overdue.
 * @property {() => void} [dropped] It is trying again.
 * @property {(why: unknown) => void} [gone] The table is no more, is no longer ours, or cannot be read.
 */

export class Connection {
  /** @type {import("./transport.js").Socket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Refusal) => void}>} */
  #pending = new Map();
  #closed = new AbortController();
  #lastID = 0;
  #heard = 0;
  #failures = 0;
  #retry = 0;
  #slow = false;
  #ticket;
  #listener;

  /**
   * @param {Ticket} ticket
   * @param {Listener} listener
   */
  constructor(ticket, listener) {
    this.#ticket = ticket;
    this.#listener = listener;
    const { signal } = this.#closed;
    const check = () => this.#check();
    const heartbeat = setInterval(check, pingEvery);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    document.addEventListener("visibilitychange", check, { signal });
    addEventListener("online", check, { signal });
    this.#open();
  }

  /**
   * @param {string} type
   * @param {object} [keys]
   * @returns {Promise<any>} The reply's result.
   */
  send(type, keys = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#socket?.isOpen()) throw unreachable();
      const id = ++this.#lastID;
      this.#pending.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...keys, type, id }));
      if (type !== "analyze" && type !== "policy") setTimeout(() => this.#pending.has(id) && this.#overdue(), slowAfter);
    });
  }

  close() {
    this.#closed.abort();
    this.#discard();
  }

  #open() {
    clearTimeout(this.#retry);
    this.#socket = openSocket(this.#ticket.table, {
      opened: () => this.#greet(),
      message: (text) => this.#receive(JSON.parse(text)),
      // A dismissal may be for one tab too many. Coming straight back would dismiss another.
      closed: (dismissed) => this.#drop(dismissed ? pingEvery : undefined),
    });
  }

  async #greet() {
    try {
      await this.send("hello", { token: this.#ticket.token });
      this.#failures = 0;
    } catch (error) {
      if (!refusedAs(error, "not-found", "bad-token", "unknown-game", "storage-failed")) return;
      this.close();
      this.#listener.gone?.(error);
    }
  }

  /** @param {any} message */
  #receive(message) {
    this.#heard++;
    this.#setSlow(false);
    if (message.type === "state") this.#listener.state?.(message);
    if (message.type === "declined" || message.type === "lapsed") this.#listener.notice?.(message);
    if (message.type === "reply") this.#pending.get(message.id)?.resolve(message.result);
    if (message.type === "error") this.#pending.get(message.id)?.reject(new Refusal(message.error));
    this.#pending.delete(message.id);
  }

  #overdue() {
    if (this.#slow) return;
    this.#setSlow(true);
    this.#check();
  }

  /** @param {boolean} slow */
  #setSlow(slow) {
    if (slow === this.#slow) return;
    this.#slow = slow;
    this.#listener.slow?.(slow);
  }

  /** A socket can look open long after its network has gone, so it has to answer. */
  #check() {
    if (document.hidden) return;
    const socket = this.#socket;
    if (!socket) return this.#open();
    const heard = this.#heard;
    this.send("ping").catch(() => {});
    setTimeout(() => this.#socket === socket && this.#heard === heard && this.#drop(), pingTimeout);
  }

  #drop(wait = Math.min(4000, 250 * 2 ** this.#failures++)) {
    this.#discard();
    this.#retry = setTimeout(() => this.#open(), wait);
    this.#listener.dropped?.();
  }

  #discard() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = null;
    for (const { reject } of this.#pending.values()) reject(unreachable());
    this.#pending.clear();
  }
}
