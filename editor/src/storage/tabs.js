// Which drawing each tab has. No two tabs work on the same one.

import { sleep } from "../server/socket.js";

const KEY = "lifecast.drawing";
/** A tab that answers later is not harmed: the second of two writers gets a copy. */
const ROLL_CALL_MS = 120;

const channel = new BroadcastChannel("lifecast.tabs");
let held = "";
channel.addEventListener("message", ({ data }) => data.isAsking && channel.postMessage({ held }));

/** The drawing that this tab had before a reload. */
export function lastHeld() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string} id */
export function hold(id) {
  held = id;
  try {
    sessionStorage.setItem(KEY, id);
  } catch {
    // After a reload, the tab gets the latest drawing.
  }
}

/** The ids of the drawings in other tabs. @returns {Promise<Set<string>>} */
export async function heldElsewhere() {
  const [ids, listening] = [new Set(), new AbortController()];
  channel.addEventListener("message", ({ data }) => ids.add(data.held), { signal: listening.signal });
  channel.postMessage({ isAsking: true });
  await sleep(ROLL_CALL_MS);
  listening.abort();
  return ids;
}
