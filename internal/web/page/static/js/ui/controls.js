// Buttons and form controls. Each takes a key, by which a redraw knows it.

import { icon } from "../art/icons.js";
import { html } from "../dom.js";

/** @import {Icon} from "../art/icons.js" */
/** @import {Child} from "../dom.js" */

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} label
 * @property {Icon} [icon]
 * @property {() => unknown} run
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] A double click, or a key that is held, runs it again.
 */

/**
 * @param {Action} action
 * @param {string} [style] Its classes. With "icon-button" the label is only read out.
 */
export function button({ key, label, icon: picture, run, disabled, repeats }, style = "button") {
  const bare = style.includes("icon-button");
  // A button that is merely marked as disabled keeps the focus when it becomes so.
  return html("button", {
    type: "button", class: style, "data-key": key, "aria-disabled": disabled && "true", "aria-label": bare && label, title: bare && label,
    "data-repeats": repeats, onclick: () => disabled || run(),
  }, picture && icon(picture), !bare && html("span", {}, label));
}

/**
 * A row of buttons, of which one is chosen.
 * @template {string} Value
 * @param {string} key
 * @param {string} label
 * @param {[value: Value, ...content: Child[]][]} options
 * @param {string} chosen
 * @param {(value: Value) => unknown} choose
 */
export function segments(key, label, options, chosen, choose) {
  return html("div", { class: `segments ${key}`, role: "group", "aria-label": label }, ...options.map(([value, ...content]) =>
    html("button", { type: "button", "data-key": `${key}-${value}`, "aria-pressed": String(value === chosen), onclick: () => choose(value) }, ...content)));
}

/**
 * The same under its label.
 * @type {typeof segments}
 */
export function labelledSegments(key, label, options, chosen, choose) {
  return html("div", { class: "field" }, html("span", { "aria-hidden": "true" }, label), segments(key, label, options, chosen, choose));
}

/**
 * @param {string} key
 * @param {Child} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 * @param {string} [obstacle] Why it cannot be switched on.
 */
export function toggle(key, label, on, change, obstacle) {
  const box = html("input", { type: "checkbox", role: "switch", "data-key": key, checked: on && !obstacle, disabled: Boolean(obstacle), onchange: ({ target }) => change(target.checked) });
  return html("label", { class: "toggle" }, html("span", {}, label, obstacle && html("small", {}, obstacle)), box);
}

/** @typedef {{value: string, label: string, group?: string}} Option */

/**
 * @param {string} key
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function select(key, options, chosen, choose) {
  const list = html("select", { "data-key": key, onchange: ({ target }) => choose(target.value) });
  for (const group of new Set(options.map((option) => option.group))) {
    const items = options.filter((option) => option.group === group).map(({ value, label }) => html("option", { value }, label));
    list.append(...(group ? [html("optgroup", { label: group }, ...items)] : items));
  }
  list.value = chosen;
  return list;
}

/**
 * @param {string} key
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function textInput(key, value, change, attributes) {
  return html("input", { type: "text", "data-key": key, value, autocomplete: "off", autocorrect: "off", spellcheck: "false", oninput: ({ target }) => change(target.value), ...attributes });
}

/**
 * @param {string} label
 * @param {Node} control
 */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);
