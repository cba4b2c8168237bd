// Says how things stand, and offers what there is to do about it.

import { explain, Refusal, refusedAs } from "../api.js";
import { isPass, moveName, namedMoves } from "../board/named-moves.js";
import { html } from "../dom.js";
import { lookUp, named, t } from "../i18n.js";
import { countMoves } from "../moves.js";
import { memberName, placing, reasonFor, subject, resultLine } from "../names.js";
import { button } from "./controls.js";
import { report, toast } from "./dialogs.js";
import { openInvitation } from "./rooms.js";
import { absent, openSeat } from "./seats.js";

/** @import {Table} from "../table.js" */
/** @import {Offer, Outcome} from "../types.js" */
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

const offerTexts = /** @type {const} */ ({
  undo: "offer.undo", redo: "offer.redo", seek: "offer.seek", branch: "offer.seek", restart: "offer.restart", draw: "offer.draw", stop: "offer.stop",
});

/**
 * @param {Table} table
 * @param {Offer} offer
 * @returns {Status}
 */
function offerStatus(table, { id, kind, from, ply, waiting, rotate }) {
  const { you, seats, moves, frame, members } = table.state;
  if (waiting.length === 0) return { mood: "thinking", headline: t("status.thinking", { name: subject(table, seats.findIndex(({ bot }) => bot)) }) };
  const headline = t(offerTexts[kind], { name: memberName(table, from) });
  /** @type {(key: string, label: string, accept: boolean) => Action} */
  const answer = (key, label, accept) => ({
    key, label, disabled: table.offerIsNew,
    run: () => table.send("answer", { offer: id, accept }).catch((error) => (refusedAs(error, "stale") ? toast(t("offer.too-late")) : report(error))),
  });
  const count = kind === "restart" ? 0 : countMoves(moves.slice(Math.min(ply, frame.ply), Math.max(ply, frame.ply)));
  const extent = rotate ? t(seats.length === 2 ? "setup.swap" : "setup.rotate") : count > 0 ? t("yours.moves", { count }) : "";
  if (waiting.includes(you)) {
    return { mood: "offer", headline, detail: extent, actions: [answer("accept", t("offer.accept"), true), answer("decline", t("offer.decline"), false)] };
  }
  const names = members.filter((member) => waiting.includes(member.id)).map(({ name, online }) => (online ? name : `${name} (${t("seats.away")})`));
  const detail = [table.myTurn && t("status.your-move"), t("status.waiting-for", { name: names.join(", ") })].filter(Boolean).join(" · ");
  return { mood: "waiting", headline, detail, actions: [false, from === you && answer("withdraw", t("offer.withdraw"), false)] };
}

/**
 * @param {Table} table
 * @param {number} seat
 */
const sitDown = (table, seat) => sending(table, "sit", t("seats.take"), "seat", { seat, player: "me" });

/**
 * @param {Table} table
 * @param {number} seat One that is open.
 * @returns {Status}
 */
