// Joining a room, and inviting others to one.

import { joinRoom } from "../api.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../names.js";
import { enter } from "../routes.js";
import { changeSettings, settings } from "../settings.js";
import { copyRow } from "./clipboard.js";
import { field, textInput, toggle } from "./controls.js";
import { openDialog, openForm } from "./dialogs.js";

/** @import {Game, Room} from "../types.js" */

/**
 * @param {Room} room
 * @param {Game[]} games
 */
export function roomSummary(room, games) {
  const game = games.find(({ id }) => id === room.game);
  return [game ? gameName(game) : room.game, t("room.hosted-by", { name: room.host })].join(" · ");
}

/**
 * @param {Room} room
 * @param {Game[]} games
 */
export function openJoin(room, games) {
  const request = { name: settings.name, password: "", watch: false };
  const fields = html("div", { class: "stack" },
    html("p", { class: "quiet" }, roomSummary(room, games)),
    field(t("room.your-name"), textInput("name", request.name, (value) => (request.name = value), { required: true, maxlength: 40, autocomplete: "nickname" })),
    room.locked && field(t("room.password"), textInput("password", "", (value) => (request.password = value), { type: "password", required: true })),
    room.open > 0 ? toggle("watch", t("room.only-watch"), false, (on) => (request.watch = on)) : html("p", { class: "quiet" }, t("room.full")));
  const dialog = openForm("join", room.name, fields, t("room.join"), async () => {
    const ticket = await joinRoom(room.id, request);
    changeSettings({ name: request.name });
    enter(ticket, true);
  });
  fields.querySelector("input")?.focus();
  return dialog;
}

/** @param {Room} room */
export function openInvitation(room) {
  const local = /^(localhost|127\..*|\[::1\])$/.test(new URL(room.invitation).hostname);
  openDialog("invitation", t("room.invite"),
    html("p", {}, t(local ? "room.local-only" : "room.scan")),
    !local && html("img", { class: "qr", src: `/api/rooms/${room.id}/qr.png`, alt: t("room.qr") }),
    copyRow(t("room.link"), room.invitation),
    room.locked && html("p", { class: "quiet" }, t("room.tell-password")));
}
