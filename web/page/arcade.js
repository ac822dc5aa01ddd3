// The games' view: it keeps a machine at 60 ticks a second, and works the buttons beside it.
import { readControls, tap } from "./controls.js";
import { Machine } from "./machine.js";
import { byId, compile, setText } from "./page.js";

// Times are in milliseconds.
const TICK = 1000 / 60;
const MOST_OWED = 6 * TICK; // after a longer stall, the game goes on from where it was
const SKIP_SLICE = 30; // skipping a long replay leaves the page time to answer

/** @typedef {"Playing" | "Replaying" | "Skipping" | "Frozen" | "Replay ended"} Mode */
/** @typedef {{name: string, module: WebAssembly.Module, machine: Machine, mode: Mode}} Run */

const screen = byId("screen", HTMLCanvasElement);
const replayBox = byId("replay", HTMLTextAreaElement);
const fileBox = byId("file", HTMLInputElement);
const problem = byId("problem", HTMLElement);

/** @type {Run | null} */
let run = null;
let visit = 0; // counts changes of view, so that a game that loads late is dropped
let lastTime = 0;
let owed = 0;

/**
 * Enlarges the picture a whole number of times, for the browser to shrink smoothly to fit. Its
 * pixels then stay both sharp and even.
 * @param {ImageData} picture
 */
function paint(picture) {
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

/** @param {Run} shown */
function show({ machine, mode }) {
  if (mode !== "Skipping") {
    paint(machine.draw());
  }
  setText(byId("frames", HTMLElement), String(machine.frames));
  setText(byId("hash", HTMLElement), machine.hash);
  setText(byId("mode", HTMLElement), mode);
  setText(byId("freeze", HTMLElement), isStill(mode) ? "Go on" : "Freeze");
  byId("hitboxes", HTMLButtonElement).disabled = mode !== "Playing";
}

/** @param {Mode} mode */
function isStill(mode) {
  return mode === "Frozen" || mode === "Replay ended";
}

/**
 * @param {Run} current
 * @param {Mode} mode
 */
function setMode(current, mode) {
  current.mode = mode;
  // Half a tick in hand keeps the jitter of a 60 Hz display from doubling or dropping one.
  owed = TICK / 2;
  readControls();
  show(current);
}

/**
 * @param {Run} current
 * @param {number} elapsed
 */
function advance(current, elapsed) {
  const { machine, mode } = current;
  const { frames } = machine;
  const deadline = performance.now() + SKIP_SLICE;
  const canTick = () => mode === "Playing" || machine.replaying;
  while (mode === "Skipping" && canTick() && performance.now() < deadline) {
    machine.tick("");
  }
  for (owed = Math.min(owed + elapsed, MOST_OWED); owed >= TICK && canTick(); owed -= TICK) {
    machine.tick(readControls());
  }
  if (!canTick()) {
    setMode(current, "Replay ended");
  } else if (machine.frames > frames) {
    show(current);
  }
}

/** @param {number} time */
function animate(time) {
  requestAnimationFrame(animate);
  if (run && !isStill(run.mode)) {
    advance(run, time - lastTime);
  }
  lastTime = time;
}
requestAnimationFrame(animate);

/**
 * Starts a run. If it cannot start, the present one goes on.
 * @param {{name: string, module: WebAssembly.Module}} game
 * @param {Mode} mode
 * @param {Uint8Array | null} replay
 */
async function start({ name, module }, mode, replay = null) {
  const mine = visit;
  const instance = await WebAssembly.instantiate(module);
  if (mine !== visit) {
    return;
  }
  const hitboxes = replay !== null && byId("replay-hitboxes", HTMLInputElement).checked;
  try {
    run = { name, module, mode, machine: new Machine(instance, replay, hitboxes) };
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
    return;
  }
  problem.textContent = "";
  setText(byId("controls", HTMLElement), run.machine.controls);
  setText(byId("command", HTMLElement), `scripts/run ${name} --headless --replay ${name}.txt`);
  setMode(run, mode);
  screen.scrollIntoView({ block: "nearest" });
}

export function leaveGame() {
  run = null;
  visit++;
}

/** @param {string} name */
export async function showGame(name) {
  const mine = visit;
  const module = await compile(name);
  if (mine === visit) {
    await start({ name, module }, "Playing");
    screen.focus({ preventScroll: true });
  }
}

/**
 * After a click, the keys go back to the game.
 * @param {string} id
 * @param {(current: Run) => unknown} action
 */
function onClick(id, action) {
  byId(id, HTMLButtonElement).onclick = (event) => {
    if (event.detail > 0) {
      screen.focus({ preventScroll: true });
    }
    if (run) {
      action(run);
    }
  };
}

/**
 * @param {Run} current
 * @param {Mode} mode
 */
function playReplayBox(current, mode) {
  return start(current, mode, new TextEncoder().encode(replayBox.value));
}

onClick("hitboxes", () => tap("H"));
onClick("restart", (current) => start(current, "Playing"));
onClick("play", (current) => playReplayBox(current, "Replaying"));
onClick("skip", (current) =>
  current.machine.replaying ? setMode(current, "Skipping") : playReplayBox(current, "Skipping"),
);
onClick("open", () => fileBox.click());
onClick("freeze", (current) => {
  const moving = current.machine.replaying ? "Replaying" : "Playing";
  setMode(current, isStill(current.mode) ? moving : "Frozen");
});
onClick("watch", (current) => {
  replayBox.value = current.machine.recording;
  playReplayBox(current, "Replaying");
});
onClick("save", (current) => {
  // Frozen, the page goes on showing the hash that the file ends in.
  setMode(current, isStill(current.mode) ? current.mode : "Frozen");
  const href = URL.createObjectURL(new Blob([current.machine.recording], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `${current.name}.txt` }).click();
  URL.revokeObjectURL(href);
});

// The shell reads the file's own bytes, so it refuses here what it refuses on the desktop.
fileBox.onchange = async () => {
  const file = fileBox.files?.[0];
  if (file && run) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    fileBox.value = "";
    replayBox.value = new TextDecoder().decode(bytes);
    await (run && start(run, "Replaying", bytes));
  }
};
