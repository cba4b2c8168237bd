// Shows what the bot thinks: the evaluation bar, and the panel with its switches and figures.

import { tint } from "../art/colour.js";
import { html } from "../dom.js";
import { percent, t } from "../i18n.js";
import { seatName } from "../names.js";
import { changeSettings, lookOf, settings } from "../settings.js";
import { select, toggle } from "./controls.js";

/** @import {Adviser} from "../adviser.js" */
/** @import {Table} from "../table.js" */
/** @import {Analysis} from "../types.js" */

export class EvaluationBar {
  element = html("div", { class: "evaluation", role: "img" });

  /**
   * @param {Pick<Table, "game">} table
   * @param {Pick<Adviser, "evaluating" | "shares">} adviser
   * @param {number} near The seat whose share lies at the user's end.
   */
  draw({ game }, { evaluating, shares }, near) {
    const { element } = this;
    const count = game.seats.length;
    element.hidden = !evaluating;
    if (element.childElementCount === 0) element.append(...game.seats.map(() => html("span")));
    lookOf(game).colours.forEach((colour, seat) => {
      const part = tint(/** @type {HTMLElement} */ (element.children[seat]), colour);
      part.style.flexGrow = String(100 * (shares?.[seat] ?? 0.5));
      part.style.order = String((seat - near + count) % count);
    });
    element.setAttribute("aria-label", [t("insight.evaluation"), ...(shares ?? []).map((share, seat) => `${seatName(game, seat)} ${percent(share)}`)].join(", "));
  }
}

/**
 * @param {Table} table
 * @param {Analysis | null} analysis
 * @param {number[] | null} shares
 */
function figures({ game, frame }, analysis, shares) {
  const { colours } = lookOf(game);
  const { mate, depth, line = [] } = analysis ?? {};
  const note = mate && game.seats.length === 2
    ? t("insight.forced-win", { seat: seatName(game, mate > 0 ? frame.mover : 1 - frame.mover), count: Math.abs(mate) })
    : depth && t("insight.depth", { depth });
  return html("div", { class: analysis ? "figures" : "figures stale" },
    html("div", { class: "row wrap" },
      ...(shares ?? []).map((share, seat) => tint(html("strong", { class: "share", title: seatName(game, seat) }, percent(share)), colours[seat])),
      html("small", {}, analysis ? note || "" : t("insight.working"))),
    html("p", { class: "line", title: line.join(" ") }, line.slice(0, 10).join(" ")));
}

/**
 * @param {Table} table
 * @param {Record<string, number> | null} preferences
 */
function ranking({ frame }, preferences) {
  const likeliest = Object.entries(preferences ?? {}).sort(([, a], [, b]) => b - a).slice(0, 3);
  return html("ol", { class: "ranking" }, ...likeliest.map(([move, share]) => {
    const bar = html("span", { class: "bar" });
    bar.style.setProperty("--share", `${100 * share}%`);
    // Long chains often begin alike, so their ends are shown.
    const path = frame.legal.find(({ text }) => text === move)?.path ?? [];
    const label = path.length > 3 ? `${path[0]}…${path.at(-1)}` : move;
    return html("li", {}, html("span", { title: move }, label), bar, html("span", {}, percent(share)));
  }));
}

/**
 * @param {Table} table
 * @param {Adviser} adviser
 * @param {() => void} changed
 */
export function insightRows(table, adviser, changed) {
  const { runs, abilities } = adviser;
  /** @param {boolean | undefined} able */
  const obstacle = (able) => (!table.advisable ? t("insight.after-game") : able ? undefined : t("insight.no-model"));
  return [
    modelRow(runs, adviser, changed),
    toggle("evaluation", t("insight.evaluation"), settings.evaluation, (evaluation) => changeSettings({ evaluation }), obstacle(abilities.evaluates)),
    adviser.evaluating && figures(table, adviser.analysis, adviser.shares),
    toggle("policy", t("insight.policy"), settings.policy, (policy) => changeSettings({ policy }), obstacle(abilities.policy)),
    adviser.showingPolicy && ranking(table, adviser.preferences),
    table.frame.attacks && toggle("attacks", t("insight.attacks"), settings.attacks, (attacks) => changeSettings({ attacks })),
  ];
}

/**
 * The choice of whose opinions to show, if there are runs to choose from.
 * @param {{id: string, name: string}[]} runs
 * @param {{bot: string}} adviser
 * @param {() => void} changed
 */
export function modelRow(runs, adviser, changed) {
  const options = [{ value: "", label: t("insight.built-in") }, ...runs.map(({ id, name }) => ({ value: id, label: name }))];
  const consult = (/** @type {string} */ bot) => {
    adviser.bot = bot;
    changed();
  };
  return runs.length > 0 && html("label", { class: "toggle" }, html("span", {}, t("insight.model")), select("adviser", options, adviser.bot, consult));
}
