// What the scenario and the query cases do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as g from "graze2d";
import { plain, seeded } from "./support.js";

const UP = { x: 0, y: -1 };
const xy = ({ x, y }) => [x, y];
const indices = (list) => list.map(({ index }) => index);
const room = () => new g.TileMap({ cells: [[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 1]], tileWidth: 16 });

test("shapes", () => {
    const ship = g.circle(1, 2, 3);
    const copy = ship.clone();
    ship.x = 50 / 60;
    assert.deepEqual([ship.x, ship.shift(0, 1).y, ship.radius, copy.x], [213 / 256, 3, 3, 1]);
    assert.deepEqual(xy(ship.moveTo(900000, -900000)), [900000, -900000]);
    assert.deepEqual(plain(g.rotatedBox(0, 0, 4, 2, 90).bounds()), { x: -1, y: -2, width: 2, height: 4 });
    assert.equal(g.ellipse(0, 0, 8, 4).bounds().width, 16);
    const ell = [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]].map(([x, y]) => ({ x, y }));
    assert.deepEqual(g.decompose(ell).map((piece) => piece.kind), ["box", "box"]);
    assert.throws(() => g.polygon(ell), { name: "GrazeError", code: "concave", message: /concave/ });
    assert.ok(g.within(copy, g.point(1, 7), 2) && !g.within(copy, g.point(1, 7), 1.9));
    assert.ok(!g.overlap(new g.Shape(), copy));
    assert.deepEqual(xy(g.bounce(3, 4, UP)), [3, -4]);
    assert.deepEqual([...xy(g.direction(90)), g.angle(-1, 0)], [0, 1, 180]);
    const walls = [g.box(20, 0, 1, 9), g.box(0, 50, 1, 1), g.box(10, 0, 1, 9)];
    assert.deepEqual(indices(g.rayAll(0, 4, 40, 0, walls)), [2, 0]);
    assert.deepEqual(indices(g.sweepAll(copy, 40, 0, walls)), [2, 0]);
    assert.deepEqual([g.sweep(copy, 1, 0, []), g.ray(0, 0, 1, 1, []), g.rayAll(0, 0, 1, 1, [])], [null, null, []]);
});

test("masks from pixels, transformed and as ground", () => {
    const data = Uint8ClampedArray.of(0, 0, 0, 255, 0, 0, 0, 127, 255, 0, 255, 200);
    const count = (options) => g.Mask.fromPixels({ data, width: 3, height: 1 }, options).count();
    assert.deepEqual([count(), count({ minAlpha: 1 }), count({ key: 0xff00ff }), count({ key: 0 })], [2, 3, 1, 1]);
    const turned = g.Mask.fromRows(["###", "#.."]).transform({ angle: 90, scale: 2 });
    assert.equal(turned.mask.count(), 16);
    assert.ok(g.overlap(turned, g.point(-0.5, 5.5)) && !g.overlap(turned, g.point(-3.5, 5.5)));
    assert.throws(() => turned.mask.transform({ scale: 1e6 }), (error) => /scale|extent/.test(error.code));
    const ground = new g.Mask(40, 40);
    ground.paint(g.box(0, 20, 40, 20));
    assert.deepEqual(xy(ground.normal(20, 20)), [0, -1]);
});

