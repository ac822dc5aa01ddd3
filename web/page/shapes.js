// The playground's shapes: for each kind, how it is made, resized, drawn and written in a query.

/** @typedef {[number, number]} Vec */
/** @typedef {"point" | "box" | "circle" | "capsule" | "polygon" | "mask"} KindName */

/**
 * `at` is where the shape is, and `size` holds its other numbers, which moving it leaves alone.
 * @typedef {{kind: KindName, at: Vec, size: number[]}} Shape
 */

/**
 * Handles and paths are measured from the shape's `at`.
 * @typedef {object} Kind
 * @property {number[]} size Of a new shape.
 * @property {string[]} names Of the fields that its numbers are typed in.
 * @property {(shape: Shape) => number[]} numbers As its constructor takes them.
 * @property {(size: number[]) => string} path
 * @property {(size: number[]) => Vec[]} handles
 * @property {(shape: Shape, handle: number, to: Vec) => Shape} resized
 */

const MAX_MASK_SIDE = 64;
const MAX_CORNERS = 16;

/** @type {(a: Vec, b: Vec) => Vec} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Vec, b: Vec) => Vec} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Vec, factor: number) => Vec} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/**
 * A command has eight places, and the page must ask Graze just what the command does.
 * @type {(value: number) => number}
 */
export const toEightPlaces = (value) => Number(value.toFixed(8));
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(list: number[]) => Vec[]} */
export const pairs = (list) => list.flatMap((x, i) => (i % 2 ? [] : [[x, list[i + 1]]]));
/** @type {(shape: Shape) => number[]} */
const placeAndSize = ({ at, size }) => [...at, ...size];

/**
 * The outline of all that lies within `r` of the segment from (0, 0) to (x, y).
 * @param {number[]} size
 */
export function roundPath([x, y, r]) {
  const angle = Math.atan2(y, x);
  const [nx, ny] = [r * Math.sin(angle), -r * Math.cos(angle)];
  const arc = `A${r} ${r} 0 0 1`;
  return `M${nx} ${ny}L${x + nx} ${y + ny}${arc} ${x - nx} ${y - ny}L${-nx} ${-ny}${arc} ${nx} ${ny}Z`;
}

/**
 * A crescent: its hollow is what a box or a circle would get wrong.
 * @param {number[]} size
 */
function maskRows([width, height]) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const [u, v] = [(2 * x + 1) / width - 1, (2 * y + 1) / height - 1];
      return u * u + v * v <= 1 && (u + 0.5) ** 2 + v * v >= 0.45 ? "#" : ".";
    }).join(""),
  );
}

/** @type {(size: number[]) => Vec[]} */
export const solidPixels = (size) =>
  pairs(maskRows(size).flatMap((row, y) => [...row].flatMap((c, x) => (c === "#" ? [x, y] : []))));

/** In the order of grz_shape_kind. @type {Record<KindName, Kind>} */
export const KINDS = {
  point: {
    size: [],
    names: ["x", "y"],
    numbers: placeAndSize,
    path: () => "M-1.5 0h3M0 -1.5v3",
    handles: () => [],
    resized: (shape) => shape,
  },
  box: {
    size: [28, 20],
    names: ["x", "y", "width", "height"],
    numbers: placeAndSize,
    path: ([w, h]) => `M0 0H${w}V${h}H0Z`,
    handles: pairs,
    resized: (shape, _, to) => ({ ...shape, size: to.map((side) => Math.max(side, 0)) }),
  },
  circle: {
    size: [10],
    names: ["x", "y", "radius"],
    numbers: placeAndSize,
    path: ([r]) => roundPath([0, 0, r]),
    handles: ([r]) => [[0, -r]],
    resized: (shape, _, [, y]) => ({ ...shape, size: [Math.max(-y, 0)] }),
  },
  capsule: {
    size: [20, -10, 7],
    names: ["x1", "y1", "x2", "y2", "radius"],
    numbers: ({ at, size: [x, y, r] }) => [...at, ...plus(at, [x, y]), r],
    path: roundPath,
    handles: ([x, y, r]) => [
      [0, 0],
      [x, y],
      [0, y > 0 ? -r : r],
    ],
    resized: ({ kind, at, size: [x, y, r] }, handle, to) => ({
      kind,
      at: handle === 0 ? plus(at, to) : at,
      size: [
        [...minus([x, y], to), r],
        [...to, r],
        [x, y, Math.abs(to[1])],
      ][handle],
    }),
  },
  polygon: {
    size: [-16, -6, 2, -18, 17, -5, 11, 15, -10, 14],
    names: ["corners"],
    numbers: ({ at, size }) => size.map((value, i) => value + at[i % 2]),
    path: (size) => `M${size.join(" ")}Z`,
    handles: pairs,
    resized: (shape, handle, to) => ({
      ...shape,
      size: pairs(shape.size).flatMap((corner, i) => (i === handle ? to : corner)),
    }),
  },
  mask: {
    size: [28, 28],
    names: ["x", "y", "width", "height"],
    numbers: placeAndSize,
    path: (size) =>
      solidPixels(size)
        .map(([x, y]) => `M${x} ${y}h1v1h-1Z`)
        .join(""),
    handles: pairs,
    resized: (shape, _, to) => ({
      ...shape,
      size: to.map((side) => clamp(Math.round(side), 1, MAX_MASK_SIDE)),
    }),
  },
};

