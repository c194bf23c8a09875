// A unit's power supply: each start is a new worker. It speaks as the simulator's socket does.

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {string} parts
 * @property {boolean} readyMade
 * @property {any} description for a Handheld
 * @property {Record<string, string>} files in base64, by path
 * @property {object} wiring
 *
 * @typedef {object} Build
 * @property {Record<string, string>} files
 * @property {Record<string, string>} settings a new unit's file, by language
 * @property {object} speech
 * @property {Record<string, Board>} boards
 *
 * @typedef {{unit: number, keepsSaves: boolean, runtime: string, build: Build, board: Board}} Setup
 */

const OFF = { type: "status", on: false, radio: false, asleep: false, crashed: false };

/**
 * A unit's own saves are written over these, so a language that it has been given stays.
 * @param {Build} build
 */
function firstSaves({ settings }) {
  const wanted = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return { "data/settings": settings[wanted.find((code) => Object.hasOwn(settings, code)) ?? "en"] };
}

export class Runner {
  #setup;
  #tell;
  /** @type {Worker | undefined} */
  #worker;
  #crashed = false;
  /** @type {unknown} The last saves, where the browser cannot keep them. */
  #kept;

  /**
   * @param {Setup} setup
   * @param {(update: any) => void} tell
   */
  constructor(setup, tell) {
    this.#setup = setup;
    this.#tell = tell;
    document.addEventListener("visibilitychange", () => this.#tellHidden());
    this.#start("");
  }

  /** @param {any} message */
  send(message) {
    if (message.type === "power") return message.on ? this.#start("") : this.#stop();
    if (this.#crashed && (message.down || message.at)) return this.#start("");
    this.#worker?.postMessage(message);
  }

  /** @param {string} note what the firmware left in the RTC's memory, in hexadecimal */
  #start(note) {
    const { unit, keepsSaves, runtime, build, board } = this.#setup;
    this.#worker?.terminate();
    this.#crashed = false;
    const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.onmessage = ({ data: update }) => {
      if (worker !== this.#worker) return;
      if (update.type === "reset") return this.#start(update.note);
      if (update.type === "kept") return void (this.#kept = update.kept);
      this.#crashed ||= Boolean(update.crashed);
      this.#tell(update);
    };
    worker.onerror = ({ message }) => {
      this.#tell({ type: "trouble", words: `Unit ${unit} has stopped (${message ?? "no reason"}). Reload the page.` });
    };
    worker.postMessage({
      type: "start",
      ...{ unit, keepsSaves, runtime, kept: this.#kept },
      files: { ...build.files, ...board.files, ...firstSaves(build) },
      wiring: { ...board.wiring, ...build.speech, note },
    });
    this.#tellHidden();
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#crashed = false;
    this.#tell(OFF);
    this.#tell({ type: "speech", lines: [] });
    this.#tell({ type: "tones", tones: [[0, 0]] });
  }

  #tellHidden() {
    this.#worker?.postMessage({ type: "hidden", hidden: document.hidden });
  }
}
