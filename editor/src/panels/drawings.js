/** @import {Editor} from "../editor.js" */
/** @import {Listed} from "../storage/drawings.js" */
import { patternFileOf } from "../server/exports.js";
import { backupOf, dumpOf, lastFileOf } from "../storage/backup.js";
import {
  deleteDrawing,
  listDrawings,
  readDrawing,
  readEntries,
  writeDrawing,
  writeEntries,
} from "../storage/drawings.js";
import { readPlace, writePlace } from "../storage/places.js";
import { heldElsewhere } from "../storage/tabs.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { byId, download, make } from "../ui/dom.js";
import { attempt, messageOf, remark, tell } from "../ui/messages.js";

const LONGEST_NAME = 100;

/** @param {Editor} editor @param {string} id */
async function open(editor, id) {
  // At once, since the dialog would cover the button that cancels a slow one.
  closeDialog("drawings");
  if (id === editor.keeper.drawing?.id) return;
  const [drawing, elsewhere] = await editor.keeper.inTurn(() =>
    Promise.all([readDrawing(id), heldElsewhere()]),
  );
  if (!elsewhere.has(id)) return editor.openStored(drawing, readPlace(id));
  await editor.openStored(drawing.copy("copy"), { ...readPlace(id), strokes: [] });
  tell(`“${drawing.name}” is open in another tab, so this is a copy of it.`);
}

/** @param {string} id */
async function duplicate(id) {
  const copy = (await readDrawing(id)).copy();
  await writeDrawing(copy);
  writePlace(copy.id, readPlace(id));
}

/** @param {string} id */
async function downloadBackup(id) {
  const drawing = await readDrawing(id).catch(() => null);
  if (drawing) download(backupOf(drawing, readPlace(id)), `${drawing.name}.lifecast`);
  else download(dumpOf(await readEntries(id)), "unreadable-drawing.json");
}

/** Where the server cannot write the file, what is stored is given as it is. @param {string} id */
async function downloadPattern(id) {
  const drawing = await readDrawing(id).catch(() => null);
  if (!drawing) return downloadBackup(id);
  try {
    const { file, format } = await patternFileOf(drawing.journal(), readPlace(id).generation);
    download(file, `${drawing.name}.${format}`);
  } catch (error) {
    const file = lastFileOf(drawing);
    if (file) download(new Blob([file]), `${drawing.name}.mc`);
    else await downloadBackup(id);
    remark(`${messageOf(error)} So you got the drawing as it is stored.`);
  }
}

/** @param {Editor} editor @param {Listed} listed */
async function remove(editor, { id, head }) {
  if ((await heldElsewhere()).has(id))
    throw new Error("This drawing is open in another tab. Delete it there.");
  const [entries, place] = [await readEntries(id), readPlace(id)];
  if (id === editor.keeper.drawing?.id) await editor.clear();
  await editor.keeper.inTurn(() => deleteDrawing(id));
  async function run() {
    await writeEntries(entries);
    writePlace(id, place);
    await list(editor);
  }
  remark(`“${head?.name ?? "Unreadable drawing"}” is deleted.`, { offer: { label: "Undo", run } });
}

/** @param {Editor} editor @param {string} id @param {string} name */
function nameField(editor, id, name) {
  const field = make("input", { value: name, maxLength: LONGEST_NAME, ariaLabel: "Name", title: "Rename" });
  field.addEventListener("change", () => {
    field.value = name = field.value.trim() || name;
    for (const button of field.closest("li")?.querySelectorAll("button") ?? [])
      button.ariaLabel = `${button.textContent} ${name}`;
    attempt(() => editor.keeper.rename(id, name));
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  return field;
}

/** @param {Editor} editor @param {Listed} listed */
function row(editor, listed) {
  const { id, head } = listed;
  const name = head?.name ?? "Unreadable drawing";
  /** The second click of a double one would land on the row that has taken this one's place.
   * @param {string} label @param {() => Promise<unknown>} work */
  const button = (label, work) =>
    make(
      "button",
      { ariaLabel: `${label} ${name}`, onclick: ({ detail }) => detail > 1 || attempt(work) },
      label,
    );
  /** @param {() => Promise<unknown>} work */
  const relisting = (work) => () => work().then(() => list(editor));
  const [save, drop] = [
    button("Download", () => downloadPattern(id)),
    button(
      "Delete",
      relisting(() => remove(editor, listed)),
    ),
  ];
  if (!head) {
    const why = make("small", {}, "It is damaged, or from a later release.");
    return make("li", {}, make("b", {}, name), why, make("div", { className: "group" }, save, drop));
  }
  const isOpen = id === editor.keeper.drawing?.id;
  const time = new Date(head.used).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const field = nameField(editor, id, name);
  return make(
    "li",
    { ariaCurrent: isOpen ? "true" : null },
    field,
    make("small", {}, isOpen ? "Open in this tab" : time),
    make(
      "div",
      { className: "group" },
      button("Open", () => open(editor, id)),
      button("Rename", async () => field.select()),
      button(
        "Duplicate",
        relisting(() => editor.keeper.inTurn(() => duplicate(id))),
      ),
      save,
      button("Back up", () => downloadBackup(id)),
      drop,
    ),
  );
}

/** @param {Editor} editor */
async function list(editor) {
  const all = await editor.keeper.inTurn(listDrawings);
  byId("drawing-list").replaceChildren(...all.map((listed) => row(editor, listed)));
}

/** @param {Editor} editor */
export async function showDrawings(editor) {
  editor.player.pause();
  editor.keeper.writePlace();
  byId("drawing-list").replaceChildren();
  openDialog("drawings");
  byId("new-drawing").onclick = () => attempt(() => editor.clear().then(() => closeDialog("drawings")));
  await list(editor);
}
