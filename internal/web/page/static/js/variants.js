// The server lists each variant as a game of its own. Those of one name belong together.

import { recall } from "./storage.js";

/** @import {Game} from "./types.js" */

/**
 * One game of each name.
 * @param {Game[]} games
 */
export const distinctGames = (games) => games.filter((game) => game === games.find(({ name }) => name === game.name));

/**
 * @param {Game[]} games
 * @param {Game} game
 */
export const variantsOf = (games, game) => games.filter(({ name }) => name === game.name);

/**
 * The variant whose rules the user last chose, or else the game itself.
 * @param {Game[]} games
 * @param {Game} game
 */
export const usualVariant = (games, game) => variantsOf(games, game).find(({ id }) => id === recall(`rules.${game.name}`)) ?? game;

/**
 * The variant that has the most seats.
 * @param {Game[]} games
 * @param {Game} game
 */
export const fullest = (games, game) => variantsOf(games, game).sort((a, b) => b.seats.length - a.seats.length)[0];
