// The playground's view: two shapes and a move to drag about, and Graze's answers for them.
import { byId, compile, setText } from "./page.js";
import { Pair, lineOf } from "./query.js";
import { KINDS, clamp, middleOf, minus, newShape, plus, queryForm, roundPath } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").KindName} KindName */
/** @typedef {import("./shapes.js").Vec} Vec */

/** @type {Record<string, Vec>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMES = ["a", "b"];

const board = byId("board", SVGSVGElement);
const snapBox = byId("snap", HTMLSelectElement);
const kindBoxes = NAMES.map((name) => byId(`kind-${name}`, HTMLSelectElement));
const groups = NAMES.map((name) => byId(`shape-${name}`, SVGGElement));

const shapes = [newShape("circle", [22, 66]), newShape("polygon", [84, 42])];
/** @type {Vec} */
let by = [90, -34];
/** @type {Pair} */
let pair;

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
const path = (style, at, d) => svg("path", { class: style, transform: `translate(${at})`, d });
/** @type {(style: string, at: Vec) => SVGElement} */
const dot = (style, at) => path(style, at, roundPath([0, 0, 0.5]));
/** @type {(style: string, shape: Shape) => SVGElement} */
const outline = (style, { kind, at, size }) => path(style, at, KINDS[kind].path(size));

