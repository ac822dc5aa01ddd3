// Asks the playground's four questions. Each fills its card, and returns its marks for the board.
import { arrow, dot, normalAt, outline, path } from "./board.js";
import { Card } from "./cards.js";
import { walkerOf } from "./case.js";
import { middleOf, minus, queryForm, times } from "./shapes.js";

/** @typedef {import("./case.js").Case} Case */
/** @typedef {import("./query.js").Pair} Pair */
/** @typedef {(pair: Pair, asked: Case) => SVGElement[]} Question */

const TRAIL_POINTS = 48;

const [overlapCard, contactCard, sweepCard, slideCard] = [
  "overlap",
  "contact",
  "sweep",
  "slide",
].map((id) => new Card(id));

/**
 * Three places, or more where fewer would print a zero.
 * @type {(value: number) => string}
 */
const brief = (value) =>
  String(Number(Math.abs(value) < 0.01 ? value.toPrecision(2) : value.toFixed(3)));
/** @type {(hit: boolean) => string} */
const verdictOf = (hit) => (hit ? "hit" : "miss");

/** @type {(asked: Case) => {verdict: string, summary: string}} */
const refusedMove = ({ shapes: [a] }) => ({
  verdict: "no answer",
  summary:
    a.kind === "mask"
      ? "A mask cannot be the mover here. Try Swap."
      : "Graze refuses these numbers.",
});

/**
 * For a distance of 0. That is rounded and `hit` is not, so the two can seem to break the rule.
 * @type {(asked: Case, hit: boolean) => string}
 */
function touchingWords({ shapes }, hit) {
  /** @type {(...kinds: string[]) => boolean} */
  const has = (...kinds) => shapes.some(({ kind }) => kinds.includes(kind));
  if (has("point") && has("box")) {
    return "They touch. A box holds its left and top edges, but not the others.";
  }
  if (has("point", "circle", "capsule")) {
    return hit
      ? "They touch. With a round shape or a point, touching counts as a hit."
      : "They are apart by less than a distance can show. Touching would be a hit.";
  }
  return hit
    ? "They overlap by less than a distance can show. Touching would be a miss."
    : "They touch. Flat-sided shapes must share area, so touching is a miss.";
}

/** @type {Question} */
function overlap(pair, { shapes }) {
  const given = pair.overlap();
  const summary = `A and B ${given.hit ? "" : "do not "}overlap where they stand.`;
  overlapCard.show({ overlap: shapes.map(queryForm) }, given, {
    verdict: verdictOf(given.hit),
    summary,
  });
  return [];
}

/** @type {Question} */
function contact(pair, asked) {
  const query = { measure: asked.shapes.map(queryForm) };
  const given = pair.measure();
  if ("error" in given) {
    const summary = "A contact is measured between two convex shapes with some size.";
    contactCard.show(query, given, { verdict: "no answer", summary });
    return [];
  }
  const { distance, hit, push, on_a, on_b } = given;
  const touching = distance === 0;
  const summary = touching
    ? touchingWords(asked, hit)
    : hit
      ? `They are ${brief(-distance)} px deep. The green arrow pushes A free.`
      : `They are ${brief(distance)} px apart, along the green line.`;
  contactCard.show(query, given, { verdict: verdictOf(hit), summary, touching });
  const link = hit
    ? [arrow("contact", on_a, push)]
    : [path("contact", on_a, `M0 0L${minus(on_b, on_a)}`), dot("contact", on_b)];
  return [...(touching ? [] : link), dot("contact", on_a)];
}

/** @type {Question} */
function sweep(pair, asked) {
  const { shapes, by } = asked;
  const query = { sweep: shapes.map(queryForm), by };
  const given = pair.sweep(by);
  if ("error" in given) {
    sweepCard.show(query, given, refusedMove(asked));
    return [];
  }
  const summary = given.hit
    ? `A meets B at the red dot, ${brief(given.t * 100)}% into its move.`
    : "A makes its whole move.";
  sweepCard.show(query, given, { verdict: verdictOf(given.hit), summary });
  return given.hit
    ? [
        outline("ghost", shapes[0], times(by, given.t)),
        ...normalAt("impact", given.point, given.normal),
      ]
    : [outline("ghost", shapes[0], by)];
}

/** @type {(slid: import("./query.js").Slid) => {verdict: string, summary: string}} */
function slideMeaning({
  path: [[dx, dy]],
  on_floor: [on_floor],
  stuck,
  on_wall,
  on_ceiling,
  wedged,
}) {
  const states = Object.entries({
    stuck,
    wedged,
    "on floor": on_floor,
    "on wall": on_wall,
    "on ceiling": on_ceiling,
  });
  return {
    verdict: states.flatMap(([name, holds]) => (holds ? [name] : [])).join(", ") || "free",
    summary: stuck
      ? "A starts too deep inside to be pushed out, and stays there."
      : `A travels (${brief(dx)}, ${brief(dy)}), and ends in the violet outline.`,
  };
}

/** @type {Question} */
function slide(pair, asked) {
  const { shapes, by } = asked;
  const walker = walkerOf(asked);
  const { ground, ...options } = walker ?? { ground: null };
  const obstacles = [queryForm(shapes[1]), ...(ground ? [{ box: ground }] : [])];
  const query = { slide: queryForm(shapes[0]), by, ...options, obstacles, contacts: true };
  const given = pair.slide(by, walker);
  slideCard.show(query, given, "error" in given ? refusedMove(asked) : slideMeaning(given));
  if ("error" in given) {
    return [];
  }
  // Graze tells only where a move ends, so the trail joins the ends of ever longer parts of it.
  const trail = Array.from({ length: TRAIL_POINTS + 1 }, (_, i) => {
    const part = pair.slide(times(by, i / TRAIL_POINTS), walker);
    return "error" in part ? "" : `L${part.path[0]}`;
  });
  return [
    path("trail", middleOf(shapes[0]), `M0 0${trail.join("")}`),
    outline("slid", shapes[0], given.path[0]),
  ];
}

/** @type {Question} */
export function answer(pair, asked) {
  asked.shapes.forEach((shape, index) => pair.set(index, shape));
  return [overlap, slide, sweep, contact].flatMap((question) => question(pair, asked));
}
