// What a world keeps on JavaScript's side: a Body for each handle, and the masks that they borrow.
import { Block, weigh } from "./block.js";
import { Body } from "./body.js";
import { instance } from "./check.js";
import { ok } from "./error.js";
import { bytes, putAddress, view } from "./heap.js";
import type { Mask } from "./mask.js";
import { found, overflowed, room } from "./results.js";
import { begin, take } from "./scratch.js";
import { GRZJ, wasm } from "./wasm.js";

/** What a snapshot's bytes cannot hold. */
interface Keepsake<T> {
    bodies: Map<bigint, { body: Body<T>; masks: readonly Mask[] }>;
    list: readonly Mask[];
}

const keepsakes = new WeakMap<Uint8Array, Keepsake<unknown>>();
const HANDLE_SIZE = 8;
const BYTES_PER_BODY = 1400; // roughly, with its pairs

function destroyWorld(at: number): void {
    wasm.grz_world_destroy(view.getInt32(at, true));
}

export class Roster<T> {
    /** Holds the address of the C world. */
    readonly block: Block;
    /** By index. */
    living: (Body<T> | undefined)[] = [];
    /** Removed since the last step, whose exits will still name them. */
    readonly removed = new Map<bigint, Body<T>>();
    readonly #listed: readonly Mask[];
    #weighed = 256;

    constructor(options: number, listed: readonly Mask[]) {
        this.block = new Block(this, "world", 4);
        ok(wasm.grzj_world_create(this.block.at, options));
        this.block.destroy = destroyWorld;
        weigh(this, this.#weighed * BYTES_PER_BODY);
        this.#listed = listed;
        for (const mask of listed) this.block.borrow(mask.block);
    }

    get world(): number {
        return view.getInt32(this.block.at, true);
    }

    handleOf(body: Body<T>): bigint {
        return instance(body, "a body", Body<T>).handleIn(this);
    }

    enrol(handle: bigint, data: T): Body<T> {
        const body = new Body(this, handle, data);
        this.living[body.index] = body;
        if (body.index > this.#weighed) weigh(this, (this.#weighed *= 2) * BYTES_PER_BODY);
        return body;
    }

    dismiss(body: Body<T>): void {
        this.living[body.index] = undefined;
        this.removed.set(body.handle, body);
        this.setMasks(body, []);
    }

    setMasks(body: Body<T>, masks: readonly Mask[]): void {
        for (const mask of masks) this.block.borrow(mask.block);
        for (const mask of body.masks) this.block.giveBack(mask.block);
        body.masks = masks;
    }

    maskAt(address: number, body: Body<T>): Mask | null {
        if (address === 0) return null;
        return [...body.masks, ...this.#listed].find((mask) => mask.block.at === address) ?? null;
    }

    /** The body whose handle lies at an address. */
    bodyAt(at: number): Body<T> | null {
        const index: GRZJ = wasm.grzj_living_index(this.world, at);
        if (index === GRZJ.NOBODY) return null;
        if (index !== GRZJ.REMOVED) return this.living[index] ?? null;
        const handle = view.getBigUint64(at, true);
        return this.removed.get(handle) ?? new Body(this, handle, undefined as T);
    }

    /** A snapshot names a mask by its place in a list. This one depends only on the world's state, so
     * worlds that agree have the same hash. */
    listMasks(): Mask[] {
        const masks = new Set(this.#listed);
        for (const body of this.living) body?.masks.forEach((mask) => masks.add(mask));
        return [...masks];
    }

    /** Runs a call that needs the list of masks. */
    withMasks<R>(masks: readonly Mask[], call: (world: number) => R): R {
        const list = take(4 * masks.length);
        masks.forEach((mask, i) => {
            putAddress(list + 4 * i, mask.block.at);
        });
        ok(wasm.grz_world_set_masks(this.world, list, masks.length));
        try {
            return call(this.world);
        } finally {
            wasm.grz_world_set_masks(this.world, 0, 0);
        }
    }

    #everyone(): Keepsake<T>["bodies"] {
        const bodies = [...this.living, ...this.removed.values()].filter((body) => !!body);
        return new Map(bodies.map((body) => [body.handle, { body, masks: body.masks }]));
    }

    snapshot(): Uint8Array {
        begin();
        const list = this.listMasks();
        const snapshot = this.withMasks(list, (world) => {
            const size = wasm.grz_world_snapshot_bytes(world);
            const at = take(size);
            ok(wasm.grz_world_snapshot(world, at, size));
            return bytes.slice(at, at + size);
        });
        keepsakes.set(snapshot, { bodies: this.#everyone(), list });
        return snapshot;
    }

    restore(snapshot: Uint8Array): void {
        begin();
        const kept = keepsakes.get(snapshot) as Keepsake<T> | undefined;
        const size = instance(snapshot, "a snapshot", Uint8Array).length;
        const at = take(size);
        bytes.set(snapshot, at);
        ok(this.withMasks(kept?.list ?? this.#listed, (world) => wasm.grz_world_restore(world, at, size)));

        // Bare bytes use no mask but those listed, and bring no objects: bodies keep those they have.
        const known = kept?.bodies ?? this.#everyone();
        const before = this.living;
        const borrowed = before.flatMap((body) => body?.masks ?? []);
        before.forEach((body) => body && (body.masks = []));
        this.living = [];
        this.removed.clear();
        for (const [handle, { body, masks }] of known) {
            const own = body.isOf(this) ? body : new Body(this, handle, body.data);
            if (!wasm.grz_world_has(this.world, handle)) {
                if (kept) this.removed.set(handle, own);
                continue;
            }
            this.living[own.index] = own;
            this.setMasks(own, kept ? masks : []);
        }
        for (const mask of borrowed) this.block.giveBack(mask.block);
        if (!kept) this.#enrolStrangers();
    }

    #enrolStrangers(): void {
        let count;
        do count = ok(wasm.grz_world_bodies(this.world, found, room(HANDLE_SIZE)));
        while (overflowed(count, HANDLE_SIZE));
        for (let at = found; at < found + count * HANDLE_SIZE; at += HANDLE_SIZE) {
            if (!this.bodyAt(at)) this.enrol(view.getBigUint64(at, true), undefined as T);
        }
    }
}
