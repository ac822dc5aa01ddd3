// A map from a Phaser tile layer. Phaser is not imported: these types are the fields that are read.
import { checkKeys, choice, isRecord, item, wrongType } from "./check.js";
import type { XY } from "./plain.js";
import { box, point, type Shape } from "./shape.js";
import type { TileKind } from "./structs.js";
import { fitToCell, type TiledObject } from "./tile-outline.js";
import { type Tile, TileMap } from "./tilemap.js";

export interface PhaserTile {
    index: number;
    x: number;
    y: number;
    flipX: boolean;
    flipY: boolean;
    rotation: number;
    collideLeft: boolean;
    collideRight: boolean;
    collideUp: boolean;
    collideDown: boolean;
    readonly tileset: { tileWidth: number; tileHeight: number } | null;
    getCollisionGroup(): object | null;
}

export interface PhaserLayer<T extends PhaserTile> {
    x: number;
    y: number;
    scaleX: number;
    scaleY: number;
    rotation: number;
    layer: {
        data: readonly (readonly (T | null)[])[];
        baseTileWidth: number;
        baseTileHeight: number;
        orientation: unknown;
    };
}

export interface PhaserMapOptions<T> {
    /** Says what a tile is, such as "trigger". Where it gives nothing, the collision flags decide. */
    kind?: (tile: T) => "empty" | "solid" | "oneWay" | "trigger" | undefined;
    /** The outside is empty, not solid. */
    open?: boolean;
}

const OPTIONS = new Set(["kind", "open"]);
const WHOLE_TILES: readonly TileKind[] = ["empty", "solid", "oneWay", "trigger"];
const ORTHOGONAL = 0;

function kindOf(tile: PhaserTile): TileKind {
    const faces = [tile.collideLeft, tile.collideRight, tile.collideDown];
    if (tile.collideUp && faces.every(Boolean)) return "solid";
    if (!faces.some(Boolean)) return tile.collideUp ? "oneWay" : "empty";
    throw new RangeError(
        `the tile at column ${tile.x}, row ${tile.y} must collide on all faces, on none, or on ` +
            "its top alone; or give its kind in the options",
    );
}

/** What a tile puts into one cell. Phaser draws a large tile from its cell down and to the right. */
interface Share {
    id: number;
    right: number;
    down: number;
    value: number; // its place in WHOLE_TILES
    shapes: Shape[] | null; // null if it fills the cell
}

/** The ends of what a tile's art covers of a cell on one axis, rounded as the core rounds them. */
function span(start: number, length: number, cell: number, scale: number): [number, number] {
    const { x, y } = point(Math.max(start, 0) * scale, Math.min(start + length, cell) * scale);
    return [x, y];
}

function sharesOf(tile: PhaserTile, grid: XY, scale: XY): Omit<Share, "id" | "value">[] {
    const { flipX, flipY, tileset } = tile;
    const { tileWidth: width = grid.x, tileHeight: height = grid.y } = tileset ?? {};
    const objects = (tile.getCollisionGroup() as { objects?: TiledObject[] } | null)?.objects ?? [];
    if (objects.length === 0 && width === grid.x && height === grid.y) {
        return [{ right: 0, down: 0, shapes: null }];
    }
    const outlines = objects.length > 0 ? objects : [{ x: 0, y: 0, width, height }];
    const pivot = { x: width / 2, y: height / 2 };
    const turn = { ...pivot, pivot, flipX, flipY, angle: (tile.rotation * 180) / Math.PI };
    const art = box(0, 0, width, height).place(turn).bounds();
    const shares = [];
    for (let down = Math.floor(art.y / grid.y); down * grid.y < art.y + art.height; down++) {
        for (let right = Math.floor(art.x / grid.x); right * grid.x < art.x + art.width; right++) {
            const shift = { x: -right * grid.x, y: -down * grid.y };
            const [x1, x2] = span(art.x + shift.x, art.width, grid.x, scale.x);
            const [y1, y2] = span(art.y + shift.y, art.height, grid.y, scale.y);
            const room = { x: x1, y: y1, width: x2 - x1, height: y2 - y1 };
            const poses = [turn, shift, { scale }];
            const shapes = outlines.flatMap((outline) => fitToCell(outline, poses, room));
            if (shapes.length > 0) shares.push({ right, down, shapes });
        }
    }
    return shares;
}

function remember<T>(cache: Map<string, T>, key: unknown[], make: () => T): T {
    const value = cache.get(key.join()) ?? make();
    cache.set(key.join(), value);
    return value;
}

/** The collision of a TilemapLayer as it is now, at its position and scale. Whole tiles get the
 * values 1 (solid), 2 (one-way) and 3 (trigger), and those with collision shapes get higher ones. */
export function mapFromPhaser<T extends PhaserTile>(
    layer: PhaserLayer<T>, options: PhaserMapOptions<T> = {},
): TileMap {
    checkKeys(options, OPTIONS);
    if (!isRecord(layer) || !isRecord(layer.layer)) throw wrongType("layer", "a tile layer", layer);
    const { data, baseTileWidth, baseTileHeight, orientation } = layer.layer;
    if (orientation !== ORTHOGONAL || layer.rotation !== 0) {
        throw new RangeError("the layer must be orthogonal, and not rotated");
    }
    const grid = { x: baseTileWidth, y: baseTileHeight };
    const scale = { x: layer.scaleX, y: layer.scaleY };

    const variants = new Map<string, Share[]>();
    const gathered = data.map((row) => row.map((): Share[] => []));
    let id = 0;
    for (const tile of data.flat()) {
        if (!tile || tile.index < 0) continue;
        const value = choice(options.kind?.(tile) ?? kindOf(tile), "a tile's kind", WHOLE_TILES);
        if (value === 0) continue;
        const key = [tile.index, value, tile.flipX, tile.flipY, tile.rotation];
        const make = (): Share[] =>
            sharesOf(tile, grid, scale).map((share) => ({ ...share, value, id: id++ }));
        for (const share of remember(variants, key, make)) {
            gathered[tile.y + share.down]?.[tile.x + share.right]?.push(share);
        }
    }

    // A cell has one kind: solid hides one-way, which hides a trigger.
    const tiles: Tile[] = WHOLE_TILES.map((kind) => ({ kind }));
    const values = new Map<string, number>();
    const valueOf = (all: Share[]): number => {
        if (all.length === 0) return 0;
        const value = Math.min(...all.map((share) => share.value));
        const shares = all.filter((share) => share.value === value);
        if (shares.some((share) => !share.shapes)) return value;
        const shapes = shares.flatMap((share) => share.shapes ?? []);
        const add = (): number => tiles.push({ kind: item(WHOLE_TILES, value), shapes }) - 1;
        return remember(values, shares.map((share) => share.id), add);
    };
    return new TileMap({
        cells: gathered.map((row) => row.map(valueOf)),
        tiles,
        tileWidth: grid.x * scale.x,
        tileHeight: grid.y * scale.y,
        origin: { x: layer.x, y: layer.y },
        open: options.open ?? false,
    });
}
