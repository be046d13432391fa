// What a tab keeps across a reload, or Back and Forward: the scene, lesson or recording, the moment and the undo steps.

import { SiteStorage } from "./storage.js";

export class TabSession {
  #tab;
  #storage;

  /** @param {Window} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#storage = new SiteStorage(tab, "sessionStorage");
  }

  /** The session, unless the address has since been changed to another link. */
  forThisAddress() {
    // A reload asks for the address as it was, even if the old page rewrites it before the new one arrives.
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (this.#tab.performance.getEntriesByType("navigation"));
    const keys = visit?.type === "reload" ? ["address", "address before"] : ["address"];
    const isOwn = keys.some((key) => this.#storage.read(key) === this.#tab.location.hash);
    return isOwn ? this.#storage.read("session") : undefined;
  }

  /** Called just before the address is rewritten. */
  keepOldAddress() {
    this.#storage.write("address before", this.#tab.location.hash);
  }

  /** @param {string} session */
  keep(session) {
    // If there is no room, an older session must not pass for this one.
    this.#storage.remove("session");
    if (this.#storage.write("address", this.#tab.location.hash) && !this.#storage.write("session", session)) {
      this.#storage.remove("recording");
      this.#storage.write("session", session);
    }
  }

  recording() {
    return this.#storage.read("recording");
  }

  /**
   * @param {string | undefined} hash Of the session's recording, if it has one.
   * @param {() => string | undefined} pack Gives that recording. It is slow, so it is called once for each hash.
   */
  keepRecording(hash, pack) {
    if (hash === this.#storage.read("recording hash")) {
      return;
    }
    // The older session goes too, since it is about to be replaced and may be holding the room.
    for (const key of ["session", "recording", "recording hash"]) {
      this.#storage.remove(key);
    }
    const packed = hash && this.#storage.write("recording hash", hash) && pack();
    if (packed) {
      this.#storage.write("recording", packed);
    }
  }
}
