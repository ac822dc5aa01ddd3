"""The query cases of tests/cases, through the public layer."""

import json
import math
from array import array
from pathlib import Path

import pytest

import graze2d as g

CASES = [json.loads(line) for path in sorted(Path(__file__).parents[1].glob("cases/*.jsonl"))
         for line in path.read_text().splitlines() if line.strip()]
SLOPES = {"_": (0.5, 0.5), "/": (0, 1), "\\": (1, 0), "a": (0, 0.5), "b": (0.5, 1),
          "c": (1, 0.5), "d": (0.5, 0)}
CEILINGS = {"7": "/", "F": "\\", "A": "a", "B": "b", "C": "c", "D": "d"}
FORMATS = {"double": ("d", 0), "float": ("f", 0), "24.8": ("i", 8), "8.8": ("h", 8),
           "16.16": ("i", 16), "int32": ("i", 0), "int16": ("h", 0)}


def take(source, *keys):
    return {key: source.pop(key) for key in keys if key in source}


def shape(source):
    """Takes the shape's keys out of the source, and leaves the rest."""
    if "mask" in source:
        rows = source.pop("mask")
        mask = g.Mask.from_pixels(bytes(c == "#" for c in "".join(rows)), len(rows[0]), len(rows))
        return mask.at(*source.pop("at", (0, 0)))
    if "polygon" in source:
        return g.Polygon(source.pop("polygon"))
    [(kind, numbers)] = take(source, "point", "box", "circle", "capsule").items()
    return getattr(g, kind.title())(*numbers)


def tilemap(q):
    size = q.pop("tile_size")
    tiles = {"#": g.Tile(), "-": g.Tile("one_way"), "*": g.Tile("trigger")}
    for kind, letters in ("floor", {c: c for c in SLOPES}), ("ceiling", CEILINGS):
        tiles |= {c: g.Tile(kind, *(size * t for t in SLOPES[s])) for c, s in letters.items()}
    rows, partial = [list(row) for row in q.pop("tiles")], {}
    for entry in q.pop("tile_shapes", []):
        partial.setdefault(tuple(entry.pop("cell")), []).append(shape(entry))
    for value, ((column, row), shapes) in enumerate(partial.items(), 1000):
        tiles[value] = g.Tile(tiles[rows[row][column]].kind, shapes=shapes)
        rows[row][column] = value
    return g.TileMap(rows, size, tiles, **take(q, "origin", "open"))


def overlap(q):
    shapes = [shape(s) for s in q.pop("overlap")]
    if "tiles" not in q:
        return {"hit": g.overlap(*shapes, **q)}
    level = tilemap(q)
    return {"hit": level.overlap(*shapes), "cells": [(c.column, c.row) for c in level.cells(*shapes)]}


def impact(hit):
    return {"hit": False} if hit is None else {
        "hit": True, "t": hit.time, "normal": hit.normal, "point": hit.point, "stop": hit.stop,
        "index": hit.index, "cell": hit.cell and (hit.cell.column, hit.cell.row)}


def sweep(q):
    mover, *obstacles = [shape(s) for s in q.pop("sweep")]
    by, level = q.pop("by"), "tiles" in q and tilemap(q)
    return impact(level.sweep(mover, *by, **q) if level else g.sweep(mover, *by, obstacles, **q))


def swing(q):
    mover, *obstacles = [shape(s) for s in q.pop("swing")]
    dx, dy = q.pop("by", (0, 0))
    return impact(next(iter(g.swing_all(mover, obstacles=obstacles, dx=dx, dy=dy, **q)), None))


def laser(q):
    beam, target = g.Laser(q.pop("laser"), **take(q, "taper")), shape(q.pop("shape"))
    if "by" in q:
        return impact(beam.sweep(target, *q.pop("by"), **q))
    touch, near = beam.test(target, **q) or g.LaserTouch(False, False, -1), beam.measure(target)
    return {"hit": touch.hit, "grazed": touch.grazed, "index": touch.index, "nearest": near.index,
            "distance": near.distance, "normal": near.normal, "point": near.point}


def sector(q):
    return {"hits": g.Sector(*q["sector"]).hits(map(shape, q["shapes"]))}


def frames(q):
    placed = []
    for frame in q["frames"]:
        pose = frame.get("pose", {})
        at = pose.pop("at", (0, 0))
        placed.append([g.Hitbox(shape=shape(hitbox).place(*at, **pose), **hitbox)
                       for hitbox in frame["hitboxes"]])
    pairs = g.frame_pairs(*placed, *(frame.get("only") for frame in q["frames"]))
    return {"pairs": [(placed[0].index(a), placed[1].index(b)) for a, b, _ in pairs],
            "points": [point for _, _, point in pairs]}


