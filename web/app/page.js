// Answers what the app asks of the page (src/ui/host/browser/page.rs), and keeps the address up to date.

/** @import { GifWriter, Running } from "./framestep.js" */
/** @import { TabSession } from "./session.js" */

import { copyOrShow } from "./clipboard.js";
import { pickFile } from "./files.js";
import { drawPicture } from "./pictures.js";
import { askForLastingStorage, SiteStorage } from "./storage.js";

/** Milliseconds of quiet before the address is rewritten. Browsers limit how often that may be. */
const SETTLING = 400;
/** Milliseconds between reports of a picture's progress, each of which redraws the app. */
const PROGRESS_INTERVAL = 250;

export class Page {
  /** @type {Running | undefined} */
  #app;
  #session;
  #storage = new SiteStorage(window, "localStorage");
  #region;
  #timer = 0;
  #wantsFullScreen = false;
  /** Tells this page's entries in the browser's history from those that it made before a reload. */
  #visit = performance.timeOrigin;
  /**
   * The app's entry that the browser's current one stands for. There is none just after the browser has moved.
   * @type {number | undefined}
   */
  #entry;
  /**
   * Whether the browser has promised not to clear the storage by itself. It is asked once there is work to keep.
   * @type {boolean | undefined}
   */
  #isStorageLasting;

  /**
   * @param {TabSession} session
   * @param {HTMLElement} region Where screen readers are told the state.
   */
  constructor(session, region) {
    this.#session = session;
    this.#region = region;
  }

  /** @param {Running} app */
  follow(app) {
    this.#app = app;
    // Escape and a reload leave full screen, and only a key press may ask for it again.
    addEventListener("keydown", (event) => event.key === "PageDown" && this.#wantsFullScreen && this.setFullScreen(true), true);
    addEventListener("popstate", ({ state }) => {
      clearTimeout(this.#timer);
      this.#entry = undefined;
      app.navigate(state?.visit === this.#visit ? state.entry : undefined, location.hash);
    });
    // A phone may close a hidden page without another word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#keepEverything());
    addEventListener("pagehide", () => this.#keepEverything());
    addEventListener("beforeunload", (event) => {
      const isStored = this.#keepEverything();
      if (app.hasUnsavedWork() && !(isStored && this.#isStorageLasting)) {
        event.preventDefault();
      }
    });
  }

  site() {
    return location.href.split("#")[0];
  }

  /**
   * @param {string} accept
   * @param {boolean} isClass
   */
  pickFile(accept, isClass) {
    if (this.#app) {
      pickFile(this.#app, accept, isClass);
    }
  }

  /**
   * @param {string} text
   * @param {string} noun
   * @param {string} remark
   * @param {string} confirmation What to say once the browser has taken the text.
   */
  async copy(text, noun, remark, confirmation) {
    if (await copyOrShow(text, noun, remark)) {
      this.#app?.reportDone(confirmation);
    } else {
      this.#app?.reportFailure(`The browser did not let Framestep copy the ${noun}.`);
    }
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
   * @param {string[]} svgs
   * @param {string} fonts
   * @param {number} scale
   * @param {GifWriter | undefined} gif
   */
  async savePicture(name, svgs, fonts, scale, gif) {
    let reportedAt = performance.now();
    const report = (/** @type {number} */ done) => {
      if (gif && performance.now() - reportedAt >= PROGRESS_INTERVAL) {
        reportedAt = performance.now();
        this.#app?.pictureProgress(name, done, svgs.length);
      }
    };
    try {
      this.download(name, await drawPicture(svgs, fonts, scale, gif, report));
      this.#app?.pictureSaved(name);
    } catch (error) {
      this.#app?.pictureSaved(name, String(error));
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

  /**
   * Gives each thing that the app opens an entry in the browser's history, so that Back returns to the one before.
   * @param {number} entry
   */
  noteEntry(entry) {
    if (entry !== this.#entry) {
      history[this.#entry === undefined ? "replaceState" : "pushState"]({ visit: this.#visit, entry }, "");
      this.#entry = entry;
    }
  }

  storage() {
    return this.#storage;
  }

  now() {
    return Date.now();
  }

  #settle() {
    const fragment = this.#app?.fragment() ?? location.hash;
    if (fragment !== location.hash) {
      this.#session.keepOldAddress();
      history.replaceState(history.state, "", this.site() + fragment);
    }
    this.#keepSession();
    if (this.#isStorageLasting === undefined && this.#app?.hasUnsavedWork()) {
      this.#isStorageLasting = false;
      void askForLastingStorage().then((isLasting) => (this.#isStorageLasting = isLasting));
    }
  }

  /** @returns {boolean} Whether the unsaved work was stored. */
  #keepEverything() {
    this.#keepSession();
    return this.#app?.keepUnsavedWork() ?? false;
  }

  #keepSession() {
    const session = this.#app?.session();
    if (session) {
      this.#session.keepRecording(this.#app?.recordingHash(), () => this.#app?.recording());
      this.#session.keep(session);
    }
  }
}
