// Runs one unit. A hidden tab's own timers are slowed to a crawl, and a worker's are not.

import { Machine } from "./machine.js";
import { SITE, keepSaves, loadSaves } from "./saves.js";

/** @import { Kept } from "./saves.js" */

const EVERYONE = "ffffffffffff";
// Passes that only rest for a moment run back to back, so that a picture comes whole.
const SHORT_REST_MS = 3;
const LONGEST_RUN_MS = 50;
// Once nobody has pressed or sent anything for a while, fewer passes will do.
const ALERT_MS = 3000;
const DOZING_PASS_MS = 50;
// Later still, whatever moves by itself gets only this share of a core.
const UNATTENDED_MS = 10_000;
const UNATTENDED_SHARE = 0.02;
const DRAWING_MS = 6; // for a colour picture, in a browser with no graphics card
const LONGEST_DOZE_MS = 1000; // The firmware counts no more for one pass.
const SPEECH_MS = 120;
const SAVE_AGAIN_MS = 2000;
const CONSOLE_CHARS = 4000;

const air = new BroadcastChannel(`${SITE} air`);
/** @type {Machine | undefined} */
let machine;
let address = "";
let hidden = false;
let listening = false;
let stirredMs = 0;
let consoleText = "";
/** @type {(() => void) | undefined} Ends a rest early. */
let rouse;
/** @type {Map<string, string>} */
const told = new Map();

onmessage = ({ data: message }) => {
  if (message.type === "start") run(message).catch(reportError);
  else if (message.type === "hidden") hidden = message.hidden;
  else give(message);
};

air.onmessage = (/** @type {MessageEvent} */ { data: frame }) => {
  if (listening && [address, EVERYONE].includes(frame.receiver)) give(frame);
};

/** @param {{type: string}} message */
function give(message) {
  machine?.give(message);
  stirredMs = performance.now();
  rouse?.();
}

/** @param {any} setup */
async function run(setup) {
  const kept = (setup.keepsSaves ? await loadSaves(setup.unit) : setup.kept) ?? newUnit();
  const unit = (machine = await Machine.make(setup, kept, print));
  address = kept.address;
  unit.unsaved = true; // A new unit's address must last.
  stirredMs = performance.now();
  let speakAtMs = 0;
  for (;;) {
    const beganMs = performance.now();
    const dueMs = runPasses(unit);
    // As on a board, a move is saved before it is sent or shown.
    if (unit.unsaved) await save(unit, setup);
    const news = unit.takeNews(!hidden || dueMs < 0);
    tellNews(unit, news);
    if (performance.now() >= speakAtMs && (!hidden || news.picture)) {
      speakAtMs = performance.now() + SPEECH_MS;
      tellIfNew({ type: "speech", ...JSON.parse(unit.speak()) });
    }
    if (news.crashed) return;
    if ("note" in news) {
      return setTimeout(() => postMessage({ type: "reset", note: news.note }), news.now - performance.now());
    }
    await rest(dueMs, performance.now() - beganMs + (news.picture?.band ? DRAWING_MS : 0));
  }
}

/** @returns {Kept} */
function newUnit() {
  const bytes = crypto.getRandomValues(new Uint8Array(5));
  return { address: bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "02"), files: {} };
}

/** @param {Machine} unit */
function runPasses(unit) {
  const endMs = performance.now() + LONGEST_RUN_MS;
  for (let beganMs = performance.now(); ; ) {
    const dueMs = unit.step(performance.now());
    if (dueMs < 0 || dueMs - beganMs > SHORT_REST_MS || Math.max(dueMs, performance.now()) > endMs) return dueMs;
    beganMs = Math.max(dueMs, performance.now());
  }
}

/**
 * @param {number} dueMs or less than 0, to rest until a press
 * @param {number} workedMs
 */
async function rest(dueMs, workedMs) {
  const quietMs = performance.now() - stirredMs;
  if (dueMs < 0 || quietMs > ALERT_MS) {
    const thriftyMs = quietMs > UNATTENDED_MS && !listening ? workedMs / UNATTENDED_SHARE : 0;
    const dozeMs = Math.min(Math.max(DOZING_PASS_MS, thriftyMs), LONGEST_DOZE_MS);
    let timer;
    await new Promise((done) => {
      rouse = () => done(null);
      if (dueMs >= 0) timer = setTimeout(done, dozeMs);
    });
    clearTimeout(timer);
    if (dueMs <= performance.now()) return;
  }
  await new Promise((done) => setTimeout(done, dueMs - performance.now()));
}

/**
 * The unit stands still until its saves are kept.
 * @param {Machine} unit
 * @param {{unit: number, keepsSaves: boolean}} setup
 */
async function save(unit, setup) {
  const kept = { address, files: unit.saves() };
  unit.unsaved = false;
  if (!setup.keepsSaves) return postMessage({ type: "kept", kept });
  for (let failed = false; ; failed = true) {
    try {
      await keepSaves(setup.unit, kept);
      return failed && postMessage({ type: "trouble", words: "" });
    } catch (error) {
      postMessage({ type: "trouble", words: `The match waits until the browser can save it (${error}).` });
      await new Promise((done) => setTimeout(done, SAVE_AGAIN_MS));
    }
  }
}

/**
 * @param {Machine} unit
 * @param {any} news
 */
function tellNews(unit, { frames = [], tones, picture, radio, asleep, crashed = false }) {
  for (const [receiver, data] of frames) air.postMessage({ type: "frame", sender: address, receiver, data });
  if (tones) {
    stirredMs = performance.now();
    postMessage({ type: "tones", tones });
  }
  listening = radio;
  tellIfNew({ type: "status", on: true, radio, asleep, crashed });
  if (picture) {
    const patch = picture.band && unit.patch(picture);
    postMessage({ type: "picture", ...picture, patch }, { transfer: patch ? [patch.image.data.buffer] : [] });
  }
}

/** @param {{type: string} & Record<string, unknown>} update */
function tellIfNew(update) {
  const text = JSON.stringify(update);
  if (told.get(update.type) !== text) postMessage(update);
  told.set(update.type, text);
}

/** @param {string} line */
function print(line) {
  consoleText = `${consoleText}${line}\n`.slice(-CONSOLE_CHARS);
  postMessage({ type: "console", text: consoleText });
}