function vacancyStatus(table, seat) {
  const { room } = table.state;
  return {
    mood: "waiting",
    headline: t("status.open-seat"),
    detail: table.myTurn ? `${t("status.move-meanwhile")} ${remark(table)}`.trim() : "",
    actions: [
      room ? { key: "invite-now", label: t("room.invite"), run: () => openInvitation(room) } : false,
      table.mySeats.length === 0 ? sitDown(table, seat) : table.hosting && table.state.moves.length > 0 && handOver(table, seat),
    ],
  };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @returns {Action}
 */
const handOver = (table, seat) => ({ key: "replace", label: t("seats.hand-over"), run: () => openSeat(table, seat) });

/**
 * What the rules have to say of the position.
 * @param {Pick<Table, "frame" | "game">} table
 */
export function remark({ frame, game }) {
  if (frame.check) return t("status.check");
  if (frame.forced) return t("status.forced");
  if (frame.bonus && game.layout.kind === "seesaw") return t("status.edge-bonus");
  if (frame.sideways) return t("status.sideways", { count: frame.sideways });
  const { last, note = "", facts = {} } = frame;
  if (last?.path.length === 0 && !last.dice && frame.text === undefined) return isPass(last) ? t("status.passed") : t("status.last", { move: moveName(last) });
  // A note is the game's own English, but the seats in it can be called what they are called everywhere else.
  const told = note.replace(/[A-Z][a-z]+/g, (word) => lookUp("seat", word.toLowerCase()) ?? word);
  return [frame.bonus && t("status.bonus"), told, ...Object.entries(facts).map(([name, value]) => `${named("counter", name)}: ${value}`)].filter(Boolean).join(" · ");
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
  const buttons = table.myTurn ? namedMoves(frame) : [];
  if (table.vacancy >= 0 && buttons.length === 0 && (table.myTurn || frame.rolling || (!bot && !member))) return vacancyStatus(table, table.vacancy);
  if (table.myTurn) {
    return {
      mood: "mine",
      headline: table.mySeats.length === 1 ? t("status.your-move") : t("status.to-move", { name }),
      detail: buttons[0]?.key === "pass" && frame.legal.length === 1 ? t("status.must-pass") : remark(table),
      actions: buttons.map(({ key, label, move }) => sending(table, key, label, "move", { move: move.text })),
    };
  }
  const replace = table.hosting && handOver(table, mover);
  if (state.trouble) return { mood: "alert", headline: explain(new Refusal(state.trouble)), actions: [replace && { ...replace, label: t("seats.change") }] };
  if (bot && state.paused) {
    return { mood: "waiting", headline: t("status.paused"), actions: [table.hosting && sending(table, "resume", t("action.resume"), "bots", { paused: false })] };
  }
  if (frame.rolling) return { mood: "waiting", headline: t("status.rolling") };
  if (bot) return { mood: "thinking", headline: t("status.thinking", { name }), detail: remark(table) };
  if (absent(table, mover)) {
    const detail = [state.clock?.held && t("status.clock-held"), member === state.host && table.mySeats.length > 0 && t("status.host-away")].filter(Boolean).join(" ");
    return { mood: "waiting", headline: t("status.away", { name: memberName(table, member ?? 0) }), detail, actions: [replace] };
  }
  return { mood: "waiting", headline: t("status.to-move", { name }), detail: remark(table) };
}

/**
 * Once the user's own race is run, that is the headline, and the turn only a detail.
 * @param {Table} table
 * @returns {Status}
 */
function playStatus(table) {
  const status = turnStatus(table);
  const { mySeats, state: { frame: { places } } } = table;
  if (!places || mySeats.length === 0 || !mySeats.every((seat) => places[seat])) return status;
  const [best] = mySeats.toSorted((a, b) => places[a] - places[b]);
  const actions = [sending(table, "stop", t("end.stop"), "stop"), ...(status.actions ?? [])];
  return { mood: "over", headline: placing(table, best, places[best]), detail: status.headline, actions };
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 * @returns {Status}
 */
function endStatus(table, outcome) {
  const again = table.mayRestart && sending(table, "again", t("action.again"), "restart");
  return { mood: "over", headline: resultLine(table, outcome), detail: reasonFor(table, outcome), actions: [again || (table.vacancy >= 0 && sitDown(table, table.vacancy))] };
}

/**
 * @param {Table} table
 * @returns {Status}
 */
export function statusOf(table) {
  const { state, frame } = table;
  if (!table.online) return { mood: "alert", headline: t("link.lost"), detail: t(state.clock && !state.outcome ? "link.retrying-timed" : "link.retrying") };
  if (table.slow) return { mood: "thinking", headline: t("link.slow") };
  if (state.offer) return offerStatus(table, state.offer);
  if (!table.live) {
    return {
      mood: "past",
      headline: frame.ply === 0 ? t("status.at-start") : t("status.looking", { count: countMoves(state.moves.slice(0, frame.ply)), total: countMoves(state.moves) }),
      actions: [
        { key: "present", label: t("action.present"), run: () => table.view(state.frame.ply) },
        table.mayUndo && frame.legal.length > 0 && (state.outcome !== null || frame.ply >= (state.fixed ?? 0)) && sending(table, "play-on", t("action.play-on"), "branch", { ply: frame.ply }),
      ],
    };
  }
  const status = state.outcome ? endStatus(table, state.outcome) : playStatus(table);
  const mine = state.seats.findIndex(({ former }, seat) => former === state.you && (state.outcome || state.clock?.left[seat] !== 0));
  const watching = table.mySeats.length === 0 && mine < 0 && state.room && !state.outcome;
  if (watching) return { ...status, detail: [t("status.watching"), status.detail].filter(Boolean).join(" · ") };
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
