// The real storage code in a mock browser: whatever happens to the tabs, the last thing made can be got back.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Copies } from "../app/copies.js";
import { TabSession } from "../app/session.js";
import { MockBrowser } from "./mock-browser.js";

const SEEDS = 300;
const STEPS = 60;
const PREFIX = "framestep /physics/ ";

const texts = (copies, kind) => copies.list(kind).map((copy) => copy.text);
const eventsDelivered = () => new Promise(setImmediate);

/** Uses the storage code as src/app/files and app/page.js do. A scene is just a word. */
class App {
  scene = "preset";
  isUnsaved = false;

  static async load(browser, options) {
    const app = new App();
    app.tab = browser.load(options);
    app.copies = await Copies.open(app.tab);
    app.session = new TabSession(app.tab);
    const session = app.session.forThisAddress();
    const linked = app.tab.location.hash.slice(1);
    if (session) {
      Object.assign(app, JSON.parse(session));
    } else {
      const left = texts(app.copies, "unsaved").find((text) => !linked || text === linked);
      app.scene = left ?? (linked || "preset");
      app.isUnsaved = left !== undefined;
    }
    app.show(app.scene, app.isUnsaved);
    return app;
  }

  /** Opens a scene, taking over any copies of it that were left. */
  show(scene, isUnsaved) {
    for (const copy of this.copies.list("unsaved").filter((copy) => isUnsaved && copy.text === scene)) {
      this.copies.adopt(copy.key, copy.text);
    }
    this.change(scene, isUnsaved);
  }

  change(scene, isUnsaved) {
    this.scene = scene;
    this.isUnsaved = isUnsaved;
    this.copies.keepUnsaved(isUnsaved ? scene : undefined);
  }

  keepSession() {
    this.session.keep(JSON.stringify({ scene: this.scene, isUnsaved: this.isUnsaved }));
  }
}

/** A person using the site at random, and what they have made and not chosen to drop. */
class Story {
  apps = [];
  /** Tabs that have gone to another site or crashed, and may come back. */
  away = [];
  /** Unsaved in a page that has closed or is asleep. */
  left = new Set();
  saved = new Set();
  steps = [];

  constructor(seed, hasLocks) {
    this.state = seed;
    this.hasLocks = hasLocks;
    this.browser = new MockBrowser({ hasLocks });
  }

  pick(choices) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((this.state / 2 ** 32) * choices.length)];
  }

  async load(options) {
    this.apps.push(await App.load(this.browser, options));
  }

  unload(app, { isCrash = false } = {}) {
    if (!isCrash && !app.tab.isAsleep) {
      app.tab.fire("pagehide");
      app.keepSession();
    }
    if (app.isUnsaved && !app.tab.isAsleep) {
      this.left.add(app.scene);
    }
    this.browser.windows.delete(app.tab);
    this.apps = this.apps.filter((other) => other !== app);
    return { sessionStorage: app.tab.sessionStorage, hash: app.tab.location.hash };
  }

  /** The person has the work in front of them, and edits it, saves it or answers "Don't save". */
  moveOn(app) {
    if (app.isUnsaved) {
      this.left.delete(app.scene);
    }
  }

  actions(app) {
    const edit = () => {
      this.moveOn(app);
      app.change(`work ${this.steps.length}`, true);
    };
    const withListed = (kind, use) => async () => {
      await app.copies.lookForLeftWork();
      const copy = this.pick(app.copies.list(kind));
      if (copy) {
        use(copy);
      }
    };
    const open = (copy) => {
      this.moveOn(app);
      app.show(copy.text, true);
    };
    return {
      edit,
      "edit again": edit,
      "edit once more": edit,
      "wait for the address": () => {
        app.session.keepOldAddress();
        app.tab.location.hash = `#${app.scene}`;
        app.keepSession();
      },
      "save, with the download blocked": () => {
        assert.ok(app.copies.keepDownloaded(app.scene));
        this.moveOn(app);
        this.saved.add(app.scene);
        app.change(app.scene, false);
      },
      "don't save": () => {
        this.moveOn(app);
        app.show("preset", false);
      },
      "open left work": withListed("unsaved", open),
      "open a download": withListed("downloaded", open),
      "delete left work": withListed("unsaved", (copy) => {
        this.left.delete(copy.text);
        app.copies.remove(copy.key, copy.text);
      }),
      "open a tab": () => this.load(),
      "open the address in a tab": () => this.load({ hash: app.tab.location.hash }),
      duplicate: () => {
        const sessionStorage = this.browser.newSessionStorage(app.tab.sessionStorage);
        return this.load({ sessionStorage, hash: app.tab.location.hash });
      },
      reload: () => this.load({ ...this.unload(app), visit: "reload" }),
      close: () => this.unload(app),
      "close and reopen the address": () => this.load({ hash: this.unload(app).hash }),
      crash: () => this.away.push(this.unload(app, { isCrash: true })),
      "go to another site": () => this.away.push(this.unload(app)),
      "go back": () => this.away.length > 0 && this.load({ ...this.away.pop(), visit: "back_forward" }),
      "fall asleep": () => {
        app.tab.isAsleep = true;
        if (app.isUnsaved) {
          this.left.add(app.scene);
        }
      },
    };
  }

  async step() {
    const app = this.pick(this.apps);
    const wake = () => {
      app.tab.isAsleep = false;
      app.tab.fire("pageshow");
    };
    let actions = { "open a tab": () => this.load() };
    if (app) {
      actions = app.tab.isAsleep ? { wake, "be discarded": () => this.away.push(this.unload(app)) } : this.actions(app);
    }
    const name = this.pick(Object.keys(actions));
    this.steps.push(`${name} (${app?.scene})`);
    await actions[name]();
    await eventsDelivered();
  }

  /** What a new page is offered, now and after a power cut. */
  async check() {
    const working = this.apps.filter((app) => app.isUnsaved && (this.hasLocks || !app.tab.isAsleep));
    const stored = { ...this.browser.localStorage };
    const visitor = this.browser.load();
    const offered = (await Copies.open(visitor)).list("unsaved");
    this.browser.windows.delete(visitor);
    assert.equal(offered.length, Object.keys(stored).filter((key) => key.includes("unsaved")).length - working.length, "open tabs' work is offered");

    const restarted = new MockBrowser({ hasLocks: this.hasLocks });
    Object.assign(restarted.localStorage, stored);
    const copies = await Copies.open(restarted.load());
    for (const scene of [...this.left, ...working.map((app) => app.scene)]) {
      assert.ok(texts(copies, "unsaved").includes(scene), `unsaved ${scene} is lost`);
    }
    for (const scene of this.saved) {
      assert.ok(texts(copies, "downloaded").includes(scene), `saved ${scene} is lost`);
    }
    if (this.steps.at(-1).startsWith("edit")) {
      assert.equal(texts(copies, "unsaved")[0], `work ${this.steps.length}`, "the newest is not first");
    }
  }
}

