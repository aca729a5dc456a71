import { makeActions } from "./actions.js";
import { Board } from "./canvas/board.js";
import { Pointer } from "./editing/pointer.js";
import { Transfer } from "./editing/transfer.js";
import { Editor } from "./editor.js";
import { keepingPlane } from "./server/exports.js";
import { Keeper } from "./storage/keeper.js";
import { readLink } from "./storage/link.js";
import { bindButtons, bindSettings, showActivity } from "./ui/controls.js";
import { find } from "./ui/dom.js";
import { showHud } from "./ui/hud.js";
import { drawIcons } from "./ui/icons.js";
import { bindKeys } from "./ui/keys.js";
import { Menu } from "./ui/menu.js";
import { attempt, report } from "./ui/messages.js";

const WELCOME = "gosper-glider-gun";

const canvas = find("#board", HTMLCanvasElement);
const editor = new Editor();
const { session, camera, settings, player } = editor;
const keeper = new Keeper(session, player, camera);
const actions = makeActions(editor, new Transfer(editor));
const menu = new Menu(actions);

drawIcons();
bindButtons(editor, actions);
bindSettings(editor);
bindKeys(actions);
showHud(editor);
showActivity(editor, keeper);
new Board(canvas, editor);
new Pointer(canvas, editor, (at) => menu.show("context", at));

const look = () => attempt(() => session.look());
camera.addEventListener("change", look);
settings.addEventListener("change", look);
addEventListener("hashchange", () => attempt(openLink));

/** A link opens on top of the stored drawing, so that undo brings that back. */
async function openLink() {
  const link = readLink(location.hash);
  if (!link) return;
  await editor.open(keepingPlane(link.topology), link.file);
  // A reload must show later edits, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
}

let isFirstConnection = true;
session.connection.keepOpen(async (send) => {
  const hasDrawing = await keeper.restore(send);
  if (isFirstConnection) {
    isFirstConnection = false;
    // A server whose default world is tiny has no room for the welcome, and starts empty.
    if (!hasDrawing) await session.apply(send, { do: "load", request: { name: WELCOME } }).catch(() => {});
    if (!keeper.restoredCamera) editor.fitWorld();
    openLink().catch(report);
  }
  look();
});
