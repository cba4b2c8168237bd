// The keyboard's shortcuts.

/**
 * Runs the action of a key, unless the user is typing or a dialog is open.
 * @param {() => Record<string, Pick<import("./controls.js").Action, "run" | "disabled">>} actions By their keys, with letters in lower case.
 * @param {AbortSignal} until
 */
export function listenToKeys(actions, until) {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("select, input:not([type=checkbox])");
    // Many keyboards have brackets only with Alt or AltGr.
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !(event.altKey && "[]".includes(event.key)));
    if (event.defaultPrevented || modified || typing || document.querySelector("dialog[open]")) return;
    const action = actions()[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    if (!action.disabled) action.run();
  }, { signal: until });
}
