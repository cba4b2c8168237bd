// The start screen: the games on offer, the open rooms, and the games to go back to.

import { askStudy, fetchRooms } from "../api.js";
import { icon } from "../art/icons.js";
import { coverPieces, thumbnail } from "../board/thumbnail.js";
import { html, redraw } from "../dom.js";
import { amount, lookUp, named, t } from "../i18n.js";
import { botNameByID, gameName, seatName } from "../names.js";
import { published } from "../place.js";
import { addressOf, go, studyAddress } from "../routes.js";
import { watchSettings } from "../settings.js";
import { abandon, myGames, ticketFor, worthKeeping } from "../my-games.js";
import { watchStorage } from "../storage.js";
import { browseForFile } from "../study/open.js";
import { forgetStudy, myStudies } from "../study/my-studies.js";
import { titleOf } from "../study/titles.js";
import { distinctGames, fullest, usualVariant } from "../variants.js";
import { button } from "./controls.js";
import { ask, confirmed, report } from "./dialogs.js";
import { hostOf, leaveEffect, roomSummary } from "./rooms.js";
import { openSetup } from "./setup.js";

/** @import {MyGame, Summary} from "../my-games.js" */
/** @import {MyStudy} from "../study/my-studies.js" */
/** @import {Game, Room} from "../types.js" */

const pollEvery = 3000;

/** With more games than this the cards are smaller, so that all can be seen at once. */
const fewGames = 6;

/** @param {Game} game */
const cover = (game) => html("span", { class: "cover" }, thumbnail(game, coverPieces(game), 0));

/**
 * @param {Game[]} games
 * @param {Game} game
 */
function gameCard(games, game) {
  return html("button", { class: `game-card ${game.layout.kind}`, "data-key": game.name, onclick: () => openSetup(games, usualVariant(games, game)) },
    cover(fullest(games, game)), html("strong", {}, named("game", game.name)), html("small", {}, lookUp("about", game.name)));
}

/** @param {Game[]} games */
async function hostRoom(games) {
  const game = await ask("menu", t("home.host"), distinctGames(games).map((one) =>
    ({ key: one.name, value: one, style: "menu-item", content: [cover(fullest(games, one)), named("game", one.name)] })));
  if (game) openSetup(games, usualVariant(games, game), { company: "room" });
}

/**
 * @param {Room} room
 * @param {Game[]} games
 */
function roomRow(room, games) {
  const game = games.find(({ id }) => id === room.game);
  const seated = Boolean(ticketFor(room.id)?.summary);
  const joinable = room.open > 0 && !room.over;
  return html("li", {}, html("button", { class: "entry", "data-key": `room-${room.id}`, onclick: () => go(addressOf(room.id, true)) },
    game && cover(game),
    html("span", { class: "entry-text" },
      html("strong", { class: "badged" }, html("bdi", {}, room.name), room.locked && html("span", { role: "img", "aria-label": t("room.locked") }, icon("lock"))),
      html("small", {}, hostOf(room)),
      html("small", {}, roomSummary(room, games)),
      joinable && html("small", {}, t("room.free-seats", { count: room.open }))),
    html("span", { class: joinable || seated ? "pill strong" : "pill" }, t(seated ? "room.return" : joinable ? "room.join" : "room.watch"))));
}

