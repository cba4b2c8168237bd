// Starts the page, and shows the screen that its address names.

import { explain, fetchGames, fetchRoom, persist, refusedAs, Refusal, unreachable } from "./api.js";
import { icon } from "./art/icons.js";
import { lighting } from "./art/pieces.js";
import { html, redraw } from "./dom.js";
import { t } from "./i18n.js";
import { published } from "./place.js";
import { startPublished } from "./published.js";
import { addressedStudy, addressedTable, addressIsRoom, go, hrefOf, startRouting } from "./routes.js";
import { loadSettings, watchSettings } from "./settings.js";
import { finishLeaving, forget, ticketFor } from "./my-games.js";
import { forgetStudy } from "./study/my-studies.js";
import { Table } from "./table.js";
import { button } from "./ui/controls.js";
import { closeDialogs, toast } from "./ui/dialogs.js";
import { homeScreen } from "./ui/home.js";
import { openInvitation, openJoin } from "./ui/rooms.js";
import { ignoreSecondPresses } from "./ui/second-press.js";
import { openSettings } from "./ui/settings-panel.js";
import { tableScreen } from "./ui/table-screen.js";

/** @import {Arrival} from "./routes.js" */

/** @param {string} text */
const showMessage = (text) => redraw(document.body, html("p", { class: "empty connecting", role: "status" }, text));

const unreached = () => showMessage(t("link.unreachable"));

await persist(loadSettings, unreached);
showMessage(t("link.connecting"));
const games = await persist(fetchGames, unreached).catch((error) => {
  showMessage(explain(error));
  throw error;
});
const bar = html("header", { class: "top-bar" });
const main = html("main", { tabindex: -1 });
let screen = new AbortController();
/** @type {Table | null} */
let table = null;

function drawBar() {
  const home = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    go("/");
  };
  redraw(bar,
    html("a", { class: "brand", href: hrefOf("/"), onclick: home }, icon("crown"), "Kingmaker"),
    (table || addressedStudy()) && button({ key: "new", label: t("action.new"), icon: "plus", run: () => go("/") }, "button plain"),
    button({ key: "settings", label: t("settings.title"), icon: "settings", run: () => openSettings(games, table) }, "button plain"));
}

/**
 * Leaves an address that leads nowhere. Someone whose ticket to a room is void may still join it anew.
 * @param {unknown} why
 */
function turnBack(why) {
  const id = addressedTable();
  const rejoin = addressIsRoom() && refusedAs(why, "bad-token");
  if (refusedAs(why, "not-found", "bad-token")) forget(id);
  if (refusedAs(why, "not-found")) forgetStudy(addressedStudy() ?? "");
  go(rejoin ? location.pathname : "/", { replace: true });
  if (!rejoin) toast(explain(why));
}

/**
 * @param {AbortSignal} until
 * @param {Arrival} arrival
 */
async function show(until, { invite, wantsSeat, fresh = false }) {
  const study = addressedStudy();
  if (study) {
    main.replaceChildren(html("p", { class: "empty connecting" }, t("link.connecting")));
    // Those who only play never load it.
    const { studyScreen } = await import("./study/screen.js").catch((error) => {
      reportError(error);
      throw unreachable();
    });
    main.replaceChildren(await studyScreen(study, games, until, fresh));
    main.focus({ preventScroll: true });
    return;
  }
  const id = addressedTable();
  const ticket = ticketFor(id);
  if (ticket) {
    main.replaceChildren(html("p", { class: "empty connecting" }, t("link.connecting")));
    table = await Table.open(ticket, games, until);
    main.replaceChildren(tableScreen(table, games, until, turnBack));
    main.focus({ preventScroll: true }); // so that Tab leads straight to the board
    drawBar();
    if (invite && table.state.room) openInvitation(table.state.room);
    if (wantsSeat && table.mySeats.length === 0) toast(t("room.too-late"));
    return;
  }
  main.replaceChildren(homeScreen(games, until));
  if (!id) return;
  if (!addressIsRoom()) throw new Refusal({ code: "bad-token" });
  const room = await fetchRoom(id);
  if (!until.aborted) openJoin(room, games).addEventListener("close", () => until.aborted || go("/", { replace: true }));
}

/** @param {Arrival} arrival */
function route(arrival) {
  screen.abort();
  screen = new AbortController();
  const { signal } = screen;
  table = null;
  closeDialogs();
  drawBar();
  scrollTo(0, 0);
  show(signal, arrival).catch((why) => signal.aborted || turnBack(why));
}

document.body.replaceChildren(lighting(), bar, main);
watchSettings(drawBar);
ignoreSecondPresses();
finishLeaving();
startRouting(route);
if (published) startPublished();
