// Runs the WebAssembly program of a published page, off the page's own thread. js/worker-link.js is the other end.

import { openDocuments } from "./documents.js";

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/**
 * Downloads a compressed file, and unpacks it unless the host has had the browser do so.
 * @param {string} name
 */
async function download(name) {
  const response = await fetch(beside(`${name}.gz`));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const content = new Uint8Array(await response.arrayBuffer());
  if (content[0] !== 0x1f || content[1] !== 0x8b) return content;
  return new Uint8Array(await new Response(new Blob([content]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Downloads what the program reads as it starts, while it is itself being downloaded. */
async function firstFiles() {
  const settings = await download("settings.json");
  /** @type {string[]} */
  const models = JSON.parse(new TextDecoder().decode(settings)).models ?? [];
  const contents = await Promise.all(models.map(download));
  return new Map([["settings.json", settings], ...models.map((name, i) => /** @type {const} */ ([name, contents[i]]))]);
}

async function run() {
  /** @type {(key: string) => void} */
  let changed = () => {};
  const [program, files, documents] = await Promise.all([
    download("play.wasm").then((content) => WebAssembly.compile(content)),
    firstFiles(),
    openDocuments(new URL("../..", import.meta.url).pathname, (key) => changed(key)),
    import(beside("wasm_exec.js")),
  ]);
  const kingmakerHost = {
    ...documents,
    fetch: async (/** @type {string} */ name) => files.get(name) ?? download(name),
    send: (/** @type {number} */ channel, /** @type {string} */ text) => postMessage({ channel, text }),
    warn: (/** @type {string} */ warning) => postMessage({ warning }),
    /**
     * @param {(channel: number, verb: string, path: string, body?: Uint8Array) => void} receive
     * @param {typeof changed} onChange
     */
    ready(receive, onChange) {
      changed = onChange;
      files.clear();
      addEventListener("message", ({ data }) => receive(data.channel, data.verb, data.path ?? "", data.body));
      postMessage({ ready: true, lasting: documents.lasting });
    },
  };
  const go = new (/** @type {any} */ (Object.assign(globalThis, { kingmakerHost })).Go)();
  await go.run(await WebAssembly.instantiate(program, go.importObject));
  throw new Error("the program has stopped");
}

run().catch((error) => postMessage({ warning: String(error), stopped: true }));
