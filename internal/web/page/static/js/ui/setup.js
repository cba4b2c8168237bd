// The dialog that sets up a game: its variant, who plays, who starts and from where.

import { createTable } from "../api.js";
import { icon } from "../art/icons.js";
import { emblem } from "../board/thumbnail.js";
import { html, redraw } from "../dom.js";
import { named, t } from "../i18n.js";
import { seatName, valueName } from "../names.js";
import { published } from "../place.js";
import { enter } from "../routes.js";
import { botDelay, changeSettings, settings } from "../settings.js";
import { recall, remember } from "../storage.js";
import { variantsOf } from "../variants.js";
import { clockList, timeControl, usualClock } from "./clocks.js";
import { button, field, labelledSegments, segments, select, textInput, toggle } from "./controls.js";
import { openForm } from "./dialogs.js";
import { playerOptions } from "./players.js";
import { variantLine } from "./rules.js";

/** @import {Game} from "../types.js" */

/** @typedef {"bots" | "here" | "room"} Company */

/**
 * @typedef {object} Plan
 * @property {Company} [company]
 * @property {string[]} [seats]
 * @property {string} [position]
 */

const usualBot = "level-2";

/**
 * The user's last opponent. In a game that has no network but their own, they meet that until they choose another.
 * @param {Game} game
 */
function usualOpponent(game) {
  const own = !game.policy && game.bots.find(({ plays }) => plays === "search");
  const last = recall(own ? `opponent.${game.name}` : "opponent");
  return game.bots.find(({ id }) => id === last)?.id ?? (own ? own.id : usualBot);
}

/**
 * @param {Game} game
 * @param {Company} company
 */
function usualSeats(game, company) {
  const other = { bots: usualOpponent(game), here: "me", room: "open" }[company];
  return game.seats.map((_, seat) => (seat === 0 ? "me" : other));
}

/**
 * The user in one seat, and their usual opponent in the others.
 * @param {Game} game
 * @param {number} own
 */
export const seatsAgainstBot = (game, own) => game.seats.map((_, seat) => (seat === own ? "me" : usualOpponent(game)));

/**
 * @param {Game[]} games
 * @param {Game} game
 * @param {Plan} [plan]
 */
