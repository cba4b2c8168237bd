// One study as this device knows it: the game that is open, and the move that the user is at.

import { askStudy, refusedAs } from "../api.js";
import { placeIn } from "./my-studies.js";

/** @import {Game} from "../types.js" */
/** @import {StudyFrame, View} from "./types.js" */

export class Study {
  changed = () => {};
  /** The node that the user has gone to. The frame follows when it has come. */
  node = 0;
  /** @type {number[]} */
  parents = [];
  /**
   * The nodes of the game itself, by ply.
   * @type {number[]}
   */
  mainLine = [];
  #framed = 0;
  /** @type {Map<number, StudyFrame>} */
  #frames = new Map();
  /** @type {Promise<unknown>} */
  #changing = Promise.resolve();

  /**
   * @param {string} id
   * @param {Game[]} games
   */
  static async open(id, games) {
    const { number = 1, node } = placeIn(id);
    const ask = (/** @type {object} */ place) => askStudy(id, { type: "view", ...place });
    /** @type {View} The game may have been removed on another device. */
    const view = await ask({ number, node }).catch((error) => (refusedAs(error, "bad-request") ? ask({ number: 1 }) : Promise.reject(error)));
    return new Study(id, view, games.find((game) => game.id === view.game) ?? games[0]);
  }

  /**
   * @param {string} id
   * @param {View} view
   * @param {Game} game
   */
  constructor(id, view, game) {
    this.id = id;
    this.game = game;
    this.view = view;
    this.frame = view.frame;
    this.#take(view, false);
  }

  get current() {
    return this.view.nodes[this.node];
  }

  /** Whether the frame is that of the node. */
  get settled() {
    return this.#framed === this.node;
  }

  /** Whether the file's first position could be read. */
  get readable() {
    return this.frame.position !== "";
  }

  /** The review's word on the move that the user is at, if that is one of the game's. */
  get judged() {
    return this.view.review?.moves[this.mainLine.indexOf(this.node) - 1];
  }

  /**
   * The moves that can be played from a node, the line's own first.
   * @param {number} node
   */
  after(node) {
    const { nodes } = this.view;
    return nodes[node]?.children?.filter((child) => !nodes[child].unplayed) ?? [];
  }

  /** The end of the line that the user is in. */
  get end() {
    let { node } = this;
    while (this.after(node).length > 0) [node] = this.after(node);
    return node;
  }

  /** The first move of the variation that the user is in, or 0 in the main line. */
  get branch() {
    let { node } = this;
    while (node > 0 && this.view.nodes[this.parents[node]].children?.[0] === node) node = this.parents[node];
    return node;
  }

  /**
   * The moves that lead to a node, by which it is known however the nodes are numbered. A game's last move can be there twice.
   * @param {number} node
   */
  lineTo(node) {
    const line = [];
    for (; node > 0; node = this.parents[node]) {
      const { text } = this.view.nodes[node];
      line.unshift({ text, twin: this.#playing(this.parents[node], text).indexOf(node) });
    }
    return line;
  }

  /** @param {ReturnType<Study["lineTo"]>} line */
  nodeAfter(line) {
    return line.reduce((/** @type {number | undefined} */ node, { text, twin }) => (node === undefined ? node : this.#playing(node, text)[twin]), 0);
  }

  /**
   * @param {number} node
   * @param {string} text
   */
  #playing(node, text) {
    return this.after(node).filter((child) => this.view.nodes[child].text === text);
  }

  /**
   * Asks about the game, and by default about the node that the user is at.
   * @param {string} type
   * @param {object} [keys]
   * @param {AbortSignal} [until]
   */
  async ask(type, keys, until) {
    const { number, rev } = this.view;
    try {
      return await askStudy(this.id, { type, number, rev, node: this.node, ...keys }, until);
    } catch (error) {
      // Another tab has changed the game.
      if (refusedAs(error, "stale")) this.#inTurn(async () => this.view.rev === rev && this.#load("view")).catch(() => {});
      throw error;
    }
  }

  /**
   * Sends a request that answers with a view, once those before it have been answered.
   * @param {string} type
   * @param {object} [keys]
   */
  change(type, keys) {
    return this.#inTurn(() => this.#load(type, keys));
  }

  /**
   * The same for a change that is worked out anew if another device has changed the game first.
   * @param {string} type
   * @param {() => object} keys
   */
  amend(type, keys) {
    const send = () => this.#inTurn(() => this.#load(type, keys()));
    return send().catch((error) => (refusedAs(error, "stale") ? send() : Promise.reject(error)));
  }

  /** @param {number} number */
  openGame(number) {
    return this.change("view", { number, node: 0 });
  }

  /** @param {number | undefined} node */
  async goTo(node) {
    if (node === undefined || node < 0) return;
    const frames = this.#frames;
    this.node = node;
    if (!frames.has(node)) {
      this.changed();
      try {
        frames.set(node, await this.ask("frame"));
      } catch (error) {
        if (this.node === node) this.node = this.#framed;
        this.changed();
        throw error;
      }
    }
    if (this.node !== node || this.#frames !== frames) return;
    this.#show(/** @type {StudyFrame} */ (frames.get(node)), this.parents[node] === this.#framed);
    this.changed();
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const done = this.#changing.then(work);
    this.#changing = done.catch(() => {});
    return done;
  }

  /**
   * @param {string} type
   * @param {object} [keys]
   */
  async #load(type, keys) {
    const follows = type === "play" && this.settled && !(keys && "node" in keys);
    this.#take(await this.ask(type, keys), follows);
    this.changed();
  }

  /**
   * @param {View} view
   * @param {boolean} follows
   */
  #take(view, follows) {
    const { nodes } = view;
    this.view = view;
    this.node = view.node;
    this.parents = [-1];
    for (const [parent, { children = [] }] of nodes.entries()) for (const child of children) this.parents[child] = parent;
    this.mainLine = [0];
    for (let next = nodes[0].children?.[0]; next && !nodes[next].unplayed; next = nodes[next].children?.[0]) this.mainLine.push(next);
    this.#frames = new Map([[view.node, view.frame]]);
    this.#show(view.frame, follows);
  }

  /**
   * @param {StudyFrame} frame
   * @param {boolean} follows Whether its last move was made in the position on the board.
   */
  #show(frame, follows) {
    this.frame = { ...frame, leap: !follows };
    this.#framed = this.node;
  }
}
