// Gives the app the files and folders that are dropped or picked.

/** @import { Running } from "./framestep.js" */

/** These are each one more than the app accepts, so that it can refuse a huge file without holding all of it. */
const MOST_BYTES = (64 << 20) + 1;
const MOST_ZIP_BYTES = (256 << 20) + 1;
const MOST_CODE_BYTES = 500_001;
const MOST_FILES = 50_001;

/** @typedef {{ path: string, bytes: ArrayBuffer }} Submitted A folder's path ends in a slash. */

/**
 * Reads the smallest first, and no more than a map and its tilesets could be. A folder looks like a file until it is
 * read, and then has no bytes.
 * @param {File[]} files
 */
async function readToOpen(files) {
  const read = [];
  let total = 0;
  for (const file of [...files].sort((a, b) => a.size - b.size)) {
    if (total < MOST_BYTES) {
      total += file.size;
      const reading = file.slice(0, MOST_BYTES).arrayBuffer();
      read.push({ name: file.name, bytes: await reading.catch(() => undefined) });
    }
  }
  return read;
}

/**
 * Pictures and sounds are only named, and so is a file that cannot be read.
 * @param {string} path
 * @param {File | undefined} file
 * @returns {Promise<Submitted>}
 */
async function readToMark(path, file) {
  const most = /\.(zip|pdez)$/i.test(path) ? MOST_ZIP_BYTES : MOST_CODE_BYTES;
  const reading = file && !/^(image|audio|video)\//.test(file.type) ? file.slice(0, most).arrayBuffer() : undefined;
  return { path, bytes: (await reading?.catch(() => undefined)) ?? new ArrayBuffer(0) };
}

/**
 * @param {FileSystemEntry} entry
 * @param {Submitted[]} found
 */
async function walk(entry, found) {
  if (entry.name.startsWith(".") || found.length >= MOST_FILES) {
    return;
  }
  if (entry.isFile) {
    /** @type {File | undefined} */
    const file = await new Promise((done) => /** @type {FileSystemFileEntry} */ (entry).file(done, () => done(undefined)));
    found.push(await readToMark(entry.fullPath, file));
    return;
  }
  found.push(await readToMark(`${entry.fullPath}/`, undefined));
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((done) => reader.readEntries(done, () => done([])));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const inner of batch) {
      await walk(inner, found);
    }
  }
}

/**
 * The app is given them both as a class and as files to open, and chooses.
 * @param {Running} app
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 * @param {boolean} isClass Whether the user has said so.
 */
async function giveFiles(app, files, folders, isClass) {
  const loose = files.filter((file) => folders.every((folder) => folder.name !== file.name));
  const submitted = await Promise.all(loose.map((file) => readToMark(file.name, file)));
  for (const folder of folders) {
    await walk(folder, submitted);
  }
  const toOpen = isClass ? [] : await readToOpen(files);
  // With no wait between them, the app takes them as chosen together.
  for (const { path, bytes } of submitted) {
    app.addSubmitted(path, new Uint8Array(bytes));
  }
  app.offerSubmitted(isClass);
  for (const { name, bytes } of toOpen) {
    app.openFile(name, bytes && new Uint8Array(bytes));
  }
}

/**
 * @param {Running} app
 * @param {DataTransfer} transfer It can be read only while its event lasts.
 */
export function dropFiles(app, transfer) {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry());
  const folders = entries.flatMap((entry) => (entry?.isDirectory ? [entry] : []));
  void giveFiles(app, Array.from(transfer.files), folders, false);
}

/**
 * @param {Running} app
 * @param {string} accept Extensions, parted by commas.
 * @param {boolean} isClass
 */
export function pickFile(app, accept, isClass) {
  // iOS reports a choice only to an input that is in the document.
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  // iOS greys out files whose extension it does not know, such as .toml, and an iPad calls itself a Mac.
  input.accept = navigator.maxTouchPoints > 0 ? "" : accept;
  // Otherwise the same file, chosen again, would be no change.
  input.value = "";
  input.onchange = () => void giveFiles(app, Array.from(input.files ?? []), [], isClass);
  input.click();
}
