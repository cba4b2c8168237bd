// How a published page reaches its games: by messages to a worker, in place of the server's routes and sockets.

/** @import {Socket, SocketListener} from "./transport.js" */

/**
 * Each channel's listener, which is given no text when the channel closes.
 * @type {Map<number, (text: string) => void>}
 */
const channels = new Map();
let lastChannel = 0;

/** @type {Promise<{worker: Worker, lasting: boolean}> | null} */
let running = null;

/**
 * @param {number} channel
 * @param {string} text
 */
function deliver(channel, text) {
  const listener = channels.get(channel);
  if (!text) channels.delete(channel);
  listener?.(text);
}

/** Starts the worker, unless it is running. One that has stopped is started again by the next request. */
export function startWorker() {
  running ??= new Promise((resolve, reject) => {
    const worker = new Worker(new URL("../published/worker.js", import.meta.url), { type: "module" });
    const stopped = () => {
      worker.terminate();
      running = null;
      reject(new Error("the worker has stopped"));
      for (const channel of [...channels.keys()]) deliver(channel, "");
    };
    worker.onerror = stopped;
    worker.onmessage = ({ data }) => {
      if (data.channel) deliver(data.channel, data.text);
      if (data.ready) resolve({ worker, lasting: data.lasting });
      if (data.warning) reportError(new Error(data.warning));
      if (data.stopped) stopped();
    };
  });
  return running;
}

/**
 * @param {(text: string) => void} listener
 * @returns {(verb: string, path?: string, body?: Uint8Array) => void} Posts on a new channel.
 */
function openChannel(listener) {
  const channel = ++lastChannel;
  const started = startWorker();
  channels.set(channel, listener);
  return (verb, path, body) => {
    if (verb === "close") channels.delete(channel);
    started.then(({ worker }) => worker.postMessage({ channel, verb, path, body }), () => deliver(channel, ""));
  };
}

const encoder = new TextEncoder();

/**
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [until]
 * @returns {Promise<any>}
 */
export async function request(path, body, until) {
  const bytes = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : encoder.encode(JSON.stringify(body));
  until?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => {
      post("close");
      reject(until?.reason);
    };
    const post = openChannel((text) => {
      until?.removeEventListener("abort", abort);
      if (text) resolve(JSON.parse(text));
      else reject(new Error("the worker has not answered"));
    });
    until?.addEventListener("abort", abort);
    post("request", path, bytes);
  });
}

/**
 * @param {string} table
 * @param {SocketListener} listener
 * @returns {Socket}
 */
export function openSocket(table, listener) {
  let closed = false;
  const post = openChannel((text) => (text ? listener.message(text) : listener.closed(false)));
  post("connect", `tables/${table}`);
  queueMicrotask(() => closed || listener.opened());
  return {
    isOpen: () => !closed,
    send: (text) => post("send", "", encoder.encode(text)),
    close() {
      closed = true;
      post("close");
    },
  };
}
