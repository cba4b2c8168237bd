// The board that other pages frame: one game, set by the address's query. It offers no rooms.

import { createTable, explain, fetchGames, persist, Refusal } from "./api.js";
import { lighting } from "./art/pieces.js";
import { html, redraw } from "./dom.js";
import { bestLanguage, t } from "./i18n.js";
import { botDelay, loadSettings } from "./settings.js";
import { Table } from "./table.js";
import { playActions } from "./ui/actions.js";
import { button } from "./ui/controls.js";
import { ignoreSecondPresses } from "./ui/second-press.js";
import { Stage } from "./ui/stage.js";
import { sending } from "./ui/status.js";

/** @import {Game, State} from "./types.js" */

const query = Object.fromEntries(new URLSearchParams(location.search));
const main = html("main");

/** @param {Game[]} games */
function chosenGame(games) {
  const game = query.game ? games.find(({ id, name, options }) => [id, name, options?.rules].includes(query.game)) : games[0];
  if (!game) throw new Refusal({ code: "unknown-game", detail: query.game });
  const side = query.side ? game.seats.indexOf(query.side.toLowerCase()) : 0;
  if (side < 0) throw new Refusal({ code: "bad-request", detail: `side: ${game.seats.join(", ")}` });
  return { game, side };
}

/** @typedef {{moves: string[], ply: number}} Played */

/**
 * @param {State} state
 * @returns {Played}
 */
const playedIn = ({ moves, frame }) => ({ moves: moves.map(({ text }) => text), ply: frame.ply });

/**
 * @param {Game} game
 * @param {number} side
 * @param {Played} [last]
 */
function tableRequest(game, side, last) {
  const opponent = query.bot === "human" ? "me" : (query.bot ?? "level-2");
  return {
    game: game.id, seats: game.seats.map((_, seat) => (seat === side ? "me" : opponent)), pace: botDelay(), temporary: true,
    position: query.position, moves: last?.moves, ply: last?.ply,
  };
}

/**
 * Sets up a board. The server does not store its game, so when that has forgotten it, the board hands it the moves again.
 * @param {Played} [last]
 */
async function setUp(last) {
  const screen = new AbortController();
  const showMessage = (/** @type {string} */ text) => main.replaceChildren(html("p", { class: "empty", role: "alert" }, text));
  const unreached = () => last || showMessage(t("link.unreachable"));
  try {
    const games = await persist(fetchGames, unreached);
    const { game, side } = chosenGame(games);
    const table = await Table.open(await persist(() => createTable(tableRequest(game, side, last)), unreached), games, screen.signal);
    // A published page that moves on to a new version takes its game along.
    addEventListener("outdated", (event) => /** @type {CustomEvent} */ (event).detail.set("played", JSON.stringify(playedIn(table.state))), { signal: screen.signal });
    const tools = html("div", { class: "row" });
    const drawTools = () => {
      const restart = { ...sending(table, "restart", t("action.restart"), "restart"), icon: /** @type {const} */ ("again"), disabled: table.state.moves.length === 0 };
      redraw(tools, ...[...playActions(table, stage.adviser, false), restart].map((action) => button(action, "icon-button")));
    };
    /** @type {Stage} */
    const stage = new Stage(table, screen.signal, drawTools, () => {
      screen.abort();
      setUp(playedIn(table.state));
    }, { side });
    stage.draw();
    main.replaceChildren(html("div", { class: `embedded on-${table.game.layout.kind}` },
      html("div", { class: "arena" }, stage.board.element), html("footer", {}, stage.status, tools), stage.announcer));
  } catch (error) {
    showMessage(explain(error));
  }
}

await loadSettings({
  language: query.lang && bestLanguage([query.lang]),
  appearance: query.appearance,
  pieces: query.pieces,
  board: query.board,
  motion: query.motion,
  sound: query.sound === undefined ? undefined : query.sound !== "off",
  evaluation: false,
  policy: false,
  attacks: false,
});
document.body.replaceChildren(lighting(), main);
ignoreSecondPresses();
await setUp(query.played ? JSON.parse(query.played) : undefined);
