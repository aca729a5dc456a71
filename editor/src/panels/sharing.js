// The drawing as text and as a link. What is too long for either comes as a file.

/** @import {Editor} from "../editor.js" */
import { patternFile } from "../server/exports.js";
import { makeLink, packed } from "../storage/link.js";
import { copyText } from "../ui/clipboard.js";
import { openForm } from "../ui/dialog.js";
import { byId, field, offerFile } from "../ui/dom.js";
import { tell } from "../ui/messages.js";

/** The page stands still while a text field lays out its lines. */
const LONGEST_TEXT = 100_000;
/** Mail and chat programs cut longer links, or refuse them. */
const LONGEST_LINK = 16_000;

/** @param {Editor} editor @param {string} id @param {{file: Blob, format: string} | null} pattern */
function offerInstead({ keeper }, id, pattern) {
  byId(`${id}-large`).hidden = !pattern;
  offerFile(`${id}-file`, pattern?.file ?? null, `${keeper.drawing?.name}.${pattern?.format}`);
}

/** @param {Editor} editor */
export async function showText(editor) {
  const form = openForm("text", () => editor.openFile(new Blob([field(form, "pattern").value])));
  const text = field(form, "pattern");
  text.value = "";
  offerInstead(editor, "text", null);
  const pattern = await editor.session.connection.run(patternFile);
  if (pattern.file.size > LONGEST_TEXT) return offerInstead(editor, "text", pattern);
  const content = await pattern.file.text();
  if (text.value) return;
  text.value = content;
  text.select();
}

/** @param {Editor} editor */
export async function showShare(editor) {
  const { file, topology } = await editor.session.snapshot();
  const text = await packed(file, LONGEST_LINK);
  const link = text ? makeLink(text, topology) : "";
  const pattern = link ? null : await editor.session.connection.run(patternFile);
  const form = openForm("share", async () => {
    field(form, "link").select();
    if (!(await copyText(link))) throw new Error("The browser does not let this page copy. Press Ctrl+C.");
    tell("The link is copied.");
  });
  form.hidden = !link;
  offerInstead(editor, "share", pattern);
  field(form, "link").value = link;
  field(form, "link").select();
}
