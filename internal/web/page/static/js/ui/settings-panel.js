// The settings, in a panel that slides in from the side. A change shows at once on the board behind it.

import { pieceIcon } from "../art/pieces.js";
import { canFlip } from "../board/geometry.js";
import { emblem } from "../board/thumbnail.js";
import { html, redraw } from "../dom.js";
import { languages, named, t } from "../i18n.js";
import { seatName } from "../names.js";
import { changeSettings, isFlipped, lookOf, setFlipped, settings, watchSettings } from "../settings.js";
import { distinctGames, fullest } from "../variants.js";
import { button, labelledSegments, select, toggle } from "./controls.js";
import { openDialog, toast } from "./dialogs.js";

/** @import {Child} from "../dom.js" */
/** @import {Choices} from "../settings.js" */
/** @import {Table} from "../table.js" */
/** @import {Game} from "../types.js" */

/** @param {Table} table */
export const flipBoard = ({ state }) => setFlipped(state.table, !isFlipped(state.table));

/**
 * @template {keyof Choices} Name
 * @param {Name} name
 * @param {string} label
 * @param {[Choices[Name], ...Child[]][]} options
 */
const choice = (name, label, options) => labelledSegments(name, label, options, settings[name], (value) => changeSettings({ [name]: value }));

/** @param {Game} game */
function themes(game) {
  /** @param {Choices["pieces"]} theme */
  const sample = (theme) => {
    const look = { ...lookOf(game), theme };
    return html("span", { class: "sample" }, emblem(game, 0, look), pieceIcon(look, look.family === "chessmen" ? "knight" : "man", 1));
  };
  return choice("pieces", t("settings.pieces"), [
    ["classic", sample("classic"), t("settings.classic")], ["modern", sample("modern"), t("settings.modern")], ["playful", sample("playful"), t("settings.playful")],
  ]);
}

/**
 * @param {Game} game
 * @param {string} label
 */
function colours(game, label) {
  const own = (/** @type {string} */ key) => key.startsWith(`${game.name}/`);
  const reset = () => changeSettings({ colours: Object.fromEntries(Object.entries(settings.colours).filter(([key]) => !own(key))) });
  const wells = lookOf(game).colours.map((value, seat) => {
    const key = `${game.name}/${game.seats[seat]}`;
    const well = html("input", { type: "color", value, "data-key": key, oninput: ({ target }) => changeSettings({ colours: { ...settings.colours, [key]: target.value } }) });
    return html("label", { class: "well" }, well, seatName(game, seat));
  });
  return html("div", { class: "field", role: "group", "aria-label": label },
    html("span", { class: "row spread" }, label, button({ key: `reset-${game.name}`, label: t("settings.reset"), run: reset }, "button plain small")),
    html("div", { class: "wells" }, ...wells));
}

/**
 * @param {Game[]} games
 * @param {Table | null} table The one on the screen.
 */
export function openSettings(games, table) {
  const body = html("div", { class: "stack" });
  const dialog = openDialog("drawer", t("settings.title"), body);
  const everyGame = distinctGames(games).map((game) => fullest(games, game));
  /** @param {string} board */
  const swatch = (board) => html("span", { class: "swatch", "data-board": board });
  /** @param {string} language */
  const speak = (language) => changeSettings({ language }).catch((error) => {
    reportError(error);
    toast(t("link.unreachable"));
  });

  function draw() {
    dialog.querySelector("h2")?.replaceChildren(t("settings.title"));
    for (const attribute of ["aria-label", "title"]) dialog.querySelector("[data-key=close]")?.setAttribute(attribute, t("action.close"));
    redraw(body,
      html("div", {},
        html("label", { class: "toggle" }, t("settings.language"), select("language", Object.entries(languages).map(([value, label]) => ({ value, label })), settings.language, speak)),
        table && canFlip(table.game.layout) && toggle("flipped", t("action.flip"), isFlipped(table.state.table), () => flipBoard(table)),
        toggle("sound", t("settings.sound"), settings.sound, (sound) => changeSettings({ sound })),
        toggle("coordinates", t("settings.coordinates"), settings.coordinates, (coordinates) => changeSettings({ coordinates }))),
      choice("appearance", t("settings.appearance"), [["auto", t("settings.auto")], ["light", t("settings.light")], ["dark", t("settings.dark")]]),
      themes(table?.game ?? games[0]),
      table && colours(table.game, t("settings.colours")),
      choice("board", t("settings.board"), [["wood", swatch("wood"), t("settings.wood")], ["green", swatch("green"), t("settings.green")], ["slate", swatch("slate"), t("settings.slate")]]),
      choice("paths", t("settings.paths"), [["solid", t("settings.solid")], ["translucent", t("settings.translucent")], ["off", t("settings.off")]]),
      choice("motion", t("settings.motion"), [["slow", t("settings.slow")], ["normal", t("settings.normal")], ["fast", t("settings.fast")], ["off", t("settings.off")]]),
      choice("pace", t("settings.pace"), [["slow", t("settings.slow")], ["normal", t("settings.normal")], ["off", t("settings.at-once")]]),
      ...(table ? [] : everyGame.map((game) => colours(game, t("settings.colours-of", { game: named("game", game.name) })))));
  }

  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  watchSettings(draw, closed.signal);
  draw();
}
