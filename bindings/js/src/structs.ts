// Generated from the C headers by scripts/bindings. Do not edit.
import { bits, byte, checkKeys, choice, flag, item, notZero, number } from "./check.js";
import { view } from "./heap.js";
import { type Box, putRect, putScale, putVec, type XY } from "./plain.js";
import { blank, hold, letGo } from "./scratch.js";

export const STATUS_NAMES = ["ok", "null", "nan", "position", "negative", "extent", "move", "angle",
    "option", "memory", "shape", "concave", "degenerate", "corners", "needsConvex", "turnedMask",
    "readOnly", "column", "mapSize", "tileSize", "tile", "chunks", "stale", "snapshot", "file",
    "format", "unsupported", "limit", "name", "unlistedMask", "otherMap", "parts", "scale", "swing",
    "shapeIndex", "extras", "crowd"] as const;
export type Status = (typeof STATUS_NAMES)[number];

export const SHAPE_KIND_NAMES = ["nothing", "point", "box", "circle", "capsule", "polygon",
    "mask"] as const;
export type ShapeKind = (typeof SHAPE_KIND_NAMES)[number];

export const FORMAT_NAMES = ["float", "fixed_24_8", "fixed_16_16", "integer"] as const;
export type Format = (typeof FORMAT_NAMES)[number];

export const ANGLE_UNIT_NAMES = ["degrees", "radians", "turns"] as const;
export type AngleUnit = (typeof ANGLE_UNIT_NAMES)[number];

export const HIT_KIND_NAMES = ["hit", "graze"] as const;
export type HitKind = (typeof HIT_KIND_NAMES)[number];

export const TILE_KIND_NAMES = ["empty", "solid", "oneWay", "trigger", "floor", "ceiling"] as const;
export type TileKind = (typeof TILE_KIND_NAMES)[number];

export const EVENT_KIND_NAMES = ["noEvent", "enter", "stay", "exit"] as const;
export type EventKind = (typeof EVENT_KIND_NAMES)[number];

export class Vec {
    x = 0;
    y = 0;
}
/** @internal */
export function readVec<T extends Vec>(at: number, out: T): T {
    out.x = view.getFloat64(at + 0, true);
    out.y = view.getFloat64(at + 8, true);
    return out;
}

export class Rect {
    x = 0;
    y = 0;
    width = 0;
    height = 0;
}
/** @internal */
export function readRect<T extends Rect>(at: number, out: T): T {
    out.x = view.getFloat64(at + 0, true);
    out.y = view.getFloat64(at + 8, true);
    out.width = view.getFloat64(at + 16, true);
    out.height = view.getFloat64(at + 24, true);
    return out;
}

export class Cell {
    column = 0;
    row = 0;
    value = 0;
    kind: TileKind = TILE_KIND_NAMES[0];
}
/** @internal */
export function readCell<T extends Cell>(at: number, out: T): T {
    out.column = view.getInt32(at + 0, true);
    out.row = view.getInt32(at + 4, true);
    out.value = view.getUint32(at + 8, true);
    out.kind = item(TILE_KIND_NAMES, view.getInt32(at + 12, true));
    return out;
}

export class Contact {
    hit = false;
    distance = 0;
    readonly normal = new Vec();
    readonly push = new Vec();
    readonly onA = new Vec();
    readonly onB = new Vec();
}
/** @internal */
export function readContact<T extends Contact>(at: number, out: T): T {
    out.hit = view.getUint8(at + 0) !== 0;
    out.distance = view.getFloat64(at + 8, true);
    readVec(at + 16, out.normal);
    readVec(at + 32, out.push);
    readVec(at + 48, out.onA);
    readVec(at + 64, out.onB);
    return out;
}

export class Impact {
    index = 0;
    time = 0;
    readonly normal = new Vec();
    readonly point = new Vec();
    readonly travel = new Vec();
    readonly stop = new Vec();
}
/** @internal */
export function readImpact<T extends Impact>(at: number, out: T): T {
    out.index = view.getInt32(at + 4, true);
    out.time = view.getFloat64(at + 8, true);
    readVec(at + 16, out.normal);
    readVec(at + 32, out.point);
    readVec(at + 48, out.travel);
    readVec(at + 64, out.stop);
    return out;
}

