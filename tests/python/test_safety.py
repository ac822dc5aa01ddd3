"""No use may crash, read freed memory or leak. Python's development mode spoils what is freed."""

import contextlib
import gc
import inspect
import math
import mmap
import random
import sys
import weakref
from array import array
from pathlib import Path

import numpy as np
import pygame
import pytest

import graze2d as g


@pytest.fixture
def eager_collector():
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(1, 1, 1)
    yield
    gc.set_threshold(*usual)
    gc.unfreeze()


def block():
    return g.Mask.from_pixels(b"\1" * 64, 8, 8).at(0, 0)


def test_whatever_uses_a_mask_or_a_map_keeps_it(eager_collector):
    dot = g.Point(4, 4)
    one = g.Batch([0], 0, shape=block())
    item = g.Batch([0], 0, shapes=[block()], shape_index=0).item(0)
    grid = g.Grid(g.Batch([0], 0, shapes=iter([block()]), shape_index=0))
    walls = [g.Obstacle(block()), g.Obstacle(g.TileMap(["#"], 8, open=True))]
    world = g.World(g.TileMap(["#"], 8, {"#": g.Tile(shapes=[(0, 0, 8, 8)])}, origin=(50, 0)))
    bodies = [world.add(block()), world.add(dot), world.add(dot)]
    world.set_shape(bodies[1], block())
    world.set_parts(bodies[2], [g.Hitbox("", block())])
    world.step()
    saved, from_bytes = world.snapshot(), g.World(g.TileMap(["#"], 8, origin=(50, 0)))
    from_bytes.restore(bytes(saved), masks=[block().mask for _ in saved.masks])
    for body in bodies:
        world.remove(body)
    world.step()
    world.restore(saved)
    del saved
    gc.collect()
    assert one.test(dot)[0] == grid.hits(dot)[0] == [0] and g.overlap(item, dot)
    assert all(g.move_and_slide(g.Point(-5, 4), 9, 0, wall).on_wall for wall in walls)
    assert world.overlap(dot) == bodies and len(from_bytes.overlap(dot)) == 3
    assert world.ray(54, 4, 1, 0).cell


def test_arrays_may_change_between_calls():
    x, y = array("d", [0]), array("d", [0])
    batch = g.Batch(x, y, radius=1)
    x.extend([0] * 9999)
    with pytest.raises(g.Error, match="y has 1 items, and another column has 10000"):
        batch.test(g.Point(0, 0))
    y.extend([0] * 9999)
    assert len(batch.test(g.Point(0, 0))[0]) == len(batch) == 10_000
    view = memoryview(x)
    batch = g.Batch(view, 0, radius=1)
    view.release()
    with pytest.raises(ValueError, match="released"):
        batch.test(g.Point(0, 0))


class Meddling:
    """A number that does something as it is read."""

    def __init__(self, value, deed):
        self.value, self.deed = value, deed

    def __float__(self):
        self.deed()
        return float(self.value)

    def __index__(self):
        self.deed()
        return int(self.value)


@pytest.mark.parametrize("column", [lambda n: n, lambda n: [n] * 99, lambda n: np.full(99, n, object)])
def test_an_array_that_is_freed_during_a_call_is_not_read(column):
    x, radius = np.zeros(99), Meddling(1, lambda: None)
    batch = g.Batch(x, [0] * 99, radius=column(radius))
    radius.deed = lambda: x.resize(1, refcheck=False)  # which heeds no lock
    with pytest.raises(g.Error, match="x has 1 items"):
        batch.test(g.Point(0, 0))


def test_an_argument_may_undo_what_the_call_is_about():
    world, pool, points = g.World(), g.Bullets(9), [(0, 0), (9, 0), (0, 9)]
    body = world.add(block())
    with pytest.raises(g.Error, match="stale"):
        world.move_to(body, Meddling(1, lambda: (world.remove(body), world.step())), 0)
    pool.spawn((0, 0))
    with pytest.raises(IndexError):
        pool.remove([0, Meddling(0, pool.clear)])
    points[0] = Meddling(0, points.clear), 0
    assert len(g.Polygon(points).points) == 3
    level = g.TileMap(["..", "##"], 16, {"-": "one_way"})
    grow = Meddling(50, lambda: level.__setitem__((0, 1), 99_999))
    assert level.move([0, 0, 4, 4], 0, grow).on_floor


