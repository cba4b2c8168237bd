// The page's addresses: / is the start, /room/ID a room, and /#ID a private table.

import { shelve } from "./shelf.js";

/** The table that the address names, or "". */
export const addressedTable = () => location.pathname.match(/^\/room\/([^/]+)/)?.[1] ?? location.hash.slice(1);

export const addressIsRoom = () => location.pathname.startsWith("/room/");

/**
 * @param {string} table
 * @param {boolean} room
 */
export const addressOf = (table, room) => (room ? `/room/${table}` : `/#${table}`);

/**
 * Shows another screen.
 * @param {string} address
 * @param {{invite?: boolean, replace?: boolean}} [how] Whether to offer the invitation, and to leave no way back.
 */
export function go(address, { invite = false, replace = false } = {}) {
  if (replace || address === location.pathname + location.hash) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate", { state: { invite } }));
}

/**
 * Keeps a ticket, and goes to its table.
 * @param {import("./types.js").Ticket} ticket
 * @param {boolean} room
 * @param {boolean} [invite]
 */
export function enter(ticket, room, invite) {
  shelve(ticket);
  go(addressOf(ticket.table, room), { invite });
}
