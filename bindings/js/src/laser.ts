// Lasers and sectors: round things that are not shapes.
import { Batch, Motion } from "./batch.js";
import { checkKeys, flag, number } from "./check.js";
import { ok } from "./error.js";
import { putAddress, view } from "./heap.js";
import { countOf, firstImpact, type Shapes, stageAll } from "./pair.js";
import { lengthOf, stageEach, type XY } from "./plain.js";
import { grz_hit, grz_laser, grz_laser_point } from "./raw.js";
import { found, overflowed, readIndices, result } from "./results.js";
import { begin, blank } from "./scratch.js";
import { beginMove, type Shape, stageShape } from "./shape.js";
import { type Impact, LaserContact, LaserTouch, readLaserContact, readLaserTouch } from "./structs.js";
import { type Sector, type SweepOptions, writeSector, writeSweepOptions } from "./structs.js";
import { wasm } from "./wasm.js";

export interface LaserPoint extends XY {
    radius: number;
}

const OPTIONS = new Set(["taper"]);

function putPoint({ x, y, radius }: LaserPoint, at: number): void {
    view.setFloat64(at + grz_laser_point.x, number(x, "x"), true);
    view.setFloat64(at + grz_laser_point.y, number(y, "y"), true);
    view.setFloat64(at + grz_laser_point.radius, number(radius, "radius"), true);
}

/** A chain of points with a radius each. Each query sees the points as they are then. */
export class Laser {
    readonly #points: readonly LaserPoint[];
    readonly #taper: number;

    /** With `taper`, a link widens from one radius to the other; without, it has the smaller. */
    constructor(points: readonly LaserPoint[], options: { taper?: boolean } = {}) {
        checkKeys(options, OPTIONS);
        this.#points = points;
        this.#taper = flag(options.taper ?? false, "taper");
    }

    test(shape: Shape, graze = 0, out?: LaserTouch): LaserTouch {
        begin();
        ok(wasm.grz_laser_test(this.stage(), stageShape(shape), number(graze, "graze"), found));
        return readLaserTouch(found, result(out, LaserTouch));
    }

    /** The part that is nearest to a shape: the place for a spark. If either is empty, `index` is -1
     * and `distance` is `Number.MAX_VALUE`. */
    measure(shape: Shape, out?: LaserContact): LaserContact {
        begin();
        ok(wasm.grz_laser_measure(this.stage(), stageShape(shape), found));
        return readLaserContact(found, result(out, LaserContact));
    }

    sweep(mover: Shape, dx: number, dy: number, options?: SweepOptions, out?: Impact): Impact | null {
        beginMove(dx, dy);
        const how = writeSweepOptions(options);
        ok(wasm.grz_laser_sweep(this.stage(), stageShape(mover), dx, dy, how, found));
        return firstImpact(out);
    }

    /** @internal */
    stage(): number {
        const at = blank(grz_laser.SIZE);
        const count = lengthOf(this.#points, "points");
        putAddress(at + grz_laser.points, stageEach(this.#points, count, grz_laser_point.SIZE, putPoint));
        view.setInt32(at + grz_laser.count, count, true);
        view.setUint8(at + grz_laser.taper, this.#taper);
        return at;
    }
}

/** The indices of the shapes or items that a sector overlaps: a cone of sight. */
export function sectorHits(sector: Sector, targets: Shapes | Batch, out?: number[]): number[] {
    begin();
    const cone = writeSector(sector);
    if (targets instanceof Batch) {
        const batch = targets.stage(Motion.NONE);
        overflowed(targets.staged, grz_hit.SIZE);
        const count = wasm.grz_sector_batch_hits(cone, batch, 0, found, targets.staged);
        return readIndices(ok(count), grz_hit.SIZE, out);
    }
    const count = countOf(targets);
    const shapes = stageAll(targets, count);
    overflowed(count, 4);
    return readIndices(ok(wasm.grz_sector_hits(cone, shapes, count, found, count)), 4, out);
}
