// One run of one game, in a fresh instance of wasm/player.c. It knows nothing of the page.
import { readText } from "./page.js";

const WASM_PAGE = 65536;
const MAX_STRETCH = 1e9;

/**
 * @typedef {Record<`player_${string}`, (...values: (number | boolean)[]) => number>
 *   & {memory: WebAssembly.Memory}} Player
 */

export class Machine {
  frames = 0;
  /** @type {{ticks: number, buttons: number}[]} */
  #stretches = [];
  #wasm;
  #screen;
  #setup;
  #letters;
  /** The replay's buttons for the next tick; -1 once it has run out. */
  #scripted = -1;

  /**
   * Starts in attract mode, or as a replay says. Throws what is wrong with the replay or an asset.
   * @param {WebAssembly.Instance} instance
   * @param {Uint8Array | null} replay
   * @param {boolean} hitboxes
   */
  constructor(instance, replay, hitboxes) {
    const wasm = (this.#wasm = /** @type {Player} */ (instance.exports));
    if (replay) {
      const text = this.#allocate(replay.length);
      new Uint8Array(wasm.memory.buffer).set(replay, text);
      if (!wasm.player_load(text, replay.length)) {
        throw new Error(`Line ${this.#error()}`);
      }
      this.#scripted = wasm.player_replay_next();
    }
    const attract = !replay || Boolean(wasm.player_replay_attracts());
    hitboxes ||= Boolean(wasm.player_replay_shows_hitboxes());
    this.#setup = (attract ? "attract\n" : "") + (hitboxes ? "hitboxes\n" : "");
    this.#letters = [...readText(wasm.memory, wasm.player_replay_letters())];
    this.controls = readText(wasm.memory, wasm.player_controls());
    this.width = wasm.player_width();
    this.height = wasm.player_height();
    this.#screen = this.#allocate(this.width * this.height * 4);
    if (!wasm.player_start(this.#screen, attract, hitboxes)) {
      throw new Error(this.#error());
    }
  }

  /** @param {number} bytes */
  #allocate(bytes) {
    return this.#wasm.memory.grow(Math.ceil(bytes / WASM_PAGE)) * WASM_PAGE;
  }

  #error() {
    const { memory, player_error_place, player_error } = this.#wasm;
    return `${readText(memory, player_error_place())}: ${readText(memory, player_error())}`;
  }

  get replaying() {
    return this.#scripted >= 0;
  }

  get hash() {
    return BigInt.asUintN(64, BigInt(this.#wasm.player_hash())).toString(16).padStart(16, "0");
  }

  /** The run so far, as a replay. */
  get recording() {
    const lines = this.#stretches.map(({ ticks, buttons }) => {
      const held = this.#letters.filter((_, bit) => (buttons >> bit) & 1).join("");
      return `${ticks} ${held || "-"}\n`;
    });
    return this.#setup + lines.join("");
  }

  /** @param {string} held The letters of the player's buttons, which a replay overrules. */
  tick(held) {
    let buttons = this.#scripted;
    if (this.replaying) {
      this.#scripted = this.#wasm.player_replay_next();
    } else {
      buttons = this.#letters.reduce((all, c, bit) => all | (Number(held.includes(c)) << bit), 0);
    }
    this.#wasm.player_update(buttons);
    this.frames++;

    const last = this.#stretches.at(-1);
    if (last?.buttons === buttons && last.ticks < MAX_STRETCH) {
      last.ticks++;
    } else {
      this.#stretches.push({ ticks: 1, buttons });
    }
  }

  draw() {
    this.#wasm.player_draw();
    const size = this.width * this.height * 4;
    return new ImageData(
      new Uint8ClampedArray(this.#wasm.memory.buffer, this.#screen, size),
      this.width,
    );
  }
}
