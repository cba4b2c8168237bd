// The shapes of a study's answers, which package wire describes. Only the type checker reads this file.

/** @import {Drawing} from "../board/marks.js" */
/** @import {Fault, Frame, Move} from "../types.js" */

/** @typedef {{number: number, players: string[], event: string, date: string, result: string, set_up?: boolean}} Heading */
/** @typedef {{name: string, value: string}} Tag */
/** @typedef {{text: string, number: string, seat: number, roll?: boolean}} Played */
/** @typedef {{before?: string, comment?: string, glyphs?: number[]}} Note */
/** @typedef {{clock?: string, eval?: string, drawings?: Drawing[]}} Commands */
/** @typedef {Played & Note & Commands & {unplayed?: boolean, children?: number[]}} TreeNode */
/** @typedef {Frame & {ending?: string}} StudyFrame */
/** @typedef {{seat: number, score: number, text: string}} Eval */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Verdict */
/** @typedef {{eval: Eval, luck?: number, verdict?: Verdict, mark?: string, better?: Move, better_eval?: Eval, better_line?: string[]}} Judged */
/** @typedef {{start: Eval, moves: Judged[]}} Review */
/** @typedef {{eval: Eval, move: Move, moves: Played[]}} Line */
/** @typedef {{lines: Line[], depth: number, nodes: number, done?: boolean, eval?: Eval}} Lines */
/** @typedef {{solver: number, goal: "win" | "draw", stated?: boolean, verdict?: "kept" | "unclear" | "failed" | "solved" | "followed", better?: Move, frames: StudyFrame[]}} Attempt */
/** @typedef {{games: Heading[], total: number, results: string[]}} List */

/**
 * @typedef {object} Contents
 * @property {string} name
 * @property {string} game
 * @property {number} count
 * @property {boolean} [added]
 * @property {number} rev
 * @property {Tag[]} tags
 * @property {TreeNode[]} nodes
 * @property {number} node
 * @property {StudyFrame} frame
 * @property {number} [solver]
 * @property {Review} [review]
 * @property {boolean} [undo]
 * @property {boolean} [redo]
 * @property {Fault} [trouble]
 */
/** @typedef {Heading & Contents} View */

export {};
