// The moves of a game with their comments and variations, set as in a book.

import { tint } from "../art/colour.js";
import { listed } from "../board/named-moves.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { lookOf } from "../settings.js";
import { report } from "../ui/dialogs.js";
import { moveGlyphs, numberOf, resultText, signsOf } from "./notation.js";

/** @import {Study} from "./study.js" */

export class MoveTree {
  element = html("div", { class: "move-tree", role: "group" });
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<number, import("./types.js").Judged>} */
  #judged = new Map();
  /** @type {unknown[]} */
  #drawn = [];
  #shown = -1;
  #study;

  /**
   * @param {Study} study
   * @param {() => void} openMenu Of the move that the user is at.
   */
  constructor(study, openMenu) {
    this.#study = study;
    const nodeOf = (/** @type {Event} */ { target }) => Number(target instanceof Element ? target.closest("[data-node]")?.getAttribute("data-node") ?? NaN : NaN);
    this.element.classList.toggle("many", study.game.seats.length > 2);
    this.element.addEventListener("click", (event) => nodeOf(event) > 0 && study.goTo(nodeOf(event)).catch(report));
    this.element.addEventListener("contextmenu", (event) => {
      if (!(nodeOf(event) > 0)) return;
      event.preventDefault();
      study.goTo(nodeOf(event)).then(openMenu, report);
    });
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  draw() {
    const { view, node, game, mainLine } = this.#study;
    const subject = [view.number, view.rev, view.review, lookOf(game).colours.join(), t("moves.none")];
    const focused = this.element.contains(document.activeElement);
    if (subject.some((part, i) => part !== this.#drawn[i])) {
      this.#drawn = subject;
      this.#buttons.clear();
      this.#judged = new Map(view.review?.moves.map((judged, ply) => [mainLine[ply + 1], judged]));
      this.#shown = -1;
      this.element.replaceChildren();
      this.#addComment(this.element, view.nodes[0].comment);
      this.#addLine(this.element, 0, view.nodes[0].children?.[0]);
      if (view.nodes.length > 1 && view.result !== "*") this.element.append(html("span", { class: "result" }, resultText(view.result)));
      this.element.setAttribute("aria-label", t("moves.title"));
      this.element.dataset.empty = t("study.no-moves");
    }
    if (node === this.#shown) return;
    for (const button of this.element.querySelectorAll("[aria-current]")) {
      button.removeAttribute("aria-current");
      button.setAttribute("tabindex", "-1");
    }
    const current = this.#buttons.get(node);
    current?.setAttribute("aria-current", "step");
    current?.setAttribute("tabindex", "0");
    if (focused) current?.focus({ preventScroll: true });
    this.#shown = node;
    this.#reveal();
  }

  /**
   * @param {HTMLElement} into
   * @param {string | undefined} text
   */
  #addComment(into, text) {
    if (text) into.append(html("span", { class: "comment", dir: "auto" }, text), " ");
  }

  /**
   * Adds a move and the line that goes on from it, with the variations on each move after that move.
   * @param {HTMLElement} into
   * @param {number} parent
   * @param {number | undefined} first
   */
  #addLine(into, parent, first) {
    const { nodes } = this.#study.view;
    let interrupted = true;
    for (let node = first; node !== undefined; parent = node, node = nodes[node].children?.[0]) {
      const { before, comment } = nodes[node];
      const [own, ...variations] = nodes[parent].children ?? [];
      this.#addComment(into, before);
      into.append(this.#move(node, interrupted || Boolean(before)), " ");
      this.#addComment(into, comment);
      interrupted = Boolean(comment);
      for (const variation of own === node ? variations : []) {
        const block = html("div", { class: "variation" });
        this.#addLine(block, parent, variation);
        into.append(block);
        interrupted = true;
      }
    }
  }

  /**
   * @param {number} node
   * @param {boolean} interrupted
   */
  #move(node, interrupted) {
    const { view, game } = this.#study;
    const move = view.nodes[node];
    if (move.unplayed) return html("span", { class: "unplayed" }, move.text);
    const { glyphs = [] } = move;
    const { verdict, mark } = this.#judged.get(node) ?? {};
    const number = numberOf(move, interrupted);
    const button = html("button", { class: `move ${move.roll ? "roll" : (verdict ?? "")}`, tabindex: -1, "data-node": node },
      number && html("span", { class: "number" }, `${number} `),
      listed(move) + (glyphs.some((glyph) => moveGlyphs.has(glyph)) ? "" : (mark ?? "")) + signsOf(glyphs));
    this.#buttons.set(node, button);
    return game.seats.length > 2 ? tint(button, lookOf(game).colours[move.seat]) : button;
  }

  /** Scrolls the list, and never the page, to the user's move. A move that can be seen stays under their finger. */
  #reveal() {
    requestAnimationFrame(() => {
      const { element } = this;
      const button = this.#buttons.get(this.#shown);
      const top = button?.offsetTop ?? 0;
      const seen = button && top >= element.scrollTop && top + button.offsetHeight <= element.scrollTop + element.clientHeight;
      if (!seen) element.scrollTop = top - element.clientHeight / 3;
    });
  }
}
