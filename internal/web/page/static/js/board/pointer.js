// Clicks, taps and drags on a board.

/** @import {Board} from "./board.js" */

/** Pixels that a press may wander and still be a click. */
const slack = 6;

/** @param {Board} board */
export function listenToPointer(board) {
  const { element } = board;
  /** @type {{id: number, cell: string, x: number, y: number, again: boolean, dragging: boolean} | null} */
  let press = null;
  let picking = false;
  /** @param {MouseEvent} event */
  const cellOf = (event) => board.scene.cellAt(board.scene.pointOf(event));

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    if (event.button !== 0) return board.cancel();
    const cell = cellOf(event);
    const again = cell !== undefined && cell === board.selection?.at;
    picking = again || board.offers(cell);
    if (!again) board.choose(cell);
    if (cell === undefined) return;
    press = { id: event.pointerId, cell, x: event.clientX, y: event.clientY, again, dragging: false };
  });

  element.addEventListener("pointermove", (event) => {
    const { selection, scene } = board;
    if (press?.id !== event.pointerId || selection?.at !== press.cell || event.buttons === 0) {
      element.classList.toggle("pointing", board.offers(cellOf(event)));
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
    const { dragging, again } = press;
    press = null;
    if (dragging) board.drop(cellOf(event));
    else if (again) board.cancel();
  });

  element.addEventListener("pointercancel", () => {
    if (press?.dragging) board.drop(undefined);
    press = null;
  });

  // A mouse does not take the focus, so that the arrow keys still step through the game.
  element.addEventListener("mousedown", (event) => event.preventDefault());

  // A finger scrolls the page, unless it picks a piece or its place.
  element.addEventListener("touchstart", (event) => {
    const holding = press !== null && board.selection?.at === press.cell;
    if ((picking || holding) && event.cancelable) event.preventDefault();
  }, { passive: false });
}
