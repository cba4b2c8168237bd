// The players' clocks, as a file has noted them.

import { tint } from "../art/colour.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { seatName } from "../names.js";
import { lookOf } from "../settings.js";

/**
 * Each seat's time after its latest move, up to the one that the user is at.
 * @param {import("./study.js").Study} study
 */
export function clocksOf({ game, view: { nodes }, node, parents }) {
  if (!nodes.some(({ clock }) => clock)) return [];
  return game.seats.map((_, seat) => {
    let at = node;
    while (at > 0 && nodes[at].seat !== seat) at = parents[at];
    const reading = (at > 0 && nodes[at].clock?.replace(/^0+:0?/, "")) || "–";
    const face = html("span", { class: "clock share", "data-key": `clock-${seat}`, role: "img", "aria-label": `${t("clock.label")} ${seatName(game, seat)} ${reading}` }, reading);
    return tint(face, lookOf(game).colours[seat]);
  });
}
