"""What the cases and the scenario do not reach."""

import copy
import math
import pickle
import random
from array import array

import numpy as np
import pytest

import graze2d as g


def disc(radius=6):
    mask = g.Mask(2 * radius, 2 * radius)
    mask.paint(g.Circle(radius, radius, radius - 1))
    return mask


SHAPES = [g.Point(1 / 3, 2), g.Box(-1, 2, 50 / 60, 4), g.Circle(1, 2, 3), g.Capsule(0, 0, 5, 7, 1),
          g.Polygon([(0, 0), (0, 9), (7, 1)]), g.rotated_box(3, 4, 10, 5, 33), g.ellipse(0, 0, 9, 4),
          disc().at(3, 4).place(1, 1, flip_x=True)]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: type(shape).__name__)
def test_shapes_copy_compare_pickle_and_print(shape):
    for twin in shape.copy(), copy.copy(shape), copy.deepcopy(shape), pickle.loads(
            pickle.dumps(shape)):
        assert twin == shape and twin is not shape and twin.points == shape.points
        twin.position = (-900_000.3, 50 / 60)
        assert twin != shape and twin.position == g.Point(-900_000.3, 50 / 60).position
        twin.x, twin.y = shape.position
        assert twin == shape
    assert isinstance(shape, g.MaskShape) or eval(repr(shape), vars(g)) == shape
    assert shape != (1, 2, 3) and sum(shape == other for other in SHAPES) == 1
    with pytest.raises(TypeError):
        hash(shape)


def test_results_are_frozen_values():
    hit = g.ray(0, 0, 10, 0, [g.Circle(0, 9, 1), (5, -1, 2, 2)])
    assert (hit.index, hit.normal.x, hit.time, hit.cell) == (1, -1, 0.5, None)
    assert pickle.loads(pickle.dumps(hit)) == hit and hit.normal in {(-1, 0)}
    with pytest.raises(AttributeError):
        hit.time = 0


def test_small_helpers():
    assert g.within(g.Point(0, 0), g.Circle(5, 0, 1), 4) and not g.within(
        g.Point(0, 0), g.Circle(5, 0, 1), 3.9)
    assert g.bounce(3, 4, (0, -1)) == (3, -4) and g.bounce(3, 4, (0, -1), 0) == (3, 0)
    assert g.direction(90) == (0, 1) and g.angle(0, -2) == 270
    pieces = g.decompose([(0, 0), (4, 0), (4, 4), (8, 4), (8, 8), (0, 8)])
    assert sum(piece.width * piece.height for piece in pieces) == 48
    box = g.Box(0, 7, 4, 4)
    assert g.push_out(box, g.Box(-9, 10, 30, 30)) == (0, -1) and box.y == 6
    assert g.push_out(g.Point(0, 0), g.Box(-50, -50, 100, 100)) is None


def test_masks():
    mask = g.Mask.from_pixels(np.array([[[0, 0, 0, 200], [0, 0, 0, 9]]], np.uint8), 2, 1)
    assert (mask.get(0, 0), mask.get(1, 0), mask.get(-1, 0)) == (True, False, False)
    turned = mask.transform(angle=90, scale=4)
    assert turned.mask.count() == 16 and g.overlap(turned, g.Point(-2, 2))
    mask.set(1, 0)
    assert mask.bounds == (0, 0, 2, 1)
    assert disc(20).at(0, 0).normal(20, 0.5) == (0, -1) and disc(20).at(0, 0).normal(20, 20) is None


def test_lists_are_never_cut_short():
    x, ship = np.arange(3000.0), g.Box(-5, -5, 4000, 10)
    batch, everyone = g.Batch(x, 0, radius=0.25, velocity_x=0, velocity_y=1), list(range(3000))
    grid, world = g.Grid(batch), g.World()
    level = g.TileMap(["*" * 3000], 1, {"*": "trigger"}, open=True)
    bodies = [world.add(g.Circle(0, 0, 0.25), at, 0) for at in x]
    assert batch.test(ship)[0] == grid.hits(ship)[0] == everyone
    assert [i for i, _ in batch.sweep(ship)[0]] == everyone
    assert [i for i, _ in grid.nearest(g.Point(-1, 0), 10 ** 9)] == everyone
    assert len(g.Grid(g.Batch([0] * 200, 0, radius=1)).pairs()) == 200 * 199 // 2
    assert [hit.index for hit in grid.ray_all(-1, 0, 4000, 0)] == everyone
    assert [hit.index for hit in g.ray_all(-1, 0, 4000, 0, map(batch.item, everyone))] == everyone
    assert [hit.body for hit in world.sweep_all(g.Point(-1, 0), 4000, 0)] == bodies
    assert world.overlap(ship) == list(world) == bodies
    assert [body for body, _ in world.nearest(g.Point(-1, 0), 10 ** 9)] == bodies
    assert len(level.cells(ship)) == 3000
    assert len(level.move(g.Box(-2, 0, 1, 1), 4000, 0, touches=True).touches) == 3000
    assert len(g.move_and_slide(g.Box(-2, 0, 1, 1), 4000, 0, level, contacts=True).contacts) == 3000
    runner = world.add(g.Point(-1, 0))
    assert len(world.move_and_slide(runner, 4000, 0, contacts=True).contacts) == 3000


