/** @import {Camera} from "../canvas/camera.js" */
/** @import {Player} from "../player.js" */
/** @import {Session} from "../server/session.js" */
/** @import {Send} from "../types.js" */
/** @import {StoredDrawing} from "./drawings.js" */
import { hasCode } from "../server/problem.js";
import { messageOf, report, tell } from "../ui/messages.js";
import { readDrawing, setDrawingAside, writeDrawing } from "./drawings.js";
import { readRecord, writeRecord } from "./local.js";

const PLACE_KEY = "lifecast.place";
const PLACE_VERSION = 1;
const SAVE_DELAY_MS = 120;
const PLAYING_SAVE_DELAY_MS = 20_000;

/** Keeps the drawing across reloads and lost connections. Emits `change` when `unsaved` may have changed. */
export class Keeper extends EventTarget {
  /** Whether there are changes that cannot be computed from the stored drawing. */
  unsaved = false;
  restoredCamera = false;
  /** @type {StoredDrawing | null} */
  #drawing = null;
  #hasStarted = false;
  #edits = 0;
  #timer = 0;
  #due = Infinity;

  /** @param {Session} session @param {Player} player @param {Camera} camera */
  constructor(session, player, camera) {
    super();
    this.session = session;
    this.camera = camera;
    session.addEventListener("change", (event) => {
      const isStep = /** @type {CustomEvent} */ (event).detail === "step";
      if (!isStep) this.#markUnsaved();
      this.#saveWithin(isStep && player.playing ? PLAYING_SAVE_DELAY_MS : SAVE_DELAY_MS);
    });
    player.addEventListener("change", () => player.playing || this.#saveWithin(SAVE_DELAY_MS));
    addEventListener("pagehide", () => this.#writePlace());
    document.addEventListener("visibilitychange", () => this.#writePlace());
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  /** Puts the drawing into a new session, and says whether there was one. @param {Send} send */
  async restore(send) {
    const generation = this.#hasStarted ? this.session.status.generation : await this.#readStored();
    if (this.#drawing) {
      try {
        await this.session.restore(send, this.#drawing);
        if (BigInt(generation) > BigInt(this.#drawing.latest.generation)) {
          await send({ do: "goto", generation }).catch(report);
        }
      } catch (error) {
        if (hasCode(error, "disconnected", "busy")) throw error;
        await this.#setAside(messageOf(error));
      }
    }
    this.#hasStarted = true;
    return this.#drawing !== null;
  }

  /** Reads the drawing and the camera, and returns the generation that was on the screen. */
  async #readStored() {
    const stored = await readDrawing().catch(() => null);
    if (stored === "unreadable") await this.#setAside("it is damaged, or from a later release");
    else this.#drawing = stored;
    const { id, generation, x, y, scale } = readRecord(PLACE_KEY, PLACE_VERSION).record;
    if (!this.#drawing || id !== this.#drawing.id) return "0";
    this.restoredCamera = [x, y, scale].every(Number.isFinite);
    if (this.restoredCamera) this.camera.moveTo(Number(x), Number(y), Number(scale));
    return /^\d+$/.test(String(generation)) ? String(generation) : "0";
  }

  /** @param {string} reason */
  async #setAside(reason) {
    this.#drawing = null;
    await setDrawingAside().catch(report);
    tell(`The stored drawing could not be opened, and was set aside: ${reason}`, true);
  }

  #markUnsaved() {
    this.#edits++;
    this.unsaved = true;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} delay */
  #saveWithin(delay) {
    if (performance.now() + delay >= this.#due) return;
    this.#due = performance.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save().catch(reportUnsaved), delay);
  }

  async #save() {
    this.#due = Infinity;
    const { drawing, edits } = await this.session.connection.run(async (send) => ({
      drawing: await this.session.backUp(send),
      edits: this.#edits,
    }));
    this.#drawing = { ...drawing, id: Date.now() };
    await writeDrawing(this.#drawing);
    this.unsaved = edits !== this.#edits;
    this.#writePlace();
    this.dispatchEvent(new Event("change"));
  }

  /** Unlike the drawing, this can be written while the page closes. */
  #writePlace() {
    if (!this.#drawing || !this.#hasStarted) return;
    const { x, y, scale } = this.camera;
    const generation = this.unsaved ? "0" : this.session.status.generation;
    writeRecord(PLACE_KEY, PLACE_VERSION, { id: this.#drawing.id, generation, x, y, scale });
  }
}

/** @param {unknown} error */
function reportUnsaved(error) {
  if (!hasCode(error, "disconnected")) tell(`The drawing could not be stored: ${messageOf(error)}`, true);
}
