/** @import {Cell, Point, Rect, View} from "../types.js" */
import { clamp, overlaps, partsClearOf } from "../geometry.js";

const MIN_SCALE = 2 ** -48;
const MAX_SCALE = 96;
const MAX_FITTED_SCALE = 24;
const MAX_COORDINATE = 2 ** 59;
const MAX_DOTS = 4096;
/** Pixels fetched beyond each edge, so that panning does not show a blank rim. */
const MARGIN = 48;

/** @param {Rect} area @param {Rect} room */
const fillingScale = (area, room) => Math.min(room.width / area.width, room.height / area.height);

/** Which part of the world is on the screen. Emits `change`. */
export class Camera extends EventTarget {
  /** The point of the world in the middle. */
  x = 0;
  y = 0;
  /** CSS pixels a cell. */
  scale = 16;
  width = 1;
  height = 1;

  /** @param {number} x @param {number} y @param {number} scale */
  moveTo(x, y, scale = this.scale) {
    this.x = clamp(x, -MAX_COORDINATE, MAX_COORDINATE);
    this.y = clamp(y, -MAX_COORDINATE, MAX_COORDINATE);
    this.scale = clamp(scale, MIN_SCALE, MAX_SCALE);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [Math.max(width, 1), Math.max(height, 1)];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    this.moveTo(this.x + right / this.scale, this.y + down / this.scale);
  }

  /** @param {number} factor @param {Point} fixed The pixel that stays over its cell. */
  zoom(factor, fixed = { x: this.width / 2, y: this.height / 2 }) {
    const scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    const shift = 1 / this.scale - 1 / scale;
    this.moveTo(
      this.x + (fixed.x - this.width / 2) * shift,
      this.y + (fixed.y - this.height / 2) * shift,
      scale,
    );
  }

  /** Shows an area in the middle, or beside the cards if they would hide some of it there.
   * @param {Rect | null} area @param {Rect[]} cards In pixels. */
  fit(area, cards) {
    if (!area) return this.moveTo(0, 0, 16);
    const screen = { x: 0, y: 0, width: this.width, height: this.height };
    this.#fitInto(area, screen);
    if (!cards.some((card) => overlaps(card, this.toScreen(area)))) return;
    const rooms = cards.reduce((rooms, card) => rooms.flatMap((room) => partsClearOf(room, card)), [screen]);
    const [best = screen] = rooms.sort((a, b) => fillingScale(area, b) - fillingScale(area, a));
    this.#fitInto(area, best);
  }

  /** @param {Rect} area @param {Rect} room */
  #fitInto(area, room) {
    const exact = Math.min(0.9 * fillingScale(area, room), MAX_FITTED_SCALE);
    const scale = exact >= 2 ? Math.floor(exact) : exact;
    this.moveTo(
      area.x + area.width / 2 + (this.width / 2 - room.x - room.width / 2) / scale,
      area.y + area.height / 2 + (this.height / 2 - room.y - room.height / 2) / scale,
      scale,
    );
  }

  /** @param {Point} pixel @returns {Cell} */
  cellAt({ x, y }) {
    return [
      Math.floor(this.x + (x - this.width / 2) / this.scale),
      Math.floor(this.y + (y - this.height / 2) / this.scale),
    ];
  }

  /** @param {Rect} area @returns {Rect} */
  toScreen({ x, y, width, height }) {
    const { scale } = this;
    return {
      x: (x - this.x) * scale + this.width / 2,
      y: (y - this.y) * scale + this.height / 2,
      width: width * scale,
      height: height * scale,
    };
  }

  /** The cells on the screen. @returns {Rect} */
  visible() {
    const [x, y] = this.cellAt({ x: 0, y: 0 });
    const [right, bottom] = this.cellAt({ x: this.width, y: this.height });
    return { x, y, width: right - x + 1, height: bottom - y + 1 };
  }

  /** What to ask the server for: dots of at least a pixel, so that none is lost in scaling. @returns {View} */
  view() {
    const level = clamp(Math.ceil(-Math.log2(this.scale)), 0, 48);
    const [x, y] = this.cellAt({ x: -MARGIN, y: -MARGIN });
    /** @param {number} pixels */
    const dots = (pixels) =>
      Math.min(Math.ceil((pixels + 2 * MARGIN) / (this.scale * 2 ** level)) + 2, MAX_DOTS);
    return { x, y, width: dots(this.width), height: dots(this.height), level };
  }
}