def test_endless_recursion_is_an_error():
    world, number = g.World(), Meddling(1, lambda: None)
    body, batch = world.add(block()), g.Batch([number], 0, radius=1)
    parts = [g.Hitbox("", (number, 0, 1, 1))]
    for number.deed in (lambda: world.set_parts(body, parts), batch.__len__, batch.check,
                        lambda: batch.test(block()), lambda: g.Grid(batch)):
        with pytest.raises(RecursionError, match="graze2d"):
            float(number)


def test_an_object_is_made_once_and_whole():
    class Swarm(g.Batch):
        def __init__(self, *columns, radius):
            self.itself = self

    for thing in stock()[:14]:
        if isinstance(thing, g.Event):
            continue
        before = dir(thing), repr(thing)
        with contextlib.suppress(TypeError):
            thing.__init__(1, 1)
        assert (dir(thing), repr(thing)) == before
        with pytest.raises(TypeError):
            object.__new__(type(thing))
        with pytest.raises(TypeError):
            thing.__class__ = Swarm
    assert len(g.Batch.__new__(Swarm, [0], 0, radius=1)) == len(Swarm([0], 0, radius=1)) == 1

    class Blob(g.Shape):
        pass

    for make in Blob, lambda: object.__new__(Blob), lambda: g.Point.__new__(Blob, 0, 0):
        with pytest.raises(TypeError):
            make()


def test_a_column_outlives_its_pool():
    pool = g.Bullets(1000)
    pool.spawn((3, 4))
    x = pool.x
    pool.y.release()
    assert pool.y[0] == 4
    with pytest.raises(BufferError):
        x.obj.clear()
    del pool
    gc.collect()
    assert list(x) == [3]


def test_stale_and_foreign_bodies_are_refused():
    world, other = g.World(), g.World()
    own, foreign = world.add(g.Point(0, 0)), other.add(g.Point(0, 0))
    with pytest.raises(g.Error, match="stale"):
        world.remove(foreign)
    world.remove(own)
    for use in lambda: own.position, lambda: world.remove(own), lambda: world.move_to(own, 0, 0):
        with pytest.raises(g.Error, match="stale"):
            use()
    del other
    gc.collect()
    assert foreign.position == (0, 0)


def test_a_line_function_may_throw_or_take_apart_what_is_drawn():
    world, lines = g.World(), []
    for _ in range(20):
        world.add(block())

    def destroy(start, end):
        lines.append(start)
        for body in world:
            world.remove(body)
        g.draw(world, destroy)

    g.draw(world, destroy)
    assert len(lines) >= 80
    with pytest.raises(ZeroDivisionError):
        g.draw(block(), lambda start, end: 1 / 0)


def test_finalisers_may_use_the_world(eager_collector):
    world, roll, ends = g.World(), random.Random(1), []
    saved = world.snapshot()

    class Mourner:
        def __del__(self):
            ends.append(len(world.overlap(block())))
            roll.choice([world.step, world.hash, lambda: world.restore(saved)])()

    for _ in range(300):
        cycle = [Mourner()]
        cycle.append(cycle)
        with contextlib.suppress(g.Error):
            body = world.add(block(), data=Mourner())
            world.add(block())
            world.step()
            world.set_parts(body, [g.Hitbox("", block())])
            world.restore(world.snapshot())
            world.remove(body)
    assert len(ends) > 250


def test_cycles_are_collected():
    class Thing(list):
        pass

    for tie in (lambda t: g.World().add(g.Point(0, 0), data=t), lambda t: g.Batch(t, 0, radius=1),
                lambda t: g.Grid(g.Batch(t, 0, radius=1)), lambda t: g.Obstacle([t, t]),
                lambda t: (t.append(3), g.Laser([t])),
                lambda t: [w := g.World(), w.add(g.Point(0, 0), data=t), w.snapshot()][2]):
        thing = Thing([1, 2])
        thing.tie = tie(thing)
        watch = weakref.ref(thing)
        del thing
        gc.collect()
        assert watch() is None