export function openSetup(games, game, plan = {}) {
  const variants = variantsOf(games, game);
  let company = plan.company ?? "bots";
  let seats = plan.seats ?? usualSeats(game, company);
  let position = plan.position;
  let first = "0";
  let clock = usualClock();
  let name = settings.name;
  const room = { name: "", password: "", listed: true, hints: false };
  const fields = html("div", { class: "stack" });

  /**
   * @template {unknown[]} Arguments
   * @param {(...values: Arguments) => unknown} change
   */
  const changing = (change) => (/** @type {Arguments} */ ...values) => {
    change(...values);
    draw();
  };

  const setCompany = changing((/** @type {Company} */ chosen) => {
    company = chosen;
    seats = usualSeats(game, company);
  });

  const setVariant = changing((/** @type {string} */ id) => {
    game = variants.find((variant) => variant.id === id) ?? game;
    const known = playerOptions(game, company === "room").map(({ value }) => value);
    const latest = seats.findLast((player) => player !== "me"); // whom the new seats get too
    seats = usualSeats(game, company).map((usual, seat) => [seats[seat], latest].find((player) => player && known.includes(player)) ?? usual);
    first = "0";
  });

  /**
   * The variants that differ from the chosen one in this option alone.
   * @param {string} option
   */
  function variantRow(option) {
    const valueOf = (/** @type {Game} */ variant) => variant.options?.[option] ?? "";
    const choices = variants.filter((variant) => Object.entries(game.options ?? {}).every(([other, value]) => other === option || variant.options?.[other] === value));
    if (choices.every((variant) => /^\d+$/.test(valueOf(variant)))) choices.sort((a, b) => Number(valueOf(a)) - Number(valueOf(b)));
    const explained = (/** @type {Game} */ variant) => {
      const [title, line] = [valueName(valueOf(variant)), variantLine(variant, option)];
      return line ? [html("strong", {}, title), html("small", { class: "variant-rule" }, line)] : [title];
    };
    return choices.length > 1 && labelledSegments("variant", named("option", option), choices.map((variant) => [variant.id, ...explained(variant)]), game.id, setVariant);
  }

  function seatRows() {
    const options = playerOptions(game, company === "room");
    return html("div", { class: "seat-rows" }, ...seats.map((player, seat) => html("label", { class: "seat-row" },
      html("span", { class: "emblem" }, emblem(game, seat)),
      html("span", {}, seatName(game, seat)),
      select(`seat-${seat}`, options, player, (chosen) => (seats[seat] = chosen)))));
  }

  function startRow() {
    const rotate = changing(() => seats.unshift(...seats.splice(-1)));
    const starters = [...game.seats.map((_, seat) => ({ value: String(seat), label: seatName(game, seat) })), { value: "lot", label: t("setup.by-lot") }];
    const usualStart = position === undefined;
    return html("div", { class: "row spread wrap" },
      usualStart && !game.layout.rolls_first && (game.any_first
        ? html("label", { class: "row" }, html("span", { class: "quiet" }, t("setup.first")), select("first", starters, first, (chosen) => (first = chosen)))
        : html("span", { class: "quiet" }, t("setup.starts", { seat: seatName(game, 0) }))),
      button({ key: "swap", label: t(seats.length === 2 ? "setup.swap" : "setup.rotate"), icon: "swap", run: rotate }, "button plain"));
  }

  function roomRows() {
    return html("div", { class: "stack ruled" },
      field(t("room.your-name"), textInput("name", name, (value) => (name = value), { required: true, maxlength: 40, autocomplete: "nickname" })),
      html("div", { class: "pair" },
        field(t("room.name"), textInput("room-name", room.name, (value) => (room.name = value), { maxlength: 40, placeholder: t("room.usual-name") })),
        field(t("room.password"), textInput("password", room.password, (value) => (room.password = value), { placeholder: t("room.optional"), autocapitalize: "off" }))),
      toggle("listed", t("room.listed"), room.listed, (on) => (room.listed = on)),
      toggle("hints", t("room.hints"), room.hints, (on) => (room.hints = on)));
  }

  function positionRow() {
    if (position !== undefined) {
      return field(t("setup.paste"), textInput("position", position, (value) => (position = value), { class: "code", autocapitalize: "off", placeholder: game.start }));
    }
    return button({ key: "position", label: t("action.load-position"), icon: "position", run: changing(() => (position = "")) }, "button plain start");
  }

  function draw() {
    /** @type {[Company, Node, string][]} */
    const companies = [["bots", icon("bot"), t("setup.bots")], ["here", icon("device"), t("setup.here")]];
    if (!published) companies.push(["room", icon("friends"), t("setup.room")]);
    redraw(fields,
      segments("company", t("setup.company"), companies, company, setCompany),
      ...Object.keys(game.options ?? {}).map(variantRow),
      variants.length > 1 && variantLine(game, "rules") && html("small", { class: "chosen-rule" }, variantLine(game, "rules")),
      seatRows(), startRow(), company === "room" && roomRows(),
      html("div", { class: "row spread wrap extras" }, positionRow(), clockList(clock, (chosen) => (clock = chosen))));
  }

  async function start() {
    const hosting = company === "room";
    const password = hosting ? room.password.trim() : "";
    const starter = first === "lot" ? Math.floor(Math.random() * seats.length) : Number(first);
    const ticket = await createTable({
      game: game.id, seats, pace: botDelay(), clock: timeControl(clock),
      position: position?.trim() || undefined,
      first: (position === undefined && starter) || undefined,
      name: hosting ? name : undefined,
      room: hosting ? { ...room, password, name: room.name.trim() || t("room.usual-name") } : undefined,
    });
    const opponent = seats.find((player) => player !== "me" && player !== "open");
    if (opponent) for (const key of ["opponent", `opponent.${game.name}`]) remember(key, opponent);
    remember("clock", clock);
    if (game.options?.rules) remember(`rules.${game.name}`, game.id);
    if (hosting) changeSettings({ name });
    enter({ ...ticket, password, pasted: Boolean(position?.trim()) }, hosting, { invite: hosting });
  }

  draw();
  openForm("setup", named("game", game.name), fields, t("setup.start"), start);
  if (position === "") fields.querySelector("input")?.focus();
}
