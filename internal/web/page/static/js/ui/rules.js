// How to play.

import { html } from "../dom.js";
import { lookUp, t } from "../i18n.js";
import { gameName } from "../names.js";
import { lookOf } from "../settings.js";
import { openDialog } from "./dialogs.js";
import { yaliPictures } from "./yali-rules.js";

/** @import {Game} from "../types.js" */

/**
 * The pictures for the paragraphs of a game's rules, by the game's name, as its texts are.
 * @type {Record<string, (colours: string[]) => SVGElement[]>}
 */
const illustrations = { yali: yaliPictures };

/**
 * What sets a game's variant apart, in sentences.
 * @param {Game} game
 */
const variantRules = (game) => Object.values(game.options ?? {}).flatMap((value) => lookUp("rules", `${game.name}-${value}`) ?? []);

/**
 * The same in one line, if the page knows the variant.
 * @param {Game} game
 */
export const variantLine = (game) => variantRules(game)[0]?.split("\n")[0];

/** @param {Game} game */
export function openRules(game) {
  const paragraphs = [lookUp("rules", game.name), ...variantRules(game)].flatMap((text) => text?.split("\n") ?? []);
  const pictures = illustrations[game.name]?.(lookOf(game).colours) ?? [];
  openDialog("rules", gameName(game),
    ...paragraphs.map((text, i) => html("div", { class: "rule" }, pictures[i], html("p", {}, text))),
    html("p", { class: "quiet keys" }, t("board.keys")));
}
