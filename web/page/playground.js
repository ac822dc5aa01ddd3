// The playground's page: it changes the case by drags, keys and typed numbers, and shows it.
import { answer } from "./answers.js";
import { board, dot, drag, fitView, inView, knob, lastInView, outline, path } from "./board.js";
import { copyOnClick } from "./cards.js";
import { NAMES, WALKER_FIELDS, caseOf, firstCase, hashOf, walkerOf } from "./case.js";
import { Fields } from "./fields.js";
import { compile, showFailure } from "./loading.js";
import { byId, complain, messageOf, setText } from "./page.js";
import { Pair } from "./query.js";
import {
  KINDS,
  middleOf,
  minus,
  newShape,
  numbersOf,
  plus,
  shapeFrom,
  times,
  toEightPlaces,
} from "./shapes.js";

/** @typedef {import("./case.js").Case} Case */
/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Vec} Vec */

/** @type {Record<string, Vec>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ADDRESS_DELAY = 300; // ms; a browser limits how often a page may change its address

const kindBoxes = NAMES.map((name) => byId(`kind-${name}`, HTMLSelectElement));
const groups = NAMES.map((name) => byId(`shape-${name}`, SVGGElement));
const snapButtons = [...byId("snap", HTMLElement).querySelectorAll("button")];
const sideBox = byId("side", HTMLInputElement);

let asked = firstCase();
let nudged = 0; // the shape that the arrow keys move
let addressTimer = 0;
/** @type {Pair} */
let pair;

/* Changing the case */

function writeAddress() {
  clearTimeout(addressTimer);
  showFailure(""); // a bad link is no longer in the address
  history.replaceState(null, "", hashOf(asked));
  return location.href;
}

/** @param {Partial<Case>} changes */
function change(changes) {
  asked = { ...asked, ...changes };
  show();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_DELAY);
}

/**
 * Changes the case to one that may be anywhere. Throws Graze's reason if it refuses a shape.
 * @param {Partial<Case>} changes
 */
function jumpTo(changes) {
  const refusal = changes.shapes?.map((shape, index) => pair.set(index, shape)).find(Boolean);
  if (refusal) {
    throw new Error(refusal);
  }
  fitView({ ...asked, ...changes });
  change(changes);
}

/**
 * A shape that Graze refuses, such as a polygon with a dent, leaves the old one in place.
 * @type {(index: number, shape: Shape) => void}
 */
function reshape(index, shape) {
  if (!pair.set(index, shape)) {
    change({ shapes: asked.shapes.with(index, shape) });
  }
}

/** @type {(index: number, middle: Vec) => void} */
function moveTo(index, middle) {
  const shape = asked.shapes[index];
  reshape(index, { ...shape, at: plus(shape.at, minus(middle, middleOf(shape))) });
}

/** @param {number} index */
function touch(index) {
  nudged = index;
  groups.forEach((group, i) => group.classList.toggle("nudged", i === index));
  setText(byId("nudged", HTMLElement), NAMES[index].toUpperCase());
}

/**
 * @param {SVGElement} element
 * @param {number} index Of the shape that it belongs to.
 * @param {() => Vec} from
 * @param {(to: Vec) => void} follow
 */
function makeDraggable(element, index, from, follow) {
  element.onpointerdown = (press) => {
    board.focus({ preventScroll: true });
    touch(index);
    drag(press, from(), (to) => {
      const [x, y] = to.map((value) => Math.round(value / asked.snap) * asked.snap);
      follow(inView([x, y]));
    });
  };
  return element;
}

/* Showing it */

/** @type {(shape: Shape, index: number) => SVGElement[]} */
const handlesOf = ({ kind, at, size }, index) =>
  KINDS[kind].handles(size).map((place, i) =>
    makeDraggable(
      knob(NAMES[index], plus(at, place)),
      index,
      () => plus(at, place),
      (to) => {
        const shape = asked.shapes[index];
        reshape(index, KINDS[kind].resized(shape, i, minus(to, shape.at)));
      },
    ),
  );

