// As much of a browser as web/app's storage code uses: tabs that share storage, locks and broadcasts.

/** Its items are its own properties, as in a real one. */
export class MockStorage {
  #quota;
  #onChange;

  constructor(quota = Infinity, onChange = () => {}) {
    this.#quota = quota;
    this.#onChange = onChange;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    if (Object.entries({ ...this, [key]: value }).flat().join("").length > this.#quota) {
      throw new Error("QuotaExceededError");
    }
    this[key] = value;
    this.#onChange();
  }

  removeItem(key) {
    delete this[key];
    this.#onChange();
  }
}

export class MockBrowser {
  /** Those that are loaded. A sleeping one hears nothing. */
  windows = new Set();
  #clock = 1_700_000_000_000;
  #hasLocks;

  constructor({ hasLocks, quota }) {
    this.#hasLocks = hasLocks;
    this.localStorage = new MockStorage(quota, () => queueMicrotask(() => this.#awake().forEach((tab) => tab.fire("storage"))));
  }

  /** A new tab's session storage, or a duplicated one's. */
  newSessionStorage(original = {}) {
    return Object.assign(new MockStorage(), original);
  }

  load({ sessionStorage = this.newSessionStorage(), hash = "", visit = "navigate" } = {}) {
    const browser = this;
    const events = new EventTarget();
    const tab = {
      isAsleep: false,
      heldLocks: [],
      channels: [],
      localStorage: this.localStorage,
      sessionStorage,
      location: { href: "http://school.example/physics/", hash },
      performance: { getEntriesByType: () => [{ type: visit }] },
      Date: { now: () => ++this.#clock },
      crypto,
      setTimeout: (callback) => setImmediate(callback),
      addEventListener: (type, listener) => events.addEventListener(type, listener),
      fire: (type) => events.dispatchEvent(new Event(type)),
      navigator: {},
      BroadcastChannel: class extends EventTarget {
        constructor() {
          super();
          tab.channels.push(this);
        }

        postMessage(data) {
          const others = browser.#awake().flatMap((other) => other.channels.filter((channel) => channel !== this));
          queueMicrotask(() => others.forEach((channel) => channel.dispatchEvent(new MessageEvent("message", { data }))));
        }
      },
    };
    if (this.#hasLocks) {
      tab.navigator.locks = {
        request: async (name, use) => {
          tab.heldLocks.push(name);
          await use();
        },
        query: async () => ({ held: [...this.windows].flatMap((other) => other.heldLocks.map((name) => ({ name }))) }),
      };
    }
    this.windows.add(tab);
    return tab;
  }

  #awake() {
    return [...this.windows].filter((tab) => !tab.isAsleep);
  }
}
