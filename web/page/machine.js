// One game, in a fresh instance of wasm/player.c. It knows nothing of the page.
import { readText } from "./page.js";
import { Recording } from "./recording.js";

const WASM_PAGE = 65536;

/**
 * @typedef {Record<`player_${string}`, (...values: (number | boolean)[]) => number>
 *   & {memory: WebAssembly.Memory}} Player
 */

export class Machine {
  #wasm;
  #letters;
  #screen = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const wasm = (this.#wasm = /** @type {Player} */ (new WebAssembly.Instance(module).exports));
    this.#letters = [...this.#text(wasm.player_replay_letters())];
    this.controls = this.#text(wasm.player_controls());
    this.width = wasm.player_width();
    this.height = wasm.player_height();
  }

  /** @param {number} address */
  #text(address) {
    return readText(this.#wasm.memory, address);
  }

  /** @param {number} bytes */
  #allocate(bytes) {
    return this.#wasm.memory.grow(Math.ceil(bytes / WASM_PAGE)) * WASM_PAGE;
  }

  #error() {
    const { player_error_place, player_error } = this.#wasm;
    return `${this.#text(player_error_place())}: ${this.#text(player_error())}`;
  }

  /**
   * Reads a replay with the desktop's reader, and throws what that finds wrong.
   * @param {Uint8Array} replay
   */
  read(replay) {
    const wasm = this.#wasm;
    const text = this.#allocate(replay.length);
    new Uint8Array(wasm.memory.buffer).set(replay, text);
    if (!wasm.player_load(text, replay.length)) {
      throw new Error(`line ${this.#error()}`);
    }
    const recording = new Recording({
      attract: Boolean(wasm.player_replay_attracts()),
      hitboxes: Boolean(wasm.player_replay_shows_hitboxes()),
    });
    for (let ticks; (ticks = wasm.player_replay_next_stretch()) > 0;) {
      recording.add(ticks, wasm.player_replay_buttons());
    }
    return recording;
  }

  /**
   * The replay that the desktop would write.
   * @param {Recording} recording
   */
  write({ setup, stretches }) {
    const { player_replay_game_line, player_name } = this.#wasm;
    const lines = stretches.map(({ ticks, buttons }) => {
      const held = this.#letters.filter((_, bit) => (buttons >> bit) & 1).join("");
      return `${ticks} ${held || "-"}\n`;
    });
    const game = `${this.#text(player_replay_game_line())} ${this.#text(player_name())}\n`;
    return (
      game +
      (setup.attract ? "attract\n" : "") +
      (setup.hitboxes ? "hitboxes\n" : "") +
      lines.join("")
    );
  }

  /** @param {string} held Letters, as in a replay. */
  buttonsOf(held) {
    return this.#letters.reduce((all, c, bit) => all | (Number(held.includes(c)) << bit), 0);
  }

  /**
   * Throws what is wrong with an asset.
   * @param {Recording["setup"]} setup
   */
  start({ attract, hitboxes }) {
    this.#screen = this.#allocate(this.width * this.height * 4);
    if (!this.#wasm.player_start(this.#screen, attract, hitboxes)) {
      throw new Error(this.#error());
    }
  }

  /** @param {number} buttons */
  update(buttons) {
    this.#wasm.player_update(buttons);
  }

  get hash() {
    return BigInt.asUintN(64, BigInt(this.#wasm.player_hash())).toString(16).padStart(16, "0");
  }

  get showsHitboxes() {
    return Boolean(this.#wasm.player_shows_hitboxes());
  }

  /** @param {boolean} hitboxes For this picture alone. */
  draw(hitboxes) {
    this.#wasm.player_draw(hitboxes);
    const size = this.width * this.height * 4;
    return new ImageData(
      new Uint8ClampedArray(this.#wasm.memory.buffer, this.#screen, size),
      this.width,
    );
  }
}
