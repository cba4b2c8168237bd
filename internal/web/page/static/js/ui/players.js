// The list of who can take a seat.

import { t } from "../i18n.js";
import { botName } from "../names.js";

/**
 * @param {import("../types.js").Game} game
 * @param {boolean} room
 * @returns {import("./controls.js").Option[]}
 */
export function playerOptions(game, room) {
  const groups = { level: t("player.levels"), run: t("player.runs"), classic: t("player.classic") };
  return [
    { value: "me", label: t("player.here") },
    ...(room ? [{ value: "open", label: t("player.friend") }] : []),
    ...Object.entries(groups).flatMap(([kind, group]) => game.bots.filter((bot) => bot.kind === kind).map((bot) =>
      ({ value: bot.id, label: bot.level ? t("player.level", { level: bot.level, name: botName(bot) }) : botName(bot), group }))),
  ];
}
