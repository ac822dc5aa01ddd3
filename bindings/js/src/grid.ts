// Many against many.
import { asBatch, type Batch, type Hits, Motion, readHits } from "./batch.js";
import { Block } from "./block.js";
import { int32, isList, number, whole } from "./check.js";
import { ok } from "./error.js";
import { putAddress, view } from "./heap.js";
import { allImpacts, beginRay, firstImpact } from "./pair.js";
import { stageEach } from "./plain.js";
import { grz_grid_options, grz_grid_query, grz_hit, grz_impact } from "./raw.js";
import { grz_neighbour, grz_pair } from "./raw.js";
import { found, overflowed, readList, room } from "./results.js";
import { begin, checkNotHeld, hold, letGo, take } from "./scratch.js";
import { beginMove, type Shape, stageShape } from "./shape.js";
import { type GridOptions, type GridQueryFields, type Impact, Neighbour, Pair } from "./structs.js";
import { type Query, readNeighbour, readPair, writeGridOptions } from "./structs.js";
import { writeGridQueryFields, writeQuery } from "./structs.js";
import { wasm } from "./wasm.js";

export interface GridQuery extends GridQueryFields {
    /** Items to pass over, such as the one that asks. */
    ignore?: number | readonly number[];
}

function putIndex(index: number, at: number): void {
    view.setInt32(at, int32(index, "ignore"), true);
}

function stageQuery(query: GridQuery | undefined, firstOnly: boolean): number {
    const at = writeGridQueryFields(query);
    view.setUint8(at + grz_grid_query.first_only, firstOnly ? 1 : 0);
    hold();
    try {
        const ignore = query?.ignore;
        if (ignore === undefined) return at;
        const count = isList(ignore) ? ignore.length : 1;
        const indices = take(4 * count);
        if (isList(ignore)) stageEach(ignore, count, 4, putIndex, indices);
        else putIndex(ignore, indices);
        putAddress(at + grz_grid_query.ignore, indices);
        view.setInt32(at + grz_grid_query.ignore_count, count, true);
    } finally {
        letGo();
    }
    return at;
}

/** A spatial hash of a batch as it was when it was built. Call `build` again after items move. */
export class Grid {
    #block: Block;
    #size = 0;
    #grid = 0;
    #count = 0;
    readonly #options: GridOptions;

    constructor(batch: Batch, options?: GridOptions) {
        begin();
        const at = writeGridOptions(options);
        this.#options = { cellSize: view.getFloat64(at + grz_grid_options.cell_size, true) };
        this.#block = new Block(this, "grid", 1);
        this.build(batch);
    }

