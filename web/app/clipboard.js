// Copies text, or shows it to be copied by hand: plain http has no clipboard, and an iframe may be refused it.

/**
 * @param {string} text
 * @param {string} noun What the text is: "link" or "code".
 * @param {string} remark What else the user should know about it.
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export async function copyOrShow(text, noun, remark) {
  const isCopied = await writeToClipboard(text).then(
    () => true,
    () => false,
  );
  if (!isCopied) {
    const box = /** @type {HTMLDialogElement} */ (document.getElementById("copy-box"));
    const field = /** @type {HTMLTextAreaElement} */ (box.querySelector("textarea"));
    const label = /** @type {HTMLLabelElement} */ (box.querySelector("label"));
    label.textContent = `The browser did not let Framestep copy the ${noun}, so copy it from here. ${remark}`;
    field.value = text;
    box.showModal();
    field.select();
    field.scrollTop = 0;
  }
  return isCopied;
}

/** @param {string} text */
async function writeToClipboard(text) {
  await navigator.clipboard.writeText(text);
}
