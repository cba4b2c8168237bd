// The screen of a study: the board, the game's heading and review, the engine, and the tree of moves.

import { boardFor, shortcutsOf } from "../board/boards.js";
import { chooseMove } from "../board/choice.js";
import { namedMoves } from "../board/named-moves.js";
import { html, redraw } from "../dom.js";
import { amount, t } from "../i18n.js";
import { endingName, gameName, seatName } from "../names.js";
import { changeSettings, isFlipped, settings, watchSettings } from "../settings.js";
import { askToPersist } from "../storage.js";
import { button, select } from "../ui/controls.js";
import { report } from "../ui/dialogs.js";
import { EvaluationBar } from "../ui/insight.js";
import { listenToKeys } from "../ui/keys.js";
import { remark, statusCard } from "../ui/status.js";
import { edits, neighbour, openMenu, openMoveMenu, playFromHere, steps, switchVariation } from "./actions.js";
import { clocksOf } from "./clocks.js";
import { Engine } from "./engine.js";
import { engineRows, playLine } from "./engine-card.js";
import { openGameList } from "./game-list.js";
import { MoveTree } from "./move-tree.js";
import { numbered } from "./notation.js";
import { openTags } from "./notes.js";
import { Practice } from "./practice.js";
import { Reviewer, reviewRows, tallies } from "./review.js";
import { placeIn, rememberStudy } from "./my-studies.js";
import { Study } from "./study.js";
import { titleOf } from "./titles.js";

/** @import {View} from "../board/board.js" */
/** @import {Game, Move} from "../types.js" */
/** @import {Action} from "../ui/controls.js" */

/**
 * @param {string} id
 * @param {Game[]} games
 * @param {AbortSignal} until
 * @param {boolean} fresh Whether its file has just been opened, so that the user has yet to pick a game.
 */
export async function studyScreen(id, games, until, fresh) {
  const study = await Study.open(id, games);
  until.throwIfAborted();
  const screen = new Screen(study, games, until);
  if (fresh && study.view.count > 1) screen.openList();
  return screen.element;
}

class Screen {
  #title = html("header", { class: "table-title" });
  #file = html("nav", { class: "file-row" });
  #offers = html("div", { class: "offers" });
  #review = html("section", { class: "card review" });
  #tallies = html("ul", { class: "card tallies" });
  #status = html("div", { class: "status-slot" });
  #lines = html("section", { class: "card insight engine" });
  #standing = html("div", { class: "standing" });
  #stepper = html("div", { class: "stepper" });
  #tools = html("div", { class: "tools" });
  #announcer = html("p", { class: "unseen", "aria-live": "polite" });
  #bar = new EvaluationBar();
  /** @type {Practice | null} */
  #practice = null;
  /** @type {number | undefined} */
  #score;
  #noted = "";
  #practising;
  #ownSeat;
  #study;
  #games;
  #engine;
  #reviewer;
  #tree;
  #board;

