"""Hitbox files, as `graze tune` and `graze fit --save` write them."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._native import Box, Capsule, Circle, Mask, Point, Polygon, Shape, _frame_pairs
from ._values import Error, Hitbox, Vec

if TYPE_CHECKING:
    from ._native import _Scale, _Vec

VERSION = 1
NUMBERED = {"point": (Point, 2), "box": (Box, 4), "circle": (Circle, 3), "capsule": (Capsule, 5)}
KINDS = [*NUMBERED, "polygon", "mask"]
FRAME_KEYS = ["pivot", "hitboxes"]
FILE_KEYS = FRAME_KEYS + """version frames frame_size margin spacing key clear_index min_alpha
    hitbox_layers slice_checksums""".split()


@dataclass(frozen=True, slots=True)
class Frame:
    """One frame's hitboxes, in pixels from its top-left corner."""

    hitboxes: tuple[Hitbox, ...] = ()
    pivot: Vec = Vec(0, 0)
    size: Vec | None = None

    def place(
        self, x: float, y: float, *, angle: float = 0, scale: _Scale = 1,
        flip_x: bool = False, flip_y: bool = False,
    ) -> list[Hitbox]:
        """The hitboxes with the pivot at (x, y). With no pivot, a flip is within the frame."""
        size = Vec(0, 0)
        if self.pivot == (0, 0) and (flip_x or flip_y):
            if self.size is None:
                raise Error("to flip a frame with no pivot, give load_hitboxes its frame_size")
            size = self.size
        return [
            Hitbox(
                hitbox.name,
                hitbox.shape.place(x, y, pivot=self.pivot, angle=angle, scale=scale,
                                   flip_x=flip_x, flip_y=flip_y, size=size),
                hitbox.properties,
            )
            for hitbox in self.hitboxes
        ]

    def shape(self, name: str) -> Shape | None:
        """The first hitbox of that name."""
        return next((hitbox.shape for hitbox in self.hitboxes if hitbox.name == name), None)


@dataclass(frozen=True, slots=True)
class HitboxFile:
    """A sprite's hitboxes. The file does not say how many frames there are."""

    _usual: Frame
    _runs: Sequence[tuple[range, Frame]]

    def frame(self, index: int = 0) -> Frame:
        """A frame, counted from 0."""
        if index < 0:
            raise IndexError(f"there is no frame {index}")
        return next((frame for run, frame in self._runs if index in run), self._usual)


def frame_pairs(
    a: Iterable[Hitbox], b: Iterable[Hitbox], name_a: str | None = None, name_b: str | None = None
) -> list[tuple[Hitbox, Hitbox, Vec]]:
    """The hitboxes of two placed frames that overlap, each pair with a point in both. The names
    choose among them: "hit" against "hurt"."""
    firsts = [hitbox for hitbox in a if name_a in (None, hitbox.name)]
    seconds = [hitbox for hitbox in b if name_b in (None, hitbox.name)]
    pairs = _frame_pairs((hitbox.shape for hitbox in firsts), (hitbox.shape for hitbox in seconds))
    return [(firsts[i], seconds[k], point) for i, k, point in pairs]


def load_hitboxes(path: str | PathLike[str], *, frame_size: _Vec | None = None) -> HitboxFile:
    """Reads NAME.hitbox.json. `frame_size` is for a file that does not give it."""
    content = Path(path).read_bytes()
    with _at(str(path)):
        root = _expect(json.loads(content), dict, "the file")
        version = root.get("version")
        if type(version) not in (int, float) or version < 1 or version % 1:
            raise Error('"version" must be a whole number from 1 up')
        if version > VERSION:
            raise Error(f"this file is version {version}, and graze2d reads up to {VERSION}")
        size = None
        if frame_size is not None:
            size = Vec(frame_size[0], frame_size[1])
        elif root.get("frame_size") is not None:
            size = Vec(*_numbers(root["frame_size"], 2, "frame_size"))
        usual = _read_frame(root, Frame(size=size), FILE_KEYS, path)
        runs: list[tuple[range, Frame]] = []
        for key, entry in _expect(_given(root, "frames", {}), dict, '"frames"').items():
            with _at(f'frames "{key}"'):
                run = _read_run(key)
                for other, _ in runs:
                    if run.start < other.stop and other.start < run.stop:
                        raise Error(f"frame {max(run.start, other.start)} is given twice")
                entry = _expect(entry, dict, "a frame")
                runs.append((run, _read_frame(entry, usual, FRAME_KEYS, path)))
    return HitboxFile(usual, runs)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError, RecursionError) as error:
        raise Error(f"{place}: {error}") from None


