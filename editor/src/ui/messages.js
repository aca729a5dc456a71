import { hasCode } from "../server/problem.js";
import { byId, make } from "./dom.js";

const NOTE_MS = 4000;
const ERROR_MS = 12_000;
let timer = 0;

/** @param {string} text Empty to take the last message away. */
export function tell(text, isError = false) {
  const message = byId("message");
  message.textContent = text;
  message.classList.toggle("error", isError);
  clearTimeout(timer);
  timer = setTimeout(() => (message.textContent = ""), isError ? ERROR_MS : NOTE_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Shows an error in the open dialog, or else over the canvas. @param {unknown} error */
export function report(error) {
  if (hasCode(error, "cancelled") || (error instanceof Error && error.name === "AbortError")) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) {
    clearError(dialog);
    dialog.append(make("p", { className: "error", role: "alert" }, messageOf(error)));
  } else if (!hasCode(error, "disconnected")) tell(messageOf(error), true);
}

/** @param {Element} dialog */
export const clearError = (dialog) => dialog.querySelector(".error")?.remove();

/** Starts work that nobody waits for, and reports its failure. @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    report(error);
  }
}
