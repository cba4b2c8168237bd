// The dialogs that edit what is written of a move, and of a game.

import { Objection } from "../api.js";
import { html, redraw } from "../dom.js";
import { lookUp, t } from "../i18n.js";
import { button, field, labelledSegments, textInput } from "../ui/controls.js";
import { openTypedForm } from "../ui/dialogs.js";
import { moveGlyphs, numbered, positionGlyphs } from "./notation.js";

/** @import {Study} from "./study.js" */

/**
 * A field of several lines, in which Ctrl-Enter submits.
 * @param {string} key
 * @param {string} text
 * @param {number} rows
 */
export function textArea(key, text, rows) {
  /** @type {HTMLTextAreaElement} */
  const area = html("textarea", { "data-key": key, rows, dir: "auto" }, text);
  area.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && area.form?.requestSubmit());
  return area;
}

/**
 * Puts two devices' changes to one text together. Where both have changed it, both texts stand in the result.
 * @param {string} base What this device began with.
 * @param {string} own
 * @param {string} other
 * @param {string} separator
 */
function merge(base, own, other, separator) {
  if (other === base || other === own) return { text: own, clash: false };
  if (own === base) return { text: other, clash: false };
  return { text: [other, own].filter(Boolean).join(separator), clash: true };
}

/** @param {Study} study */
export function openNote(study) {
  const { current, node } = study;
  const line = study.lineTo(node);
  let base = current;
  let glyphs = current.glyphs ?? [];
  const comment = textArea("comment", current.comment ?? "", 5);
  const before = textArea("before", current.before ?? "", 2);
  const rows = html("div", { class: "stack tight" });

  /**
   * One glyph of a family can be chosen, and pressing it again takes it away.
   * @param {string} key
   * @param {string} label
   * @param {Map<number, string>} family
   */
  const glyphRow = (key, label, family) => labelledSegments(key, label, [...family].map(([glyph, sign]) => [String(glyph), sign]), String(glyphs.find((glyph) => family.has(glyph))), (value) => {
    const chosen = glyphs.includes(Number(value)) ? [] : [Number(value)];
    const others = glyphs.filter((glyph) => !family.has(glyph));
    glyphs = family === moveGlyphs ? [...chosen, ...others] : [...others, ...chosen];
    draw();
  });

  function draw() {
    redraw(rows, glyphRow("mark", t("action.move"), moveGlyphs), glyphRow("standing", t("setup.position"), positionGlyphs));
  }

  draw();
  const fields = html("div", { class: "stack" }, current.before && field(t("study.before"), before), field(t("study.comment"), comment), node > 0 && rows);
  const request = () => {
    const at = study.nodeAfter(line);
    if (at === undefined) throw new Objection(t("study.move-gone"));
    const latest = study.view.nodes[at];
    const merged = merge(base.comment ?? "", comment.value.trim(), latest.comment ?? "", "\n\n");
    const mergedBefore = merge(base.before ?? "", before.value.trim(), latest.before ?? "", "\n\n");
    if (glyphs.join() === (base.glyphs ?? []).join()) glyphs = latest.glyphs ?? [];
    [base, comment.value, before.value] = [latest, merged.text, mergedBefore.text];
    draw();
    if (merged.clash || mergedBefore.clash) throw new Objection(t("study.clash"));
    return { node: at, note: { comment: merged.text, before: mergedBefore.text, glyphs } };
  };
  openTypedForm("note", node > 0 ? numbered(current) : t("study.at-start"), fields, t("study.keep"), () => study.amend("note", request));
  comment.focus();
  comment.setSelectionRange(comment.value.length, comment.value.length);
}

const tagLabels = /** @type {const} */ ({ Event: "tag.event", Site: "tag.site", Date: "tag.date", Round: "tag.round", Result: "tag.result" });

/** @param {string} name */
const tagLabel = (name) => (Object.hasOwn(tagLabels, name) ? t(Reflect.get(tagLabels, name)) : (lookUp("seat", name.toLowerCase()) ?? name));

/**
 * A tag that says only "?" is shown as blank, and stays.
 * @param {import("./types.js").Tag} tag
 */
function editable({ name, value }) {
  const unknown = /^[?.]*$/.test(value);
  return { name, base: unknown ? "" : value, value: unknown ? "" : value, blank: unknown ? value : undefined, added: false };
}

/**
 * A tag is removed by emptying it.
 * @param {Study} study
 */
export function openTags(study) {
  const tags = study.view.tags.map(editable);
  const fields = html("div", { class: "tag-rows" });
  const examples = new Map([["Date", "1997.05.11"], ["Result", "1-0, 0-1, 1/2-1/2, *"]]);

  function add() {
    tags.push({ name: "", base: "", value: "", blank: undefined, added: true });
    draw();
    [...fields.querySelectorAll("input")].at(-2)?.focus();
  }

  function draw() {
    redraw(fields, ...tags.map((tag, i) => {
      const attributes = { placeholder: examples.get(tag.name), "aria-label": tag.added && t("tag.value") };
      const value = textInput(`tag-${tag.added ? i : tag.name}`, tag.value, (text) => (tag.value = text), attributes);
      if (!tag.added) return html("label", { class: "tag-row" }, html("span", {}, tagLabel(tag.name)), value);
      return html("div", { class: "tag-row" }, textInput(`name-${i}`, tag.name, (text) => (tag.name = text), { placeholder: "Annotator", "aria-label": t("tag.name") }), value);
    }), button({ key: "add-tag", label: t("tag.add"), icon: "plus", run: add }, "button plain"));
  }

  function request() {
    const latest = study.view.tags.map(editable);
    let clashed = false;
    tags.push(...latest.filter(({ name }) => !tags.some((tag) => tag.name === name)));
    for (const tag of tags.filter(({ added }) => !added)) {
      const other = latest.find(({ name }) => name === tag.name)?.value ?? "";
      const { text, clash } = merge(tag.base, tag.value.trim(), other, " / ");
      [tag.base, tag.value, clashed] = [other, text, clashed || clash];
    }
    draw();
    if (clashed) throw new Objection(t("study.clash"));
    return { tags: tags.map(({ name, value, blank }) => ({ name: name.trim(), value: value.trim() || blank })).filter(({ value }) => value !== undefined) };
  }

  draw();
  openTypedForm("tags", t("study.tags"), fields, t("study.keep"), () => study.amend("tags", request));
}
