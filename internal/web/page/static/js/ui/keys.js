// The keyboard's shortcuts.

/**
 * The key that an event stands for. The system's usual keys for undo and redo stand for U and R.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  if (altKey) return !metaKey && "[]".includes(key) ? key : ""; // many keyboards have brackets only with Alt or AltGr
  if (!ctrlKey && !metaKey) return plain;
  if (plain === "z") return shiftKey ? "r" : "u";
  return plain === "y" && ctrlKey ? "r" : "";
}

/**
 * Runs the action of a key, unless the user is typing or a dialog is open.
 * @param {() => Record<string, Pick<import("./controls.js").Action, "run" | "disabled" | "repeats">>} actions By their keys, with letters in lower case.
 * @param {AbortSignal} until
 */
export function listenToKeys(actions, until) {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("select, input:not([type=checkbox])");
    if (event.defaultPrevented || typing || document.querySelector("dialog[open]")) return;
    const action = actions()[keyOf(event)];
    if (!action) return;
    event.preventDefault();
    if (!action.disabled && (action.repeats || !event.repeat)) action.run();
  }, { signal: until });
}
