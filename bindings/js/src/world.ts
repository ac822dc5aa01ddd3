// The world: add a body, move it, step, read the events.
import type { Body } from "./body.js";
import { bits, checkKeys, instance, isRecord, list, notZero, number } from "./check.js";
import { whole, wrongType } from "./check.js";
import { isNumbers } from "./column.js";
import { ok } from "./error.js";
import { type Hitbox, stageHitboxes } from "./frame.js";
import { bytes, putAddress, view } from "./heap.js";
import { Mask } from "./mask.js";
import { beginRay } from "./pair.js";
import { lengthOf, putVec, stageEach, type XY } from "./plain.js";
import { grz_body_info, grz_event, grz_hitbox, grz_part_layers } from "./raw.js";
import { grz_part_options, grz_slid, grz_slide_contact, grz_vec, grz_world_hit } from "./raw.js";
import { grz_world_neighbour, grz_world_query, grz_world_separate_options as grz_crowd } from "./raw.js";
import { array, found, overflowed, readList, result, room, truncate } from "./results.js";
import { Roster } from "./roster.js";
import { begin, blank, checkNotHeld, hold, letGo, take } from "./scratch.js";
import { beginMove, type Shape, stageShape } from "./shape.js";
import { contactCount, lendRoom, listsContacts, readSlid, Slid } from "./slide.js";
import { type SlideContact, type SlideOptions, stageSlideOptions } from "./slide.js";
import * as struct from "./structs.js";
import { TileMap } from "./tilemap.js";
import { wasm } from "./wasm.js";

export interface WorldOptions extends struct.WorldFields {
    map?: TileMap;
    /** The layers that the map is on; 1 if left out. */
    mapLayers?: number;
    /** For snapshots that arrive as bare bytes: all the masks that bodies use, in an agreed order. */
    masks?: readonly Mask[];
}

/** Two bodies collide only if each has a layer that is in the other's `layerMask`. */
export interface BodyOptions<T> extends struct.BodyFields {
    data?: T;
}

export interface PartOptions {
    /** Places the parts. Its x and y are from the body's position. */
    pose?: struct.Pose;
    /** Layers for the parts of a name, in place of the body's. */
    layers?: Readonly<Record<string, struct.PartLayers>>;
}

export interface WorldQuery<T> extends struct.WorldQueryFields {
    /** A body to pass over, such as the one that asks. */
    ignore?: Body<T>;
}

export interface WorldSeparateOptions extends struct.WorldSeparateFields {
    /** By each body's index. A body past the end weighs 1, and wants no move. */
    weights?: ArrayLike<number>;
    moves?: readonly XY[];
    slide?: struct.SlideFields;
}

/** Two bodies, or a body and a tile, that have begun to touch, still do, or have ceased to. */
export class WorldEvent<T = unknown> extends struct.EventFields {
    /** The one whose `layers` is the smaller number. */
    a = null as unknown as Body<T>;
    b: Body<T> | null = null;
    /** The tile, if `b` is null. */
    readonly cell = new struct.Cell();
    /** @internal */ serial = 0;
}

export class WorldHit<T = unknown> extends struct.Impact {
    body: Body<T> | null = null;
    /** The tile, if `body` is null. */
    readonly cell = new struct.Cell();
    /** A bit for each of the body's parts that is hit. */
    parts = 0;
}

export class WorldNeighbour<T = unknown> {
    body = null as unknown as Body<T>;
    distance = 0;
}

const HANDLE_SIZE = 8;
const PART_OPTIONS = new Set(["pose", "layers"]);
/** A body cannot make its move again, so its contacts must fit at the first try. */
const SPARE_CONTACTS = 16384;

/** Events are numbered across all steps and worlds, so that one from elsewhere is known. */
let eventsSoFar = 0;

/** Reports what touches. It has no physics, and moves nothing by itself. `T` is the bodies' data. */
export class World<T = unknown> {
    readonly #roster: Roster<T>;
    #map: TileMap | null = null;
    #firstEvent = 0;
    #eventCount = 0;

