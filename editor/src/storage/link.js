/** @import {Snapshot} from "../types.js" */

const VERSION = "1";

/** @param {Snapshot} snapshot */
export async function makeLink({ file, topology }) {
  const packed = new Blob([file]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const pattern = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${new URLSearchParams({ v: VERSION, topology, pattern })}`, document.baseURI).href;
}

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
