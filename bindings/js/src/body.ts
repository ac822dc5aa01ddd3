import { GrazeError, ok } from "./error.js";
import { view } from "./heap.js";
import type { Mask } from "./mask.js";
import { GRZ, grz_body_info, grz_shape, grz_vec } from "./raw.js";
import { found, result } from "./results.js";
import type { Roster } from "./roster.js";
import { Shape } from "./shape.js";
import { wasm } from "./wasm.js";

/** A body of a world, which `world.add` makes. It is the same object after a rollback. */
export class Body<T = unknown> {
    /** The game's own object. */
    data: T;
    readonly #roster: Roster<T>;
    readonly #handle: bigint;
    readonly #index: number;
    /** Those of its shape or its parts. The array is replaced, and never changed. @internal */
    masks: readonly Mask[] = [];

    /** @internal */
    constructor(roster: Roster<T>, handle: bigint, data: T) {
        this.data = data;
        this.#roster = roster;
        this.#handle = handle;
        this.#index = wasm.grz_body_index(handle);
    }

    /** A small number that orders all results. A new body takes the lowest that is free. */
    get index(): number {
        return this.#index;
    }

    /** Whether it is in its world. */
    get alive(): boolean {
        return this.#roster.living[this.#index] === this;
    }

    get x(): number {
        return view.getFloat64(this.#position() + grz_vec.x, true);
    }

    get y(): number {
        return view.getFloat64(this.#position() + grz_vec.y, true);
    }

    get angle(): number {
        return view.getFloat64(this.info(found) + grz_body_info.angle, true);
    }

    /** A copy of its shape as it lies in the world; the bounds, if it has parts. */
    shape(out?: Shape): Shape {
        const at = this.info(found) + grz_body_info.shape;
        const mask = this.#roster.maskAt(view.getInt32(at + grz_shape.mask, true), this);
        return result(out, Shape).read(at, mask);
    }

    #position(): number {
        ok(wasm.grz_world_position_ptr(this.#roster.world, this.handleIn(this.#roster), found));
        return found;
    }

    /** @internal */
    info(at: number): number {
        ok(wasm.grz_world_get(this.#roster.world, this.handleIn(this.#roster), at));
        return at;
    }

    /** @internal */
    get handle(): bigint {
        return this.#handle;
    }

    /** @internal */
    isOf(roster: Roster<T>): boolean {
        return roster === this.#roster;
    }

    /** The core cannot tell: worlds give out the same handles, as does a replayed tick. @internal */
    handleIn(roster: Roster<T>): bigint {
        if (!this.isOf(roster)) throw new Error("the body is of another world");
        if (!this.alive) throw new GrazeError(GRZ.ERROR_STALE);
        return this.#handle;
    }
}
