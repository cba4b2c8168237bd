// The games that this browser has a place at, newest first, so that it can go back to them.

import { Connection } from "./connection.js";
import { recall, remember } from "./storage.js";

/** @import {Piece, State, Ticket} from "./types.js" */

/**
 * @typedef {object} Glimpse What the start screen shows of a game.
 * @property {string} game
 * @property {string} room Its name, or "" for a private table.
 * @property {string[]} bots
 * @property {Piece[]} pieces
 * @property {number} bottom
 * @property {number} plies
 * @property {boolean} over
 * @property {number} time
 */
/** @typedef {Ticket & {glimpse?: Glimpse}} Shelved */

const most = 30;

/** @returns {Shelved[]} */
export function shelved() {
  const list = recall("tables");
  return Array.isArray(list) ? list : [];
}

/** @param {string} table */
export const ticketFor = (table) => shelved().find((entry) => entry.table === table);

/** @param {Shelved} entry */
export function shelve(entry) {
  const list = [entry, ...shelved().filter(({ table }) => table !== entry.table)];
  remember("tables", list);
  if (list.length <= most) return;
  const spent = list.slice(1).findLast(({ glimpse }) => !glimpse?.plies || glimpse.over);
  abandon(spent ?? list[most]);
}

/**
 * @param {State} state
 * @param {number} bottom
 */
export function noteProgress(state, bottom) {
  const ticket = ticketFor(state.table);
  if (!ticket) return;
  const glimpse = {
    game: state.game,
    room: state.room?.name ?? "",
    bots: state.seats.flatMap(({ bot }) => (bot ? [bot] : [])),
    pieces: state.frame.pieces,
    bottom,
    plies: state.moves.length,
    over: state.outcome !== null,
    time: Date.now(),
  };
  shelve({ ...ticket, glimpse });
}

/** @param {string} table */
export function forget(table) {
  remember("tables", shelved().filter((entry) => entry.table !== table));
}

/**
 * Forgets a game and tells the server, which frees its seats or deletes it.
 * @param {Ticket} ticket
 */
export function abandon(ticket) {
  forget(ticket.table);
  const close = () => connection.close();
  const connection = new Connection(ticket, { state: () => connection.send("leave").then(close, close), dropped: close });
}
