// What only a published page does, once it is up.

import { t } from "./i18n.js";
import { folder } from "./place.js";
import { leaveListsAlone } from "./storage.js";
import { toast } from "./ui/dialogs.js";
import { request, startWorker } from "./worker-link.js";

/**
 * Answers as play best does, for those who want to compare the two in the browser's console.
 * @param {{bot: string, position?: string, seed?: number}} question
 */
const best = (question) => request("best", { seed: 1, ...question });

export async function startPublished() {
  Object.assign(globalThis, { kingmaker: { best } });
  if (!(await startWorker()).lasting) {
    leaveListsAlone();
    toast(t("published.unkept"));
  }
  try {
    await navigator.serviceWorker.register(`${folder}kingmaker-offline.js`);
  } catch {
    // A page that is not secure, or may not store, has no service worker. It works while there is a network.
  }
}
