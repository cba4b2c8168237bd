// The one way from the page to its games, which are on the server or, in a published page, in a worker.

import { published } from "./place.js";
import * as server from "./server-link.js";
import * as worker from "./worker-link.js";

/**
 * @typedef {object} Socket A connection to a table.
 * @property {() => boolean} isOpen
 * @property {(text: string) => void} send
 * @property {() => void} close Its listener hears no more.
 */

/**
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(text: string) => void} message
 * @property {(dismissed: boolean) => void} closed
 */

export const { request, openSocket } = published ? worker : server;

if (published) worker.startWorker().catch(() => {}); // the first request tries again
