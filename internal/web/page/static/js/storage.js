// What the browser remembers. A private window or a framed page may refuse storage, and then only this visit does.
// Its keys and their shapes are promised: a later page must read what is in internal/web/testdata/v1.

import { folder, published } from "./place.js";

/**
 * The published folders of one host share their settings, and each has its own games.
 * @param {string} key
 */
const stored = (key) => (published && key !== "settings" ? `kingmaker.1.${key} ${folder}` : `kingmaker.1.${key}`);

/** @type {Map<string, string>} */
const visit = new Map();

let gamesLast = true;

/** For a published page that cannot reach its games. Their lists then change for this visit only, since the next may reach them again. */
export function leaveListsAlone() {
  gamesLast = false;
}

/**
 * @param {string} key
 * @returns {unknown} What was remembered, which an older page or a user may have written.
 */
export function recall(key) {
  try {
    return JSON.parse(visit.get(key) ?? localStorage.getItem(stored(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * A list of games or studies. Earlier releases stored an entry's summary as "glimpse".
 * @param {string} key
 * @returns {any[]}
 */
export function recallList(key) {
  const list = recall(key);
  return Array.isArray(list) ? list.map(({ glimpse, ...entry }) => ({ summary: glimpse, ...entry })) : [];
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = JSON.stringify(value);
  visit.set(key, text);
  if (!gamesLast && key !== "settings") return;
  try {
    localStorage.setItem(stored(key), text);
    visit.delete(key);
  } catch {
    // The visit has it.
  }
}

/**
 * @param {string} key
 * @param {() => void} changed Called when another tab has changed it.
 * @param {AbortSignal} [until]
 */
export function watchStorage(key, changed, until) {
  addEventListener("storage", (event) => event.key === stored(key) && changed(), { signal: until });
}

let asked = !published;

/** Asks the browser not to clear a published page's games when it wants space. Some browsers ask the user, so it waits until there is one. */
export function askToPersist() {
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}