LAYOUTS = [
    list, tuple, lambda v: array("h", v), lambda v: array("f", v), lambda v: array("q", v),
    lambda v: np.array(v, np.int32), lambda v: np.array(v, np.uint8), lambda v: np.array(v),
    lambda v: np.array(v, ">f8"), lambda v: np.array(v, np.float16),
    lambda v: np.array(v[::-1], float)[::-1], lambda v: np.array([v, v], float).T.copy()[:, 1],
    lambda v: np.array([(0, n) for n in v], [("pad", "u1"), ("x", "f8")])["x"],
]


def test_every_layout_of_columns_gives_the_answer_of_single_shapes():
    roll = random.Random(1)
    for _ in range(300):
        x, y, r, layers = ([roll.randrange(most) for _ in range(40)] for most in (90, 90, 9, 4))
        a, b, c, d = (roll.choice(LAYOUTS)(column) for column in (x, y, r, layers))
        target = g.Capsule(roll.uniform(0, 90), 10, 40, roll.uniform(0, 90), 50 / 60)
        assert g.Batch(a, b, radius=c, layers=d).test(target, layers=2)[0] == [
            i for i in range(40) if layers[i] & 2 and g.overlap(g.Circle(x[i], y[i], r[i]), target)]


@pytest.mark.parametrize("kind", "bBhHiIlLqQfd")
def test_a_copied_column_keeps_its_values(kind):
    value = -100 if kind.islower() else 200
    x = np.array([0, value], kind)[::-1]
    assert g.Batch(x, [0, 0], radius=1).item(0) == g.Circle(value, 0, 1)


def test_grids_and_shots():
    grid = g.Grid(g.Batch([10, 20], 0, radius=1, layers=[1, 2]))
    assert grid.ray(0, 0, 50, 0).index == 0 and grid.ray(0, 9, 50, 0) is None
    assert grid.ray(0, 0, 50, 0, ignore=[0]).index == grid.ray(0, 0, 50, 0, layers=~1).index == 1
    assert grid.sweep(g.Circle(0, 0, 1), 16, 0).stop == (8, 0)
    assert len(grid.sweep_all(g.Circle(0, 0, 1), 50, 0)) == 2
    shots = g.Bullets(4)
    for y in 0, 20, 99:
        shots.spawn((0, y), (36, 0))
    shots.advance()
    first, second = g.sweep_shots(shots, grid, g.TileMap(["..", ".#"], 16, open=True))
    assert (first.shot, first.item, first.cell, first.time) == (0, 0, None, 0.25)
    assert (second.shot, second.item, second.cell.column, second.position) == (1, None, 1, (16, 20))


def test_lasers_and_sectors():
    cone, beam = g.Sector(0, 0, 50, 0, 90), g.Laser([(0, 0, 2), (40, 0, 2)])
    assert cone.test(g.Batch([30, -30, 55], 0, radius=1), graze=5) == ([0], [2])
    assert cone.hits((9, -1, 2, 2)) == [0] and beam.test(g.Point(9, 9)) is None
    assert g.Laser([]).measure(g.Point(0, 0)) is None
    for thing, rightmost in (cone, 50), (beam, 42):
        ends = []
        g.draw(thing, lambda *line: ends.extend(line))
        assert max(end.x for end in ends) == pytest.approx(rightmost, abs=0.1)


def test_batches_move_in_their_arrays():
    level = g.TileMap(["...", "###"], 16)
    x, y = array("d", [1, 20, math.nan]), array("d", [1, 1, 1])
    boxes = g.Batch(x, y, width=4, height=4, velocity_x=[-5, 1, 0], velocity_y=[0, 50, 0])
    assert level.move_batch(boxes) == [g.Outcome.LEFT, g.Outcome.DOWN, g.Outcome.REFUSED]
    assert (x[0], y[1]) == (0, 12)
    pool = g.Bullets(2, radius=2)
    pool.spawn((8, 8), (1, 50))
    assert g.move_and_slide_batch(pool, level, up=(0, -1)) == [g.Outcome.ON_FLOOR]
    np.asarray(pool.x)[:] += 1
    assert pool.item(0) == g.Circle(10, 14, 2)
    pool.spawn((11, 14))
    g.separate(pool, immovable=[True, False])
    assert pool.x[0] == 10 and pool.x[1] > 14


