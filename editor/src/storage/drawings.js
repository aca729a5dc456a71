// The stored drawings. A drawing's head is under its id, its lines are under [id, 0] and so on, and its checkpoint is
// under [id, "checkpoint"]. So a stroke writes one line, however large the seed.

/** @import {Origin} from "./drawing.js" */
/**
 * @typedef {{version: number, name: string, origin: Origin, revision: number, count: number, used: number}} Head
 * @typedef {{id: string, head: Head | null}} Listed The head is null if it is damaged, or of a later release.
 * @typedef {[IDBValidKey, any][]} Entries
 */
import { entriesOf, resultOf, transact } from "./database.js";
import { Drawing, copyName, newId, sharedLines } from "./drawing.js";
import { forgetPlace } from "./places.js";

const VERSION = 2;

/** Strings sort before arrays. */
const heads = () => IDBKeyRange.bound("", [], false, true);
/** @param {string} id */
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {any} head @returns {head is Head} */
const isHead = (head) =>
  head?.version === VERSION &&
  typeof head.name === "string" &&
  [head.revision, head.count, head.used].every(Number.isSafeInteger);

/** The latest used come first. @returns {Promise<Listed[]>} */
export async function listDrawings() {
  const entries = await transact((store) => entriesOf(store, heads()));
  return entries
    .map(([id, head]) => ({ id: String(id), head: isHead(head) ? head : null }))
    .sort((a, b) => (b.head?.used ?? 0) - (a.head?.used ?? 0));
}

/** All that is stored under an id, whatever state it is in. @param {string} id @returns {Promise<Entries>} */
export const readEntries = (id) =>
  transact(async (store) => [...(await entriesOf(store, id)), ...(await entriesOf(store, partsOf(id)))]);

/** @param {Entries} entries */
export const writeEntries = (entries) =>
  transact((store) => entries.forEach(([key, value]) => store.put(value, key)));

/** @param {string} id */
export async function readDrawing(id) {
  const [head, ...parts] = (await readEntries(id)).map(([, value]) => value);
  if (head === undefined) throw new Error("This drawing has been deleted.");
  const lines = parts.filter((part) => typeof part === "string");
  if (!isHead(head) || lines.length !== head.count) throw new Error("The stored drawing is damaged.");
  const checkpoint = parts.find((part) => typeof part?.line === "string" && part.after <= head.count) ?? null;
  const stored = { revision: head.revision, lines, checkpoint };
  return Object.assign(new Drawing(head.name, head.origin), { id, lines, checkpoint, stored });
}

/** @param {IDBObjectStore} store @param {string} name */
async function freeName(store, name) {
  const taken = new Set((await resultOf(store.getAll(heads()))).map((head) => head?.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}

/** Writes what has changed. If another tab has changed the drawing meanwhile, it is written as a copy.
 * @param {IDBObjectStore} store @param {Drawing} drawing */
export async function putDrawing(store, { id, name, origin, lines, checkpoint, stored }) {
  const found = await resultOf(store.get(id));
  const head = isHead(found) && found.revision === stored.revision ? found : null;
  if (found !== undefined && !head) [id, name] = [newId(), copyName(name)];
  const before = head ? stored : { revision: 0, lines: [], checkpoint: null };
  const same = sharedLines(lines, before.lines);
  const revision = before.revision + Number(same < Math.max(lines.length, before.lines.length));

  store.delete(IDBKeyRange.bound([id, same], [id, Infinity]));
  lines.slice(same).forEach((line, index) => store.put(line, [id, same + index]));
  if (checkpoint !== before.checkpoint) store.put(checkpoint, [id, "checkpoint"]);
  // Another tab may have renamed it.
  [name, origin] = head ? [head.name, head.origin && origin] : [await freeName(store, name), origin];
  store.put({ version: VERSION, name, origin, revision, count: lines.length, used: Date.now() }, id);
  return { id, name, stored: { revision, lines, checkpoint } };
}

/** @param {Drawing} drawing */
export async function writeDrawing(drawing) {
  Object.assign(drawing, await transact((store) => putDrawing(store, drawing)));
}

/** @param {string} id @param {string} name */
export const renameDrawing = (id, name) =>
  transact(async (store) => {
    const head = await resultOf(store.get(id));
    if (isHead(head)) store.put({ ...head, name, origin: "" }, id);
  });

/** @param {string} id */
export async function deleteDrawing(id, { onlyIfUntouched = false } = {}) {
  const isGone = await transact(async (store) => {
    if (onlyIfUntouched && !(await resultOf(store.get(id)))?.origin) return false;
    for (const keys of [id, partsOf(id)]) store.delete(keys);
    return true;
  });
  if (isGone) forgetPlace(id);
}