def move(q):
    call = "move" if "move" in q else "step"
    box, by, level = g.Box(*q.pop(call)), q.pop("by"), tilemap(q)
    if "solids" in q:
        q["solids"] = [g.Solid(**solid) for solid in q["solids"]]
    moved = getattr(level, call)(box, *by, **q)
    return {"at": box.position, "blocked": sorted(side.name.lower() for side in moved.blocked),
            "stuck": moved.stuck, "crushed": moved.crushed}


def slide(q):
    body, by, gravity = shape(q.pop("slide")), q.pop("by"), q.pop("gravity", (0, 0))
    parts = [(o.pop("polyline") if "polyline" in o else shape(o), o) for o in q.pop("obstacles", [])]
    maps, start = [tilemap(q)] if "tiles" in q else [], body.position
    out = {"path": [], "on_floor": [], "stuck": False, "crushed": False,
           "triggered": [False] * len(parts + maps)}
    for tick in range(1, q.pop("ticks", 1) + 1):
        obstacles = [g.Obstacle(what, *(tick * d for d in o.get("by", (0, 0))), **o)
                     for what, o in parts]
        slid = g.move_and_slide(body, by[0] + gravity[0], by[1] + gravity[1], obstacles + maps, **q)
        by = slid.velocity if any(gravity) else by
        out["path"].append((body.x - start.x, body.y - start.y))
        out["on_floor"].append(slid.on_floor)
        out["stuck"] |= slid.stuck
        out["crushed"] |= slid.crushed
        for contact in slid.contacts or ():
            out["triggered"][contact.obstacle] |= contact.trigger
    return out | {"on_wall": slid.on_wall, "wedged": slid.wedged, "velocity": slid.velocity,
                  "floor_normal": slid.floor and slid.floor.normal,
                  "normals": [c.normal for c in slid.contacts or () if not c.trigger]}


def batch(q):
    columns = {**q.pop("batch")}
    letter, bits = FORMATS[columns.pop("format", "double")]
    for name, values in columns.items():
        if name in ("shape", "shapes"):
            columns[name] = shape(values) if name == "shape" else [shape(s) for s in values]
        elif isinstance(values, list) and name not in ("origin", "layers", "shape_index"):
            values = [math.nan if value is None else value * 2 ** bits for value in values]
            columns[name] = array(letter, values if letter in "fd" else map(round, values))
    items, target, out = g.Batch(**columns, fraction_bits=bits), shape(q.pop("shape")), {}
    if "by" in q or "velocity_x" in columns or "previous_x" in columns:
        for name, found in zip(("hit", "graze"), items.sweep(target, *q.pop("by", ()), **q)):
            out |= {f"{name}s": [i for i, _ in found], f"{name}_times": [t for _, t in found]}
    else:
        out["hits"], out["grazes"] = items.test(target, **q)
    try:
        items.check()
    except g.Error as error:
        out["bad_item"] = int(str(error).split(":")[0].removeprefix("item "))
    return out


def place(q):
    return {"shape": shape(q["place"]).place(*q["pose"].pop("at", (0, 0)), **q["pose"])}


def paint(q):
    canvas, brush = map(shape, q["paint"])
    brush.shift(-canvas.x, -canvas.y)
    g.Mask.paint(getattr(canvas, "mask", canvas), brush, not q.get("erase"))
    return {"shape": canvas, "bounds": canvas.mask.bounds}


def plain(value):
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return round(value, 8) if isinstance(value, float) else value


ANSWERS = {"overlap": overlap, "sweep": sweep, "move": move, "step": move, "slide": slide,
           "batch": batch, "place": place, "paint": paint, "laser": laser, "sector": sector,
           "swing": swing, "frames": frames}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    query = {key: value for key, value in case.items() if key not in ("name", "expect")}
    kind = next(key for key in query if key in ANSWERS)
    if "error" in case["expect"]:
        # A format that does not exist, or a number that does not fit one, never gets to graze2d.
        of_the_format = (KeyError, OverflowError) if "format" in str(query) else ()
        with pytest.raises((g.Error, TypeError, *of_the_format)):
            ANSWERS[kind](query)
        return
    answer = ANSWERS[kind](query)
    for key, expected in case["expect"].items():
        if key == "t":
            assert 0 <= expected - answer[key] <= 1 / 32768
        else:
            assert plain(answer[key]) == (shape(expected) if key == "shape" else expected), key
