// Moves pieces across a scene, with their sounds.

import { settings } from "../settings.js";
import { play } from "../sound.js";
import { bow, distance, least } from "./geometry.js";
import { placed } from "./scene.js";
import { afterSteps } from "./turn.js";

/** @import {Move, Piece, Step} from "../types.js" */
/** @import {Point} from "./geometry.js" */
/** @import {Scene} from "./scene.js" */

/** Milliseconds for one hop, or 0 where nothing is to be seen moving. */
export const hopTime = () => (document.hidden ? 0 : { slow: 480, normal: 230, fast: 110, off: 0 }[settings.motion]);

/**
 * @param {Scene} scene
 * @param {Point} a
 * @param {Point} b
 * @returns {Keyframe[]}
 */
function flight(scene, a, b) {
  if (!scene.surface.leaps(a, b)) return [{ transform: placed(a) }, { transform: placed(b) }];
  const c = bow(a, b);
  return Array.from({ length: 9 }, (_, i) => {
    const [s, r] = [i / 8, 1 - i / 8];
    const at = { x: r * r * a.x + 2 * r * s * c.x + s * s * b.x, y: r * r * a.y + 2 * r * s * c.y + s * s * b.y };
    return { transform: placed(at, 1 + 0.9 * r * s) };
  });
}

/**
 * @param {Scene} scene
 * @param {string} cell Where the piece belongs.
 * @param {string} from
 * @param {string} to
 * @param {number} duration
 */
async function hop(scene, cell, from, to, duration) {
  const [a, b] = [scene.landing(cell, from), scene.landing(cell, to)];
  scene.hold(cell, b);
  const animation = scene.figures.get(cell)?.element.animate(flight(scene, a, b), { duration, easing: "ease-in-out" });
  await ended(animation, duration);
}

/**
 * Waits for an animation. The timer also ends the wait in a tab that was hidden meanwhile, where animations stand still.
 * @param {Animation | undefined} animation
 * @param {number} duration
 */
export const ended = (animation, duration) => Promise.race([animation?.finished.catch(() => {}), new Promise((resolve) => setTimeout(resolve, duration + 200))]);

/**
 * Carries a piece along its path, and fades each piece that it takes.
 * @param {Scene} scene
 * @param {Move} move
 * @param {number} from The first hop to make.
 * @param {number} to The hop to stop before.
 * @param {() => number} duration Asked before each hop, so that the rest can be hurried or called off.
 */
export async function travel(scene, { path, captures = [], also }, from, to, duration) {
  for (let i = from; i < to && duration() > 0; i++) {
    if (also) hop(scene, also[0], also[0], also[1], duration());
    await hop(scene, path[0], path[i], path[i + 1], duration());
    if (duration() === 0) return;
    scene.figures.get(captures[i])?.element.classList.add("taken");
    if (i < to - 1) play("hop");
  }
}

/**
 * Makes the steps of a turn one by one, and sends away each piece that they hit.
 * @param {Scene} scene
 * @param {Piece[]} pieces Those before the turn.
 * @param {Step[]} steps
 * @param {() => number} duration
 */
export async function walk(scene, pieces, steps, duration) {
  for (const [i, { from, to, hit }] of steps.entries()) {
    if (duration() === 0) return;
    await hop(scene, from, from, to, 1.6 * duration());
    if (hit) await hop(scene, to, to, hit, duration());
    scene.arrange(afterSteps(pieces, steps.slice(0, i + 1)));
    if (i < steps.length - 1) play("hop");
  }
}

/**
 * Brings a new piece onto the board. It slides in from a cell, or appears where it belongs.
 * @param {Scene} scene
 * @param {Piece[]} others
 * @param {Piece} piece
 * @param {string} from
 * @param {number} duration
 */
export async function enter(scene, others, piece, from, duration) {
  scene.arrange([...others.filter(({ cell }) => cell !== piece.cell), piece]);
  if (duration === 0) return;
  const to = scene.spot(piece.cell);
  const frames = from === piece.cell ? { transform: [placed(to, 1.4), placed(to)], opacity: [0, 1] } : { transform: [placed(scene.spot(from)), placed(to)] };
  await ended(scene.figures.get(piece.cell)?.element.animate(frames, { duration, easing: "ease-in" }), duration);
}

/**
 * Sets up the position after a move, and shows the pieces that it changed: a disc turns over, and a pile swells.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 * @param {Piece[]} changes
 * @param {number} duration
 */
export function turnOver(scene, pieces, changes, duration) {
  const { removed } = scene.arrange(pieces);
  for (const { cell, count } of duration > 0 ? changes : []) {
    const [at, element] = [placed(scene.top(cell)), scene.figures.get(cell)?.element];
    if (count) {
      element?.animate({ transform: [at, `${at} scale(1.2)`, at] }, 2 * duration);
      continue;
    }
    // The old face narrows to its edge, and the new one widens from there.
    const [flat, edge] = [`${at} scaleX(1)`, `${at} scaleX(0)`];
    element?.animate({ transform: [edge, flat] }, { duration, delay: duration, fill: "backwards", easing: "ease-out" });
    const back = removed.find((figure) => figure.cell === cell)?.element;
    if (!back) continue;
    back.removeAttribute("class");
    scene.pieces.append(back);
    ended(back.animate({ transform: [flat, edge] }, { duration, fill: "forwards", easing: "ease-in" }), duration).then(() => back.remove());
  }
}

/**
 * Sets up any other position. Pieces slide from wherever the nearest of their kind stood.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 */
export function glide(scene, pieces) {
  const { added, removed } = scene.arrange(pieces);
  const duration = hopTime();
  if (duration === 0) return;
  for (const { element, cell, seat, kind } of added.filter(({ count }) => !count)) {
    const to = scene.spot(cell);
    const twin = least(removed.filter((other) => other.seat === seat && other.kind === kind), (other) => distance(scene.spot(other.cell), to));
    if (twin) removed.splice(removed.indexOf(twin), 1);
    element.animate(twin ? { transform: [placed(scene.spot(twin.cell)), placed(to)] } : { opacity: [0, 1] }, { duration, easing: "ease-out" });
  }
}
