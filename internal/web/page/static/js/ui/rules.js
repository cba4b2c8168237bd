// How to play.

import { canFlip } from "../board/geometry.js";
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
 * What the value of one of a game's options means, in sentences, if the page knows it.
 * @param {Game} game
 * @param {string} option
 */
function optionRules({ name, options }, option) {
  return lookUp("rules", option === "rules" ? `${name}-${options?.rules}` : `${name}-${option}-${options?.[option]}`);
}

/**
 * The same in one line, for a choice of rule sets.
 * @param {Game} game
 * @param {string} option
 */
export const variantLine = (game, option) => (option === "rules" ? optionRules(game, option)?.split("\n")[0] : undefined);

/**
 * A game's own sentences are English. The page has them in other languages only for the games that it knows.
 * @param {Game} game
 */
function paragraphsOf(game) {
  const own = game.layout.how_to_play;
  const known = lookUp("rules", game.name);
  const texts = own && (!known || document.documentElement.lang === "en") ? [own] : [known, ...Object.keys(game.options ?? {}).map((option) => optionRules(game, option))];
  return texts.flatMap((text) => text?.split("\n") ?? []);
}

/** @param {Game} game */
export function openRules(game) {
  const paragraphs = paragraphsOf(game);
  const pictures = illustrations[game.name]?.(lookOf(game).colours) ?? [];
  openDialog("rules", gameName(game),
    ...paragraphs.map((text, i) => html("div", { class: "rule" }, pictures[i], html("p", {}, text))),
    game.layout.kind !== "tray" && html("p", { class: "quiet keys" }, t("board.keys"), canFlip(game.layout) && ` ${t("board.flip-key")}`));
}
