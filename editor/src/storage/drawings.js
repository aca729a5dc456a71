/** @import {Drawing} from "../types.js" */
/** @typedef {Drawing & {id: number}} StoredDrawing */

// IndexedDB, because a large soup outgrows localStorage.
const STORE = "drawings";
const KEY = "current";
const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("lifecast");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** @param {(store: IDBObjectStore) => IDBRequest} work @returns {Promise<any>} */
async function transact(work) {
  const transaction = (await (database ??= open())).transaction(STORE, "readwrite");
  const request = work(transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {any} snapshot */
const isSnapshot = (snapshot) =>
  snapshot?.file instanceof Uint8Array &&
  typeof snapshot.topology === "string" &&
  /^\d+$/.test(snapshot.generation);

/** @returns {Promise<StoredDrawing | "unreadable" | null>} */
export async function readDrawing() {
  const record = await transact((store) => store.get(KEY));
  if (record === undefined) return null;
  return record?.version === VERSION && isSnapshot(record.seed) && isSnapshot(record.latest)
    ? record
    : "unreadable";
}

/** @param {StoredDrawing} drawing */
export const writeDrawing = (drawing) =>
  transact((store) => store.put({ ...drawing, version: VERSION }, KEY));

/** Moves the stored drawing to a key that nothing overwrites. */
export async function setDrawingAside() {
  const record = await transact((store) => store.get(KEY));
  await transact((store) => {
    store.put(record, `unreadable.${Date.now()}`);
    return store.delete(KEY);
  });
}
