// Answers what the app asks of the page (src/app/browser/page.rs), and keeps the address up to date.

/** @import { Running } from "./framestep.js" */
/** @import { Keeper } from "./storage.js" */

import { openFile } from "./input.js";
import { develop } from "./pictures.js";

/** Milliseconds of quiet before the address is rewritten. Browsers limit how often that may be. */
const SETTLING = 400;

export class Page {
  /** @type {Running | undefined} */
  #app;
  #keeper;
  #region;
  #timer = 0;
  #wantsFullScreen = false;

  /**
   * @param {Keeper} keeper
   * @param {HTMLElement} region Where screen readers are told the state.
   */
  constructor(keeper, region) {
    this.#keeper = keeper;
    this.#region = region;
  }

  /** @param {Running} app */
  follow(app) {
    this.#app = app;
    // Escape and a reload leave full screen, and only a key press may ask for it again.
    addEventListener("keydown", (event) => event.key === "PageDown" && this.#wantsFullScreen && this.setFullScreen(true), true);
    addEventListener("pagehide", () => this.#keepSession());
    addEventListener("beforeunload", (event) => {
      this.#keepSession();
      if (!this.#keeper.isSafe && app.hasUnsavedWork()) {
        event.preventDefault();
      }
    });
  }

  site() {
    return location.href.split("#")[0];
  }

  /** @param {string} accept */
  pickFile(accept) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.addEventListener("change", () => this.#app && openFile(this.#app, input.files?.[0]));
    input.click();
  }

  /**
   * @param {string} name
   * @param {BlobPart} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * @param {string} name
   * @param {Parameters<typeof develop>} film
   */
  async develop(name, ...film) {
    try {
      this.download(name, await develop(...film));
      this.#app?.developed(name);
    } catch (error) {
      this.#app?.developed(name, String(error));
    }
  }

  /** @param {boolean} isFull */
  setFullScreen(isFull) {
    this.#wantsFullScreen = isFull;
    if (document.fullscreenEnabled && isFull !== Boolean(document.fullscreenElement)) {
      // If the browser says no, the app still fills its window.
      (isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
    }
  }

  /**
   * Called after each screen frame, while the app is still busy and cannot be asked anything.
   * @param {string} title
   * @param {string[]} paragraphs
   * @param {boolean} isPlaying Nobody can listen to sixty frames a second.
   */
  show(title, paragraphs, isPlaying) {
    if (document.title !== `${title} · Framestep`) {
      document.title = `${title} · Framestep`;
    }
    this.#region.setAttribute("aria-live", isPlaying ? "off" : "polite");
    // Only what has changed is touched, so that only that is read out.
    paragraphs.forEach((words, index) => {
      const paragraph = this.#region.children[index] ?? this.#region.appendChild(document.createElement("p"));
      if (paragraph.textContent !== words) {
        paragraph.textContent = words;
      }
    });
    [...this.#region.children].slice(paragraphs.length).forEach((paragraph) => paragraph.remove());
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#settle(), SETTLING);
  }

  /** @param {string} key */
  read(key) {
    return this.#keeper.read(key);
  }

  /**
   * @param {string} key
   * @param {string | undefined} text
   */
  keep(key, text) {
    this.#keeper.keep(key, text);
  }

  #settle() {
    const fragment = this.#app?.fragment() ?? location.hash;
    if (fragment !== location.hash) {
      this.#keeper.keepOldAddress();
      history.replaceState(null, "", this.site() + fragment);
    }
    this.#keepSession();
  }

  #keepSession() {
    const session = this.#app?.session();
    if (session) {
      this.#keeper.keepSession(session);
    }
  }
}
