/** @import {Snapshot} from "../types.js" */
import { keepingPlane } from "../server/exports.js";

/**
 * What made a drawing that nobody has changed or named since. Such a drawing holds no work, and may give way to the
 * next. A stand-in is shown in place of one that would not open, and is not even stored. A spare holds the edits
 * that going back left out, and gives way only when Undo brings them back.
 * @typedef {"blank" | "soup" | "catalog" | "copy" | "stand-in" | "spare" | ""} Origin
 * @typedef {{after: number, line: string}} Checkpoint Cells computed from the first so many lines.
 */

/** Without HTTPS there is no `randomUUID`. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A line of a journal that holds all cells. @param {Snapshot} snapshot @param {boolean} [checkpoint] */
export const loadLine = ({ file, topology }, checkpoint) =>
  JSON.stringify({
    do: "load",
    checkpoint,
    request: { pattern: new TextDecoder().decode(file), ...keepingPlane(topology) },
  });

/** A drawing as this side knows it: a name, and the lines of the journal that the server wrote. */
export class Drawing {
  id = newId();
  /** Replaced and never changed, so that a write can hold on to them. @type {string[]} */
  lines = [];
  /** @type {Checkpoint | null} */
  checkpoint = null;
  /** The last that was made of it. @type {Drawing | null} */
  spare = null;
  /** What the store had when this page last read or wrote it.
   * @type {{revision: number, lines: string[], checkpoint: Checkpoint | null}} */
  stored = { revision: 0, lines: [], checkpoint: null };

  /** @param {string} name @param {Origin} origin */
  constructor(name, origin = "") {
    this.name = name;
    this.origin = origin;
  }

  /** Takes the server's news, and says whether they changed anything. @param {number} keep @param {string[]} added */
  update(keep, added) {
    if (keep === this.lines.length && !added.length) return false;
    const lines = this.lines.slice(0, keep).concat(added);
    const same = sharedLines(lines, this.lines);
    if (same === lines.length && same === this.lines.length) return false;
    if (this.lines.length) this.origin = "";
    if (this.checkpoint && this.checkpoint.after > same) this.checkpoint = null;
    this.lines = lines;
    return true;
  }

  /** The upload that opens it. */
  journal({ withCheckpoint = true } = {}) {
    const { lines, checkpoint } = this;
    const all = checkpoint && withCheckpoint ? lines.toSpliced(checkpoint.after, 0, checkpoint.line) : lines;
    return new TextEncoder().encode(all.join("\n"));
  }

  /** @param {Origin} origin */
  copy(origin = "") {
    const { name, lines, checkpoint } = this;
    return Object.assign(new Drawing(copyName(name), origin), { lines, checkpoint });
  }
}

/** @param {string} name */
export const copyName = (name) => `${name.replace(/ \(copy\)( \d+)?$/, "")} (copy)`;

/** How many lines two journals start with alike. @param {string[]} lines @param {string[]} others */
export function sharedLines(lines, others) {
  const first = lines.findIndex((line, index) => line !== others[index]);
  return first < 0 ? lines.length : first;
}