function drawBoard() {
  const { shapes, by } = asked;
  shapes.forEach((shape, index) => {
    const isMask = shape.kind === "mask";
    // A mask can be picked up by its clear pixels, and a tiny shape by the space around it.
    groups[index].replaceChildren(
      isMask ? outline("reach", { ...shape, kind: "box" }) : dot("reach", middleOf(shape), 5),
      outline(isMask ? "pixels" : "", shape),
    );
  });
  const ground = walkerOf(asked)?.ground;
  byId("ground", SVGGElement).replaceChildren(
    ...(ground ? [outline("", shapeFrom("box", ground))] : []),
  );
  const start = middleOf(shapes[0]);
  const end = lastInView(start, by);
  const aim = makeDraggable(
    knob("move", end),
    0,
    () => end,
    (to) => {
      const [dx, dy] = minus(to, start).map(toEightPlaces);
      change({ by: [dx, dy] });
    },
  );
  byId("marks", SVGGElement).replaceChildren(
    path("route", start, `M0 0L${by}`),
    ...answer(pair, asked),
  );
  byId("handles", SVGGElement).replaceChildren(...shapes.flatMap(handlesOf), aim);
}

const shapeFields = NAMES.map(
  (name, index) =>
    new Fields(`numbers-${name}`, (numbers) => {
      jumpTo({ shapes: asked.shapes.with(index, shapeFrom(asked.shapes[index].kind, numbers)) });
      touch(index);
    }),
);
const moveFields = new Fields("numbers-by", ([dx, dy]) => jumpTo({ by: [dx, dy] }));
const walkerFields = new Fields("numbers-walker", (walker) => change({ walker }));
const resetLinkButton = copyOnClick(byId("link", HTMLElement), writeAddress);

function show() {
  drawBoard();
  asked.shapes.forEach((shape, index) => {
    kindBoxes[index].value = shape.kind;
    shapeFields[index].show(KINDS[shape.kind].names, numbersOf(shape));
  });
  moveFields.show(["dx", "dy"], asked.by);
  walkerFields.show(asked.side ? WALKER_FIELDS : [], asked.walker);
  sideBox.checked = asked.side;
  snapButtons.forEach((button) =>
    button.setAttribute("aria-pressed", String(Number(button.value) === asked.snap)),
  );
  resetLinkButton();
  complain("");
}

/* The controls */

/** The arrows stay with a text field, and with a list that is worked by keys. Enter leaves a field. */
function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const owned = target instanceof Element && target.matches("select, input:not([type=checkbox])");
    if (owned && key === "Enter" && target.matches("input")) {
      board.focus({ preventScroll: true });
    } else if (key in NUDGES && !(owned || altKey || ctrlKey || metaKey)) {
      event.preventDefault();
      moveTo(nudged, inView(plus(middleOf(asked.shapes[nudged]), times(NUDGES[key], asked.snap))));
    }
  });
}

function listenToControls() {
  groups.forEach((group, index) => {
    makeDraggable(
      group,
      index,
      () => middleOf(asked.shapes[index]),
      (to) => moveTo(index, to),
    );
    group.onfocus = () => touch(index);
  });
  kindBoxes.forEach((box, index) => {
    let byKeys = false;
    box.append(...Object.keys(KINDS).map((kind) => new Option(kind)));
    box.addEventListener("keydown", () => (byKeys = true));
    box.addEventListener("pointerdown", () => (byKeys = false));
    box.onchange = () => {
      reshape(
        index,
        newShape(/** @type {Shape["kind"]} */ (box.value), middleOf(asked.shapes[index])),
      );
      touch(index);
      if (!byKeys) {
        board.focus({ preventScroll: true });
      }
    };
  });
  snapButtons.forEach((button) => (button.onclick = () => change({ snap: Number(button.value) })));
  sideBox.onchange = () => change({ side: sideBox.checked });
  byId("swap", HTMLElement).onclick = () => {
    change({ shapes: asked.shapes.toReversed(), by: minus([0, 0], asked.by) });
    touch(1 - nudged);
  };
}

/** A bad link stays in the address, to be mended. */
function readAddress() {
  showFailure("");
  try {
    jumpTo(caseOf(location.hash));
  } catch (error) {
    jumpTo({});
    showFailure(`This link holds no case: ${messageOf(error)}.`);
  }
  clearTimeout(addressTimer);
}

async function start() {
  showFailure("");
  try {
    pair = new Pair(new WebAssembly.Instance(await compile("playground")));
  } catch (error) {
    showFailure(`The playground could not be loaded: ${messageOf(error)}`, start);
    return;
  }
  byId("playground", HTMLElement).hidden = false;
  listenToKeys();
  listenToControls();
  addEventListener("hashchange", readAddress);
  touch(0);
  readAddress();
}

start();
