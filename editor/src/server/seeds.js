/** @import {Snapshot, Status} from "../types.js" */

const MOST_REMEMBERED = 400;

/** @param {Status} status */
const fingerprint = ({ generation, population, bounds, rule, size }) =>
  [generation, population, bounds, rule, size].join();

/** Follows which seed the present grew from, since undo and redo can lead into another drawing. */
export class Seeds {
  /** Null while the present is the seed and no copy of it has been taken. @type {Snapshot | null} */
  current = null;
  /** @type {Map<string, Snapshot | null>} */
  #byState = new Map();

  /** @param {string} action @param {Status} before @param {Status} after */
  follow(action, before, after) {
    if (action === "undo" || action === "redo") {
      const known = this.#byState.get(fingerprint(after));
      if (known !== undefined) this.current = known;
      else if (after.generation === this.current?.generation) this.current = null;
    } else if (["load", "edit", "configure"].includes(action)) {
      this.#remember(before);
      if (action === "load" || after.generation === this.current?.generation) this.current = null;
      this.#remember(after);
    }
  }

  /** @param {Status} status */
  #remember(status) {
    this.#byState.set(
      fingerprint(status),
      status.generation === this.current?.generation ? null : this.current,
    );
    const [oldest] = this.#byState.keys();
    if (this.#byState.size > MOST_REMEMBERED) this.#byState.delete(oldest);
  }
}
