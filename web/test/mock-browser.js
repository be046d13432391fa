// As much of a browser as web/app's storage code uses.

/** Its items are its own properties, as in a real one. */
export class MockStorage {
  #quota;

  constructor(quota) {
    this.#quota = quota;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    if (Object.entries({ ...this, [key]: value }).flat().join("").length > this.#quota) {
      throw new Error("QuotaExceededError");
    }
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

export function mockTab(sessionStorage) {
  return {
    sessionStorage,
    location: { href: "http://school.example/physics/", hash: "" },
    performance: { getEntriesByType: () => [{ type: "navigate" }] },
  };
}
