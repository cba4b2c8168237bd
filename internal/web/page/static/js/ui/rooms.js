// Joining a room, and inviting others to one.

import { joinRoom } from "../api.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../names.js";
import { enter } from "../routes.js";
import { changeSettings, settings } from "../settings.js";
import { rememberGame, ticketFor } from "../my-games.js";
import { copyRow } from "./clipboard.js";
import { clockName } from "./clocks.js";
import { field, textInput, toggle } from "./controls.js";
import { openDialog, openForm } from "./dialogs.js";

/** @import {Game, Room} from "../types.js" */

/**
 * @param {Room} room
 * @param {Game[]} games
 */
export function roomSummary(room, games) {
  const game = games.find(({ id }) => id === room.game);
  return [game ? gameName(game) : room.game, room.clock && clockName(room.clock)].filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @param {boolean} playing Whether the user may have a seat in a game that goes on.
 */
export const leaveEffect = (game, playing) => t(playing && game.seats.length === 2 ? "room.leave-loses" : "room.leave-effect");

/** @param {Room} room */
export const hostOf = (room) => t("room.hosted-by", { name: room.host });

/**
 * This browser's ticket to a room. It is drawn here and kept before the server hears of it,
 * so that a second tab, or a second try after a lost answer, asks for the same seat.
 * @param {string} table
 */
function ticketTo(table) {
  const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
  const ticket = ticketFor(table) ?? { table, token };
  rememberGame(ticket);
  return ticket;
}

/**
 * @param {Room} room
 * @param {Game[]} games
 */
export function openJoin(room, games) {
  const request = { name: settings.name, password: "", watch: room.over };
  const fields = html("div", { class: "stack" },
    html("p", { class: "quiet" }, `${roomSummary(room, games)} · ${hostOf(room)}`),
    field(t("room.your-name"), textInput("name", request.name, (value) => (request.name = value), { required: true, maxlength: 40, autocomplete: "nickname" })),
    room.locked && field(t("room.password"), textInput("password", "", (value) => (request.password = value), { type: "password", required: true })),
    room.open > 0 ? toggle("watch", t("room.only-watch"), request.watch, (on) => (request.watch = on)) : html("p", { class: "quiet" }, t("room.full")));
  const dialog = openForm("join", room.name, fields, t("room.join"), async () => {
    const ticket = ticketTo(room.id);
    await joinRoom(room.id, { ...request, token: ticket.token });
    changeSettings({ name: request.name });
    enter({ ...ticket, password: request.password.trim() }, true, { wantsSeat: room.open > 0 && !request.watch });
  });
  fields.querySelector("input")?.focus();
  return dialog;
}

/** @param {Room} room */
export function openInvitation(room) {
  const local = /^(localhost|127\..*|\[::1\])$/.test(new URL(room.invitation).hostname);
  const password = ticketFor(room.id)?.password;
  openDialog("invitation", t("room.invite"),
    html("p", {}, t(local ? "room.local-only" : "room.scan")),
    !local && html("img", { class: "qr", src: `/api/rooms/${room.id}/qr.png`, alt: t("room.qr") }),
    copyRow(t("room.link"), room.invitation),
    room.locked && html("p", { class: "quiet" }, t("room.tell-password")),
    password && copyRow(t("room.password"), password, "copy-password"));
}
