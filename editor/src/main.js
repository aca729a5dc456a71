import { makeActions } from "./actions.js";
import { Board } from "./canvas/board.js";
import { Pointer } from "./editing/pointer.js";
import { Transfer } from "./editing/transfer.js";
import { Editor } from "./editor.js";
import { openLink, restore } from "./startup.js";
import { bindButtons, showActivity } from "./ui/controls.js";
import { find } from "./ui/dom.js";
import { bindSettings } from "./ui/fields.js";
import { showHud } from "./ui/hud.js";
import { drawIcons } from "./ui/icons.js";
import { bindKeys } from "./ui/keys.js";
import { Menu } from "./ui/menu.js";
import { attempt, attemptIfConnected } from "./ui/messages.js";
import { showStatePicker } from "./ui/states.js";

const canvas = find("#board", HTMLCanvasElement);
const editor = new Editor();
const { session, camera, settings, player } = editor;
const actions = makeActions(editor, new Transfer(editor));
const menu = new Menu(actions);

drawIcons();
bindButtons(editor, actions);
bindSettings(settings);
bindKeys(actions);
showHud(editor);
showStatePicker(editor);
showActivity(editor);
new Board(canvas, editor);
new Pointer(canvas, editor, (at) => menu.show("context", at));

const look = () => attemptIfConnected(() => session.look());
camera.addEventListener("change", look);
settings.addEventListener("change", look);
addEventListener("hashchange", () => {
  player.pause();
  attempt(() => session.connection.run((send) => openLink(editor, send)));
});

session.connection.keepOpen(async (send) => {
  await restore(editor, send);
  look();
});