    /** Sorts a batch into the grid, in place of what it had, and in the same memory if that fits. */
    build(batch: Batch): this {
        checkNotHeld();
        begin();
        const { shapes, count } = asBatch(batch);
        const options = writeGridOptions(this.#options);
        const table = shapes ? wasm.grz_shape_table_bytes(shapes.length) : 0;
        const needed = table + wasm.grz_grid_bytes(count, options);
        this.#grid = 0;
        if (this.#block.at && needed > this.#size) {
            const size = Math.ceil(needed * 1.25);
            const larger = new Block(this, "grid", size);
            this.#block.free();
            this.#block = larger;
            this.#size = size;
        }
        const { at } = this.#block;
        const staged = batch.stage(Motion.NONE, at);
        ok(wasm.grz_grid_build(found, staged, options, at + table, this.#size - table));
        this.#grid = view.getInt32(found, true);
        this.#count = batch.staged;
        this.#block.giveAllBack();
        if (shapes) for (const { mask } of shapes) if (mask) this.#block.borrow(mask.block);
        return this;
    }

    /** @internal */
    get gridAt(): number {
        if (this.#block.at && this.#grid === 0) throw new Error("the grid's last build failed");
        return this.#grid;
    }

    /** The items that hit a shape, and those within the query's `graze` of it. */
    hits(shape: Shape, query?: Query, out?: Hits): Hits {
        begin();
        const how = writeQuery(query);
        overflowed(this.#count, grz_hit.SIZE);
        const count = wasm.grz_grid_hits(this.gridAt, stageShape(shape), how, found, this.#count);
        return readHits(ok(count), out);
    }

    /** The pairs of its own items that overlap. In each, a < b. */
    pairs(query?: Query, out?: Pair[]): Pair[] {
        begin();
        const how = writeQuery(query);
        let count;
        do count = ok(wasm.grz_grid_pairs(this.gridAt, how, found, room(grz_pair.SIZE)));
        while (overflowed(count, grz_pair.SIZE));
        return readList(count, grz_pair.SIZE, Pair, readPair, out);
    }

    /** The pairs of its items (a) and a batch's (b) that overlap. Put the smaller set in the grid. */
    against(others: Batch, query?: Query, out?: Pair[]): Pair[] {
        begin();
        const how = writeQuery(query);
        const batch = asBatch(others).stage(Motion.NONE);
        let count;
        do count = ok(wasm.grz_grid_against(this.gridAt, batch, how, found, room(grz_pair.SIZE)));
        while (overflowed(count, grz_pair.SIZE));
        return readList(count, grz_pair.SIZE, Pair, readPair, out);
    }

    /** The `k` items that are nearest to a shape, by distance. */
    nearest(
        shape: Shape, k = 1, maxDistance = Infinity, query?: GridQuery, out?: Neighbour[],
    ): Neighbour[] {
        begin();
        const how = stageQuery(query, false);
        const most = Math.min(whole(k, "k", 0, Number.MAX_SAFE_INTEGER), this.#count);
        const reach = number(maxDistance, "maxDistance");
        overflowed(most, grz_neighbour.SIZE);
        const count = wasm.grz_grid_nearest(this.gridAt, stageShape(shape), reach, how, found, most);
        return readList(ok(count), grz_neighbour.SIZE, Neighbour, readNeighbour, out);
    }

    /** The first item that a shape hits on a move by (dx, dy). */
    sweep(mover: Shape, dx: number, dy: number, query?: GridQuery, out?: Impact): Impact | null {
        beginMove(dx, dy);
        const how = stageQuery(query, true);
        ok(wasm.grz_grid_sweep(this.gridAt, stageShape(mover), dx, dy, how, found, 1));
        return firstImpact(out);
    }

    sweepAll(mover: Shape, dx: number, dy: number, query?: GridQuery, out?: Impact[]): Impact[] {
        beginMove(dx, dy);
        const how = stageQuery(query, false);
        const shape = stageShape(mover);
        const each = grz_impact.SIZE;
        let count;
        do count = ok(wasm.grz_grid_sweep(this.gridAt, shape, dx, dy, how, found, room(each)));
        while (overflowed(count, each));
        return allImpacts(count, out);
    }

    /** The first item on the ray from (x, y) to (x + dx, y + dy). */
    ray(
        x: number, y: number, dx: number, dy: number, query?: GridQuery, out?: Impact,
    ): Impact | null {
        beginRay(x, y, dx, dy);
        const how = stageQuery(query, true);
        ok(wasm.grz_grid_ray(this.gridAt, x, y, dx, dy, how, found, 1));
        return firstImpact(out);
    }

    rayAll(
        x: number, y: number, dx: number, dy: number, query?: GridQuery, out?: Impact[],
    ): Impact[] {
        beginRay(x, y, dx, dy);
        const how = stageQuery(query, false);
        const each = grz_impact.SIZE;
        let count;
        do count = ok(wasm.grz_grid_ray(this.gridAt, x, y, dx, dy, how, found, room(each)));
        while (overflowed(count, each));
        return allImpacts(count, out);
    }

    /** Gives the memory back now, and not when the grid is collected. */
    free(): void {
        this.#block.free();
    }
}
