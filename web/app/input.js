// Gives the app the keys and dropped files that the browser would keep.

/** @import { Running } from "./framestep.js" */

/** These would scroll a page that holds the app in an iframe, or open the browser's help. */
const KEYS = new Set(["PageUp", "PageDown", "Home", "End", "F1"]);
/** The browser's own undo would change the hidden input that typed code passes through. */
const CONTROL_KEYS = new Set(["d", "+", "=", "-", "z", "Z", "y"]);
/** One more than the app accepts, so that it can refuse a huge file without holding all of it. */
const MOST_BYTES = (64 << 20) + 1;

/**
 * Reads the smallest first, and no more than a map and its tilesets could be.
 * @param {Running} app
 * @param {FileList | null | undefined} files
 */
async function openFiles(app, files) {
  const read = [];
  let total = 0;
  for (const file of Array.from(files ?? []).sort((a, b) => a.size - b.size)) {
    if (total < MOST_BYTES) {
      total += file.size;
      try {
        read.push({ name: file.name, bytes: await file.slice(0, MOST_BYTES).arrayBuffer() });
      } catch {
        // A dropped folder looks like a file until it is read.
        app.reportFailure(`${file.name} is a folder, or cannot be read. Open the level or scene inside it.`);
      }
    }
  }
  // With no wait between them, the app takes them as chosen together.
  for (const { name, bytes } of read) {
    app.openFile(name, new Uint8Array(bytes));
  }
}

/**
 * @param {Running} app
 * @param {string} accept Extensions, parted by commas.
 */
export function pickFile(app, accept) {
  // iOS reports a choice only to an input that is in the document.
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  // iOS greys out files whose extension it does not know, such as .toml, and an iPad calls itself a Mac.
  input.accept = navigator.maxTouchPoints > 0 ? "" : accept;
  // Otherwise the same file, chosen again, would be no change.
  input.value = "";
  input.onchange = () => void openFiles(app, input.files);
  input.click();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Running} app
 */
export function connectInput(canvas, app) {
  const takeKeys = () => {
    if (document.activeElement === document.body) {
      canvas.focus({ preventScroll: true });
    }
  };
  takeKeys();
  addEventListener("focus", takeKeys);

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (document.querySelector("dialog[open]")) {
      return;
    }
    if ((event.ctrlKey || event.metaKey ? CONTROL_KEYS : KEYS).has(event.key)) {
      event.preventDefault();
    }
    if (event.target === document.body) {
      takeKeys();
      if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) {
        event.preventDefault();
      }
    }
  };
  addEventListener("keydown", onKey, true);

  /** @param {DragEvent} event */
  const onDrag = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") {
      void openFiles(app, event.dataTransfer?.files);
      canvas.focus({ preventScroll: true });
    }
  };
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
}
