/** @import {Session} from "./server/session.js" */
/** @import {Settings} from "./storage/settings.js" */
import { sleep } from "./server/socket.js";
import { report } from "./ui/messages.js";

const DELAYS = [0, 16, 33, 66, 125, 250, 500, 1000];
const LONGEST_NAP_MS = 50;
/** A stopped step loses what its engine has learned, so a short one may finish. */
const GRACE_MS = 200;

/** Steps on and on, never faster than the screen shows it. Emits `change`. */
export class Player extends EventTarget {
  /** Identifies the loop that may go on. @type {object | null} */
  #run = null;
  #stopper = 0;

  /** @param {Session} session @param {Settings} settings */
  constructor(session, settings) {
    super();
    this.session = session;
    this.settings = settings;
  }

  get playing() {
    return this.#run !== null;
  }

  step() {
    const command = { do: "step", generations: this.settings.values.stride };
    return this.session.connection.run((send) => {
      clearTimeout(this.#stopper);
      return this.session.apply(send, command);
    });
  }

  pause() {
    if (!this.#run) return;
    this.#run = null;
    this.#stopper = setTimeout(() => this.session.connection.stop("step"), GRACE_MS);
    this.dispatchEvent(new Event("change"));
  }

  async play() {
    const run = (this.#run = {});
    this.dispatchEvent(new Event("change"));
    try {
      while (this.#run === run) {
        const started = performance.now();
        await Promise.all([this.step(), new Promise(requestAnimationFrame)]);
        const remaining = () => started + this.settings.values.delay - performance.now();
        while (remaining() > 1) await sleep(Math.min(remaining(), LONGEST_NAP_MS));
      }
    } catch (error) {
      if (this.#run === run) this.pause();
      report(error);
    }
  }

  /** Shortens the delay, and once there is none, lengthens the step. */
  faster() {
    const { delay, stride } = this.settings.values;
    this.settings.set(delay ? { delay: DELAYS.findLast((other) => other < delay) } : { stride: 2 * stride });
  }

  slower() {
    const { delay, stride } = this.settings.values;
    this.settings.set(
      stride > 1 ? { stride: Math.floor(stride / 2) } : { delay: DELAYS.find((other) => other > delay) },
    );
  }
}
