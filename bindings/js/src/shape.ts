// Shapes are ordinary objects, copied into the wasm for each call, so they need no freeing.
import { number, wrongType } from "./check.js";
import { ok } from "./error.js";
import { bytes, int32s, view } from "./heap.js";
import type { Mask } from "./mask.js";
import { lengthOf, stageEach, stagePoints, type XY } from "./plain.js";
import { GRZ, grz_rect, grz_shape } from "./raw.js";
import { found, overflowed, result, room, truncate } from "./results.js";
import { begin, take } from "./scratch.js";
import { type DecomposeOptions, type Pose, readRect, Rect, SHAPE_KIND_NAMES } from "./structs.js";
import { type ShapeKind, Vec, writeDecomposeOptions, writePose } from "./structs.js";
import { wasm } from "./wasm.js";

/** A point, box, circle, capsule, polygon or placed mask. `new Shape()` hits nothing. */
export class Shape {
    #kind = 0;
    #radius = 0;
    #flipX = 0;
    #flipY = 0;
    #mask: Mask | null = null;
    /** x and y of each point, in 24.8. */
    readonly #points: number[] = [];

    get kind(): ShapeKind {
        return SHAPE_KIND_NAMES[this.#kind] ?? "nothing";
    }

    /** Of its first point: a circle's centre, the top-left corner of a box or a mask. */
    get x(): number {
        return (this.#points[0] ?? 0) / GRZ.ONE;
    }

    set x(x: number) {
        this.moveTo(x, this.y);
    }

    get y(): number {
        return (this.#points[1] ?? 0) / GRZ.ONE;
    }

    set y(y: number) {
        this.moveTo(this.x, y);
    }

    get radius(): number {
        return this.#radius / GRZ.ONE;
    }

    get mask(): Mask | null {
        return this.#mask;
    }

    /** A centre, a capsule's ends, two corners of a box or a mask, or a polygon's corners. */
    points(): XY[] {
        const at = (i: number): number => (this.#points[i] ?? 0) / GRZ.ONE;
        const length = this.#points.length / 2;
        return Array.from({ length }, (_, i) => ({ x: at(2 * i), y: at(2 * i + 1) }));
    }

    position(out?: Vec): Vec {
        const position = result(out, Vec);
        position.x = this.x;
        position.y = this.y;
        return position;
    }

    bounds(out?: Rect): Rect {
        begin();
        const at = take(grz_rect.SIZE);
        ok(wasm.grz_bounds_ptr(stageShape(this), at));
        return readRect(at, result(out, Rect));
    }

    /** Moves this shape by (dx, dy). */
    shift(dx: number, dy: number): this {
        beginMove(dx, dy);
        const at = stageShape(this);
        ok(wasm.grz_shift(at, dx, dy));
        return this.readPoints(at);
    }

    /** Moves this shape, so that its first point is at (x, y). */
    moveTo(x: number, y: number): this {
        // Rounded first, so that where it ends does not depend on where it was.
        const at = beginShape();
        ok(wasm.grz_point(at, number(x, "x"), number(y, "y")));
        const point = (at + grz_shape.points) >> 2;
        const dx = (int32s[point] ?? 0) - (this.#points[0] ?? 0);
        const dy = (int32s[point + 1] ?? 0) - (this.#points[1] ?? 0);
        ok(wasm.grz_shift(this.write(at), dx / GRZ.ONE, dy / GRZ.ONE));
        return this.readPoints(at);
    }

    /** A copy that is flipped, scaled, rotated and moved, as a sprite's hitbox is. */
    place(pose: Pose, out?: Shape): Shape {
        const at = beginShape();
        const posed = writePose(pose);
        ok(wasm.grz_place(at, stageShape(this), posed));
        return result(out, Shape).read(at, this.#mask);
    }

    clone(): Shape {
        return new Shape().read(this.write(beginShape()), this.#mask);
    }

    /** @internal */
    write(at: number): number {
        const points = this.#points;
        const words = int32s;
        words[(at + grz_shape.kind) >> 2] = this.#kind;
        words[(at + grz_shape.count) >> 2] = points.length >> 1;
        words[(at + grz_shape.radius) >> 2] = this.#radius;
        words[(at + grz_shape.mask) >> 2] = this.#mask ? this.#mask.block.at : 0;
        bytes[at + grz_shape.flip_x] = this.#flipX;
        bytes[at + grz_shape.flip_y] = this.#flipY;
        const first = (at + grz_shape.points) >> 2;
        for (let i = 0; i < points.length; i++) words[first + i] = points[i] ?? 0;
        return at;
    }

    /** @internal */
    read(at: number, mask: Mask | null): this {
        this.#kind = view.getInt32(at + grz_shape.kind, true);
        this.#radius = view.getInt32(at + grz_shape.radius, true);
        this.#flipX = view.getUint8(at + grz_shape.flip_x);
        this.#flipY = view.getUint8(at + grz_shape.flip_y);
        this.#mask = mask;
        const count = 2 * view.getInt32(at + grz_shape.count, true);
        while (this.#points.length < count) this.#points.push(0);
        truncate(this.#points, count);
        return this.readPoints(at);
    }

    /** For a shape that has only moved. @internal */
    readPoints(at: number): this {
        const points = this.#points;
        const words = int32s;
        const first = (at + grz_shape.points) >> 2;
        for (let i = 0; i < points.length; i++) points[i] = words[first + i] ?? 0;
        return this;
    }
}

/** Starts a call that moves something. */
export function beginMove(dx: number, dy: number): void {
    number(dx, "dx");
    number(dy, "dy");
    begin();
}

/** Starts a call that makes a shape, and gives the place for it. */
export function beginShape(): number {
    begin();
    return take(grz_shape.SIZE);
}

export function stageShape(shape: Shape, at = take(grz_shape.SIZE)): number {
    // Not by instance(), which has seen too many classes to be fast.
    if (!(shape instanceof Shape)) throw wrongType("a shape", "of the class Shape", shape);
    return shape.write(at);
}

export function stageShapes(shapes: readonly Shape[], count: number): number {
    return stageEach(shapes, count, grz_shape.SIZE, stageShape);
}

function made(status: number, at: number): Shape {
    ok(status);
    return new Shape().read(at, null);
}

function beginShapeAt(x: number, y: number): number {
    number(x, "x");
    number(y, "y");
    return beginShape();
}

export function point(x: number, y: number): Shape {
    const at = beginShapeAt(x, y);
    return made(wasm.grz_point(at, x, y), at);
}

/** A box by its top-left corner. */
export function box(x: number, y: number, width: number, height: number): Shape {
    const at = beginShapeAt(x, y);
    return made(wasm.grz_box(at, x, y, number(width, "width"), number(height, "height")), at);
}

export function circle(x: number, y: number, radius: number): Shape {
    const at = beginShapeAt(x, y);
    return made(wasm.grz_circle(at, x, y, number(radius, "radius")), at);
}

/** All that lies within `radius` of a segment. */
export function capsule(x1: number, y1: number, x2: number, y2: number, radius: number): Shape {
    const at = beginShapeAt(x1, y1);
    number(radius, "radius");
    return made(wasm.grz_capsule(at, x1, y1, number(x2, "x2"), number(y2, "y2"), radius), at);
}

/** A convex polygon of 3 to 16 corners. For any other outline, see `decompose`. */
export function polygon(corners: readonly XY[]): Shape {
    const at = beginShape();
    const count = lengthOf(corners, "corners");
    return made(wasm.grz_polygon(at, stagePoints(corners, count), count), at);
}

/** A box rotated about its centre (x, y), in degrees. */
export function rotatedBox(
    x: number, y: number, width: number, height: number, angle: number,
): Shape {
    const at = beginShapeAt(x, y);
    number(width, "width");
    number(height, "height");
    return made(wasm.grz_turned_box(at, x, y, width, height, number(angle, "angle")), at);
}

/** An ellipse about its centre, as a polygon of up to 16 corners. */
export function ellipse(x: number, y: number, radiusX: number, radiusY: number, angle = 0): Shape {
    const at = beginShapeAt(x, y);
    number(radiusX, "radiusX");
    number(radiusY, "radiusY");
    return made(wasm.grz_ellipse(at, x, y, radiusX, radiusY, number(angle, "angle")), at);
}

/** Any closed outline as convex shapes. */
export function decompose(outline: readonly XY[], options?: DecomposeOptions): Shape[] {
    begin();
    const corners = lengthOf(outline, "outline");
    const points = stagePoints(outline, corners);
    const how = writeDecomposeOptions(options);
    let length;
    do length = ok(wasm.grz_decompose(points, corners, how, found, room(grz_shape.SIZE)));
    while (overflowed(length, grz_shape.SIZE));
    return Array.from({ length }, (_, i) => new Shape().read(found + i * grz_shape.SIZE, null));
}