test("batches, grids and pools agree with a loop over overlap", () => {
    const roll = seeded(5);
    const column = (Type) => Type.from({ length: 300 }, () => roll(0, 200));
    const pool = new g.Bullets(5000, { radius: 50 / 60 });
    for (let i = 0; i < 200; i++) pool.spawn(roll(0, 200), roll(0, 200));
    for (const Type of [Array, Float64Array, Float32Array, Int32Array, Uint8Array]) {
        const [x, y] = [column(Type), column(Type)];
        const batch = new g.Batch({ x, y, width: 9, height: 7, count: 60 });
        for (const count of [60, 300]) {
            batch.count = count;
            const boxes = Array.from({ length: count }, (_, i) => g.box(x[i], y[i], 9, 7));
            const touching = (shape) => boxes.flatMap((each, i) => (g.overlap(each, shape) ? [i] : []));
            const [grid, probe] = [new g.Grid(batch), g.circle(90, 90, 40)];
            assert.deepEqual(batch.test(probe).hits, touching(probe));
            assert.deepEqual(grid.hits(probe).hits, touching(probe));
            const wanted = Array.from({ length: 200 }, (_, b) => touching(pool.item(b)).map((a) => `${a} ${b}`));
            assert.deepEqual(grid.against(pool).map(({ a, b }) => `${a} ${b}`).sort(), wanted.flat().sort());
            assert.deepEqual(grid.rayAll(0, 0, 200, 190), g.rayAll(0, 0, 200, 190, boxes));
            assert.deepEqual(grid.sweepAll(probe, 50, 9), g.sweepAll(probe, 50, 9, boxes));
            const [first, second] = grid.rayAll(0, 0, 200, 190);
            assert.deepEqual(grid.ray(0, 0, 200, 190, { ignore: first.index }), second ?? null);
            assert.deepEqual(grid.sweep(probe, 50, 9), g.sweep(probe, 50, 9, boxes));
        }
    }
});

test("a batch follows arrays that grow, and layers of 0 are dead", () => {
    const [x, y] = [[], []];
    const batch = new g.Batch({ x, y, radius: 1 });
    assert.deepEqual(batch.test(g.point(0, 0)).hits, []);
    x.push(9, 0);
    y.push(9, 0);
    assert.deepEqual(batch.test(g.point(0, 0)).hits, [1]);
    assert.deepEqual(g.sectorHits({ x: 5, y: 5, radius: 9, angle: 45, spread: 30 }, batch), [0]);
    assert.deepEqual(new g.Batch({ x, y, radius: 1, layers: 0 }).test(g.point(0, 0)).hits, []);
});

test("lists are never cut short", () => {
    const heap = new g.Batch({ x: new Float32Array(300), y: 0, radius: 1 });
    assert.equal(new g.Grid(heap).pairs().length, (300 * 299) / 2);
    const map = new g.TileMap({ cells: Array(9000).fill(1), columns: 9000, tileWidth: 1, tiles: { 1: "trigger" } });
    assert.equal(map.move({ x: 0, y: 0, width: 1, height: 1 }, 8999, 0, { touches: true }).touches.length, 9000);
    const slider = g.box(0, 0, 1, 1);
    assert.equal(g.moveAndSlide(slider, 8999, 0, map, { contacts: true }).contacts.length, 9000);
    assert.equal(slider.x, 8999);
    assert.equal(map.cells(g.box(0, 0, 9000, 1)).length, 9000);
});

test("results last, unless they were given as out", () => {
    const [wall, out] = [g.box(10, 0, 1, 9), new g.Impact()];
    const kept = g.ray(0, 1, 20, 0, wall);
    assert.equal(g.ray(0, 1, 40, 0, wall, out), out);
    assert.deepEqual([kept.time, out.time], [0.5, 0.25]);
    const list = [kept];
    assert.equal(g.rayAll(0, 1, 80, 0, [wall, wall], list).length, 2);
    assert.equal(kept.time, 0.5, "an object that Graze did not put in the list is left alone");
    assert.deepEqual(g.rayAll(0, 1, 1, 0, [wall], list), []);
});

test("a pool's shots are swept over their last advance", () => {
    const pool = new g.Bullets(2);
    pool.spawn(4, 20, 100, 0);
    pool.spawn(4, 4, 100, 0, 2, 7);
    assert.throws(() => pool.spawn(0, 0), /full/);
    pool.advance();
    const grid = new g.Grid(new g.Batch({ x: [30], y: [4], radius: 2 }));
    const hits = g.sweepShots(pool, grid, room());
    assert.deepEqual(hits.map(({ shot, item, cell }) => [shot, item, cell.column]), [[0, -1, 3], [1, 0, 0]]);
    assert.deepEqual(indices(pool.sweep(g.circle(50, 4, 1))), [1]);
    assert.deepEqual(room().hits(pool).hits, [0, 1]);
    assert.throws(() => pool.remove([0, 2]), RangeError);
    assert.deepEqual([pool.remove([0, 0]), pool.tag[0], pool.count], [1, 7, 1]);
    pool.x[0] = NaN;
    assert.equal(pool.cull(0, 0, 999, 999), 1);
});

