/** @import {Bytes, Parameters, Shape} from "./types.js" */
import { Camera } from "./canvas/camera.js";
import { MIN_NEIGHBOR_SCALE } from "./canvas/overlays.js";
import { Selection } from "./editing/selection.js";
import { boundsOf, worldOf } from "./geometry.js";
import { Player } from "./player.js";
import { Session } from "./server/session.js";
import { Settings } from "./storage/settings.js";
import { tell } from "./ui/messages.js";

/** The state that the controls share, and what they do to it. Emits `change` for a new tool. */
export class Editor extends EventTarget {
  tool = "draw";
  settings = new Settings();
  camera = new Camera();
  session = new Session(() => ({
    view: this.camera.view(),
    wantsNeighbors: this.settings.values.neighbors && this.camera.scale >= MIN_NEIGHBOR_SCALE,
  }));
  player = new Player(this.session, this.settings);
  selection = new Selection(this.session);

  /** @param {string} tool */
  use(tool) {
    this.tool = tool;
    if (tool !== "select") this.selection.set(null);
    this.dispatchEvent(new Event("change"));
  }

  fit() {
    this.camera.fit(boundsOf(this.session.status) ?? worldOf(this.session.status));
  }

  fitWorld() {
    this.camera.fit(worldOf(this.session.status) ?? boundsOf(this.session.status));
  }

  /** Starts a new drawing. @param {Parameters} request @param {Bytes} [file] */
  async open(request, file) {
    this.player.pause();
    await this.session.load(request, file);
    this.selection.set(null);
    this.showWarnings();
    this.fitWorld();
  }

  /** @param {Blob} file */
  async openFile(file) {
    if (!file.size) throw new Error("This file is empty.");
    await this.open({}, new Uint8Array(await file.arrayBuffer()));
  }

  showWarnings() {
    tell(this.session.status.warnings.join(" "));
  }

  /** The rule and the world, for a new drawing that keeps them. */
  surroundings() {
    const { rule, topology, size } = this.session.status;
    return { rule, topology, width: size?.[0], height: size?.[1] };
  }

  clear() {
    this.player.pause();
    return this.session.load({ ...this.surroundings(), cells: [] });
  }

  /** @param {(present: bigint) => bigint} choose */
  goTo(choose) {
    this.player.pause();
    return this.session.goTo(choose);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    this.player.pause();
    return this.session.change({ do: direction });
  }

  /** Holds a shape over the world until a click puts it down. @param {Shape} shape */
  pickUp(shape) {
    this.selection.hover(shape, [Math.floor(this.camera.x), Math.floor(this.camera.y)]);
    tell(`${this.settings.values.leftPans ? "Right-click" : "Click"} or tap to place it.`);
  }
}
