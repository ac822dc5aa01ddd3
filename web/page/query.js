// Asks wasm/playground.c about two shapes, and writes questions and answers as `graze query` does.
import { readText } from "./page.js";
import { KINDS, solidPixels } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Vec} Vec */
/**
 * @typedef {Record<`playground_${string}`, (...values: number[]) => number>
 *   & {memory: WebAssembly.Memory}} Exports
 */
/** @typedef {{error: string}} Refusal */
/** @typedef {{hit: boolean, distance: number, normal: Vec, push: Vec, on_a: Vec, on_b: Vec}} Contact */
/** @typedef {{hit: false} | {hit: true, t: number, normal: Vec, point: Vec, stop: Vec}} Impact */

export class Pair {
  #wasm;
  #numbers;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#wasm = /** @type {Exports} */ (instance.exports);
    this.#numbers = new Float64Array(this.#wasm.memory.buffer, this.#wasm.playground_numbers());
  }

  /**
   * Returns false if Graze refuses the shape.
   * @param {number} index
   * @param {Shape} shape
   */
  set(index, shape) {
    const numbers = KINDS[shape.kind].numbers(shape);
    const kind = Object.keys(KINDS).indexOf(shape.kind) + 1;
    this.#numbers.set(numbers);
    const made = this.#wasm.playground_shape(index, kind, numbers.length) === 0;
    for (const [x, y] of made && shape.kind === "mask" ? solidPixels(shape.size) : []) {
      this.#wasm.playground_set_pixel(index, x, y);
    }
    return made;
  }

  /** @type {(at: number) => Vec} */
  #vec = (at) => [this.#numbers[at], this.#numbers[at + 1]];

  /** @type {(verb: string, status: number) => Refusal} */
  #refusal = (verb, status) => ({
    error: `line 1: ${verb}: ${readText(this.#wasm.memory, this.#wasm.playground_message(status))}`,
  });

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
}

/**
 * Eight places, as C prints them: a tie, which is an odd number of 512ths, goes to the even digit.
 * @param {number} value
 */
function numberText(value) {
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
