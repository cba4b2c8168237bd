// A double click counts once. Its second press would repeat a button's action, or fall on whatever has taken that button's place.

/** A press is a second one within these milliseconds and pixels of the first. */
const interval = 450;
const reach = 20;

/**
 * The key of a button that is meant to be pressed again and again.
 * @param {Event} event
 */
const repeaterOf = ({ target }) => (target instanceof Element ? target.closest("[data-repeats]")?.getAttribute("data-key") : undefined);

/** @param {Event} event */
const onButton = ({ target }) => target instanceof HTMLDialogElement || (target instanceof Element && target.closest("button") !== null);

/** The board looks after the presses that begin on it. */
export function ignoreSecondPresses() {
  /** @type {{time: number, x: number, y: number, repeater: ReturnType<typeof repeaterOf>} | null} */
  let first = null;
  let ignoring = false;
  /** @param {Event} event */
  const ignore = (event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", (event) => {
    const close = first !== null && event.timeStamp - first.time < interval && Math.hypot(event.clientX - first.x, event.clientY - first.y) < reach;
    ignoring = close && !(first?.repeater && first.repeater === repeaterOf(event));
    if (ignoring) ignore(event);
  }, { capture: true });
  addEventListener("click", (event) => {
    if (event.detail === 0) return; // a key, or a screen reader
    if (ignoring) ignore(event);
    first = ignoring || onButton(event) ? { time: event.timeStamp, x: event.clientX, y: event.clientY, repeater: ignoring ? undefined : repeaterOf(event) } : null;
  }, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && onButton(event) && !repeaterOf(event)) ignore(event);
  }, { capture: true });
}
