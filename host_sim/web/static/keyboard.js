// Keys are bound by their place on the keyboard, and labelled with what is printed on them.

const KEY_SETS = [
  { up: "KeyW", left: "KeyA", down: "KeyS", right: "KeyD", b: "KeyF", a: "KeyG" },
  { up: "ArrowUp", left: "ArrowLeft", down: "ArrowDown", right: "ArrowRight", b: "KeyK", a: "KeyL" },
];
const ARROWS = { ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→" };

export class Keyboard {
  #bindings = new Map();

  constructor() {
    addEventListener("keydown", (event) => this.#onKeyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
  }

  /** A handheld that is alone in its window answers to both sets, and shows its own. */
  attach(handheld, alone) {
    KEY_SETS.forEach((keys, index) => {
      const own = index === handheld.number - 1;
      if (!own && !alone) return;
      for (const [button, code] of Object.entries(keys)) {
        this.#bindings.set(code, { handheld, button, own });
        this.#label(code, code.replace("Key", ""));
      }
    });
    // Only some browsers tell the layout. In the others a key's label is put right when it is used.
    navigator.keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((character, code) => this.#label(code, character)),
      () => {},
    );
  }

  #onKeyDown(event) {
    if (event.metaKey) {
      // macOS reports no key coming up while Command is down.
      for (const code of this.#bindings.keys()) this.#release(code);
      return;
    }
    const binding = this.#bindings.get(event.code);
    const movesSlider = event.code in ARROWS && event.target instanceof HTMLInputElement;
    if (!binding || movesSlider || event.ctrlKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return; // The firmware does its own repeating.
    binding.handheld.press(binding.button, event.code);
    if (event.key.length === 1 && !event.shiftKey) this.#label(event.code, event.key);
  }

  #release(code) {
    const binding = this.#bindings.get(code);
    binding?.handheld.release(binding.button, code);
  }

  #label(code, character) {
    const binding = this.#bindings.get(code);
    if (!binding?.own) return;
    const name = character.length === 1 ? character.toUpperCase() : character;
    binding.handheld.showKey(binding.button, ARROWS[code] ?? name, name);
  }
}
