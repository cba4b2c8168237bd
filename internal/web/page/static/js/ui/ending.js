// The pop-up at the end of a game.

import { icon } from "../art/icons.js";
import { emblem } from "../board/thumbnail.js";
import { html } from "../dom.js";
import { named, t } from "../i18n.js";
import { playerName, seatName, verdict, winnerOf } from "../names.js";
import { play } from "../sound.js";
import { button } from "./controls.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { medal } from "./seats.js";
import { sending } from "./status.js";

/** @import {Table} from "../table.js" */
/** @import {Outcome} from "../types.js" */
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
 * @param {Table} table
 * @param {Outcome} outcome
 */
export function openEnding(table, outcome) {
  const { game, mySeats } = table;
  const winner = winnerOf(outcome);
  const happy = winner >= 0 && (mySeats.length === 0 || mySeats.includes(winner));
  /** @type {(action: Action, style?: string) => HTMLElement} */
  const closing = (action, style) => button({ ...action, run: () => [closeDialogs(".ending"), action.run()] }, style);
  const rotates = table.steering && mySeats.length < game.seats.length;
  closeDialogs(".ending, .promotion, .confirm");
  play(happy ? "win" : "end");
  openDialog("ending", verdict(table, outcome),
    html("div", { class: happy ? "trophy happy" : "trophy" },
      winner >= 0 && icon("crown"),
      html("div", { class: "row" }, ...(winner >= 0 ? [winner] : [0, 1]).map((seat) => html("span", { class: "emblem" }, emblem(game, seat))))),
    html("p", { class: "reason" }, named("reason", outcome.reason)),
    game.seats.length > 2 && standings(table, outcome),
    html("div", { class: "stack tight" },
      table.steering && closing(sending(table, "again", t("action.again"), "restart"), "button primary large"),
      rotates && closing(sending(table, "rotate", t(game.seats.length === 2 ? "end.swap" : "end.rotate"), "restart", { rotate: true })),
      closing({ key: "review", label: t("end.review"), run() {} }, "button plain")));
}
