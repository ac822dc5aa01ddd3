// The keyboard, gamepads and fingers, as the letters of a replay. The bindings are those of
// examples/shell/desktop/controls.c.
import { byId } from "./page.js";

/** Keys go by their place on the keyboard. @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D",
  KeyA: "L", KeyD: "R", KeyW: "U", KeyS: "D",
  KeyZ: "A", Space: "A", ShiftLeft: "B", ShiftRight: "B", KeyX: "X",
  KeyP: "P", Enter: "P", KeyR: "N", KeyC: "W", Backspace: "W", KeyH: "H",
  Equal: "G", NumpadAdd: "G", Minus: "S", NumpadSubtract: "S",
};

/** One for each button of the standard gamepad. The triggers do nothing. */
const PAD_BUTTONS = "AXBHWB--NPSGUDLR";
const DEAD_ZONE = 0.37;

/** By key or by finger. @type {Map<string | number, string>} */
const held = new Map();
let tapped = "";

/**
 * Holds a button for the next tick, however brief the press.
 * @param {string} letter
 */
export function tap(letter) {
  tapped += letter;
}

/**
 * Holds buttons, in place of any that the same key or finger held.
 * @param {string | number} holder
 * @param {string} letters
 */
export function hold(holder, letters) {
  tap([...letters].filter((letter) => !held.get(holder)?.includes(letter)).join(""));
  held.set(holder, letters);
}

/** @param {string | number} holder */
export function release(holder) {
  held.delete(holder);
}

/** @param {Gamepad} pad */
function readPad({ axes: [x, y], buttons }) {
  const stick = [-x, x, -y, y].map((tilt, i) => (tilt > DEAD_ZONE ? "LRUD"[i] : ""));
  return [...stick, ...buttons.map(({ pressed }, i) => (pressed ? PAD_BUTTONS[i] : ""))].join("");
}

/** The letters of the buttons that are down, or that have been since the last call. */
export function readControls() {
  const pads = (navigator.getGamepads?.() ?? []).map((pad) => (pad ? readPad(pad) : ""));
  const letters = [tapped, ...held.values(), ...pads].join("");
  tapped = "";
  return letters;
}

/**
 * Shortcuts, typing, and the keys that work a button or a link stay the browser's.
 * @param {KeyboardEvent} event
 */
function isForGame({ code, target, ctrlKey, metaKey, altKey }) {
  const owners = code === "Space" || code === "Enter" ? "textarea, input, button, a" : "textarea";
  const owned = target instanceof Element && target.matches(owners);
  return (
    code in KEYS && !(owned || ctrlKey || metaKey || altKey || byId("arcade", HTMLElement).hidden)
  );
}

addEventListener("keydown", (event) => {
  if (isForGame(event)) {
    event.preventDefault();
    hold(event.code, KEYS[event.code]);
  }
});
addEventListener("keyup", (event) => release(event.code));
addEventListener("blur", () => held.clear());
