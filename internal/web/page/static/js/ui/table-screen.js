// The screen of a game: the board, and beside or below it the players, the moves and the bot's opinions.

import { shortcutsOf } from "../board/boards.js";
import { canFlip } from "../board/geometry.js";
import { html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../names.js";
import { noteProgress } from "../my-games.js";
import { studyAction } from "../study/open.js";
import { concedeActions, openMenu, playActions } from "./actions.js";
import { button } from "./controls.js";
import { report } from "./dialogs.js";
import { EvaluationBar, insightRows } from "./insight.js";
import { listenToKeys } from "./keys.js";
import { MoveList } from "./move-list.js";
import { openInvitation } from "./rooms.js";
import { openRules } from "./rules.js";
import { seatCards, spectators } from "./seats.js";
import { flipBoard } from "./settings-panel.js";
import { Stage } from "./stage.js";

/** @import {Table} from "../table.js" */
/** @import {Game} from "../types.js" */
/** @import {Action} from "./controls.js" */

/**
 * The steps through the move list, by the keys that also make them.
 * @param {Table} table
 * @returns {Record<string, Action>}
 */
function steps(table) {
  const atStart = table.frame.ply === 0;
  const atEnd = table.frame.ply === table.state.moves.length;
  return {
    Home: { key: "first", label: t("moves.first"), icon: "first", run: () => table.view(0).catch(report), disabled: atStart },
    ArrowLeft: { key: "previous", label: t("moves.previous"), icon: "previous", run: () => table.step(-1).catch(report), disabled: atStart, repeats: true },
    ArrowRight: { key: "next", label: t("moves.next"), icon: "next", run: () => table.step(1).catch(report), disabled: atEnd, repeats: true },
    End: { key: "last", label: t("moves.last"), icon: "last", run: () => table.view(Infinity).catch(report), disabled: atEnd },
    ...(canFlip(table.game.layout) && { f: { key: "flip", label: t("action.flip"), icon: "flip", run: () => flipBoard(table) } }),
  };
}

/**
 * @param {Table} table
 * @returns {import("../dom.js").Child[]}
 */
function heading(table) {
  const { room, retaken } = table.state;
  const watching = spectators(table);
  const company = room ? [gameName(table.game), watching.length > 0 && t("room.watching", { names: watching.join(", ") })] : [];
  const details = [...company, retaken && t("status.retaken")].filter(Boolean).join(" · ");
  return [
    html("div", { class: "entry-text" }, html("h1", {}, room?.name ?? gameName(table.game)), details && html("small", {}, details)),
    room && button({ key: "invite", label: t("room.invite-short"), icon: "friends", run: () => openInvitation(room) }, "button small"),
    button({ key: "how", label: t("action.rules"), icon: "rules", run: () => openRules(table.game) }, "icon-button"),
  ];
}

/**
 * @param {Table} table
 * @param {Game[]} games
 * @param {AbortSignal} until
 * @param {(why: unknown) => void} gone
 */
export function tableScreen(table, games, until, gone) {
  const stage = new Stage(table, until, draw, gone);
  const { adviser } = stage;
  const moves = new MoveList(table);
  const bar = new EvaluationBar();
  const title = html("header", { class: "table-title" });
  const seats = html("div", { class: `seats of-${table.game.seats.length}${table.state.clock ? " timed" : ""}` });
  const tools = html("div", { class: "tools" });
  const stepper = html("div", { class: "stepper" });
  const insight = html("section", { class: "card insight" });
  let noted = "";

  function draw() {
    const { state, game } = table;
    const shortcuts = Object.values(steps(table));
    /** @type {Action} */
    const more = { key: "more", label: t("action.more"), icon: "more", run: () => openMenu(table, games) };
    document.title = [state.room && table.myTurn && t("status.your-move"), gameName(game), "Kingmaker"].filter(Boolean).join(" · ");
    redraw(title, ...heading(table));
    redraw(seats, ...seatCards(table));
    redraw(tools, ...[...playActions(table, adviser), ...(state.outcome ? [studyAction(table)] : concedeActions(table)), more].map((action) => button(action, "tool")));
    redraw(stepper, ...shortcuts.map((action) => button(action, "icon-button")));
    redraw(insight, ...insightRows(table, adviser, () => stage.draw()));
    insight.setAttribute("aria-label", t("insight.title"));
    moves.draw();
    bar.draw(table, adviser, stage.flipped && game.seats.length === 2 ? 1 - stage.bottom : stage.bottom);
    const progress = JSON.stringify([state.rev, state.seats]);
    if (progress !== noted) noteProgress(state, table.ticket);
    noted = progress;
  }

  listenToKeys(() => {
    const [undo, redo, hint] = playActions(table, adviser);
    return { ...steps(table), ...shortcutsOf(stage.board), u: undo, r: redo, h: hint };
  }, until);

  if (table.state.clock) {
    const ticking = setInterval(() => table.state.clock?.running && redraw(seats, ...seatCards(table)), 100);
    until.addEventListener("abort", () => clearInterval(ticking));
  }

  stage.draw();
  return html("div", { class: `table on-${table.game.layout.kind}` },
    html("div", { class: "arena" }, bar.element, stage.board.element),
    html("div", { class: "side-panel" }, title, seats, stage.status, tools, html("section", { class: "card record" }, moves.element, stepper), insight),
    stage.announcer);
}