def _given(entry: dict[str, Any], key: str, default: Any) -> Any:
    return default if entry.get(key) is None else entry[key]


def _expect(value: Any, kind: type, what: str) -> Any:
    if not isinstance(value, kind):
        wanted = "an object, in { }" if kind is dict else "a list" if kind is list else "text"
        raise Error(f"{what} must be {wanted}")
    return value


def _numbers(value: Any, count: int, what: str) -> list[float]:
    if isinstance(value, list) and len(value) == count:
        if all(type(number) in (int, float) for number in value):
            return value
    raise Error(f'"{what}" needs {count} numbers, not {json.dumps(value)[:60]}')


def _warn_of_others(entry: dict[str, Any], known: list[str], path: object) -> None:
    for key in entry:
        if key not in (*known, "comment", "user"):
            warnings.warn(f'{path}: "{key}" is passed over: the keys here are {", ".join(known)}')


def _read_run(key: str) -> range:
    match = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", key)
    run = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not run:
        raise Error('a key here is a frame such as "0", or a run such as "2-5"')
    return run


def _read_frame(entry: dict[str, Any], frame: Frame, keys: list[str], path: object) -> Frame:
    _warn_of_others(entry, keys, path)
    if entry.get("pivot") is not None:
        pivot = Vec(*_numbers(entry["pivot"], 2, "pivot"))
        Point(*pivot)  # refuses one past the limits
        frame = replace(frame, pivot=pivot)
    if entry.get("hitboxes") is None:
        return frame
    hitboxes = []
    for index, item in enumerate(_expect(entry["hitboxes"], list, '"hitboxes"')):
        with _at(f"hitbox {index}"):
            name = _expect(_given(_expect(item, dict, "it"), "name", ""), str, '"name"')
        with _at(f'hitbox {index} "{name}"'):
            _warn_of_others(item, ["name", *KINDS, "at", "properties"], path)
            properties = _expect(_given(item, "properties", {}), dict, '"properties"')
            hitboxes.append(Hitbox(name, _read_shape(item), _read_members(properties)))
    return replace(frame, hitboxes=tuple(hitboxes))


def _read_shape(item: dict[str, Any]) -> Shape:
    kinds = [kind for kind in KINDS if item.get(kind) is not None]
    if len(kinds) != 1:
        raise Error(f"a hitbox needs exactly one of {', '.join(KINDS)}")
    kind, value = kinds[0], item[kinds[0]]
    if kind == "polygon":
        return Polygon([_numbers(point, 2, kind) for point in _expect(value, list, '"polygon"')])
    if kind == "mask":
        rows = [_expect(row, str, "a mask's row") for row in _expect(value, list, '"mask"')]
        if len(set(map(len, rows))) != 1 or set("".join(rows)) - set("#."):
            raise Error('"mask" needs rows of one length, made of "#" and "."')
        pixels = bytes(pixel == "#" for row in rows for pixel in row)
        at = _numbers(_given(item, "at", [0, 0]), 2, "at")
        return Mask.from_pixels(pixels, len(rows[0]), len(rows)).at(*at)
    make, count = NUMBERED[kind]
    shape: Shape = make(*_numbers(value, count, kind))
    return shape


def _read_members(group: dict[str, Any]) -> dict[str, Any]:
    return {name: _read_property(value) for name, value in group.items()}


def _read_property(value: Any) -> Any:
    """A colour stays "#rrggbbaa" and a reference its text, and a point becomes a Vec."""
    match value:
        case {"$color": str(text)} | {"$reference": str(text)} if len(value) == 1:
            return text
        case {"$point": [int(x) | float(x), int(y) | float(y)]} if len(value) == 1:
            return Vec(x, y)
        case {"$group": dict(members)} if len(value) == 1:
            return _read_members(members)
        case dict():
            return _read_members(value)
        case list():
            return [_read_property(member) for member in value]
    return value
