// The facts for a bug report. They hold no name, address or key.

import { readNames, restoredLog } from "./aliases.js";
import { textOf } from "./bytes.js";
import { download, make } from "./dom.js";
import { orElse } from "./problems.js";
import { chosenLanguage, payloadOf } from "./records.js";
import { limits, paths, release } from "./release.js";
import { readSettings, survey } from "./survey.js";
import { withUnit } from "./unit.js";

/** @import { Job, Message } from "./job.js" */
/** @import { Remote } from "./remote.js" */

/**
 * @param {Job} job
 * @returns {Promise<Message>}
 */
export async function report(job) {
  const value = await withUnit(job, (remote) => describe(job, remote));
  const box = make("textarea", { value, readOnly: true, ariaLabel: "The report" });
  const outcome = make("span", { role: "status" });
  const copy = async () => {
    box.select();
    const isCopied = await navigator.clipboard.writeText(value).then(
      () => true,
      () => false,
    );
    outcome.textContent = isCopied ? "Copied." : "Press Ctrl+C to copy it.";
  };
  const actions = make(
    "p",
    { className: "actions" },
    make("button", { type: "button", onclick: copy }, "Copy"),
    make("button", { type: "button", onclick: () => download("report.txt", value) }, "Download"),
    outcome,
  );
  const advice = "It holds no name, address or key. Send it with what you did, and what you saw.";
  return { title: "Here is the report", body: [advice, box, actions], tone: "good" };
}

/**
 * @param {Job} job
 * @param {Remote} remote
 */
async function describe(job, remote) {
  job.doing("Gathering the facts…");
  const { identity, profile } = await survey(remote);
  const [version] = await orElse(remote.call("version"), ["unreadable"]);
  return [
    `Holdfast on the unit: ${version}`,
    `Holdfast on the page: ${release.version}`,
    `Browser: ${navigator.userAgent}`,
    `MicroPython: ${identity.release}, ${identity.machine}`,
    `Free memory, in bytes: ${remote.freeBytes}`,
    `Language: ${chosenLanguage(await readSettings(remote)) || "not chosen"}`,
    `Profile: ${profile ? JSON.stringify(profile) : "unreadable"}`,
    `Crash log:\n${await crashLog(remote)}`,
  ].join("\n");
}

/** @param {Remote} remote */
async function crashLog(remote) {
  const read = (/** @type {string} */ path) =>
    orElse(remote.read(path, limits.answerBytes), new Uint8Array());
  const file = await read(`${paths.saves}/crash`);
  if (!file.length) return "empty\n";
  const log = textOf(payloadOf(file));
  return log ? restoredLog(log, await readNames(await read(paths.names))) : "damaged\n";
}
