// Points and rectangles from any object that has their fields, such as Phaser's.
import { isRecord, list, notZero, number, wrongType } from "./check.js";
import { view } from "./heap.js";
import { grz_rect, grz_vec } from "./raw.js";
import { hold, letGo, take } from "./scratch.js";

export interface XY {
    x: number;
    y: number;
}

/** A rectangle by its top-left corner. */
export interface Box extends XY {
    width: number;
    height: number;
}

export function putVec(at: number, vec: XY, name: string): number {
    if (!isRecord(vec)) throw wrongType(name, "{x, y}", vec);
    hold();
    try {
        const { x, y } = vec;
        view.setFloat64(at + grz_vec.x, number(x, "x"), true);
        view.setFloat64(at + grz_vec.y, number(y, "y"), true);
    } finally {
        letGo();
    }
    return at;
}

export function putRect(at: number, rect: Box, name: string): number {
    if (!isRecord(rect)) throw wrongType(name, "{x, y, width, height}", rect);
    hold();
    try {
        const { x, y, width, height } = rect;
        view.setFloat64(at + grz_rect.x, number(x, "x"), true);
        view.setFloat64(at + grz_rect.y, number(y, "y"), true);
        view.setFloat64(at + grz_rect.width, number(width, "width"), true);
        view.setFloat64(at + grz_rect.height, number(height, "height"), true);
    } finally {
        letGo();
    }
    return at;
}

export function putScale(at: number, scale: number | XY): void {
    if (typeof scale === "number") {
        view.setFloat64(at + grz_vec.x, scale, true);
        view.setFloat64(at + grz_vec.y, scale, true);
    } else {
        putVec(at, scale, "scale");
    }
    notZero(view.getFloat64(at + grz_vec.x, true), "scale");
    notZero(view.getFloat64(at + grz_vec.y, true), "scale");
}

/** Lays out the first `count` items of a caller's array. */
export function stageEach<T>(
    items: ArrayLike<T>,
    count: number,
    each: number,
    put: (item: T, at: number) => unknown,
    at = take(count * each),
): number {
    hold();
    try {
        for (let i = 0; i < count; i++) put(items[i] as T, at + i * each);
    } finally {
        letGo();
    }
    return at;
}

export function lengthOf(items: readonly unknown[], name: string): number {
    return list(items, name).length;
}

function putPoint(point: XY, at: number): void {
    putVec(at, point, "a point");
}

export function stagePoints(points: readonly XY[], count: number): number {
    return stageEach(points, count, grz_vec.SIZE, putPoint);
}
