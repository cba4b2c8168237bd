// The games that this browser has a place at, newest first, so that it can go back to them.

import { Connection } from "./connection.js";
import { countMoves } from "./moves.js";
import { winnerOf } from "./names.js";
import { askToPersist, recallList, remember } from "./storage.js";

/** @import {Piece, Player, State, Ticket} from "./types.js" */

/**
 * @typedef {object} Summary What the start screen shows of a game.
 * @property {string} game
 * @property {string} room Its name, or "" for a private table.
 * @property {string[]} bots
 * @property {Piece[]} pieces
 * @property {number} bottom
 * @property {number} plies Undone ones too.
 * @property {number} [moves] As people count them. The first release did not store it.
 * @property {boolean} over
 * @property {(Player & {seat: number, you: boolean}) | null} [winner] Null for a draw. Earlier releases did not store it.
 * @property {number} time When the game last changed.
 */
/**
 * @typedef {object} Notes
 * @property {Summary} [summary]
 * @property {boolean} [pasted] The game begins at a position of the user's, which is worth keeping even with no moves.
 * @property {string} [password] The room's, to be shown with the invitation.
 * @property {string[]} [earlier] The table's earlier games that have been listed already.
 */
/** @typedef {Ticket & Notes} MyGame */

const most = 100;

/**
 * @param {"tables" | "leaving"} key
 * @param {string} table
 */
const without = (key, table) => recallList(key).filter((entry) => entry.table !== table);

/** @returns {MyGame[]} */
export const myGames = () => recallList("tables");

/** @param {string} table */
export const ticketFor = (table) => myGames().find((entry) => entry.table === table);

/**
 * Whether there is anything to come back to.
 * @param {MyGame} entry
 */
export const worthKeeping = ({ summary, pasted }) => Boolean(summary && (summary.plies > 0 || summary.room || pasted));

/** @param {MyGame} entry */
export function rememberGame(entry) {
  const list = [entry, ...without("tables", entry.table)];
  remember("tables", list);
  if (list.length <= most) return;
  const older = list.slice(1);
  abandon(older.findLast((other) => !worthKeeping(other)) ?? older.findLast(({ summary }) => summary?.over) ?? list[most]);
}

/**
 * The user's seat, which is drawn at the bottom.
 * @param {State} state
 */
export function ownSeat({ seats, players, you }) {
  const places = [players?.findIndex(({ member }) => member === you), seats.findIndex(({ member }) => member === you), seats.findIndex(({ former }) => former === you)];
  return places.find((seat) => seat !== undefined && seat >= 0) ?? 0;
}

/** @param {State} state */
function winnerIn({ outcome, players = [], you }) {
  if (!outcome) return undefined;
  const seat = winnerOf(outcome);
  return seat < 0 ? null : { ...players[seat], seat, you: players[seat]?.member === you && players.filter(({ member }) => member === you).length === 1 };
}

/**
 * @param {State} state
 * @param {Summary} [before]
 * @returns {Summary}
 */
function summaryOf(state, before) {
  const progress = { pieces: state.frame.pieces, plies: state.moves.length, over: state.outcome !== null };
  const unchanged = before && JSON.stringify([before.pieces, before.plies, before.over]) === JSON.stringify(Object.values(progress));
  return {
    ...progress,
    game: state.game,
    room: state.room?.name ?? "",
    bots: (state.players ?? state.seats).flatMap(({ bot }) => (bot ? [bot] : [])),
    bottom: ownSeat(state),
    moves: countMoves(state.moves.slice(0, state.frame.ply)),
    winner: winnerIn(state),
    time: unchanged ? before.time : Date.now(),
  };
}

/**
 * Also lists the games that the table has replaced by new ones since the user last looked. Its token opens them.
 * @param {State} state
 * @param {Ticket} admitted The ticket that the page came with, for a browser whose storage has been cleared since.
 */
export function noteProgress(state, admitted) {
  /** @type {MyGame} */
  const ticket = ticketFor(state.table) ?? admitted;
  const { token, password, summary, earlier = [] } = ticket;
  const replaced = summary ? (state.earlier ?? []).filter((table) => !earlier.includes(table)) : [];
  for (const table of replaced) {
    rememberGame({ table, token, password, summary });
    refreshSummary({ table, token });
  }
  rememberGame({ ...ticket, summary: summaryOf(state, summary), earlier: state.earlier });
  if (state.moves.length > 0) askToPersist();
}

/**
 * Asks how a game stands, since it may have gone on while the user was away.
 * @param {Ticket} ticket
 */
function refreshSummary(ticket) {
  const connection = new Connection(ticket, {
    state(state) {
      connection.close();
      remember("tables", myGames().map((entry) => (entry.table === ticket.table ? { ...entry, summary: summaryOf(state, entry.summary) } : entry)));
    },
  });
}

/** @param {string} table */
export const forget = (table) => remember("tables", without("tables", table));

/**
 * Forgets a game, and tells the server, which frees its seats or deletes it. The ticket is kept until the server has heard.
 * @param {Ticket} ticket
 */
export function abandon({ table, token }) {
  remember("leaving", [...without("leaving", table), { table, token }]);
  forget(table);
  leave({ table, token });
}

/** @param {Ticket} ticket */
function leave(ticket) {
  const done = () => {
    connection.close();
    remember("leaving", recallList("leaving").filter(({ token, table }) => token !== ticket.token || table !== ticket.table));
  };
  // If the message is lost, the connection comes back and it is sent again.
  const connection = new Connection(ticket, { state: () => connection.send("leave").then(done, () => {}), gone: done });
}

/** Tells the server what an earlier visit could not. */
export const finishLeaving = () => recallList("leaving").forEach(leave);