test("maps change, and move batches in their own arrays", () => {
    const map = room();
    assert.deepEqual(plain(map.at(50, 20)), { column: 3, row: 1, value: 1, kind: "solid" });
    map.set(3, 1, 0);
    assert.deepEqual([map.get(3, 1), map.ray(1, 20, 99, 0).cell.column], [0, 4]);
    assert.equal(map.probe({ x: 0, y: 24, width: 8, height: 8 }, "down").cell.row, 2);
    assert.equal(map.probe({ x: 0, y: 24, width: 8, height: 8 }, "up"), null);
    for (const [Type, format] of [[Array], [Float32Array], [Float64Array], [Int16Array, "integer"]]) {
        const [x, y] = [Type.of(0, 20), Type.of(0, 0)];
        const boxes = new g.Batch({ x, y, width: 8, height: 8, velocityX: 1, velocityY: Type.of(99, 1), format });
        assert.deepEqual([...map.moveBatch(boxes), ...x, ...y], [g.Outcome.down, 0, 1, 21, 24, 1]);
        assert.deepEqual([...g.moveAndSlideBatch(boxes, map, { up: UP }), ...x], [g.Outcome.onFloor, 0, 2, 22]);
    }
    const sunk = g.box(4, 26, 8, 8);
    assert.deepEqual([xy(g.pushOut(sunk, map).travel), sunk.y], [[0, -2], 24]);
    assert.ok(g.pushOut(sunk.shift(0, 3), map, 1).stuck);
});

test("outcomes read alike for both batch moves", () => {
    const map = new g.TileMap({ cells: [[0]], tileWidth: 48 });
    const footings = (bits) => ["onWall", "onFloor", "onCeiling"].filter((name) => bits & g.Outcome[name]).join();
    const boxes = () => new g.Batch({
        x: Array(5).fill(20), y: Array(5).fill(20), width: 4, height: 4,
        velocityX: [-50, 50, 0, 0, 1], velocityY: [0, 0, 50, -50, 0],
    });
    for (const outcomes of [map.moveBatch(boxes()), g.moveAndSlideBatch(boxes(), map, { up: UP })]) {
        assert.deepEqual(Array.from(outcomes, footings), ["onWall", "onWall", "onFloor", "onCeiling", ""]);
    }
});

test("an item's graze counts on request", () => {
    const [batch, ship] = [new g.Batch({ x: [10], y: 0, radius: 1, graze: [9] }), g.circle(0, 0, 1)];
    assert.deepEqual([batch.test(ship).grazes, batch.test(ship, { itemGraze: true }).grazes], [[], [0]]);
});

test("a bullet has no radius unless given one, and its hit has a position", () => {
    const pool = new g.Bullets(1);
    pool.spawn(40, 20, 16, 0);
    pool.advance();
    const [hit] = g.sweepShots(pool, null, room());
    assert.deepEqual([pool.radius[0], Math.round(hit.position.x), hit.position.y], [0, 48, 20]);
});

test("an empty laser is further than any other", () => {
    const { index, distance } = new g.Laser([]).measure(g.point(0, 0));
    assert.deepEqual([index, distance], [-1, Number.MAX_VALUE]);
});

