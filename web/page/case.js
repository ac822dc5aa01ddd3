// All that the playground asks about, and its form in a link.
import { numberText } from "./query.js";
import { KINDS, newShape, numbersOf, shapeFrom, toEightPlaces } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Vec} Vec */
/**
 * `side` says that the scene is seen from the side, where the numbers of `walker` apply.
 * @typedef {{shapes: Shape[], by: Vec, snap: number, side: boolean, walker: number[]}} Case
 */

export const NAMES = ["a", "b"];
export const WALKER_FIELDS = ["max_slope", "step_up", "snap_down", "ground"];
const SNAPS = [1, 1 / 4, 1 / 256];
const LARGEST = 1e6;

/** @returns {Case} */
export function firstCase() {
  const shapes = [newShape("circle", [22, 66]), newShape("polygon", [84, 42])];
  return { shapes, by: [90, -48], snap: 1, side: false, walker: [45, 4, 4, 80] };
}

/** @type {(asked: Case) => import("./query.js").Walker | null} */
export const walkerOf = ({ side, walker: [max_slope, step_up, snap_down, top] }) =>
  side ? { up: [0, -1], max_slope, step_up, snap_down, ground: [-8000, top, 16000, 256] } : null;

/**
 * Reads a decimal, or a fraction such as 50/60. Throws at anything else.
 * @param {string} text
 */
export function readNumber(text) {
  const [, above, below = "1"] =
    text.trim().match(/^([-+]?[\d.]+(?:e[-+]?\d+)?)(?:\/([\d.]+))?$/i) ?? [];
  const value = Number(above) / Number(below);
  if (!(Math.abs(value) <= LARGEST)) {
    throw new Error(`"${text.slice(0, 20)}" is not a number from -${LARGEST} to ${LARGEST}`);
  }
  return toEightPlaces(value);
}

/**
 * Such as #a=circle,22,66,10&b=box,70,32,28,20&by=90,-34&snap=1.
 * @param {Case} asked
 */
export function hashOf({ shapes, by, snap, side, walker }) {
  /** @type {(numbers: number[]) => string} */
  const list = (numbers) => numbers.map(numberText).join();
  const parts = shapes.map((shape, i) => `${NAMES[i]}=${shape.kind},${list(numbersOf(shape))}`);
  return `#${parts.join("&")}&by=${list(by)}&snap=${snap}${side ? `&side=${list(walker)}` : ""}`;
}

/**
 * What the hash leaves out is as in the first case. Throws what is wrong with the rest.
 * @param {string} hash
 * @returns {Case}
 */
export function caseOf(hash) {
  const first = firstCase();
  const parts = new URLSearchParams(hash.slice(1));
  /** @type {(key: string, otherwise: number[]) => number[]} */
  const numbers = (key, otherwise) => {
    const found = parts.get(key)?.split(",").map(readNumber) ?? otherwise;
    if (found.length !== otherwise.length) {
      throw new Error(`"${key}" has ${found.length} numbers in place of ${otherwise.length}`);
    }
    return found;
  };
  const shapes = NAMES.map((name, i) => {
    const [kind, ...texts] = parts.get(name)?.split(",") ?? [];
    if (kind !== undefined && !Object.hasOwn(KINDS, kind)) {
      throw new Error(`there is no shape called "${kind.slice(0, 20)}"`);
    }
    return kind
      ? shapeFrom(/** @type {Shape["kind"]} */ (kind), texts.map(readNumber))
      : first.shapes[i];
  });
  const [dx, dy] = numbers("by", first.by);
  const snap = SNAPS.find((step) => step === Number(parts.get("snap"))) ?? first.snap;
  return {
    shapes,
    by: [dx, dy],
    snap,
    side: parts.has("side"),
    walker: numbers("side", first.walker),
  };
}
