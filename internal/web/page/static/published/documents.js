// Where a published page keeps its games and studies: in IndexedDB, or in memory if the browser refuses that.
// The database's name and its records are promised: a later page must read them.

/**
 * @typedef {object} Documents As package worker describes them.
 * @property {boolean} lasting Whether they outlast the visit.
 * @property {(key: string) => Promise<string | undefined>} get
 * @property {(key: string, text: string) => Promise<boolean>} put False if another tab has written first.
 * @property {(prefix: string) => Promise<string[]>} keys
 */

const storeName = "documents";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const answerTo = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @returns {Documents} */
function inMemory() {
  /** @type {Map<string, string>} */
  const texts = new Map();
  return {
    lasting: false,
    get: async (key) => texts.get(key),
    async put(key, text) {
      if (text) texts.set(key, text);
      else texts.delete(key);
      return true;
    },
    keys: async (prefix) => [...texts.keys()].filter((key) => key.startsWith(prefix)),
  };
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(name) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
  return answerTo(opening);
}

/**
 * @param {string} name
 * @param {(key: string) => void} changed
 * @returns {Promise<Documents>}
 */
async function inDatabase(name, changed) {
  /** @type {Map<string, number | undefined>} The version of each record that this tab has last read or written. */
  const known = new Map();
  /** @type {Promise<IDBDatabase> | null} */
  let connection = null;
  // When the site's data is cleared the next write makes the database anew, so that a game in play goes on.
  const connect = () => (connection ??= openDatabase(name).then((database) => {
    database.onclose = database.onversionchange = () => {
      database.close();
      known.clear();
      connection = null;
    };
    return database;
  }));
  const store = async (/** @type {IDBTransactionMode} */ mode) => (await connect()).transaction(storeName, mode).objectStore(storeName);
  await connect();
  const otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = ({ data }) => changed(data);
  return {
    lasting: true,
    async get(key) {
      const record = await answerTo((await store("readonly")).get(key));
      known.set(key, record?.version);
      return record?.text;
    },
    async put(key, text) {
      const records = await store("readwrite");
      const version = (await answerTo(records.get(key)))?.version;
      if (text && version !== known.get(key)) {
        changed(key);
        return false;
      }
      const next = text ? (version ?? 0) + 1 : undefined;
      if (text) records.put({ version: next, text }, key);
      else records.delete(key);
      await new Promise((resolve, reject) => {
        records.transaction.oncomplete = resolve;
        records.transaction.onabort = () => reject(records.transaction.error);
      });
      known.set(key, next);
      otherTabs.postMessage(key);
      return true;
    },
    async keys(prefix) {
      const keys = (await answerTo((await store("readonly")).getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))).map(String);
      // This tab now knows of what another has removed, too.
      for (const key of known.keys()) if (key.startsWith(prefix) && !keys.includes(key)) known.delete(key);
      return keys;
    },
  };
}

/**
 * @param {string} folder The page's. Each folder of a host has its own games.
 * @param {(key: string) => void} changed Hears of what another tab has written.
 */
export const openDocuments = (folder, changed) => inDatabase(`kingmaker ${folder}`, changed).catch(inMemory);
