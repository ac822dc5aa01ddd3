// One shape against many items that lie in the game's own arrays.
import { checkKeys, choice, instance, list, whole } from "./check.js";
import { type Column, Holds, type Numbers, StagedColumn } from "./column.js";
import { GrazeError, ok } from "./error.js";
import { putAddress, view } from "./heap.js";
import { putVec, type XY } from "./plain.js";
import { GRZ, grz_batch, grz_batch_extras, grz_hit, grz_shape, grz_timed_hit } from "./raw.js";
import { found, overflowed, readList, result, room, truncate } from "./results.js";
import { begin, blank, hold, letGo, take } from "./scratch.js";
import { beginMove, beginShape, Shape, stageShape, stageShapes } from "./shape.js";
import { ANGLE_UNIT_NAMES, type AngleUnit, type Format, FORMAT_NAMES } from "./structs.js";
import { type Query, readTimedHit, TimedHit, writeQuery } from "./structs.js";
import { wasm } from "./wasm.js";

interface CommonColumns {
    x: Numbers;
    y: Column;
    /** How many items are in use. Without it, all are, and the arrays must be of one length. */
    count?: number;
    /** Layer bits. An item with none is a dead slot. */
    layers?: Column;
    /** Added to every position. */
    origin?: XY;
    /** For fixed-point or whole numbers, in an Int32Array or an Int16Array. */
    format?: Format;
    /** For items in motion, give the previous position or the velocity. */
    previousX?: Column;
    previousY?: Column;
    velocityX?: Column;
    velocityY?: Column;
    scaleX?: Column;
    scaleY?: Column;
    /** Adds to the graze distance of a query that sets `itemGraze`. */
    graze?: Column;
}

interface RotatedColumns {
    angle?: Column;
    angleUnit?: AngleUnit;
}

/** Circles by their centres, boxes by their top-left corners, or shapes placed at x, y. */
export type Columns = CommonColumns &
    (
        | { radius: Column }
        | { width: Column; height: Column }
        | ({ shape: Shape } & RotatedColumns)
        | ({ shapes: readonly Shape[]; shapeIndex: Column } & RotatedColumns)
    );

const COMMON = ["x", "y", "count", "layers", "origin", "format", "scaleX", "scaleY", "graze"];
const MOTION = ["previousX", "previousY", "velocityX", "velocityY"];
const KINDS = [
    { kind: GRZ.CIRCLES, needs: ["radius"], takes: [] },
    { kind: GRZ.BOXES, needs: ["width", "height"], takes: [] },
    { kind: GRZ.SHAPES, needs: ["shape"], takes: ["angle", "angleUnit"] },
    { kind: GRZ.SHAPES, needs: ["shapes", "shapeIndex"], takes: ["angle", "angleUnit"] },
];
const MOST_ITEMS = 1 << 24;

/** Which of a batch's columns of motion a call needs. @internal */
export const enum Motion {
    NONE,
    PATH,
    VELOCITY,
}

/** The indices of the items that hit a shape, and of those that only grazed it. */
export class Hits {
    readonly hits: number[] = [];
    readonly grazes: number[] = [];
}

export function readHits(count: number, out: Hits | undefined): Hits {
    const both = result(out, Hits);
    let hits = 0;
    let grazes = 0;
    for (let at = found; hits + grazes < count; at += grz_hit.SIZE) {
        const index = view.getInt32(at + grz_hit.index, true);
        const kind: GRZ = view.getInt32(at + grz_hit.kind, true);
        if (kind === GRZ.HIT) both.hits[hits++] = index;
        else both.grazes[grazes++] = index;
    }
    truncate(both.hits, hits);
    truncate(both.grazes, grazes);
    return both;
}

function stageColumns(columns: StagedColumn[], at: number, count: number, exact: boolean): void {
    for (const column of columns) column.stage(at, count, exact);
}

