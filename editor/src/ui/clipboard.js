/** The only way without HTTPS. @param {string} text */
function copyByCommand(text) {
  let isCopied = false;
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    isCopied = event.clipboardData !== null;
  }
  addEventListener("copy", fill);
  const isAllowed = document.execCommand("copy");
  removeEventListener("copy", fill);
  return isAllowed && isCopied;
}

/** Says whether the text is now on the system's clipboard. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}
