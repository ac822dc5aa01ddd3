// Where a call lays out its arguments: a bump allocator that the next call resets.
import { aligned, allocate, doubles, release } from "./heap.js";

const FIRST_SIZE = 65536;
let start = claim(FIRST_SIZE);
let end = start + FIRST_SIZE;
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
    if (outgrown.length > 0) releaseOutgrown();
}

function releaseOutgrown(): void {
    for (const [at, size] of outgrown.splice(0)) release(at, size);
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
    // Room for all of this call, since the next is likely to be the same.
    const larger = aligned(1.25 * (end - start + needed));
    top = claim(larger);
    outgrown.push([start, end - start]);
    start = top;
    end = start + larger;
}

export function take(bytes: number): number {
    if (bytes > end - top) enlarge(aligned(bytes));
    const at = top;
    top = (at + bytes + 7) & ~7;
    return at;
}

/** As take, but zeroed. For a struct, a loop is faster than fill(). */
export function blank(bytes: number): number {
    const at = take(bytes);
    const words = doubles;
    for (let i = at >> 3, last = top >> 3; i < last; i++) words[i] = 0;
    return at;
}
