// Gives the app the keys and dropped files that the browser would keep.

/** @import { Running } from "./framestep.js" */

import { dropFiles } from "./files.js";

/** These would scroll a page that holds the app in an iframe, or open the browser's help. */
const KEYS = new Set(["PageUp", "PageDown", "Home", "End", "F1"]);
/** The browser's own undo would change the hidden input that typed code passes through. */
const CONTROL_KEYS = new Set(["d", "+", "=", "-", "z", "Z", "y"]);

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
    if (event.type === "drop" && event.dataTransfer) {
      dropFiles(app, event.dataTransfer);
      canvas.focus({ preventScroll: true });
    }
  };
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
}
