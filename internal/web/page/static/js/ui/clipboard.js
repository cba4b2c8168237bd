// Text that is there to be copied.

import { html } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "./controls.js";
import { toast } from "./dialogs.js";

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard object, but the older way copies the selection.
    return document.execCommand("copy");
  }
}

/**
 * @param {string} label
 * @param {string} text
 * @param {string} [key]
 */
export function copyRow(label, text, key = "copy") {
  /** @type {HTMLInputElement} */
  const input = html("input", { type: "text", class: "code", readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const run = async () => toast(t((await copy(input)) ? "action.copied" : "action.copy-yourself"));
  return html("div", { class: "row" }, input, button({ key, label: t("action.copy"), icon: "copy", run }, "button primary"));
}
