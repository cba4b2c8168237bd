// One table as this device knows it: the server's last word, and the ply that the user is looking at.

import { Connection } from "./connection.js";

/** @import {Frame, Game, Notice, State, Ticket} from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(before: State) => void} changed With the state as it was.
 * @property {(notice: Notice) => void} notice
 * @property {(why: unknown) => void} gone
 */

/** Milliseconds. */
const reactionTime = 800;

export class Table {
  online = true;
  /** Whether the server is late with an answer. */
  slow = false;
  /** @type {Listener | null} */
  listener = null;
  /** @type {Frame | null} */
  #viewed = null;
  /**
   * The ply asked for, which quick steps through the list count from; null for the present.
   * @type {number | null}
   */
  #wanted = null;
  /** When the state came, and when its offer did, by performance.now(). */
  #stateTime = performance.now();
  #offerTime = -Infinity;
  #connection;

  /**
   * Connects, and waits for the first state.
   * @param {Ticket} ticket
   * @param {Game[]} games
   * @param {AbortSignal} until
   * @returns {Promise<Table>}
   */
  static open(ticket, games, until) {
    return new Promise((resolve, reject) => {
      /** @type {Table | undefined} */
      let table;
      const connection = new Connection(ticket, {
        state(state) {
          if (table) return table.#update(state);
          table = new Table(ticket, connection, state, games.find(({ id }) => id === state.game) ?? games[0]);
          resolve(table);
        },
        dropped() {
          if (!table) return;
          table.online = false;
          table.listener?.changed(table.state);
        },
        slow(slow) {
          if (!table) return;
          table.slow = slow;
          table.listener?.changed(table.state);
        },
        notice: (notice) => table?.listener?.notice(notice),
        gone: (why) => (table ? table.listener?.gone(why) : reject(why)),
      });
      until.addEventListener("abort", () => {
        if (table) table.listener = null;
        connection.close();
      });
    });
  }

  /**
   * @param {Ticket} ticket
   * @param {Connection} connection
   * @param {State} state
   * @param {Game} game
   */
  constructor({ table, token }, connection, state, game) {
    this.ticket = { table, token };
    this.#connection = connection;
    this.state = state;
    this.game = game;
  }

  /** The position on the board. */
  get frame() {
    return this.#viewed ?? this.state.frame;
  }

  /** Whether that is the present one. */
  get live() {
    return !this.#viewed;
  }

  get mySeats() {
    return this.state.seats.flatMap(({ member }, seat) => (member === this.state.you ? [seat] : []));
  }

  /** The first seat that waits for a player, or -1. */
  get vacancy() {
    const { seats, frame, outcome } = this.state;
    return seats.findIndex(({ member, bot }, seat) => !member && !bot && (outcome || !frame.places?.[seat]));
  }

  get hosting() {
    return this.state.host === this.state.you;
  }

  /** Whether the user may undo, redo and restart: a player, or the host of a game among bots. */
  get mayUndo() {
    return this.online && (this.mySeats.length > 0 || (this.hosting && this.state.seats.every(({ bot }) => bot)));
  }

  /** Whether the user may ask for a new game, which someone whose seat was given away may too. */
  get mayRestart() {
    return this.mayUndo || (this.online && this.state.seats.some(({ former }) => former === this.state.you));
  }

  /** Who has each seat, or who had it when it got home or the game ended. */
  get players() {
    const { players, seats, members } = this.state;
    return players ?? seats.map(({ member, bot }) => ({ member, bot, name: members.find(({ id }) => id === member)?.name }));
  }

  /** The seats that the user plays, or has played to the end. */
  get playedSeats() {
    return this.players.flatMap(({ member }, seat) => (member === this.state.you ? [seat] : []));
  }

  /** Whether the offer is so new that a press was probably meant for what stood in its place. */
  get offerIsNew() {
    return performance.now() - this.#offerTime < reactionTime;
  }

  /**
   * Without a connection it is taken to run on, as the server's may.
   * @param {number} seat
   */
  clockRuns(seat) {
    return Boolean(this.state.clock?.running) && this.state.frame.mover === seat;
  }

  /**
   * @param {number} seat
   * @returns {number} Milliseconds.
   */
  timeLeft(seat) {
    const used = this.clockRuns(seat) ? performance.now() - this.#stateTime : 0;
    return Math.max(0, (this.state.clock?.left[seat] ?? 0) - used);
  }

  get myTurn() {
    return !this.state.outcome && !this.state.frame.rolling && this.mySeats.includes(this.state.frame.mover);
  }

  get playable() {
    return this.online && this.live && this.myTurn;
  }

  /** Whether the room lets its players ask the bot. */
  get advisable() {
    return !this.state.room || this.state.room.hints || this.state.outcome !== null;
  }

  /**
   * @param {string} type
   * @param {object} [keys]
   */
  send(type, keys) {
    return this.#connection.send(type, keys);
  }

  /**
   * Sends a message that answers the present revision.
   * @param {string} type
   * @param {object} [keys]
   */
  act(type, keys) {
    return this.send(type, { ...keys, rev: this.state.rev });
  }

  /** @param {number} plies */
  step(plies) {
    return this.view((this.#wanted ?? this.state.frame.ply) + plies);
  }

  /** @param {number} ply */
  async view(ply) {
    const within = Math.max(0, Math.min(ply, this.state.moves.length));
    const wanted = within === this.state.frame.ply ? null : within;
    this.#wanted = wanted;
    try {
      const frame = wanted === null ? null : await this.send("view", { ply: wanted });
      if (this.#wanted !== wanted) return;
      this.#viewed = frame;
    } catch (error) {
      this.#wanted = this.#viewed?.ply ?? null;
      throw error;
    }
    this.listener?.changed(this.state);
  }

  /** @param {State} state */
  #update(state) {
    const before = this.state;
    // Someone who is looking back is left there while the game merely goes on.
    const wentOn = state.frame.ply > before.frame.ply && (this.#wanted ?? Infinity) < before.frame.ply;
    if (state.rev !== before.rev && !wentOn) this.#viewed = this.#wanted = null;
    this.#stateTime = performance.now();
    if (state.offer && state.offer.id !== before.offer?.id) {
      this.#offerTime = this.#stateTime;
      setTimeout(() => this.listener?.changed(this.state), reactionTime + 20);
    }
    this.state = state;
    this.online = true;
    this.listener?.changed(before);
  }
}
