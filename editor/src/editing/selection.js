/** @import {Session} from "../server/session.js" */
/** @import {Cell, Rect, Shape} from "../types.js" */
import { cellsIn } from "../server/exports.js";
import { moved, shapeIn } from "./shape.js";

/** As an upload, because a command has a size limit. @param {Cell[]} cells */
const asUpload = (cells) => new TextEncoder().encode(JSON.stringify({ cells }));

/** The selected rectangle, or a shape that is about to be put down. Emits `change`. */
export class Selection extends EventTarget {
  /** @type {Rect | null} */
  area = null;
  /** Cells shown in the area, but not yet in the world. @type {Shape | null} */
  floating = null;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
  }

  /** @param {Rect | null} area @param {Shape | null} floating */
  set(area, floating = null) {
    [this.area, this.floating] = [area, floating];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Shape} shape @param {Cell} middle */
  hover(shape, [x, y]) {
    const { width, height } = shape;
    this.set({ x: x - Math.floor(width / 2), y: y - Math.floor(height / 2), width, height }, shape);
  }

  /** Adds the floating shape to the world. */
  async place() {
    const { area, floating } = this;
    if (!area || !floating) return;
    this.set(null);
    await this.session.change({ do: "edit" }, asUpload(moved(floating.cells, area)));
  }

  /** @param {Rect} area */
  async read(area) {
    return shapeIn(await this.session.connection.run((send) => cellsIn(send, area)), area);
  }

  async remove() {
    if (this.floating) this.set(null);
    else if (this.area) await this.session.change({ do: "edit", clear: this.area });
  }

  /** Turns or flips about the middle. @param {(shape: Shape) => Shape} change */
  async transform(change) {
    const { area, floating } = this;
    if (!area) return;
    const { width, height } = change({ ...area, cells: [] });
    // Truncating makes four quarter turns end where they began.
    const [x, y] = [
      area.x + Math.trunc((area.width - width) / 2),
      area.y + Math.trunc((area.height - height) / 2),
    ];
    if (floating) this.set({ x, y, width, height }, change(floating));
    else await this.move(area, { x, y, width, height }, change);
  }

  /** One edit, so one step to undo. @param {Rect} from @param {Rect} to @param {(shape: Shape) => Shape} change */
  move(from, to, change = (shape) => shape) {
    this.set(to);
    return this.session.connection.run(async (send) => {
      const { cells } = change(shapeIn(await cellsIn(send, from), from));
      await this.session.apply(send, { do: "edit", clear: from }, asUpload(moved(cells, to)));
    });
  }
}
