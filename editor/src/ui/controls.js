/** @import {Actions} from "../actions.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Keeper} from "../storage/keeper.js" */
import { byId, setText } from "./dom.js";
import { attempt } from "./messages.js";
import { paletteOf, prefersDark } from "./themes.js";

const PATIENCE_MS = 500;
/** @type {Record<string, string>} */
const CURSORS = { draw: "crosshair", erase: "cell", select: "default", pan: "grab" };

/** Wires the buttons to their actions, and keeps their looks true. @param {Editor} editor @param {Actions} actions */
export function bindButtons(editor, actions) {
  const buttons = [...document.querySelectorAll("button")].flatMap((button) =>
    button.dataset.action ? [{ button, action: actions[button.dataset.action] }] : [],
  );
  for (const { button, action } of buttons) {
    if (action.keys) button.title = `${action.label} (${action.keys[0]})`;
    button.addEventListener("click", (event) => {
      // After a click with the mouse, Space and Enter belong to the world again.
      if (event.detail > 0 && !button.closest("dialog")) byId("board").focus();
      attempt(action.run);
    });
  }
  function refresh() {
    for (const { button, action } of buttons) {
      if (action.isEnabled) button.disabled = !action.isEnabled();
      if (action.isOn) button.ariaPressed = String(action.isOn());
    }
    setText(byId("play"), editor.player.playing ? "Pause" : "Start");
    byId("selection-bar").hidden = !editor.selection.area;
    byId("board").style.cursor = CURSORS[editor.tool];
  }
  for (const source of [editor, editor.player, editor.selection]) source.addEventListener("change", refresh);
  editor.session.addEventListener("frame", refresh);
  refresh();
}

/** Ties each field with a `data-setting` to that setting. @param {Editor} editor */
export function bindSettings({ settings }) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-setting]"));
  /** @param {Event} [event] */
  function refresh(event) {
    const { live, dead, grid, scheme } = paletteOf(settings.values);
    /** @type {Record<string, unknown>} */
    const shown = { ...settings.values, liveColor: live, deadColor: dead, gridColor: grid };
    for (const field of fields) {
      const value = shown[field.dataset.setting ?? ""];
      const isBeingTyped =
        field.type === "number" && field === document.activeElement && event?.type !== "blur";
      if (field.type === "checkbox") field.checked = Boolean(value);
      else if (!isBeingTyped) field.value = String(value);
    }
    document.documentElement.dataset.scheme = scheme;
  }
  for (const field of fields) {
    field.addEventListener("blur", refresh);
    field.addEventListener("input", () => {
      const name = field.dataset.setting ?? "";
      const value = { checkbox: field.checked, number: field.valueAsNumber }[field.type] ?? field.value;
      settings.set({
        [name]: value,
        ...(name === "theme" && { liveColor: "", deadColor: "", gridColor: "" }),
      });
    });
  }
  settings.addEventListener("change", refresh);
  prefersDark.addEventListener("change", () => settings.set({}));
  refresh();
}

/** Shows when the server is away or slow. @param {Editor} editor @param {Keeper} keeper */
export function showActivity({ session: { connection } }, keeper) {
  let timer = 0;
  function refresh() {
    const isWorking = connection.tasks > 0 && !connection.offline;
    byId("offline").hidden = !connection.offline;
    byId("board").ariaBusy = String(isWorking || connection.offline || keeper.unsaved);
    clearTimeout(timer);
    if (isWorking) timer = setTimeout(() => (byId("working").hidden = false), PATIENCE_MS);
    else byId("working").hidden = true;
  }
  connection.addEventListener("activity", refresh);
  keeper.addEventListener("change", refresh);
}