test("a slide names its wall, and is nudged", () => {
    const [block, world, out] = [g.box(10, 0, 8, 8), new g.World(), new g.Slid()];
    const post = world.add(block, 0, 0, { solid: true });
    for (const [nudge, y] of [[0, 7], [2, 8]]) {
        const [box, body, ys] = [g.box(0, 7, 4, 4), world.add(g.box(0, 0, 4, 4), 0, 7), [7]];
        const alone = g.moveAndSlide(box, 12, 0, block, { nudge }, out).wall;
        const among = world.moveAndSlide(body, 12, 0, { nudge }).wall;
        const boxes = new g.Batch({ x: [0], y: ys, width: 4, height: 4, velocityX: 12, velocityY: 0 });
        g.moveAndSlideBatch(boxes, block, { nudge });
        assert.deepEqual([box.y, body.y, ys[0]], [y, y, y]);
        if (nudge) assert.deepEqual([alone, among], [null, null]);
        else assert.deepEqual([alone.obstacle, alone.normal.x, among.body === post], [0, -1, true]);
    }
});

test("blocking queries pass sensors, and list the map", () => {
    const map = new g.TileMap({ cells: [[0, 0, 0, 1]], tileWidth: 16 });
    const [world, wide, dot] = [new g.World({ map }), g.box(1, 1, 50, 4), g.circle(2, 4, 1)];
    world.add(g.box(8, 0, 8, 8), 0, 0, { data: "coin" });
    world.add(g.box(24, 0, 8, 8), 0, 0, { data: "crate", solid: true });
    for (const [blocking, names] of [[false, ["coin", "crate"]], [true, ["crate", "map"]]]) {
        const query = { blocking };
        assert.deepEqual(world.overlap(wide, query).map((found) => (found === map ? "map" : found.data)), names);
        const hits = [world.ray(2, 4, 40, 0, query), world.sweep(dot, 40, 0, query), ...world.nearest(dot, 1, 99, query)];
        assert.deepEqual(hits.map(({ body }) => body.data), Array(3).fill(names[0]));
    }
});

test("a crowd is of one kind, but for immovable bodies", () => {
    const world = new g.World();
    const ball = world.add(g.circle(0, 0, 4), 5, 0);
    world.add(g.capsule(0, -9, 0, 9, 4), 0, 0, { layers: 2 });
    assert.deepEqual([world.separate({ immovableLayers: 2 }), ball.x >= 8], [1, true]);
    assert.throws(() => world.separate(), { code: "crowd" });
});

test("a long tile of a Phaser layer is rotated about its centre, over the cells around it", () => {
    const faces = { collideLeft: true, collideRight: true, collideUp: true, collideDown: true };
    const tile = {
        index: 1, x: 1, y: 1, flipX: false, flipY: false, rotation: Math.PI / 2, ...faces,
        tileset: { tileWidth: 32, tileHeight: 16 }, getCollisionGroup: () => null,
    };
    const data = [[null, null, null], [null, tile, null], [null, null, null]];
    const layer = { data, baseTileWidth: 16, baseTileHeight: 16, orientation: 0 };
    const map = g.mapFromPhaser({ x: 0, y: 0, scaleX: 1, scaleY: 1, rotation: 0, layer });
    for (let y = 0.5; y < 48; y++) {
        for (let x = 0.5; x < 48; x++) {
            assert.equal(map.overlap(g.point(x, y)), x > 24 && x < 40 && y > 8 && y < 40, `${x}, ${y}`);
        }
    }
});

test("separation takes weights, and can steer instead", () => {
    const x = [0, 6];
    const velocityX = [0, 0];
    const crowd = new g.Batch({ x, y: [0, 0], radius: 5, velocityX, velocityY: [0, 0] });
    g.separate(crowd, { asMoves: true });
    assert.ok(velocityX[0] < 0 && x[0] === 0);
    g.separate(crowd, { immovable: [1, 0], weight: 2 });
    assert.ok(x[0] === 0 && x[1] >= 10);
});

test("a lift that stops no longer carries", () => {
    const lift = new g.Obstacle(g.box(0, 0, 50, 4), { pose: { y: 10 } });
    const rider = g.box(5, 2, 8, 8);
    for (const x of [1, 2, 3, 3, 3]) {
        lift.moveTo(x, 10);
        assert.equal(g.moveAndSlide(rider, 0, 1, [lift], { up: UP }).floor.obstacle, 0);
    }
    assert.deepEqual(xy(rider), [8, 2]);
});

