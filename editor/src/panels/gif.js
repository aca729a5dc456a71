/** @import {Editor} from "../editor.js" */
import { clip, worldOf } from "../geometry.js";
import { keepingPlane } from "../server/exports.js";
import { request, routeUrl } from "../server/http.js";
import { openDialog } from "../ui/dialog.js";
import { byId, field, find, make } from "../ui/dom.js";
import { attempt, clearError } from "../ui/messages.js";
import { paletteOf } from "../ui/themes.js";

/** Proxies commonly refuse a request line of 8 KiB. */
const LONGEST_URL = 7000;

/** @param {Editor} editor @param {HTMLFormElement} form @returns {Record<string, string>} */
function gifOptions({ camera, session, settings }, form) {
  const { live, dead, grid } = paletteOf(settings.values);
  const view = field(form, "camera").value === "view" && clip(camera.visible(), worldOf(session.status));
  const generations = field(form, "generations").value;
  return {
    ...keepingPlane(session.status.topology),
    ...(view && { view: [view.x, view.y, view.width, view.height].join() }),
    ...(generations && { generations }),
    ...(field(form, "trails").checked && { trails: "true" }),
    ...(!settings.values.grid && { grid_lines: "false" }),
    live_color: live.slice(1),
    dead_color: dead.slice(1),
    grid_color: grid.slice(1),
  };
}

/** Points a download link at a file, or hides it. @param {string} id @param {Blob | null} file */
function offer(id, file) {
  const link = find(`#${id}`, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.hidden = !file;
  if (file) link.href = URL.createObjectURL(file);
  return link.href;
}

/** @param {HTMLFormElement} form @param {Record<string, string>} options @param {Blob} file @param {string | null} pattern */
function showCommands(form, options, file, pattern) {
  const url = pattern && routeUrl("v1/evolve.gif", { ...options, pattern });
  const fits = url && url.length <= LONGEST_URL;
  field(form, "url").value = fits ? url : "Too large for a URL. Use curl with pattern.mc.";
  field(form, "curl").value = fits
    ? `curl -o life.gif '${url}'`
    : `curl -o life.gif --data-binary @pattern.mc '${routeUrl("v1/evolve.gif", options)}'`;
  offer("gif-pattern", fits ? null : file);
}

/** @param {Editor} editor */
export async function showGif(editor) {
  editor.player.pause();
  const closed = openDialog("gif");
  const [form, preview] = [find("#gif-form", HTMLFormElement), byId("gif-preview")];
  preview.replaceChildren();
  offer("gif-download", null);
  const file = new Blob([(await editor.session.snapshot()).file]);
  const pattern = file.size < LONGEST_URL ? await file.text() : null;
  let rendering = new AbortController();

  async function render() {
    rendering.abort();
    rendering = new AbortController();
    const [options, waiting] = [gifOptions(editor, form), make("p", {}, "Drawing…")];
    clearError(byId("gif"));
    showCommands(form, options, file, pattern);
    preview.replaceChildren(waiting);
    offer("gif-download", null);
    try {
      const response = await request(
        routeUrl("v1/evolve.gif", options),
        file,
        AbortSignal.any([closed, rendering.signal]),
      );
      preview.append(
        make("img", { alt: "The animation", src: offer("gif-download", await response.blob()) }),
      );
    } finally {
      waiting.remove();
    }
  }
  form.onchange = () => form.reportValidity() && attempt(render);
  form.onsubmit = (event) => event.preventDefault();
  for (const name of ["url", "curl"]) field(form, name).onfocus = () => field(form, name).select();
  await render();
}
