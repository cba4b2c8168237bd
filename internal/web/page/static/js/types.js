// The shapes of the server's messages, which package wire describes. Only the type checker reads this file.

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {boolean} [dark]
 * @property {number} [corner]
 * @property {number} [home]
 * @property {number} [goal]
 * @property {number} [lane]
 */

/**
 * @typedef {object} Layout
 * @property {"squares" | "checkers" | "chess" | "holes" | "star" | "seesaw" | "hexagons" | "lines" | "felt" | "rack" | "pits" | "points" | "tray" | "text"} kind
 * @property {number} width
 * @property {number} height
 * @property {number[]} turns
 * @property {Cell[]} cells
 * @property {"discs" | "marbles" | "chessmen" | "stones"} [figures]
 * @property {{name: string, letter: string}[]} [kinds]
 * @property {Piece[]} [start]
 * @property {Piece[]} [cover]
 * @property {Border[]} [borders]
 * @property {string[][]} [links] Pairs of cells that a line joins.
 * @property {number} [max_pile]
 * @property {string[]} [counters]
 * @property {boolean} [dice]
 * @property {boolean} [rolls_first]
 * @property {boolean} [stepwise]
 * @property {string} [how_to_play]
 */

/** @typedef {{seat: number, cells: string[]}} Border */

/**
 * @typedef {object} Bot
 * @property {string} id
 * @property {"level" | "classic" | "run"} kind
 * @property {string} name
 * @property {number} [level]
 * @property {"search" | "policy"} [plays]
 * @property {boolean} [evaluates]
 * @property {boolean} [policy]
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {Record<string, string> | null} [options]
 * @property {string[]} seats
 * @property {boolean} [any_first]
 * @property {string} start
 * @property {boolean} [editable]
 * @property {Layout} layout
 * @property {Bot[]} bots
 * @property {boolean} [evaluates]
 * @property {boolean} [policy]
 */

/** @typedef {{cell: string, seat: number, kind: string, count?: number}} Piece */
/** @typedef {{from: string, to: string, die?: number, hit?: string, next?: number}} Step */

/**
 * @typedef {object} Move
 * @property {string} text
 * @property {number} seat
 * @property {string[]} path
 * @property {string[]} [captures]
 * @property {string[]} [also]
 * @property {string} [promotion]
 * @property {boolean} [bonus]
 * @property {Piece} [drop]
 * @property {Piece[]} [changes]
 * @property {number[]} [dice]
 * @property {Step[]} [steps]
 */

/**
 * @typedef {object} Frame
 * @property {number} ply
 * @property {string} position
 * @property {number} mover
 * @property {Piece[]} pieces
 * @property {Move | null} last
 * @property {Move[]} legal
 * @property {boolean} [forced]
 * @property {string} [check]
 * @property {Record<string, number[]>} [attacks]
 * @property {number[]} [places]
 * @property {number[]} [remaining]
 * @property {number} [tilt]
 * @property {boolean} [bonus]
 * @property {number} [sideways]
 * @property {string} [note]
 * @property {string} [text]
 * @property {boolean} [leap] Set by the page: it does not follow from the frame that was shown before.
 * @property {{steps: number, used: number[], move?: string}} [entered] Set by the page: how much of a turn has been entered.
 * @property {string[]} [winning]
 * @property {{name: string, counts: number[]}[]} [counters]
 * @property {Record<string, number>} [facts]
 * @property {boolean} [rolling]
 * @property {number[]} [dice]
 * @property {{steps?: Step[], move?: string}[]} [turn]
 * @property {Move[]} [routes]
 * @property {{path: string[], reason: string}[]} [refused]
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string} host
 * @property {boolean} locked
 * @property {boolean} hints
 * @property {number} seats
 * @property {number} open
 * @property {boolean} over
 * @property {string} invitation
 * @property {TimeControl} [clock]
 */

/** @typedef {{code: string, reason?: string, detail?: string, params?: Record<string, any>}} Fault */
/** @typedef {{id: number, name: string, online: boolean}} Member */
/** @typedef {{text: string, seat: number, number?: string, roll?: boolean}} Played */
/** @typedef {{reason: string, scores: number[], places: number[]}} Outcome */
/** @typedef {{id: number, kind: "undo" | "redo" | "seek" | "restart" | "branch" | "draw" | "stop", from: number, ply: number, waiting: number[], rotate?: boolean}} Offer */
/** @typedef {{type: "declined", kind: string, seat: number} | {type: "lapsed", kind: string, from: number}} Notice */
/** @typedef {{member?: number, bot?: string, name?: string}} Player */
/** @typedef {{base: number, increment: number}} TimeControl In milliseconds. */

/**
 * @typedef {object} State
 * @property {number} you
 * @property {string} table
 * @property {string} game
 * @property {number} rev
 * @property {Room | null} room
 * @property {number} host
 * @property {Member[]} members
 * @property {{member?: number, bot?: string, former?: number, resigned?: boolean}[]} seats
 * @property {string} start
 * @property {Played[]} moves
 * @property {Frame} frame
 * @property {Outcome | null} outcome
 * @property {Offer | null} offer
 * @property {boolean} thinking
 * @property {number} pace
 * @property {boolean} paused
 * @property {Fault} [trouble]
 * @property {Player[]} [players]
 * @property {TimeControl & {left: number[], running: boolean, held?: boolean}} [clock]
 * @property {string[]} [earlier]
 * @property {boolean} [conceded]
 * @property {number} [fixed]
 * @property {boolean} [retaken]
 */

/** @typedef {{move?: Move, line?: string[], scores?: number[], mate?: number, depth?: number}} Analysis */

/** @typedef {{table: string, token: string}} Ticket What admits this device to a table. */

export {};
