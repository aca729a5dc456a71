import { byId, find } from "./dom.js";
import { attempt, clearRemark } from "./messages.js";

/** Opens a dialog. The signal aborts when it closes. @param {string} id */
export function openDialog(id) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  const closing = new AbortController();
  // The event comes late, and may belong to an earlier opening.
  dialog.addEventListener(
    "close",
    () => {
      if (dialog.open) return;
      closing.abort();
      // Otherwise Space would press the button that opened the dialog.
      if (!document.querySelector("dialog[open], :focus-visible")) byId("board").focus();
    },
    { signal: closing.signal },
  );
  clearRemark(dialog);
  dialog.showModal();
  return closing.signal;
}

/** @param {string} id */
export const closeDialog = (id) => find(`#${id}`, HTMLDialogElement).close();

/** Opens a dialog whose form stays open, with the error, until `submit` succeeds.
 * @param {string} id @param {(form: HTMLFormElement) => unknown} submit */
export function openForm(id, submit) {
  const form = find(`#${id}-form`, HTMLFormElement);
  let isSubmitting = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    await attempt(async () => {
      await submit(form);
      closeDialog(id);
    });
    isSubmitting = false;
  };
  openDialog(id);
  return form;
}
