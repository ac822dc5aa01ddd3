// The options and results of Move, whose calls are TileMap's.
import { choice, flag, item, list, notZero } from "./check.js";
import { bytes, putAddress, view } from "./heap.js";
import { lengthOf, stageEach } from "./plain.js";
import { GRZ, grz_move_options, grz_moved, grz_solid, grz_touch } from "./raw.js";
import { readList, result } from "./results.js";
import { blank, hold, letGo } from "./scratch.js";
import { type MoveFields, MovedFields, readMovedFields, readTouch, type Solid } from "./structs.js";
import { Touch, writeMoveFields, writeSolid } from "./structs.js";

export type Side = "left" | "right" | "up" | "down";
type Footing = "onFloor" | "onWall" | "onCeiling";
type Mishap = "stuck" | "crushed" | "refused";

export interface MoveOptions extends MoveFields {
    /** The blocked sides that get a nudge; all if left out. */
    nudgeSides?: readonly Side[];
    /** Crates, doors and moving platforms. */
    solids?: readonly Solid[];
    /** List what the body runs into, and the triggers that it passes. */
    touches?: boolean;
}

export class Moved extends MovedFields {
    readonly blocked = { left: false, right: false, up: false, down: false };
    /** Empty unless the options ask for them. */
    readonly touches: Touch[] = [];

    /** Whether the move was blocked downward. */
    get onFloor(): boolean {
        return this.blocked.down;
    }
}

/** The bits of each item's outcome in a move of a batch. Test them with `&`: `onWall` has two. */
export const Outcome: Readonly<Record<Side | Footing | Mishap, number>> = Object.freeze({
    left: GRZ.LEFT,
    right: GRZ.RIGHT,
    up: GRZ.UP,
    down: GRZ.DOWN,
    onFloor: GRZ.ON_FLOOR,
    onWall: GRZ.ON_WALL,
    onCeiling: GRZ.ON_CEILING,
    stuck: GRZ.STUCK,
    crushed: GRZ.CRUSHED,
    refused: GRZ.REFUSED,
});

const SIDES: readonly Side[] = ["left", "right", "up", "down"];

export function sideBit(side: Side): number {
    return Outcome[item(SIDES, choice(side, "a side", SIDES))];
}

/** Where touches are wanted, it leaves a capacity of 1, for the caller to fill in. */
export function stageMoveOptions(options: MoveOptions | undefined): number {
    const at = writeMoveFields(options);
    if (options === undefined) return at;
    hold();
    try {
        const { nudgeSides, solids, touches = false } = options;
        view.setInt32(at + grz_move_options.touch_capacity, flag(touches, "touches"), true);
        if (nudgeSides !== undefined) {
            let sides = 0;
            for (const side of list(nudgeSides, "nudgeSides")) sides |= sideBit(side);
            view.setInt32(at + grz_move_options.nudge_sides, notZero(sides, "nudgeSides"), true);
        }
        if (solids !== undefined) {
            const count = lengthOf(solids, "solids");
            const staged = blank(count * grz_solid.SIZE);
            stageEach(solids, count, grz_solid.SIZE, writeSolid, staged);
            putAddress(at + grz_move_options.solids, staged);
            view.setInt32(at + grz_move_options.solid_count, count, true);
        }
    } finally {
        letGo();
    }
    return at;
}

export function readMoved(at: number, out: Moved | undefined): Moved {
    const moved = readMovedFields(at, result(out, Moved));
    const sides = view.getInt32(at + grz_moved.blocked, true);
    moved.blocked.left = (sides & GRZ.LEFT) !== 0;
    moved.blocked.right = (sides & GRZ.RIGHT) !== 0;
    moved.blocked.up = (sides & GRZ.UP) !== 0;
    moved.blocked.down = (sides & GRZ.DOWN) !== 0;
    const count = view.getInt32(at + grz_moved.touch_count, true);
    if (count + moved.touches.length > 0) {
        readList(count, grz_touch.SIZE, Touch, readTouch, moved.touches);
    }
    return moved;
}

export function readOutcomes(at: number, count: number, out: Uint8Array): Uint8Array {
    for (let i = 0; i < count; i++) out[i] = bytes[at + i] as number;
    return out;
}

export function outcomes(out: Uint8Array | undefined, count: number): Uint8Array {
    if (out === undefined) return new Uint8Array(count);
    if (out instanceof Uint8Array && out.length >= count) return out;
    throw new TypeError(`out must be a Uint8Array of at least ${count} items`);
}
