/** @import {Cell, Send, Status} from "../types.js" */
/** @typedef {{cell: Cell, count: number, willLive: boolean}} Census */
import { clip, worldOf } from "../geometry.js";
import { cellsIn } from "./exports.js";

const MOORE = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y])).filter(([x, y]) => x || y);

/** @param {string} rule */
function neighborhood(rule) {
  const mapDigits = rule.startsWith("MAP") ? rule.replace(/=+$/, "").length - 3 : 0;
  if (mapDigits ? mapDigits === 6 : rule.endsWith("V")) return MOORE.filter(([x, y]) => !x || !y);
  if (mapDigits ? mapDigits === 22 : rule.endsWith("H")) return MOORE.filter(([x, y]) => x !== -y);
  return MOORE;
}

/** The start and length of a stretch with its neighbors, and of the far edges that wrap around to it.
 * @param {number} start @param {number} length @param {number} [wrapsAt] */
function stretches(start, length, wrapsAt) {
  const all = [[start - 1, length + 2]];
  if (wrapsAt && length < wrapsAt) {
    if (start === 0) all.push([wrapsAt - 1, 1]);
    if (start + length === wrapsAt) all.push([0, 1]);
  }
  return all;
}

/** Counts the neighbors of the cells in the frame. Their fate is the server's next generation.
 * @param {Send} send @param {Status} status @returns {Promise<Census[]>} */
export async function countNeighbors(send, status) {
  const world = worldOf(status);
  const torus = status.topology === "torus" ? world : null;
  const framed = status.frame && clip(status.frame, world);
  if (!framed) return [];
  const area = { x: framed.x, y: framed.y, width: framed.width, height: framed.height };

  const alive = new Set();
  for (const [y, height] of stretches(area.y, area.height, torus?.height)) {
    for (const [x, width] of stretches(area.x, area.width, torus?.width)) {
      const piece = clip({ x, y, width, height }, world) ?? area;
      for (const cell of await cellsIn(send, piece)) alive.add(String(cell));
    }
  }
  const next = new Set((await cellsIn(send, area, 1)).map(String));

  /** @param {number} x @param {number} y */
  const isAlive = (x, y) =>
    alive.has(
      torus ? `${(x + torus.width) % torus.width},${(y + torus.height) % torus.height}` : `${x},${y}`,
    );
  const offsets = neighborhood(status.rule);
  /** @type {Census[]} */
  const census = [];
  for (let index = 0; index < area.width * area.height; index++) {
    const [x, y] = [area.x + (index % area.width), area.y + Math.floor(index / area.width)];
    const count = offsets.filter(([across, down]) => isAlive(x + across, y + down)).length;
    if (count || isAlive(x, y)) census.push({ cell: [x, y], count, willLive: next.has(`${x},${y}`) });
  }
  return census;
}