/**
 * A box and a mask start at a corner and a capsule at one end. The rest lie about their `at`.
 * @type {(shape: Shape) => Vec}
 */
export const middleOf = ({ kind, at, size: [w, h] }) =>
  ["box", "mask", "capsule"].includes(kind) ? plus(at, [Math.floor(w / 2), Math.floor(h / 2)]) : at;

/**
 * @param {KindName} kind
 * @param {Vec} middle
 * @returns {Shape}
 */
export function newShape(kind, middle) {
  const { size } = KINDS[kind];
  return { kind, size, at: minus(middle, middleOf({ kind, size, at: [0, 0] })) };
}

/** @type {(shape: Shape) => number[]} */
export const numbersOf = (shape) => KINDS[shape.kind].numbers(shape).map(toEightPlaces);

/** @type {(numbers: number[]) => Shape} */
function polygonFrom(numbers) {
  const corners = pairs(numbers);
  if (numbers.length % 2 || corners.length < 3 || corners.length > MAX_CORNERS) {
    throw new Error(`a polygon takes an x and a y for each of 3 to ${MAX_CORNERS} corners`);
  }
  const [x, y] = corners.reduce(plus).map((sum) => Math.floor(sum / corners.length));
  return { kind: "polygon", at: [x, y], size: corners.flatMap((corner) => minus(corner, [x, y])) };
}

/**
 * The reverse of numbersOf. Throws if the numbers are not those that the kind takes.
 * @param {KindName} kind
 * @param {number[]} numbers
 * @returns {Shape}
 */
export function shapeFrom(kind, numbers) {
  if (kind === "polygon") {
    return polygonFrom(numbers);
  }
  const [x, y, ...size] = numbers;
  if (numbers.length !== KINDS[kind].names.length) {
    throw new Error(`a ${kind} takes ${KINDS[kind].names.join(", ")}`);
  }
  if (kind === "mask" && size.some((side) => side !== clamp(Math.round(side), 1, MAX_MASK_SIDE))) {
    throw new Error(`a mask's sides are whole numbers, here from 1 to ${MAX_MASK_SIDE}`);
  }
  return {
    kind,
    at: [x, y],
    size: kind === "capsule" ? [size[0] - x, size[1] - y, size[2]] : size,
  };
}

/**
 * Points that span the shape's bounds.
 * @type {(shape: Shape) => Vec[]}
 */
export function extremesOf({ kind, at, size }) {
  const round = kind === "circle" || kind === "capsule";
  const r = round ? size[size.length - 1] : 0;
  return pairs([0, 0, ...(round ? size.slice(0, -1) : size)])
    .map((place) => plus(at, place))
    .flatMap((place) => [minus(place, [r, r]), plus(place, [r, r])]);
}

/**
 * The shape as `graze query` reads it.
 * @param {Shape} shape
 */
export function queryForm(shape) {
  const numbers = numbersOf(shape);
  return shape.kind === "mask"
    ? { mask: maskRows(shape.size), at: numbers.slice(0, 2) }
    : { [shape.kind]: shape.kind === "polygon" ? pairs(numbers) : numbers };
}