export class TimedHit {
    index = 0;
    kind: HitKind = HIT_KIND_NAMES[0];
    time = 0;
}
/** @internal */
export function readTimedHit<T extends TimedHit>(at: number, out: T): T {
    out.index = view.getInt32(at + 0, true);
    out.kind = item(HIT_KIND_NAMES, view.getInt32(at + 4, true));
    out.time = view.getFloat64(at + 8, true);
    return out;
}

export class Pair {
    a = 0;
    b = 0;
}
/** @internal */
export function readPair<T extends Pair>(at: number, out: T): T {
    out.a = view.getInt32(at + 0, true);
    out.b = view.getInt32(at + 4, true);
    return out;
}

export class Neighbour {
    index = 0;
    distance = 0;
}
/** @internal */
export function readNeighbour<T extends Neighbour>(at: number, out: T): T {
    out.index = view.getInt32(at + 0, true);
    out.distance = view.getFloat64(at + 8, true);
    return out;
}

export class ShotHit {
    shot = 0;
    item = 0;
    time = 0;
    readonly position = new Vec();
    readonly cell = new Cell();
}
/** @internal */
export function readShotHit<T extends ShotHit>(at: number, out: T): T {
    out.shot = view.getInt32(at + 0, true);
    out.item = view.getInt32(at + 4, true);
    out.time = view.getFloat64(at + 8, true);
    readVec(at + 16, out.position);
    readCell(at + 32, out.cell);
    return out;
}

export class Touch {
    solid = 0;
    readonly cell = new Cell();
    readonly normal = new Vec();
    readonly point = new Vec();
}
/** @internal */
export function readTouch<T extends Touch>(at: number, out: T): T {
    out.solid = view.getInt32(at + 4, true);
    readCell(at + 8, out.cell);
    readVec(at + 24, out.normal);
    readVec(at + 40, out.point);
    return out;
}

export class LaserTouch {
    hit = false;
    grazed = false;
    index = 0;
}
/** @internal */
export function readLaserTouch<T extends LaserTouch>(at: number, out: T): T {
    out.hit = view.getUint8(at + 0) !== 0;
    out.grazed = view.getUint8(at + 1) !== 0;
    out.index = view.getInt32(at + 4, true);
    return out;
}

export class LaserContact {
    index = 0;
    distance = 0;
    readonly normal = new Vec();
    readonly point = new Vec();
}
/** @internal */
export function readLaserContact<T extends LaserContact>(at: number, out: T): T {
    out.index = view.getInt32(at + 0, true);
    out.distance = view.getFloat64(at + 8, true);
    readVec(at + 16, out.normal);
    readVec(at + 32, out.point);
    return out;
}

export class HitboxPair {
    a = 0;
    b = 0;
    readonly point = new Vec();
}
/** @internal */
export function readHitboxPair<T extends HitboxPair>(at: number, out: T): T {
    out.a = view.getInt32(at + 0, true);
    out.b = view.getInt32(at + 4, true);
    readVec(at + 8, out.point);
    return out;
}

export class MovedFields {
    stuck = false;
    crushed = false;
}
/** @internal */
export function readMovedFields<T extends MovedFields>(at: number, out: T): T {
    out.stuck = view.getUint8(at + 4) !== 0;
    out.crushed = view.getUint8(at + 5) !== 0;
    return out;
}

export class SlideContactFields {
    obstacle = 0;
    trigger = false;
    readonly cell = new Cell();
    readonly normal = new Vec();
    readonly point = new Vec();
}
/** @internal */
export function readSlideContactFields<T extends SlideContactFields>(at: number, out: T): T {
    out.obstacle = view.getInt32(at + 0, true);
    out.trigger = view.getUint8(at + 4) !== 0;
    readCell(at + 16, out.cell);
    readVec(at + 32, out.normal);
    readVec(at + 48, out.point);
    return out;
}

export class SlidFields {
    onFloor = false;
    onWall = false;
    onCeiling = false;
    stuck = false;
    crushed = false;
    wedged = false;
    readonly travel = new Vec();
    readonly carried = new Vec();
    readonly velocity = new Vec();
}
/** @internal */
export function readSlidFields<T extends SlidFields>(at: number, out: T): T {
    out.onFloor = view.getUint8(at + 0) !== 0;
    out.onWall = view.getUint8(at + 1) !== 0;
    out.onCeiling = view.getUint8(at + 2) !== 0;
    out.stuck = view.getUint8(at + 3) !== 0;
    out.crushed = view.getUint8(at + 4) !== 0;
    out.wedged = view.getUint8(at + 5) !== 0;
    readVec(at + 16, out.travel);
    readVec(at + 32, out.carried);
    readVec(at + 48, out.velocity);
    return out;
}

