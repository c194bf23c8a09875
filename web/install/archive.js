// A backup of saves: a zip file of the folder that `holdfast pull --with-keys` would make.

import { boundedSink, joined } from "./bytes.js";
import { treeOf } from "./manifest.js";
import { Problem } from "./problems.js";
import { payloadOf } from "./records.js";
import { limits, paths, vendor } from "./release.js";

/** @import { Bytes } from "./bytes.js" */
/** @import { Files } from "./manifest.js" */

const ADDED_BY_PULL = ["report.txt", "records.txt", "house.txt", "crash.txt"];
const MOST_ZIP_BYTES = 2 * limits.savesBytes;

const loadZip = () => vendor("zip/index-native.min.js");

/**
 * Say whether a path stays within its folder, and can be a file's on every system.
 * @param {string} path
 */
export const isSafe = (path) =>
  path.split("/").every((name) => /^[^\\:*?"<>|\p{C}]{1,255}(?<![. ])$/u.test(name));

/** @param {string} unit */
export function archiveName(unit) {
  const today = new Date().toLocaleDateString("sv"); // which is year first
  return `${["holdfast", ...(unit.toLowerCase().match(/[a-z0-9]+/g) ?? []), today].join("-")}.zip`;
}

/**
 * @param {Files} saves by their paths on a unit
 * @returns {Promise<Bytes>}
 */
export async function packed(saves) {
  const zip = await loadZip();
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { level: 0, useWebWorkers: false });
  for (const [path, content] of saves) await writer.add(path, new zip.Uint8ArrayReader(content));
  return writer.close();
}

/**
 * Return the saves in a backup, by their paths on a unit.
 * @param {File} file
 */
export async function unpacked(file) {
  const refusal = (/** @type {string} */ why) =>
    new Problem("That backup cannot be used", `${file.name} ${why}.`);
  const zip = await loadZip();
  let entries;
  try {
    if (file.size > MOST_ZIP_BYTES) throw new RangeError();
    entries = await entriesOf(zip, file);
  } catch (error) {
    throw refusal(
      error instanceof RangeError
        ? "holds more than a handheld saves"
        : "is damaged, or is not a zip file",
    );
  }
  if (![...entries.keys()].every(isSafe)) throw refusal("holds a name that no save has");
  // The saves may lie at the top, or in a folder of any name.
  const sound = [...entries]
    .filter(([, content]) => payloadOf(content).length)
    .map(([name]) => name);
  const [root] = sound
    .map((name) => name.replace(/[^/]*$/, ""))
    .sort((a, b) => a.length - b.length);
  if (root === undefined) throw refusal("holds no Holdfast saves");
  /** @type {Files} */
  const saves = new Map();
  for (const [path, content] of entries) {
    const name = path.slice(root.length);
    if (path.startsWith(root) && !ADDED_BY_PULL.includes(name))
      saves.set(`${paths.saves}/${name}`, content);
  }
  const tree = await treeOf(saves);
  if ([...saves.keys()].some((path) => !tree.get(path)))
    throw refusal("has a file and a folder of one name");
  return saves;
}

/**
 * @param {any} zip
 * @param {File} file
 */
async function entriesOf(zip, file) {
  const reader = new zip.ZipReader(new zip.BlobReader(file), {
    checkSignature: true,
    useWebWorkers: false,
  });
  /** @type {Files} */
  const entries = new Map();
  let roomBytes = limits.savesBytes;
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    if (entries.size >= limits.saves + ADDED_BY_PULL.length || entry.uncompressedSize > roomBytes)
      throw new RangeError();
    /** @type {Bytes[]} */
    const pieces = [];
    await entry.getData(boundedSink(pieces, entry.uncompressedSize));
    entries.set(entry.filename, joined(pieces));
    roomBytes -= entry.uncompressedSize;
  }
  return entries;
}
