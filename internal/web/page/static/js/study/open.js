// The ways into a study: from a file, and from a game that was played here.

import { createStudy, Refusal, refusedAs } from "../api.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../names.js";
import { go, studyAddress } from "../routes.js";
import { ownSeat } from "../my-games.js";
import { ask, report, toast } from "../ui/dialogs.js";
import { myStudies, rememberStudy } from "./my-studies.js";

/** @import {Table} from "../table.js" */
/** @import {Game} from "../types.js" */

/** The server's limit on a file, which is checked here so that nobody waits for a larger one to be sent. */
const mostMiB = 32;

/** A file of more bytes takes long enough to say so. */
const large = 1 << 20;

const encodings = /** @type {const} */ ([
  ["windows-1252", "file.western"], ["windows-1250", "file.central"], ["windows-1251", "file.cyrillic"], ["gb18030", "file.chinese"],
]);

/**
 * Asks the user for what a file does not tell, and gives undefined if they will not say.
 * @param {unknown} error
 * @param {Game[]} games
 */
async function askAbout(error, games) {
  if (refusedAs(error, "which-encoding")) {
    return ask("menu", t("file.encoding"), encodings.map(([encoding, text]) =>
      ({ key: encoding, value: { encoding }, style: "menu-item", content: [html("span", {}, t(text), html("small", {}, encoding))] })), t("error.which-encoding"));
  }
  if (!(error instanceof Refusal && refusedAs(error, "which-game"))) throw error;
  const fitting = games.filter(({ id }) => error.fault.params?.games.includes(id));
  return ask("menu", t("file.choose"), fitting.map((game) =>
    ({ key: game.id, value: { game: game.id }, style: "menu-item", content: [gameName(game)] })), t("error.which-game"));
}

/**
 * @param {File} file
 * @param {Game[]} games
 * @param {{game?: string, encoding?: string}} [told]
 * @returns {Promise<void>}
 */
export async function openFile(file, games, told = {}) {
  if (file.size > mostMiB << 20) return toast(t("file.too-large", { size: mostMiB }));
  if (file.size > large) toast(t("file.opening", { name: file.name }));
  try {
    const { study } = await createStudy(file, told);
    document.querySelector(".toast")?.remove();
    go(studyAddress(study), { fresh: true });
  } catch (error) {
    const answer = await askAbout(error, games);
    if (answer) await openFile(file, games, { ...told, ...answer });
  }
}

/** @param {Game[]} games */
export function browseForFile(games) {
  document.querySelector("body > input[type=file]")?.remove();
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => input.files?.[0] && openFile(input.files[0], games).catch(report));
  document.body.append(input);
  input.click();
}

/**
 * Opens a copy of a table's game, at the position on its board.
 * @param {Table} table
 */
async function studyTable(table) {
  const { state, frame, game } = table;
  const source = `${state.table} ${state.rev}`;
  let study = myStudies().find((entry) => entry.source === source)?.study;
  if (!study) {
    const { name, text } = await table.send("save");
    ({ study } = await createStudy(new File([text], name), { game: game.id }));
    rememberStudy({ study, source, node: frame.ply, bottom: ownSeat(state) });
  }
  go(studyAddress(study));
}

/**
 * @param {Table} table
 * @returns {import("../ui/controls.js").Action}
 */
export const studyAction = (table) => ({ key: "study", label: t("study.open"), icon: "study", run: () => studyTable(table).catch(report) });
