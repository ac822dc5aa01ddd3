// Shows a game: its picture, the figures of its run, and the list of its runs.
import { byId, setText } from "./page.js";

/** @typedef {import("./game.js").Game} Game */

const screen = byId("screen", HTMLCanvasElement);
const runs = byId("runs", HTMLElement);

/**
 * Enlarges the picture a whole number of times, for the browser to shrink smoothly to fit. Its
 * pixels then stay both sharp and even.
 * @param {ImageData} picture
 */
export function paint(picture) {
  const { width, height } = picture;
  const scale = Math.min(Math.ceil((screen.clientWidth * devicePixelRatio) / width), 4) || 1;
  if (screen.width !== width * scale || screen.height !== height * scale) {
    Object.assign(screen, { width: width * scale, height: height * scale });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (
    screen.getContext("2d", { alpha: false })
  );
  context.imageSmoothingEnabled = false;
  context.putImageData(picture, 0, 0);
  context.drawImage(screen, 0, 0, width, height, 0, 0, screen.width, screen.height);
}

/** @param {Game} game */
export function showFigures({ name, run: { frame, replaying, recording, machine } }) {
  const options =
    (recording.setup.hitboxes ? " --hitboxes" : "") + (replaying ? ` --frames ${frame}` : "");
  setText(byId("frames", HTMLElement), String(frame));
  setText(byId("length", HTMLElement), replaying ? ` of ${recording.frames}` : "");
  setText(byId("hash", HTMLElement), machine.hash);
  setText(
    byId("command", HTMLElement),
    `scripts/run ${name} --headless --replay ${name}.txt${options}`,
  );
}

/**
 * Each button's value is an index into the game's recordings.
 * @param {Game} game
 */
export function showRuns({ recordings, run }) {
  byId("shelf", HTMLElement).hidden = recordings.length === 0;
  if (runs.children.length !== recordings.length) {
    runs.replaceChildren(
      ...recordings.map((_, value) => Object.assign(document.createElement("button"), { value })),
    );
  }
  recordings.forEach((recording, i) => {
    setText(runs.children[i], `Run ${i + 1}, ${(recording.frames / 60).toFixed(1)} s`);
    runs.children[i].setAttribute("aria-pressed", String(recording === run.recording));
  });
}
