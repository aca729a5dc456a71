// What a new connection opens: the drawing that was open, or at first a link, a stored drawing or the welcome.

/** @import {Editor} from "./editor.js" */
/** @import {Send} from "./types.js" */
import { showDrawings } from "./panels/drawings.js";
import { keepingPlane } from "./server/exports.js";
import { hasCode } from "./server/problem.js";
import { Drawing } from "./storage/drawing.js";
import { deleteDrawing, listDrawings, readDrawing } from "./storage/drawings.js";
import { readLink } from "./storage/link.js";
import { migrate } from "./storage/migration.js";
import { readPlace } from "./storage/places.js";
import { heldElsewhere, lastHeld } from "./storage/tabs.js";
import { messageOf, tell, warn } from "./ui/messages.js";

const WELCOME = { name: "gosper-glider-gun", title: "Gosper glider gun" };

/** These say nothing about the drawing, and the next connection tries again. @param {unknown} error */
const isPassing = (error) => hasCode(error, "disconnected", "busy");

/** @param {Editor} editor */
const listOffer = (editor) => ({ label: "Show drawings", run: () => showDrawings(editor) });

/** Says whether the address holds a link. @param {Editor} editor @param {Send} send */
export async function openLink(editor, send) {
  const link = readLink(location.hash);
  if (!link) return false;
  await editor
    .load(send, new Drawing("Shared pattern"), keepingPlane(link.topology), link.file)
    .catch((error) => {
      throw hasCode(error, "invalid_body")
        ? new Error("This link is damaged, and may have been cut short.")
        : error;
    });
  // A reload must show later edits, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

/** The drawing of this tab, or else the latest. If another tab has that, a copy of it. @param {Editor} editor */
async function lastDrawing(editor) {
  const [{ id: migrated, isDamaged }, elsewhere] = await Promise.all([migrate(), heldElsewhere()]);
  if (isDamaged)
    warn("The stored drawing is damaged or from a later release, and was set aside.", listOffer(editor));
  const all = (await listDrawings()).filter(({ head }) => head);
  const chosen =
    all.find(({ id }) => id === lastHeld()) ??
    all.find(({ id }) => id === migrated) ??
    all.find(({ head }) => head?.origin !== "copy" && head?.origin !== "spare") ??
    all[0];
  if (!chosen) return null;
  const [drawing, place] = [await readDrawing(chosen.id), readPlace(chosen.id)];
  if (!elsewhere.has(chosen.id)) return { drawing, place };
  for (const { id, head } of all)
    if (head?.origin === "copy" && !elsewhere.has(id)) await deleteDrawing(id, { onlyIfUntouched: true });
  tell(`“${drawing.name}” is open in another tab, so this is a copy of it.`);
  return { drawing: drawing.copy("copy"), place: { ...place, strokes: [] } };
}

/** @param {Editor} editor @param {Send} send */
async function openFirst(editor, send) {
  try {
    if (await openLink(editor, send)) return;
  } catch (error) {
    if (isPassing(error)) throw error;
    if (!hasCode(error, "cancelled")) warn(messageOf(error));
  }
  const last = await lastDrawing(editor).catch((error) => {
    // A browser that stores nothing still gets the welcome, and the keeper says so.
    if (!(error instanceof DOMException)) throw error;
  });
  if (last?.place.camera) editor.lookFrom(last.place.camera);
  if (last) return editor.resume(send, last.drawing, last.place);
  // A server whose default world is tiny has no room for the welcome.
  await editor
    .load(send, new Drawing(WELCOME.title, "catalog"), { name: WELCOME.name })
    .catch(() => editor.load(send, new Drawing("Drawing", "blank"), { cells: [] }));
}

/** The first task on each socket. A drawing that does not open stays as it is. @param {Editor} editor @param {Send} send */
export async function restore(editor, send) {
  const { drawing, place } = editor.keeper;
  try {
    if (drawing) await editor.reconnect(send, drawing, place.generation);
    else await openFirst(editor, send);
  } catch (error) {
    if (isPassing(error)) throw error;
    await editor.load(send, new Drawing("Drawing", "stand-in"), { cells: [] });
    editor.strokes.replace([]);
    const cause = hasCode(error, "cancelled") ? "" : ` ${messageOf(error)}`;
    warn(`Your drawing was not opened, and is still in the list.${cause}`, listOffer(editor));
  }
}
