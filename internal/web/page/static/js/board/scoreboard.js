// What a position has beside its pieces: the dice, and each seat's counters.

import { drawDie } from "../art/dice.js";
import { drawPiece, emblemKind } from "../art/pieces.js";
import { redraw, svg } from "../dom.js";
import { named, t } from "../i18n.js";
import { seatName } from "../names.js";
import { ended } from "./motion.js";

/** @import {Frame, Game} from "../types.js" */
/** @import {Point} from "./geometry.js" */
/** @import {Scene} from "./scene.js" */

/** The scoreboard is this wide in its own units, whatever the board's size. Its rows have this height. */
const [width, row] = [800, 124];

/**
 * Lays dice in a row on a scene, or on a layer of their own.
 * @param {Scene} scene
 * @param {number[]} faces
 * @param {number[]} used Those that have been played.
 * @param {number} seat
 * @param {Point & {size: number}} [at]
 */
export function showDice(scene, faces, used, seat, at = scene.surface.dice, layer = scene.dice) {
  if (!at) return;
  const spent = [...used];
  layer.setAttribute("role", faces.some(Boolean) ? "img" : "none");
  layer.setAttribute("aria-label", t("board.dice", { faces: faces.join(", ") }));
  redraw(layer, ...faces.map((face, i) => {
    const played = spent.includes(face) && spent.splice(spent.indexOf(face), 1).length > 0;
    const transform = `translate(${at.x + 1.1 * at.size * (i - (faces.length - 1) / 2)} ${at.y}) scale(${at.size / 100})`;
    return svg("g", { class: played ? "die used" : "die", "data-face": face, transform }, drawDie(face, scene.look.colours[seat]));
  }));
}

export class Scoreboard {
  #dice = svg("g", { class: "dice" });
  #cards = svg("g");
  #game;
  #columns;
  /** Where the cards begin, which is below the dice if the board has no place for those. */
  #top;

  /** @param {Game} game */
  constructor(game) {
    const { layout: { kind, dice, counters = [] }, seats } = game;
    this.#game = game;
    this.#columns = counters.length > 2 ? 1 : seats.length % 3 === 0 && counters.length === 1 ? 3 : 2;
    this.#top = dice && kind !== "tray" && kind !== "points" ? row : 0;
    const height = this.#top + (counters.length > 0 ? row * Math.ceil(seats.length / this.#columns) : 0);
    /** As a share of its width. */
    this.height = height / width;
    this.elements = height > 0 ? [svg("svg", { class: "scoreboard", viewBox: `0 0 ${width} ${height}` }, this.#dice, this.#cards)] : [];
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   */
  show(scene, frame) {
    const { dice, last, mover, entered, counters = [] } = frame;
    if (this.#game.layout.dice) {
      // A tray is never empty: a blank die waits there.
      const faces = dice ?? last?.dice ?? (this.#game.layout.kind === "tray" ? [0] : []);
      const seat = dice || !last?.dice ? mover : last.seat;
      if (this.#top) showDice(scene, faces, entered?.used ?? [], seat, { x: width / 2, y: row / 2 + 8, size: 100 }, this.#dice);
      else showDice(scene, faces, entered?.used ?? [], seat);
    }
    if (counters.length > 0) redraw(this.#cards, ...this.#game.seats.map((_, seat) => this.#card(scene, frame, seat)));
  }

  /**
   * Throws the dice of a frame, and leaves them a moment to be read.
   * @param {Scene} scene
   * @param {Frame} frame
   * @param {number} duration That of a piece's hop.
   */
  async roll(scene, frame, duration) {
    if (duration === 0) return;
    this.show(scene, frame);
    const tumble = { transform: ["translate(-70px, -30px) rotate(-200deg) scale(0.5)", "none", "none"], offset: [0, 0.6, 1], easing: "ease-out" };
    const throws = [...(this.#top ? this.#dice : scene.dice).querySelectorAll(".art")].map((die) => die.animate(tumble, 2.5 * duration));
    await ended(throws[0], 2.5 * duration);
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   * @param {number} seat
   */
  #card(scene, { counters = [], mover, legal, entered }, seat) {
    const [game, columns, gap] = [this.#game, this.#columns, 14];
    const span = (width + gap) / columns - gap;
    const share = (span - 100) / counters.length;
    const words = counters.map(({ name, counts }) => `${named("counter", name)} ${counts[seat]}`);
    return svg("g", {
      class: seat === mover && (legal.length > 0 || entered) ? "tally moving" : "tally", "data-seat": seat, role: "img", "aria-label": `${seatName(game, seat)}: ${words.join(", ")}`,
      transform: `translate(${(seat % columns) * (span + gap)} ${this.#top + Math.floor(seat / columns) * row + gap})`,
    },
    svg("rect", { x: 2, y: 2, width: span - 4, height: row - gap - 4, rx: 20 }),
    svg("g", { transform: "translate(54 55) scale(0.72)" }, drawPiece(scene.look, emblemKind(scene.look), seat)),
    ...counters.map(({ name, counts }, i) => svg("g", { "data-key": name, transform: `translate(${92 + share * (i + 0.5)} 0)` },
      svg("text", { class: "amount", y: 42 }, String(counts[seat])), svg("text", { y: 84 }, named("counter", name)))));
  }
}
