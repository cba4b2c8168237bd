// What the user can do in a study, from its toolbars, its menus and the keyboard.

import { canFlip } from "../board/geometry.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../names.js";
import { changeSettings, isFlipped, setFlipped, settings } from "../settings.js";
import { openTyping } from "../ui/actions.js";
import { copyRow } from "../ui/clipboard.js";
import { field } from "../ui/controls.js";
import { confirmed, openActions, openDialog, openTypedForm, report } from "../ui/dialogs.js";
import { download } from "../ui/files.js";
import { openRules } from "../ui/rules.js";
import { openSetup, seatsAgainstBot } from "../ui/setup.js";
import { openEditor } from "./editor.js";
import { forgetProblem } from "./my-studies.js";
import { numbered } from "./notation.js";
import { openNote, openTags, textArea } from "./notes.js";
import { browseForFile, openFile } from "./open.js";

/** @import {Game} from "../types.js" */
/** @import {Action} from "../ui/controls.js" */
/** @import {Study} from "./study.js" */

/**
 * @param {Study} study
 * @param {string} type
 */
const sending = (study, type) => () => study.change(type).catch(report);

/**
 * The steps through the tree, by the keys that also make them.
 * @param {Study} study
 * @returns {Record<string, Action>}
 */
export function steps(study) {
  const { node, id } = study;
  const [next] = study.after(node);
  const to = (/** @type {number | undefined} */ target) => () => study.goTo(target).catch(report);
  return {
    Home: { key: "first", label: t("moves.first"), icon: "first", run: to(0), disabled: node === 0 },
    ArrowLeft: { key: "previous", label: t("moves.previous"), icon: "previous", run: to(study.parents[node]), disabled: node === 0, repeats: true },
    ArrowRight: { key: "next", label: t("moves.next"), icon: "next", run: to(next), disabled: next === undefined, repeats: true },
    End: { key: "last", label: t("moves.last"), icon: "last", run: to(study.end), disabled: next === undefined },
    ...(canFlip(study.game.layout) && { f: { key: "flip", label: t("action.flip"), icon: "flip", run: () => setFlipped(id, !isFlipped(id)) } }),
  };
}

/**
 * Goes to another move that was possible instead of the user's, or instead of the first of their variation.
 * @param {Study} study
 * @param {number} way
 */
export function switchVariation(study, way) {
  const from = study.after(study.parents[study.node]).length > 1 ? study.node : study.branch;
  const others = study.after(study.parents[from]);
  return study.goTo(others[(others.indexOf(from) + way + others.length) % others.length]).catch(report);
}

/**
 * The changes to the tree, by their keys.
 * @param {Study} study
 * @returns {Record<"u" | "r" | "c" | "p" | "Delete", Action>}
 */
export function edits(study) {
  const { view, node, branch, readable } = study;
  return {
    u: { key: "undo", label: t("action.undo"), icon: "undo", run: sending(study, "undo"), disabled: !view.undo, repeats: true },
    r: { key: "redo", label: t("action.redo"), icon: "redo", run: sending(study, "redo"), disabled: !view.redo, repeats: true },
    c: { key: "note", label: t("study.comment"), icon: "comment", run: () => openNote(study), disabled: !readable },
    p: { key: "promote", label: t("study.promote"), icon: "promote", run: sending(study, "promote"), disabled: branch === 0 },
    Delete: { key: "remove", label: t("study.delete"), icon: "remove", run: sending(study, "remove"), disabled: node === 0 },
  };
}

/**
 * @param {Study} study
 * @param {number} way
 * @returns {Action}
 */
export function neighbour(study, way) {
  const number = study.view.number + way;
  const [key, label] = way < 0 ? /** @type {const} */ (["previous", t("list.previous")]) : /** @type {const} */ (["next", t("list.next")]);
  return { key: `${key}-game`, label, icon: key, run: () => study.openGame(number).catch(report), disabled: number < 1 || number > study.view.count, repeats: true };
}

/**
 * The new game begins at the position, so no repetition before it counts.
 * @param {Study} study
 * @param {Game[]} games
 * @returns {Action}
 */
