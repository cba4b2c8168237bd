// How the page reaches the server of play web: by HTTP, and by a WebSocket for each table.

/** @import {Socket, SocketListener} from "./transport.js" */

/** Milliseconds after which a server that has not answered counts as gone. */
const timeout = 15000;

/**
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [until] For a request that the caller ends, however long it takes.
 * @returns {Promise<any>}
 */
export async function request(path, body, until) {
  /** @type {RequestInit} */
  let options = {};
  if (body instanceof Blob) options = { method: "POST", body };
  else if (body) options = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  if (!(body instanceof Blob)) options.signal = until ?? AbortSignal.timeout(timeout); // a file may take longer to send
  return (await fetch(`/api/${path}`, options)).json();
}

/**
 * @param {string} table
 * @param {SocketListener} listener
 * @returns {Socket}
 */
export function openSocket(table, listener) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/api/tables/${encodeURIComponent(table)}/socket`);
  socket.onopen = listener.opened;
  socket.onmessage = (event) => listener.message(event.data);
  socket.onclose = ({ code }) => listener.closed(code === 1000);
  return {
    isOpen: () => socket.readyState === WebSocket.OPEN,
    send: (text) => socket.send(text),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