/** @type {(style: string, from: Vec, offset: Vec) => SVGElement} */
function arrow(style, from, [dx, dy]) {
  const length = Math.hypot(dx, dy);
  const transform = `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("path", { class: style, transform, d: `M0 0H${length}l-1.4 -0.6v1.2l1.4 -0.6` });
}

/**
 * Starts a drag when the element is pressed. `follow` is given the place that `from` is dragged to.
 * @param {SVGElement} element
 * @param {() => Vec} from
 * @param {(to: Vec) => void} follow
 */
function makeDraggable(element, from, follow) {
  /** @type {(event: PointerEvent) => Vec} */
  const placeOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      board.getScreenCTM()?.inverse(),
    );
    return [x, y];
  };
  element.onpointerdown = (press) => {
    const offset = minus(from(), placeOf(press));
    element.focus({ preventScroll: true });
    board.setPointerCapture(press.pointerId);
    board.onlostpointercapture = () => (board.onpointermove = null);
    board.onpointermove = (event) => {
      if (event.pointerId === press.pointerId) {
        follow(snapped(plus(placeOf(event), offset)));
      }
    };
  };
  return element;
}

/**
 * The nearest place on the board that the snap allows.
 * @type {(place: Vec) => Vec}
 */
function snapped([x, y]) {
  const step = Number(snapBox.value);
  const { width, height } = board.viewBox.baseVal;
  return [
    clamp(Math.round(x / step) * step, 0, width),
    clamp(Math.round(y / step) * step, 0, height),
  ];
}

/**
 * A shape that Graze refuses, such as a polygon with a dent, leaves the old one in place.
 * @param {number} index
 * @param {Shape} shape
 */
function change(index, shape) {
  if (pair.set(index, shape)) {
    shapes[index] = shape;
    render();
  }
}

/** @type {(index: number, middle: Vec) => void} */
function moveTo(index, middle) {
  const shape = shapes[index];
  change(index, { ...shape, at: plus(shape.at, minus(middle, middleOf(shape))) });
}

/** @type {(style: string, at: Vec, follow: (to: Vec) => void) => SVGElement} */
const handle = (style, at, follow) =>
  makeDraggable(svg("circle", { class: style, cx: at[0], cy: at[1], r: 1 }), () => at, follow);

function drawShapes() {
  const handles = shapes.flatMap((shape, index) => {
    const { handles: placesFor, resized } = KINDS[shape.kind];
    const isMask = shape.kind === "mask";
    // A mask can be picked up by its clear pixels, and a tiny shape by the space around it.
    groups[index].replaceChildren(
      isMask
        ? outline("reach", { ...shape, kind: "box" })
        : path("reach", middleOf(shape), roundPath([0, 0, 5])),
      outline(isMask ? "pixels" : "", shape),
    );
    kindBoxes[index].value = shape.kind;
    return placesFor(shape.size).map((place, i) =>
      handle(NAMES[index], plus(shape.at, place), (to) =>
        change(index, resized(shape, i, minus(to, shape.at))),
      ),
    );
  });
  const start = middleOf(shapes[0]);
  const tip = handle("move", snapped(plus(start, by)), (to) => {
    by = minus(to, start);
    render();
  });
  byId("handles", SVGGElement).replaceChildren(...handles, tip);
}

/** @param {string} title */
function makeCard(title) {
  const copy = document.importNode(byId("answer", HTMLTemplateElement).content, true);
  const [card, heading, badge, button, words, question, answer] = copy.querySelectorAll(
    "section, span, output, button, p, pre",
  );
  card.id = title.toLowerCase();
  heading.textContent = title;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(question.textContent ?? "");
    button.textContent = "Copied";
  });
  byId("answers", HTMLElement).append(copy);

  /** @type {(asked: object, given: {hit: boolean} | {error: string}, summary: string) => void} */
  return (asked, given, summary) => {
    const verdict = "error" in given ? "no answer" : given.hit ? "hit" : "miss";
    badge.classList.toggle("hit", verdict === "hit");
    setText(badge, verdict);
    setText(button, "Copy");
    setText(words, summary);
    setText(question, `echo '${lineOf(asked)}' | graze query`);
    setText(answer, lineOf(given));
  };
}

const [showOverlap, showContact, showSweep] = ["Overlap", "Contact", "Sweep"].map(makeCard);

/** @type {(value: number) => string} */
const brief = (value) => String(Number(value.toFixed(3)));

/** @param {object[]} both */
function answerContact(both) {
  const contact = pair.measure();
  if ("error" in contact) {
    showContact(
      { measure: both },
      contact,
      "A contact is measured between two convex shapes with some size.",
    );
    return [];
  }
  const { distance, hit, push, on_a, on_b } = contact;
  const summary = hit
    ? `They are ${brief(-distance)} px deep. The green arrow pushes A free.`
    : `They are ${brief(distance)} px apart, along the green line.`;
  showContact({ measure: both }, contact, summary);
  const link = hit
    ? arrow("contact", on_a, push)
    : path("contact", on_a, `M0 0L${minus(on_b, on_a)}`);
  return [link, dot("contact", on_a), ...(hit ? [] : [dot("contact", on_b)])];
}

/** @param {object[]} both */
function answerSweep(both) {
  const impact = pair.sweep(by);
  const [a] = shapes;
  if ("error" in impact) {
    showSweep(
      { sweep: both, by },
      impact,
      "A mask can be swept against, but cannot move. Try Swap.",
    );
    return [];
  }
  if (!impact.hit) {
    showSweep({ sweep: both, by }, impact, "A makes its whole move.");
    return [outline("ghost", { ...a, at: plus(a.at, by) })];
  }
  const { t, normal, point } = impact;
  showSweep(
    { sweep: both, by },
    impact,
    `A meets B at the red dot, ${brief(t * 100)}% into its move.`,
  );
  return [
    outline("ghost", { ...a, at: plus(a.at, [by[0] * t, by[1] * t]) }),
    arrow("impact", point, [normal[0] * 7, normal[1] * 7]),
    dot("impact", point),
  ];
}

function render() {
  shapes.forEach((shape, index) => pair.set(index, shape));
  const both = shapes.map(queryForm);
  const overlap = pair.overlap();
  showOverlap(
    { overlap: both },
    overlap,
    `A and B ${overlap.hit ? "" : "do not "}overlap where they stand.`,
  );
  const route = path("route", middleOf(shapes[0]), `M0 0L${by}`);
  byId("marks", SVGGElement).replaceChildren(route, ...answerSweep(both), ...answerContact(both));
  drawShapes();
}

function listen() {
  groups.forEach((group, index) => {
    makeDraggable(
      group,
      () => middleOf(shapes[index]),
      (to) => moveTo(index, to),
    );
    group.onkeydown = (event) => {
      if (event.key in NUDGES) {
        const [x, y] = NUDGES[event.key].map((sign) => sign * Number(snapBox.value));
        event.preventDefault();
        moveTo(index, snapped(plus(middleOf(shapes[index]), [x, y])));
      }
    };
  });
  kindBoxes.forEach((box, index) => {
    box.append(...Object.keys(KINDS).map((kind) => new Option(kind)));
    box.onchange = () =>
      change(index, newShape(/** @type {KindName} */ (box.value), middleOf(shapes[index])));
  });
  byId("swap", HTMLButtonElement).onclick = () => {
    shapes.reverse();
    by = minus([0, 0], by);
    render();
  };
}

/** @type {Promise<void> | undefined} */
let loading;

export function showPlayground() {
  return (loading ??= (async () => {
    pair = new Pair(await WebAssembly.instantiate(await compile("playground")));
    listen();
    render();
  })());
}
