// What outlives the page: the settings and unsaved work on the device, and the session in its tab.

/** Each open tab holds one slot for its unsaved work. */
const SLOTS = Array.from({ length: 32 }, (_, index) => index + 1);
/** Sites in different folders of one host keep their things apart. */
const PREFIX = `framestep ${new URL(".", location.href).pathname} `;

/**
 * Storage may be full, or forbidden to an iframe.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function read(area, key) {
  try {
    return window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {string | undefined} text Nothing removes it.
 * @returns {boolean} Whether it was kept.
 */
function write(area, key, text) {
  try {
    window[area].removeItem(PREFIX + key);
    if (text !== undefined) {
      window[area].setItem(PREFIX + key, text);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Holds the slot until the page closes. Without locks, as on plain http, all tabs share the first.
 * @param {number} slot
 * @returns {Promise<boolean>}
 */
function claim(slot) {
  return new Promise((answer, refuse) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      answer(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`${PREFIX}${slot}`, { ifAvailable: true }, hold).catch(refuse);
  }).catch(() => true);
}

export class Keeper {
  /** Takes the slot that this tab had, or else a free one, preferring one with work left in it. */
  static async open() {
    const own = SLOTS.filter((slot) => String(slot) === read("sessionStorage", "slot"));
    const used = SLOTS.filter((slot) => read("localStorage", `unsaved ${slot}`) !== undefined);
    for (const slot of [...own, ...used, ...SLOTS]) {
      if (await claim(slot)) {
        write("sessionStorage", "slot", String(slot));
        return new Keeper(slot);
      }
    }
    return new Keeper(0);
  }

  /** @param {number} slot */
  constructor(slot) {
    this.slot = slot;
    /** Whether the latest unsaved work would come back if the tab were closed. */
    this.isSafe = true;
  }

  /** @param {string} key */
  read(key) {
    return read("localStorage", key === "unsaved" ? `unsaved ${this.slot}` : key);
  }

  /**
   * @param {string} key
   * @param {string | undefined} text
   */
  keep(key, text) {
    if (key === "unsaved") {
      this.isSafe = write("localStorage", `unsaved ${this.slot}`, text);
    } else {
      write("localStorage", key, text);
    }
  }

  /** The session, unless the address has since been changed to another link. */
  sessionForThisAddress() {
    // A reload asks for the address as it was, even if the old page rewrites it before the new one arrives.
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const keys = visit?.type === "reload" ? ["address", "address before"] : ["address"];
    const isOwn = keys.some((key) => read("sessionStorage", key) === location.hash);
    return isOwn ? read("sessionStorage", "session") : undefined;
  }

  /** Called just before the address is rewritten. */
  keepOldAddress() {
    write("sessionStorage", "address before", location.hash);
  }

  /** @param {string} session */
  keepSession(session) {
    write("sessionStorage", "address", location.hash);
    write("sessionStorage", "session", session);
  }
}
