// Move and slide: a character controller for any convex shape.
import { asBatch, type Batch, Motion } from "./batch.js";
import type { Body } from "./body.js";
import { flag, notZero, number } from "./check.js";
import { ok } from "./error.js";
import { putAddress, view } from "./heap.js";
import { outcomes, readOutcomes } from "./move.js";
import { type Level, partsIn, stageLevel } from "./obstacle.js";
import { grz_shape, grz_slid, grz_slide_contact, grz_slide_options } from "./raw.js";
import { found, overflowed, readList, result, room } from "./results.js";
import { begin, blank, hold, letGo, take } from "./scratch.js";
import { beginMove, type Shape, stageShape } from "./shape.js";
import { readSlideContactFields, readSlidFields, SlideContactFields } from "./structs.js";
import { type SlideFields, SlidFields, writeSlideFields } from "./structs.js";
import { wasm } from "./wasm.js";

/** Without `up`, the game is seen from above, and every surface is a wall. */
export interface SlideOptions extends SlideFields {
    /** List the surfaces that the body meets, and the triggers that it passes. */
    contacts?: boolean;
}

export class SlideContact<T = unknown> extends SlideContactFields {
    /** In a world, the body that it met; null for a tile. */
    body: Body<T> | null = null;
}

export class Slid<T = unknown> extends SlidFields {
    /** What it stands on. */
    floor: SlideContact<T> | null = null;
    /** With `onWall`, the last one that it met. */
    wall: SlideContact<T> | null = null;
    /** Empty unless the options ask for them. */
    readonly contacts: SlideContact<T>[] = [];
    /** @internal */ spareFloor: SlideContact<T> | undefined = undefined;
    /** @internal */ spareWall: SlideContact<T> | undefined = undefined;
}

/** Where contacts are wanted, it leaves a capacity of 1, for `lendRoom` to fill in. */
export function stageSlideOptions(options: SlideOptions | undefined): number {
    if (options === undefined) return 0;
    const at = writeSlideFields(options);
    hold();
    try {
        const listing = flag(options.contacts ?? false, "contacts");
        view.setInt32(at + grz_slide_options.contact_capacity, listing, true);
    } finally {
        letGo();
    }
    return at;
}

export function listsContacts(options: number): boolean {
    return options !== 0 && view.getInt32(options + grz_slide_options.contact_capacity, true) > 0;
}

export function lendRoom(options: number): void {
    putAddress(options + grz_slide_options.contacts, found);
    view.setInt32(options + grz_slide_options.contact_capacity, room(grz_slide_contact.SIZE), true);
}

export function contactCount(slid: number): number {
    return view.getInt32(slid + grz_slid.contact_count, true);
}

export function readSlid<T>(
    at: number, slid: Slid<T>, read: (at: number, out: SlideContact<T>) => unknown,
): Slid<T> {
    readSlidFields(at, slid);
    slid.floor = slid.onFloor ? (slid.spareFloor ??= new SlideContact()) : null;
    if (slid.floor) read(at + grz_slid.floor, slid.floor);
    slid.wall = slid.onWall ? (slid.spareWall ??= new SlideContact()) : null;
    if (slid.wall) read(at + grz_slid.wall, slid.wall);
    const count = contactCount(at);
    if (count + slid.contacts.length > 0) {
        readList(count, grz_slide_contact.SIZE, SlideContact<T>, read, slid.contacts);
    }
    return slid;
}

function readContact(at: number, out: SlideContact): void {
    readSlideContactFields(at, out).body = null;
}

/** Moves a convex shape by (dx, dy), sliding along what it hits. */
export function moveAndSlide(
    body: Shape, dx: number, dy: number, level: Level, options?: SlideOptions, out?: Slid,
): Slid {
    beginMove(dx, dy);
    const slid = out instanceof Slid ? out : result(out, Slid);
    const how = stageSlideOptions(options);
    const count = partsIn(level);
    const parts = stageLevel(level, count);
    const shape = take(grz_shape.SIZE);
    const at = take(grz_slid.SIZE);
    do {
        if (listsContacts(how)) lendRoom(how);
        ok(wasm.grz_move_and_slide(stageShape(body, shape), dx, dy, parts, count, how, at));
    } while (overflowed(contactCount(at), grz_slide_contact.SIZE));
    body.readPoints(shape);
    return readSlid(at, slid, readContact);
}

/** Moves each circle or box of a batch by its velocity. Returns the `Outcome` bits of each. */
export function moveAndSlideBatch(
    bodies: Batch, level: Level, options?: SlideFields, out?: Uint8Array,
): Uint8Array {
    begin();
    const how = stageSlideOptions(options);
    if (listsContacts(how)) throw new TypeError("a move of a batch lists no contacts");
    const count = partsIn(level);
    const parts = stageLevel(level, count);
    const batch = asBatch(bodies).stageToChange(bodies.position, Motion.VELOCITY);
    const bits = outcomes(out, bodies.staged);
    const at = take(bodies.staged);
    ok(wasm.grz_move_and_slide_batch(batch, parts, count, how, at));
    bodies.copyBack(bodies.position);
    return readOutcomes(at, bodies.staged, bits);
}

/** Moves a convex shape the shortest way out of a level. Past `maxPush` it stays, and is `stuck`. */
export function pushOut(body: Shape, level: Level, maxPush?: number, out?: Slid): Slid {
    begin();
    const slid = result(out, Slid);
    const most = maxPush === undefined ? 0 : notZero(number(maxPush, "maxPush"), "maxPush");
    const count = partsIn(level);
    const parts = stageLevel(level, count);
    const shape = stageShape(body);
    const at = blank(grz_slid.SIZE);
    ok(wasm.grz_push_out(shape, parts, count, most, at));
    body.readPoints(shape);
    return readSlid(at, slid, readContact);
}