test("an obstacle keeps the rest of its first pose as it moves", () => {
    const pose = { x: 1, y: 2, flipX: true, scale: { x: 2, y: 1 } };
    const plank = new g.Obstacle(g.box(0, 0, 10, 4), { pose });
    pose.scale.x = 9;
    for (let i = 0; i < 3; i++) plank.moveTo(50, 0);
    const walker = g.box(0, 0, 2, 2);
    g.moveAndSlide(walker, 99, 0, plank);
    assert.deepEqual([walker.x, plank.x, plank.y, plank.angle], [28, 50, 0, 0]);
});

test("a world's bodies carry the game's objects through events and queries", () => {
    const world = new g.World({ map: room(), mapLayers: 4 });
    const hero = world.add(g.box(0, 0, 8, 8), 0, 0, { data: "hero" });
    const coin = world.add(g.circle(0, 0, 2), 20, 4, { data: "coin", layers: 2 });
    const crate = world.add(g.box(0, 0, 8, 8), 30, 0, { solid: true, layers: 2 });
    const { contacts, onWall } = world.moveAndSlide(hero, 40, 0, { contacts: true });
    assert.ok(onWall && hero.x === 22 && contacts.some(({ body }) => body === crate));
    const [event] = world.step();
    assert.deepEqual([event.kind, event.a.data, event.b.data], ["enter", "hero", "coin"]);
    assert.deepEqual(xy(world.contact(event).normal), [1, 0]);
    assert.deepEqual(world.overlap(g.box(0, 0, 99, 9), { ignore: hero }).map((b) => b.index), [1, 2]);
    assert.equal(world.ray(1, 4, 99, 0).body, coin);
    assert.deepEqual(indices(world.rayAll(1, 4, 99, 0)), [1, 0, 2, -1]);
    assert.equal(world.sweep(g.point(4, 4), 0, 99).cell.row, 2);
    assert.equal(world.sweepAll(g.point(1, 4), 40, 0, { layers: 2 }).length, 2);
    assert.equal(world.nearest(g.point(45, 4), 99)[0].body, crate);
    world.setOptions(crate, { disabled: true });
    world.setOptions(crate, { disabled: false });
    assert.ok(world.moveAndSlide(hero, 1, 0).onWall, "it is still solid");
    world.rotateTo(crate, 90);
    world.teleport(crate, 50, 1);
    assert.deepEqual([crate.angle, crate.shape().bounds().x], [90, 42]);
    world.remove(coin);
    const heir = world.add(g.point(0, 0), 1, 1);
    assert.deepEqual(world.step().map(({ kind, b }) => [kind, b.data, b.alive]), [["exit", "coin", false]]);
    assert.equal(heir.index, coin.index);
    assert.throws(() => world.contact(event), /last step/);
});

test("parts have layers by name, and crowds are separated", () => {
    const world = new g.World();
    const [left, right] = [0, 12].map((x) => world.add(new g.Shape(), x, 0, { layers: 1, layerMask: 2 }));
    const parts = [{ name: "torso", shape: g.box(-8, 0, 16, 9) }, { name: "fist", shape: g.box(8, 0, 4, 4) }];
    world.setParts(left, parts.slice(0, 1));
    world.setParts(right, parts, { pose: { flipX: true }, layers: { fist: { layers: 2, layerMask: 1 } } });
    assert.deepEqual(world.step().map(({ aParts, bParts }) => [aParts, bParts]), [[1, 2]]);
    const [light, heavy] = [100, 106].map((x) => world.add(g.circle(0, 0, 5), x, 0, { layers: 8 }));
    assert.equal(world.separate({ layers: 8, weights: [1, 1, 1, 3], moves: [], slide: {} }), 2);
    assert.deepEqual([Math.round(light.x), Math.round(heavy.x)], [97, 107]);
});

