// No use crashes, reads freed memory or leaks.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as g from "graze2d";
import { collect, seeded } from "./support.js";

const dot = () => g.point(0.5, 0.5);
const solid = () => g.Mask.fromRows(["##", "##"]);
const map = () => new g.TileMap({ cells: [[1, 0]], tileWidth: 16, open: true });
const batch = () => new g.Batch({ x: [0], y: [0], radius: 1 });

/** Takes over whatever small blocks have been freed, and clears them. */
const trample = () => Array.from({ length: 400 }, (_, i) => new g.Mask(2, 2 + (i % 40)));

function grow() {
    const { reserved } = g.memoryUsage();
    const hogs = [];
    while (g.memoryUsage().reserved === reserved) hogs.push(new g.Mask(2048, 2048));
    return hogs;
}

test("columns that the game keeps outlive growth and their pool", async () => {
    let pool = new g.Bullets(8);
    const { x } = pool;
    pool.spawn(1, 0);
    grow();
    x[0] = 50;
    assert.deepEqual(pool.test(g.point(50, 0)).hits, [0]);
    pool = undefined;
    await collect();
    new g.Bullets(8).spawn(7, 7);
    assert.deepEqual([x.length, x[0], pool], [8, 50, undefined]);
});

test("a mask that is dropped lives on in shapes, grids, worlds and snapshots", async () => {
    const shape = solid().at(0, 0);
    const grid = new g.Grid(new g.Batch({ x: [0], y: 0, shapes: [solid().at(0, 0)], shapeIndex: 0 }));
    const [world, past] = [new g.World({ map: map() }), new g.World()];
    world.setParts(world.add(dot()), [{ name: "", shape: solid().at(0, 0) }]);
    past.add(solid().at(0, 0), 0, 0, { data: { name: "rock" } });
    const snapshot = past.snapshot();
    past.remove(past.bodies()[0]);
    past.step();
    await collect();
    trample();
    grow();
    past.restore(snapshot);
    assert.ok(g.overlap(shape, dot()));
    assert.deepEqual(grid.hits(dot()).hits, [0]);
    assert.deepEqual([world.overlap(dot()).length, world.step().length], [1, 1]);
    assert.equal(past.overlap(dot())[0].data.name, "rock");
});

test("what is freed refuses every use, and those that borrowed it go on", () => {
    const [mask, level, world] = [solid(), map(), new g.World()];
    const shape = mask.at(0, 0);
    const grid = new g.Grid(new g.Batch({ x: [0], y: 0, shapes: [shape], shapeIndex: 0 }));
    const body = world.add(shape);
    world.setMap(level);
    const snapshot = world.snapshot();
    for (const thing of [mask, level, mask, level]) thing.free();
    trample();
    assert.deepEqual([grid.hits(dot()).hits, world.overlap(dot()).length, world.step().length], [[0], 1, 1]);
    const uses = [() => mask.count(), () => g.overlap(shape, dot()), () => level.get(0, 0)];
    for (const use of [...uses, () => world.restore(snapshot)]) assert.throws(use, /freed/);
    for (const thing of [world, grid]) thing.free();
    for (const use of [() => world.step(), () => body.x, () => grid.pairs(), () => grid.build(batch())]) {
        assert.throws(use, /freed/);
    }
});

test("arrays that shrink or are detached are refused", () => {
    const [x, y] = [new Float64Array(4), [0, 0, 0, 0]];
    const [whole, part] = [undefined, 4].map((count) => new g.Batch({ x, y, radius: 1, count }));
    y.pop();
    for (const each of [whole, part]) assert.throws(() => each.test(dot()), /y has 3 items/);
    y.push(0);
    structuredClone(x.buffer, { transfer: [x.buffer] });
    for (const each of [whole, part]) assert.throws(() => g.separate(each), RangeError);
    const pool = new g.Bullets(4);
    pool.spawn(0, 0);
    structuredClone(pool.x.buffer, { transfer: [pool.x.buffer] });
    assert.throws(() => pool.test(dot()), /x has 0 items/);
});

test("a line function may throw, draw, or free what is being drawn", () => {
    const level = map();
    assert.throws(() => g.draw(level, () => assert.fail("stop")), /stop/);
    const lines = [];
    g.draw(level, (...line) => {
        level.free();
        g.draw(g.circle(99, 99, 9), () => undefined);
        lines.push(line);
    });
    assert.ok(lines.length >= 4 && lines.flat().every((value) => value <= 16));
});

test("a getter may call Graze and grow its memory in the middle of a call", () => {
    const level = map();
    const busy = (value) => {
        g.measure(g.circle(500, 500, 9), g.box(0, 0, 1, 1));
        grow();
        return value;
    };
    const body = { get x() { return busy(20); }, set x(to) { this.to = to; }, y: 0, width: 4, height: 4 };
    level.move(body, -9, 0, { get nudge() { return busy(0); } });
    assert.equal(body.to, 16);
    const laser = new g.Laser([{ x: 0, y: 0, get radius() { return busy(1); } }]);
    assert.ok(laser.test(dot()).hit);
    const treacherous = { get x() { return level.free(); }, y: -1 };
    assert.throws(() => g.moveAndSlide(dot(), 0, 0, level, { up: treacherous }), /cannot be done/);
    level.free();
});

