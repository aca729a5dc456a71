/** @import {Bytes} from "../types.js" */

const VERSION = "1";

/** A file as gzip in base64url, unless that is longer than some characters.
 * @param {Bytes} file @param {number} longest */
export async function packed(file, longest) {
  const gzipped = new Blob([file]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  if ((bytes.length / 3) * 4 > longest) return null;
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/** @param {string} pattern As `packed` gives it. @param {string} topology */
export const makeLink = (pattern, topology) =>
  new URL(`#${new URLSearchParams({ v: VERSION, topology, pattern })}`, document.baseURI).href;

/** The gzipped file in a URL's fragment, or null if the fragment is no share link. @param {string} fragment */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) throw new Error("This link is from a later release of lifecast.");
  const pattern = fields.get("pattern") ?? "";
  if (!/^[\w-]+$/.test(pattern) || pattern.length % 4 === 1) throw new Error("This link is damaged.");
  const binary = atob(pattern.replaceAll("-", "+").replaceAll("_", "/"));
  return {
    file: Uint8Array.from(binary, (byte) => byte.charCodeAt(0)),
    topology: fields.get("topology") ?? "",
  };
}
