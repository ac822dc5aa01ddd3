// 1,000 round bodies that move and slide in a level of 120 x 68 tiles.
import RAPIER from "@dimforge/rapier2d-compat";
import { Batch, circle, moveAndSlide, moveAndSlideBatch, Slid, TileMap } from "graze2d";
import { expectClose, seeded, time } from "./timing.js";

const [COLUMNS, ROWS, TILE, RADIUS] = [120, 68, 16, 6];
const roll = seeded(2);

/** Ledges and pillars inside a wall. Rapier gets each as one cuboid, in metres of one tile. */
const blocks = [[0, 0, COLUMNS, 1], [0, ROWS - 1, COLUMNS, 1], [0, 0, 1, ROWS], [COLUMNS - 1, 0, 1, ROWS]];
for (let i = 0; i < 240; i++) {
    const [x, y, length] = [roll(1, COLUMNS - 10), roll(1, ROWS - 5), roll(3, 10)].map(Math.floor);
    blocks.push(i % 4 ? [x, y, length, 1] : [x, y, 1, 4]);
}
const cells = Array.from({ length: ROWS }, () => new Uint8Array(COLUMNS));
for (const [x, y, width, height] of blocks) {
    for (const row of cells.slice(y, y + height)) row.fill(1, x, x + width);
}
const map = new TileMap({ cells, tileWidth: TILE });
const starts = [];
while (starts.length < 1000) {
    const start = { x: roll(0, COLUMNS * TILE), y: roll(0, ROWS * TILE), dx: roll(-3, 3), dy: roll(-3, 3) };
    if (!map.overlap(circle(start.x, start.y, RADIUS + 1))) starts.push(start);
}

const WALKER = { up: { x: 0, y: -1 }, stepUp: 4, snapDown: 4 };

function withBatch(falling) {
    const column = (key) => Float64Array.from(starts, (start) => start[key]);
    const [x, y, velocityX, velocityY] = ["x", "y", "dx", "dy"].map(column);
    const bodies = new Batch({ x, y, velocityX, velocityY, radius: RADIUS });
    const outcomes = new Uint8Array(starts.length);
    return {
        move(i, dx, dy) {
            velocityX[i] = dx;
            velocityY[i] = dy;
        },
        finish: () => moveAndSlideBatch(bodies, map, falling ? WALKER : undefined, outcomes),
        position: (i) => ({ x: x[i], y: y[i] }),
    };
}

function withGraze(falling) {
    const options = falling ? WALKER : undefined;
    const bodies = starts.map(({ x, y }) => circle(x, y, RADIUS));
    const slid = new Slid();
    return {
        move: (i, dx, dy) => void moveAndSlide(bodies[i], dx, dy, map, options, slid),
        position: (i) => bodies[i],
    };
}

function withRapier(falling) {
    const world = new RAPIER.World({ x: 0, y: 0 });
    for (const [x, y, w, h] of blocks) {
        world.createCollider(RAPIER.ColliderDesc.cuboid(w / 2, h / 2).setTranslation(x + w / 2, y + h / 2));
    }
    world.step(); // and never again: the walkers stay out of its tree, so they cost each other nothing
    const controller = world.createCharacterController(0.01);
    controller.setUp({ x: 0, y: -1 });
    if (falling) {
        controller.enableAutostep(4 / TILE, 1 / TILE, false);
        controller.enableSnapToGround(4 / TILE);
    } else {
        controller.disableSnapToGround();
        controller.setMaxSlopeClimbAngle(Math.PI);
        controller.setMinSlopeSlideAngle(0);
    }
    const places = starts.map(({ x, y }) => ({ x: x / TILE, y: y / TILE }));
    const bodies = places.map(({ x, y }) =>
        world.createCollider(RAPIER.ColliderDesc.ball(RADIUS / TILE).setTranslation(x, y)),
    );
    const [wanted, made] = [{ x: 0, y: 0 }, { x: 0, y: 0 }];
    return {
        move(i, dx, dy) {
            wanted.x = dx / TILE;
            wanted.y = dy / TILE;
            controller.computeColliderMovement(bodies[i], wanted);
            const { x, y } = controller.computedMovement(made);
            places[i].x += x;
            places[i].y += y;
            bodies[i].setTranslation(places[i]);
        },
        position: (i) => ({ x: places[i].x * TILE, y: places[i].y * TILE }),
    };
}

/** The bodies pace to and fro. A tick costs more as they gather at walls, so whole laps are timed. */
function measure(side, falling) {
    let ticks = 0;
    const tick = () => {
        const turn = ticks++ % 120 < 60 ? 1 : -1;
        starts.forEach(({ dx, dy }, i) => side.move(i, turn * dx, falling ? 3 : turn * dy));
        side.finish?.();
    };
    while (ticks < 60) tick();
    const gone = ({ x, y }, i) => Math.hypot(side.position(i).x - x, side.position(i).y - y);
    return { distance: starts.map(gone).reduce((a, b) => a + b), micros: time(tick, 120, 5) };
}

export async function measureWalkers() {
    await RAPIER.init();
    return [false, true].flatMap((falling) => {
        const theirs = measure(withRapier(falling), falling);
        return Object.entries({ "one by one": withGraze, "as a batch": withBatch }).map(([how, side]) => {
            const ours = measure(side(falling), falling);
            expectClose("the distance walked", ours.distance, theirs.distance, 0.1);
            const name = `slide 1,000 bodies ${falling ? "under gravity" : "seen from above"}, ${how}`;
            return { name, graze: ours.micros, peer: "Rapier", theirs: theirs.micros };
        });
    });
}
