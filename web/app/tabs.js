// Tells which of the site's pages are still open, so that only a closed one's work is offered to another.

import { sitePrefix } from "./storage.js";

/** Milliseconds that open pages have to answer a roll call. */
const TIME_TO_ANSWER = 300;

export class OpenTabs {
  #tab;
  #prefix;
  /**
   * Only where there are no locks, as on plain http.
   * @type {BroadcastChannel | undefined}
   */
  #channel;

  /**
   * Shows this page to the others as open, until it closes or crashes.
   * @param {Window & typeof globalThis} tab
   */
  static async join(tab) {
    const tabs = new OpenTabs(tab);
    await tabs.#holdLock().catch(() => tabs.#answerRollCalls());
    return tabs;
  }

  /** @param {Window & typeof globalThis} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#prefix = sitePrefix(tab);
    /** New at every load. A tab's own storage cannot hold it, since a duplicated tab gets all of that. */
    this.ownId = tab.crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /** @returns {Promise<string[]>} The ids of the pages that are open. */
  async ids() {
    const channel = this.#channel;
    if (!channel) {
      const { held = [] } = await this.#tab.navigator.locks.query();
      const names = held.map((lock) => lock.name ?? "").filter((name) => name.startsWith(this.#prefix));
      return names.map((name) => name.slice(this.#prefix.length));
    }
    const ids = [this.ownId];
    const note = (/** @type {MessageEvent} */ { data }) => data.present && ids.push(data.present);
    channel.addEventListener("message", note);
    channel.postMessage({ isRollCall: true });
    await new Promise((resolve) => this.#tab.setTimeout(resolve, TIME_TO_ANSWER));
    channel.removeEventListener("message", note);
    return ids;
  }

  /** @returns {Promise<void>} Refused where there are no locks. */
  #holdLock() {
    return new Promise((resolve, refuse) => {
      const holdForEver = () => {
        resolve();
        return new Promise(() => {});
      };
      this.#tab.navigator.locks.request(this.#prefix + this.ownId, holdForEver).catch(refuse);
    });
  }

  #answerRollCalls() {
    const channel = new this.#tab.BroadcastChannel(this.#prefix);
    channel.addEventListener("message", ({ data }) => data.isRollCall && channel.postMessage({ present: this.ownId }));
    this.#channel = channel;
  }
}
