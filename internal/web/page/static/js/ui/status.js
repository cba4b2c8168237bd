// Says how things stand, and offers what there is to do about it.

import { explain, Refusal } from "../api.js";
import { html } from "../dom.js";
import { named, t } from "../i18n.js";
import { memberName, subject, verdict } from "../names.js";
import { button } from "./controls.js";
import { report } from "./dialogs.js";
import { openInvitation } from "./rooms.js";
import { deserted, openSeat } from "./seats.js";

/** @import {Table} from "../table.js" */
/** @import {Offer} from "../types.js" */
/** @import {Action} from "./controls.js" */

/**
 * @typedef {object} Status
 * @property {"mine" | "waiting" | "thinking" | "alert" | "offer" | "over" | "past"} mood
 * @property {string} headline
 * @property {string} [detail]
 * @property {(Action | false | undefined)[]} [actions] The first is the one to press.
 */

/**
 * An action that sends one message.
 * @param {Table} table
 * @param {string} key
 * @param {string} label
 * @param {string} type
 * @param {object} [keys]
 * @returns {Action}
 */
export const sending = (table, key, label, type, keys) => ({ key, label, run: () => table.act(type, keys).catch(report) });

/**
 * @param {Table} table
 * @param {Offer} offer
 * @returns {Status}
 */
function offerStatus(table, { id, kind, from, ply, waiting, rotate }) {
  const { you, seats } = table.state;
  if (waiting.length === 0) return { mood: "thinking", headline: t("status.thinking", { name: subject(table, seats.findIndex(({ bot }) => bot)) }) };
  const values = { name: memberName(table, from), count: Math.abs(table.state.frame.ply - ply) };
  const headline = t(/** @type {const} */ ({ undo: "offer.undo", redo: "offer.redo", seek: "offer.seek", restart: "offer.restart", draw: "offer.draw" })[kind], values);
  const answer = (/** @type {string} */ key, /** @type {string} */ label, /** @type {boolean} */ accept) => sending(table, key, label, "answer", { offer: id, accept });
  const steps = kind !== "draw" && kind !== "restart" && values.count > 0 ? t("shelf.moves", values) : "";
  const extent = rotate ? t(seats.length === 2 ? "setup.swap" : "setup.rotate") : steps;
  if (waiting.includes(you)) {
    return { mood: "offer", headline, detail: extent, actions: [answer("accept", t("offer.accept"), true), answer("decline", t("offer.decline"), false)] };
  }
  const detail = t("status.waiting-for", { name: waiting.map((member) => memberName(table, member)).join(", ") });
  return { mood: "waiting", headline, detail, actions: [false, from === you && answer("withdraw", t("offer.withdraw"), false)] };
}

/**
 * What the rules have to say of the position.
 * @param {Table} table
 */
function remark({ frame }) {
  if (frame.check) return t("status.check");
  if (frame.forced) return t("status.forced");
  if (frame.bonus) return t("status.bonus");
  if (frame.sideways) return t("status.sideways", { count: frame.sideways });
  return frame.last?.path.length === 0 && frame.text === undefined ? t("status.passed") : "";
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function turnStatus(table) {
  const { state, frame } = table;
  const { mover } = frame;
  const { bot, member } = state.seats[mover];
  const name = subject(table, mover);
  if (table.myTurn) {
    const pass = frame.text === undefined && frame.legal.find(({ path }) => path.length === 0);
    return {
      mood: "mine",
      headline: table.mySeats.length === 1 ? t("status.your-move") : t("status.to-move", { name }),
      detail: pass ? t("status.must-pass") : remark(table),
      actions: [pass && sending(table, "pass", t("action.pass"), "move", { move: pass.text })],
    };
  }
  /** @type {Action | false} */
  const replace = table.hosting && { key: "replace", label: t("seats.hand-over"), run: () => openSeat(table, mover) };
  if (state.trouble) return { mood: "alert", headline: explain(new Refusal(state.trouble)), actions: [replace && { ...replace, label: t("seats.change") }] };
  if (bot && state.paused) {
    return { mood: "waiting", headline: t("status.paused"), actions: [table.hosting && sending(table, "resume", t("action.resume"), "bots", { paused: false })] };
  }
  if (bot) return { mood: "thinking", headline: t("status.thinking", { name }), detail: remark(table) };
  if (deserted(table, mover)) return { mood: "waiting", headline: t("status.away", { name: memberName(table, member ?? 0) }), actions: [replace] };
  if (member) return { mood: "waiting", headline: t("status.to-move", { name }), detail: remark(table) };
  const { room } = state;
  return {
    mood: "waiting",
    headline: t("status.open-seat"),
    actions: [
      room ? { key: "invite-now", label: t("room.invite"), run: () => openInvitation(room) } : false,
      table.mySeats.length === 0 && sending(table, "sit", t("seats.take"), "seat", { seat: mover, player: "me" }),
    ],
  };
}

/**
 * @param {Table} table
 * @returns {Status}
 */
export function statusOf(table) {
  const { state, frame } = table;
  if (!table.online) return { mood: "alert", headline: t("link.lost"), detail: t("link.retrying") };
  if (state.offer) return offerStatus(table, state.offer);
  if (!table.live) {
    return {
      mood: "past",
      headline: frame.ply === 0 ? t("status.at-start") : t("status.looking", { count: frame.ply, total: state.moves.length }),
      actions: [
        { key: "present", label: t("action.present"), run: () => table.view(state.frame.ply) },
        table.steering && frame.legal.length > 0 && sending(table, "play-on", t("action.play-on"), "seek", { ply: frame.ply }),
      ],
    };
  }
  if (state.outcome) {
    const actions = [table.steering && sending(table, "again", t("action.again"), "restart")];
    return { mood: "over", headline: verdict(table, state.outcome), detail: named("reason", state.outcome.reason), actions };
  }
  const status = turnStatus(table);
  const mine = state.seats.findIndex(({ former }) => former === state.you);
  if (mine < 0) return status;
  return { ...status, actions: [...(status.actions ?? []), sending(table, "take-back", t("seats.take-back"), "seat", { seat: mine, player: "me" })] };
}

/** @param {Status} status */
export function statusCard({ mood, headline, detail, actions = [] }) {
  const buttons = actions.map((action, i) => action && button(action, i === 0 ? "button primary small" : "button small"));
  return html("div", { class: "status", "data-mood": mood },
    html("span", { class: "beacon" }),
    html("p", {}, html("strong", {}, headline), detail && html("small", {}, detail)),
    buttons.some(Boolean) && html("div", { class: "row wrap" }, ...buttons));
}
