// The parts of a level, for move and slide.
import { checkKeys, flag, isList, number, wrongType } from "./check.js";
import { bytes, doubles, putAddress, view } from "./heap.js";
import { putVec, stageEach, stagePoints, type XY } from "./plain.js";
import { grz_obstacle, grz_polyline, grz_pose, grz_vec } from "./raw.js";
import { begin, blank, take } from "./scratch.js";
import { Shape, stageShape } from "./shape.js";
import { type Pose, writePose } from "./structs.js";
import { TileMap } from "./tilemap.js";

export interface ObstacleOptions {
    /** Where it starts. */
    pose?: Pose;
    /** The normal of the only side that blocks, such as {x: 0, y: -1}. */
    oneWay?: XY;
    /** It is listed among the contacts, and blocks nothing unless it is one-way. */
    trigger?: boolean;
    /** For a polyline: a last segment leads back to the first point. */
    closed?: boolean;
}

/** What a body slides among: one part, or an array of them. */
export type Level = Part | readonly Part[];
export type Part = Shape | TileMap | Obstacle;

const OPTIONS = new Set(["pose", "oneWay", "trigger", "closed"]);
const POSE_WORDS = grz_pose.SIZE / 8;

/** A shape, a map or a polyline that may move, block from one side, or be a trigger. */
export class Obstacle {
    readonly #source: Shape | TileMap | Uint8Array;
    readonly #oneWay: XY | undefined;
    readonly #trigger: number;
    readonly #closed: number;
    // Each is a grz_pose. Read from an object in each call, its fractions could be boxed.
    #pose: Float64Array | undefined;
    #previous: Float64Array | undefined;

    constructor(source: Shape | TileMap | readonly XY[], options: ObstacleOptions = {}) {
        checkKeys(options, OPTIONS);
        const { pose, oneWay, trigger = false, closed = false } = options;
        begin();
        if (pose !== undefined) {
            const first = writePose(pose) / 8;
            this.#pose = doubles.slice(first, first + POSE_WORDS);
        }
        if (oneWay !== undefined) putVec(blank(grz_vec.SIZE), oneWay, "oneWay");
        this.#oneWay = oneWay && { x: oneWay.x, y: oneWay.y };
        this.#trigger = flag(trigger, "trigger");
        this.#closed = flag(closed, "closed");
        if (isList(source)) {
            const count = source.length;
            if (count < 2) throw new RangeError("a polyline needs two or more points");
            const at = stagePoints(source, count);
            this.#source = bytes.slice(at, at + count * grz_vec.SIZE);
        } else if (!(source instanceof Shape || (source as unknown) instanceof TileMap)) {
            throw wrongType("an obstacle", "a Shape, a TileMap or an array of points", source);
        } else if (closed) {
            throw new TypeError("only a polyline can be closed");
        } else {
            this.#source = source;
        }
    }

    get x(): number {
        return this.#pose ? (this.#pose[grz_pose.x / 8] as number) : 0;
    }

    get y(): number {
        return this.#pose ? (this.#pose[grz_pose.y / 8] as number) : 0;
    }

    get angle(): number {
        return this.#pose ? (this.#pose[grz_pose.angle / 8] as number) : 0;
    }

    /** Gives its pose for this tick. Bodies are carried and pushed by the change since the last call,
     * so call it once in each tick, at rest too, before they move. */
    moveTo(x: number, y: number, angle = this.angle): void {
        number(x, "x");
        number(y, "y");
        number(angle, "angle");
        const pose = this.#previous ?? this.#pose?.slice() ?? new Float64Array(POSE_WORDS);
        pose[grz_pose.x / 8] = x;
        pose[grz_pose.y / 8] = y;
        pose[grz_pose.angle / 8] = angle;
        this.#previous = this.#pose ?? new Float64Array(POSE_WORDS);
        this.#pose = pose;
    }

    /** @internal */
    write(at: number): void {
        const source = this.#source;
        if (source instanceof Uint8Array) {
            const line = blank(grz_polyline.SIZE);
            const points = blank(source.length);
            bytes.set(source, points);
            putAddress(line + grz_polyline.points, points);
            view.setInt32(line + grz_polyline.count, source.length / grz_vec.SIZE, true);
            view.setUint8(line + grz_polyline.closed, this.#closed);
            putAddress(at + grz_obstacle.polyline, line);
        } else {
            putPart(source, at);
        }
        if (this.#pose) putAddress(at + grz_obstacle.pose, stagePose(this.#pose));
        if (this.#previous) putAddress(at + grz_obstacle.previous, stagePose(this.#previous));
        if (this.#oneWay) putVec(at + grz_obstacle.one_way, this.#oneWay, "oneWay");
        view.setUint8(at + grz_obstacle.trigger, this.#trigger);
    }
}

function stagePose(pose: Float64Array): number {
    const at = take(grz_pose.SIZE);
    doubles.set(pose, at / 8);
    return at;
}

function putPart(part: Part, at: number): void {
    if (part instanceof TileMap) putAddress(at + grz_obstacle.map, part.mapBlock.at);
    else if (part instanceof Shape) putAddress(at + grz_obstacle.shape, stageShape(part));
    else if (part instanceof Obstacle) part.write(at);
    else throw wrongType("a part of a level", "a Shape, a TileMap or an Obstacle", part);
}

export function partsIn(level: Level): number {
    return isList(level) ? level.length : 1;
}

export function stageLevel(level: Level, count: number): number {
    const at = blank(count * grz_obstacle.SIZE);
    if (isList(level)) stageEach(level, count, grz_obstacle.SIZE, putPart, at);
    else putPart(level, at);
    return at;
}
