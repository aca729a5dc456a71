/** @typedef {{label: string, run: () => unknown}} Offer A button in a message. */
import { hasCode } from "../server/problem.js";
import { byId, make } from "./dom.js";

const NOTE_MS = 4000;
/** For an error, and for a note with an offer. */
const LONG_MS = 12_000;

/** A note passes, and a warning stays until it is dismissed. There is room for one of each.
 * @type {Map<"note" | "warning", {element: HTMLElement, offer?: Offer}>} */
const shown = new Map();

/** @param {Offer} offer @param {HTMLElement} message */
function button({ label, run }, message) {
  const onclick = () => {
    const isOverBoard = !message.closest("dialog");
    message.remove();
    if (isOverBoard) byId("board").focus();
    attempt(run);
  };
  return make("button", { type: "button", onclick }, label);
}

/** @param {"note" | "warning"} kind @param {string} text @param {Offer} [offer] */
function show(kind, text, offer) {
  const element = make("div", { className: `card ${kind}` }, make("span", {}, text));
  if (offer) element.append(button(offer, element));
  shown.get(kind)?.element.remove();
  shown.set(kind, { element, offer });
  byId("message").append(element);
  return element;
}

/** @param {string} text @param {Offer} [offer] */
export function tell(text, offer) {
  const element = show("note", text, offer);
  setTimeout(() => element.remove(), offer ? LONG_MS : NOTE_MS);
}

/** @param {string} text @param {Offer} [offer] */
export function warn(text, offer) {
  const element = show("warning", text, offer);
  element.append(button({ label: "Dismiss", run() {} }, element));
}

export const dismissWarning = () => shown.get("warning")?.element.remove();

/** Takes away the messages with an offer that no longer holds. @param {Offer} offer */
export function withdraw(offer) {
  for (const message of shown.values()) if (message.offer === offer) message.element.remove();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Adds a remark to the open dialog, which covers all other messages. Says whether there is one.
 * @param {string} text @param {{isError?: boolean, offer?: Offer}} options */
export function remark(text, { isError = false, offer } = {}) {
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return false;
  const element = make(
    "p",
    { className: isError ? "remark error" : "remark", role: "alert" },
    make("span", {}, text),
  );
  if (offer) element.append(button(offer, element));
  clearRemark(dialog);
  dialog.append(element);
  return true;
}

/** @param {Element} dialog */
export const clearRemark = (dialog) => dialog.querySelector(".remark")?.remove();

/** Shows an error in the open dialog, or else over the canvas. @param {unknown} error */
export function report(error) {
  if (hasCode(error, "cancelled") || (error instanceof Error && error.name === "AbortError")) return;
  if (remark(messageOf(error), { isError: true })) return;
  const element = show(
    "note",
    hasCode(error, "disconnected") ? "Without the server, that was not done." : messageOf(error),
  );
  element.classList.add("error");
  setTimeout(() => element.remove(), LONG_MS);
}

/** As `attempt`, for work that the next connection makes up for. @param {() => Promise<unknown>} work */
export const attemptIfConnected = (work) =>
  attempt(() => work().catch((error) => hasCode(error, "disconnected") || Promise.reject(error)));

/** Starts work that nobody waits for, and reports its failure. @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    report(error);
  }
}
