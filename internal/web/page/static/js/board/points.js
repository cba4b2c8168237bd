// The backgammon board.

import { svg } from "../dom.js";
import { t } from "../i18n.js";
import { label, slab, slabBox } from "./surface-parts.js";

/** @import {Layout} from "../types.js" */
/** @import {Spot} from "./geometry.js" */
/** @import {Surface} from "./surface-parts.js" */

/** From the middle of the board to its upper and lower rim, the length of a point, and the width of a man. */
const [half, length, man] = [545, 450, 90];

/**
 * The viewer's home is at the bottom right, so the other side's view is a mirror image, with its own numbers.
 * @param {Layout} layout
 * @param {boolean} mirrored
 * @returns {Surface}
 */
export function points({ cells, width, height }, mirrored) {
  /** @type {Spot[]} */
  const spots = cells.map((cell, i) => {
    const side = Math.sign(cell.y - height / 2) * (mirrored ? -1 : 1);
    const x = 100 * (cell.x - width / 2);
    if (cell.lane !== undefined) return { ...cell, x, y: side * 110, label: t("board.bar") };
    if (cell.goal !== undefined) return { ...cell, x: x + 24, y: side * (half - man / 2), label: t("board.off") };
    return { ...cell, x, y: side * (half - man / 2), label: String(mirrored ? 24 - i : i + 1) };
  });
  const plank = { x: -724, y: -half - 46, width: 1468, height: 2 * half + 92, rx: 22 };
  const board = [
    ...slab(plank),
    ...[-700, 0].map((x) => svg("rect", { x, y: -half, width: 600, height: 2 * half, class: "cloth" })),
    ...spots.flatMap(({ x, y, lane, goal, label: number = "" }) => {
      const side = Math.sign(y);
      if (lane !== undefined) return [];
      if (goal !== undefined) return [svg("rect", { x: x - 48, y: side > 0 ? half - length : -half, width: 96, height: length, rx: 10, class: "hole" })];
      return [
        svg("path", { d: `M${x - 48} ${side * half}l48 ${-side * length} 48 ${side * length}z`, class: Number(number) % 2 ? "point odd" : "point" }),
        label({ x, y: side * (half + 23) }, number, "on-wood large"),
      ];
    }),
  ];
  return {
    box: slabBox(plank), spots, board, square: false, leaps: () => true, dice: { x: 300, y: 0, size: 112 },
    region: ({ x, y }) => ({ x: x - 50, y: y > 0 ? 0 : plank.y, width: 100, height: -plank.y }),
    stack({ x, y, lane, goal }, index, count) {
      const inward = -Math.sign(y);
      if (goal !== undefined) return { x, y: y + inward * (29 * index - 26) };
      // A tall stack is pressed together. That on the bar grows outward.
      const [way, room] = lane === undefined ? [inward, 4] : [-inward, 2];
      return { x, y: y + way * index * man * Math.min(1, room / Math.max(1, count - 1)) };
    },
  };
}
