// Results on their way out: into new objects, or into those that the caller gave as `out`.
import { instance, item, list } from "./check.js";
import { release, view } from "./heap.js";
import { claim } from "./scratch.js";

const MOST_RESULTS = 1 << 24;

let size = 65536;
/** Where the core lists what it finds. */
export let found = claim(size);

export function room(each: number): number {
    return Math.floor(size / each);
}

/** If a list did not fit, makes room for it. The query must then run again. */
export function overflowed(count: number, each: number): boolean {
    if (count * each <= size) return false;
    if (count > MOST_RESULTS) throw new RangeError(`${count} results are too many to list`);
    const larger = Math.ceil(count * 1.25) * each;
    const at = claim(larger);
    release(found, size);
    found = at;
    size = larger;
    return true;
}

export function result<T>(out: T | undefined, type: new () => T): T {
    return out === undefined ? new type() : instance(out, "out", type);
}

/** Setting `length` would give the array's storage up, to be allocated again by the next call. */
export function truncate<T>(out: T[], count: number): T[] {
    while (out.length > count) out.pop();
    return out;
}

export function array<T>(out: T[] | undefined): T[] {
    return out === undefined ? [] : (list(out, "out") as T[]);
}

/** The objects that each `out` array has had, for when it grows again. */
const spares = new WeakMap<object, unknown[]>();

export function readList<T>(
    count: number,
    each: number,
    type: new () => T,
    read: (at: number, out: T) => unknown,
    out: T[] | undefined,
): T[] {
    const results = array(out);
    let objects = out ? spares.get(out) : results;
    if (!objects) spares.set(results, (objects = []));
    for (let i = 0; i < count; i++) {
        if (!(objects[i] instanceof type)) objects[i] = new type();
        read(found + i * each, (results[i] = item(objects, i) as T));
    }
    return truncate(results, count);
}

export function readIndices(count: number, each: number, out: number[] | undefined): number[] {
    const indices = array(out);
    for (let i = 0; i < count; i++) indices[i] = view.getInt32(found + i * each, true);
    return truncate(indices, count);
}
