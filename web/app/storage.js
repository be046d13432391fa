// One of the browser's storage areas, which may be full, or forbidden to an iframe.

/**
 * Sites in different folders of one host keep their things apart.
 * @param {Window} tab
 */
export function sitePrefix(tab) {
  return `framestep ${new URL(".", tab.location.href).pathname} `;
}

export class SiteStorage {
  #tab;
  #area;
  #prefix;

  /**
   * @param {Window} tab
   * @param {"localStorage" | "sessionStorage"} area
   */
  constructor(tab, area) {
    this.#tab = tab;
    this.#area = area;
    this.#prefix = sitePrefix(tab);
  }

  keys() {
    const all = this.#attempt((area) => Object.keys(area)) ?? [];
    return all.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} key */
  read(key) {
    return this.#attempt((area) => area.getItem(this.#prefix + key)) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {boolean} Whether it was kept. If not, what the key held is still there.
   */
  write(key, text) {
    const isKept = this.#attempt((area) => {
      area.setItem(this.#prefix + key, text);
      return true;
    });
    return isKept ?? false;
  }

  /** @param {string} key */
  remove(key) {
    this.#attempt((area) => area.removeItem(this.#prefix + key));
  }

  /**
   * Writes, removing as few of `expendable` as will make room, from the first on. If that is not enough, all stay.
   * @param {string} key
   * @param {string} text
   * @param {string[]} expendable
   */
  writeInPlaceOf(key, text, expendable) {
    const removed = [];
    for (const other of expendable) {
      if (this.write(key, text)) {
        return true;
      }
      removed.push({ key: other, text: this.read(other) });
      this.remove(other);
    }
    if (this.write(key, text)) {
      return true;
    }
    for (const entry of removed) {
      if (entry.text !== undefined) {
        this.write(entry.key, entry.text);
      }
    }
    return false;
  }

  /**
   * @template T
   * @param {(area: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(this.#tab[this.#area]);
    } catch {
      return undefined;
    }
  }
}