export function playFromHere({ game, frame }, games) {
  const run = () => openSetup(games, game, { company: "bots", seats: seatsAgainstBot(game, frame.mover), position: frame.position });
  return { key: "play-here", label: t("study.play"), icon: "bot", run, disabled: frame.legal.length === 0 };
}

/**
 * @param {Study} study
 * @returns {Action | false}
 */
const makeMainLine = (study) => study.branch > 0 && { key: "main-line", label: t("study.main-line"), icon: "promote", run: sending(study, "main-line") };

/** @param {Study} study */
export function openMoveMenu(study) {
  const { c, p, Delete } = edits(study);
  return openActions(numbered(study.current), [c, !p.disabled && p, makeMainLine(study), Delete]);
}

/** @param {Study} study */
async function annotate(study) {
  const evaluated = study.view.nodes.some((node) => node.eval);
  if (!evaluated || (await confirmed(t("review.replace-question"), t("review.replace-effect"), t("review.replace")))) await study.change("annotate");
}

/** @param {Study} study */
async function removeGame(study) {
  const { number } = study.view;
  if (!(await confirmed(t("yours.remove-question"), t("yours.remove-effect"), t("yours.remove")))) return;
  await study.change("remove-game");
  forgetProblem(study.id, number);
}

/** @param {Game[]} games */
function openPasting(games) {
  const text = textArea("text", "", 9);
  text.required = true;
  openTypedForm("note", t("study.paste"), field("PGN, PDN", text), t("study.open"), () => openFile(new File([text.value], t("study.title")), games));
  text.focus();
}

/**
 * @param {Study} study
 * @param {Game[]} games
 * @param {{degrees: number, reviewAgain: () => unknown}} screen
 */
export function openMenu(study, games, { degrees, reviewAgain }) {
  const { game, frame, view, readable } = study;
  const save = (/** @type {number} */ number) => async () => download(await study.ask("save", { number }));
  const showPosition = () => openDialog("position", t("action.copy-position"), copyRow(t("setup.position"), frame.position));
  const showKeys = () => openDialog("rules", t("study.keyboard"), ...t("study.keys").split("\n").map((line) => html("p", {}, line)),
    canFlip(study.game.layout) && html("p", {}, t("board.flip-key")));
  return openActions(gameName(game), [
    makeMainLine(study),
    readable && { key: "tags", label: t("study.tags"), icon: "edit", run: () => openTags(study) },
    { key: "editor", label: t("editor.title"), icon: "position", run: () => openEditor(study, degrees) },
    frame.legal.length > 0 && { key: "type", label: t("action.type"), icon: "keyboard", run: () => openTyping(frame, (move) => study.change("play", { moves: [move] })) },
    readable && { key: "copy-position", label: t("action.copy-position"), icon: "copy", run: showPosition },
    Boolean(frame.attacks) && { key: "attacks", label: t("insight.attacks"), icon: settings.attacks ? "done" : "target", run: () => changeSettings({ attacks: !settings.attacks }) },
    Boolean(view.review) && { key: "annotate", label: t("review.annotate"), icon: "comment", run: () => annotate(study) },
    Boolean(view.review) && { key: "review-again", label: t("review.again"), icon: "graph", run: reviewAgain },
    { key: "save", label: t(view.count > 1 ? "study.save-file" : "action.save"), icon: "save", run: save(0) },
    view.count > 1 && { key: "save-game", label: t("study.save-game"), icon: "save", run: save(view.number) },
    Boolean(view.added) && { key: "remove-game", label: t("study.remove-game"), icon: "remove", run: () => removeGame(study) },
    { key: "open", label: t("action.open"), icon: "open", run: () => browseForFile(games) },
    { key: "paste", label: t("study.paste"), icon: "copy", run: () => openPasting(games) },
    { key: "rules", label: t("action.rules"), icon: "rules", run: () => openRules(game) },
    matchMedia("(any-hover: hover)").matches && { key: "keys", label: t("study.keyboard"), icon: "keyboard", run: showKeys },
  ]);
}