test("rollback brings back removed bodies, and their exits", () => {
    const world = new g.World();
    const [ship, rock, dust] = ["ship", "rock", "dust"].map((data) => world.add(g.circle(0, 0, 5), 0, 0, { data }));
    world.step();
    world.remove(dust);
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    const story = (of) => of.step().map(({ kind, a, b }) => [kind, a.data, b.data]);
    const first = story(world);
    world.remove(rock);
    const late = world.add(g.point(0, 0));
    world.restore(snapshot);
    assert.deepEqual([ship.alive, rock.alive, dust.alive, late.alive, world.hash()], [true, true, false, false, hash]);
    assert.deepEqual(story(world), first);
    world.remove(rock);
    world.add(g.point(0, 0)); // with the handle that `late` had
    assert.throws(() => world.moveTo(late, 1, 1), { code: "stale" });
    const other = new g.World();
    other.restore(snapshot);
    assert.deepEqual(story(other), first);
    assert.throws(() => world.restore(snapshot.slice(8)), { code: "snapshot" });
    assert.ok(ship.alive);
});

test("bare bytes need their masks listed", () => {
    const mask = g.Mask.fromRows(["#"]);
    const [here, there] = [new g.World({ masks: [mask] }), new g.World({ masks: [mask] })];
    here.add(mask.at(0, 0), 3, 3);
    const bytes = here.snapshot().slice();
    there.restore(bytes);
    assert.equal(there.hash(), here.hash());
    assert.equal(there.bodies()[0].shape().mask, mask);
    assert.throws(() => new g.World().restore(bytes), { code: "unlistedMask" });
});

test("hitbox files give frames, and name the place of a fault", () => {
    const hitboxes = [{ name: "core", circle: [2, 2, 1], properties: { damage: 8 }, colour: 1 }];
    const file = new g.HitboxFile({ version: 1, frame_size: [16, 8], hitboxes, frames: { "2-3": { hitboxes: [] } } });
    const frame = file.frame(1);
    assert.equal(frame.hits(frame.pose(100, 0, { flipX: true }), g.point(114, 2))[0].properties.damage, 8);
    assert.deepEqual([file.frame(3).hitbox("core"), file.frame(4).hitbox("core").radius], [null, 1]);
    assert.deepEqual(file.warnings, ['hitbox 0 "core": "colour" is passed over']);
    for (const [bad, message] of [
        [{ version: 2 }, /version 2.*update/],
        [{ version: undefined }, /"version"/],
        [{ frames: { "1-3": {}, 3: {} } }, /frame 3 is also in/],
        [{ frames: { "3-1": {} } }, /frames "3-1": a key/],
        [{ frames: { 2: { hitboxes: [{ name: "a", circle: [0, 0, -1] }] } } }, /frames "2": hitbox 0 "a": .*negative/],
        [{ hitboxes: [{ box: [0, 0, 1] }] }, /hitbox 0 "": "box" must be \[x, y, w, h\]/],
        [{ hitboxes: [{ point: [0, 0], box: [0, 0, 1, 1] }] }, /exactly one/],
        [{ hitboxes: [{ mask: ["#", "##"] }] }, /row 2/],
    ]) {
        assert.throws(() => new g.HitboxFile(JSON.stringify({ version: 1, ...bad })), message);
    }
});

test("everything draws", () => {
    const lines = (thing) => {
        const all = [];
        g.draw(thing, (...line) => all.push(line));
        return all;
    };
    assert.deepEqual(lines(g.box(1, 2, 3, 4))[0], [1, 2, 4, 2, false]);
    const batch = new g.Batch({ x: [0, 9], y: 0, width: 1, height: 1 });
    assert.equal(lines([batch, g.box(0, 0, 1, 1)]).length, 12);
    const world = new g.World();
    for (const x of [0, 1, 50]) world.add(g.box(0, 0, 4, 4), x, 0);
    world.step();
    assert.equal(lines(world).filter((line) => line[4]).length, 8);
    const laser = new g.Laser([{ x: 0, y: 0, radius: 2 }]);
    for (const thing of [room(), new g.Grid(batch), new g.Obstacle([UP, { x: 5, y: 5 }]), laser]) {
        assert.ok(lines(thing).length > 0 && lines(thing).length < 100);
    }
});
