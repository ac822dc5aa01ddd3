// One shape against another, or against a few: at rest and swept.
import { between, finite, isList, number } from "./check.js";
import { ok } from "./error.js";
import { bytes } from "./heap.js";
import { lengthOf, putVec, type XY } from "./plain.js";
import { GRZ, grz_contact, grz_impact, grz_vec } from "./raw.js";
import { found, overflowed, readList, result, room } from "./results.js";
import { begin, take } from "./scratch.js";
import { beginMove, type Shape, stageShape, stageShapes } from "./shape.js";
import { Contact, Impact, readContact, readImpact, readVec, type Swing, Vec } from "./structs.js";
import { type SweepOptions, writeSweepOptions, writeSwing } from "./structs.js";
import { wasm } from "./wasm.js";

export type Shapes = Shape | readonly Shape[];

export function countOf(shapes: Shapes): number {
    return isList(shapes) ? shapes.length : 1;
}

export function stageAll(shapes: Shapes, count: number): number {
    return isList(shapes) ? stageShapes(shapes, count) : stageShape(shapes);
}

export function beginRay(x: number, y: number, dx: number, dy: number): void {
    number(x, "x");
    number(y, "y");
    beginMove(dx, dy);
}

export function isHit(impact: number): boolean {
    return bytes[impact + grz_impact.hit] !== 0;
}

export function firstImpact(out: Impact | undefined): Impact | null {
    return isHit(found) ? readImpact(found, result(out, Impact)) : null;
}

export function allImpacts(count: number, out: Impact[] | undefined): Impact[] {
    return readList(count, grz_impact.SIZE, Impact, readImpact, out);
}

/** Whether two shapes overlap. Flat sides that only touch do not; round ones do. */
export function overlap(a: Shape, b: Shape): boolean {
    begin();
    return wasm.grz_overlap(stageShape(a), stageShape(b)) !== 0;
}

/** Whether two shapes come within a distance of each other: the graze test. */
export function within(a: Shape, b: Shape, distance: number): boolean {
    begin();
    between(distance, "distance", 0, GRZ.MAX_RADIUS);
    return wasm.grz_within(stageShape(a), stageShape(b), distance) !== 0;
}

/** The distance, the normal, the push that frees `a`, and the closest points of convex shapes. */
export function measure(a: Shape, b: Shape, out?: Contact): Contact {
    begin();
    const at = take(grz_contact.SIZE);
    ok(wasm.grz_measure(stageShape(a), stageShape(b), at));
    return readContact(at, result(out, Contact));
}

/** The first thing that a shape hits on a move by (dx, dy), however fast. */
export function sweep(
    mover: Shape, dx: number, dy: number, obstacles: Shapes, options?: SweepOptions, out?: Impact,
): Impact | null {
    beginMove(dx, dy);
    const count = countOf(obstacles);
    const shapes = stageAll(obstacles, count);
    const how = writeSweepOptions(options);
    ok(wasm.grz_sweep_all(stageShape(mover), dx, dy, shapes, count, how, found, 1));
    return firstImpact(out);
}

/** All that it hits, by time. */
export function sweepAll(
    mover: Shape, dx: number, dy: number, obstacles: readonly Shape[],
    options?: SweepOptions, out?: Impact[],
): Impact[] {
    beginMove(dx, dy);
    const count = lengthOf(obstacles, "obstacles");
    const shapes = stageShapes(obstacles, count);
    const how = writeSweepOptions(options);
    overflowed(count, grz_impact.SIZE);
    const shape = stageShape(mover);
    return allImpacts(ok(wasm.grz_sweep_all(shape, dx, dy, shapes, count, how, found, count)), out);
}

/** The first thing on the ray from (x, y) to (x + dx, y + dy). */
export function ray(
    x: number, y: number, dx: number, dy: number, obstacles: Shapes, out?: Impact,
): Impact | null {
    beginRay(x, y, dx, dy);
    const count = countOf(obstacles);
    ok(wasm.grz_ray_all(x, y, dx, dy, stageAll(obstacles, count), count, found, 1));
    return firstImpact(out);
}

/** All that lies on it, by time. */
export function rayAll(
    x: number, y: number, dx: number, dy: number, obstacles: readonly Shape[], out?: Impact[],
): Impact[] {
    beginRay(x, y, dx, dy);
    const count = lengthOf(obstacles, "obstacles");
    const shapes = stageShapes(obstacles, count);
    overflowed(count, grz_impact.SIZE);
    return allImpacts(ok(wasm.grz_ray_all(x, y, dx, dy, shapes, count, found, count)), out);
}

/** All that a convex shape hits as it rotates about a pivot, by time: a sword's arc. */
export function swingAll(mover: Shape, arc: Swing, obstacles: Shapes, out?: Impact[]): Impact[] {
    begin();
    const count = countOf(obstacles);
    const shapes = stageAll(obstacles, count);
    const how = writeSwing(arc);
    overflowed(count, grz_impact.SIZE);
    const most = room(grz_impact.SIZE);
    return allImpacts(ok(wasm.grz_swing_all(stageShape(mover), how, shapes, count, found, most)), out);
}

/** A velocity after it hits a surface. `bounciness` runs from 0 (slide) to 1 (reflect). */
export function bounce(vx: number, vy: number, normal: XY, bounciness = 1, out?: Vec): Vec {
    begin();
    between(bounciness, "bounciness", 0, 1);
    const surface = putVec(take(grz_vec.SIZE), normal, "normal");
    ok(wasm.grz_bounce_ptr(finite(vx, "vx"), finite(vy, "vy"), surface, bounciness, found));
    return readVec(found, result(out, Vec));
}

/** The direction of length 1 at an angle. Unlike Math.cos, it is the same on every machine. */
export function direction(degrees: number, out?: Vec): Vec {
    ok(wasm.grz_direction_ptr(finite(degrees, "degrees"), found));
    return readVec(found, result(out, Vec));
}

/** The angle of a direction, in degrees from 0 up to 360. */
export function angle(dx: number, dy: number): number {
    return wasm.grz_angle(finite(dx, "dx"), finite(dy, "dy"));
}
