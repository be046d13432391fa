// Copies of work, kept on the device. A page writes only under its own id, so none can overwrite another's.
//
// A key is the kind of copy and an id: "unsaved 17-4", "downloaded 17-4.2" or "damaged 17-4.3". A value is a
// scene file under a comment with the time. Format 1 has small numbers as ids, and no such comment.

import { SiteStorage } from "./storage.js";
import { OpenTabs } from "./tabs.js";

/** @typedef {{ key: string, text: string, secondsOld: number | undefined }} Copy */

const MOST_DOWNLOADED = 30;
/** Milliseconds since 1970. */
const TIME_LINE = /^# Kept at (\d+)\n/;

export class Copies {
  #tab;
  #storage;
  #tabs;
  #ownKey;
  /**
   * What this page has put under its own key.
   * @type {string | undefined}
   */
  #ownValue;
  /** The keys of unsaved work whose pages had closed at the last look. */
  #left = new Set();
  #keysMade = 0;
  /** Whether the latest unsaved work would come back if the tab were closed. */
  isSafe = true;

  /** @param {Window & typeof globalThis} tab */
  static async open(tab) {
    const copies = new Copies(tab, await OpenTabs.join(tab));
    await copies.lookForLeftWork();
    // Where there are no locks, a sleeping page seems closed, and another may take its copy.
    for (const type of ["storage", "pageshow", "pagehide"]) {
      tab.addEventListener(type, () => copies.#restoreOwn());
    }
    return copies;
  }

  /**
   * @param {Window & typeof globalThis} tab
   * @param {OpenTabs} tabs
   */
  constructor(tab, tabs) {
    this.#tab = tab;
    this.#storage = new SiteStorage(tab, "localStorage");
    this.#tabs = tabs;
    this.#ownKey = `unsaved ${tabs.ownId}`;
  }

  /** Finds the unsaved work of pages that have closed. */
  async lookForLeftWork() {
    const keys = this.#keysOf("unsaved").filter((key) => key !== this.#ownKey);
    const open = keys.length > 0 ? (await this.#tabs.ids()).map((id) => `unsaved ${id}`) : [];
    this.#left = new Set(keys.filter((key) => !open.includes(key)));
  }

  /**
   * The newest first. An open page's unsaved work is its own, and is left out.
   * @param {string} kind "unsaved", "downloaded" or "damaged".
   * @returns {Copy[]}
   */
  list(kind) {
    const now = this.#tab.Date.now();
    const keys = this.#keysOf(kind).filter((key) => kind !== "unsaved" || this.#left.has(key));
    const copies = keys.flatMap((key) => this.#read(key) ?? []);
    copies.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
    return copies.map(({ key, text, time }) => ({ key, text, secondsOld: time && (now - time) / 1000 }));
  }

  /** @param {string | undefined} text This page's unsaved work, if it has any. */
  keepUnsaved(text) {
    if (text === undefined) {
      this.#storage.remove(this.#ownKey);
      this.#ownValue = undefined;
      this.isSafe = true;
      return;
    }
    // Work that has only been reloaded keeps its age.
    const value = this.#ownValue?.replace(TIME_LINE, "") === text ? this.#ownValue : this.#timed(text);
    this.#ownValue = value;
    this.isSafe = this.#storage.write(this.#ownKey, value) || this.#storage.writeInPlaceOf(this.#ownKey, value, this.#oldestDownloaded());
  }

  /**
   * A page is never told whether a download arrived, so a saved scene stays here too.
   * @param {string} text
   * @returns {boolean} Whether it was kept.
   */
  keepDownloaded(text) {
    const twins = this.list("downloaded").filter((copy) => copy.text === text);
    const expendable = [this.#ownKey, ...this.#oldestDownloaded()];
    if (!this.#storage.writeInPlaceOf(this.#newKey("downloaded"), this.#timed(text), expendable)) {
      return false;
    }
    twins.forEach((copy) => this.#storage.remove(copy.key));
    this.#oldestDownloaded()
      .slice(0, -MOST_DOWNLOADED)
      .forEach((key) => this.#storage.remove(key));
    return true;
  }

  /**
   * Makes a closed page's unsaved work this page's own.
   * @param {string} key
   * @param {string} text As it was listed.
   */
  adopt(key, text) {
    if (this.#move(key, text, this.#ownKey)) {
      this.#ownValue = this.#storage.read(this.#ownKey);
    }
  }

  /**
   * @param {string} key
   * @param {string} text As it was listed.
   */
  setAside(key, text) {
    this.#move(key, text, this.#newKey("damaged"));
  }

  /**
   * @param {string} key
   * @param {string} text As it was listed. A copy that has changed since is not the one that the user chose.
   */
  remove(key, text) {
    if (this.#read(key)?.text === text) {
      this.#storage.remove(key);
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   * @param {string} newKey
   */
  #move(key, text, newKey) {
    const copy = this.#read(key);
    const isMoved = copy?.text === text && this.#storage.writeInPlaceOf(newKey, copy.value, [key]);
    if (isMoved) {
      this.#storage.remove(key);
    }
    return isMoved;
  }

  #restoreOwn() {
    if (this.#ownValue !== undefined && !this.#storage.keys().includes(this.#ownKey)) {
      this.isSafe = this.#storage.write(this.#ownKey, this.#ownValue);
    }
  }

  /** @param {string} key */
  #read(key) {
    const value = this.#storage.read(key);
    if (value === undefined) {
      return undefined;
    }
    const time = TIME_LINE.exec(value)?.[1];
    return { key, value, text: value.replace(TIME_LINE, ""), time: time === undefined ? undefined : Number(time) };
  }

  /** @param {string} text */
  #timed(text) {
    return `# Kept at ${this.#tab.Date.now()}\n${text}`;
  }

  /** @param {string} kind */
  #keysOf(kind) {
    return this.#storage.keys().filter((key) => key.startsWith(`${kind} `));
  }

  /** @param {string} kind */
  #newKey(kind) {
    this.#keysMade += 1;
    return `${kind} ${this.#tabs.ownId}.${this.#keysMade}`;
  }

  #oldestDownloaded() {
    return this.list("downloaded")
      .map((copy) => copy.key)
      .reverse();
  }
}
