// One game's runs: the one on the screen, and every earlier one. They last as long as the tab.
import { Machine } from "./machine.js";
import { Recording } from "./recording.js";
import { Run } from "./run.js";

/**
 * `current` is an index into `replays`, or -1.
 * @typedef {{replays: string[], current: number, frame: number, draft: Draft}} Stored
 */
/**
 * The replay box. An edited one holds a run that may be nowhere else.
 * @typedef {{text: string, edited: boolean}} Draft
 */

export class Game {
  #module;
  /** @type {Recording[]} */
  recordings = [];
  /** @type {Draft} */
  draft = { text: "", edited: false };
  /** The frame that the run must skip to: where it was left, or its end. */
  goal = 0;

  /**
   * @param {string} name
   * @param {WebAssembly.Module} module
   */
  constructor(name, module) {
    this.name = name;
    this.#module = module;
    const stored = this.#stored();
    if (stored) {
      const reader = new Machine(module);
      this.recordings = stored.replays.map((text) => reader.read(new TextEncoder().encode(text)));
      this.draft = stored.draft;
      this.goal = stored.current < 0 ? 0 : stored.frame;
    }
    this.run = new Run(module, this.recordings[stored?.current ?? -1] ?? attractMode());
  }

  /** @param {Recording} recording */
  start(recording = attractMode()) {
    this.run = new Run(this.#module, recording);
    this.goal = 0;
  }

  /**
   * Lists a recording, unless its equal is listed, and returns the one that is.
   * @param {Recording} recording
   */
  keep(recording) {
    const kept =
      [this.run.recording, ...this.recordings].find((one) => one.equals(recording)) ?? recording;
    if (!this.recordings.includes(kept)) {
      this.recordings.push(kept);
    }
    return kept;
  }

  /** A run is listed from its first press. Until then it is the attract mode, which never varies. */
  get touched() {
    return this.recordings.includes(this.run.recording);
  }

  /** @param {string} held */
  tick(held) {
    this.run.tick(held);
    if (held && !this.touched && this.run.recording.stretches.at(-1)?.buttons) {
      this.recordings.push(this.run.recording);
    }
  }

  /**
   * Throws what is wrong with the replay.
   * @param {Uint8Array} replay
   */
  read(replay) {
    const recording = new Machine(this.#module).read(replay);
    if (recording.frames === 0) {
      throw new Error('there are no frames to play; a line is such as "30 RU"');
    }
    return recording;
  }

  /** @returns {Stored | null} */
  #stored() {
    try {
      return JSON.parse(sessionStorage.getItem(`graze:${this.name}`) ?? "null");
    } catch {
      return null; // the browser forbids storage
    }
  }

  /** Returns false if there is something to keep that the browser will not store. */
  store() {
    /** @type {Stored} */
    const stored = {
      replays: this.recordings.map((recording) => this.run.machine.write(recording)),
      current: this.recordings.indexOf(this.run.recording),
      frame: Math.max(this.run.frame, this.goal),
      draft: this.draft,
    };
    try {
      sessionStorage.setItem(`graze:${this.name}`, JSON.stringify(stored));
      return true;
    } catch {
      return this.recordings.length === 0 && !this.draft.edited;
    }
  }
}

function attractMode() {
  return new Recording({ attract: true, hitboxes: false });
}
