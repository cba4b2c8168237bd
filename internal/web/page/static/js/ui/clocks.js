// The choice of a clock, and its faces. The server keeps the time, and a face only counts down between its messages.

import { html } from "../dom.js";
import { t } from "../i18n.js";
import { recall } from "../storage.js";
import { select } from "./controls.js";

/** @import {Table} from "../table.js" */
/** @import {TimeControl} from "../types.js" */

/** Minutes for the game, and seconds for each move. */
const offered = ["1+0", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0", "30+20", "90+30"];

/** Below this many milliseconds a face is red, and shows tenths. */
const low = 10000;

/** The choice that the user last made. */
export const usualClock = () => offered.find((choice) => choice === recall("clock")) ?? "";

/**
 * @param {string} choice One that clockList offers.
 * @returns {TimeControl | undefined}
 */
export function timeControl(choice) {
  const [minutes, seconds] = choice.split("+").map(Number);
  return choice ? { base: minutes * 60000, increment: seconds * 1000 } : undefined;
}

/** @param {TimeControl | undefined} control */
export function clockName(control) {
  if (!control) return t("clock.none");
  const values = { minutes: Number((control.base / 60000).toFixed(2)), seconds: control.increment / 1000 };
  return t(control.increment ? "clock.increment" : "clock.minutes", values);
}

/**
 * @param {string} chosen
 * @param {(choice: string) => unknown} choose
 */
export function clockList(chosen, choose) {
  const list = select("clock", ["", ...offered].map((value) => ({ value, label: clockName(timeControl(value)) })), chosen, choose);
  list.setAttribute("aria-label", t("clock.label"));
  return list;
}

/** @param {number} left Milliseconds. */
function reading(left) {
  const seconds = Math.floor(left / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ count) => String(count).padStart(2, "0");
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${left < low ? `.${Math.floor(left / 100) % 10}` : ""}`;
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export function clockFace(table, seat) {
  const left = table.timeLeft(seat);
  const classes = ["clock", table.clockRuns(seat) && "running", left < low && "low"];
  return html("span", { class: classes.filter(Boolean).join(" "), role: "timer", "aria-label": `${t("clock.label")} ${reading(left)}` }, reading(left));
}