export class EventFields {
    kind: EventKind = EVENT_KIND_NAMES[0];
    swept = false;
    aLayers = 0;
    bLayers = 0;
    time = 0;
    readonly point = new Vec();
    readonly normal = new Vec();
    aParts = 0;
    bParts = 0;
}
/** @internal */
export function readEventFields<T extends EventFields>(at: number, out: T): T {
    out.kind = item(EVENT_KIND_NAMES, view.getInt32(at + 0, true));
    out.swept = view.getUint8(at + 4) !== 0;
    out.aLayers = view.getUint32(at + 40, true);
    out.bLayers = view.getUint32(at + 44, true);
    out.time = view.getFloat64(at + 64, true);
    readVec(at + 72, out.point);
    readVec(at + 88, out.normal);
    out.aParts = view.getUint32(at + 128, true);
    out.bParts = view.getUint32(at + 132, true);
    return out;
}

export interface Pose {
    x?: number | undefined;
    y?: number | undefined;
    pivot?: XY | undefined;
    angle?: number | undefined;
    flipX?: boolean | undefined;
    flipY?: boolean | undefined;
    size?: XY | undefined;
    scale?: number | XY | undefined;
}
const keysOfPose = new Set(["x", "y", "pivot", "angle", "flipX", "flipY", "size", "scale"]);
/** @internal */
export function writePose(given: Pose | undefined, at = blank(96)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfPose);
        const { x, y, pivot, angle, flipX, flipY, size, scale } = given;
        if (x !== undefined) view.setFloat64(at + 0, number(x, "x"), true);
        if (y !== undefined) view.setFloat64(at + 8, number(y, "y"), true);
        if (pivot !== undefined) putVec(at + 16, pivot, "pivot");
        if (angle !== undefined) view.setFloat64(at + 32, number(angle, "angle"), true);
        if (flipX !== undefined) view.setUint8(at + 40, flag(flipX, "flipX"));
        if (flipY !== undefined) view.setUint8(at + 41, flag(flipY, "flipY"));
        if (size !== undefined) putVec(at + 48, size, "size");
        if (scale !== undefined) putScale(at + 80, scale);
    } finally {
        letGo();
    }
    return at;
}

export interface Transform {
    pivot?: XY | undefined;
    flipX?: boolean | undefined;
    flipY?: boolean | undefined;
    scale?: number | XY | undefined;
    angle?: number | undefined;
}
const keysOfTransform = new Set(["pivot", "flipX", "flipY", "scale", "angle"]);
/** @internal */
export function writeTransform(given: Transform | undefined, at = blank(80)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfTransform);
        const { pivot, flipX, flipY, scale, angle } = given;
        if (pivot !== undefined) putVec(at + 0, pivot, "pivot");
        if (flipX !== undefined) view.setUint8(at + 16, flag(flipX, "flipX"));
        if (flipY !== undefined) view.setUint8(at + 17, flag(flipY, "flipY"));
        if (scale !== undefined) putScale(at + 24, scale);
        if (angle !== undefined) view.setFloat64(at + 40, number(angle, "angle"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface PixelFields {
    minAlpha?: number | undefined;
    key?: number | undefined;
}
const keysOfPixelFields = new Set(["minAlpha", "key"]);
/** @internal */
export function writePixelFields(given: PixelFields | undefined, at = blank(64)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfPixelFields);
        const { minAlpha, key } = given;
        if (minAlpha !== undefined) view.setUint8(at + 20, notZero(byte(minAlpha, "minAlpha"), "minAlpha"));
        if (key !== undefined) view.setUint32(at + 24, bits(key, "key"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface DecomposeOptions {
    trapezoids?: boolean | undefined;
}
const keysOfDecomposeOptions = new Set(["trapezoids"]);
/** @internal */
export function writeDecomposeOptions(given: DecomposeOptions | undefined, at = blank(40)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfDecomposeOptions);
        const { trapezoids } = given;
        if (trapezoids !== undefined) view.setUint8(at + 0, flag(trapezoids, "trapezoids"));
    } finally {
        letGo();
    }
    return at;
}

export interface SweepOptions {
    ignoreLeaving?: boolean | undefined;
    oneSurface?: boolean | undefined;
}
const keysOfSweepOptions = new Set(["ignoreLeaving", "oneSurface"]);
/** @internal */
export function writeSweepOptions(given: SweepOptions | undefined, at = blank(40)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfSweepOptions);
        const { ignoreLeaving, oneSurface } = given;
        if (ignoreLeaving !== undefined) view.setUint8(at + 0, flag(ignoreLeaving, "ignoreLeaving"));
        if (oneSurface !== undefined) view.setUint8(at + 36, flag(oneSurface, "oneSurface"));
    } finally {
        letGo();
    }
    return at;
}