/** A view of the game's arrays. Each query sees them as they are then. */
export class Batch {
    readonly #x: Numbers;
    readonly #kind: number;
    readonly #format: number;
    readonly #angleUnit: number;
    readonly #origin: XY | undefined;
    readonly #shape: Shape | undefined;
    readonly #columns: StagedColumn[];
    readonly #extras: StagedColumn[];
    readonly #path: StagedColumn[];
    readonly #optionColumns: Record<string, StagedColumn> = {};
    /** @internal */ readonly shapes: readonly Shape[] | undefined;
    /** @internal */ readonly holds: Holds;
    /** @internal */ readonly position: StagedColumn[];
    /** @internal */ velocity: StagedColumn[];
    /** @internal */ used: number | undefined;
    /** The count when it was last staged. @internal */ staged = 0;

    constructor(columns: Columns) {
        const given = { ...columns } as Record<string, unknown>;
        const form = KINDS.find(({ needs }) => needs.every((key) => given[key] !== undefined));
        if (!form) {
            throw new TypeError(
                "a batch needs radius, width and height, shape, or shapes and shapeIndex",
            );
        }
        checkKeys(given, new Set([...COMMON, ...form.needs, ...form.takes, ...MOTION]));
        this.#kind = form.kind;
        this.#format = choice(given.format ?? "float", "format", FORMAT_NAMES);
        this.#angleUnit = choice(given.angleUnit ?? "degrees", "angleUnit", ANGLE_UNIT_NAMES);
        this.#origin = columns.origin;
        this.#shape = "shape" in columns ? instance(columns.shape, "shape", Shape) : undefined;
        this.shapes = "shapes" in columns ? [...list(columns.shapes, "shapes")] : undefined;
        this.holds = (given.format ?? "float") === "float" ? Holds.FLOATS : Holds.FIXED;

        const column = ([name, offset]: [string, number]): StagedColumn => {
            const holds = name === "layers" || name === "shapeIndex" ? Holds.BITS : this.holds;
            return new StagedColumn(name, given[name] as Column, offset, holds);
        };
        const optional = (offsets: Record<string, number>): StagedColumn[] =>
            Object.entries(offsets).filter(([name]) => given[name] !== undefined).map(column);
        const pair = (offsets: Record<string, number>): StagedColumn[] =>
            optional(offsets).length > 0 ? Object.entries(offsets).map(column) : [];

        if (typeof given.x === "number") throw new TypeError("x must be an array");
        this.#x = columns.x;
        this.position = [column(["x", grz_batch.x]), column(["y", grz_batch.y])];
        this.velocity = pair({ velocityX: grz_batch.velocity_x, velocityY: grz_batch.velocity_y });
        this.#path = pair({ previousX: grz_batch.previous_x, previousY: grz_batch.previous_y });
        if (this.#path.length === 0) {
            this.#path = this.velocity;
        } else if (this.velocity.length > 0) {
            throw new TypeError("a batch takes a previous position or a velocity, not both");
        }
        this.#columns = this.position.concat(
            optional({
                radius: grz_batch.radius,
                width: grz_batch.width,
                height: grz_batch.height,
                layers: grz_batch.layers,
                angle: grz_batch.angle,
            }),
        );
        this.#extras = optional({
            shapeIndex: grz_batch_extras.shape_index,
            scaleX: grz_batch_extras.scale_x,
            scaleY: grz_batch_extras.scale_y,
            graze: grz_batch_extras.graze,
        });
        if (columns.count !== undefined) this.used = whole(columns.count, "count", 0, MOST_ITEMS);
    }

    /** How many items are in use, from the start of the arrays. */
    get count(): number {
        return this.used ?? this.#x.length;
    }

    set count(count: number) {
        this.used = whole(count, "count", 0, MOST_ITEMS);
    }

    /** The items that hit a shape, and those within the query's `graze` of it. */
    test(shape: Shape, query?: Query, out?: Hits): Hits {
        begin();
        const how = writeQuery(query);
        const batch = this.stage(Motion.NONE);
        overflowed(this.staged, grz_hit.SIZE);
        const count = wasm.grz_batch_hits(batch, stageShape(shape), how, found, this.staged);
        return readHits(ok(count), out);
    }

    /** As `test`, by time, over the tick in which the items moved and the shape came by (dx, dy). */
    sweep(shape: Shape, dx = 0, dy = 0, query?: Query, out?: TimedHit[]): TimedHit[] {
        beginMove(dx, dy);
        const how = writeQuery(query);
        const batch = this.stage(Motion.PATH);
        const target = stageShape(shape);
        const each = grz_timed_hit.SIZE;
        let count;
        do count = ok(wasm.grz_batch_sweep(batch, target, dx, dy, how, found, room(each)));
        while (overflowed(count, each));
        return readList(count, each, TimedHit, readTimedHit, out);
    }

    /** One item as a shape. */
    item(index: number, out?: Shape): Shape {
        const at = beginShape();
        const batch = this.stage(Motion.NONE);
        ok(wasm.grz_batch_item(at, batch, whole(index, "index", 0, this.staged - 1)));
        const address = view.getInt32(at + grz_shape.mask, true);
        const mask = this.shapes?.find((shape) => shape.mask?.block.at === address)?.mask;
        return result(out, Shape).read(at, mask ?? null);
    }

    /** An item with NaN or a value past the limits hits nothing. This throws for the first. */
    check(): void {
        begin();
        const index = take(4);
        const status = wasm.grz_batch_check(this.stage(Motion.PATH), index);
        const bad = view.getInt32(index, true);
        if (status < 0) throw new GrazeError(status, bad < 0 ? undefined : `item ${bad}`);
    }

    /** Lays the batch out. Its table of shapes goes to `table`, if that must last. @internal */
    stage(motion: Motion, table = 0): number {
        const at = blank(grz_batch.SIZE);
        hold();
        try {
            const count = whole(this.count, "count", 0, MOST_ITEMS);
            const exact = this.used === undefined;
            view.setInt32(at + grz_batch.count, count, true);
            view.setInt32(at + grz_batch.kind, this.#kind, true);
            view.setInt32(at + grz_batch.format, this.#format, true);
            view.setInt32(at + grz_batch.angle_unit, this.#angleUnit, true);
            if (this.#origin) putVec(at + grz_batch.origin, this.#origin, "origin");
            if (this.#shape) putAddress(at + grz_batch.shape, stageShape(this.#shape));
            stageColumns(this.#columns, at, count, exact);
            if (motion === Motion.PATH) stageColumns(this.#path, at, count, exact);
            if (motion === Motion.VELOCITY) stageColumns(this.velocity, at, count, exact);
            if (this.#extras.length > 0) {
                const extras = blank(grz_batch_extras.SIZE);
                putAddress(at + grz_batch.extras, extras);
                stageColumns(this.#extras, extras, count, exact);
                if (this.shapes) makeTable(extras + grz_batch_extras.shapes, this.shapes, table);
            }
            this.staged = count;
        } finally {
            letGo();
        }
        return at;
    }

    /** As `stage`, for a call that changes `columns` and is followed by `copyBack`. @internal */
    stageToChange(columns: StagedColumn[], motion: Motion): number {
        if (motion === Motion.VELOCITY && this.velocity.length === 0) {
            throw new TypeError("this call needs a batch with velocityX and velocityY");
        }
        for (const column of columns) column.checkWritable();
        return this.stage(motion);
    }

    /** A column from a call's options. It is kept, so that the next call makes no garbage. @internal */
    optionColumn(name: string, values: Column, offset: number, holds: Holds): StagedColumn {
        const kept = this.#optionColumns[name];
        if (kept && kept.values === values) return kept;
        return (this.#optionColumns[name] = new StagedColumn(name, values, offset, holds));
    }

    /** @internal */
    copyBack(columns: StagedColumn[]): void {
        for (const column of columns) column.copyBack(this.staged);
    }
}

function makeTable(out: number, shapes: readonly Shape[], memory: number): void {
    const size = wasm.grz_shape_table_bytes(shapes.length);
    const staged = stageShapes(shapes, shapes.length);
    ok(wasm.grz_shape_table_make(out, staged, shapes.length, memory || take(size), size));
}

export function asBatch(batch: Batch): Batch {
    return instance(batch, "a batch", Batch);
}
