// Asks wasm/playground.c about two shapes, and writes questions and answers as `graze query` does.
import { readText } from "./page.js";
import { KINDS, numbersOf, solidPixels } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Vec} Vec */
/**
 * @typedef {Record<`playground_${string}`, (...values: number[]) => number>
 *   & {memory: WebAssembly.Memory}} Exports
 */
/** @typedef {{error: string}} Refusal */
/** @typedef {{hit: boolean, distance: number, normal: Vec, push: Vec, on_a: Vec, on_b: Vec}} Contact */
/** @typedef {{hit: false} | {hit: true, t: number, normal: Vec, point: Vec, stop: Vec}} Impact */
/**
 * The lists of one item are for the one tick.
 * @typedef {{path: Vec[], on_floor: boolean[], stuck: boolean, crushed: boolean, on_wall: boolean,
 *   on_ceiling: boolean, wedged: boolean, velocity: Vec, floor_normal?: Vec, normals: Vec[],
 *   points: Vec[], triggered: boolean[]}} Slid
 */
/**
 * What a side view adds to move and slide. The ground is a box.
 * @typedef {{up: Vec, max_slope: number, step_up: number, snap_down: number, ground: number[]}} Walker
 */

export class Pair {
  #wasm;
  #numbers;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#wasm = /** @type {Exports} */ (instance.exports);
    this.#numbers = new Float64Array(this.#wasm.memory.buffer, this.#wasm.playground_numbers());
  }

  /**
   * Returns Graze's reason if it refuses the shape, and otherwise no text.
   * @param {number} index
   * @param {Shape} shape
   */
  set(index, shape) {
    const numbers = numbersOf(shape);
    const kind = Object.keys(KINDS).indexOf(shape.kind) + 1;
    this.#numbers.set(numbers);
    const status = this.#wasm.playground_shape(index, kind, numbers.length);
    for (const [x, y] of !status && shape.kind === "mask" ? solidPixels(shape.size) : []) {
      this.#wasm.playground_set_pixel(index, x, y);
    }
    return status ? this.#message(status) : "";
  }

  /** @type {(status: number) => string} */
  #message = (status) => readText(this.#wasm.memory, this.#wasm.playground_message(status));

  /** @type {(at: number) => Vec} */
  #vec = (at) => [this.#numbers[at], this.#numbers[at + 1]];

  /** @type {(verb: string, status: number) => Refusal} */
  #refusal = (verb, status) => ({ error: `line 1: ${verb}: ${this.#message(status)}` });

  overlap() {
    return { hit: Boolean(this.#wasm.playground_overlap()) };
  }

  /** @returns {Contact | Refusal} */
  measure() {
    const status = this.#wasm.playground_measure();
    const [hit, distance] = this.#numbers;
    const [normal, push, on_a, on_b] = [2, 4, 6, 8].map(this.#vec);
    return status
      ? this.#refusal("measure", status)
      : { hit: hit > 0, distance, normal, push, on_a, on_b };
  }

  /**
   * @param {Vec} by
   * @returns {Impact | Refusal}
   */
  sweep(by) {
    const status = this.#wasm.playground_sweep(...by);
    const [hit, time] = this.#numbers;
    const [normal, point, stop] = [2, 4, 6].map(this.#vec);
    const t = Math.floor(time * 1e8) / 1e8; // still never late
    return status
      ? this.#refusal("sweep", status)
      : hit
        ? { hit: true, t, normal, point, stop }
        : { hit: false };
  }

  /**
   * @param {Vec} by
   * @param {Walker | null} walker
   * @returns {Slid | Refusal}
   */
  slide(by, walker) {
    const { up = [0, 0], max_slope = 0, step_up = 0, snap_down = 0, ground = [] } = walker ?? {};
    this.#numbers.set([...up, max_slope, step_up, snap_down, ...ground]);
    const status = this.#wasm.playground_slide(...by, ground.length);
    if (status) {
      return this.#refusal("slide", status);
    }
    const [on_floor, stuck, on_wall, on_ceiling, wedged] = [0, 1, 2, 3, 4].map(
      (at) => this.#numbers[at] > 0,
    );
    const [travel, velocity, floor_normal] = [6, 8, 10].map(this.#vec);
    const contacts = Array.from({ length: this.#numbers[5] }, (_, i) => 12 + 4 * i);
    return {
      path: [travel],
      on_floor: [on_floor],
      stuck,
      crushed: false, // no obstacle moves
      on_wall,
      on_ceiling,
      wedged,
      velocity,
      ...(on_floor ? { floor_normal } : {}),
      normals: contacts.map(this.#vec),
      points: contacts.map((at) => this.#vec(at + 2)),
      triggered: walker ? [false, false] : [false],
    };
  }
}

/**
 * Eight places, as C prints them: a tie, which is an odd number of 512ths, goes to the even digit.
 * @param {number} value
 */
export function numberText(value) {
  const tie = Math.abs(value * 512) % 2 === 1;
  const text = (tie ? Math.round(value * 5e7) / 5e7 : value).toFixed(8);
  return text.replace(/\.?0*$/, "").replace(/^-0$/, "0");
}

/**
 * JSON on one line, with a space after each comma and colon.
 * @param {unknown} value
 * @returns {string}
 */
export function lineOf(value) {
  if (Array.isArray(value)) {
    return `[${value.map(lineOf).join(", ")}]`;
  }
  if (value instanceof Object) {
    return `{${Object.entries(value)
      .map(([key, item]) => `"${key}": ${lineOf(item)}`)
      .join(", ")}}`;
  }
  return typeof value === "number" ? numberText(value) : JSON.stringify(value);
}
