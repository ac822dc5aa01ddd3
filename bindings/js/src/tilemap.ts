import { asBatch, type Batch, type Hits, Motion, readHits } from "./batch.js";
import { Block } from "./block.js";
import { checkKeys, flag, isList, number, whole, wrongType } from "./check.js";
import { isNumbers } from "./column.js";
import { GrazeError, ok } from "./error.js";
import { bytes, int32s, putAddress, view } from "./heap.js";
import { type Moved, type MoveOptions, outcomes, readMoved, readOutcomes } from "./move.js";
import { type Side, sideBit, stageMoveOptions } from "./move.js";
import { beginRay, isHit } from "./pair.js";
import { type Box, lengthOf, putRect, putVec, stageEach, type XY } from "./plain.js";
import { grz_cell, grz_hit, grz_impact, grz_move_options, grz_moved, grz_rect } from "./raw.js";
import { grz_shape, grz_tile, grz_tilemap, grz_touch } from "./raw.js";
import { found, overflowed, readList, result, room } from "./results.js";
import { begin, take } from "./scratch.js";
import { beginMove, type Shape, stageShape } from "./shape.js";
import { Cell, Impact, type Query, readCell, readImpact, readTouch } from "./structs.js";
import { type SweepOptions, type TileFields, type TileKind, Touch } from "./structs.js";
import { writeQuery, writeSweepOptions, writeTileFields } from "./structs.js";
import { wasm } from "./wasm.js";

/** How the cells of one value behave. A "floor" or a "ceiling" is `left` and `right` px thick. */
export interface Tile extends TileFields {
    /** For a tile that is partly filled: convex shapes inside it, from its top-left corner. */
    shapes?: readonly Shape[];
}

export interface TileMapOptions {
    /** An array of rows or, with `columns`, row after row in one array. They are copied. */
    cells: ArrayLike<number> | readonly ArrayLike<number>[];
    columns?: number;
    tileWidth: number;
    /** The width, if left out. */
    tileHeight?: number;
    /** By cell value; a value that has none is empty. Without it, all but 0 are solid. */
    tiles?: Readonly<Record<number, Tile | TileKind | undefined>>;
    /** The top-left corner of the first cell. */
    origin?: XY;
    /** The outside is empty, not solid. */
    open?: boolean;
}

export class TileImpact extends Impact {
    readonly cell = new Cell();
}

const OPTIONS = new Set(["cells", "columns", "tileWidth", "tileHeight", "tiles", "origin", "open"]);
const MOST_VALUES = 1 << 20;

function rowsOf({ cells, columns }: TileMapOptions): ArrayLike<unknown>[] {
    if (!isNumbers(cells)) throw wrongType("cells", "an array", cells);
    const all: unknown[] = Array.from<unknown>(cells);
    if (isList(cells) && all.every(isNumbers)) {
        const width = columns ?? all[0]?.length;
        const bad = all.findIndex((row) => row.length !== width);
        if (bad >= 0) throw new RangeError(`row ${bad} of the cells is not ${String(width)} long`);
        return all;
    }
    const width = whole(columns, "columns", 1, 0x7fffffff);
    if (all.length % width !== 0) {
        throw new RangeError(`${all.length} cells do not make whole rows of ${width}`);
    }
    const length = all.length / width;
    return Array.from({ length }, (_, row) => all.slice(row * width, (row + 1) * width));
}

function tableOf(tiles: TileMapOptions["tiles"]): { value: number; tile: Tile; count: number }[] {
    if (tiles !== undefined && typeof tiles !== "object") throw wrongType("tiles", "a table", tiles);
    return Object.entries(tiles ?? {}).map(([key, given]) => {
        const tile: Tile = typeof given === "object" ? { ...given } : { kind: given ?? "empty" };
        const value = whole(Number(key), `the key "${key}" of tiles`, 0, MOST_VALUES);
        return { value, tile, count: lengthOf(tile.shapes ?? [], "shapes") };
    });
}

export class TileMap {
    readonly #block: Block;
    readonly #columns: number;
    readonly #rows: number;

