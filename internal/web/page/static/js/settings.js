// The user's preferences, which the browser remembers.

import { unreachable } from "./api.js";
import { usualColour } from "./art/colour.js";
import { familyOf } from "./art/pieces.js";
import { bestLanguage, languages, loadLanguage } from "./i18n.js";
import { recall, remember, watchStorage } from "./storage.js";

const choices = /** @type {const} */ ({
  appearance: ["auto", "light", "dark"],
  pieces: ["classic", "modern", "playful"],
  board: ["wood", "green", "slate"],
  paths: ["solid", "translucent", "off"],
  motion: ["slow", "normal", "fast", "off"],
  pace: ["slow", "normal", "off"],
});

/**
 * @typedef {{-readonly [Name in keyof typeof choices]: (typeof choices)[Name][number]}} Choices
 * @typedef {object} Others
 * @property {string} language
 * @property {string} name What friends see.
 * @property {string} flipped The tables whose boards are turned around, with spaces between them.
 * @property {boolean} sound
 * @property {boolean} coordinates
 * @property {boolean} evaluation
 * @property {boolean} policy
 * @property {boolean} attacks
 * @property {boolean} engine Whether a study's engine is on.
 * @property {number} lines How many it shows.
 * @property {Record<string, string>} colours By "game/seat".
 */
/** @typedef {Choices & Others} Settings */

/** @type {Settings} */
export const settings = {
  appearance: "auto",
  pieces: "classic",
  board: "wood",
  paths: "translucent",
  motion: matchMedia("(prefers-reduced-motion: reduce)").matches ? "off" : "normal",
  pace: "normal",
  language: bestLanguage(navigator.languages),
  name: "",
  flipped: "",
  sound: true,
  coordinates: true,
  evaluation: false,
  policy: false,
  attacks: false,
  engine: false,
  lines: 3,
  colours: {},
};

/** @type {Set<() => void>} */
const watchers = new Set();
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.addEventListener("change", apply);

/**
 * Takes from outside whatever is a valid setting.
 * @param {unknown} given
 */
function adopt(given) {
  /** @type {Record<string, readonly unknown[]>} */
  const allowed = { ...choices, language: Object.keys(languages) };
  for (const [name, value] of Object.entries(given ?? {})) {
    const fits = Object.hasOwn(settings, name) && value !== null && typeof value === typeof Reflect.get(settings, name);
    if (fits && (allowed[name]?.includes(value) ?? true)) Reflect.set(settings, name, value);
  }
}

function apply() {
  const { board, motion } = settings;
  const automatic = darkDevice.matches ? "dark" : "light";
  const appearance = settings.appearance === "auto" ? automatic : settings.appearance;
  Object.assign(document.documentElement.dataset, { appearance, board, motion });
  for (const watcher of [...watchers]) watcher();
}

/**
 * Reads the settings, and again whenever another tab changes them.
 * @param {unknown} [overrides] Settings for this visit alone.
 */
export async function loadSettings(overrides) {
  const read = () => {
    adopt(recall("settings"));
    adopt(overrides);
  };
  read();
  apply();
  await loadLanguage(settings.language).catch(() => Promise.reject(unreachable()));
  watchStorage("settings", () => {
    read();
    loadLanguage(settings.language).then(apply, apply);
  });
}

/** @param {string} table */
export const isFlipped = (table) => settings.flipped.split(" ").includes(table);

/**
 * @param {string} table
 * @param {boolean} flipped
 */
export function setFlipped(table, flipped) {
  const others = settings.flipped.split(" ").filter((id) => id && id !== table).slice(-20);
  return changeSettings({ flipped: [...others, ...(flipped ? [table] : [])].join(" ") });
}

/** @param {Partial<Settings>} changes */
export async function changeSettings(changes) {
  if (changes.language) await loadLanguage(changes.language);
  Object.assign(settings, changes);
  remember("settings", { .../** @type {object} */ (recall("settings")), ...changes });
  apply();
}

/**
 * @param {() => void} watcher
 * @param {AbortSignal} [until]
 */
export function watchSettings(watcher, until) {
  watchers.add(watcher);
  until?.addEventListener("abort", () => watchers.delete(watcher));
}

/** The least milliseconds before a bot answers. */
export const botDelay = () => ({ slow: 1500, normal: 650, off: 0 })[settings.pace];

/**
 * How the user likes the pieces of a game.
 * @param {import("./types.js").Game} game
 * @returns {import("./art/pieces.js").Look}
 */
export function lookOf(game) {
  return {
    theme: settings.pieces,
    family: familyOf(game.layout),
    kinds: game.layout.kinds,
    colours: game.seats.map((name, seat) => {
      const chosen = settings.colours[`${game.name}/${name}`];
      return /^#[0-9a-f]{6}$/.test(chosen) ? chosen : usualColour(name, seat);
    }),
  };
}
