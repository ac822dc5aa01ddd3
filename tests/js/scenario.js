// tests/bindings/scenario.c, line for line. It runs in Node and in a browser.
import * as graze from "graze2d";

const PRIME = 2147483647;
const MULTIPLIER = 48271;
let seed, hash, lines;

function roll(low, high) {
    seed = (seed * MULTIPLIER) % PRIME;
    return low + (seed % ((high - low) * 60)) / 60;
}

function note(value) {
    hash = (hash * MULTIPLIER + (Math.floor(value * 65536) % PRIME) + PRIME) % PRIME;
}

function noteVec({ x, y }) {
    note(x);
    note(y);
}

function endPart(name) {
    lines.push(`${name} ${hash}`);
    hash = 0;
}

function rollShape(kind, reach) {
    const [x, y, a, b] = [roll(0, reach), roll(0, reach), roll(2, 20), roll(2, 20)];
    if (kind % 4 === 0) return graze.circle(x, y, a);
    if (kind % 4 === 1) return graze.box(x, y, a, b);
    if (kind % 4 === 2) return graze.capsule(x, y, x + a, y - b, 3);
    return graze.polygon([{ x, y }, { x: x + a, y: y + 1 }, { x: x + 1, y: y + b }]);
}

function shapes() {
    for (let i = 0; i < 320; i++) {
        const [a, b] = [rollShape(i, 50), rollShape(i >> 2, 50)];
        const [dx, dy] = [roll(-60, 60), roll(-60, 60)];
        note(graze.overlap(a, b));
        const contact = graze.measure(a, b);
        note(contact.distance);
        noteVec(contact.push);
        const impact = graze.sweep(a, dx, dy, b);
        if (impact) {
            note(impact.time);
            noteVec(impact.normal);
        }
        const seen = graze.ray(25, 25, dx, dy, b);
        if (seen) noteVec(seen.point);
    }
    endPart("shapes");
}

function masks() {
    const mask = new graze.Mask(70, 50);
    const ground = mask.at(3, 5);
    for (let i = 0; i < 60; i++) {
        const [brush, probe] = [rollShape(i, 70), rollShape(i + 1, 70)];
        mask.paint(brush, i % 3 !== 0);
        note(mask.count());
        note(graze.overlap(ground, probe));
    }
    endPart("masks");
}

function bullets() {
    const pool = new graze.Bullets(4096);
    for (let tick = 0; tick < 60; tick++) {
        for (let i = 0; i < 50; i++) {
            pool.spawn(roll(0, 320), roll(0, 240), roll(-200, 200), roll(-200, 200), 1 + (i % 4), tick);
        }
        pool.advance(1 / 60);
        note(pool.cull(0, 0, 320, 240));
        const { hits, grazes } = pool.test(rollShape(tick, 240), { graze: 12 });
        for (const index of hits) note(pool.tag[index]);
        note(grazes.length);
        pool.remove(hits);
        note(pool.count);
    }
    endPart("bullets");
}

function crowds() {
    const [x, y] = [new Float64Array(200), new Float64Array(200)];
    for (let i = 0; i < 200; i++) [x[i], y[i]] = [roll(0, 200), roll(0, 200)];
    const crowd = new graze.Batch({ x, y, radius: 5 });
    for (let tick = 0; tick < 10; tick++) {
        const hunter = rollShape(tick, 200);
        const grid = new graze.Grid(crowd);
        for (const { a, b } of grid.pairs()) noteVec({ x: a, y: b });
        for (const { index, distance } of grid.nearest(hunter, 3, 100)) noteVec({ x: index, y: distance });
        note(graze.separate(crowd));
    }
    for (let i = 0; i < 200; i++) noteVec({ x: x[i], y: y[i] });
    endPart("crowds");
}

function rollMap() {
    const cells = new Uint8Array(20 * 15);
    for (let i = 3 * 20; i < cells.length; i++) {
        const value = Math.floor(roll(0, 10));
        cells[i] = value < 4 ? value : 0;
    }
    const tiles = ["empty", "solid", "oneWay", { kind: "floor", left: 0, right: 16 }];
    return new graze.TileMap({ cells, columns: 20, tileWidth: 16, tiles });
}

function movement(map) {
    const walker = { up: { x: 0, y: -1 }, stepUp: 4, snapDown: 4 };
    for (let run = 0; run < 8; run++) {
        const box = { x: 20 + 36 * run, y: 10, width: 9, height: 11 };
        const ball = graze.circle(20 + 36 * run, 10, 5);
        for (let tick = 0; tick < 60; tick++) {
            const [dx, dy] = [roll(-9, 9), roll(-4, 9)];
            const moved = map.move(box, dx, dy);
            noteVec(box);
            note(moved.blocked.down);
            const slid = graze.moveAndSlide(ball, dx, dy, map, walker);
            noteVec(ball.position());
            noteVec(slid.velocity);
            note(slid.onFloor);
        }
    }
    endPart("movement");
}

function play(world, bodies) {
    for (let tick = 0; tick < 20; tick++) {
        for (const body of bodies) world.moveBy(body, roll(-8, 8), roll(-8, 8));
        for (const event of world.step()) {
            note({ enter: 1, stay: 2, exit: 3 }[event.kind]);
            noteVec(event.a);
            note(event.time);
        }
    }
}

/** With `foreign`, the last part is played in a fresh world that those bytes are restored to. */
function rollback(foreign) {
    let world = new graze.World();
    const bodies = Array.from({ length: 24 }, (_, i) =>
        world.add(rollShape(i, 4), roll(0, 150), roll(0, 150), { fast: i % 5 === 0 }),
    );
    play(world, bodies);
    const snapshot = world.snapshot();
    play(world, bodies);
    if (foreign) world = new graze.World();
    world.restore(foreign ?? snapshot);
    play(world, foreign ? world.bodies() : bodies);
    endPart("world");
    const hex = Array.from(snapshot, (byte) => byte.toString(16).padStart(2, "0")).join("");
    lines.push(`state ${world.hash()}`, `snapshot ${hex}`, "");
}

export function scenario(foreign) {
    [seed, hash, lines] = [1, 0, []];
    shapes();
    masks();
    bullets();
    crowds();
    movement(rollMap());
    rollback(foreign);
    return lines.join("\n");
}