    constructor(options: TileMapOptions) {
        checkKeys(options, OPTIONS);
        const { tileWidth, tileHeight = tileWidth, tiles, origin, open = false } = options;
        const rows = rowsOf(options);
        const table = tableOf(tiles);
        this.#rows = rows.length;
        this.#columns = rows[0]?.length ?? 0;

        // The block holds the struct, the cells, the table, and the table's shapes.
        const tileCount = table.reduce((most, { value }) => Math.max(most, value + 1), 1);
        const shapeCount = table.reduce((sum, { count }) => sum + count, 0);
        const tableStart = grz_tilemap.SIZE + 8 * Math.ceil((this.#columns * this.#rows) / 2);
        const shapesStart = tableStart + tileCount * grz_tile.SIZE;
        const size = shapesStart + shapeCount * grz_shape.SIZE;
        this.#block = new Block(this, "tile map", size);
        const { at } = this.#block;
        bytes.fill(0, at, at + size);
        putAddress(at + grz_tilemap.cells, at + grz_tilemap.SIZE);
        view.setInt32(at + grz_tilemap.cell_bytes, 4, true);
        view.setInt32(at + grz_tilemap.columns, this.#columns, true);
        view.setInt32(at + grz_tilemap.rows, this.#rows, true);
        view.setFloat64(at + grz_tilemap.tile_width, number(tileWidth, "tileWidth"), true);
        view.setFloat64(at + grz_tilemap.tile_height, number(tileHeight, "tileHeight"), true);
        view.setUint8(at + grz_tilemap.open, flag(open, "open"));
        if (origin !== undefined) putVec(at + grz_tilemap.origin, origin, "origin");
        rows.forEach((values, row) => {
            for (let x = 0; x < this.#columns; x++) this.set(x, row, values[x] as number);
        });
        ok(wasm.grz_tilemap_check(at));
        if (tiles === undefined) return;

        let shapes = at + shapesStart;
        for (const { value, tile, count } of table) {
            const entry = writeTileFields(tile, at + tableStart + value * grz_tile.SIZE);
            if (count > 0) {
                stageEach(tile.shapes ?? [], count, grz_shape.SIZE, stageShape, shapes);
                putAddress(entry + grz_tile.shapes, shapes);
                view.setInt32(entry + grz_tile.shape_count, count, true);
                shapes += count * grz_shape.SIZE;
            }
            // As a table of one, so that an error can name the tile.
            putAddress(at + grz_tilemap.tiles, entry);
            view.setInt32(at + grz_tilemap.tile_count, 1, true);
            const status = wasm.grz_tilemap_check(at);
            if (status < 0) throw new GrazeError(status, `tile ${value}`);
        }
        putAddress(at + grz_tilemap.tiles, at + tableStart);
        view.setInt32(at + grz_tilemap.tile_count, tileCount, true);
    }

    /** @internal */
    get mapBlock(): Block {
        return this.#block;
    }

    get columns(): number {
        return this.#columns;
    }

    get rows(): number {
        return this.#rows;
    }

    #word(column: number, row: number): number {
        whole(column, "column", 0, this.#columns - 1);
        whole(row, "row", 0, this.#rows - 1);
        return ((this.#block.at + grz_tilemap.SIZE) >> 2) + row * this.#columns + column;
    }

    get(column: number, row: number): number {
        return (int32s[this.#word(column, row)] as number) >>> 0;
    }

    /** Changes a cell. It counts at once, in a world too. */
    set(column: number, row: number, value: number): void {
        int32s[this.#word(column, row)] = whole(value, "a cell", 0, 0xffffffff);
    }

    /** The cell at a point. */
    at(x: number, y: number, out?: Cell): Cell {
        ok(wasm.grz_tilemap_at(this.#block.at, number(x, "x"), number(y, "y"), found));
        return readCell(found, result(out, Cell));
    }

    /** Whether a shape overlaps anything solid. */
    overlap(shape: Shape): boolean {
        begin();
        return wasm.grz_tilemap_overlap(this.#block.at, stageShape(shape)) !== 0;
    }

    /** The tiles of every kind that a shape overlaps, in reading order. */
    cells(shape: Shape, out?: Cell[]): Cell[] {
        begin();
        const staged = stageShape(shape);
        let count;
        do count = ok(wasm.grz_tilemap_cells(this.#block.at, staged, found, room(grz_cell.SIZE)));
        while (overflowed(count, grz_cell.SIZE));
        return readList(count, grz_cell.SIZE, Cell, readCell, out);
    }

    /** The items of a batch that overlap anything solid. */
    hits(batch: Batch, query?: Query, out?: Hits): Hits {
        begin();
        const how = writeQuery(query);
        const items = asBatch(batch).stage(Motion.NONE);
        overflowed(batch.staged, grz_hit.SIZE);
        const count = wasm.grz_tilemap_hits(this.#block.at, items, how, found, batch.staged);
        return readHits(ok(count), out);
    }

    /** The first tile that a shape hits on a move by (dx, dy). */
    sweep(
        mover: Shape, dx: number, dy: number, options?: SweepOptions, out?: TileImpact,
    ): TileImpact | null {
        beginMove(dx, dy);
        const how = writeSweepOptions(options);
        const cell = found + grz_impact.SIZE;
        ok(wasm.grz_tilemap_sweep(this.#block.at, stageShape(mover), dx, dy, how, found, cell));
        return tileImpact(out);
    }

    /** The first tile on the ray from (x, y) to (x + dx, y + dy). */
    ray(x: number, y: number, dx: number, dy: number, out?: TileImpact): TileImpact | null {
        beginRay(x, y, dx, dy);
        ok(wasm.grz_tilemap_ray(this.#block.at, x, y, dx, dy, found, found + grz_impact.SIZE));
        return tileImpact(out);
    }

    /** Moves a rectangle by (dx, dy), or as far as it can go, and changes its x and y. */
    move(body: Box, dx: number, dy: number, options?: MoveOptions, out?: Moved): Moved {
        beginMove(dx, dy);
        const how = stageMoveOptions(options);
        const listing = view.getInt32(how + grz_move_options.touch_capacity, true) > 0;
        const rect = take(grz_rect.SIZE);
        const moved = take(grz_moved.SIZE);
        do {
            putRect(rect, body, "body");
            if (listing) {
                putAddress(how + grz_move_options.touches, found);
                view.setInt32(how + grz_move_options.touch_capacity, room(grz_touch.SIZE), true);
            }
            ok(wasm.grz_move(rect, dx, dy, this.#block.at, how, moved));
        } while (overflowed(view.getInt32(moved + grz_moved.touch_count, true), grz_touch.SIZE));
        return finishMove(body, rect, moved, out);
    }

    /** The classic console rule: the whole step if the body is free there, or else one axis. */
    step(body: Box, dx: number, dy: number, out?: Moved): Moved {
        beginMove(dx, dy);
        const rect = putRect(take(grz_rect.SIZE), body, "body");
        const moved = take(grz_moved.SIZE);
        ok(wasm.grz_step(rect, dx, dy, this.#block.at, moved));
        return finishMove(body, rect, moved, out);
    }

    /** What a rectangle stands on, leans on, or has right above it. */
    probe(body: Box, side: Side, options?: MoveOptions, out?: Touch): Touch | null {
        begin();
        const how = stageMoveOptions(options);
        const rect = putRect(take(grz_rect.SIZE), body, "body");
        view.setInt32(how + grz_move_options.touch_capacity, 0, true);
        ok(wasm.grz_probe(rect, sideBit(side), this.#block.at, how, found));
        return bytes[found + grz_touch.hit] ? readTouch(found, result(out, Touch)) : null;
    }

    /** Moves each box of a batch by its velocity. Returns the `Outcome` bits of each. */
    moveBatch(bodies: Batch, options?: Omit<MoveOptions, "touches">, out?: Uint8Array): Uint8Array {
        begin();
        const how = stageMoveOptions(options);
        if (view.getInt32(how + grz_move_options.touch_capacity, true) > 0) {
            throw new TypeError("a move of a batch lists no touches");
        }
        const batch = asBatch(bodies).stageToChange(bodies.position, Motion.VELOCITY);
        const bits = outcomes(out, bodies.staged);
        const at = take(bodies.staged);
        ok(wasm.grz_move_batch(batch, this.#block.at, how, at));
        bodies.copyBack(bodies.position);
        return readOutcomes(at, bodies.staged, bits);
    }

    /** Gives the memory back now, and not when the map is collected. */
    free(): void {
        this.#block.free();
    }
}

function tileImpact(out: TileImpact | undefined): TileImpact | null {
    if (!isHit(found)) return null;
    const impact = readImpact(found, result(out, TileImpact));
    readCell(found + grz_impact.SIZE, impact.cell);
    return impact;
}

function finishMove(body: Box, rect: number, at: number, out: Moved | undefined): Moved {
    const x = view.getFloat64(rect + grz_rect.x, true);
    const y = view.getFloat64(rect + grz_rect.y, true);
    const moved = readMoved(at, out);
    body.x = x;
    body.y = y;
    return moved;
}