  /**
   * @param {Study} study
   * @param {Game[]} games
   * @param {AbortSignal} until
   */
  constructor(study, games, until) {
    const { game } = study;
    const draw = () => void (until.aborted || this.#draw());
    const submit = (/** @type {Move[]} */ moves) => this.#submit(moves);
    this.#study = study;
    this.#games = games;
    this.#practising = Boolean(placeIn(study.id).practising);
    this.#ownSeat = placeIn(study.id).bottom;
    this.#engine = new Engine(study, draw);
    this.#reviewer = new Reviewer(study);
    this.#tree = new MoveTree(study, () => openMoveMenu(study));
    this.#board = boardFor(game, this.#boardView(), submit);
    this.element = html("div", { class: `table study on-${game.layout.kind}` },
      html("div", { class: "arena" }, this.#bar.element, this.#board.element),
      html("div", { class: "side-panel" },
        html("div", { class: "column about" }, this.#title, this.#file, this.#status, this.#review, this.#tallies, this.#offers),
        html("div", { class: "column work" }, this.#lines, html("section", { class: "card record" }, this.#tree.element, this.#standing, this.#stepper), this.#tools)),
      this.#announcer);

    study.changed = draw;
    watchSettings(draw, until);
    document.addEventListener("visibilitychange", draw, { signal: until });
    listenToKeys(() => this.#shortcuts(), until);
    until.addEventListener("abort", () => {
      this.#engine.refresh(false);
      this.#reviewer.stop();
    });
    draw();
  }

  openList() {
    const offered = this.#study.view.solver !== undefined && !this.#practising;
    openGameList(this.#study, offered ? () => this.#practise(true) : null);
  }

  /** The seat at the bottom, before any flip. */
  get #bottom() {
    const { solver } = this.#study.view;
    return (this.#practice ? (this.#practice.solver ?? solver) : (this.#ownSeat ?? solver)) ?? 0;
  }

  /** @returns {View} */
  #boardView() {
    const [study, practice] = [this.#study, this.#practice];
    const { found, pointed } = this.#engine;
    const placing = { bottom: this.#bottom, flipped: isFlipped(study.id), attacks: settings.attacks };
    if (practice) return { ...placing, frame: practice.frame, playable: practice.playable, hint: practice.hint };
    const hint = settings.engine ? (found?.lines[pointed] ?? found?.lines[0])?.move : study.judged?.better;
    return { ...placing, frame: study.frame, playable: study.settled, hint: study.settled ? hint : undefined, drawings: study.settled ? study.current.drawings : undefined };
  }

  /** @param {Move[]} moves */
  async #submit(moves) {
    const chosen = await chooseMove(this.#study.game, moves);
    if (chosen) await (this.#practice?.advance(chosen.text) ?? this.#study.change("play", { moves: [chosen.text] })).catch(report);
  }

  /** @param {boolean} practising */
  #practise(practising) {
    this.#practising = practising;
    this.#study.changed();
  }

  #startReview() {
    return this.#reviewer.start(this.#engine.bot).catch(report);
  }

  /** @returns {Record<string, Pick<Action, "run" | "disabled" | "repeats">>} */
  #shortcuts() {
    const study = this.#study;
    const always = { "[": neighbour(study, -1), "]": neighbour(study, 1), "/": { run: () => this.openList() }, f: steps(study).f, ...shortcutsOf(this.#board) };
    if (this.#practice) return always;
    const best = this.#engine.found?.lines[0];
    return {
      Backspace: edits(study).Delete,
      ...always, ...steps(study), ...edits(study),
      ArrowUp: { run: () => switchVariation(study, -1) },
      ArrowDown: { run: () => switchVariation(study, 1) },
      e: { run: () => changeSettings({ engine: !settings.engine }) },
      b: { run: () => best && playLine(study, best, 1) },
    };
  }

  /** Starts and stops what goes on in the background. */
  #follow() {
    const study = this.#study;
    const { number, solver } = study.view;
    const practised = this.#practising && solver !== undefined;
    if (practised || this.#reviewer.running?.number !== number) this.#reviewer.stop();
    this.#engine.refresh(!practised && !document.hidden && !this.#reviewer.running);
    if (!practised) this.#practice = null;
    if (practised && this.#practice?.number !== number) {
      const practice = new Practice(study, () => study.changed());
      this.#practice = practice;
      practice.advance().catch(report);
    }
  }

  #draw() {
    this.#follow();
    const [study, practice] = [this.#study, this.#practice];
    this.#board.show(this.#boardView());
    this.element.classList.toggle("practising", Boolean(practice));
    this.#drawHeading();
    this.#drawBar();
    redraw(this.#status, practice && statusCard(practice.status));
    redraw(this.#review, ...(practice ? [] : reviewRows(study, this.#reviewer)));
    redraw(this.#tallies, ...(practice || this.#reviewer.running ? [] : tallies(study)));
    redraw(this.#offers, ...this.#offered().map((action) => action && button(action, "button")));
    if (!practice) this.#drawWork();
    this.#announce();
    this.#notePlace();
  }

  #drawHeading() {
    const study = this.#study;
    const { game, view } = study;
    const { title, details } = titleOf(game, view);
    document.title = [title, t("study.title"), "Kingmaker"].join(" · ");
    redraw(this.#title,
      html("div", { class: "entry-text" }, html("h1", { title }, title), html("small", { title: details }, details || gameName(game))),
      study.readable && !this.#practice && button({ key: "edit-tags", label: t("study.tags"), icon: "edit", run: () => openTags(study) }, "icon-button"));
    redraw(this.#file, ...(view.count === 1 ? [] : [
      button(neighbour(study, -1), "icon-button"),
      button({ key: "games", label: t("list.place", { number: amount(view.number), count: amount(view.count) }), icon: "search", run: () => this.openList() }, "button plain"),
      button(neighbour(study, 1), "icon-button"),
    ]));
  }

  /** The last score stays while the next is worked out, so that the bar does not jump. */
  #drawBar() {
    const study = this.#study;
    const { game, view, node, id } = study;
    const reviewed = node === 0 ? view.review?.start : study.judged?.eval;
    this.#score = (this.#engine.found?.lines[0]?.eval ?? this.#engine.found?.eval ?? reviewed)?.score ?? this.#score;
    const evaluating = game.seats.length === 2 && !this.#practice && (settings.engine || Boolean(view.review));
    const shares = this.#score === undefined ? null : [this.#score, 1 - this.#score];
    this.#bar.draw(study, { evaluating, shares }, isFlipped(id) ? 1 - this.#bottom : this.#bottom);
  }

  /** @returns {(Action | false)[]} */
  #offered() {
    const study = this.#study;
    const { view, mainLine } = study;
    if (this.#practice) return [{ key: "stop-practice", label: t("editor.done"), icon: "study", run: () => this.#practise(false) }];
    return [
      view.solver !== undefined && { key: "practise", label: t("practice.start"), icon: "target", run: () => this.#practise(true) },
      mainLine.length > 1 && !view.review && !this.#reviewer.running && { key: "review", label: t("review.start"), icon: "graph", run: () => this.#startReview() },
      playFromHere(study, this.#games),
    ];
  }

  #drawWork() {
    const study = this.#study;
    const { game, view, id, current } = study;
    const clocks = clocksOf(study);
    const degrees = game.layout.turns[this.#bottom] + (isFlipped(id) ? 180 : 0);
    /** @type {Action} */
    const more = { key: "more", label: t("action.more"), icon: "more", run: () => openMenu(study, this.#games, { degrees, reviewAgain: () => this.#startReview() }) };
    this.#lines.setAttribute("aria-label", t("study.engine"));
    redraw(this.#lines, ...engineRows(study, this.#engine, study.changed));
    redraw(this.#standing,
      view.trouble && html("p", { class: "problem" }, `${t("study.fault")} ${view.trouble.detail}`),
      clocks[0],
      html("small", {}, [this.#situation(), current.eval && t("study.own-eval", { eval: current.eval }).replaceAll(" ", "\u00a0")].filter(Boolean).join(" · ")),
      ...clocks.slice(1),
      ...this.#namedMoves());
    redraw(this.#stepper, ...Object.values(steps(study)).map((action) => button(action, "icon-button")));
    redraw(this.#tools, ...[...Object.values(edits(study)), more].map((action) => button(action, "tool")));
    this.#tree.draw();
  }

  /** Two dice have too many rolls for a button each. */
  #namedMoves() {
    const { frame } = this.#study;
    const moves = namedMoves(frame);
    if (!frame.rolling || moves.length <= 6) return moves.map(({ key, label, move }) => button({ key, label, run: () => this.#submit([move]) }, "button small"));
    const options = [{ value: "", label: t("study.roll") }, ...moves.map(({ label }, i) => ({ value: String(i), label }))];
    const list = select("roll", options, "", (i) => i && this.#submit([moves[Number(i)].move]));
    list.setAttribute("aria-label", t("study.roll"));
    return [list];
  }

  /** Who is to move, or how the rules would end the game. */
  #situation() {
    const { game, frame, readable } = this.#study;
    const turn = frame.legal.length > 0 && t("status.to-move", { name: seatName(game, frame.mover) });
    return readable ? [turn, frame.ending ? endingName(game, frame.ending, frame.mover) : remark(this.#study)].filter(Boolean).join(" · ") : "";
  }

  #announce() {
    const { node, current, settled } = this.#study;
    const status = this.#practice?.status;
    const parts = status ? [this.#practice?.frame.last?.text, status.headline, status.detail] : [node > 0 && numbered(current), current.comment, this.#situation()];
    const news = parts.filter(Boolean).join(" · ");
    if (settled && this.#announcer.textContent !== news) this.#announcer.textContent = news;
  }

  #notePlace() {
    const { id, view, node, frame, settled } = this.#study;
    const { game, name, count, number, players, event, date, result } = view;
    const place = [number, view.rev, node, this.#practising].join();
    if (!settled || place === this.#noted) return;
    const [lastNumber, lastRev] = this.#noted.split(",").map(Number);
    const edited = lastNumber === number && lastRev !== view.rev;
    const time = (!edited && placeIn(id).summary?.time) || Date.now();
    this.#noted = place;
    askToPersist();
    const heading = { number, players, event, date, result, set_up: view.set_up };
    rememberStudy({ study: id, number, node, practising: this.#practising, summary: { game, name, count, heading, pieces: frame.pieces, bottom: this.#bottom, time } });
  }
}
