// Says in the user's language why a position is impossible. The rules give their reasons in English, so each
// English text under "impossible" is also the pattern that its reason is known by.

import { explain, Refusal } from "../api.js";
import { fetchTexts, lookUp, named, t } from "../i18n.js";

/** @type {Record<string, string> | undefined} */
let english;

/**
 * It matches the end of a reason, whose start may quote the position.
 * @param {string} text
 */
const patternOf = (text) => new RegExp(`(?:^|: )${text.replace(/[()]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>\\w+)")}$`);

/**
 * @param {string} reason
 * @returns {Promise<string | undefined>} Undefined for an unknown reason, such as one of a user's own game.
 */
async function translate(reason) {
  english ??= await fetchTexts("en").catch(() => undefined);
  for (const [key, text] of Object.entries(english ?? {})) {
    const [family, code] = key.split(".");
    const match = family === "impossible" && patternOf(text).exec(reason);
    if (!match) continue;
    const { seat = "", other = "", ...values } = match.groups ?? {};
    return lookUp(family, code, { ...values, seat: named("seat", seat.toLowerCase()), other: named("seat", other.toLowerCase()) });
  }
  return undefined;
}

/**
 * @param {unknown} error Why the server has refused a position.
 * @param {boolean} typed Whether that was a text, which may simply be unreadable.
 */
export async function whyRefused(error, typed) {
  const detail = error instanceof Refusal && error.fault.code === "bad-position" && error.fault.detail;
  const reason = detail && ((await translate(detail)) ?? (!typed && detail));
  return reason ? t("editor.impossible", { reason }) : explain(error);
}
