// What is on a board, and how much of it is Holdfast's.

import { crc32, fromHex, textOf } from "./bytes.js";
import { garbled, orElse, Problem } from "./problems.js";
import { chosenName, payloadOf } from "./records.js";
import { paths, release } from "./release.js";

/** @import { Remote } from "./remote.js" */
/**
 * @typedef {Map<string, string | null>} Tree a file's SHA-256, or null for a folder, which follows its content
 *
 * @typedef {object} Identity
 * @property {string} machine
 * @property {string} release
 * @property {number} bytecode
 * @property {string} serial
 * @property {string[]} names in the top folder
 * @property {boolean} has_filesystem
 *
 * @typedef {object} Survey
 * @property {Identity} identity
 * @property {Tree} tree all that lies where the firmware goes
 * @property {boolean} isHoldfast it holds a Holdfast firmware, or a first installation has begun
 * @property {string[]} bystanders someone else's files and folders that installing leaves alone
 * @property {Record<string, unknown> | null} profile
 */

const IN_THE_WAY = ["board.py", "board"]; // MicroPython would import these in place of board.mpy
const SCRIPT_BYTES = 4096;
const BATCH = 200;
const MOST_PATHS = 2000;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/**
 * @param {Remote} remote
 * @returns {Promise<Identity>}
 */
export async function identify(remote) {
  const [identity] = await remote.call("identify");
  const { machine, release: version, serial, names } = identity ?? {};
  const isSound = Array.isArray(names) && [machine, version, serial, ...names].every(isText);
  if (!isSound || !/^([0-9a-f]{2}){0,32}$/.test(serial)) throw garbled();
  return identity;
}

/**
 * Each board's build has its own name for the chip, such as ESP32-PICO-D4 or ESP32-C3FH4.
 * @param {Identity} identity
 */
export function chipOf({ machine }) {
  const name = machine
    .replace(/.* with /, "")
    .toLowerCase()
    .replaceAll("-", "");
  return name.match(/^esp32([chps][1-9]\d?)?/)?.[0] ?? name;
}

/**
 * @param {Remote} remote
 * @returns {Promise<Survey>}
 */
export async function survey(remote) {
  const identity = await identify(remote);
  const tree = await readTree(
    remote,
    paths.main,
    paths.board,
    paths.package,
    paths.staging,
    ...IN_THE_WAY,
  );
  const signs = [`${paths.package}/version.mpy`, `${paths.package}/version.py`, paths.staging];
  const isHoldfast = signs.some((path) => tree.has(path));
  const saves = await readTree(remote, paths.saves);
  let hasSaves = isHoldfast;
  for (const path of filesIn(saves)) hasSaves ||= (await readPayload(remote, path)).length > 0;
  if (saves.get(paths.saves) || !hasSaves) {
    // A file of that name, or another project's folder.
    for (const [path, digest] of saves) tree.set(path, digest);
  }
  let bystanders = identity.names.filter((name) => !tree.has(name) && name !== paths.saves).sort();
  if (bystanders.includes("boot.py") && (await isOnlyComments(remote, "boot.py"))) {
    bystanders = bystanders.filter((name) => name !== "boot.py"); // as MicroPython makes it
  }
  return {
    identity,
    tree,
    isHoldfast,
    bystanders,
    profile: isHoldfast ? await readProfile(remote, tree) : null,
  };
}

/**
 * @param {Remote} remote
 * @param {string[]} roots
 */
export async function readTree(remote, ...roots) {
  /** @type {Tree} */
  const tree = new Map();
  for (const root of roots) {
    // In batches, since one long answer would be taken for a flood.
    for (let start = 0, isWhole = false; !isWhole; start += BATCH) {
      if (start >= MOST_PATHS) {
        throw new Problem(
          `The board has ${MOST_PATHS} files or more in /${root}`,
          "Move some away, with Thonny or mpremote, and try again.",
        );
      }
      const batch = await remote.call("walk", root, start, BATCH);
      for (const entry of batch) {
        if (!Array.isArray(entry) || !isText(entry[0]) || !(entry[1] === null || isText(entry[1])))
          throw garbled();
        tree.set(entry[0], entry[1]);
      }
      isWhole = batch.length < BATCH;
    }
  }
  return tree;
}

/** @param {Tree} tree */
export const filesIn = (tree) => [...tree.keys()].filter((path) => tree.get(path));

/**
 * Worked out here, since the unit's own code would rename a damaged file.
 * @param {Remote} remote
 * @param {Identity} identity
 */
export async function unitName(remote, identity) {
  const chosen = chosenName(await readSettings(remote));
  const number = crc32(fromHex(identity.serial));
  const [traits, animals] = release.unitNames;
  return (
    chosen ||
    `${traits[number % traits.length]} ${animals[Math.floor(number / traits.length) % animals.length]}`
  );
}

/** @param {Remote} remote */
export const readSettings = (remote) => readPayload(remote, `${paths.saves}/settings`);

/**
 * @param {Remote} remote
 * @param {string} path
 */
export async function readPayload(remote, path) {
  return payloadOf(await orElse(remote.read(path, SCRIPT_BYTES), new Uint8Array()));
}

/**
 * Prefer what an unfinished update was bringing: it is the user's latest word.
 * @param {Remote} remote
 * @param {Tree} tree
 */
async function readProfile(remote, tree) {
  const folders = tree.has(`${paths.staging}/${paths.board}`) ? [`/${paths.staging}`] : [];
  if (tree.has(paths.board) && !IN_THE_WAY.some((name) => tree.has(name))) folders.push("/");
  for (const folder of folders) {
    const [profile] = await orElse(remote.call("profile", folder), []);
    if (isText(profile?.name)) return profile;
  }
  return null;
}

/**
 * @param {Remote} remote
 * @param {string} path
 */
async function isOnlyComments(remote, path) {
  const script = await remote.read(path, SCRIPT_BYTES);
  return script.length < SCRIPT_BYTES && !/^\s*[^#\s]/m.test(textOf(script));
}
