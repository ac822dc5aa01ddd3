// Where a call lays out its arguments: a bump allocator that the next call resets.
import { aligned, allocate, doubles, release } from "./heap.js";

let size = 65536;
let start = claim(size);
let top = start;
let holds = 0;
/** Areas that a call outgrew, and may still be using. */
const outgrown: [start: number, size: number][] = [];

export function claim(bytes: number): number {
    const at = allocate(bytes);
    if (at === 0) throw new RangeError(`there is no room for ${bytes} bytes; free() what is unused`);
    return at;
}

/** Starts a call. */
export function begin(): void {
    if (holds > 0) return;
    top = start;
    for (let area = outgrown.pop(); area; area = outgrown.pop()) release(area[0], area[1]);
}

/** Reading a caller's object may run a getter, which may call Graze. Until letGo, such calls leave
 * alone what has been laid out. */
export function hold(): void {
    holds++;
}

export function letGo(): void {
    holds--;
}

export function checkNotHeld(): void {
    if (holds > 0) throw new Error("this cannot be done while Graze reads another call's arguments");
}

function enlarge(needed: number): void {
    const larger = 2 * size + needed;
    top = claim(larger);
    outgrown.push([start, size]);
    start = top;
    size = larger;
}

export function take(bytes: number): number {
    const needed = aligned(bytes);
    if (top + needed > start + size) enlarge(needed);
    const at = top;
    top += needed;
    return at;
}

/** As take, but zeroed. For a struct, a loop is faster than fill(). */
export function blank(bytes: number): number {
    const at = take(bytes);
    const words = doubles;
    for (let i = at >> 3, end = (at + bytes + 7) >> 3; i < end; i++) words[i] = 0;
    return at;
}
