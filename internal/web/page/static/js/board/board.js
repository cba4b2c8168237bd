// A board that can be played on. It shows frames one after another, and turns what the user picks into moves.

import { html } from "../dom.js";
import { lookUp, named, t } from "../i18n.js";
import { lookOf, settings } from "../settings.js";
import { play } from "../sound.js";
import { toast } from "../ui/dialogs.js";
import { Cells } from "./cells.js";
import { canFlip } from "./geometry.js";
import { aimMarks, arrow, attackMarks, choiceMarks, drawnMarks, groundMarks, pieceMarks, policyMarks } from "./marks.js";
import { enter, glide, hopTime, travel, turnOver, walk } from "./motion.js";
import { listenToPointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { Scoreboard } from "./scoreboard.js";
import { isPlacement, placementsAt, refusalAt, Selection } from "./selection.js";

/** @import {Frame, Game, Move} from "../types.js" */
/** @import {Drawing} from "./marks.js" */

/**
 * @typedef {object} View All that a board shows.
 * @property {Frame} frame
 * @property {boolean} playable
 * @property {number} bottom The seat that is nearest to the user.
 * @property {boolean} flipped
 * @property {Move} [hint]
 * @property {Record<string, number> | null} [preferences]
 * @property {boolean} [attacks]
 * @property {Drawing[]} [drawings]
 */

/** @typedef {(moves: Move[]) => Promise<unknown>} Submit Plays the move, or of several the one that the user chooses. */

/** Frames that may wait to be shown. With more, the board skips to the newest. */
const backlog = 6;

/** Pixels of a cell below which a finger first aims, and then puts its piece down. */
const fingertip = 30;

/**
 * The move that leads from one frame to the next, if one does and has yet to be seen.
 * @param {Frame} before
 * @param {Frame} frame
 */
function moveBetween(before, frame) {
  if (frame.position === before.position && frame.ply === before.ply) return (frame.entered?.steps ?? 0) > (before.entered?.steps ?? 0) ? frame.last : null;
  return frame.ply === before.ply + 1 && !frame.leap && before.entered?.move !== frame.last?.text ? frame.last : null;
}

export class Board {
  element = html("div", { class: "board", role: "application" });
  /** @type {Selection | null} */
  selection = null;
  /** @type {Frame[]} */
  #queue = [];
  /** @type {Promise<void> | null} */
  #running = null;
  /**
   * The user's move while it is on its way to the server, and how many of its hops have been seen already.
   * @type {{moves: Move[], hops: number} | null}
   */
  #sent = null;
  #hurried = false;
  /** Whether arrows show the legal moves, as they do after the user has tried a forbidden one. */
  #correcting = false;
  /**
   * The cell at which a finger has aimed.
   * @type {string | undefined}
   */
  #aimed;
  /**
   * The move that stays marked when a roll follows it.
   * @type {Move | null}
   */
  #played;
  #scoreboard;
  #dress = "";
  #cells = new Cells(this);
  #game;
  #view;
  #frame;
  #submit;

  /**
   * @param {Game} game
   * @param {View} view
   * @param {Submit} submit
   */
  constructor(game, view, submit) {
    this.#game = game;
    this.#view = view;
    this.#frame = view.frame;
    this.#played = view.frame.last;
    this.#submit = submit;
    this.#scoreboard = new Scoreboard(game);
    this.scene = this.#dressed();
    this.#mount();
    listenToPointer(this);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    const newest = this.#queue.at(-1) ?? this.#frame;
    if (view.frame.ply !== newest.ply || view.frame.position !== newest.position || view.frame.entered?.steps !== newest.entered?.steps) {
      this.#queue = this.#queue.length < backlog ? [...this.#queue, view.frame] : [this.#queue[0], view.frame];
      this.#running ??= this.#run();
    } else if (!this.#running) {
      this.#frame = view.frame;
      if (!view.playable && this.selection) this.cancel();
    }
    const scene = this.#dressed();
    if (scene !== this.scene) {
      this.scene = scene;
      this.#mount();
    }
    this.#mark();
  }

  /** Waits until every frame has been shown. */
  async settled() {
    await this.#running;
  }

  /**
   * Whether picking a cell would do something.
   * @param {string | undefined} cell
   */
  offers(cell) {
    if (!this.#ready || cell === undefined) return false;
    return Boolean(this.selection?.targets.has(cell)) || this.places(cell) || this.#frame.legal.some(({ path }) => path[0] === cell);
  }

  /**
   * Whether a cell has a piece that the user may try to carry off, rightly or not.
   * @param {string | undefined} cell
   */
  invitesDrag(cell) {
    return cell !== undefined && this.scene.figures.has(cell) && this.#frame.legal.some((move) => move.path.length > 0 && !isPlacement(move));
  }

  /**
   * Whether picking a cell would make a move at once, with no piece to carry.
   * @param {string | undefined} cell
   */
  places(cell) {
    return this.#view.playable && !this.selection && placementsAt(this.#view.frame.legal, cell).length > 0;
  }

  /**
   * Shows what a click on a cell would put down.
   * @param {string | undefined} cell
   */
  preview(cell) {
    const drop = this.#ready && this.places(cell) && placementsAt(this.#frame.legal, cell)[0]?.drop;
    this.scene.aim.replaceChildren(...(drop ? aimMarks(this.scene, drop, cell === this.#aimed) : []));
  }

  /**
   * Takes a finger's tap on a cell that is too small to be sure of as aiming, unless it has aimed there already.
   * @param {string} cell
   * @returns {"aimed" | "confirmed" | undefined} Nothing, if the cells are large enough.
   */
  aim(cell) {
    if (100 * (this.scene.element.getScreenCTM()?.a ?? 1) >= fingertip || !placementsAt(this.#view.frame.legal, cell)[0].drop) return undefined;
    if (cell === this.#aimed) return "confirmed";
    if (this.#frame.ply < 2 && !this.#aimed) toast(t("board.tap-again"));
    this.#aimed = cell;
    this.preview(cell);
    return "aimed";
  }

  /**
   * Picks a piece, or where it goes.
   * @param {string | undefined} cell
   */
  choose(cell) {
    if (this.#running && this.#view.playable) {
      // A quick player need not wait for the opponent's piece to land.
      this.#hurried = true;
      for (const animation of this.scene.pieces.getAnimations({ subtree: true })) animation.finish();
      this.#running.then(() => this.choose(cell));
    }
    if (!this.#ready) return;
    const { selection } = this;
    const next = cell === undefined ? null : selection?.pick(cell);
    if (selection && next) return this.#advance(next, selection.hops);
    const picked = cell === undefined || cell === selection?.at ? null : Selection.of(this.#frame, cell);
    if (picked) return picked.complete ? this.#advance(picked, 0) : this.#select(picked);
    if (this.places(cell)) return this.#send(placementsAt(this.#frame.legal, cell), 0);
    const refused = cell !== selection?.at && this.#explain(cell);
    if (refused) return;
    this.#select(null);
    if (!selection) {
      for (const mark of this.element.querySelectorAll(".forced, .movable")) mark.animate({ opacity: [1, 0.2, 1] }, { duration: 280, iterations: 2 });
    }
  }

  /**
   * Says why the rules forbid going to a cell, and returns whether they have a reason.
   * @param {string | undefined} cell
   */
  #explain(cell) {
    const reason = refusalAt(this.#frame, this.selection, cell);
    if (!reason) return false;
    toast(lookUp("refusal", reason, { count: this.#frame.legal[0]?.captures?.length ?? 0 }) ?? named("refusal", reason));
    this.#correcting = this.#frame.forced === true;
    this.#mark();
    return true;
  }

  /**
   * Lets go of a dragged piece.
   * @param {string | undefined} cell
   */
  drop(cell) {
    const { selection } = this;
    if (!selection) return;
    // A piece that is put back has not gone round a circle.
    const next = cell === undefined || cell === selection.at ? null : selection.pick(cell);
    if (!next) {
      this.#select(selection);
      if (cell !== selection.at) this.#explain(cell);
      return;
    }
    const reached = next.moves[0].path.indexOf(cell ?? "", selection.hops + 1);
    this.#advance(next, reached < 0 ? next.hops : Math.min(reached, next.hops));
  }

  cancel() {
    if (!this.#sent) this.#select(null);
  }

  get #ready() {
    return this.#view.playable && !this.#running && !this.#sent;
  }

  /**
   * @param {Selection} next
   * @param {number} seen The hops that the piece has made before the user's eyes.
   */
  async #advance(next, seen) {
    if (!next.complete) {
      play("hop");
      if (next.forked && !this.selection?.forked) toast(t("board.fork"));
      this.#select(next);
      return travel(this.scene, next.moves[0], seen, next.hops, () => (this.selection === next ? hopTime() : 0));
    }
    // A pawn waits on the last row while its promotion is chosen.
    const hops = next.moves.length > 1 ? next.hops : seen;
    this.scene.hold(next.origin, this.scene.landing(next.origin, next.moves[0].path[hops]));
    return this.#send(next.moves, hops);
  }

  /**
   * @param {Move[]} moves
   * @param {number} hops
   */
  async #send(moves, hops) {
    const sent = { moves, hops };
    this.#sent = sent;
    this.#aimed = undefined;
    this.selection = null;
    this.#mark();
    try {
      await this.#submit(moves);
    } finally {
      // No new frame has come, so the move was not made.
      if (this.#sent === sent) {
        this.#sent = null;
        this.#select(null);
      }
    }
  }

  /** @param {Selection | null} selection */
  #select(selection) {
    const { scene } = this;
    this.selection = selection;
    this.#correcting = false;
    scene.arrange(this.#frame.pieces);
    if (selection?.hops) scene.hold(selection.origin, scene.spot(selection.at));
    for (const cell of selection?.taken ?? []) scene.figures.get(cell)?.element.classList.add("taken");
    this.#mark();
  }

  async #run() {
    await Promise.resolve(); // so that #running is set before this can end
    while (this.#queue.length > 0) {
      const [frame] = this.#queue;
      const last = moveBetween(this.#frame, frame);
      // The user's own move goes on by the route that they chose.
      const own = this.#sent?.moves.find(({ text }) => text === last?.text);
      const [move, seen] = own ? [own, this.#sent?.hops ?? 0] : [last, 0];
      this.selection = this.#sent = null;
      this.#correcting = false;
      if (move) await this.#animate(move, seen, frame);
      else glide(this.scene, frame.pieces);
      if (!move?.dice) this.#played = frame.last;
      this.scene.tilt(frame.tilt ?? 0);
      this.#scoreboard.show(this.scene, frame);
      this.#frame = frame;
      this.#queue.shift();
    }
    this.#frame = this.#view.frame;
    this.#running = null;
    this.#hurried = false;
    this.#mark();
  }

  /**
   * @param {Move} move
   * @param {number} seen The hops that the user has seen already.
   * @param {Frame} frame The one that the move leads to.
   */
  async #animate(move, seen, frame) {
    const duration = () => (this.#hurried ? 0 : hopTime() / Math.max(1, this.#queue.length - 1));
    this.#mark();
    if (move.dice) await this.#scoreboard.roll(this.scene, frame, duration());
    if (move.drop) await enter(this.scene, this.#frame.pieces, move.drop, move.path[0], duration());
    else if (move.steps) await walk(this.scene, this.#frame.pieces, seen ? [] : move.steps, duration);
    else await travel(this.scene, move, seen, move.path.length - 1, duration);
    turnOver(this.scene, frame.pieces, move.changes ?? [], duration());
    play(move.captures?.some((cell) => cell !== move.path[0]) || move.steps?.some(({ hit }) => hit) ? "capture" : "move");
    if (frame.check || move.promotion || move.bonus) play("notice");
  }

  /**
   * The scene for the present settings, which is a new one only if they have changed.
   * @returns {Scene}
   */
  #dressed() {
    const { layout } = this.#game;
    const look = lookOf(this.#game);
    const degrees = layout.turns[this.#view.bottom] + (this.#view.flipped && canFlip(layout) ? 180 : 0);
    const dress = JSON.stringify([look, degrees]);
    if (dress === this.#dress) return this.scene;
    this.#dress = dress;
    return new Scene(layout, degrees, look);
  }

  #mount() {
    const focused = this.element.contains(document.activeElement);
    const [, , width, height] = this.scene.surface.box;
    document.documentElement.style.setProperty("--board-aspect", String(1 / (height / width + this.#scoreboard.height))); // for the screen around it
    this.#cells.lay();
    this.scene.tilt(this.#frame.tilt ?? 0);
    this.element.replaceChildren(this.scene.element, ...this.#scoreboard.elements);
    const cursor = this.element.querySelector('[tabindex="0"]');
    if (focused && cursor instanceof SVGElement) cursor.focus();
    this.#select(this.selection);
  }

  #mark() {
    const { scene, selection, element } = this;
    const frame = { ...this.#frame, last: this.#frame.last?.dice ? this.#played : this.#frame.last };
    const { hint, preferences, attacks, drawings = [] } = this.#view;
    const still = !this.#running && !this.#sent;
    scene.below.replaceChildren(...groundMarks(scene, frame, selection, this.#ready));
    scene.above.replaceChildren(
      ...(still ? [...pieceMarks(scene, frame), ...drawnMarks(scene, drawings)] : []),
      ...(still && this.#correcting ? frame.legal.map((move) => arrow(scene, move, 11, "required")) : []),
      ...(selection ? choiceMarks(scene, selection) : []),
      ...(attacks && frame.attacks ? attackMarks(scene, frame.attacks) : []),
      ...(still && preferences ? policyMarks(scene, selection?.moves ?? frame.legal, preferences, selection !== null) : []),
      ...(still && hint && hint.path.length > 0 ? [arrow(scene, hint, 17, "hint")] : []));
    this.preview(this.#aimed);
    if (!this.#running) this.#scoreboard.show(scene, this.#frame);
    this.#cells.label(frame, this.#game.seats);
    element.setAttribute("aria-label", t("board.label"));
    element.classList.toggle("bare", !settings.coordinates);
    element.dataset.ply = String(frame.ply);
    element.toggleAttribute("data-ready", this.#ready);
  }
}
