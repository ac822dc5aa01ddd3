// The wasm's memory, and a first-fit allocator over it. Growing the memory empties every view of it,
// so the views here are the only ones, and none is ever handed to a user.

const PAGE = 65536;
const STATIC_PAGES = 8; // the stack and the constants; instantiation fails if they need more
const MOST_PAGES = 32767; // so that an address is a positive int32
const ALIGNMENT = 16;

/** @internal */
export const memory = new WebAssembly.Memory({ initial: STATIC_PAGES });
export let view = new DataView(memory.buffer);
export let bytes = new Uint8Array(memory.buffer);
export let int16s = new Int16Array(memory.buffer);
export let int32s = new Int32Array(memory.buffer);
export let floats = new Float32Array(memory.buffer);
export let doubles = new Float64Array(memory.buffer);

/** The free stretches, by rising address. No two touch. */
const gaps: { start: number; end: number }[] = [];

export function aligned(size: number): number {
    return Math.ceil(size / ALIGNMENT) * ALIGNMENT;
}

function grow(size: number): boolean {
    const end = bytes.length;
    const needed = Math.ceil(size / PAGE);
    const spare = MOST_PAGES - end / PAGE;
    if (needed > spare) return false;
    try {
        memory.grow(Math.min(Math.max(needed, Math.ceil(end / PAGE / 4)), spare));
    } catch {
        return false; // a world's allocator must not throw through C
    }
    view = new DataView(memory.buffer);
    bytes = new Uint8Array(memory.buffer);
    int16s = new Int16Array(memory.buffer);
    int32s = new Int32Array(memory.buffer);
    floats = new Float32Array(memory.buffer);
    doubles = new Float64Array(memory.buffer);
    release(end, bytes.length - end);
    return true;
}

/** Returns 0 if there is no room. */
export function allocate(size: number): number {
    const needed = aligned(size);
    const gap = gaps.find(({ start, end }) => end - start >= needed);
    if (!gap) return grow(needed) ? allocate(size) : 0;
    gap.start += needed;
    if (gap.start === gap.end) gaps.splice(gaps.indexOf(gap), 1);
    return gap.start - needed;
}

export function release(start: number, size: number): void {
    const freed = { start, end: start + aligned(size) };
    const later = gaps.findIndex((gap) => gap.start > start);
    let index = later < 0 ? gaps.length : later;
    const [before, after] = [gaps[index - 1], gaps[index]];
    if (after?.start === freed.end) {
        freed.end = after.end;
        gaps.splice(index, 1);
    }
    if (before?.end === start) {
        freed.start = before.start;
        gaps.splice(--index, 1);
    }
    gaps.splice(index, 0, freed);
}

/** The bytes of WebAssembly memory that are in use, and those that are reserved. */
export function memoryUsage(): { used: number; reserved: number } {
    const unused = gaps.reduce((sum, { start, end }) => sum + end - start, 0);
    return { used: bytes.length - unused, reserved: bytes.length };
}

/** As a function, so that `view` is read after whatever made the address has grown the memory. */
export function putAddress(at: number, address: number): void {
    view.setInt32(at, address, true);
}
