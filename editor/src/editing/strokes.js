/** @import {Session} from "../server/session.js" */
/** @import {Cell, Send} from "../types.js" */
/**
 * @typedef {object} Stroke
 * @property {"draw" | "erase"} effect
 * @property {Cell[]} cells Those that the server has not confirmed.
 * @property {boolean} [isHeld] It may yet turn out to be a pinch, and is only shown.
 * @property {boolean} [isQueued]
 * @property {boolean} [hasLanded] A part of it is on the server, and the rest is undone with that.
 */
import { hasCode } from "../server/problem.js";
import { attemptIfConnected, report } from "../ui/messages.js";

const MOST_CELLS_A_COMMAND = 4000;

/** The strokes on their way. They show at once, and outlast a lost connection. Emits `change`. */
export class Strokes extends EventTarget {
  /** @type {Stroke[]} */
  pending = [];

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
  }

  /** As the screen shows it. @param {Cell} cell */
  stateAt([x, y]) {
    for (const { effect, cells } of this.pending.toReversed()) {
      const drawn = cells.find((cell) => cell[0] === x && cell[1] === y);
      if (drawn) return effect === "draw" ? (drawn[2] ?? 1) : 0;
    }
    return this.session.frame?.stateAt([x, y]) ?? 0;
  }

  /** @param {Stroke[]} strokes */
  replace(strokes) {
    this.pending = strokes.filter(({ cells }) => cells.length);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Stroke} stroke @param {Cell[]} cells */
  extend(stroke, cells) {
    stroke.cells = stroke.cells.concat(cells);
    this.replace(this.pending.includes(stroke) ? this.pending : [...this.pending, stroke]);
    if (stroke.isHeld || stroke.isQueued || !stroke.cells.length) return;
    stroke.isQueued = true;
    attemptIfConnected(() =>
      this.session.connection.run((send) =>
        this.#deliver(send, stroke).finally(() => (stroke.isQueued = false)),
      ),
    );
  }

  /** @param {Stroke} stroke */
  discard(stroke) {
    stroke.cells = [];
    this.replace(this.pending);
  }

  /** @param {Send} send */
  async deliverAll(send) {
    for (const stroke of this.pending) if (!stroke.isHeld) await this.#deliver(send, stroke);
  }

  /** @param {Send} send @param {Stroke} stroke */
  async #deliver(send, stroke) {
    try {
      while (stroke.cells.length && this.pending.includes(stroke)) {
        const cells = stroke.cells.slice(0, MOST_CELLS_A_COMMAND);
        await this.session.apply(send, { do: "edit", [stroke.effect]: cells, merge: stroke.hasLanded });
        Object.assign(stroke, { cells: stroke.cells.slice(cells.length), hasLanded: true });
        this.replace(this.pending);
      }
    } catch (error) {
      if (hasCode(error, "disconnected")) throw error;
      this.discard(stroke);
      report(error);
    }
  }
}
