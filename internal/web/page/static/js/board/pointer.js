// Clicks, taps and drags on a board.

import { distance } from "./geometry.js";

/** @import {Board} from "./board.js" */
/** @import {Point} from "./geometry.js" */

/** Pixels that a press may wander before its piece follows it. */
const slack = 6;

/** A press that ends within this share of a cell is a click, even if it has slipped over the cell's edge. */
const slip = 0.6;

/** Milliseconds within which a second tap on one spot makes a double tap. A mouse counts its own clicks. */
const doubleTap = 400;

/** @param {Board} board */
export function listenToPointer(board) {
  const { element } = board;
  /** @type {{id: number, cell: string, x: number, y: number, from: Point, again: boolean, placing: boolean, doubled: boolean, dragging: boolean} | null} */
  let press = null;
  let picking = false;
  /** @type {PointerEvent | null} */
  let released = null;
  /** @param {MouseEvent} event */
  const cellOf = (event) => board.scene.cellAt(board.scene.pointOf(event));

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    if (event.button !== 0) return board.cancel();
    const cell = cellOf(event);
    const again = cell !== undefined && cell === board.selection?.at;
    // A new piece is put down only when the press ends, since a finger may have come to scroll.
    const placing = board.places(cell);
    picking = !placing && (again || board.offers(cell) || board.invitesDrag(cell));
    if (!again && !placing) board.choose(cell);
    if (cell === undefined) return;
    const doubled = event.pointerType !== "mouse" && released !== null && event.timeStamp - released.timeStamp < doubleTap && cellOf(released) === cell;
    press = { id: event.pointerId, cell, x: event.clientX, y: event.clientY, from: board.scene.pointOf(event), again, placing, doubled, dragging: false };
  });

  element.addEventListener("pointermove", (event) => {
    const { selection, scene } = board;
    if (press?.id !== event.pointerId || selection?.at !== press.cell || event.buttons === 0) {
      element.classList.toggle("pointing", board.offers(cellOf(event)));
      if (event.pointerType === "mouse") board.preview(cellOf(event));
      return;
    }
    press.dragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > slack;
    if (!press.dragging) return;
    element.setPointerCapture(event.pointerId);
    scene.hold(selection.origin, scene.pointOf(event), true);
    const cell = cellOf(event);
    for (const mark of element.querySelectorAll(".target")) mark.classList.toggle("near", mark.getAttribute("data-at") === cell);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { cell, from, dragging, again, placing, doubled } = press;
    const clicked = distance(from, board.scene.pointOf(event)) < 100 * slip;
    press = null;
    released = event;
    if (dragging) board.drop(clicked ? undefined : cellOf(event));
    if (clicked && again) board.choose(cell);
    if (!clicked || !placing || !board.places(cell)) return;
    const aiming = event.pointerType === "touch" && board.aim(cell);
    // The second half of a double click would put down a second piece, which may be the other player's.
    if (aiming ? aiming === "confirmed" : !doubled) board.choose(cell);
  });

  element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && board.preview(undefined));

  element.addEventListener("pointercancel", () => {
    if (press?.dragging) board.drop(undefined);
    press = null;
  });

  element.addEventListener("mousedown", (event) => {
    event.preventDefault(); // A mouse does not take the focus, so that the arrow keys still step through the game.
    if (press && event.detail > 1) press.doubled = true;
  });

  // A finger scrolls the page, unless it picks a piece or its place, or tries to.
  element.addEventListener("touchstart", (event) => {
    const holding = press !== null && board.selection?.at === press.cell;
    if ((picking || holding) && event.cancelable) event.preventDefault();
  }, { passive: false });
}
