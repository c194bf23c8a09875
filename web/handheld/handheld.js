// One handheld on the page: its buttons, switch, lamps, battery and console.
// @ts-nocheck

import { Body } from "./body.js";
import { fillWindow } from "./fill.js";
import { Leds } from "./leds.js";
import { Oled } from "./oled.js";
import { make } from "./parts.js";
import { newUnit } from "./template.js";
import { Tft } from "./tft.js";
import { STYLUS_BUTTONS, TouchScreen } from "./touch.js";

const SCREENS = { oled: Oled, tft: Tft };
// What each of the six usual controls is, on a board that has others.
const FEW = { up: "previous", left: "previous", down: "next", right: "next", a: "choose" };
const STAND_INS = {
  three: FEW,
  two: FEW,
  one: FEW,
  touch: { up: "pen-up", left: "pen-left", down: "pen-down", right: "pen-right", a: "pen" },
  keyboard: { b: "del", a: "enter" },
};

export class Handheld {
  #send;
  #buttons = new Map();
  #touchScreen;
  #crashed = false;

  /** `send` gets every press, touch and setting, and is all that it knows of what runs the unit. */
  constructor(description, { link, fills = false }, send) {
    const { unit: number, board, mac = "", display, controls, body, gauge } = description;
    this.number = number;
    this.controls = controls;
    this.#send = send;
    this.element = newUnit();
    this.element.dataset.unit = number;
    Object.assign(this.#part(".board"), { textContent: board, title: mac });
    this.#part(".battery").hidden = !gauge;
    if (fills) fillWindow(this.element, description);
    else if (body) new Body(this.element, body, controls);
    this.display = new (SCREENS[display] ?? Leds)(this.#part(".display"), display);
    if (controls === "touch") {
      const touch = (at) => send({ type: "touch", unit: number, at });
      this.#touchScreen = new TouchScreen(this.#part(".display"), body, touch);
    }
    this.#label();
    this.linkTo(link);
    for (const element of this.element.querySelectorAll("[data-button]")) this.#wire(element);

    const power = this.#part(".power");
    power.addEventListener("click", () => {
      send({ type: "power", unit: number, on: power.getAttribute("aria-checked") !== "true" });
    });
    const battery = this.#part(".battery input");
    battery.addEventListener("input", () => {
      this.#showVolts(battery.valueAsNumber);
      send({ type: "battery", unit: number, mv: battery.valueAsNumber });
    });
    this.#part(".console").addEventListener("toggle", () => this.#scrollConsole());
  }

  linkTo(link) {
    Object.assign(this.#part(".top a"), link);
  }

  show(update) {
    switch (update.type) {
      case "picture": return this.display.draw(update);
      case "status": return this.#showStatus(update);
      case "battery": return this.#showBattery(update.mv);
      case "speech": return this.#speak(update);
      case "console": return this.#showConsole(update.text);
    }
  }

  /** A button is down for as long as any source (a key, a finger, the mouse) holds it. */
  press(button, source) {
    const { sources } = this.#buttons.get(button);
    if (sources.size === 0) this.#set(button, true);
    sources.add(source);
  }

  release(button, source) {
    const { sources } = this.#buttons.get(button);
    if (sources.delete(source) && sources.size === 0) this.#set(button, false);
  }

  releaseAll() {
    for (const [button, { sources }] of this.#buttons) {
      for (const source of sources) this.release(button, source);
    }
    this.#touchScreen?.lift();
  }

  showKey(button, symbol, name) {
    const { element } = this.#buttons.get(button);
    setText(element.querySelector("kbd"), symbol === element.dataset.name ? "" : symbol);
    element.setAttribute("aria-keyshortcuts", name);
  }

  has(button) {
    return this.#buttons.has(button);
  }

  /** The button that does the job of up, down, left, right, a or b, if there is one. */
  buttonFor(usual) {
    const button = STAND_INS[this.controls]?.[usual] ?? usual;
    return this.has(button) ? button : undefined;
  }

  buttonNamed(label) {
    return [...this.#buttons].find(([, { element }]) => element.dataset.name === label)?.[0];
  }

  /** Whether the computer's keyboard is typing into this handheld, into another, or into none. */
  showTypist(typist, canSwap) {
    this.element.classList.toggle("typing", typist === this);
    this.element.classList.toggle("keyless", Boolean(typist) && typist !== this);
    if (!this.#part(".typist")) return;
    const typing = `Type here; Backspace is del.${canSwap ? " F2 goes to the other unit." : ""}`;
    setText(this.#part(".typist"), typist === this ? typing : "Click it, or press F2, to type here.");
  }

  #showBattery(mv) {
    const slider = this.#part(".battery input");
    if (slider.matches(":active")) return;
    slider.value = mv;
    this.#showVolts(mv);
  }

  #showStatus({ on, radio, asleep, crashed }) {
    this.#part(".power").setAttribute("aria-checked", on);
    this.element.classList.toggle("radio-on", on && radio);
    this.element.classList.toggle("crashed", crashed);
    this.element.classList.toggle("off", !on);
    this.element.classList.toggle("asleep", asleep);
    let notice = on ? "" : "Switched off";
    if (asleep) notice = "Asleep. Press a button to wake it.";
    if (crashed) notice = "The firmware crashed. See the console.";
    setText(this.#part(".notice"), notice);
    if (crashed && !this.#crashed) this.#part(".console").open = true;
    this.#crashed = crashed;
  }

  // A line each, so that a screen reader says only those that have changed.
  #speak({ lines, language }) {
    const region = this.#part(".spoken");
    if (language) region.lang = language;
    while (region.childElementCount < lines.length) region.append(make("p"));
    [...region.children].forEach((line, at) => setText(line, lines[at] ?? ""));
  }

  #showConsole(text) {
    const log = this.#part(".console pre");
    const atEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    setText(log, text);
    if (atEnd) this.#scrollConsole();
  }

  #label() {
    const name = `Unit ${this.number}`;
    this.element.setAttribute("aria-label", name);
    this.#part("h2").textContent = name;
    this.#part(".power").setAttribute("aria-label", `${name} power`);
    this.#part(".battery input").setAttribute("aria-label", `${name} battery`);
    this.#part(".console pre").setAttribute("aria-label", `${name} console`);
    this.#part(".spoken").id = `spoken-${this.number}`;
    this.#part(".display").setAttribute("aria-label", `${name} screen`);
    this.#part(".display").setAttribute("aria-describedby", `spoken-${this.number}`);
  }

  #wire(element) {
    const { button, name } = element.dataset;
    this.#buttons.set(button, { element, sources: new Set() });
    element.setAttribute("aria-label", `Unit ${this.number} ${name}`);
    const on = (type, listener) => element.addEventListener(type, listener);

    on("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.press(button, event.pointerId);
    });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
      on(type, (event) => this.release(button, event.pointerId));
    }
    on("contextmenu", (event) => event.preventDefault()); // A long touch is a hold.

    const onActivationKey = (type, action) => on(type, (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      if (element.closest(".keys")) return; // These are typed, whichever key was last clicked.
      event.preventDefault();
      if (!event.repeat) action();
    });
    onActivationKey("keydown", () => this.press(button, "focus"));
    onActivationKey("keyup", () => this.release(button, "focus"));
    on("blur", () => this.release(button, "focus"));

    // Screen readers and voice control click with neither pointer nor key.
    on("click", (event) => {
      if (event.detail !== 0) return;
      this.press(button, "click");
      this.release(button, "click");
    });
  }

  #set(button, down) {
    this.#buttons.get(button).element.classList.toggle("down", down);
    if (STYLUS_BUTTONS.includes(button)) this.#touchScreen.setButton(button, down);
    else this.#send({ type: "button", unit: this.number, button, down });
  }

  #showVolts(mv) {
    const volts = `${(mv / 1000).toFixed(2)} V`;
    setText(this.#part(".volts"), volts);
    this.#part(".battery input").setAttribute("aria-valuetext", volts);
  }

  #scrollConsole() {
    const log = this.#part(".console pre");
    log.scrollTop = log.scrollHeight;
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }
}

// Writing the same text again would lose a selection, and have a screen reader repeat it.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
