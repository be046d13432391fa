// One of the browser's storage areas, which may be full, or forbidden to an iframe.

/** An iframe's storage, a guest profile's and Safari's are cleared without a word, unless the browser promises otherwise. */
export async function askForLastingStorage() {
  try {
    return window.top === window && (await navigator.storage.persist());
  } catch {
    // Plain http has no way to ask.
    return false;
  }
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
    // Sites in different folders of one host keep their things apart.
    this.#prefix = `framestep ${new URL(".", tab.location.href).pathname} `;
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
