// The server's routes, and its errors.

import { lookUp, named, t } from "./i18n.js";
import { published } from "./place.js";
import { request as send } from "./transport.js";

/** @import {Fault, Game, Room, Ticket} from "./types.js" */

/** A request that the server turned down, or that never reached it. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.code);
    this.fault = fault;
  }
}

/** The page's own reason not to send a request, in the user's words. */
export class Objection extends Error {}

/** The refusal that the page makes up when the server does not answer. */
export const unreachable = () => new Refusal({ code: "unreachable" });

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export const refusedAs = (error, ...codes) => error instanceof Refusal && codes.includes(error.fault.code);

/** The errors whose detail, which is English, says more than their text. */
const detailed = ["bad-request", "too-large", "unknown-game", "unknown-bot", "bad-position", "bad-file", "illegal-move"];
if (!published) detailed.push("bot-failed", "storage-failed"); // which point to the server's output

/**
 * An error in the user's words. Anything but a refusal or an objection is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Objection) return error.message;
  if (!(error instanceof Refusal)) throw error;
  const { code, reason, params = {}, detail } = error.fault;
  if (code === "unreachable") return t("link.unreachable");
  const side = (name = "") => named("seat", name.toLowerCase());
  const why = reason && lookUp("impossible", reason, { ...params, seat: side(params.seat), other: side(params.other) });
  if (why) return t("editor.impossible", { reason: why });
  const text = lookUp("error", code, params) ?? code;
  return detail && detailed.includes(code) ? `${text} (${detail})` : text;
}

/**
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [until] For a request that the caller ends, however long it takes.
 * @returns {Promise<any>}
 */
async function call(path, body, until) {
  const answer = await send(path, body, until).catch(() => Promise.reject(unreachable()));
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** @returns {Promise<Game[]>} */
export const fetchGames = async () => (await call("server")).games;

/**
 * Tries again until the server answers.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {() => void} failed Hears of each try that did not reach it.
 */
export async function persist(attempt, failed) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!refusedAs(error, "unreachable", "server-full")) throw error;
      failed();
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** @returns {Promise<Room[]>} */
export const fetchRooms = async () => (await call("rooms")).rooms;

/**
 * @param {string} id
 * @returns {Promise<Room>}
 */
export const fetchRoom = (id) => call(`rooms/${encodeURIComponent(id)}`);

/**
 * @param {string} id
 * @param {{name: string, password: string, watch: boolean, token: string}} request
 * @returns {Promise<Ticket>}
 */
export const joinRoom = (id, request) => call(`rooms/${encodeURIComponent(id)}/join`, request);

/**
 * @param {object} request
 * @returns {Promise<Ticket>}
 */
export const createTable = (request) => call("tables", request);

/**
 * @param {File} file
 * @param {{game?: string, encoding?: string}} told What the file itself does not tell.
 * @returns {Promise<{study: string}>}
 */
export const createStudy = (file, told) => call(`studies?${new URLSearchParams({ name: file.name, ...told })}`, file);

/**
 * @param {string} id
 * @param {{type: string} & Record<string, unknown>} request
 * @param {AbortSignal} [until]
 */
export const askStudy = (id, request, until) => call(`studies/${encodeURIComponent(id)}`, request, until);
