// Who is at the table, and changing that.

import { icon } from "../art/icons.js";
import { emblem } from "../board/thumbnail.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { botNameByID, memberName, playerName, seatName } from "../names.js";
import { clockFace } from "./clocks.js";
import { field, select } from "./controls.js";
import { confirmed, openForm } from "./dialogs.js";
import { playerOptions } from "./players.js";

/** @import {Table} from "../table.js" */

/**
 * Whether a seat's member has no connection.
 * @param {Table} table
 * @param {number} seat
 */
export const absent = ({ state }, seat) => state.members.some(({ id, online }) => id === state.seats[seat].member && !online);

/**
 * The players that the server would let this user put in a seat.
 * @param {Table} table
 * @param {number} seat
 */
function allowedPlayers(table, seat) {
  const { you, room, seats } = table.state;
  const { member, bot, former } = seats[seat];
  const options = playerOptions(table.game, room !== null);
  if (!table.online) return [];
  if (table.hosting && (!member || member === you || absent(table, seat))) return options;
  if (member === you) return options.filter(({ value }) => value === "open");
  return (!member && !bot) || former === you ? options.filter(({ value }) => value === "me") : [];
}

/**
 * Whether a seat is the user's, in a game under way against one other person.
 * @param {Table} table
 * @param {number} seat
 */
function playsAnother({ state: { seats, you, outcome, frame, moves } }, seat) {
  const movers = new Set(moves.slice(0, frame.ply).filter(({ roll }) => !roll).map((move) => move.seat));
  const owners = seats.map(({ member, former }) => member ?? former);
  return seats.length === 2 && !outcome && movers.size === 2 && owners[seat] === you && (owners[1 - seat] ?? you) !== you;
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export function openSeat(table, seat) {
  const options = allowedPlayers(table, seat);
  if (options.length === 0) return;
  const { member, bot } = table.state.seats[seat];
  const present = bot ?? (member === table.state.you ? "me" : "level-3");
  let player = options.some(({ value }) => value === present) ? present : options[0].value;
  const fields = field(t("seats.player"), select("player", options, player, (chosen) => (player = chosen)));
  openForm("seat", seatName(table.game, seat), fields, t("seats.change"), async () => {
    const sure = player !== "open" || !playsAnother(table, seat) || (await confirmed(t("room.leave-question"), t("room.leave-loses"), t("room.leave")));
    if (sure) await table.send("seat", { seat, player });
  });
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function seatCard(table, seat) {
  const { state, frame, game } = table;
  const { member, bot } = state.seats[seat];
  const player = table.players[seat];
  const changed = player.member !== member || player.bot !== bot; // since its result
  const ended = table.live && state.outcome;
  const moving = frame.mover === seat && !ended && frame.legal.length > 0;
  const place = ended && game.seats.length > 2 ? ended.places[seat] : frame.places?.[seat];
  const score = ended && game.seats.length === 2 && ["0", "½", "1"][Math.round(2 * ended.scores[seat])];
  const details = [
    state.room && player.member === state.you && t("player.you"),
    !changed && absent(table, seat) && t("seats.away"),
    changed && (member || bot ? t("seats.now", { name: bot ? botNameByID(game, bot) : memberName(table, member ?? 0) || t("player.you") }) : t(state.outcome ? "player.open" : "seats.left")),
    !place && frame.remaining && t("seats.to-go", { count: frame.remaining[seat] }),
  ].filter(Boolean);
  const changeable = allowedPlayers(table, seat).length > 0;
  const classes = ["seat-card", moving && "moving", absent(table, seat) && "away", !member && !bot && "open"];
  return html(changeable ? "button" : "div", {
    class: classes.filter(Boolean).join(" "), "data-key": `seat-${seat}`, "aria-current": moving && "true",
    title: changeable && t("seats.change"), onclick: () => openSeat(table, seat),
  },
  html("span", { class: "emblem" }, emblem(game, seat)),
  html("span", { class: "entry-text" },
    html("strong", {}, html("bdi", {}, playerName(table, seat)), player.bot && icon("bot")),
    html("small", {}, html("span", { class: details.length > 0 && "colour" }, seatName(game, seat), details.length > 0 && " · "), details.join(" · "))),
  score ? html("span", { class: "score" }, score) : place ? medal(place) : state.clock && clockFace(table, seat));
}

/** @param {number} place */
export const medal = (place) => html("span", { class: `medal place-${place}`, role: "img", "aria-label": t("end.place", { place }) }, String(place));

/** @param {Table} table */
export const seatCards = (table) => table.game.seats.map((_, seat) => seatCard(table, seat));

/**
 * The names of those who are here and have no seat.
 * @param {Table} table
 */
export function spectators({ state }) {
  return state.members.filter(({ id, online }) => online && !state.seats.some(({ member }) => member === id)).map(({ name }) => name);
}