export interface Swing {
    pivot?: XY | undefined;
    angle: number;
    dx?: number | undefined;
    dy?: number | undefined;
}
const keysOfSwing = new Set(["pivot", "angle", "dx", "dy"]);
/** @internal */
export function writeSwing(given: Swing, at = blank(72)): number {
    hold();
    try {
        checkKeys(given, keysOfSwing);
        const { pivot, angle, dx, dy } = given;
        if (pivot !== undefined) putVec(at + 0, pivot, "pivot");
        view.setFloat64(at + 16, number(angle, "angle"), true);
        if (dx !== undefined) view.setFloat64(at + 24, number(dx, "dx"), true);
        if (dy !== undefined) view.setFloat64(at + 32, number(dy, "dy"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface Sector {
    x: number;
    y: number;
    radius: number;
    angle: number;
    spread: number;
}
const keysOfSector = new Set(["x", "y", "radius", "angle", "spread"]);
/** @internal */
export function writeSector(given: Sector, at = blank(72)): number {
    hold();
    try {
        checkKeys(given, keysOfSector);
        const { x, y, radius, angle, spread } = given;
        view.setFloat64(at + 0, number(x, "x"), true);
        view.setFloat64(at + 8, number(y, "y"), true);
        view.setFloat64(at + 16, number(radius, "radius"), true);
        view.setFloat64(at + 24, number(angle, "angle"), true);
        view.setFloat64(at + 32, number(spread, "spread"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface Query {
    graze?: number | undefined;
    layers?: number | undefined;
    itemGraze?: boolean | undefined;
}
const keysOfQuery = new Set(["graze", "layers", "itemGraze"]);
/** @internal */
export function writeQuery(given: Query | undefined, at = blank(56)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfQuery);
        const { graze, layers, itemGraze } = given;
        if (graze !== undefined) view.setFloat64(at + 0, number(graze, "graze"), true);
        if (layers !== undefined) view.setUint32(at + 8, notZero(bits(layers, "layers"), "layers"), true);
        if (itemGraze !== undefined) view.setUint8(at + 52, flag(itemGraze, "itemGraze"));
    } finally {
        letGo();
    }
    return at;
}

export interface GridOptions {
    cellSize?: number | undefined;
}
const keysOfGridOptions = new Set(["cellSize"]);
/** @internal */
export function writeGridOptions(given: GridOptions | undefined, at = blank(40)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfGridOptions);
        const { cellSize } = given;
        if (cellSize !== undefined) view.setFloat64(at + 0, number(cellSize, "cellSize"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface GridQueryFields {
    layers?: number | undefined;
    ignoreLeaving?: boolean | undefined;
}
const keysOfGridQueryFields = new Set(["layers", "ignoreLeaving", "ignore"]);
/** @internal */
export function writeGridQueryFields(given: GridQueryFields | undefined, at = blank(56)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfGridQueryFields);
        const { layers, ignoreLeaving } = given;
        if (layers !== undefined) view.setUint32(at + 0, notZero(bits(layers, "layers"), "layers"), true);
        if (ignoreLeaving !== undefined) view.setUint8(at + 12, flag(ignoreLeaving, "ignoreLeaving"));
    } finally {
        letGo();
    }
    return at;
}

export interface SeparateFields {
    layers?: number | undefined;
    softness?: number | undefined;
    asMoves?: boolean | undefined;
}
const keysOfSeparateFields = new Set(["layers", "softness", "asMoves", "weight", "immovable"]);
/** @internal */
export function writeSeparateFields(given: SeparateFields | undefined, at = blank(104)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfSeparateFields);
        const { layers, softness, asMoves } = given;
        if (layers !== undefined) view.setUint32(at + 48, notZero(bits(layers, "layers"), "layers"), true);
        if (softness !== undefined) view.setFloat64(at + 56, number(softness, "softness"), true);
        if (asMoves !== undefined) view.setUint8(at + 64, flag(asMoves, "asMoves"));
    } finally {
        letGo();
    }
    return at;
}

export interface TileFields {
    kind: TileKind;
    left?: number | undefined;
    right?: number | undefined;
}
const keysOfTileFields = new Set(["kind", "left", "right", "shapes"]);
/** @internal */
export function writeTileFields(given: TileFields, at = blank(64)): number {
    hold();
    try {
        checkKeys(given, keysOfTileFields);
        const { kind, left, right } = given;
        view.setInt32(at + 0, choice(kind, "kind", TILE_KIND_NAMES), true);
        if (left !== undefined) view.setFloat64(at + 8, number(left, "left"), true);
        if (right !== undefined) view.setFloat64(at + 16, number(right, "right"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface Solid {
    box: Box;
    by?: XY | undefined;
    oneWay?: boolean | undefined;
}
const keysOfSolid = new Set(["box", "by", "oneWay"]);
/** @internal */
export function writeSolid(given: Solid, at = blank(88)): number {
    hold();
    try {
        checkKeys(given, keysOfSolid);
        const { box, by, oneWay } = given;
        putRect(at + 0, box, "box");
        if (by !== undefined) putVec(at + 32, by, "by");
        if (oneWay !== undefined) view.setUint8(at + 48, flag(oneWay, "oneWay"));
    } finally {
        letGo();
    }
    return at;
}

export interface MoveFields {
    dropThrough?: boolean | undefined;
    stayGrounded?: boolean | undefined;
    nudge?: number | undefined;
    stepUp?: number | undefined;
}
const keysOfMoveFields = new Set(["dropThrough", "stayGrounded", "nudge", "stepUp", "nudgeSides",
    "solids", "touches"]);
/** @internal */
export function writeMoveFields(given: MoveFields | undefined, at = blank(72)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfMoveFields);
        const { dropThrough, stayGrounded, nudge, stepUp } = given;
        if (dropThrough !== undefined) view.setUint8(at + 0, flag(dropThrough, "dropThrough"));
        if (stayGrounded !== undefined) view.setUint8(at + 1, flag(stayGrounded, "stayGrounded"));
        if (nudge !== undefined) view.setFloat64(at + 8, number(nudge, "nudge"), true);
        if (stepUp !== undefined) view.setFloat64(at + 64, number(stepUp, "stepUp"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface SlideFields {
    up?: XY | undefined;
    maxSlope?: number | undefined;
    stepUp?: number | undefined;
    snapDown?: number | undefined;
    dropThrough?: boolean | undefined;
    maxPush?: number | undefined;
}
const keysOfSlideFields = new Set(["up", "maxSlope", "stepUp", "snapDown", "dropThrough", "maxPush",
    "contacts"]);
/** @internal */
export function writeSlideFields(given: SlideFields | undefined, at = blank(96)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfSlideFields);
        const { up, maxSlope, stepUp, snapDown, dropThrough, maxPush } = given;
        if (up !== undefined) putVec(at + 0, up, "up");
        if (maxSlope !== undefined) view.setFloat64(at + 16, notZero(number(maxSlope, "maxSlope"), "maxSlope"), true);
        if (stepUp !== undefined) view.setFloat64(at + 24, number(stepUp, "stepUp"), true);
        if (snapDown !== undefined) view.setFloat64(at + 32, number(snapDown, "snapDown"), true);
        if (dropThrough !== undefined) view.setUint8(at + 40, flag(dropThrough, "dropThrough"));
        if (maxPush !== undefined) view.setFloat64(at + 48, notZero(number(maxPush, "maxPush"), "maxPush"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface WorldFields {
    omitStay?: boolean | undefined;
}
const keysOfWorldFields = new Set(["omitStay", "map", "mapLayers", "masks"]);
/** @internal */
export function writeWorldFields(given: WorldFields | undefined, at = blank(40)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfWorldFields);
        const { omitStay } = given;
        if (omitStay !== undefined) view.setUint8(at + 32, flag(omitStay, "omitStay"));
    } finally {
        letGo();
    }
    return at;
}

export interface BodyFields {
    layers?: number | undefined;
    layerMask?: number | undefined;
    fast?: boolean | undefined;
    solid?: boolean | undefined;
    scenery?: boolean | undefined;
    disabled?: boolean | undefined;
    oneWay?: boolean | undefined;
}
const keysOfBodyFields = new Set(["layers", "layerMask", "fast", "solid", "scenery", "disabled",
    "oneWay", "data"]);
/** @internal */
export function writeBodyFields(given: BodyFields | undefined, at = blank(56)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfBodyFields);
        const { layers, layerMask, fast, solid, scenery, disabled, oneWay } = given;
        if (layers !== undefined) view.setUint32(at + 8, notZero(bits(layers, "layers"), "layers"), true);
        if (layerMask !== undefined) view.setUint32(at + 12, notZero(bits(layerMask, "layerMask"), "layerMask"), true);
        if (fast !== undefined) view.setUint8(at + 16, flag(fast, "fast"));
        if (solid !== undefined) view.setUint8(at + 17, flag(solid, "solid"));
        if (scenery !== undefined) view.setUint8(at + 52, flag(scenery, "scenery"));
        if (disabled !== undefined) view.setUint8(at + 53, flag(disabled, "disabled"));
        if (oneWay !== undefined) view.setUint8(at + 54, flag(oneWay, "oneWay"));
    } finally {
        letGo();
    }
    return at;
}

export interface PartLayers {
    layers?: number | undefined;
    layerMask?: number | undefined;
}
const keysOfPartLayers = new Set(["layers", "layerMask"]);
/** @internal */
export function writePartLayers(given: PartLayers | undefined, at = blank(48)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfPartLayers);
        const { layers, layerMask } = given;
        if (layers !== undefined) view.setUint32(at + 4, notZero(bits(layers, "layers"), "layers"), true);
        if (layerMask !== undefined) view.setUint32(at + 8, notZero(bits(layerMask, "layerMask"), "layerMask"), true);
    } finally {
        letGo();
    }
    return at;
}

export interface WorldQueryFields {
    layers?: number | undefined;
    ignoreLeaving?: boolean | undefined;
    oneSurface?: boolean | undefined;
    blocking?: boolean | undefined;
}
const keysOfWorldQueryFields = new Set(["layers", "ignoreLeaving", "oneSurface", "blocking",
    "ignore"]);
/** @internal */
export function writeWorldQueryFields(given: WorldQueryFields | undefined, at = blank(56)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfWorldQueryFields);
        const { layers, ignoreLeaving, oneSurface, blocking } = given;
        if (layers !== undefined) view.setUint32(at + 0, notZero(bits(layers, "layers"), "layers"), true);
        if (ignoreLeaving !== undefined) view.setUint8(at + 16, flag(ignoreLeaving, "ignoreLeaving"));
        if (oneSurface !== undefined) view.setUint8(at + 53, flag(oneSurface, "oneSurface"));
        if (blocking !== undefined) view.setUint8(at + 54, flag(blocking, "blocking"));
    } finally {
        letGo();
    }
    return at;
}

export interface WorldSeparateFields {
    layers?: number | undefined;
    immovableLayers?: number | undefined;
    softness?: number | undefined;
}
const keysOfWorldSeparateFields = new Set(["layers", "immovableLayers", "softness", "weights",
    "moves", "slide"]);
/** @internal */
export function writeWorldSeparateFields(given: WorldSeparateFields | undefined, at = blank(64)): number {
    if (given === undefined) return at;
    hold();
    try {
        checkKeys(given, keysOfWorldSeparateFields);
        const { layers, immovableLayers, softness } = given;
        if (layers !== undefined) view.setUint32(at + 0, notZero(bits(layers, "layers"), "layers"), true);
        if (immovableLayers !== undefined) view.setUint32(at + 4, bits(immovableLayers, "immovableLayers"), true);
        if (softness !== undefined) view.setFloat64(at + 8, number(softness, "softness"), true);
    } finally {
        letGo();
    }
    return at;
}
