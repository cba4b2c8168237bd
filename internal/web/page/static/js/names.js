// What games, bots, players and results are called.

import { lookUp, named, t } from "./i18n.js";

/** @import {Table} from "./table.js" */
/** @import {Bot, Game, Outcome} from "./types.js" */

/**
 * @param {string} value An option's.
 */
export const valueName = (value) => lookUp("variant", value) ?? value;

/**
 * What sets a game apart from the others of its name, or "".
 * @param {Game} game
 */
function variantName(game) {
  return Object.entries(game.options ?? {}).map(([option, value]) => {
    if (option === "players") return t("setup.count", { count: value });
    // A number or a yes says nothing by itself.
    if (value === "true") return named("option", option);
    return /^(\d+|false)$/.test(value) ? `${named("option", option)}: ${valueName(value)}` : valueName(value);
  }).join(", ");
}

/** @param {Game} game */
export const gameName = (game) => [named("game", game.name), variantName(game)].filter(Boolean).join(" · ");

/** @param {Bot} bot */
export function botName(bot) {
  if (bot.kind !== "run") return named("bot", bot.name);
  return t(bot.plays === "policy" ? "player.run-policy" : "player.run-search", { name: bot.name });
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function botNameByID(game, id) {
  const bot = game.bots.find((listed) => listed.id === id);
  return bot ? botName(bot) : id;
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export const seatName = (game, seat) => named("seat", game.seats[seat]);

/**
 * Who has a seat, or had it when the game ended.
 * @param {Table} table
 * @param {number} seat
 */
export function playerName(table, seat) {
  const { bot, member, name } = table.players[seat];
  if (bot) return botNameByID(table.game, bot);
  if (!member) return t("player.open");
  if (table.state.room) return name ?? "";
  const own = table.playedSeats;
  return own.length === 1 ? t("player.you") : t("player.numbered", { number: own.indexOf(seat) + 1 });
}

/**
 * @param {Table} table
 * @param {number} member
 */
export const memberName = (table, member) => table.state.members.find(({ id }) => id === member)?.name ?? "";

/**
 * What to call a seat in a sentence: its player, where that tells it from the others, or else its colour.
 * @param {Table} table
 * @param {number} seat
 */
export function subject(table, seat) {
  const { players } = table;
  const { bot, member } = players[seat];
  const alone = players.filter((other) => other.bot === bot && other.member === member).length === 1;
  return alone && (bot || (member && table.state.room)) ? playerName(table, seat) : seatName(table.game, seat);
}

/**
 * The one seat that has won, or -1.
 * @param {Outcome} outcome
 */
export const winnerOf = ({ places }) => (places.indexOf(1) === places.lastIndexOf(1) ? places.indexOf(1) : -1);

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
export function resultLine(table, outcome) {
  const winner = winnerOf(outcome);
  return winner < 0 ? t("end.draw") : placing(table, winner, 1);
}

/**
 * Says that a seat has won, or come in a later place.
 * @param {Table} table
 * @param {number} seat
 * @param {number} place
 */
export function placing(table, seat, place) {
  const values = { name: subject(table, seat), place };
  if (table.playedSeats.join() === String(seat)) return t(place === 1 ? "end.you-win" : "end.you-place", values);
  return t(place === 1 ? "end.wins" : "status.finished", values);
}

/**
 * Why a game has ended. A reason that names a side is about the one that was to move.
 * @param {Game} game
 * @param {string} reason
 * @param {number} mover
 */
export function endingName(game, reason, mover) {
  const [, count] = /^(\d+)-move-rule$/.exec(reason) ?? [];
  if (count) return t("end.move-rule", { count });
  return lookUp("reason", reason, { seat: seatName(game, mover) }) ?? named("reason", reason);
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
export const reasonFor = ({ game, state }, { reason }) => endingName(game, reason, state.frame.mover);
