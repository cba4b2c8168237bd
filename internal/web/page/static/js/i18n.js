// Every text of the page, in the user's language. The texts are in lang/, a file for each language.

import { published } from "./place.js";

/** @typedef {keyof typeof import("../lang/en.json")} Key */
/** @typedef {Record<string, string | number>} Values */

/** Each language by its own name, which is the one text that is not translated. */
export const languages = { en: "English", de: "Deutsch", es: "Español", fr: "Français", zh: "中文" };

/** @type {Map<string, string>} */
let texts = new Map([["link.unreachable", published ? "The game could not be loaded." : "The server does not answer. Is it still running?"]]); // for when no texts can be loaded
let wanted = "";

/** A published page has neither a server nor rooms, and so says these things in other words. */
const publishedKeys = {
  "home.lead": "published.lead",
  "link.connecting": "published.loading",
  "link.slow": "published.slow",
  "link.unreachable": "published.unreachable",
  "error.bad-request": "published.bad-request",
  "error.unknown-game": "published.unknown-game",
  "error.unknown-bot": "published.unknown-bot",
  "error.storage-failed": "published.storage-failed",
};

/**
 * The first of these language tags that the page speaks.
 * @param {readonly string[]} tags
 */
export function bestLanguage(tags) {
  return tags.map((tag) => tag.slice(0, 2).toLowerCase()).find((code) => code in languages) ?? "en";
}

/** @param {string} language */
export async function loadLanguage(language) {
  wanted = language;
  /** @type {Record<string, string>} */
  const loaded = await (await fetch(new URL(`../lang/${language}.json`, import.meta.url))).json();
  if (wanted !== language) return;
  texts = new Map(Object.entries(loaded));
  if (published) for (const [key, own] of Object.entries(publishedKeys)) texts.set(key, loaded[own]);
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

/**
 * @param {string} text
 * @param {Values} values
 */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));

/**
 * @param {Key} key
 * @param {Values} [values]
 */
export const t = (key, values = {}) => filled(texts.get(key) ?? key, values);

/**
 * The text for one of the server's codes, if there is one.
 * @param {"game" | "about" | "rules" | "option" | "variant" | "seat" | "piece" | "move" | "counter" | "bot" | "reason" | "refusal" | "impossible" | "error"} family
 * @param {string} code
 * @param {Values} [values]
 */
export function lookUp(family, code, values = {}) {
  const text = texts.get(`${family}.${code}`);
  return text && filled(text, values);
}

/**
 * The same, or else the code made readable: a user's own game brings codes that no file knows.
 * @param {Parameters<typeof lookUp>[0]} family
 * @param {string} code
 */
export const named = (family, code) => lookUp(family, code) ?? code.charAt(0).toUpperCase() + code.slice(1).replaceAll("-", " ");

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(document.documentElement.lang, { style: "percent" });

/** @param {number} count */
export const amount = (count) => count.toLocaleString(document.documentElement.lang);
