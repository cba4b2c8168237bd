// The page's addresses: / is the start, /room/ID a room, /#ID a private table, and /#study-ID a study.
// In a published page, / stands for the address that it was opened at.

import { published } from "./place.js";
import { rememberGame } from "./my-games.js";
import { dismiss } from "./ui/dialogs.js";

/** @typedef {{invite?: boolean, wantsSeat?: boolean, fresh?: boolean}} Arrival Whether the user has just opened a room, asked for a seat in one, or opened a file. */

/** @type {(arrival: Arrival) => void} */
let showScreen = () => {};
let shown = "";
let onDialogEntry = false;

const path = () => (published ? "/" : location.pathname);
const address = () => path() + location.hash;

/**
 * An address as the browser takes it.
 * @param {string} to
 */
export const hrefOf = (to) => (published ? location.pathname + to.slice(1) : to);

/** The table that the address names, or "". */
export const addressedTable = () => path().match(/^\/room\/([^/]+)/)?.[1] ?? location.hash.slice(1);

/** The study that the address names, if any. */
export const addressedStudy = () => location.hash.match(/^#study-(\w+)/)?.[1];

/** @param {string} study */
export const studyAddress = (study) => `/#study-${study}`;

export const addressIsRoom = () => path().startsWith("/room/");

/**
 * @param {string} table
 * @param {boolean} room
 */
export const addressOf = (table, room) => (room ? `/room/${table}` : `/#${table}`);

/** @param {Arrival} arrival */
function arrive(arrival) {
  shown = address();
  onDialogEntry = Boolean(history.state?.dialog);
  showScreen(arrival);
}

/**
 * Shows the screen that the address names, now and whenever that changes.
 *
 * So that Back closes a dialog, the first one on a screen adds an entry to the history, at the same address. The entry
 * outlives the dialog: Back then passes over it, and the next screen takes its place.
 * @param {typeof showScreen} show
 */
export function startRouting(show) {
  showScreen = show;
  const topDialog = () => [...document.querySelectorAll("dialog")].findLast(({ open }) => open);
  const addEntry = () => {
    if (!onDialogEntry) history.pushState({ dialog: true }, "");
    onDialogEntry = true;
  };
  addEventListener("dialogopen", addEntry);
  addEventListener("popstate", () => {
    const dialog = topDialog();
    const leftDialogEntry = onDialogEntry;
    onDialogEntry = Boolean(history.state?.dialog);
    if (address() !== shown) arrive({});
    else if (dialog) dismiss(dialog);
    else if (leftDialogEntry) history.back();
    if (dialog && topDialog()) addEntry();
  });
  arrive({});
}

/**
 * Shows another screen.
 * @param {string} to
 * @param {Arrival & {replace?: boolean}} [how] With replace there is no way back.
 */
export function go(to, { replace = false, ...arrival } = {}) {
  if (to !== address()) history[replace || onDialogEntry ? "replaceState" : "pushState"](null, "", hrefOf(to));
  arrive(arrival);
}

/**
 * Keeps a ticket, and goes to its table.
 * @param {import("./my-games.js").MyGame} ticket
 * @param {boolean} room
 * @param {Arrival} [arrival]
 */
export function enter(ticket, room, arrival) {
  rememberGame(ticket);
  go(addressOf(ticket.table, room), arrival);
}
