// What the user can do at a table, from its toolbar and its menu.

import { t } from "../i18n.js";
import { gameName, seatName } from "../names.js";
import { go } from "../routes.js";
import { forget } from "../my-games.js";
import { browseForFile, studyAction } from "../study/open.js";
import { copyRow } from "./clipboard.js";
import { field, textInput } from "./controls.js";
import { confirmed, openActions, openDialog, openForm, report } from "./dialogs.js";
import { download } from "./files.js";
import { leaveEffect } from "./rooms.js";
import { openRules } from "./rules.js";
import { openSetup } from "./setup.js";
import { sending } from "./status.js";

/** @import {Adviser} from "../adviser.js" */
/** @import {Table} from "../table.js" */
/** @import {Frame, Game} from "../types.js" */
/** @import {Action} from "./controls.js" */

/**
 * @param {Table} table
 * @param {Adviser} adviser
 * @param {boolean} [kept] Whether the table keeps its finished games, which an embedded one does not.
 * @returns {Action[]}
 */
export function playActions(table, adviser, kept = true) {
  const { state, mayUndo, mySeats, frame } = table;
  const { ply } = state.frame;
  const undoable = state.conceded || state.moves.slice(state.fixed, ply).some(({ seat, roll }) => !roll && (mySeats.length === 0 || mySeats.includes(seat)));
  const undo = async () => {
    const effect = [t("action.restart-effect"), table.game.seats.length === 2 && state.clock?.left.includes(0) && t("action.undo-untimed")].filter(Boolean).join(" ");
    const sure = !state.outcome || !kept || state.moves.length === 0 || (await confirmed(t("action.undo-question"), effect, t("action.undo")));
    if (sure) await table.act("undo").catch(report);
  };
  return [
    { key: "undo", label: t("action.undo"), icon: "undo", run: undo, disabled: !mayUndo || !undoable, repeats: !state.outcome },
    { ...sending(table, "redo", t("action.redo"), "redo"), icon: "redo", disabled: !mayUndo || ply === state.moves.length || state.outcome !== null, repeats: true },
    { key: "hint", label: t("action.hint"), icon: "hint", run: () => adviser.hint(), disabled: !table.online || !table.advisable || frame.legal.length === 0 || frame.rolling },
  ];
}

/**
 * @param {Table} table
 * @returns {Action[]}
 */
export function concedeActions(table) {
  const { state, mySeats, game } = table;
  const inPlay = mySeats.filter((seat) => !state.frame.places?.[seat]);
  const disabled = !table.online || state.outcome !== null || inPlay.length === 0;
  const two = game.seats.length === 2;
  const resign = async () => {
    const seat = inPlay.includes(state.frame.mover) ? state.frame.mover : inPlay[0];
    const effect = t(two ? "action.resign-effect" : "action.resign-to-bot", { seat: seatName(game, seat) });
    if (await confirmed(t("action.resign-question"), effect, t("action.resign"))) await table.act("resign", { seat }).catch(report);
  };
  const draw = async () => {
    const [question, effect] = mySeats.length === 2 ? [t("action.draw-question"), t("action.draw-effect")] : [t("action.offer-question"), t("action.offer-effect")];
    if (await confirmed(question, effect, t("action.draw"))) await table.act("draw").catch(report);
  };
  /** @type {Action[]} */
  const actions = [{ key: "resign", label: t("action.resign"), icon: "resign", run: resign, disabled }];
  if (two) actions.unshift({ key: "draw", label: t("action.draw"), icon: "draw", run: draw, disabled: disabled || table.vacancy >= 0 });
  return actions;
}

/**
 * @param {Frame} frame
 * @param {(move: string) => Promise<unknown>} play
 */
export function openTyping(frame, play) {
  let move = "";
  const input = textInput("move", "", (value) => (move = value), { required: true, class: "code", autocapitalize: "off", placeholder: frame.legal[0]?.text });
  openForm("typing", t("action.type"), field(t("action.move"), input), t("action.play"), () => play(move.trim()));
  input.focus();
}

/** @param {Table} table */
async function leave(table) {
  if (!(await confirmed(t("room.leave-question"), leaveEffect(table.game, table.mySeats.length === 1 && !table.state.outcome), t("room.leave")))) return;
  await table.send("leave");
  forget(table.state.table);
  go("/", { replace: true });
}

/**
 * @param {Table} table
 * @param {Game[]} games
 */
export async function openMenu(table, games) {
  const { state, game } = table;
  const seats = state.seats.map(({ bot }) => bot ?? "me");
  const bots = state.seats.some(({ bot }) => bot);
  const restart = async () => {
    const sure = state.outcome || (await confirmed(t("action.restart-question"), t("action.restart-effect"), t("action.restart")));
    if (sure) await table.act("restart");
  };
  const showPosition = () => openDialog("position", t("action.copy-position"), copyRow(t("setup.position"), table.frame.position));
  /** @type {(Action | false)[]} */
  const actions = [
    table.mayRestart && state.moves.length > 0 && { key: "restart", label: t("action.restart"), icon: "again", run: restart },
    table.hosting && bots && !state.outcome &&
      { ...sending(table, "pause", t(state.paused ? "action.resume" : "action.pause"), "bots", { paused: !state.paused }), icon: state.paused ? "play" : "pause" },
    table.playable && { key: "type", label: t("action.type"), icon: "keyboard", run: () => openTyping(state.frame, (move) => table.act("move", { move })) },
    table.advisable && studyAction(table),
    { key: "copy-position", label: t("action.copy-position"), icon: "copy", run: showPosition },
    { key: "load-position", label: t("action.load-position"), icon: "position", run: () => openSetup(games, game, { company: bots ? "bots" : "here", seats, position: "" }) },
    { key: "save", label: t("action.save"), icon: "save", run: async () => download(await table.send("save")) },
    { key: "open", label: t("action.open"), icon: "open", run: () => browseForFile(games) },
    { key: "rules", label: t("action.rules"), icon: "rules", run: () => openRules(game) },
    state.room !== null && { key: "leave", label: t("room.leave"), icon: "leave", run: () => leave(table) },
  ];
  await openActions(gameName(game), actions);
}
