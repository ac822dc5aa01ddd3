"""tests/bindings/scenario.c, line for line."""

import math
import subprocess
from array import array

import graze2d as g

PRIME, MULTIPLIER = 2147483647, 48271


class Scenario:
    def __init__(self):
        self.seed, self.hash, self.lines = 1, 0, []

    def roll(self, low, high):
        self.seed = self.seed * MULTIPLIER % PRIME
        return low + self.seed % ((high - low) * 60) / 60

    def pair(self, low, high):
        return self.roll(low, high), self.roll(low, high)

    def note(self, *values):
        for value in values:
            self.hash = (self.hash * MULTIPLIER + math.floor(value * 65536)) % PRIME

    def end(self, name):
        self.lines.append(f"{name} {self.hash}")
        self.hash = 0

    def shape(self, kind, reach):
        x, y, a, b = *self.pair(0, reach), *self.pair(2, 20)
        return [g.Circle(x, y, a), g.Box(x, y, a, b), g.Capsule(x, y, x + a, y - b, 3),
                g.Polygon([(x, y), (x + a, y + 1), (x + 1, y + b)])][kind % 4]

    def shapes(self):
        for i in range(320):
            a, b, by = self.shape(i, 50), self.shape(i // 4, 50), self.pair(-60, 60)
            contact = g.measure(a, b)
            self.note(g.overlap(a, b), contact.distance, *contact.push)
            if hit := g.sweep(a, *by, b):
                self.note(hit.time, *hit.normal)
            if hit := g.ray(25, 25, *by, b):
                self.note(*hit.point)
        self.end("shapes")

    def masks(self):
        mask = g.Mask(70, 50)
        ground = mask.at(3, 5)
        for i in range(60):
            brush, probe = self.shape(i, 70), self.shape(i + 1, 70)
            mask.paint(brush, i % 3 != 0)
            self.note(mask.count(), g.overlap(ground, probe))
        self.end("masks")

    def bullets(self):
        pool = g.Bullets(4096)
        for tick in range(60):
            for i in range(50):
                position = self.roll(0, 320), self.roll(0, 240)
                pool.spawn(position, self.pair(-200, 200), radius=1 + i % 4, tag=tick)
            pool.advance(1 / 60)
            self.note(pool.cull((0, 0, 320, 240)))
            hits, grazes = pool.test(self.shape(tick, 240), graze=12)
            self.note(*(pool.tag[i] for i in hits), len(grazes))
            pool.remove(hits)
            self.note(len(pool))
        self.end("bullets")

    def crowds(self):
        x, y = (array("d", column) for column in zip(*(self.pair(0, 200) for _ in range(200))))
        crowd = g.Batch(x, y, radius=5)
        for tick in range(10):
            hunter, grid = self.shape(tick, 200), g.Grid(crowd)
            for found in grid.pairs() + grid.nearest(hunter, 3, max_distance=100):
                self.note(*found)
            self.note(g.separate(crowd))
        for position in zip(x, y):
            self.note(*position)
        self.end("crowds")

    def movement(self):
        rolled = [[int(self.roll(0, 10)) for _ in range(20)] for _ in range(12)]
        rows = [[0] * 20] * 3 + [[value if value < 4 else 0 for value in row] for row in rolled]
        level = g.TileMap(rows, 16, {2: "one_way", 3: g.Tile("floor", 0, 16)})
        for run in range(8):
            box, ball = g.Box(20 + 36 * run, 10, 9, 11), g.Circle(20 + 36 * run, 10, 5)
            for _ in range(60):
                by = self.roll(-9, 9), self.roll(-4, 9)
                moved = level.move(box, *by)
                self.note(*box.position, g.Side.DOWN in moved.blocked)
                slid = g.move_and_slide(ball, *by, level, up=(0, -1), step_up=4, snap_down=4)
                self.note(*ball.position, *slid.velocity, slid.on_floor)
        self.end("movement")

    def play(self, world):
        for _ in range(20):
            for body in world:
                world.move_by(body, *self.pair(-8, 8))
            for event in world.step():
                self.note({"enter": 1, "stay": 2, "exit": 3}[event.kind])
                self.note(*event.a.position, event.time)

    def rollback(self):
        world = g.World()
        for i in range(24):
            world.add(self.shape(i, 4), *self.pair(0, 150), fast=i % 5 == 0, data=i)
        self.play(world)
        snapshot = world.snapshot()
        self.play(world)
        world.restore(snapshot)
        self.seed_at_restore = self.seed
        self.play(world)
        self.end("world")
        self.lines += [f"state {world.hash():016x}", f"snapshot {bytes(snapshot).hex()}"]


def test_python_prints_what_c_does_and_plays_on_from_its_snapshot(build):
    printed = subprocess.check_output([build / "bindings_scenario"], text=True).splitlines()
    s = Scenario()
    for part in s.shapes, s.masks, s.bullets, s.crowds, s.movement, s.rollback:
        part()
    assert s.lines == printed

    world = g.World()
    world.restore(bytes.fromhex(printed[-1].split()[1]))
    s.seed = s.seed_at_restore
    s.play(world)
    assert f"state {world.hash():016x}" == printed[-2]
