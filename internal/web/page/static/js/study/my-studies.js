// The studies that this browser has opened, newest first, with the place where it left each.

import { recallList, remember } from "../storage.js";

/** @import {Piece} from "../types.js" */
/** @import {Heading} from "./types.js" */

/**
 * @typedef {object} MyStudy
 * @property {string} study
 * @property {number} [number]
 * @property {number} [node]
 * @property {number} [bottom] The seat that the user played, in a study of their own game.
 * @property {string} [source] That game, so that it is made into a study only once.
 * @property {boolean} [practising]
 * @property {number[]} [solved] The numbers of the problems.
 * @property {{game: string, name: string, count: number, heading: Heading, pieces: Piece[], bottom: number, time: number}} [summary]
 */

/** @returns {MyStudy[]} */
export const myStudies = () => recallList("studies");

/** @param {string} study */
const without = (study) => myStudies().filter((entry) => entry.study !== study);

/** @param {string} study */
export const placeIn = (study) => myStudies().find((entry) => entry.study === study) ?? { study };

/**
 * Changes what is remembered of a study, and keeps the rest.
 * @param {MyStudy} changes
 */
export const rememberStudy = (changes) => remember("studies", [{ ...placeIn(changes.study), ...changes }, ...without(changes.study)]);

/** @param {string} study */
export const forgetStudy = (study) => remember("studies", without(study));

/**
 * Renumbers the solved problems of a study from which a game has been removed.
 * @param {string} study
 * @param {number} removed
 */
export function forgetProblem(study, removed) {
  const { solved = [] } = placeIn(study);
  rememberStudy({ study, solved: solved.filter((number) => number !== removed).map((number) => (number > removed ? number - 1 : number)) });
}
