// Keeps the game on the screen at 60 ticks a second, in one of five modes.
import { readControls, tap } from "./controls.js";
import { paint, showFigures, showRuns } from "./display.js";
import { byId, setText } from "./page.js";

// Times are in milliseconds.
const TICK = 1000 / 60;
const MOST_OWED = 6 * TICK; // after a longer stall, the game goes on from where it was
const SKIP_SLICE = 30; // skipping a long replay leaves the page time to answer

/** @typedef {"Playing" | "Replaying" | "Skipping" | "Frozen" | "Replay ended"} Mode */

export class Player {
  /** @type {Mode} */
  #mode = "Frozen";
  #owed = 0;
  /** The hitbox view that the viewer chose over the run's own. @type {boolean | null} */
  #view = null;
  #viewKeyWasDown = false;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  get #still() {
    return this.#mode === "Frozen" || this.#mode === "Replay ended";
  }

  get #hitboxes() {
    return this.#view ?? this.game.run.machine.showsHitboxes;
  }

  /** @param {Mode} mode */
  #enter(mode) {
    this.#mode = mode;
    this.#view = mode === "Playing" ? null : this.#view;
    // Half a tick in hand keeps the jitter of a 60 Hz display from doubling or dropping one.
    this.#owed = TICK / 2;
    this.#viewKeyWasDown = readControls().includes("H");
    this.#show();
  }

  /** Shows a run as it was left. One that the player has touched waits for them. */
  resume() {
    const { run, goal, touched } = this.game;
    if (run.frame < goal) {
      this.#enter("Skipping");
    } else if (touched) {
      this.#enter("Frozen");
    } else {
      this.go();
    }
  }

  go() {
    this.game.goal = 0;
    this.#enter(this.game.run.replaying ? "Replaying" : "Playing");
  }

  freeze() {
    this.game.goal = 0;
    this.#enter(this.#still ? this.#mode : "Frozen");
  }

  freezeOrGo() {
    return this.#still ? this.go() : this.freeze();
  }

  skip() {
    this.game.goal = this.game.run.recording.frames;
    this.#enter("Skipping");
  }

  /** In play this is the game's own key, which is recorded. Otherwise it changes only the picture. */
  toggleHitboxes() {
    if (this.#mode === "Playing") {
      tap("H");
    } else {
      this.#view = !this.#hitboxes;
      this.#show();
    }
  }

  /** @param {number} elapsed */
  advance(elapsed) {
    if (this.#mode !== "Playing") {
      this.#watchViewKey();
    }
    if (this.#mode === "Skipping") {
      this.#skipSlice();
    } else if (!this.#still) {
      this.#tickFor(elapsed);
    }
  }

  #watchViewKey() {
    const down = readControls().includes("H");
    if (down && !this.#viewKeyWasDown) {
      this.toggleHitboxes();
    }
    this.#viewKeyWasDown = down;
  }

  #skipSlice() {
    const { run, goal } = this.game;
    for (
      const deadline = performance.now() + SKIP_SLICE;
      run.frame < goal && performance.now() < deadline;
    ) {
      run.tick("");
    }
    this.#enter(run.frame < goal ? "Skipping" : run.replaying ? "Frozen" : "Replay ended");
  }

  /** @param {number} elapsed */
  #tickFor(elapsed) {
    const { run } = this.game;
    const before = run.frame;
    const playing = this.#mode === "Playing";
    this.#owed = Math.min(this.#owed + elapsed, MOST_OWED);
    for (; this.#owed >= TICK && (playing || run.replaying); this.#owed -= TICK) {
      this.game.tick(playing ? readControls() : "");
    }
    if (!playing && !run.replaying) {
      this.#enter("Replay ended");
    } else if (run.frame > before) {
      this.#show();
    }
  }

  #show() {
    const { run } = this.game;
    if (this.#mode !== "Skipping" || run.frame === 0) {
      paint(run.machine.draw(this.#hitboxes));
    }
    showFigures(this.game);
    showRuns(this.game);
    setText(byId("mode", HTMLElement), this.#mode);
    setText(byId("freeze", HTMLElement), this.#still ? "Go on" : "Freeze");
    byId("freeze", HTMLElement).classList.toggle("primary", this.#still);
    byId("hitboxes", HTMLElement).setAttribute("aria-pressed", String(this.#hitboxes));
  }
}
