"""The plain values that calls take and return."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, Union

if TYPE_CHECKING:
    from ._native import Shape, _Rect, _Shape, _Vec
    from ._records import TileKind

    _TileName: TypeAlias = Union[
        TileKind, Literal["empty", "solid", "one_way", "trigger", "floor", "ceiling"]
    ]


class Error(ValueError):
    """Graze refused a value. The message names the cause."""


class Vec(NamedTuple):
    """A position or a direction, in pixels."""

    x: float
    y: float


class Bounds(NamedTuple):
    """A rectangle by its top-left corner. It serves as a box, for Graze and for pygame."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Tile:
    """How the cells of one value behave.

    A "floor" or a "ceiling" is a slope, `left` and `right` pixels thick at its sides. Any other
    tile may be filled only by `shapes`, in pixels from its top-left corner.
    """

    kind: _TileName = "solid"
    left: float = 0
    right: float = 0
    _: KW_ONLY
    shapes: Sequence[_Shape] = ()


@dataclass(frozen=True, slots=True)
class Solid:
    """A crate or a lift for TileMap.move: where it is now, and how far it came in this tick."""

    box: _Rect
    _: KW_ONLY
    by: _Vec = (0, 0)
    one_way: bool = False


@dataclass(frozen=True, slots=True)
class Hitbox:
    """A named part of a sprite."""

    name: str
    shape: Shape
    properties: Mapping[str, Any] = field(default_factory=dict)
