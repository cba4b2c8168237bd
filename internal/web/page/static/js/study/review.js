// The review of a whole game: asking for it, its graph, and its word on each move.

import { tint } from "../art/colour.js";
import { html, svg } from "../dom.js";
import { percent, t } from "../i18n.js";
import { lookOf } from "../settings.js";
import { button } from "../ui/controls.js";
import { report } from "../ui/dialogs.js";
import { keepAsking } from "./engine.js";
import { numbered } from "./notation.js";
import { playerOf } from "./titles.js";

/** @import {Study} from "./study.js" */
/** @import {Review} from "./types.js" */

const verdicts = /** @type {const} */ ({
  inaccuracy: { mark: "?!", one: "review.inaccuracy", many: "review.inaccuracies" },
  mistake: { mark: "?", one: "review.mistake", many: "review.mistakes" },
  blunder: { mark: "??", one: "review.blunder", many: "review.blunders" },
});

/** A press on the graph goes to a mistake that is within these pixels. */
const reach = { mouse: 4, finger: 14 };

/** @param {number} luck */
const luckText = (luck) => t("review.luck", { share: luck.toLocaleString(document.documentElement.lang, { style: "percent", signDisplay: "exceptZero" }) });

/** Has the server review a game, for as long as that game is open. */
export class Reviewer {
  /** @type {{number: number, share: number, asking: AbortController} | null} */
  running = null;
  #study;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
  }

  /** @param {string} bot */
  async start(bot) {
    const study = this.#study;
    this.stop();
    const running = { number: study.view.number, share: 0, asking: new AbortController() };
    const { signal } = running.asking;
    this.running = running;
    study.changed();
    try {
      await keepAsking(() => study.ask("review", { bot }, signal), ({ share, review }) => {
        running.share = share;
        study.changed();
        return Boolean(review);
      }, signal);
      if (!signal.aborted) await study.change("view");
    } finally {
      if (this.running === running) this.running = null;
      study.changed();
    }
  }

  stop() {
    this.running?.asking.abort();
    this.running = null;
  }
}

/**
 * In a game of two, the first seat's share of the points fills the graph from below. With more, each seat has a curve.
 * @param {Study} study
 * @param {Review} review
 */
function graph(study, review) {
  const { game, mainLine, node } = study;
  const { colours } = lookOf(game);
  const evals = [review.start, ...review.moves.map((move) => move.eval)];
  const last = evals.length - 1;
  const x = (/** @type {number} */ ply) => (1000 * ply) / last;
  const point = (/** @type {number} */ ply) => `${x(ply).toFixed(1)} ${(96 - 92 * evals[ply].score).toFixed(1)}`;
  const curve = (/** @type {number} */ seat) => [...evals.keys()].filter((ply) => evals[ply].seat === seat).map(point).join("L");
  let at = node;
  while (!mainLine.includes(at)) at = study.parents[at];
  const ply = mainLine.indexOf(at);
  const faults = review.moves.flatMap(({ verdict }, i) => (verdict ? [i + 1] : []));
  const seek = (/** @type {PointerEvent} */ { currentTarget, clientX, buttons, pointerType }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const aimed = last * Math.min(Math.max((clientX - box.left) / box.width, 0), 1);
    const pixelsTo = (/** @type {number} */ other) => (Math.abs(other - aimed) * box.width) / last;
    const [nearest] = faults.filter((fault) => pixelsTo(fault) <= (pointerType === "mouse" ? reach.mouse : reach.finger)).sort((a, b) => pixelsTo(a) - pixelsTo(b));
    const wanted = mainLine[nearest ?? Math.round(aimed)];
    if (buttons === 1 && wanted !== study.node) study.goTo(wanted).catch(report);
  };
  const shapes = game.seats.length === 2
    ? [tint(svg("rect", { class: "area", width: 1000, height: 100 }), colours[1]), tint(svg("path", { class: "area", d: `M0 100L${curve(0)}L1000 100z` }), colours[0]),
      svg("path", { class: "outline", d: `M${curve(0)}` })]
    : game.seats.map((_, seat) => curve(seat) && tint(svg("path", { class: "curve", d: `M${curve(seat)}` }), colours[seat]));
  return svg("svg", {
    class: "graph", viewBox: "0 0 1000 100", preserveAspectRatio: "none", "data-key": "graph", tabindex: 0, onpointerdown: seek, onpointermove: seek,
    role: "slider", "aria-label": t("insight.evaluation"), "aria-valuemin": 0, "aria-valuemax": last, "aria-valuenow": ply, "aria-valuetext": evals[ply].text,
  }, ...shapes, svg("path", { class: "level", d: "M0 50H1000" }), svg("path", { class: "here", d: `M${x(ply)} 0v100` }),
  ...review.moves.map(({ verdict }, i) => verdict && svg("path", { class: `dot ${verdict}`, d: `M${point(i + 1)}h0.01` })));
}

