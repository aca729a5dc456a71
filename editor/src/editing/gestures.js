/** @import {Editor} from "../editor.js" */
/** @import {Cell, Point, Rect} from "../types.js" */
/** @typedef {{move: (pixel: Point) => void, end?: () => unknown}} Gesture What one drag does. */
import { clip, contains, lineTo, spanning, worldOf } from "../geometry.js";
import { attempt } from "../ui/messages.js";

const MOST_CELLS_A_COMMAND = 4000;

/** @param {Editor} editor @param {Point} last @returns {Gesture} */
export function panning({ camera }, last) {
  return {
    move(pixel) {
      camera.pan(last.x - pixel.x, last.y - pixel.y);
      last = pixel;
    },
  };
}

/** What the tool in hand does from this pixel on. @param {Editor} editor @param {Point} start @returns {Gesture} */
export function editing(editor, start) {
  const { camera, selection, tool } = editor;
  const cell = camera.cellAt(start);
  if (selection.floating) return placing(editor, start);
  if (tool === "select")
    return selection.area && contains(selection.area, cell)
      ? moving(editor, cell, selection.area)
      : selecting(editor, cell);
  // From afar a stroke would scatter cells that nobody can see.
  if (tool === "pan" || camera.scale < 1) return panning(editor, start);
  return stroke(editor, cell, tool === "erase" || editor.session.frame?.isAlive(cell) ? "erase" : "draw");
}

/** @param {Editor} editor @param {Cell} last @param {"draw" | "erase"} effect @returns {Gesture} */
function stroke({ session, camera }, last, effect) {
  /** @type {Cell[]} */
  const unsent = [];
  let merge = false;
  /** @param {Cell[]} cells */
  function add(cells) {
    const world = worldOf(session.status);
    const isQueued = unsent.length > 0;
    unsent.push(...cells.filter((cell) => !world || contains(world, cell)));
    if (isQueued || !unsent.length) return;
    attempt(() =>
      session.connection.run(async (send) => {
        while (unsent.length) {
          await session.apply(send, { do: "edit", [effect]: unsent.splice(0, MOST_CELLS_A_COMMAND), merge });
          merge = true;
        }
      }),
    );
  }
  add([last]);
  return {
    move(pixel) {
      const cell = camera.cellAt(pixel);
      add(lineTo(last, cell));
      last = cell;
    },
  };
}

/** @param {Editor} editor @param {Cell} corner @returns {Gesture} */
function selecting({ session, camera, selection }, corner) {
  selection.set(null);
  return {
    move: (pixel) => selection.set(clip(spanning(corner, camera.cellAt(pixel)), worldOf(session.status))),
  };
}

/** @param {Editor} editor @param {Cell} grip @param {Rect} from @returns {Gesture} */
function moving({ camera, selection }, grip, from) {
  let [to, isHeld] = [from, true];
  attempt(async () => {
    const shape = await selection.read(from);
    if (isHeld) selection.set(to, shape);
  });
  return {
    move(pixel) {
      const [x, y] = camera.cellAt(pixel);
      to = { ...from, x: from.x + x - grip[0], y: from.y + y - grip[1] };
      selection.set(to, selection.floating);
    },
    end() {
      isHeld = false;
      return to.x === from.x && to.y === from.y ? selection.set(from) : selection.move(from, to);
    },
  };
}

/** @param {Editor} editor @param {Point} start @returns {Gesture} */
function placing({ camera, selection }, start) {
  /** @param {Point} pixel */
  const move = (pixel) => selection.floating && selection.hover(selection.floating, camera.cellAt(pixel));
  move(start);
  return { move, end: () => selection.place() };
}
