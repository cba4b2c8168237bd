// What the games of a file are called.

import { t } from "../i18n.js";
import { botNameByID, seatName } from "../names.js";

/** @import {Game} from "../types.js" */
/** @import {Heading} from "./types.js" */

/**
 * A game that was played here names its bots by their ids.
 * @param {Game} game
 * @param {Heading} heading
 * @param {number} seat
 */
export const playerOf = (game, { players }, seat) => (players[seat] ? botNameByID(game, players[seat]) : seatName(game, seat));

/**
 * A game goes by its players, and a problem by its event.
 * @param {Game} game
 * @param {Heading} heading
 */
export function titleOf(game, heading) {
  const { players, event, date, result, number, set_up: setUp } = heading;
  const pairing = players.some(Boolean) ? players.map((_, seat) => playerOf(game, heading, seat)).join(" – ") : "";
  const [title, other] = (setUp ? [event, pairing] : [pairing, event]).filter(Boolean);
  return {
    title: title ?? t(setUp ? "study.position-number" : "study.game-number", { number }),
    details: [result !== "*" && result.replaceAll("1/2", "½"), other, date].filter(Boolean).join(" · "),
  };
}