def test_cells_change_and_unlisted_values_stay_solid():
    level = g.TileMap(np.array([[0, 7, 2]]), (16, 8), {2: "trigger"}, origin=(0, 8))
    world = g.World(level, map_layers=4)
    body = world.add(g.Box(2, 9, 4, 4))
    assert level.bounds == (0, 8, 48, 8) and level.ray(1, 9, 40, 0).cell.value == 7
    assert world.step() == []
    level[0, 0] = 50_000
    [event] = world.step()
    assert (event.a, event.b, event.cell) == (body, None, level.at(1, 9))
    assert event.cell.kind == g.TileKind.SOLID and world.contact(event)[1] == (0, -1)
    assert world.ray(40, 9, -40, 0).cell.column == 1


def test_text_has_the_empty_cells_of_a_text_map():
    level = g.TileMap(["0. 1"], 16)
    assert [cell.column for cell in level.cells(level.bounds)] == [3]


def test_a_world_carries_riders_and_names_parts():
    world = g.World()
    lift = world.add(g.Box(-20, 0, 40, 4), solid=True)
    hero = world.add(g.Circle(0, -2, 2))
    world.step()
    world.move_by(lift, 3, -1)
    assert world.move_and_slide(hero, 0, 1, up=(0, -1)).floor.body is lift
    assert hero.position == (3, -1)
    world.rotate_to(lift, 90)
    lift.disabled = True
    assert (lift.angle, lift.disabled, lift.solid, lift.layers) == (90, True, True, 1)

    boss = world.add(g.Point(0, 0), 100, 0)
    parts = [g.Hitbox("eye", disc().at(-6, -6)), g.Hitbox("tail", g.Box(20, -2, 9, 4))]
    world.set_parts(boss, parts, layers={"tail": (2, 1)})
    assert boss.parts[world.ray(150, 0, -80, 0).parts[0]].name == "tail"
    assert world.ray(150, 0, -80, 0, layers=1).parts == (0,)
    world.teleport(hero, 122, 30)
    hero.fast = True
    world.step()
    world.move_by(hero, 0, -60)
    [event] = world.step()
    assert event.swept and event.b_parts == (1,) and world.contact(event)[1] == event.normal == (0, 1)

    crowd = [world.add(g.Circle(0, 0, 4), x, 500, layers=8) for x in (0, 2)]
    assert world.separate(layers=8) == 2 and not g.overlap(*(body.shape for body in crowd))


def test_rollback_with_masks_in_this_world_another_and_from_bytes():
    world = g.World()
    gone = world.add(disc(3).at(0, 0), data="gone")
    rock = world.add(disc().at(0, 0), data="rock")
    world.step()
    world.remove(gone)
    saved, state = world.snapshot(), world.hash()
    world.step()
    world.remove(rock)
    late = world.add(g.Point(0, 0))
    world.restore(saved)
    again = world.add(g.Point(99, 0))
    assert again.index == late.index and again.alive and not late.alive and rock.alive
    assert [(event.kind, event.a, event.b) for event in world.step()] == [("exit", gone, rock)]

    twin, far = g.World(), g.World()
    twin.restore(saved)
    with pytest.raises(g.Error, match="mask"):
        far.restore(bytes(saved))
    far.restore(bytes(saved), masks=pickle.loads(pickle.dumps(saved.masks)))
    assert twin.hash() == far.hash() == state
    assert [body.data for body in twin] == ["rock"] and rock not in list(twin)
    [event] = far.step()
    assert not event.a.alive and event.b.shape == rock.shape


def test_a_world_from_bytes_keeps_its_sources_hash_as_masks_fall_out_of_use():
    world, far = g.World(), g.World()
    for radius in (2, 3):
        parts = [g.Hitbox("", disc(radius).at(0, 0)), g.Hitbox("", disc().at(9, 0))]
        world.set_parts(world.add(g.Point(0, 0)), parts)
    world.add(disc(5).at(0, 0))
    saved = world.snapshot()
    far.restore(bytes(saved), masks=saved.masks)
    for ours, theirs in zip(list(world), list(far)):
        assert far.hash() == world.hash()
        world.remove(ours)
        far.remove(theirs)


