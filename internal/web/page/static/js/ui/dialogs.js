// Dialogs and passing notes.

import { explain, refusedAs } from "../api.js";
import { icon } from "../art/icons.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "./controls.js";

/** @import {Child} from "../dom.js" */

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} name Its class.
 * @param {string} title
 * @param {...Child} body
 */
export function openDialog(name, title, ...body) {
  const heading = html("h2", { id: `${name}-title`, tabindex: -1 }, title);
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { class: name, "aria-labelledby": `${name}-title`, onclose: () => dialog.remove() },
    html("div", { class: "sheet" },
      html("header", {}, heading, button({ key: "close", label: t("action.close"), icon: "close", run: () => dismiss(dialog) }, "icon-button")),
      ...body));
  // A click beside it closes it, but not the end of a drag that began inside. A press that
  // began while the dialog was still arriving was meant for what lay there before.
  let beside = false;
  let early = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    beside = target === dialog;
    early = dialog.getAnimations().length > 0;
  });
  dialog.addEventListener("click", (event) => {
    const byKeyboard = event.detail === 0;
    if (early && !byKeyboard) {
      event.stopPropagation();
      event.preventDefault();
    } else if (beside && event.target === dialog) {
      dismiss(dialog);
    }
  }, { capture: true });
  document.body.append(dialog);
  dialog.showModal();
  heading.focus();
  dispatchEvent(new Event("dialogopen"));
  return dialog;
}

/**
 * Closes a dialog as the user has asked, unless a listener to its cancel event objects.
 * @param {HTMLDialogElement} dialog
 */
export function dismiss(dialog) {
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}

/**
 * Has a dialog that comes unasked ignore presses for a moment, even where nothing is animated.
 * @param {HTMLDialogElement} dialog
 */
export const holdOff = (dialog) => dialog.animate([], 650);

/** @param {string} [which] A selector. */
export function closeDialogs(which = "") {
  for (const dialog of document.querySelectorAll(`dialog${which}`)) /** @type {HTMLDialogElement} */ (dialog).close();
}

/**
 * Opens a dialog with a form. It closes once that has been submitted, or else shows why not.
 * @param {string} name
 * @param {string} title
 * @param {Node} fields
 * @param {string} submitLabel
 * @param {() => Promise<unknown>} submit
 */
export function openForm(name, title, fields, submitLabel, submit) {
  const problem = html("p", { class: "problem", role: "alert" });
  const go = html("button", { class: "button primary large", "data-key": "submit" }, submitLabel);
  const form = html("form", {}, fields, html("footer", {}, problem, go));
  const dialog = openDialog(name, title, form);
  const showMore = () => form.classList.toggle("more-below", dialog.scrollTop + dialog.clientHeight < dialog.scrollHeight - 2);
  dialog.addEventListener("scroll", showMore);
  for (const part of [dialog, form]) new ResizeObserver(showMore).observe(part);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (go.hasAttribute("aria-disabled")) return;
    go.setAttribute("aria-disabled", "true"); // which, unlike disabled, keeps the focus
    problem.textContent = "";
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      go.removeAttribute("aria-disabled");
    }
  });
  return dialog;
}

/**
 * The same for a form that may hold much typing, which it never drops unasked.
 * @param {Parameters<typeof openForm>} form
 */
export function openTypedForm(...form) {
  const dialog = openForm(...form);
  const typed = () => JSON.stringify([...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")].map(({ value }) => value).filter(Boolean));
  const atFirst = typed();
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  addEventListener("beforeunload", (event) => typed() === atFirst || event.preventDefault(), { signal: closed.signal });
  // A browser lets a page object to only the first of two Escapes.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dismiss(dialog);
  });
  dialog.addEventListener("cancel", async (event) => {
    if (typed() === atFirst) return;
    event.preventDefault();
    if (await confirmed(t("action.discard-question"), t("action.discard-effect"), t("action.discard"))) dialog.close();
  });
  return dialog;
}

/**
 * Asks the user to choose, and gives undefined if they close the dialog.
 * @template Value
 * @param {string} name
 * @param {string} title
 * @param {{key: string, value: Value, content: Child[], style?: string}[]} options
 * @param {string} [text]
 * @returns {Promise<Value | undefined>}
 */
export function ask(name, title, options, text) {
  return new Promise((resolve) => {
    const buttons = options.map(({ key, value, content, style = "button" }) => html("button", {
      class: style, "data-key": key,
      onclick() {
        resolve(value);
        dialog.close();
      },
    }, ...content));
    const dialog = openDialog(name, title, text && html("p", {}, text), html("div", { class: "options" }, ...buttons));
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * Opens a menu, and does what the user picks.
 * @param {string} title
 * @param {(import("./controls.js").Action | false)[]} actions
 */
export async function openActions(title, actions) {
  const chosen = await ask("menu", title, actions.flatMap((action) =>
    (action ? [{ key: action.key, value: action, style: "menu-item", content: [action.icon && icon(action.icon), action.label] }] : [])));
  await Promise.resolve(chosen?.run()).catch(report);
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 */
export function confirmed(question, consequence, yes) {
  return ask("confirm", question, [
    { key: "no", value: false, content: [t("action.cancel")] },
    { key: "yes", value: true, content: [yes], style: "button danger" },
  ], consequence);
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = html("p", { class: "toast", role: "alert" }, text);
  // Nothing outside a modal dialog can lie above it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 3000 + 40 * text.length);
}

/**
 * Tells the user that a request has failed, unless the board is about to show why.
 * @param {unknown} error
 */
export function report(error) {
  if (!refusedAs(error, "stale")) toast(explain(error));
}
