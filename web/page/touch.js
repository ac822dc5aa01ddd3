// The pad and the buttons of a touch screen.
import { hold, release } from "./controls.js";
import { byId } from "./page.js";

const areas = [byId("pad", HTMLElement), byId("keys", HTMLElement)];

/** What each finger that is down is on. @type {Map<number, HTMLElement | null>} */
const fingers = new Map();

function showPressed() {
  const pressed = [...fingers.values()];
  for (const part of areas.flatMap((area) => [...area.children])) {
    part.classList.toggle(
      "down",
      pressed.some((one) => one === part),
    );
  }
}

/**
 * A finger can slide from one button to the next. A thumb that strays off the pad keeps its way.
 * @param {HTMLElement} area
 * @param {PointerEvent} event
 */
function follow(area, { pointerId, clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const part = under instanceof HTMLElement && under.parentElement === area ? under : null;
  if (part || area.id !== "pad") {
    fingers.set(pointerId, part);
    hold(pointerId, part?.dataset.letters ?? "");
    showPressed();
  }
}

for (const area of areas) {
  area.onpointerdown = (event) => {
    fingers.set(event.pointerId, null);
    area.setPointerCapture(event.pointerId);
    follow(area, event);
  };
  area.onpointermove = (event) => fingers.has(event.pointerId) && follow(area, event);
  area.onpointerup = area.onpointercancel = ({ pointerId }) => {
    fingers.delete(pointerId);
    release(pointerId);
    showPressed();
  };
  area.oncontextmenu = (event) => event.preventDefault();
}

/**
 * Shows a button for each key that a game names.
 * @param {string} controls
 */
export function showKeysOf(controls) {
  const words = controls.split(/[\s,.]+/);
  for (const button of areas[1].querySelectorAll("button")) {
    button.hidden = !words.includes(button.textContent ?? "");
  }
}
