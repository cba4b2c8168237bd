// Opening and saving game files.

import { explain, importFile, Refusal } from "../api.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { ask, report, toast } from "./dialogs.js";
import { openSetup } from "./setup.js";

/** @import {Table} from "../table.js" */
/** @import {Game, Imported} from "../types.js" */

/**
 * @param {Imported[]} entries
 * @param {boolean} more Whether the file has others, which the server left out.
 */
function chooseEntry(entries, more) {
  const seats = entries[0].players?.length ?? 2;
  return ask("menu", t("file.choose"), entries.map((entry, i) => {
    const details = [entry.event, entry.date, entry.result, t("shelf.moves", { count: Math.ceil(entry.moves.length / seats) })].filter((text) => text && !/^[?.*]+$/.test(text));
    const title = entry.players?.map((name) => name || "?").join(" – ") || String(i + 1);
    return { key: `entry-${i}`, value: entry, style: "menu-item", content: [html("span", {}, title, html("small", {}, details.join(" · ")))] };
  }), more ? t("file.more", { count: entries.length }) : undefined);
}

/**
 * @param {File} file
 * @param {Game[]} games
 */
async function openFile(file, games) {
  const { games: entries, more } = await importFile(file);
  if (entries.length === 0) throw new Refusal({ code: "bad-file" });
  const entry = entries.length === 1 ? entries[0] : await chooseEntry(entries, more);
  if (!entry) return;
  const game = games.find(({ id }) => id === entry.game);
  if (!game || (entry.error && entry.moves.length === 0)) throw new Refusal(entry.error ?? { code: "unknown-game" });
  openSetup(games, game, { company: "here", position: entry.position, moves: entry.moves });
  if (entry.error) toast(`${explain(new Refusal(entry.error))} ${t("file.partial")}`);
}

/** @param {Game[]} games */
export function browseForFile(games) {
  document.querySelector("body > input[type=file]")?.remove();
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => input.files?.[0] && openFile(input.files[0], games).catch(report));
  document.body.append(input);
  input.click();
}

/** @param {Table} table */
export async function saveGame(table) {
  const { name, text } = await table.send("save");
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
