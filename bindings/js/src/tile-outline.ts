// The collision shapes that Tiled's editor gives a tile, fitted to a cell of a map.
import { GrazeError } from "./error.js";
import type { Box, XY } from "./plain.js";
import { capsule, circle, decompose, ellipse, point, type Shape } from "./shape.js";
import type { Pose } from "./structs.js";

/** An object of a tile's collision group. It rotates about its x and y. */
export interface TiledObject {
    x: number;
    y: number;
    width?: number;
    height?: number;
    rotation?: number;
    ellipse?: unknown;
    polygon?: XY[];
    polyline?: XY[];
}

/** Sutherland-Hodgman clipping, to where `inside` is not negative. */
function clip(outline: XY[], inside: (corner: XY) => number): XY[] {
    return outline.flatMap((to, i) => {
        const from = outline.at(i - 1) ?? to;
        const [a, b] = [inside(from), inside(to)];
        const t = a / (a - b);
        const crossing = { x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t };
        return [...(a * b < 0 ? [crossing] : []), ...(b >= 0 ? [to] : [])];
    });
}

/** Outlines are drawn by hand. As in the C loader, a corner that nearly meets an edge is put on it. */
function snap(value: number, low: number, high: number): number {
    const reach = Math.min((high - low) / 32, 0.5);
    return Math.abs(value - low) <= reach ? low : Math.abs(value - high) <= reach ? high : value;
}

function pieces(outline: XY[]): Shape[] {
    try {
        return outline.length < 3 ? [] : decompose(outline);
    } catch (error) {
        if (error instanceof GrazeError && error.code === "degenerate") return [];
        throw error;
    }
}

/** An object as convex shapes: placed by each pose in turn, and cut off at the edges of `room`. */
export function fitToCell(object: TiledObject, poses: Pose[], room: Box): Shape[] {
    const [left, top, right, bottom] = [room.x, room.y, room.x + room.width, room.y + room.height];
    const { x, y, width = 0, height = 0, rotation = 0 } = object;
    const place = (shape: Shape): Shape =>
        [{ x, y, angle: rotation }, ...poses].reduce((placed, pose) => placed.place(pose), shape);
    const placeAll = (corners: XY[]): XY[] =>
        corners
            .map((corner) => place(point(corner.x, corner.y)))
            .map((corner) => ({ x: snap(corner.x, left, right), y: snap(corner.y, top, bottom) }));
    const edges: ((corner: XY) => number)[] = [
        (p) => p.x - left, (p) => p.y - top, (p) => right - p.x, (p) => bottom - p.y,
    ];
    const fill = (corners: XY[]): Shape[] => pieces(edges.reduce(clip, placeAll(corners)));

    if (object.polygon) return fill(object.polygon);
    if (object.polyline) {
        return placeAll(object.polyline).flatMap((to, i, all) => {
            // Clipped as an outline of two corners, a segment may have an end twice.
            const ends = i === 0 ? [] : edges.reduce(clip, [all[i - 1] ?? to, to]);
            ends.sort((p, q) => p.x - q.x || p.y - q.y);
            const [a, b] = [ends[0], ends.at(-1)];
            return a && b ? [capsule(a.x, a.y, b.x, b.y, 0)] : [];
        });
    }
    if (width === 0 || height === 0) return [];
    if (!object.ellipse) {
        return fill([{ x: 0, y: 0 }, { x: width, y: 0 }, { x: width, y: height }, { x: 0, y: height }]);
    }
    if (width === height) {
        const round = place(circle(width / 2, width / 2, width / 2));
        if (round.kind === "circle" && edges.every((edge) => edge(round) >= round.radius)) return [round];
    }
    return fill(ellipse(width / 2, height / 2, width / 2, height / 2).points());
}