def stock():
    level = g.TileMap(["..-", "./#"], 16, {"-": "one_way", "/": g.Tile("floor", 0, 16)})
    world, pool = g.World(level), g.Bullets(50, radius=2)
    pool.spawn((3, 3), (1, 1))
    body = world.add(g.Circle(20, 20, 9))
    world.add(block(), 15, 15)
    boxes = g.Batch(np.ones(2), np.ones(2), width=2, height=2, velocity_x=1, velocity_y=[1, 2])
    return [level, world, pool, body, boxes, g.Grid(pool), world.step()[0], world.snapshot(),
            block(), block().mask, g.Box(1, 1, 4, 4), g.Circle(3, 3, 2),
            g.Laser([(0, 0, 1), (9, 9, 2)]), g.Sector(0, 0, 9, 0, 90), pygame.Rect(1, 1, 4, 4),
            g.Obstacle([(0, 0), (9, 9)]), [g.Hitbox("a", block())], [g.Solid((0, 9, 9, 2))],
            [(0, 0), (9, 0), (0, 9)], (0, -1), ["#."], [0], np.ones(2), {"#": "solid"}, b"\1" * 4,
            [block()], max]


NUMBERS = [0, 1, 2, 2, 8, 0.3, 50 / 60, -1]
NONSENSE = [None, math.nan, math.inf, 1e300, 2 ** 31 - 1, -2 ** 31, 10 ** 30, "text", [], object()]


def call_everything(seed, tries):
    """Calls each function, method and property on a mix of good and bad arguments."""
    roll, things, worked = random.Random(seed), stock(), 0
    calls = [value for value in vars(g._native).values() if callable(value)]
    for thing in things[:14]:
        members = [getattr(thing, name) for name in dir(thing) if name[0] != "_"]
        calls += filter(callable, members)
    for call in calls:
        if call in (g.Shape, g.Body, g.Snapshot, g._native._candidates):
            continue
        parameters = inspect.signature(call).parameters.values()
        for _ in range(tries):
            given = {}
            for p in parameters:
                if p.default is p.empty or roll.random() < 0.15:
                    is_number = p.name in SCALARS or isinstance(p.default, (int, float))
                    usual = NUMBERS if is_number else things
                    given[p.name] = roll.choice(usual if roll.random() < 0.93 else NONSENSE)
            with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
                repr(call(**given))
                worked += 1
    return worked


SCALARS = """x y dx dy x1 y1 x2 y2 vx vy width height radius radius_x radius_y angle degrees
    distance spread capacity index side tile_size""".split()


def test_the_broad_phase_reads_only_rects():
    class Odd:
        rect = object()

    assert g._native._candidates([Odd], [Odd], 0, object, object) is None


def test_any_arguments_give_an_answer_or_an_error(eager_collector):
    assert call_everything(0, 300) > 5000


def test_a_method_refuses_the_wrong_object():
    for kind in g.Shape, g.MaskShape, g.Bullets, g.Batch, g.World, g.TileMap, g.Grid, g.Mask:
        for member in vars(kind).values():
            if inspect.ismethoddescriptor(member) and not isinstance(member, staticmethod):
                with pytest.raises(TypeError):
                    member(g.Obstacle(block()))
    for make in g.Shape, g.Body, g.Snapshot, lambda: object.__new__(g.World), lambda: (
            g.Batch.__new__(g.Bullets, [0], 0, radius=1)):
        with pytest.raises(TypeError):
            make()


def test_memory_stays_flat():
    level = g.TileMap(["...", "###"], 16)
    stepped, unstepped = g.World(level), g.World()

    def play(seed):
        call_everything(seed, 60)
        for _ in range(2000):
            body = stepped.add(block(), 9, 9, data=[])
            stepped.step()
            stepped.restore(stepped.snapshot())
            stepped.remove(body)
            unstepped.remove(unstepped.add(block()))
            level.move(pygame.Rect(0, 0, 4, 4), 0.3, 20, touches=True)
            g.World().add(block())
        gc.collect()
        sys._clear_type_cache()
        # A world's own memory is not among Python's blocks.
        megabytes = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE >> 20
        return sys.getallocatedblocks(), sys.getrefcount(None), sys.getrefcount(True), megabytes

    before = [play(seed) for seed in (1, 2)][-1]
    after = [play(seed) for seed in (1, 2)][-1]
    assert all(abs(a - b) < 60 for a, b in zip(after, before)), (before, after)
