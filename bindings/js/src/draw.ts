// Debug drawing. The lines are gathered first, so the game's function never runs inside the core.
import { Batch, Motion } from "./batch.js";
import { isList, wrongType } from "./check.js";
import { Grid } from "./grid.js";
import { Laser } from "./laser.js";
import { Obstacle, stageLevel } from "./obstacle.js";
import { grz_canvas } from "./raw.js";
import { begin, blank } from "./scratch.js";
import { Shape, stageShape } from "./shape.js";
import { TileMap } from "./tilemap.js";
import { drawn, wasm } from "./wasm.js";
import { World } from "./world.js";

export type Drawable = Shape | Batch | Grid | TileMap | Obstacle | Laser | World;

/** `touching` is true for a world's bodies that touched something at the last step. */
export type Line = (x1: number, y1: number, x2: number, y2: number, touching: boolean) => unknown;

const PLAIN = 0xff;
const TOUCHING = 0x1ff;

function outline(thing: Drawable): void {
    begin();
    const canvas = blank(grz_canvas.SIZE);
    wasm.grzj_canvas_connect(canvas);
    if (thing instanceof Shape) wasm.grz_draw_shape(canvas, stageShape(thing), PLAIN);
    else if (thing instanceof Batch) wasm.grz_draw_batch(canvas, thing.stage(Motion.NONE), PLAIN);
    else if (thing instanceof Grid) wasm.grz_draw_grid(canvas, thing.gridAt, PLAIN);
    else if (thing instanceof TileMap) wasm.grz_draw_tilemap(canvas, thing.mapBlock.at, PLAIN);
    else if (thing instanceof Obstacle) wasm.grz_draw_obstacles(canvas, stageLevel(thing, 1), 1, PLAIN);
    else if (thing instanceof Laser) wasm.grz_draw_laser(canvas, thing.stage(), PLAIN);
    else if (thing instanceof World) wasm.grz_draw_world(canvas, thing.worldAt, PLAIN, TOUCHING);
    else throw wrongType("what is drawn", "one of Graze's objects", thing);
}

/** Calls `line` for each line of the outlines, in the world's pixels. */
export function draw(things: Drawable | readonly Drawable[], line: Line): void {
    if (typeof line !== "function") throw wrongType("line", "a function", line);
    const outlines = (isList(things) ? things : [things]).map((thing) => {
        outline(thing);
        return drawn.splice(0);
    });
    for (const lines of outlines) {
        const at = (i: number): number => lines[i] as number;
        for (let i = 0; i < lines.length; i += 5) {
            line(at(i), at(i + 1), at(i + 2), at(i + 3), at(i + 4) === TOUCHING);
        }
    }
}
