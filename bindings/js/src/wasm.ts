// The core, instantiated as the module loads. package.sh exports the functions that src/ names.
import binary from "graze.wasm";
import { allocate, bytes, memory, release } from "./heap.js";
import type { Core } from "./raw.js";

/** See glue.h. */
interface Glue {
    grzj_world_create(out: number, options: number): number;
    grzj_canvas_connect(canvas: number): void;
    grzj_living_index(world: number, body: number): number;
}

/** @internal */
export const enum GRZJ {
    NOBODY = -1,
    REMOVED = -2,
}

/** What the core has drawn: x1, y1, x2, y2 and a colour for each line. */
export const drawn: number[] = [];

const env = {
    memory,
    grzj_allocate: (size: number) => allocate(size >>> 0),
    grzj_release: release,
    grzj_line: (x1: number, y1: number, x2: number, y2: number, color: number) =>
        drawn.push(x1, y1, x2, y2, color),
};

/** @internal */
export const wasm = new WebAssembly.Instance(new WebAssembly.Module(binary), { env })
    .exports as unknown as Core & Glue;

export function readText(at: number): string {
    return String.fromCharCode(...bytes.subarray(at, bytes.indexOf(0, at)));
}

export const version: string = readText(wasm.grz_version());
