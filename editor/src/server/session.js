/** @import {Bytes, Command, Drawing, Parameters, Send, Status, View} from "../types.js" */
/** @import {Census} from "./neighbors.js" */
import { Frame } from "../canvas/frame.js";
import { Connection } from "./connection.js";
import { keepingPlane, loadSnapshot, takeSnapshot } from "./exports.js";
import { countNeighbors } from "./neighbors.js";
import { Seeds } from "./seeds.js";

/** @type {Status} */
const EMPTY = {
  generation: "0",
  seed_generation: "0",
  population: "0",
  bounds: null,
  rule: "B3/S23",
  topology: "plane",
  size: null,
  can_undo: false,
  can_redo: false,
  warnings: [],
  frame: null,
};

/** The drawing on the server, and what is known of it here. Emits `frame`, and `change` with the action. */
export class Session extends EventTarget {
  connection = new Connection();
  status = EMPTY;
  /** @type {Frame | null} */
  frame = null;
  /** @type {Census[]} */
  neighbors = [];
  #seeds = new Seeds();
  #lookIsQueued = false;
  #sight;

  /** @param {() => {view: View, wantsNeighbors: boolean}} sight What the screen needs just now. */
  constructor(sight) {
    super();
    this.#sight = sight;
  }

  /** Runs a command that changes the drawing. @param {Command} command @param {Bytes} [upload] */
  change(command, upload) {
    return this.connection.run((send) => this.apply(send, command, upload));
  }

  /** As `change`, within a task that holds the socket. @param {Send} send @param {Command} command @param {Bytes} [upload] */
  async apply(send, command, upload) {
    if (command.do === "step" || command.do === "goto") this.#seeds.current ??= await takeSnapshot(send);
    const before = this.status;
    const after = await this.#show(send, command, upload);
    this.#seeds.follow(command.do, before, after);
    this.dispatchEvent(new CustomEvent("change", { detail: command.do }));
  }

  /** @param {Parameters} request @param {Bytes} [file] */
  load(request, file) {
    return this.change({ do: "load", request }, file);
  }

  /** Generations before the seed mean the seed. @param {(present: bigint) => bigint} choose */
  goTo(choose) {
    return this.connection.run(async (send) => {
      const [wanted, seed] = [choose(BigInt(this.status.generation)), this.#seeds.current];
      // A restored session begins at its latest state, so only this side has the seed.
      const serverStart = BigInt(this.status.seed_generation);
      if (seed && wanted < serverStart && BigInt(seed.generation) < serverStart) {
        await this.apply(send, { do: "load", request: keepingPlane(seed.topology) }, seed.file);
      }
      await this.apply(send, { do: "goto", generation: String(wanted < 0n ? 0n : wanted) });
    });
  }

  /** Fetches what is in view. Calls that come faster than the answers share one. */
  async look() {
    if (this.#lookIsQueued) return;
    this.#lookIsQueued = true;
    await this.connection.run((send) => {
      this.#lookIsQueued = false;
      return this.#show(send, { do: "view" });
    });
  }

  /** @param {string} format */
  export(format) {
    return this.connection.run((send) => send({ do: "export", format }));
  }

  snapshot() {
    return this.connection.run(takeSnapshot);
  }

  /** All that `restore` needs. @param {Send} send @returns {Promise<Drawing>} */
  async backUp(send) {
    const latest = await takeSnapshot(send);
    return { seed: (this.#seeds.current ??= latest), latest };
  }

  /** @param {Send} send @param {Drawing} drawing */
  async restore(send, { seed, latest }) {
    this.status = (await loadSnapshot(send, latest)).status;
    this.#seeds.current = seed;
  }

  /** @param {Send} send @param {Command} command @param {Bytes} [upload] */
  async #show(send, command, upload) {
    const { view, wantsNeighbors } = this.#sight();
    const { status, payload } = await send({ ...command, view }, upload);
    // The command has taken effect, so it must not fail for the sake of an overlay.
    this.neighbors = wantsNeighbors ? await countNeighbors(send, status).catch(() => []) : [];
    this.status = status;
    this.frame = status.frame && new Frame(status.frame, payload);
    this.dispatchEvent(new Event("frame"));
    return status;
  }
}