/** @param {number} time */
const when = (time) => new Date(time).toLocaleString(document.documentElement.lang, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/**
 * @param {MyStudy} entry
 * @param {Game[]} games
 * @param {() => void} removed
 */
function studyRow({ study, summary }, games, removed) {
  const game = games.find(({ id }) => id === summary?.game);
  if (!summary || !game) return null;
  const { count } = summary;
  const remove = async () => {
    if (!(await confirmed(t("study.remove-question"), t("study.remove-effect"), t("yours.remove")))) return;
    await askStudy(study, { type: "delete" });
    forgetStudy(study);
    removed();
  };
  return html("li", {},
    html("button", { class: "entry", "data-key": `study-${study}`, onclick: () => go(studyAddress(study)) },
      html("span", { class: "cover" }, thumbnail(game, summary.pieces, summary.bottom)),
      html("span", { class: "entry-text" },
        html("strong", {}, count > 1 ? summary.name : titleOf(game, summary.heading).title),
        html("small", {}, `${t("study.title")} · ${gameName(game)}`),
        html("small", {}, [count > 1 && t("list.count", { count: amount(count) }), when(summary.time)].filter(Boolean).join(" · ")))),
    button({ key: `remove-${study}`, label: t("yours.remove"), icon: "close", run: () => remove().catch(report) }, "icon-button"));
}

/**
 * @param {Game} game
 * @param {Summary} summary
 */
function resultOf(game, { winner }) {
  if (!winner) return t(winner === null ? "yours.drawn" : "yours.finished");
  if (winner.you) return t("yours.you-won");
  const alone = winner.bot && game.seats.length === 2 ? botNameByID(game, winner.bot) : winner.name;
  return t("yours.won", { name: alone ? `${alone} (${seatName(game, winner.seat)})` : seatName(game, winner.seat) });
}

/**
 * @param {MyGame} entry
 * @param {Game[]} games
 * @param {() => void} removed
 */
function gameRow(entry, games, removed) {
  const { summary, table } = entry;
  const game = games.find(({ id }) => id === summary?.game);
  if (!summary || !game || !worthKeeping(entry)) return null;
  const company = summary.room || [...new Set(summary.bots)].map((id) => botNameByID(game, id)).join(", ") || t("setup.here");
  const remove = async () => {
    if (!(await confirmed(t("yours.remove-question"), summary.room ? leaveEffect(game, !summary.over) : t("yours.remove-effect"), t("yours.remove")))) return;
    abandon(entry);
    removed();
  };
  return html("li", {},
    html("button", { class: "entry", "data-key": `table-${table}`, onclick: () => go(addressOf(table, Boolean(summary.room))) },
      html("span", { class: "cover" }, thumbnail(game, summary.pieces, summary.bottom)),
      html("span", { class: "entry-text" },
        html("strong", {}, gameName(game)), html("small", {}, company),
        html("small", {}, [summary.over ? resultOf(game, summary) : t("yours.moves", { count: summary.moves ?? Math.ceil(summary.plies / game.seats.length) }), when(summary.time)].join(" · ")))),
    button({ key: `remove-${table}`, label: t("yours.remove"), icon: "close", run: remove }, "icon-button"));
}

/**
 * @param {Game[]} games
 * @param {AbortSignal} until
 */
export function homeScreen(games, until) {
  const screen = html("div", { class: "home" });
  const offered = distinctGames(games);
  /** @type {Room[]} */
  let rooms = [];

  function draw() {
    document.title = "Kingmaker";
    const entries = [...myGames(), ...myStudies()].sort((a, b) => (b.summary?.time ?? 0) - (a.summary?.time ?? 0));
    const rows = entries.map((entry) => ("study" in entry ? studyRow(entry, games, draw) : gameRow(entry, games, draw))).filter(Boolean);
    const lobby = html("section", { class: "card lobby", "data-key": "lobby" },
      html("header", {}, html("h2", {}, t("home.rooms")), button({ key: "host", label: t("home.host"), icon: "friends", run: () => hostRoom(games) })),
      rooms.length > 0 ? html("ul", {}, ...rooms.map((room) => roomRow(room, games))) : html("p", { class: "empty" }, t("home.no-rooms")));
    // Somebody who has come to join a friend sees the open games first.
    const joinable = rooms.some(({ id }) => !ticketFor(id)?.summary);
    redraw(screen,
      html("h1", {}, t("home.title")),
      html("p", { class: "lead" }, t("home.lead")),
      joinable && html("div", { class: "first lists" }, lobby),
      html("div", { class: offered.length > fewGames ? "game-cards many" : "game-cards" }, ...offered.map((game) => gameCard(games, game))),
      html("div", { class: published ? "lone lists" : "lists" },
        !joinable && !published && lobby,
        html("section", { class: "card yours", "data-key": "yours" },
          html("header", {}, html("h2", {}, t("home.yours")), button({ key: "open", label: t("action.open"), icon: "open", run: () => browseForFile(games) })),
          rows.length > 0 ? html("ul", {}, ...rows) : html("p", { class: "empty" }, t("home.no-games")))));
  }

  async function poll() {
    if (until.aborted) return;
    const latest = document.hidden ? rooms : await fetchRooms().catch(() => rooms);
    if (!until.aborted && JSON.stringify(latest) !== JSON.stringify(rooms)) {
      rooms = latest;
      draw();
    }
    setTimeout(poll, pollEvery);
  }

  draw();
  if (!published) poll();
  watchSettings(draw, until);
  watchStorage("tables", draw, until);
  watchStorage("studies", draw, until);
  return screen;
}