/**
 * A player's faults. Pressing a count goes to the next of them.
 * @param {Study} study
 * @param {Review} review
 * @param {number} seat
 */
function tally(study, review, seat) {
  const { game, view, mainLine } = study;
  const counts = Object.entries(verdicts).map(([verdict, { mark, many }]) => {
    const nodes = mainLine.filter((node, ply) => review.moves[ply - 1]?.verdict === verdict && view.nodes[node].seat === seat);
    const label = t(many, { count: nodes.length });
    return html("button", {
      class: `count ${verdict}`, "data-key": `${verdict}-${seat}`, "data-repeats": true, "aria-label": label, title: label, "aria-disabled": nodes.length === 0 && "true",
      onclick: () => study.goTo(nodes.find((node) => node > study.node) ?? nodes[0]).catch(report),
    }, html("strong", {}, mark), ` ${nodes.length}`);
  });
  const rolls = review.moves.flatMap(({ luck }, ply) => (luck !== undefined && view.nodes[mainLine[ply + 1]].seat === seat ? [luck] : []));
  const luck = rolls.length > 0 && html("small", { class: "luck" }, luckText(rolls.reduce((sum, one) => sum + one)));
  return html("li", {}, tint(html("span", { class: "share" }, playerOf(game, view, seat), luck), lookOf(game).colours[seat]), ...counts);
}

/**
 * @param {Study} study
 * @param {Review} review
 */
function comment(study, review) {
  const { judged, current, node, parents } = study;
  if (!judged) return html("p", { class: "judgement quiet" }, node === 0 ? `${t("insight.evaluation")} ${review.start.text}` : t("review.variation"));
  const { verdict, better, better_line: moves, better_eval: instead } = judged;
  const words = [`${numbered(current)}${judged.mark ?? ""}`, verdict && t(verdicts[verdict].one), judged.luck !== undefined && `· ${luckText(judged.luck)}`].filter(Boolean).join(" ");
  // The line is added, and then followed from its first move.
  const show = async () => {
    await study.change("play", { node: parents[node], moves });
    let first = study.node;
    for (let ply = 1; ply < (moves?.length ?? 0); ply++) first = study.parents[first];
    await study.goTo(first);
  };
  return html("p", { class: "judgement" },
    html("span", {}, html("strong", { class: verdict }, words), ` · ${judged.eval.text}`),
    better && button({ key: "better", label: t("review.better", { move: better.text, eval: instead?.text ?? "" }), run: () => show().catch(report) }, "button small"));
}

/**
 * @param {Study} study
 * @param {Reviewer} reviewer
 */
export function reviewRows(study, reviewer) {
  const { running } = reviewer;
  const { review } = study.view;
  if (running) {
    const stop = () => {
      reviewer.stop();
      study.changed();
    };
    return [html("div", { class: "row reviewing" },
      html("label", { class: "field" }, html("span", {}, t("review.running", { share: percent(running.share) })), html("progress", { value: running.share })),
      button({ key: "stop-review", label: t("action.cancel"), icon: "close", run: stop }, "icon-button"))];
  }
  if (!review || review.moves.length === 0) return [];
  return [graph(study, review), comment(study, review)];
}

/** @param {Study} study */
export function tallies(study) {
  const { review } = study.view;
  return review?.moves.length ? study.game.seats.map((_, seat) => tally(study, review, seat)) : [];
}