def test_everything_can_be_drawn():
    batch, world = g.Batch([4], 4, width=2, height=2), g.World()
    world.add(g.Box(4, 4, 2, 2))
    level = g.TileMap(["#"], 2, origin=(4, 4), open=True)
    for thing in (4, 4, 2, 2), batch, world, level, g.Obstacle(g.Box(0, 0, 2, 2), 4, 4):
        points = set()
        g.draw(thing, lambda *ends: points.update(ends), camera=(4, 4), zoom=3)
        assert points == {(0, 0), (6, 0), (0, 6), (6, 6)}


DOT, LEVEL = g.Point(0, 0), g.TileMap(["."], 16)


@pytest.mark.parametrize("error, words, call", [
    (g.Error, "NaN", lambda: g.Circle(math.nan, 0, 1)),
    (g.Error, "NaN", lambda: g.direction(math.nan)),
    (g.Error, "negative", lambda: g.within(DOT, DOT, -1)),
    (g.Error, "negative", lambda: g.Laser([(0, 0, -1)])),
    (g.Error, "NaN", lambda: g.Sector(0, 0, 1, math.nan, 1)),
    (g.Error, "negative", lambda: g.Mask(-1, 4)),
    (g.Error, "limit", lambda: g.Mask(10 ** 9, 10 ** 9)),
    (g.Error, "limit", lambda: disc().transform(scale=1e4)),
    (g.Error, "1 byte each", lambda: g.Mask.from_pixels(bytes(7), 2, 2)),
    (g.Error, "1 byte each", lambda: g.Mask.from_pixels(np.zeros(3, []), 2, 2)),
    (g.Error, "1 byte each", lambda: g.Mask.from_pixels(np.ones(1, np.int32), 2, 2)),
    (g.Error, "3 rows", lambda: g.Mask.from_pixels(np.ones((3, 2), bool), 3, 2)),
    (g.Error, "capacity", lambda: g.Bullets(10 ** 9)),
    (g.Error, "must be from", lambda: g.Bullets(10 ** 30)),
    (g.Error, "full", lambda: [pool.spawn((0, 0)) for pool in [g.Bullets(1)] * 2]),
    (g.Error, "one bit", lambda: g.World().add(DOT, layers=0)),
    (g.Error, "cannot be 0", lambda: DOT.place(0, 0, scale=(1, 0))),
    (g.Error, "more than 0", lambda: g.move_and_slide(DOT, 0, 0, [], max_slope=0)),
    (g.Error, "one dimension", lambda: g.Batch(np.zeros((2, 2)), 0, radius=1)),
    (g.Error, "writes to x", lambda: g.separate(g.Batch([0, 1], [0, 0], radius=1))),
    (g.Error, "writes to y", lambda: g.separate(g.Batch(np.zeros(2), 0, radius=1))),
    (g.Error, "writes to x", lambda: g.separate(g.Batch(np.frombuffer(bytes(8)), 0, radius=1))),
    (g.Error, "weight has 1", lambda: g.separate(g.Bullets(2), weight=[1])),
    (g.Error, "row 1 has 1", lambda: g.TileMap(["..", "."], 16)),
    (g.Error, "flip", lambda: g.TileMap([[0x80000001]], 16)),
    (g.Error, "tile '/'", lambda: g.TileMap(["/"], 16, {"/": g.Tile("floor", 0, 17)})),
    (g.Error, "left or right", lambda: g.TileMap(["/"], 16, {"/": "floor"})),
    (g.Error, "oneway", lambda: g.TileMap(["-"], 16, {"-": "oneway"})),
    (g.Error, "damaged", lambda: g.World().restore(b"no snapshot")),
    (IndexError, "outside", lambda: LEVEL[1, 0]),
    (IndexError, "bullets", lambda: g.Bullets(1).remove([0])),
    (TypeError, "whole number", lambda: g.Bullets(1.5)),
    (TypeError, "an index", lambda: g.Bullets(1).remove([False])),
    (TypeError, "rows", lambda: g.TileMap("..\n##", 16)),
    (TypeError, "in place", lambda: LEVEL.move((0, 0, 1, 1), 0, 0)),
    (TypeError, "move_and_slide", lambda: LEVEL.move(DOT, 0, 0)),
    (TypeError, "stepup", lambda: LEVEL.move(g.Box(0, 0, 1, 1), 0, 0, stepup=1)),
    (TypeError, "missing the argument 'b'", lambda: g.overlap(DOT)),
    (TypeError, "multiple values", lambda: g.Point(1, 2, x=1)),
    (TypeError, "b must be a shape", lambda: g.overlap(DOT, disc())),
])
def test_bad_input_names_its_cause(error, words, call):
    with pytest.raises(error, match=words):
        call()
