// As much of the format of saves as installing needs. docs/formats.md describes it.

import { crc32, joined, textOf, toHex, viewOf } from "./bytes.js";

/** @import { Bytes } from "./bytes.js" */

const VERSION = 1;
const HEAD_BYTES = 3;
const CHECK_BYTES = 4;
const BRIGHTEST = 5;

/**
 * Return the payloads of a file's records, end to end: nothing, if it is no sound save.
 * @param {Bytes} file
 */
export const payloadOf = (file) => joined(payloadsOf(file));

/**
 * Take the payload of the settings. The name is empty if there is none that the unit would use.
 * @param {Bytes} settings
 */
export function chosenName(settings) {
  const [name] = String.fromCharCode(...settings.subarray(2)).split("\0");
  return settings[1] >= 1 && settings[1] <= BRIGHTEST && /^[ -~]{0,12}$/.test(name) ? name : "";
}

/** @param {Bytes} settings */
export function chosenLanguage(settings) {
  const [, more = ""] = String.fromCharCode(...settings.subarray(2)).split("\0");
  return more.match(/^[A-Za-z]{2}/)?.[0] ?? "";
}

/**
 * Return the game of a saved match and the hash of its rules, if it needs the table of games.
 * @param {Bytes} file
 */
export function gameOf(file) {
  const [header] = payloadsOf(file);
  if (header?.[0] !== 4) return null; // the length of the match's id, which the terms follow
  const terms = header.subarray(6, 6 + header[5]);
  const rest = terms.subarray(6 + terms[5]);
  const idEnd = rest.includes(0) ? rest.indexOf(0) : rest.length;
  if (rest.length > idEnd + 1 + terms[5]) return null; // after the handicap, its own row
  return { id: textOf(rest.subarray(0, idEnd)), rules: toHex(terms.subarray(0, 4)) };
}

/**
 * Say whether a tail file holds the newest events of a match.
 * @param {Bytes} tail
 * @param {Bytes} match
 */
export function continues(tail, match) {
  const payload = payloadOf(tail);
  return payload.length > CHECK_BYTES && viewOf(payload).getUint32(0) === crc32(payloadOf(match));
}

/** @param {Bytes} file */
function payloadsOf(file) {
  const view = viewOf(file);
  const payloads = [];
  for (let at = 0; at < file.length;) {
    if (file[at] !== VERSION || at + HEAD_BYTES > file.length) return [];
    const end = at + HEAD_BYTES + view.getUint16(at + 1);
    if (end + CHECK_BYTES > file.length || view.getUint32(end) !== crc32(file.subarray(at, end)))
      return [];
    payloads.push(file.subarray(at + HEAD_BYTES, end));
    at = end + CHECK_BYTES;
  }
  return payloads;
}
