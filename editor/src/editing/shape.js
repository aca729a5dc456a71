/** @import {Cell, Point, Rect, Shape} from "../types.js" */

/** @param {Cell[]} cells @param {Point} offset @returns {Cell[]} */
export const moved = (cells, offset) =>
  cells.map(([x, y, ...state]) => [x + offset.x, y + offset.y, ...state]);

/** @param {Cell[]} cells @param {Rect} area @returns {Shape} */
export const shapeIn = (cells, { x, y, width, height }) => ({
  width,
  height,
  cells: moved(cells, { x: -x, y: -y }),
});

/** @param {Cell[]} cells At least one. */
export function shapeAround(cells) {
  const [x, y] = cells.reduce((low, cell) => [Math.min(low[0], cell[0]), Math.min(low[1], cell[1])]);
  const [right, bottom] = cells.reduce((high, cell) => [
    Math.max(high[0], cell[0]),
    Math.max(high[1], cell[1]),
  ]);
  return shapeIn(cells, { x, y, width: right - x + 1, height: bottom - y + 1 });
}

/** A quarter turn clockwise. @param {Shape} shape @returns {Shape} */
export const rotated = ({ width, height, cells }) => ({
  width: height,
  height: width,
  cells: cells.map(([x, y, ...state]) => [height - 1 - y, x, ...state]),
});

/** @param {Shape} shape @returns {Shape} */
export const flippedAcross = (shape) => ({
  ...shape,
  cells: shape.cells.map(([x, y, ...state]) => [shape.width - 1 - x, y, ...state]),
});

/** @param {Shape} shape @returns {Shape} */
export const flippedDown = (shape) => ({
  ...shape,
  cells: shape.cells.map(([x, y, ...state]) => [x, shape.height - 1 - y, ...state]),
});
