// The bullet pool, with the rules of bindings/common/pool.h. Its columns are ordinary typed arrays and
// not views of the wasm's memory, so one that the game keeps is valid for as long as it is kept.
import { Batch } from "./batch.js";
import { between, checkKeys, finite, int32, number, whole, wrongType } from "./check.js";
import { Holds, isNumbers, StagedColumn } from "./column.js";
import { ok } from "./error.js";
import { GRZ, grz_batch } from "./raw.js";
import { found } from "./results.js";
import { wasm } from "./wasm.js";

export interface BulletOptions {
    /** Of a bullet that is spawned without one; 0 if left out. */
    radius?: number;
}

const OPTIONS = new Set(["radius"]);

/** Round bullets in flat arrays, of which the first `count` are in use. They keep their order. */
export class Bullets extends Batch {
    readonly capacity: number;
    readonly x: Float64Array;
    readonly y: Float64Array;
    readonly vx: Float64Array;
    readonly vy: Float64Array;
    readonly radius: Float64Array;
    /** The game's own: a colour, a damage, an owner. */
    readonly tag: Int32Array;
    readonly #previousX: Float64Array;
    readonly #previousY: Float64Array;
    readonly #doomed: Uint8Array;
    readonly #usualRadius: number;

    constructor(capacity: number, options: BulletOptions = {}) {
        whole(capacity, "capacity", 1, 1 << 24);
        checkKeys(options, OPTIONS);
        const column = (): Float64Array => new Float64Array(capacity);
        const [x, y, radius, previousX, previousY] = [column(), column(), column(), column(), column()];
        super({ x, y, radius, previousX, previousY, count: 0 });
        this.capacity = capacity;
        this.x = x;
        this.y = y;
        this.vx = column();
        this.vy = column();
        this.radius = radius;
        this.tag = new Int32Array(capacity);
        this.#previousX = previousX;
        this.#previousY = previousY;
        this.#doomed = new Uint8Array(capacity);
        this.#usualRadius = between(options.radius ?? 0, "radius", 0, GRZ.MAX_RADIUS);
        this.velocity = [
            new StagedColumn("vx", this.vx, grz_batch.velocity_x, Holds.FLOATS),
            new StagedColumn("vy", this.vy, grz_batch.velocity_y, Holds.FLOATS),
        ];
    }

    override get count(): number {
        return this.used ?? 0;
    }

    /** Adds a bullet and returns its index. A full pool throws a RangeError. */
    spawn(x: number, y: number, vx = 0, vy = 0, radius = this.#usualRadius, tag = 0): number {
        ok(wasm.grz_circle(found, number(x, "x"), number(y, "y"), number(radius, "radius")));
        const i = this.count;
        if (i === this.capacity) throw new RangeError(`the pool is full, with ${i} bullets`);
        this.x[i] = this.#previousX[i] = x;
        this.y[i] = this.#previousY[i] = y;
        this.vx[i] = finite(vx, "vx");
        this.vy[i] = finite(vy, "vy");
        this.radius[i] = radius;
        this.tag[i] = int32(tag, "tag");
        this.used = i + 1;
        return i;
    }

    /** Moves each bullet by its velocity times `dt`. */
    advance(dt = 1): void {
        finite(dt, "dt");
        const { x, y, vx, vy, count } = this;
        const previousX = this.#previousX;
        const previousY = this.#previousY;
        for (let i = 0; i < count; i++) {
            x[i] = (previousX[i] = x[i] as number) + (vx[i] as number) * dt;
            y[i] = (previousY[i] = y[i] as number) + (vy[i] as number) * dt;
        }
    }

    /** Removes the bullets that lie outside a rectangle, and returns how many. */
    cull(left: number, top: number, width: number, height: number): number {
        const right = finite(left, "left") + between(width, "width", 0, Number.MAX_VALUE);
        const bottom = finite(top, "top") + between(height, "height", 0, Number.MAX_VALUE);
        const { count } = this;
        const doomed = this.#doomed;
        for (let i = 0; i < count; i++) {
            const x = this.x[i] as number;
            const y = this.y[i] as number;
            const r = this.radius[i] as number;
            // Written so that a bullet which the game has set to NaN goes too.
            doomed[i] = x + r >= left && x - r <= right && y + r >= top && y - r <= bottom ? 0 : 1;
        }
        return this.#removeDoomed();
    }

    /** Removes bullets by their indices, which may repeat, and returns how many. Later bullets move
     * down, so gather all that one query found and remove them together. */
    remove(indices: number | ArrayLike<number>): number {
        const last = this.count - 1;
        const doomed = this.#doomed.fill(0, 0, last + 1);
        if (typeof indices === "number") {
            doomed[whole(indices, "an index", 0, last)] = 1;
        } else if (isNumbers(indices)) {
            for (let i = 0; i < indices.length; i++) doomed[whole(indices[i], "an index", 0, last)] = 1;
        } else {
            throw wrongType("indices", "a number or an array", indices);
        }
        return this.#removeDoomed();
    }

    clear(): void {
        this.used = 0;
    }

    #removeDoomed(): number {
        const { x, y, vx, vy, radius, tag, count } = this;
        const previousX = this.#previousX;
        const previousY = this.#previousY;
        const doomed = this.#doomed;
        let kept = 0;
        while (kept < count && !doomed[kept]) kept++;
        for (let i = kept; i < count; i++) {
            if (doomed[i]) continue;
            x[kept] = x[i] as number;
            y[kept] = y[i] as number;
            vx[kept] = vx[i] as number;
            vy[kept] = vy[i] as number;
            radius[kept] = radius[i] as number;
            previousX[kept] = previousX[i] as number;
            previousY[kept] = previousY[i] as number;
            tag[kept++] = tag[i] as number;
        }
        this.used = kept;
        return count - kept;
    }
}
