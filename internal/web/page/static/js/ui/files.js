// Saving a file.

import { html } from "../dom.js";

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
