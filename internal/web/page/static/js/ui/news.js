// Makes known what has just happened at a table, by a note, a sound or a dialog.

import { t } from "../i18n.js";
import { memberName, seatName, subject } from "../names.js";
import { play } from "../sound.js";
import { closeDialogs, toast } from "./dialogs.js";
import { openEnding, openFinish } from "./ending.js";

/** @import {Table} from "../table.js" */
/** @import {Notice, State} from "../types.js" */

/** @param {string} text */
function announce(text) {
  toast(text);
  play("notice");
}

/**
 * @param {Table} table
 * @param {Notice} notice
 */
export function tellNotice(table, notice) {
  const { you, seats, outcome } = table.state;
  if (notice.type === "declined") {
    const { member, former } = seats[notice.seat];
    if (member !== you && former !== you) toast(t("offer.declined", { name: former && table.state.room ? memberName(table, former) : subject(table, notice.seat) }));
  } else if (!outcome || notice.kind !== "draw") {
    const name = memberName(table, notice.from);
    if (notice.from === you) toast(t("offer.own-lapsed"));
    else if (name) toast(t("offer.lapsed", { name }));
  }
}

/**
 * @param {Table} table
 * @param {State} before
 */
export function tellChanges(table, before) {
  const { state } = table;
  if (state.offer?.waiting.includes(state.you) && state.offer.id !== before.offer?.id) {
    closeDialogs(".ending");
    play("notice");
  }
  if (!table.live && table.myTurn && state.rev !== before.rev) announce(t("status.your-move")); // since the board, which shows the past, has not moved
  if (state.earlier?.at(-1) !== before.earlier?.at(-1)) toast(t("yours.kept"));
  // With more than two seats the game goes on, and a bot takes over.
  const flagged = state.clock?.left.findIndex((left, seat) => left === 0 && !state.seats[seat].member && before.seats[seat].member) ?? -1;
  if (flagged >= 0 && !state.outcome) announce(t("clock.flagged", { seat: seatName(table.game, flagged) }));
  for (const { id, name } of state.members) {
    if (before.members.some((member) => member.id === id)) continue;
    if (state.room?.open === 0) closeDialogs(".invitation");
    announce(t("room.joined", { name }));
  }
  for (const { id, name } of before.members) {
    const left = !state.members.some((member) => member.id === id);
    if (left && before.seats.some(({ member }) => member === id)) announce(t("room.left", { name }));
  }
}

/**
 * Shows a result, once the move that brought it has been seen.
 * @param {Table} table
 * @param {State} before
 * @param {() => Promise<boolean>} seen Resolves to false if the screen has gone meanwhile.
 */
export async function showResult(table, before, seen) {
  const { outcome, frame } = table.state;
  if (!outcome && (before.outcome || frame.ply < before.frame.ply)) closeDialogs(".ending");
  const finisher = frame.places?.findIndex((place, seat) => place > 0 && !before.frame.places?.[seat]) ?? -1;
  const place = frame.places?.[finisher] ?? 0;
  if (outcome && !before.outcome) {
    if ((await seen()) && table.state.outcome) openEnding(table, table.state.outcome);
  } else if (!outcome && table.mySeats.includes(finisher)) {
    if ((await seen()) && !table.state.outcome) openFinish(table, finisher, place);
  } else if (!outcome && finisher >= 0) {
    toast(t("status.finished", { name: subject(table, finisher), place }));
  }
}
