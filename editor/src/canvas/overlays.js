/** @import {Selection} from "../editing/selection.js" */
/** @import {Census} from "../server/neighbors.js" */
/** @import {Palette} from "../ui/themes.js" */
/** @import {Pen} from "./pen.js" */

/** Below this many pixels a cell, a digit cannot be read. */
export const MIN_NEIGHBOR_SCALE = 12;
const MOST_PREVIEWED_CELLS = 20_000;

/** @param {Pen} pen @param {Census[]} neighbors @param {Palette} palette */
export function drawNeighbors(pen, neighbors, palette) {
  if (pen.camera.scale < MIN_NEIGHBOR_SCALE) return;
  for (const { cell, count, willLive } of neighbors) {
    if (willLive) pen.badge(cell, String(count), palette.dead, palette.lives);
    else pen.badge(cell, String(count), palette.dies, palette.dead);
  }
}

/** @param {Pen} pen @param {Selection} selection @param {Palette} palette */
export function drawSelection(pen, { area, floating }, palette) {
  if (!area) return;
  pen.fill(area, `${palette.selection}22`);
  for (const [x, y] of floating?.cells.slice(0, MOST_PREVIEWED_CELLS) ?? []) {
    pen.fill({ x: area.x + x, y: area.y + y, width: 1, height: 1 }, `${palette.selection}cc`);
  }
  pen.outline(area, palette.selection, true);
}