for (const hasLocks of [true, false]) {
  test(`no sequence of edits, saves, reloads, crashes and tabs loses work, ${hasLocks ? "with" : "without"} locks`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const story = new Story(seed, hasLocks);
      try {
        while (story.steps.length < STEPS) {
          await story.step();
          await story.check();
        }
      } catch (cause) {
        throw new Error(`seed ${seed}: ${story.steps.join("; ")}`, { cause });
      }
    }
  });
}

test("copies of format 1 are found, after any newer ones, unless their tab is still open", async () => {
  const browser = new MockBrowser({ hasLocks: true });
  Object.assign(browser.localStorage, { [`${PREFIX}unsaved 1`]: "open", [`${PREFIX}unsaved 32`]: "closed", "framestep /other/ unsaved 2": "another site's" });
  browser.load().heldLocks.push(`${PREFIX}1`);
  const tab = browser.load();
  (await Copies.open(tab)).keepUnsaved("newer");
  browser.windows.delete(tab);
  assert.deepEqual(texts(await Copies.open(browser.load()), "unsaved"), ["newer", "closed"]);
});

test("when storage is full, old downloads make room, and a write that cannot fit removes nothing", async () => {
  const browser = new MockBrowser({ hasLocks: true, quota: 3000 });
  const tab = browser.load();
  const copies = await Copies.open(tab);
  const [older, newer, work] = ["o".repeat(500), "n".repeat(500), "w".repeat(2000)];
  copies.keepDownloaded(older);
  copies.keepDownloaded(newer);
  copies.keepUnsaved(work);
  assert.deepEqual([copies.isSafe, texts(copies, "downloaded")], [true, [newer]]);

  const before = { ...browser.localStorage };
  copies.keepUnsaved("x".repeat(4000));
  assert.deepEqual([copies.isSafe, copies.keepDownloaded("x".repeat(4000))], [false, false]);
  assert.deepEqual({ ...browser.localStorage }, before);

  browser.windows.delete(tab);
  const next = await App.load(browser);
  assert.deepEqual([next.scene, next.copies.isSafe, texts(next.copies, "unsaved")], [work, true, []]);
});

test("the latest 30 different downloads are kept", async () => {
  const copies = await Copies.open(new MockBrowser({ hasLocks: true }).load());
  const scenes = Array.from({ length: 35 }, (_, index) => `scene ${index}`);
  for (const scene of [...scenes, ...Array(40).fill("scene 34")]) {
    copies.keepDownloaded(scene);
  }
  assert.deepEqual(texts(copies, "downloaded"), scenes.slice(5).reverse());
});

test("a page that is forbidden storage runs, and knows that its work is not safe", async () => {
  const tab = new MockBrowser({ hasLocks: true }).load();
  const refuse = () => {
    throw new Error("SecurityError");
  };
  Object.defineProperty(tab, "localStorage", { get: refuse });
  tab.navigator.locks.request = async () => refuse();
  const copies = await Copies.open(tab);
  copies.keepUnsaved("work");
  assert.deepEqual([copies.isSafe, copies.list("unsaved")], [false, []]);
});
