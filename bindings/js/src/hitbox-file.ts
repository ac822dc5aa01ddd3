// The reader of NAME.hitbox.json, which docs/files.md describes.
import { isList, isRecord, whole } from "./check.js";
import { Frame, type Hitbox } from "./frame.js";
import { Mask } from "./mask.js";
import type { XY } from "./plain.js";
import { GRZ } from "./raw.js";
import { box, capsule, circle, point, polygon, type Shape } from "./shape.js";

type Json = Record<string, unknown>;

const VERSION = 1;
const MOST_FRAMES = 65536;
const FRAME_KEYS = ["pivot", "hitboxes"];
const FILE_KEYS = ["version", "frames", "frame_size", "margin", "spacing", "key", "clear_index"]
    .concat("min_alpha", "hitbox_layers", "slice_checksums", FRAME_KEYS);

function numbers(value: unknown, key: string, form: string): number[] {
    const count = form.split(",").length;
    if (isList(value) && value.length === count && value.every((n) => typeof n === "number")) {
        return [...value];
    }
    throw new Error(`"${key}" must be ${form}, not ${JSON.stringify(value)}`);
}

function pair(value: unknown, key: string): XY {
    const [x = 0, y = 0] = numbers(value, key, "[x, y]");
    return { x, y };
}

function items(value: unknown, key: string): readonly unknown[] {
    if (!isList(value)) throw new Error(`"${key}" must be a list, in [ ]`);
    return value;
}

function record(value: unknown, what: string): Json {
    if (!isRecord(value)) throw new Error(`${what} must be an object, in { }`);
    return value;
}

function simple(make: (...given: number[]) => Shape, form: string) {
    return (json: Json, key: string): Shape => make(...numbers(json[key], key, form));
}

const SHAPES: Record<string, (json: Json, key: string) => Shape> = {
    point: simple(point, "[x, y]"),
    box: simple(box, "[x, y, w, h]"),
    circle: simple(circle, "[x, y, r]"),
    capsule: simple(capsule, "[x1, y1, x2, y2, r]"),
    polygon: (json) => polygon(items(json.polygon, "polygon").map((c) => pair(c, "polygon corner"))),
    mask: (json) => {
        const { x, y } = pair(json.at ?? [0, 0], "at");
        return Mask.fromRows(items(json.mask, "mask") as string[]).at(x, y);
    },
};

function at<T>(place: string, read: () => T): T {
    try {
        return read();
    } catch (cause) {
        throw new SyntaxError(`${place}: ${(cause as Error).message}`, { cause });
    }
}

/** The hitboxes and pivots of a sprite's frames, as `graze tune` and `graze fit` save them. */
export class HitboxFile {
    /** The keys that were passed over, which are the game's own or typos. */
    readonly warnings: string[] = [];
    readonly #size: XY | undefined;
    readonly #usual: Frame;
    readonly #runs: { key: string; first: number; last: number; frame: Frame }[] = [];

    /** Takes the file's text, or its parsed JSON. `frameSize` is for a file that gives none. */
    constructor(file: unknown, frameSize?: XY) {
        const parse = (): unknown =>
            typeof file === "string" ? JSON.parse(file.replace(/^\uFEFF/, "")) : file;
        const root = at("hitbox file", () => record(parse(), "it"));
        const stated = at("hitbox file", () => readHeader(root));
        this.#size = frameSize ?? stated;
        this.#noteKeys(root, FILE_KEYS, "");
        this.#usual = at("hitbox file", () => this.#readFrame(root, new Frame([]), ""));
        at("hitbox file", () => {
            for (const [key, json] of Object.entries(record(root.frames ?? {}, '"frames"'))) {
                at(`frames "${key}"`, () => {
                    this.#readRun(key, record(json, "this"));
                });
            }
        });
    }

    /** A frame by its number, from 0. */
    frame(index = 0): Frame {
        whole(index, "a frame's number", 0, MOST_FRAMES - 1);
        for (const run of this.#runs) if (index >= run.first && index <= run.last) return run.frame;
        return this.#usual;
    }

    #readRun(key: string, json: Json): void {
        const [, from, to = from] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(key) ?? [];
        const [first, last] = [Number(from), Number(to)];
        if (!(first <= last && last < MOST_FRAMES)) {
            throw new Error('a key here is a frame such as "0", or a run such as "2-5"');
        }
        const other = this.#runs.find((run) => first <= run.last && last >= run.first);
        if (other) throw new Error(`frame ${Math.max(first, other.first)} is also in "${other.key}"`);
        const place = `frames "${key}": `;
        this.#noteKeys(json, FRAME_KEYS, place);
        this.#runs.push({ key, first, last, frame: this.#readFrame(json, this.#usual, place) });
    }

    #readFrame(json: Json, usual: Frame, outer: string): Frame {
        const pivot = json.pivot == null ? usual.pivot : pair(json.pivot, "pivot");
        at("pivot", () => point(pivot.x, pivot.y));
        const hitboxes =
            json.hitboxes == null
                ? usual.hitboxes
                : items(json.hitboxes, "hitboxes").map((each, i) => this.#readHitbox(each, i, outer));
        return new Frame(hitboxes, pivot, this.#size);
    }

    #readHitbox(item: unknown, index: number, outer: string): Hitbox {
        const json = record(item, `hitbox ${index}`);
        const name = json.name ?? "";
        const place = `hitbox ${index} ${JSON.stringify(name)}`;
        this.#noteKeys(json, ["name", "at", "properties", ...Object.keys(SHAPES)], `${outer}${place}: `);
        return at(place, () => {
            const [found, second] = Object.entries(SHAPES).filter(([key]) => json[key] != null);
            if (typeof name !== "string") throw new Error('"name" must be text');
            if (!found || second) {
                throw new Error(`it needs exactly one of ${Object.keys(SHAPES).join(", ")}`);
            }
            const properties = record(json.properties ?? {}, '"properties"');
            return { name, shape: found[1](json, found[0]), properties };
        });
    }

    #noteKeys(json: Json, known: string[], place: string): void {
        for (const key of Object.keys(json)) {
            if (![...known, "comment", "user"].includes(key)) {
                this.warnings.push(`${place}"${key}" is passed over`);
            }
        }
    }
}

/** Checks the version, and returns the size of a frame if the file gives one. */
function readHeader(root: Json): XY | undefined {
    const version = whole(root.version, '"version"', 1, 0x7fffffff);
    if (version > VERSION) {
        throw new Error(`it is version ${version}, and this Graze reads up to ${VERSION}: update Graze`);
    }
    if (root.frame_size == null) return undefined;
    const size = pair(root.frame_size, "frame_size");
    for (const side of [size.x, size.y]) whole(side, '"frame_size"', 0, GRZ.MAX_EXTENT);
    return size.x > 0 && size.y > 0 ? size : undefined;
}
