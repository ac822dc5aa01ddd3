// The playground's board: what it has in view, the marks that are drawn on it, and dragging.
import { byId, setText } from "./page.js";
import { KINDS, clamp, extremesOf, middleOf, minus, plus, roundPath, times } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Vec} Vec */

/** @type {Vec} */
const SIZE = [128, 88];
const SQUARE = 8;
const AIM_MARGIN = 2;

export const board = byId("board", SVGSVGElement);

/** The view is `zoom` times SIZE. Marks grow by the same, and so keep their size on the screen. */
let zoom = 1;
/** @type {Vec} */
let low = [0, 0];
let high = SIZE;

/** @type {(places: Vec[], slack: number) => boolean} */
const nearHome = (places, slack) =>
  places.every((place) => place.every((value, i) => value >= -slack && value <= SIZE[i] + slack));

/**
 * Shows the usual stretch of the plane if the shapes are there, and otherwise goes to them.
 * @param {import("./case.js").Case} asked
 */
export function fitView({ shapes, by }) {
  const extremes = shapes.flatMap(extremesOf);
  [zoom, low] = [1, [0, 0]];
  if (!nearHome(shapes.map(middleOf), 0) || !nearHome(extremes, 40)) {
    const places = [...extremes, plus(middleOf(shapes[0]), by)];
    const [[left, top], [right, bottom]] = [Math.min, Math.max].map((pick) =>
      [0, 1].map((i) => pick(...places.map((place) => place[i]))),
    );
    zoom = Math.max(
      Math.ceil(1.25 * Math.max((right - left) / SIZE[0], (bottom - top) / SIZE[1])),
      1,
    );
    const corner = minus([(left + right) / 2, (top + bottom) / 2], times(SIZE, zoom / 2));
    const [x, y] = corner.map((value) => Math.round(value / (SQUARE * zoom)) * SQUARE * zoom);
    low = [x, y];
  }
  high = plus(low, times(SIZE, zoom));
  board.setAttribute("viewBox", [...low, ...minus(high, low)].join(" "));
  const lines = Array.from({ length: SIZE[0] / SQUARE }, (_, i) => {
    const [x, y] = low.map((value) => value + i * SQUARE * zoom);
    return `M${x} ${low[1]}V${high[1]}M${low[0]} ${y}H${high[0]}`;
  });
  byId("grid", SVGPathElement).setAttribute("d", lines.join(""));
  setText(byId("square", HTMLElement), String(SQUARE * zoom));
}

/** @type {(place: Vec) => Vec} */
export const inView = ([x, y]) => [clamp(x, low[0], high[0]), clamp(y, low[1], high[1])];

/**
 * The end of a move or, if that is out of view, the last place on its line that is in view.
 * @type {(start: Vec, by: Vec) => Vec}
 */
export function lastInView(start, by) {
  const shares = by.map((step, i) => {
    const border = step > 0 ? high[i] - AIM_MARGIN * zoom : low[i] + AIM_MARGIN * zoom;
    const end = start[i] + step;
    return step && (end < low[i] || end > high[i]) ? (border - start[i]) / step : 1;
  });
  return plus(start, times(by, clamp(Math.min(...shares), 0, 1)));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return element;
}

/** @type {(style: string, at: Vec, d: string) => SVGElement} */
export const path = (style, at, d) =>
  svg("path", { class: style, transform: `translate(${at})`, d });
/** @type {(style: string, at: Vec, radius?: number) => SVGElement} */
export const dot = (style, at, radius = 0.5) => path(style, at, roundPath([0, 0, radius * zoom]));
/** @type {(style: string, shape: Shape, moved?: Vec) => SVGElement} */
export const outline = (style, { kind, at, size }, moved = [0, 0]) =>
  path(style, plus(at, moved), KINDS[kind].path(size));
/** @type {(style: string, at: Vec) => SVGElement} */
export const knob = (style, at) =>
  svg("circle", { class: style, transform: `translate(${at}) scale(${zoom})`, r: 1 });

/** @type {(style: string, from: Vec, offset: Vec) => SVGElement} */
export function arrow(style, from, [dx, dy]) {
  const transform = `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI}) scale(${zoom})`;
  return svg("path", {
    class: style,
    transform,
    d: `M0 0H${Math.hypot(dx, dy) / zoom}l-1.4 -0.6v1.2l1.4 -0.6`,
  });
}

/** @type {(style: string, point: Vec, normal: Vec) => SVGElement[]} */
export const normalAt = (style, point, normal) => [
  arrow(style, point, times(normal, 7 * zoom)),
  dot(style, point),
];

/** @type {(event: PointerEvent) => Vec} */
function placeOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * Follows a press as a drag. `follow` is given the place that `from` is dragged to.
 * @param {PointerEvent} press
 * @param {Vec} from
 * @param {(to: Vec) => void} follow
 */
export function drag(press, from, follow) {
  const offset = minus(from, placeOf(press));
  board.setPointerCapture(press.pointerId);
  board.onlostpointercapture = () => (board.onpointermove = null);
  board.onpointermove = (event) => {
    if (event.pointerId === press.pointerId) {
      follow(plus(placeOf(event), offset));
    }
  };
}
