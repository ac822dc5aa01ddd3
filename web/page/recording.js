// A run's setup and input. It only ever grows, so nothing that is done with a run can cut it.

const MAX_STRETCH = 1e9;

export class Recording {
  frames = 0;
  /** @type {{ticks: number, buttons: number}[]} */
  stretches = [];

  /** @param {{attract: boolean, hitboxes: boolean}} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /**
   * @param {number} ticks
   * @param {number} buttons
   */
  add(ticks, buttons) {
    const last = this.stretches.at(-1);
    if (last?.buttons === buttons && last.ticks + ticks <= MAX_STRETCH) {
      last.ticks += ticks;
    } else {
      this.stretches.push({ ticks, buttons });
    }
    this.frames += ticks;
  }

  /** @param {Recording} other */
  equals(other) {
    return this.frames === other.frames && JSON.stringify(this) === JSON.stringify(other);
  }

  /**
   * The buttons of each tick in turn.
   * @returns {Generator<number, number>}
   */
  *play() {
    for (const stretch of this.stretches) {
      for (let i = 0; i < stretch.ticks; i++) {
        yield stretch.buttons;
      }
    }
    return 0;
  }
}