    constructor(options: WorldOptions = {}) {
        const masks = list(options.masks ?? [], "masks").map((m) => instance(m, "a mask", Mask));
        masks.forEach((mask) => mask.block.at);
        begin();
        this.#roster = new Roster(struct.writeWorldFields(options), masks);
        if (options.map !== undefined) this.setMap(options.map, options.mapLayers);
    }

    /** @internal */
    get worldAt(): number {
        return this.#roster.world;
    }

    /** Bodies then have events with the map's tiles, and slide along them. */
    setMap(map: TileMap | null, layers = 1): void {
        const block = map === null ? null : instance(map, "map", TileMap).mapBlock;
        const on = notZero(bits(layers, "layers"), "layers");
        ok(wasm.grz_world_set_map(this.worldAt, block ? block.at : 0, on));
        if (block) this.#roster.block.borrow(block);
        if (this.#map) this.#roster.block.giveBack(this.#map.mapBlock);
        this.#map = map;
    }

    /** Adds a body: a copy of `hitbox`, with its (0, 0) at (x, y). */
    add(hitbox: Shape, x = 0, y = 0, options?: BodyOptions<T>): Body<T> {
        const data = options?.data as T;
        begin();
        const how = struct.writeBodyFields(options);
        const shape = stageShape(hitbox);
        ok(wasm.grz_world_add(this.worldAt, shape, number(x, "x"), number(y, "y"), how, found));
        const body = this.#roster.enrol(view.getBigUint64(found, true), data);
        if (hitbox.mask) this.#roster.setMasks(body, [hitbox.mask]);
        return body;
    }

    /** Each pair that it was in exits at the next step. */
    remove(body: Body<T>): void {
        ok(wasm.grz_world_remove(this.worldAt, this.#roster.handleOf(body)));
        this.#roster.dismiss(body);
    }

    /** All the bodies, by index. */
    bodies(): Body<T>[] {
        return this.#roster.living.filter((body) => body !== undefined);
    }

    /** Puts a body at (x, y), whatever is in the way. A fast body is swept there. */
    moveTo(body: Body<T>, x: number, y: number): void {
        const handle = this.#roster.handleOf(body);
        ok(wasm.grz_world_move_to(this.worldAt, handle, number(x, "x"), number(y, "y")));
    }

    moveBy(body: Body<T>, dx: number, dy: number): void {
        const handle = this.#roster.handleOf(body);
        ok(wasm.grz_world_move_by(this.worldAt, handle, number(dx, "dx"), number(dy, "dy")));
    }

    /** As `moveTo`, but nothing is swept and nothing is carried. */
    teleport(body: Body<T>, x: number, y: number): void {
        const handle = this.#roster.handleOf(body);
        ok(wasm.grz_world_teleport(this.worldAt, handle, number(x, "x"), number(y, "y")));
    }

    /** Rotates a body's hitbox about its (0, 0), in degrees. */
    rotateTo(body: Body<T>, angle: number): void {
        const handle = this.#roster.handleOf(body);
        ok(wasm.grz_world_rotate_to(this.worldAt, handle, number(angle, "angle")));
    }

    /** Moves a body among the map and the solid bodies. Move those first, then this, then step. */
    moveAndSlide(
        body: Body<T>, dx: number, dy: number, options?: SlideOptions, out?: Slid<T>,
    ): Slid<T> {
        beginMove(dx, dy);
        const slid = result(out, Slid<T>);
        const how = stageSlideOptions(options);
        const at = take(grz_slid.SIZE);
        if (listsContacts(how)) {
            overflowed(this.#roster.living.length + SPARE_CONTACTS, grz_slide_contact.SIZE);
            lendRoom(how);
        }
        ok(wasm.grz_world_move_and_slide(this.worldAt, this.#roster.handleOf(body), dx, dy, how, at));
        if (contactCount(at) > room(grz_slide_contact.SIZE)) {
            throw new RangeError(`the body has moved, but met too much to list: ${contactCount(at)}`);
        }
        return readSlid(at, slid, this.#readContact);
    }

    /** Pushes a crowd of circles or of boxes apart, clear of walls. Returns how many moved. */
    separate(options?: WorldSeparateOptions): number {
        begin();
        const how = stageSeparateOptions(options);
        return ok(wasm.grz_world_separate(this.worldAt, how));
    }

    setShape(body: Body<T>, hitbox: Shape): void {
        begin();
        ok(wasm.grz_world_set_shape(this.worldAt, this.#roster.handleOf(body), stageShape(hitbox)));
        this.#roster.setMasks(body, hitbox.mask ? [hitbox.mask] : []);
    }

    /** Gives a body up to 32 hitboxes, such as a frame's. Events have a bit for each that touches. */
    setParts(body: Body<T>, parts: readonly Hitbox[], options: PartOptions = {}): void {
        checkKeys(options, PART_OPTIONS);
        const hitboxes = list(parts, "parts").map(({ name, shape }) => ({ name, shape }));
        const { pose, layers = {} } = options;
        if (!isRecord(layers)) throw wrongType("layers", "an object of layers by name", layers);
        const given = hitboxes.map(({ name }) => (Object.hasOwn(layers, name) ? layers[name] : {}));
        const count = hitboxes.length;
        begin();
        const how = blank(grz_part_options.SIZE);
        const entries = blank(count * grz_part_layers.SIZE);
        struct.writePose(pose, how + grz_part_options.pose);
        stageEach(given, count, grz_part_layers.SIZE, struct.writePartLayers, entries);
        const staged = stageHitboxes(hitboxes, null);
        for (let i = 0; i < count; i++) {
            // C matches parts to layers by name, so each gets a name of one letter.
            const name = blank(2);
            bytes[name] = i + 1;
            putAddress(staged + i * grz_hitbox.SIZE + grz_hitbox.name, name);
            putAddress(entries + i * grz_part_layers.SIZE + grz_part_layers.name, name);
        }
        putAddress(how + grz_part_options.layers, entries);
        view.setInt32(how + grz_part_options.layer_count, count, true);
        ok(wasm.grz_world_set_parts(this.worldAt, this.#roster.handleOf(body), staged, count, how));
        this.#roster.setMasks(body, hitboxes.flatMap(({ shape }) => shape.mask ?? []));
    }

    /** Changes the options that are given, and keeps the rest. */
    setOptions(body: Body<T>, options: BodyOptions<T>): void {
        const { data = body.data } = options;
        begin();
        this.#roster.handleOf(body);
        const at = body.info(take(grz_body_info.SIZE)) + grz_body_info.options;
        struct.writeBodyFields(options, at);
        ok(wasm.grz_world_set_options(this.worldAt, this.#roster.handleOf(body), at));
        body.data = data;
    }

    /** Finds what touches. Add and remove bodies as you read the events. */
    step(out?: WorldEvent<T>[]): WorldEvent<T>[] {
        if (out !== undefined) list(out, "out");
        const count = ok(wasm.grz_world_step(this.worldAt));
        overflowed(count, grz_event.SIZE);
        ok(wasm.grz_world_events(this.worldAt, found, count));
        this.#firstEvent = eventsSoFar + 1;
        this.#eventCount = count;
        const events = readList(count, grz_event.SIZE, WorldEvent<T>, this.#readEvent, out);
        if (this.#roster.removed.size > 0) this.#roster.removed.clear();
        return events;
    }

    /** Fills in the `point` and `normal` of an event of the last step. Swept events have them. */
    contact(event: WorldEvent<T>): WorldEvent<T> {
        const index = instance(event, "an event", WorldEvent).serial - this.#firstEvent;
        if (!(index >= 0 && index < this.#eventCount)) {
            throw new Error("the event is not of this world's last step");
        }
        ok(wasm.grz_world_event_ptr(this.worldAt, index, found));
        ok(wasm.grz_world_contact(this.worldAt, found));
        return struct.readEventFields(found, event);
    }

    /** The bodies that a shape overlaps. Queries need no step. */
    overlap(shape: Shape, query?: WorldQuery<T> & { blocking?: false }, out?: Body<T>[]): Body<T>[];
    /** With `blocking`, only what a slide would find it inside: solid bodies, and last the map. */
    overlap(shape: Shape, query?: WorldQuery<T>, out?: (Body<T> | TileMap)[]): (Body<T> | TileMap)[];
    overlap(shape: Shape, query?: WorldQuery<T>, out?: (Body<T> | TileMap)[]): (Body<T> | TileMap)[] {
        begin();
        const how = this.#stageQuery(query, false);
        const staged = stageShape(shape);
        let count;
        do count = ok(wasm.grz_world_overlap(this.worldAt, staged, how, found, room(HANDLE_SIZE)));
        while (overflowed(count, HANDLE_SIZE));
        const bodies = array(out);
        for (let i = 0; i < count; i++) {
            bodies[i] = this.#roster.bodyAt(found + i * HANDLE_SIZE) ?? (this.#map as TileMap);
        }
        return truncate(bodies, count);
    }

    /** The first body or tile that a shape hits on a move by (dx, dy). */
    sweep(
        mover: Shape, dx: number, dy: number, query?: WorldQuery<T>, out?: WorldHit<T>,
    ): WorldHit<T> | null {
        beginMove(dx, dy);
        const how = this.#stageQuery(query, true);
        const count = wasm.grz_world_sweep(this.worldAt, stageShape(mover), dx, dy, how, found, 1);
        return ok(count) > 0 ? this.#readHit(found, result(out, WorldHit<T>)) : null;
    }

    /** Each body that it hits, and the first tile that blocks it, by time. */
    sweepAll(
        mover: Shape, dx: number, dy: number, query?: WorldQuery<T>, out?: WorldHit<T>[],
    ): WorldHit<T>[] {
        beginMove(dx, dy);
        const how = this.#stageQuery(query, false);
        const shape = stageShape(mover);
        const each = grz_world_hit.SIZE;
        let count;
        do count = ok(wasm.grz_world_sweep(this.worldAt, shape, dx, dy, how, found, room(each)));
        while (overflowed(count, each));
        return readList(count, each, WorldHit<T>, this.#readHit, out);
    }

    /** The first body or tile on the ray from (x, y) to (x + dx, y + dy). */
    ray(
        x: number, y: number, dx: number, dy: number, query?: WorldQuery<T>, out?: WorldHit<T>,
    ): WorldHit<T> | null {
        beginRay(x, y, dx, dy);
        const how = this.#stageQuery(query, true);
        const count = wasm.grz_world_ray(this.worldAt, x, y, dx, dy, how, found, 1);
        return ok(count) > 0 ? this.#readHit(found, result(out, WorldHit<T>)) : null;
    }

    rayAll(
        x: number, y: number, dx: number, dy: number, query?: WorldQuery<T>, out?: WorldHit<T>[],
    ): WorldHit<T>[] {
        beginRay(x, y, dx, dy);
        const how = this.#stageQuery(query, false);
        const each = grz_world_hit.SIZE;
        let count;
        do count = ok(wasm.grz_world_ray(this.worldAt, x, y, dx, dy, how, found, room(each)));
        while (overflowed(count, each));
        return readList(count, each, WorldHit<T>, this.#readHit, out);
    }

    /** The `k` bodies that are nearest to a shape, by distance. */
    nearest(
        shape: Shape, k = 1, maxDistance = Infinity, query?: WorldQuery<T>, out?: WorldNeighbour<T>[],
    ): WorldNeighbour<T>[] {
        begin();
        const how = this.#stageQuery(query, false);
        const most = Math.min(whole(k, "k", 0, Number.MAX_SAFE_INTEGER), this.#roster.living.length);
        const reach = number(maxDistance, "maxDistance");
        const each = grz_world_neighbour.SIZE;
        overflowed(most, each);
        const count = wasm.grz_world_nearest(this.worldAt, stageShape(shape), reach, how, found, most);
        return readList(ok(count), each, WorldNeighbour<T>, this.#readNeighbour, out);
    }

    /** The world's state, in the same bytes as from C. While the array is kept, so are its bodies. */
    snapshot(): Uint8Array {
        return this.#roster.snapshot();
    }

    /** Goes back to a snapshot. Bodies removed since are alive again, and those added since are not. */
    restore(snapshot: Uint8Array): void {
        checkNotHeld();
        this.#roster.restore(snapshot);
        this.#eventCount = 0;
    }

    /** 16 hex digits that tell whether two machines agree. */
    hash(): string {
        begin();
        const roster = this.#roster;
        const hash = roster.withMasks(roster.listMasks(), (world) => wasm.grz_world_hash(world));
        return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
    }

    /** Gives the memory back now, and not when the world is collected. */
    free(): void {
        this.#roster.block.free();
        this.#roster.living = [];
    }

    #stageQuery(query: WorldQuery<T> | undefined, firstOnly: boolean): number {
        const ignore = query?.ignore;
        const at = struct.writeWorldQueryFields(query);
        view.setUint8(at + grz_world_query.first_only, firstOnly ? 1 : 0);
        if (ignore !== undefined) {
            view.setBigUint64(at + grz_world_query.ignore, this.#roster.handleOf(ignore), true);
        }
        return at;
    }

    readonly #readEvent = (at: number, out: WorldEvent<T>): void => {
        struct.readEventFields(at, out);
        struct.readCell(at + grz_event.cell, out.cell);
        out.a = this.#roster.bodyAt(at + grz_event.a) as Body<T>;
        out.b = this.#roster.bodyAt(at + grz_event.b);
        out.serial = ++eventsSoFar;
    };

    readonly #readContact = (at: number, out: SlideContact<T>): void => {
        struct.readSlideContactFields(at, out).body = this.#roster.bodyAt(at + grz_slide_contact.body);
    };

    readonly #readHit = (at: number, out: WorldHit<T>): WorldHit<T> => {
        struct.readImpact(at + grz_world_hit.impact, out);
        struct.readCell(at + grz_world_hit.cell, out.cell);
        out.body = this.#roster.bodyAt(at + grz_world_hit.body);
        out.parts = view.getUint32(at + grz_world_hit.parts, true);
        return out;
    };

    readonly #readNeighbour = (at: number, out: WorldNeighbour<T>): void => {
        out.body = this.#roster.bodyAt(at + grz_world_neighbour.body) as Body<T>;
        out.distance = view.getFloat64(at + grz_world_neighbour.distance, true);
    };
}

const AT_REST = { x: 0, y: 0 };

function putWeight(weight: number | undefined, at: number): void {
    view.setFloat64(at, number(weight ?? 1, "a weight"), true);
}

function putMove(move: XY | undefined, at: number): void {
    putVec(at, move ?? AT_REST, "a move");
}

function stageSeparateOptions(options: WorldSeparateOptions | undefined): number {
    const at = struct.writeWorldSeparateFields(options);
    if (options === undefined) return at;
    hold();
    try {
        const { weights, moves, slide } = options;
        if (weights && !isNumbers(weights)) throw wrongType("weights", "an array", weights);
        const count = Math.max(weights?.length ?? 0, moves ? lengthOf(moves, "moves") : 0);
        view.setInt32(at + grz_crowd.count, count, true);
        if (weights) putAddress(at + grz_crowd.weights, stageEach(weights, count, 8, putWeight));
        if (moves) putAddress(at + grz_crowd.moves, stageEach(moves, count, grz_vec.SIZE, putMove));
        if (slide) {
            const how = stageSlideOptions(slide);
            if (listsContacts(how)) throw new TypeError("separation lists no contacts");
            putAddress(at + grz_crowd.slide, how);
        }
    } finally {
        letGo();
    }
    return at;
}
