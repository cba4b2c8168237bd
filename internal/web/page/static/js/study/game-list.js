// The games of a file, to be searched and picked from.

import { icon } from "../art/icons.js";
import { html, redraw } from "../dom.js";
import { amount, t } from "../i18n.js";
import { button, select, textInput } from "../ui/controls.js";
import { openDialog, report } from "../ui/dialogs.js";
import { resultText } from "./notation.js";
import { placeIn } from "./my-studies.js";
import { titleOf } from "./titles.js";

/** @import {Study} from "./study.js" */
/** @import {Heading, List} from "./types.js" */

/**
 * @param {Study} study
 * @param {(() => void) | null} practise Offered for a file of problems.
 */
export function openGameList(study, practise) {
  const { solved = [] } = placeIn(study.id);
  const filter = { query: "", result: "" };
  /** @type {List} */
  let list = { games: [], total: study.view.count, results: [] };
  let asked = 0;
  const controls = html("div", { class: "row filters" });
  const found = html("p", { class: "quiet", role: "status" });
  const rows = html("ul", { class: "game-rows" });

  /** @param {Heading[]} kept The games that stay above those that come. */
  async function load(kept) {
    const turn = ++asked;
    /** @type {List} */
    const page = await study.ask("list", { ...filter, skip: kept.length });
    if (turn !== asked) return;
    list = { ...page, games: [...kept, ...page.games] };
    draw();
    if (kept.length > 0) rows.children[kept.length]?.querySelector("button")?.focus();
  }

  /** @param {Partial<typeof filter>} changes */
  function search(changes) {
    Object.assign(filter, changes);
    rows.scrollTop = 0;
    return load([]).catch(report);
  }

  /** @param {Heading} heading */
  function row(heading) {
    const { number } = heading;
    const { title, details } = titleOf(study.game, heading);
    const open = () => study.openGame(number).then(() => dialog.close(), report);
    return html("li", { "data-key": `row-${number}` }, html("button", { class: "entry", "data-key": `game-${number}`, "aria-current": number === study.view.number && "true", onclick: open },
      html("span", { class: "number" }, String(number)),
      html("span", { class: "entry-text" }, html("strong", {}, title), html("small", {}, details)),
      solved.includes(number) && html("span", { class: "solved", role: "img", "aria-label": t("practice.solved") }, icon("done"))));
  }

  function draw() {
    const options = [{ value: "", label: t("list.any-result") }, ...list.results.map((value) => ({ value, label: resultText(value) }))];
    const results = select("result", options, filter.result, (result) => search({ result }));
    results.setAttribute("aria-label", t("tag.result"));
    redraw(controls, textInput("query", filter.query, (query) => search({ query }), { placeholder: t("list.search"), "aria-label": t("list.search"), enterkeyhint: "search" }), results);
    found.textContent = t("list.count", { count: amount(list.total) });
    redraw(rows, ...list.games.map(row),
      list.games.length < list.total && asked > 0 && html("li", {}, button({ key: "more-games", label: t("action.more"), run: () => load(list.games).catch(report) }, "button large")));
  }

  draw();
  const start = practise && button({ key: "practise-all", label: t("practice.start"), icon: "target", run: () => [dialog.close(), practise()] }, "button small");
  const dialog = openDialog("game-list", study.view.name, controls, html("div", { class: "row spread" }, found, start), rows);
  if (matchMedia("(hover: hover)").matches) controls.querySelector("input")?.focus(); // a phone's keyboard would cover the games
  search({});
}
