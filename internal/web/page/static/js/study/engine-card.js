// The engine's switch, and its lines.

import { html } from "../dom.js";
import { t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { select, toggle } from "../ui/controls.js";
import { report } from "../ui/dialogs.js";
import { modelRow } from "../ui/insight.js";
import { mostLines } from "./engine.js";
import { numbered } from "./notation.js";

/** @import {Engine} from "./engine.js" */
/** @import {Study} from "./study.js" */
/** @import {Line} from "./types.js" */

/**
 * @param {Study} study
 * @param {Line} line
 * @param {number} plies
 */
export const playLine = (study, line, plies) => study.change("play", { moves: line.moves.slice(0, plies).map(({ text }) => text) }).catch(report);

/**
 * A press plays the line's first move. A mouse, which can aim, plays it as far as the move that it is on.
 * @param {Study} study
 * @param {Line | undefined} line
 * @param {number} rank
 * @param {(rank: number) => void} point
 */
function lineRow(study, line, rank, point) {
  if (!line) return html("li", { class: "blank" });
  const play = (/** @type {PointerEvent} */ { target, pointerType }) => {
    const aimed = pointerType === "mouse" && target instanceof HTMLElement ? Number(target.dataset.plies) : 0;
    return playLine(study, line, aimed || 1);
  };
  return html("li", { class: "found" }, html("button", {
    "data-key": `line-${rank}`, onclick: play, onmouseenter: () => point(rank), onmouseleave: () => point(0), onfocus: () => point(rank), onblur: () => point(0),
  }, html("strong", {}, line.eval.text), ...line.moves.flatMap((move, i) => [" ", html("span", { "data-plies": i + 1 }, numbered(move, i === 0))])));
}

/**
 * @param {Study} study
 * @param {Engine} engine
 * @param {() => void} changed
 */
export function engineRows(study, engine, changed) {
  const { found, lines } = engine;
  const on = settings.engine;
  const runs = study.game.bots.filter(({ kind, evaluates }) => kind === "run" && evaluates);
  const counts = Array.from({ length: mostLines }, (_, i) => ({ value: String(i + 1), label: t("study.lines", { count: i + 1 }) }));
  const count = select("lines", counts, String(lines), (value) => changeSettings({ lines: Number(value) }));
  count.setAttribute("aria-label", t("study.lines", { count: lines }));
  const point = (/** @type {number} */ rank) => {
    engine.pointed = rank;
    queueMicrotask(changed); // a redraw itself can take the focus away
  };
  const progress = found ? found.eval?.text ?? (found.lines.length > 0 && t("insight.depth", { depth: found.depth })) : t("insight.working");
  // A screen reader would say the switch's name anew with every depth.
  const label = html("span", {}, t("study.engine"), on && html("small", { class: found?.done ? "depth" : "depth rising", "aria-hidden": "true" }, progress));
  return [
    html("div", { class: "row engine-switch" },
      toggle("engine", label, on, (wanted) => changeSettings({ engine: wanted })),
      on && count),
    on && html("ol", { class: "lines" }, ...Array.from({ length: lines }, (_, rank) => lineRow(study, found?.lines[rank], rank, point))),
    on && modelRow(runs, engine, changed),
  ];
}
