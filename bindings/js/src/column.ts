// A column of a batch. The wasm cannot see JavaScript's arrays, so each call copies them in, and
// copies back those that it changes.
import { bits, isList, wrongType } from "./check.js";
import { ok } from "./error.js";
import { doubles, floats, int16s, int32s } from "./heap.js";
import { GRZ } from "./raw.js";
import { take } from "./scratch.js";
import { wasm } from "./wasm.js";

export type Numbers =
    | number[]
    | Float64Array
    | Float32Array
    | Int32Array
    | Uint32Array
    | Int16Array
    | Uint16Array
    | Int8Array
    | Uint8Array
    | Uint8ClampedArray;

/** A number for each item, or one for them all. */
export type Column = Numbers | number;

/** What a column holds, which decides how it is stored. @internal */
export const enum Holds {
    FLOATS,
    FIXED,
    BITS,
}

export function isNumbers(value: unknown): value is Numbers {
    return isList(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @internal */
export class StagedColumn {
    readonly #type: GRZ;
    readonly #stride: number;
    /** It holds bits, in an array that could hold anything else too. */
    readonly #checksBits: boolean;
    #at = 0;

    constructor(
        readonly name: string,
        readonly values: Column,
        /** Of its grz_column, in the struct that has it. */
        readonly offset: number,
        holds: Holds,
    ) {
        if (typeof values !== "number" && !isNumbers(values)) {
            throw wrongType(name, "an array, a typed array or a number", values);
        }
        if (holds === Holds.FLOATS || (holds === Holds.FIXED && typeof values === "number")) {
            this.#type = values instanceof Float32Array ? GRZ.TYPE_FLOAT : GRZ.TYPE_DOUBLE;
        } else if (holds === Holds.BITS || values instanceof Int32Array) {
            this.#type = GRZ.TYPE_INT32;
        } else if (values instanceof Int16Array) {
            this.#type = GRZ.TYPE_INT16;
        } else {
            throw wrongType(name, "an Int32Array or an Int16Array in this format", values);
        }
        this.#checksBits =
            holds === Holds.BITS &&
            (isList(values) || values instanceof Float64Array || values instanceof Float32Array);
        this.#stride = this.#heap().BYTES_PER_ELEMENT;
    }

    #heap(): Float64Array | Float32Array | Int32Array | Int16Array {
        if (this.#type === GRZ.TYPE_DOUBLE) return doubles;
        if (this.#type === GRZ.TYPE_FLOAT) return floats;
        return this.#type === GRZ.TYPE_INT32 ? int32s : int16s;
    }

    /** With `exact`, the array must have just `count` items; otherwise at least that many. */
    stage(struct: number, count: number, exact: boolean): void {
        const { values } = this;
        if (typeof values === "number") {
            if (this.#type === GRZ.TYPE_INT32) this.#repeat(struct, values, count);
            else ok(wasm.grz_column_same(struct + this.offset, values));
            return;
        }
        const { length } = values;
        if (exact ? length !== count : length < count) {
            throw new RangeError(`${this.name} has ${length} items, and the batch has ${count}`);
        }
        // set() is several times as fast as a loop, but copying a part would need a new subarray.
        const whole = !isList(values) && length <= 4 * count && length > 0 && !this.#checksBits;
        this.#at = take((whole ? length : count) * this.#stride);
        const first = this.#at / this.#stride;
        if (whole) this.#heap().set(values, first);
        else if (this.#checksBits) copyBits(values, first, count, this.name);
        else if (this.#type !== GRZ.TYPE_DOUBLE) copy(values, 0, this.#heap(), first, count);
        else if (values instanceof Float64Array) copyDoubles(values, 0, doubles, first, count);
        else copyList(values, first, count, this.name);
        ok(wasm.grz_column_at(struct + this.offset, this.#at, this.#stride, this.#type));
    }

    /** In C, one value of 0 for all items would mean that there is no such column. */
    #repeat(struct: number, value: number, count: number): void {
        const at = take(4 * count);
        int32s.fill(bits(value, this.name), at >> 2, (at >> 2) + count);
        ok(wasm.grz_column_at(struct + this.offset, at, 4, GRZ.TYPE_INT32));
    }

    checkWritable(): void {
        const { values } = this;
        const fits = this.#type !== GRZ.TYPE_DOUBLE || isList(values) || values instanceof Float64Array;
        if (typeof values === "number" || !fits) {
            throw new TypeError(
                `this call writes to ${this.name}, so it must be an array that holds fractions, ` +
                    'or the batch must have a format such as "integer"',
            );
        }
    }

    copyBack(count: number): void {
        const { values } = this;
        const first = this.#at / this.#stride;
        if (values instanceof Float64Array) copyDoubles(doubles, first, values, 0, count);
        else if (typeof values !== "number") copy(this.#heap(), first, values, 0, count);
    }
}

function copyBits(from: Numbers, first: number, count: number, name: string): void {
    for (let i = 0; i < count; i++) int32s[first + i] = bits(from[i], name);
}

// The same loop three times: one that has seen many kinds of array boxes each number that it copies.

function copy(from: Numbers, start: number, to: Numbers, first: number, count: number): void {
    for (let i = 0; i < count; i++) to[first + i] = from[start + i] as number;
}

function copyDoubles(
    from: Float64Array, start: number, to: Float64Array, first: number, count: number,
): void {
    for (let i = 0; i < count; i++) to[first + i] = from[start + i] as number;
}

function copyList(from: Numbers, first: number, count: number, name: string): void {
    const to = doubles;
    for (let i = 0; i < count; i++) {
        const value = from[i];
        if (typeof value !== "number") throw wrongType(`${name}[${i}]`, "a number", value);
        to[first + i] = value;
    }
}
