// The position editor. The server says whether what stands on the board is a position, and why not.

import { explain, Refusal, refusedAs } from "../api.js";
import { icon } from "../art/icons.js";
import { pieceIcon } from "../art/pieces.js";
import { html, redraw } from "../dom.js";
import { named, t } from "../i18n.js";
import { seatName } from "../names.js";
import { lookOf } from "../settings.js";
import { button, field, select, textInput } from "../ui/controls.js";
import { openTypedForm } from "../ui/dialogs.js";
import { EditorBoard } from "./editor-board.js";

/** @import {Game} from "../types.js" */
/** @import {Study} from "./study.js" */
/** @import {StudyFrame} from "./types.js" */

/**
 * @param {Game} game
 * @param {EditorBoard} board
 * @param {() => void} changed
 */
function palette(game, board, changed) {
  const kinds = game.layout.kinds ?? [];
  /**
   * @param {EditorBoard["brush"]} brush
   * @param {string} label
   * @param {Node} picture
   */
  const choice = (brush, label, picture) => html("button", {
    type: "button", "data-key": brush ? `brush-${brush.seat}-${brush.kind}` : "eraser", "aria-label": label, title: label,
    "aria-pressed": String(JSON.stringify(brush) === JSON.stringify(board.brush)),
    onclick() {
      board.brush = brush;
      changed();
    },
  }, picture);
  const pieces = game.seats.flatMap((_, seat) => kinds.map(({ name: kind }) =>
    choice({ seat, kind }, t("board.piece", { seat: seatName(game, seat), piece: named("piece", kind) }), pieceIcon(lookOf(game), kind, seat))));
  pieces.splice(kinds.length > 2 ? kinds.length : pieces.length, 0, choice(null, t("editor.erase"), icon("remove")));
  return html("div", { class: "palette", role: "group", "aria-label": t("settings.pieces") }, ...pieces);
}

/**
 * A game of a user's own gives its reason with no code, in English.
 * @param {unknown} error
 * @param {boolean} typed Whether the position was a text, which may simply be unreadable.
 */
function whyRefused(error, typed) {
  const { code, reason, detail } = error instanceof Refusal ? error.fault : {};
  return code === "bad-position" && detail && !reason && !typed ? t("editor.impossible", { reason: detail }) : explain(error);
}

/**
 * @param {Study} study
 * @param {number} degrees How the board is turned.
 */
export function openEditor(study, degrees) {
  const { game, frame } = study;
  const board = game.editable ? new EditorBoard(game, degrees, () => check({})) : null;
  const controls = html("div", { class: "stack editor-controls" });
  let { mover, position } = frame;
  /** Whether the text says what is wanted, and not the board. Only a text can tell such things as the right to castle. */
  let typed = study.readable;
  let problem = "";
  let asked = 0;

  const setup = () => (typed ? { position: position.trim() || game.start } : { pieces: board?.pieces, mover });

  /** @param {{text?: string}} source Without a text, the board has changed. */
  async function check({ text }) {
    const turn = ++asked;
    typed = text !== undefined;
    position = text ?? position;
    let impossible = false;
    submit.ariaDisabled = null;
    try {
      /** @type {StudyFrame} */
      const made = await study.ask("position", setup());
      if (turn !== asked) return;
      [problem, mover] = ["", made.mover];
      board?.show(made.pieces); // The rules may have read a piece as another, as a man on the far row is a king.
      if (!typed) position = made.position;
    } catch (error) {
      if (turn !== asked) return;
      problem = whyRefused(error, typed);
      if (!typed) position = "";
      impossible = refusedAs(error, "bad-position");
    }
    submit.ariaDisabled = impossible ? "true" : null;
    draw();
  }

  function draw() {
    const movers = game.seats.map((_, seat) => ({ value: String(seat), label: t("status.to-move", { name: seatName(game, seat) }) }));
    const moverList = select("mover", movers, String(mover), (seat) => {
      mover = Number(seat);
      check({});
    });
    moverList.setAttribute("aria-label", t("setup.first"));
    const clear = () => {
      board?.show([]);
      check({});
    };
    redraw(controls,
      board && palette(game, board, draw),
      html("p", { class: "problem refusal", role: "status" }, problem),
      board && html("div", { class: "row" }, moverList,
        button({ key: "usual", label: t("editor.usual"), run: () => check({ text: game.start }) }, "button small"),
        button({ key: "clear", label: t("editor.clear"), run: clear }, "button small")),
      field(t("setup.position"), textInput("position", position, (text) => check({ text }), { class: "code", autocapitalize: "off", placeholder: game.start })));
  }

  if (board) {
    board.brush = { seat: mover, kind: game.layout.kinds?.[0].name ?? "" };
    board.show(frame.pieces);
  }
  draw();
  const parts = html("div", { class: "editor-parts" }, board?.element, controls);
  const dialog = openTypedForm(board ? "editor" : "typing", t("editor.title"), parts, t("editor.done"), () => study.change("start", setup()));
  const submit = /** @type {HTMLElement} */ (dialog.querySelector("[data-key=submit]"));
}