test("bad input names its cause", () => {
    const world = new g.World();
    const stranger = new g.World().add(dot());
    world.add(dot());
    for (const [use, message] of [
        [() => g.circle("1", 0, 1), /x must be a number, not "1"/],
        [() => g.box(0, 0, null, 1), /width must be a number, not null/],
        [() => g.circle(NaN, 0, 1), /NaN/],
        [() => g.overlap({ x: 0, y: 0 }, dot()), /Shape/],
        [() => g.within(dot(), dot(), -1), /distance/],
        [() => g.moveAndSlide(dot(), 0, 0, [], { step_up: 1 }), /no option "step_up".*stepUp/],
        [() => g.moveAndSlide(dot(), 0, 0, [], { maxSlope: 0 }), /maxSlope cannot be 0/],
        [() => dot().place({ scale: 0 }), /scale cannot be 0/],
        [() => batch().test(dot(), { layers: 0 }), /layers cannot be 0/],
        [() => world.add(dot(), 0, 0, { layerMask: 0 }), /layerMask cannot be 0/],
        [() => world.moveTo(stranger, 0, 0), /another world/],
        [() => new g.Bullets(1.5), /whole/],
        [() => new g.Bullets(1e12), /capacity/],
        [() => (new g.Bullets(1).count = 9), /count/],
        [() => new g.Mask(1e5, 1), /width/],
        [() => g.Mask.fromPixels({ data: new Uint8Array(4), width: 2, height: 2 }), /16 bytes, not 4/],
        [() => new g.Batch({ x: [0], y: [0], radius: 1, angle: 0 }), /no option "angle"/],
        [() => new g.Batch({ x: [0], y: [0], radius: 1, velocityX: 0 }), /velocityY/],
        [() => new g.Batch({ x: [0], y: [0], radius: 1, layers: [0.5] }).test(dot()), /layers/],
        [() => new g.Batch({ x: [0, "1"], y: 0, radius: 1 }).test(dot()), /x\[1\] must be a number/],
        [() => g.separate(new g.Batch({ x: new Int32Array(2), y: [0, 0], radius: 1 })), /writes to x/],
        [() => new g.TileMap({ cells: [[0, 0], [0]], tileWidth: 8 }), /row 1/],
        [() => new g.TileMap({ cells: [[-1]], tileWidth: 8 }), /a cell must be/],
        [() => new g.TileMap({ cells: [[0]], tileWidth: 8, tiles: { 5: { kind: "solid", shapes: [solid().at(0, 0)] } } }), /tile 5/],
        [() => g.TileMap.prototype.at.call(new g.Grid(batch()), 0, 0), /private/],
        [() => g.measure(dot(), dot(), new g.Impact()), /out must be of the class Contact/],
    ]) {
        assert.throws(use, message);
    }
});

test("any call, with any arguments, answers or throws an ordinary error", () => {
    const roll = seeded(9);
    const pick = (from) => from[Math.floor(roll(0, from.length))];
    const [world, pool, level] = [new g.World({ map: map() }), new g.Bullets(9), map()];
    const owners = [world, pool, level, batch(), new g.Grid(batch()), solid(), dot(), new g.Obstacle(dot())];
    const values = [0, 1, 2, 7.5, -1, NaN, Infinity, 1e9, null, undefined, "a", true, [], [0], {}, [dot()], () => 0]
        .concat(owners, world.add(dot()), world.snapshot(), solid().at(0, 0), { x: 1, y: 1, width: 2, height: 2 });
    const INTERNAL = /^(constructor|free|read.*|write|stage.*|copyBack|optionColumn)$/;
    const methods = owners.flatMap((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(owner.constructor.prototype))
            .filter(([name, { value }]) => value && !INTERNAL.test(name))
            .map(([, { value }]) => value.bind(owner)),
    );
    const calls = [...methods, ...Object.values(g).filter((each) => typeof each === "function" && /^[a-z]/.test(each.name))];
    const likely = [1, 2, dot(), world.add(dot())];
    Error.stackTraceLimit = 0;
    let answered = 0;
    for (let i = 0; i < 40000; i++) {
        const given = Array.from({ length: roll(0, 6) }, () => pick(roll(0, 2) < 1 ? values : likely));
        try {
            pick(calls)(...given);
            answered++;
        } catch (error) {
            assert.ok(!(error instanceof WebAssembly.RuntimeError) && !/DataView/.test(error.message), error);
        }
    }
    Error.stackTraceLimit = 10;
    assert.ok(answered > 2000);
    assert.equal(g.ray(0, 1, 20, 0, g.box(10, 0, 1, 9)).time, 0.5);
});

function churn() {
    const [mask, level, grid] = [new g.Mask(200, 200), map(), new g.Grid(batch())];
    const world = new g.World({ map: level });
    const bodies = Array.from({ length: 20 }, (_, i) => world.add(mask.at(0, 0), 300 * i, 0));
    const snapshot = world.snapshot();
    world.remove(bodies[0]);
    world.restore(snapshot);
    world.step();
    return [mask, level, grid, world];
}

test("memory stays flat in a long run, by free or by the collector", async () => {
    churn();
    await collect();
    const before = g.memoryUsage();
    for (let i = 0; i < 500; i++) for (const thing of churn()) thing.free();
    assert.deepEqual(g.memoryUsage(), before);
    for (let i = 0; i < 50; i++) churn();
    await collect();
    assert.equal(g.memoryUsage().used, before.used);

    const world = new g.World();
    const tick = () => {
        const mask = solid();
        world.remove(world.add(mask.at(0, 0)));
        mask.free();
        world.step();
        world.restore(world.snapshot());
    };
    tick();
    const { used } = g.memoryUsage();
    for (let i = 0; i < 2000; i++) tick();
    assert.equal(g.memoryUsage().used, used);
});

test("a game that makes a grid in each frame, and never frees one, is collected in time", async () => {
    const crowd = new g.Batch({ x: new Float32Array(2000), y: 0, radius: 1 });
    let most = 0;
    for (let frame = 0; frame < 3000; frame++) {
        new g.Grid(crowd);
        most = Math.max(most, g.memoryUsage().used);
        await new Promise(setImmediate);
    }
    assert.ok(most < 300e6, `${most} bytes, of the 730 million that were made`);
});
