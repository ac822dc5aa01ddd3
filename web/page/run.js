// A machine that plays a recording from its start, and past its end adds to it.
import { Machine } from "./machine.js";

export class Run {
  frame = 0;
  #script;

  /**
   * @param {WebAssembly.Module} module
   * @param {import("./recording.js").Recording} recording
   */
  constructor(module, recording) {
    this.recording = recording;
    this.machine = new Machine(module);
    this.machine.start(recording.setup);
    this.#script = recording.play();
  }

  get replaying() {
    return this.frame < this.recording.frames;
  }

  /** @param {string} held The letters of the player's buttons, which the recording overrules. */
  tick(held) {
    const buttons = this.replaying ? this.#script.next().value : this.machine.buttonsOf(held);
    if (!this.replaying) {
      this.recording.add(1, buttons);
    }
    this.machine.update(buttons);
    this.frame++;
  }
}
