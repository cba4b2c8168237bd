// The pop-ups at the end of a game, and of a player's own race.

import { icon } from "../art/icons.js";
import { emblem } from "../board/thumbnail.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { placing, playerName, reasonFor, seatName, resultLine, winnerOf } from "../names.js";
import { play } from "../sound.js";
import { studyAction } from "../study/open.js";
import { button } from "./controls.js";
import { closeDialogs, holdOff, openDialog } from "./dialogs.js";
import { medal } from "./seats.js";
import { sending } from "./status.js";

/** @import {Table} from "../table.js" */
/** @import {Outcome} from "../types.js" */
/** @import {Child} from "../dom.js" */
/** @import {Action} from "./controls.js" */

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
function standings(table, { places }) {
  const order = [...places.keys()].sort((a, b) => places[a] - places[b]);
  return html("ol", { class: "standings" }, ...order.map((seat) => html("li", {},
    medal(places[seat]), html("span", { class: "emblem" }, emblem(table.game, seat)),
    html("strong", {}, playerName(table, seat)), html("small", {}, seatName(table.game, seat)))));
}

/**
 * A button that also closes the pop-up.
 * @param {Action} action
 * @param {string} [style]
 */
const closing = (action, style) => button({ ...action, run: () => [closeDialogs(".ending"), action.run()] }, style);

/**
 * @param {Table} table
 * @param {string} title
 * @param {number} winner A seat, or -1 for a draw.
 * @param {boolean} happy
 * @param {...Child} body
 */
function openResult({ game }, title, winner, happy, ...body) {
  closeDialogs(".ending, .promotion, .confirm");
  play(happy ? "win" : "end");
  holdOff(openDialog("ending", title,
    html("div", { class: happy ? "trophy happy" : "trophy" },
      winner >= 0 && icon("crown"),
      html("div", { class: "row" }, ...(winner >= 0 ? [winner] : [0, 1]).map((seat) => html("span", { class: "emblem" }, emblem(game, seat))))),
    ...body));
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
export function openEnding(table, outcome) {
  const { game, playedSeats, mayRestart } = table;
  const winner = winnerOf(outcome);
  const rotates = mayRestart && table.mySeats.length < game.seats.length;
  openResult(table, resultLine(table, outcome), winner, winner >= 0 && (playedSeats.length === 0 || playedSeats.includes(winner)),
    html("p", { class: "reason" }, reasonFor(table, outcome)),
    game.seats.length > 2 && standings(table, outcome),
    html("div", { class: "stack tight" },
      mayRestart && closing(sending(table, "again", t("action.again"), "restart"), "button primary large"),
      rotates && closing(sending(table, "rotate", t(game.seats.length === 2 ? "end.swap" : "end.rotate"), "restart", { rotate: true })),
      html("div", { class: "row wrap afterward" },
        closing({ key: "review", label: t("end.review"), run() {} }, "button plain"), closing(studyAction(table), "button plain"))));
}

/**
 * For a seat of the user's that is home while others still race.
 * @param {Table} table
 * @param {number} seat
 * @param {number} place
 */
export function openFinish(table, seat, place) {
  openResult(table, placing(table, seat, place), seat, place === 1,
    html("p", { class: "reason" }, t("end.others-race")),
    html("div", { class: "stack tight" },
      closing(sending(table, "stop", t("end.stop"), "stop"), "button primary large"),
      closing({ key: "go-on", label: t("end.go-on"), run() {} })));
}
