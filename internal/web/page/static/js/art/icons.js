// Line icons, in a box of 24 by 24.

import { svg } from "../dom.js";

const outlines = {
  crown: "M5 17 3 7l5.5 4L12 4l3.5 7L21 7l-2 10zM5.5 20.5h13",
  plus: "M12 5v14M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  settings: "M4 7h8m5 0h3M4 17h3m5 0h8M12 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M7 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  redo: "M15.5 5 20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 20.5h4",
  draw: "M6 9h12M6 15h12",
  resign: "M6 21V4m0 1c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  more: "M4.5 12a.8.8 0 1 0 0-.1M11.2 12a.8.8 0 1 0 0-.1M17.9 12a.8.8 0 1 0 0-.1",
  flip: "M8 20V5M4 9l4-4 4 4m4-5v15m-4-4 4 4 4-4",
  swap: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
  first: "M7 6v12m10-12-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  again: "M19.5 13A7.6 7.6 0 1 1 17.5 6.7L20 9m0-5v5h-5",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3m5 0V4M9 12.5v2m6-2v2",
  device: "M5 5h14a1 1 0 0 1 1 1v10H4V6a1 1 0 0 1 1-1M2 19.5h20",
  friends: "M9 11a3.3 3.3 0 1 0 0-6.6A3.3 3.3 0 0 0 9 11m-6.5 9c0-8 13-8 13 0M16 4.7a3.3 3.3 0 0 1 0 6m2 3.8c2.2.8 3.5 2.7 3.5 5.5",
  lock: "M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  position: "M4 4h16v16H4zm8 0v16M4 12h16",
  save: "M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  rules: "M12 7C10 5 6 4.5 3 5v13c3-.5 7 0 9 2 2-2 6-2.5 9-2V5c-3-.5-7 0-9 2v13",
  keyboard: "M3 6h18v12H3zm4 4h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1M8 14.5h8",
  pause: "M8.5 5v14m7-14v14",
  play: "M7 5v14l12-7z",
  study: "M7 3v18M7 15c0-5 10-2 10-7M15 6a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  promote: "M12 20V8m-5 5 5-5 5 5M5 4h14",
  remove: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0m11.2 4.7L20 20",
  graph: "M4 4v16h16M8 15l4-6 3 4 5-7",
  target: "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0m5 0a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  done: "m5 13 4.5 4.5L19 7",
  leave: "M10 4H5v16h5m0-8h10m-4-4 4 4-4 4",
};

/** @typedef {keyof typeof outlines} Icon */

/** @param {Icon} name */
export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: outlines[name] }));
