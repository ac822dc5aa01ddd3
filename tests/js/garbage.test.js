// Hot calls, given an `out`, allocate nothing once the engine has optimised them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import * as g from "graze2d";
import { seeded } from "./support.js";

const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

/** The least of several rounds, since the first ones run before the optimiser has. */
function bytesPerCall(call) {
    const CALLS = 1000;
    let least = Infinity;
    for (let round = 0; round < 60 && least >= 1; round++) {
        globalThis.gc({ type: "minor" });
        const [first, before] = [young(), young()];
        for (let i = 0; i < CALLS; i++) call(i);
        const grown = young() - before;
        if (grown >= 0) least = Math.min(least, (grown - (before - first)) / CALLS);
    }
    return least;
}

const roll = seeded(3);
const pool = new g.Bullets(300, { radius: 3 });
for (let i = 0; i < 200; i++) pool.spawn(roll(0, 100), roll(0, 100), roll(-1, 1), roll(-1, 1));
const crowd = new g.Batch({ x: [10.1, 50.2, 52.3], y: Float32Array.of(20.5, 50.5, 51), radius: 8 });
const grid = new g.Grid(crowd);
const map = new g.TileMap({ cells: [[0, 0, 0], [0, 0, 0], [1, 1, 1]], tileWidth: 16 });
const [ball, wall, hero] = [g.circle(50.1, 50.2, 9), g.box(55.5, 0, 10, 99), g.circle(20.1, 20, 5)];
const ships = [ball, g.circle(-50, 0, 1)];
const lift = new g.Obstacle(g.box(0, 0, 9, 2), { oneWay: { x: 0, y: -1 } });
const level = [map, wall, lift];
const rect = Object.assign(new g.Rect(), { x: 4.5, y: 4.5, width: 8, height: 8 });
const world = new g.World({ map });
const [a, b] = [world.add(g.circle(0, 0, 4), 20.1, 20), world.add(g.circle(0, 0, 9), 24, 24)];
const walker = { up: { x: 0, y: -1 }, stepUp: 2.5, contacts: true };
const [query, pose, ignoring] = [{ graze: 4.5 }, { x: 0.1, y: 0.2, angle: 33.3 }, { ignore: a }];
const [hits, impact, contact, slid] = [new g.Hits(), new g.Impact(), new g.Contact(), new g.Slid()];
const [moved, placed, seen, tile] = [new g.Moved(), new g.Shape(), new g.WorldHit(), new g.TileImpact()];
const [pairs, timed, shots, near, events, bodies] = [[], [], [], [], [], []];
const [x, y] = [Float64Array.of(5.5, 20.5), Float64Array.of(5.5, 9.5)];
const herd = new g.Batch({ x, y, width: 4, height: 4, velocityX: 0.1, velocityY: 0.7 });
const [outcomes, gravity, weighted] = [new Uint8Array(2), { up: walker.up, stepUp: 2.5, contacts: false }, { weight: [1, 2.5, 3] }];
const laser = new g.Laser([{ x: 0.5, y: 0.5, radius: 2.5 }, { x: 60.5, y: 60.5, radius: 2.5 }]);
const frame = new g.Frame([{ name: "core", shape: ball }]);
const [touch, impacts, struck] = [new g.LaserTouch(), [], []];

// An engine may box a fraction that is passed to any function, so these pass ones that are boxed
// already. The null keeps them so.
const TO_AND_FRO = [0.3, -0.3, null];
const CALLS = {
    overlap: () => g.overlap(ball, wall),
    measure: () => g.measure(ball, wall, contact),
    sweep: () => g.sweep(hero, 70.3, 0.1, wall, undefined, impact),
    place: () => wall.place(pose, placed),
    moveTo: () => ball.moveTo(50.1, 50.2),
    "a pool's tick": (i) => {
        pool.remove(pool.spawn(1.1, 2.2, 0.3, 0.4));
        pool.advance(TO_AND_FRO[i & 1]);
        pool.cull(-50, -50, 200, 200);
    },
    "test, as the hits come and go": (i) => pool.test(ships[i & 1], query, hits),
    "a pool's sweep": () => pool.sweep(ball, 0.5, 0.5, query, timed),
    against: () => grid.build(crowd).against(pool, undefined, pairs),
    nearest: () => grid.nearest(ball, 2, 99.5, undefined, near),
    sweepShots: () => g.sweepShots(pool, grid, map, undefined, shots),
    separate: () => g.separate(crowd),
    "separate, with weights": () => g.separate(crowd, weighted),
    sweepAll: () => g.sweepAll(hero, 70.3, 30.1, ships, undefined, impacts),
    "a laser's test": () => laser.test(ball, 4.5, touch),
    "a frame's hits": () => frame.hits(pose, ball, struck),
    "a map's hits": () => map.hits(pool, undefined, hits),
    moveBatch: () => map.moveBatch(herd, undefined, outcomes),
    moveAndSlideBatch: () => g.moveAndSlideBatch(herd, map, gravity, outcomes),
    "a map's ray": () => map.ray(4.5, 4.5, 0.1, 99.1, tile),
    move: (i) => map.move(rect, TO_AND_FRO[i & 1], 0.7, undefined, moved),
    moveAndSlide: (i) => {
        lift.moveTo(0.5, 0.5);
        g.moveAndSlide(hero, TO_AND_FRO[i & 1], 0.7, level, walker, slid);
    },
    "a world's tick": (i) => {
        world.moveAndSlide(a, TO_AND_FRO[i & 1], 0.7, walker, slid);
        world.moveTo(b, 24.5, 24.5);
        world.step(events);
    },
    "a world's queries": () => {
        world.overlap(hero, undefined, bodies);
        world.ray(1.5, 1.5, 30.1, 30.1, ignoring, seen);
    },
};

for (const [name, call] of Object.entries(CALLS)) {
    test(`${name} makes no garbage`, () => {
        const bytes = bytesPerCall(call);
        assert.ok(bytes < 8, `${bytes} bytes a call`); // the smallest object has 12 or 16
    });
}

test("the measure sees a result that is made", () => {
    assert.ok(bytesPerCall(() => (globalThis.kept = g.measure(ball, wall))) > 100);
});
