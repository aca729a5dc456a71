/** Versioned records in localStorage, which a browser may refuse or have filled. */

/** A record of another version, or a damaged one, is moved to a key of its own and reads as empty.
 * @param {string} key @param {number} version
 * @returns {{record: Record<string, unknown>, wasSetAside: boolean}} */
export function readRecord(key, version) {
  try {
    const text = localStorage.getItem(key);
    if (text === null) return { record: {}, wasSetAside: false };
    const record = parse(text);
    if (record?.version === version) return { record, wasSetAside: false };
    localStorage.setItem(`${key}.unreadable.${Date.now()}`, text);
    localStorage.removeItem(key);
    return { record: {}, wasSetAside: true };
  } catch {
    return { record: {}, wasSetAside: false };
  }
}

/** @param {string} key @param {number} version @param {object} record */
export function writeRecord(key, version, record) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...record, version }));
  } catch {
    // The values still hold until the page closes.
  }
}

/** @param {string} key */
export function forgetRecord(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Then it was never written.
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
