// What a whole batch does in one call: shots that are swept, and crowds that are pushed apart.
import { asBatch, type Batch, Motion } from "./batch.js";
import { instance } from "./check.js";
import { type Column, Holds } from "./column.js";
import { ok } from "./error.js";
import { bytes } from "./heap.js";
import { Grid } from "./grid.js";
import { grz_separate_options, grz_shot_hit } from "./raw.js";
import { found, overflowed, readList, room } from "./results.js";
import { begin, hold, letGo, take } from "./scratch.js";
import { type Query, readShotHit, type SeparateFields, ShotHit } from "./structs.js";
import { writeQuery, writeSeparateFields } from "./structs.js";
import { TileMap } from "./tilemap.js";
import { wasm } from "./wasm.js";

export interface SeparateOptions extends SeparateFields {
    /** Two items share a push in inverse proportion to their weights. */
    weight?: Column;
    /** An item for which this is not 0 pushes others, and stays. */
    immovable?: Column;
}

/** Sweeps each shot along its path, and lists the first item or tile that each hits. A pool's path
 * is its last `advance`. For a tile, `item` is -1. */
export function sweepShots(
    shots: Batch, grid: Grid | null, map: TileMap | null = null, query?: Query, out?: ShotHit[],
): ShotHit[] {
    begin();
    const how = writeQuery(query);
    const batch = asBatch(shots).stage(Motion.PATH);
    const items = grid === null ? 0 : instance(grid, "grid", Grid).gridAt;
    const tiles = map === null ? 0 : instance(map, "map", TileMap).mapBlock.at;
    const each = grz_shot_hit.SIZE;
    let count;
    do count = ok(wasm.grz_sweep_shots(batch, items, tiles, how, found, room(each)));
    while (overflowed(count, each));
    return readList(count, each, ShotHit, readShotHit, out);
}

function stageOptions(crowd: Batch, options: SeparateOptions | undefined): number {
    const at = writeSeparateFields(options);
    hold();
    try {
        const weight = options?.weight;
        const immovable = options?.immovable;
        if (weight !== undefined) {
            const offset = grz_separate_options.weight;
            crowd.optionColumn("weight", weight, offset, crowd.holds).stage(at, crowd.count, false);
        }
        if (immovable !== undefined) {
            const offset = grz_separate_options.immovable;
            crowd.optionColumn("immovable", immovable, offset, Holds.BITS).stage(at, crowd.count, false);
        }
    } finally {
        letGo();
    }
    return at;
}

/** Pushes overlapping circles or boxes apart, in their arrays. Returns how many it changed. */
export function separate(crowd: Batch, options?: SeparateOptions): number {
    begin();
    const how = stageOptions(asBatch(crowd), options);
    const asMoves = bytes[how + grz_separate_options.as_moves] !== 0;
    const changed = asMoves ? crowd.velocity : crowd.position;
    const batch = crowd.stageToChange(changed, asMoves ? Motion.VELOCITY : Motion.NONE);
    const size = wasm.grz_separate_bytes(crowd.staged);
    const count = ok(wasm.grz_separate(batch, how, take(size), size));
    crowd.copyBack(changed);
    return count;
}
