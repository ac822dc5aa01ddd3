// The named hitboxes of a sprite's frame.
import { instance, list } from "./check.js";
import { ok } from "./error.js";
import { putAddress, view } from "./heap.js";
import type { XY } from "./plain.js";
import { grz_frame, grz_hitbox, grz_hitbox_pair } from "./raw.js";
import { array, found, overflowed, readList, room, truncate } from "./results.js";
import { begin, blank } from "./scratch.js";
import { Shape, stageShape } from "./shape.js";
import { HitboxPair, type Pose, readHitboxPair, writePose } from "./structs.js";
import { wasm } from "./wasm.js";

/** A named part of a sprite, in pixels from its frame's top-left corner. */
export interface Hitbox {
    readonly name: string;
    readonly shape: Shape;
    /** As they stand in the hitbox file. */
    readonly properties?: Readonly<Record<string, unknown>>;
}

/** Those of another name are left as empty shapes, so that all keep their indices. */
export function stageHitboxes(hitboxes: readonly Hitbox[], only: string | null): number {
    const at = blank(hitboxes.length * grz_hitbox.SIZE);
    for (let i = 0; i < hitboxes.length; i++) {
        const { name, shape } = hitboxes[i] as Hitbox;
        if (only === null || name === only) {
            stageShape(shape, at + i * grz_hitbox.SIZE + grz_hitbox.shape);
        }
    }
    return at;
}

export class Frame {
    readonly hitboxes: readonly Hitbox[];
    readonly pivot: Readonly<XY>;
    readonly #size: XY | undefined;

    /** A frame with no pivot is flipped where it stands, which takes its `size`. */
    constructor(hitboxes: readonly Hitbox[], pivot: XY = { x: 0, y: 0 }, size?: XY) {
        this.hitboxes = Object.freeze(
            list(hitboxes, "hitboxes").map(({ name, shape, properties = {} }) => {
                if (typeof name !== "string") throw new TypeError("a hitbox needs a name");
                return Object.freeze({ name, shape: instance(shape, "a shape", Shape), properties });
            }),
        );
        this.pivot = { x: pivot.x, y: pivot.y };
        this.#size = size && { x: size.x, y: size.y };
    }

    /** Its first hitbox of a name. */
    hitbox(name: string): Shape | null {
        return this.hitboxes.find((hitbox) => hitbox.name === name)?.shape ?? null;
    }

    /** The pose that puts its pivot at (x, y), with any flips, scale and angle. */
    pose(x: number, y: number, more: Pose = {}): Pose {
        const inPlace = this.pivot.x === 0 && this.pivot.y === 0;
        const pose = { x, y, pivot: this.pivot, size: inPlace ? this.#size : undefined, ...more };
        if (inPlace && !pose.size && (pose.flipX === true || pose.flipY === true)) {
            throw new TypeError("to flip a frame that has no pivot, give its size");
        }
        return pose;
    }

    /** The hitboxes that a shape overlaps when the frame is drawn at a pose. */
    hits(pose: Pose, shape: Shape, out?: Hitbox[]): Hitbox[] {
        begin();
        const posed = writePose(pose);
        const most = this.hitboxes.length;
        overflowed(most, 4);
        const count = ok(wasm.grz_frame_hits(this.#stage(null), posed, stageShape(shape), found, most));
        const hits = array(out);
        for (let i = 0; i < count; i++) {
            hits[i] = this.hitboxes[view.getInt32(found + 4 * i, true)] as Hitbox;
        }
        return truncate(hits, count);
    }

    /** Where its hitboxes of one name overlap another frame's of another. A null name takes all. */
    pairs(
        pose: Pose, name: string | null, other: Frame, otherPose: Pose, otherName: string | null,
        out?: HitboxPair[],
    ): HitboxPair[] {
        begin();
        const poseA = writePose(pose);
        const poseB = writePose(otherPose);
        const a = this.#stage(name);
        const b = instance(other, "a frame", Frame).#stage(otherName);
        const each = grz_hitbox_pair.SIZE;
        let count;
        do count = ok(wasm.grz_frame_pairs(a, poseA, 0, b, poseB, 0, found, room(each)));
        while (overflowed(count, each));
        return readList(count, each, HitboxPair, readHitboxPair, out);
    }

    #stage(only: string | null): number {
        if (only !== null && typeof only !== "string") throw new TypeError("a name is text or null");
        const at = blank(grz_frame.SIZE);
        putAddress(at + grz_frame.hitboxes, stageHitboxes(this.hitboxes, only));
        view.setInt32(at + grz_frame.hitbox_count, this.hitboxes.length, true);
        return at;
    }
}
