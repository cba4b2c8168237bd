// What the games of a file are called.

import { t } from "../i18n.js";
import { botNameByID, seatName } from "../names.js";
import { resultText } from "./notation.js";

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
 * Many files of problems give the colours as the players. In checkers Black is also called Red.
 * @param {string} player
 */
const isName = (player) => !/^(|black|red|white)$/i.test(player);

/**
 * A game goes by its players, and a problem by its event.
 * @param {Game} game
 * @param {Heading} heading
 */
export function titleOf(game, heading) {
  const { players, date, result, number, set_up: setUp } = heading;
  const event = heading.event === "Casual game" ? t("study.casual") : heading.event; // as every game that is played here is saved
  const pairing = players.some(isName) ? players.map((_, seat) => playerOf(game, heading, seat)).join(" – ") : "";
  const [title, other] = (setUp ? [event, pairing] : [pairing, event]).filter(Boolean);
  return {
    title: title ?? t(setUp ? "study.position-number" : "study.game-number", { number }),
    details: [result !== "*" && resultText(result), other, date].filter(Boolean).join(" · "),
  };
}
