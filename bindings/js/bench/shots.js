// 10,000 round shots in 1920 x 1080, against a player and against 200 enemies.
import { Batch, Bullets, circle, Grid, Hits } from "graze2d";
import * as Phaser from "phaser";
import { expectClose, seeded, time } from "./timing.js";

const DT = 1 / 60000; // a tick costs the same, and the field stays as full however many are run
const roll = seeded(1);
const scatter = (length, radius, speed) =>
    Array.from({ length }, () => ({
        x: roll(0, 1920), y: roll(0, 1080), vx: roll(-99, 99) * speed, vy: roll(-99, 99) * speed, radius,
    }));
const shots = scatter(10000, 3, 1);
const enemies = scatter(200, 12, 0);
const player = { x: 960, y: 540, vx: 0, vy: 0, radius: 16 };

function withGraze() {
    const pool = new Bullets(shots.length);
    for (const { x, y, vx, vy, radius } of shots) pool.spawn(x, y, vx, vy, radius);
    const [x, y] = [Float64Array.from(enemies, (e) => e.x), Float64Array.from(enemies, (e) => e.y)];
    const crowd = new Batch({ x, y, radius: 12 });
    const [grid, ship, hits, pairs] = [new Grid(crowd), circle(player.x, player.y, player.radius), new Hits(), []];
    return {
        move: () => pool.advance(DT),
        player: () => pool.test(ship, undefined, hits).hits.length,
        enemies: () => grid.build(crowd).against(pool, undefined, pairs).length,
    };
}

/** Phaser's manual advises turning its tree off for thousands of bodies, so both ways are tried. */
async function withPhaser(useTree) {
    const { physics } = await new Promise((resolve) => {
        const scene = { create() { resolve(this); } };
        const arcade = { useTree, customUpdate: true };
        new Phaser.Game({ type: Phaser.HEADLESS, audio: { noAudio: true }, physics: { default: "arcade", arcade }, scene });
    });
    physics.scene.game.loop.stop();
    const groupOf = (items) => {
        const group = physics.add.group();
        for (const { x, y, vx, vy, radius } of items) {
            const zone = physics.scene.add.zone(x, y, 2 * radius, 2 * radius);
            group.add(zone);
            zone.body.setCircle(radius).setVelocity(vx, vy).updateFromGameObject();
        }
        return group;
    };
    const [pool, crowd, [ship]] = [groupOf(shots), groupOf(enemies), groupOf([player]).getChildren()];
    const count = (a, b) => {
        let hits = 0;
        physics.overlap(a, b, () => hits++);
        return hits;
    };
    physics.world.step(0);
    return { move: () => physics.world.step(DT), player: () => count(ship, pool), enemies: () => count(crowd, pool) };
}

export async function measureShots() {
    const ours = withGraze();
    const theirs = [await withPhaser(true), await withPhaser(false)];
    const scenes = { player: "a player", enemies: "200 enemies" };
    for (const scene in scenes) {
        for (const peer of theirs) expectClose(`hits on ${scene}`, ours[scene](), peer[scene](), 0.01);
    }
    return Object.entries(scenes).map(([scene, name]) => {
        // The clock counts in 5 µs, so Graze's ticks are timed ten at once.
        const tick = (side) => () => [side.move(), side[scene]()];
        const tenTicks = () => Array.from({ length: 10 }, tick(ours));
        const best = Math.min(...theirs.map((peer) => time(tick(peer), 1, 20)));
        const graze = time(tenTicks, 1, 100) / 10;
        return { name: `move 10,000 shots, and test ${name}`, graze, peer: "Phaser", theirs: best };
    });
}
