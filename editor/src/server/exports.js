/** @import {Cell, Rect, Send, Snapshot} from "../types.js" */

/** @param {Send} send @param {Rect} view @param {number} generations @returns {Promise<Cell[]>} */
export async function cellsIn(send, view, generations = 0) {
  const { payload } = await send({ do: "export", format: "json", request: { view, generations } });
  return JSON.parse(new TextDecoder().decode(payload)).cells;
}

/** @param {Send} send @returns {Promise<Snapshot>} */
export async function takeSnapshot(send) {
  const { status, payload } = await send({ do: "export", format: "mc" });
  return { file: payload, topology: status.topology, generation: status.generation };
}

/** A file names a finite world, but not the plane, so the server's default torus would take its place.
 * @param {string} topology @returns {Record<string, string>} */
export const keepingPlane = (topology) => (topology === "plane" ? { topology } : {});

/** @param {Send} send @param {Snapshot} snapshot */
export const loadSnapshot = (send, { file, topology }) =>
  send({ do: "load", request: keepingPlane(topology) }, file);
