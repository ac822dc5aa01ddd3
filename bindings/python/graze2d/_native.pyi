# The extension's interface. generate.py makes its argument parsing, its method tables and its
# docstrings from this file, so the two cannot drift apart. Annotations choose the conversions.

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol, TypeAlias, TypeVar, final

from ._records import (
    Cell, Contact, Event, Impact, LaserContact, LaserTouch, Moved, Outcome, ShotHit, Side, Slid,
    Touch,
)
from ._values import Bounds, Hitbox, Solid, Tile, Vec, _TileName

class _Numbers(Protocol):
    def __getitem__(self, index: int, /) -> float: ...

_Self = TypeVar("_Self")
_Vec: TypeAlias = _Numbers  # (x, y), or a Vector2
_Rect: TypeAlias = Box | _Numbers  # (x, y, width, height), or a Rect
_Shape: TypeAlias = Shape | _Numbers
_Scale: TypeAlias = float | _Numbers  # not 0, which C reads as 1
_Layers: TypeAlias = int  # not 0, which C reads as the default
_Positive: TypeAlias = float  # likewise
_Limit: TypeAlias = float  # None is no limit
_Column: TypeAlias = float | _Numbers  # one number for all, or an array
_Buffer: TypeAlias = Any
_Solids: TypeAlias = Iterable[Solid | _Rect]
_Level: TypeAlias = TileMap | Obstacle | Shape | Iterable[TileMap | Obstacle | _Shape]
_Drawable: TypeAlias = _Shape | Laser | Sector | Batch | Grid | TileMap | Obstacle | World

__version__: str

class Shape:
    """What all shapes share. Like a Rect, a shape can be changed, so it has no hash."""
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __eq__(self, other: object, /) -> bool: ...
    def __repr__(self) -> str: ...
    def __reduce__(self) -> tuple[Any, ...]: ...
    @property
    def position(self) -> Vec:
        """The first point: a circle's centre, or the top-left corner of a box or a mask."""
    @position.setter
    def position(self, value: _Vec) -> None: ...
    @property
    def x(self) -> float: ...
    @x.setter
    def x(self, value: float) -> None: ...
    @property
    def y(self) -> float: ...
    @y.setter
    def y(self, value: float) -> None: ...
    @property
    def points(self) -> tuple[Vec, ...]:
        """A centre, a capsule's ends, a box's two opposite corners or a polygon's corners."""
    @property
    def radius(self) -> float:
        """Of a circle or a capsule; otherwise 0."""
    @property
    def bounds(self) -> Bounds:
        """The smallest rectangle that holds the shape."""
    def copy(self: _Self) -> _Self:
        """A shape of its own, which shares only a mask's pixels."""
    def shift(self, dx: float, dy: float) -> None:
        """Moves this shape."""
    def place(
        self, x: float, y: float, *, pivot: _Vec = (0, 0), angle: float = 0, scale: _Scale = 1,
        flip_x: bool = False, flip_y: bool = False, size: _Vec = (0, 0),
    ) -> Shape:
        """A copy that is flipped, scaled and rotated about `pivot`, which then lies at (x, y).
        With the sprite's `size`, a flip mirrors it inside its frame."""

@final
class Point(Shape):
    """A point. It is inside a box on the left and top edges, and outside on the others."""
    def __new__(cls, x: float, y: float) -> Point: ...

@final
class Box(Shape):
    """A box by its top-left corner."""
    def __new__(cls, x: float, y: float, width: float, height: float) -> Box: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...

@final
class Circle(Shape):
    """A circle by its centre."""
    def __new__(cls, x: float, y: float, radius: float) -> Circle: ...

@final
class Capsule(Shape):
    """All that lies within `radius` of a segment."""
    def __new__(cls, x1: float, y1: float, x2: float, y2: float, radius: float) -> Capsule: ...

@final
class Polygon(Shape):
    """A convex polygon of 3 to 16 corners, in either winding."""
    def __new__(cls, points: Iterable[_Vec]) -> Polygon: ...

@final
class MaskShape(Shape):
    """A mask with its top-left corner at (x, y). It sees later changes to the pixels."""
    def __new__(
        cls, mask: Mask, x: float, y: float, flip_x: bool = False, flip_y: bool = False
    ) -> MaskShape: ...
    @property
    def mask(self) -> Mask: ...
    def normal(self, x: float, y: float) -> Vec | None:
        """The normal of the slope that the pixels draw within 2 px of a place in the world."""

@final
class Mask:
    """One bit for each pixel of a sprite or a terrain. A new one is clear."""
    def __new__(cls, width: int, height: int) -> Mask: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __eq__(self, other: object, /) -> bool: ...
    def __repr__(self) -> str: ...
    def __reduce__(self) -> tuple[Any, ...]: ...
    @staticmethod
    def from_pixels(data: _Buffer, width: int, height: int, *, min_alpha: int = 128) -> Mask:
        """From packed rows of RGBA, or of single bytes, which are solid unless they are 0."""
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def bounds(self) -> Bounds:
        """The smallest rectangle that holds the solid pixels."""
    def at(self, x: float, y: float) -> MaskShape:
        """The mask as a shape, with its top-left corner at (x, y)."""
    def get(self, x: int, y: int) -> bool:
        """Whether a pixel is solid. Those outside are not."""
    def set(self, x: int, y: int, solid: bool = True) -> None:
        """Sets or clears a pixel."""
    def paint(self, brush: _Shape, solid: bool = True) -> None:
        """Sets or clears each pixel under a shape, which is given in the mask's own pixels."""
    def count(self) -> int:
        """The number of solid pixels."""
    def transform(
        self, *, pivot: _Vec = (0, 0), angle: float = 0, scale: _Scale = 1,
        flip_x: bool = False, flip_y: bool = False,
    ) -> MaskShape:
        """A flipped, scaled and rotated copy, with the pivot at (0, 0), ready for `place`."""

def rotated_box(x: float, y: float, width: float, height: float, angle: float) -> Shape:
    """A box that is rotated about its centre (x, y)."""
def ellipse(x: float, y: float, radius_x: float, radius_y: float, angle: float = 0) -> Shape:
    """An ellipse about its centre, as a polygon of up to 16 corners."""
def decompose(points: Iterable[_Vec], *, trapezoids: bool = False) -> list[Shape]:
    """Splits an outline, which may be concave, into convex shapes."""
def overlap(a: _Shape, b: _Shape) -> bool:
    """Whether two shapes overlap. A round shape also hits what it only touches."""
def within(a: _Shape, b: _Shape, distance: float) -> bool:
    """Whether two shapes come within a distance of each other."""
def measure(a: _Shape, b: _Shape) -> Contact:
    """The distance, the normal, the push apart and the closest points of two convex shapes."""
def sweep(
    mover: _Shape, dx: float, dy: float, obstacles: _Shape | Iterable[_Shape], *,
    ignore_leaving: bool = False, one_surface: bool = False,
) -> Impact | None:
    """The first hit of a moving shape, on one shape or among many."""
def sweep_all(
    mover: _Shape, dx: float, dy: float, obstacles: _Shape | Iterable[_Shape], *,
    ignore_leaving: bool = False,
) -> list[Impact]:
    """Every hit of a moving shape, by time and then by index."""
def ray(
    x: float, y: float, dx: float, dy: float, obstacles: _Shape | Iterable[_Shape]
) -> Impact | None:
    """The first hit on the way from (x, y) to (x + dx, y + dy)."""
def ray_all(
    x: float, y: float, dx: float, dy: float, obstacles: _Shape | Iterable[_Shape]
) -> list[Impact]:
    """Every hit on a ray, by time and then by index."""
def swing_all(
    mover: _Shape, angle: float, obstacles: _Shape | Iterable[_Shape], *, pivot: _Vec = (0, 0),
    dx: float = 0, dy: float = 0,
) -> list[Impact]:
    """Every hit of a convex shape that rotates by `angle` about a pivot, which moves by (dx, dy).
    It may also hit what it passes within 1/16 px plus 1/1,024 of its reach."""
def bounce(vx: float, vy: float, normal: _Vec, bounciness: float = 1) -> Vec:
    """A velocity after it hits a surface. Bounciness runs from 0 (slide) to 1 (reflect)."""
def direction(degrees: float) -> Vec:
    """The direction of length 1 at an angle. Unlike sin and cos, it is deterministic."""
def angle(dx: float, dy: float) -> float:
    """The angle of a direction, from 0 up to 360, clockwise on the screen."""

@final
class Laser:
    """A beam through points of (x, y, radius). Each link is as thick as its thinner end or, with
    `taper`, widens from one end to the other."""
    def __new__(cls, points: Iterable[_Numbers], *, taper: bool = False) -> Laser: ...
    def test(self, shape: _Shape, *, graze: float = 0) -> LaserTouch | None:
        """The first link that hits a shape or, failing that, that misses it by at most `graze`."""
    def measure(self, shape: _Shape) -> LaserContact | None:
        """Where the laser is nearest to a shape. None if either is empty."""
    def sweep(
        self, mover: _Shape, dx: float, dy: float, *, ignore_leaving: bool = False
    ) -> Impact | None:
        """The first link that a moving shape hits."""

@final
class Sector:
    """A cone of sight: the part of a circle that is `spread` degrees wide about an angle."""
    def __new__(cls, x: float, y: float, radius: float, angle: float, spread: float) -> Sector: ...
    def hits(self, shapes: _Shape | Iterable[_Shape]) -> list[int]:
        """The indices of the shapes that overlap it."""
    def test(
        self, batch: Batch, *, graze: float = 0, layers: _Layers | None = None
    ) -> tuple[list[int], list[int]]:
        """The hits and the grazes, as Batch.test gives them."""

class Batch:
    """A view of the game's own arrays: circles (radius), boxes (width and height), or copies of a
    `shape` or of `shapes[shape_index]`. Each query sees the arrays as they are then."""
    def __new__(
        cls, x: _Column, y: _Column, *, radius: _Column | None = None,
        width: _Column | None = None, height: _Column | None = None,
        shape: _Shape | None = None, shapes: Iterable[_Shape] | None = None,
        shape_index: _Column | None = None, angle: _Column | None = None,
        angle_unit: Literal["degrees", "radians", "turns"] = "degrees",
        scale_x: _Column | None = None, scale_y: _Column | None = None,
        graze: _Column | None = None, layers: _Column | None = None,
        previous_x: _Column | None = None, previous_y: _Column | None = None,
        velocity_x: _Column | None = None, velocity_y: _Column | None = None,
        origin: _Vec = (0, 0), fraction_bits: int = 0,
    ) -> Batch: ...
    def __len__(self) -> int: ...
    def item(self, index: int) -> Shape | None:
        """One item as a shape, or None if it is on no layer."""
    def check(self) -> None:
        """Raises an error that names the first item with a bad number. Such items hit nothing."""
    def test(
        self, shape: _Shape, *, graze: float = 0, layers: _Layers | None = None
    ) -> tuple[list[int], list[int]]:
        """The indices of the items that hit a shape, and of those that miss by at most `graze`."""
    def sweep(
        self, shape: _Shape, dx: float = 0, dy: float = 0, *, graze: float = 0,
        layers: _Layers | None = None,
    ) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
        """Hits and grazes as (index, time), over the tick that has just passed, in which the items
        moved and the shape came by (dx, dy) to where it is."""

@final
class Bullets(Batch):
    """A pool of round bullets, which keep their order. Each column is a writable view of the
    bullets that there are now."""
    def __new__(cls, capacity: int, *, radius: float = 0) -> Bullets: ...
    @property
    def capacity(self) -> int: ...
    @property
    def x(self) -> memoryview: ...
    @property
    def y(self) -> memoryview: ...
    @property
    def vx(self) -> memoryview: ...
    @property
    def vy(self) -> memoryview: ...
    @property
    def radius(self) -> memoryview: ...
    @property
    def tag(self) -> memoryview: ...
    def spawn(
        self, position: _Vec, velocity: _Vec = (0, 0), *, radius: float | None = None, tag: int = 0
    ) -> int:
        """Adds a bullet, and returns its index."""
    def advance(self, dt: float = 1) -> None:
        """Moves each bullet by its velocity times `dt`."""
    def cull(self, area: _Rect) -> int:
        """Removes the bullets that are outside a rectangle, and returns how many."""
    def remove(self, indices: Iterable[int]) -> int:
        """Removes bullets, and returns how many. The later ones get lower indices."""
    def clear(self) -> None:
        """Removes every bullet."""

@final
class Grid:
    """A spatial hash of a batch's items as they are now. Make one each tick."""
    def __new__(cls, batch: Batch, *, cell_size: _Positive | None = None) -> Grid: ...
    def hits(
        self, shape: _Shape, *, graze: float = 0, layers: _Layers | None = None
    ) -> tuple[list[int], list[int]]:
        """The hits and the grazes, as Batch.test gives them."""
    def pairs(self, *, graze: float = 0, layers: _Layers | None = None) -> list[tuple[int, int]]:
        """The pairs of the grid's own items that overlap."""
    def against(
        self, others: Batch, *, graze: float = 0, layers: _Layers | None = None
    ) -> list[tuple[int, int]]:
        """The pairs (item, other) that overlap. Put the smaller set in the grid."""
    def nearest(
        self, shape: _Shape, k: int = 1, *, max_distance: _Limit | None = None,
        layers: _Layers | None = None, ignore: Iterable[int] = (),
    ) -> list[tuple[int, float]]:
        """The k nearest items, as (index, distance)."""
    def sweep(
        self, mover: _Shape, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Iterable[int] = (), ignore_leaving: bool = False,
    ) -> Impact | None:
        """The first item that a moving shape hits."""
    def sweep_all(
        self, mover: _Shape, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Iterable[int] = (), ignore_leaving: bool = False,
    ) -> list[Impact]:
        """Every item that a moving shape hits, by time."""
    def ray(
        self, x: float, y: float, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Iterable[int] = (), ignore_leaving: bool = False,
    ) -> Impact | None:
        """The first item on a ray."""
    def ray_all(
        self, x: float, y: float, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Iterable[int] = (), ignore_leaving: bool = False,
    ) -> list[Impact]:
        """Every item on a ray, by time."""

def sweep_shots(
    shots: Batch, grid: Grid | None = None, map: TileMap | None = None, *, graze: float = 0,
    layers: _Layers | None = None,
) -> list[ShotHit]:
    """What each moving shot hits first, among a grid's items and a map's tiles."""
def separate(
    crowd: Batch, *, weight: _Column | None = None, immovable: _Column | None = None,
    layers: _Layers | None = None, softness: float = 0, as_moves: bool = False,
) -> int:
    """Pushes overlapping circles or boxes apart, in their arrays. Returns how many changed."""

@final
class TileMap:
    """A level, copied from rows of numbers or of text. 0, "0", "." and " " are empty, and other
    values are solid, unless `tiles` says otherwise. `level[column, row]` reads or sets a cell."""
    def __new__(
        cls, cells: Iterable[Iterable[int] | str], tile_size: _Scale,
        tiles: Mapping[Any, Tile | _TileName] | None = None, *,
        origin: _Vec = (0, 0), open: bool = False,
    ) -> TileMap: ...
    def __getitem__(self, cell: tuple[int, int], /) -> int: ...
    def __setitem__(self, cell: tuple[int, int], value: int | str, /) -> None: ...
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def tile_size(self) -> Vec: ...
    @property
    def bounds(self) -> Bounds: ...
    def at(self, x: float, y: float) -> Cell:
        """The cell at a point."""
    def overlap(self, shape: _Shape) -> bool:
        """Whether a shape overlaps anything solid."""
    def cells(self, shape: _Shape) -> list[Cell]:
        """The tiles that a shape overlaps, triggers too, in reading order."""
    def hits(self, batch: Batch, *, graze: float = 0, layers: _Layers | None = None) -> list[int]:
        """The indices of the items that overlap anything solid, or come within `graze` of it."""
    def sweep(
        self, mover: _Shape, dx: float, dy: float, *, ignore_leaving: bool = False
    ) -> Impact | None:
        """The first tile that a moving shape hits."""
    def ray(self, x: float, y: float, dx: float, dy: float) -> Impact | None:
        """The first tile on a ray."""
    def move(
        self, body: _Rect, dx: float, dy: float, *, solids: _Solids = (),
        drop_through: bool = False, stay_grounded: bool = False, step_up: float = 0,
        nudge: float = 0, nudge_sides: Side | None = None, touches: bool = False,
    ) -> Moved:
        """Moves a Box or a Rect in place, flush against walls, along floors and up slopes."""
    def move_batch(
        self, bodies: Batch, *, solids: _Solids = (), drop_through: bool = False,
        stay_grounded: bool = False, step_up: float = 0, nudge: float = 0,
        nudge_sides: Side | None = None,
    ) -> list[Outcome]:
        """Moves each box of a batch by its velocity, in its arrays."""
    def step(self, body: _Rect, dx: float, dy: float) -> Moved:
        """The classic console rule: each axis of a step is taken whole, or refused."""
    def probe(
        self, body: _Rect, side: Side, *, solids: _Solids = (), drop_through: bool = False
    ) -> Touch | None:
        """What a box stands on, leans on or has right above it."""

@final
class Obstacle:
    """A part of a level for move_and_slide: a copy of a shape, a map, or points on a line. Its
    `pivot` lies at (x, y). It came `by` so far in this tick, and rotated by `spin` degrees.
    `one_way` is the normal of the only side that blocks."""
    def __new__(
        cls, what: TileMap | _Shape | Sequence[_Vec], x: float = 0, y: float = 0, *,
        pivot: _Vec = (0, 0), angle: float = 0, by: _Vec = (0, 0), spin: float = 0,
        one_way: _Vec = (0, 0), trigger: bool = False, closed: bool = False,
    ) -> Obstacle: ...

def move_and_slide(
    body: _Shape, dx: float, dy: float, obstacles: _Level, *, up: _Vec = (0, 0),
    max_slope: _Positive = 45, step_up: float = 0, snap_down: float = 0,
    drop_through: bool = False, max_push: _Positive | None = None, contacts: bool = False,
) -> Slid:
    """Moves a convex shape or a Rect in place, sliding along what it hits. A platformer passes
    up=(0, -1)."""
def move_and_slide_batch(
    bodies: Batch, obstacles: _Level, *, up: _Vec = (0, 0), max_slope: _Positive = 45,
    step_up: float = 0, snap_down: float = 0, drop_through: bool = False,
    max_push: _Positive | None = None,
) -> list[Outcome]:
    """Moves each circle or box of a batch by its velocity, in its arrays."""
def push_out(body: _Shape, obstacles: _Level, *, max_push: _Positive | None = None) -> Vec | None:
    """Moves a shape the shortest way out of the obstacles, and returns that move, or None if it
    is stuck."""

@final
class Body:
    """A body of a World. `data` is the game's own object."""
    def __repr__(self) -> str: ...
    @property
    def data(self) -> Any: ...
    @data.setter
    def data(self, value: Any) -> None: ...
    @property
    def alive(self) -> bool:
        """Whether it is in its world now."""
    @property
    def index(self) -> int:
        """The lowest number that was free when it was added. It orders all results."""
    @property
    def position(self) -> Vec: ...
    @property
    def angle(self) -> float: ...
    @property
    def shape(self) -> Shape:
        """A copy, as it lies in the world; the bounds, if it has parts."""
    @property
    def parts(self) -> tuple[Hitbox, ...]:
        """As given to set_parts. Events and impacts name them by index."""
    layers: _Layers
    layer_mask: _Layers
    fast: bool
    solid: bool
    scenery: bool
    disabled: bool
    one_way: bool

@final
class Snapshot:
    """A world at one moment. bytes(snapshot) is the same on every machine and in every language."""
    def __bytes__(self) -> bytes: ...
    @property
    def masks(self) -> tuple[Mask, ...]:
        """The masks that the bytes refer to."""

@final
class World:
    """Bodies that report what they touch. Two collide if each has a layer in the other's mask."""
    def __new__(
        cls, map: TileMap | None = None, *, map_layers: _Layers = 1, omit_stay: bool = False
    ) -> World: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Body]: ...
    def add(
        self, shape: _Shape, x: float = 0, y: float = 0, *, data: Any = None, layers: _Layers = 1,
        layer_mask: _Layers | None = None, fast: bool = False, solid: bool = False,
        scenery: bool = False, disabled: bool = False, one_way: bool = False,
    ) -> Body:
        """Adds a copy of a shape, with its (0, 0) at (x, y)."""
    def remove(self, body: Body) -> None:
        """Removes a body. Its pairs exit at the next step."""
    def move_to(self, body: Body, x: float, y: float) -> None:
        """Puts a body at (x, y), whatever is in the way."""
    def move_by(self, body: Body, dx: float, dy: float) -> None:
        """As move_to, from where the body is."""
    def teleport(self, body: Body, x: float, y: float) -> None:
        """As move_to, but nothing is swept or carried."""
    def rotate_to(self, body: Body, degrees: float) -> None:
        """Rotates a body's shape about its (0, 0)."""
    def move_and_slide(
        self, body: Body, dx: float, dy: float, *, up: _Vec = (0, 0), max_slope: _Positive = 45,
        step_up: float = 0, snap_down: float = 0, drop_through: bool = False,
        max_push: _Positive | None = None, contacts: bool = False,
    ) -> Slid:
        """Moves a body among the map and the solid bodies. Move those first, and step last."""
    def separate(
        self, *, layers: _Layers | None = None, immovable_layers: _Layers | None = None,
        softness: float = 0,
    ) -> int:
        """Pushes a crowd of circles or boxes apart, and not into walls. Returns how many moved."""
    def set_shape(self, body: Body, shape: _Shape) -> None:
        """Gives a body another shape."""
    def set_parts(
        self, body: Body, parts: Iterable[Hitbox], *,
        layers: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        """Gives a body up to 32 hitboxes. `layers` has (layers, layer_mask) for parts by name."""
    def step(self) -> list[Event]:
        """Finds what touches: an event for each pair that enters, stays or exits."""
    def contact(self, event: Event) -> tuple[Vec, Vec]:
        """The point and the normal of an event, from its bodies as they lie now."""
    def overlap(
        self, shape: _Shape, *, layers: _Layers | None = None, ignore: Body | None = None
    ) -> list[Body]:
        """The bodies that a shape overlaps."""
    def nearest(
        self, shape: _Shape, k: int = 1, *, max_distance: _Limit | None = None,
        layers: _Layers | None = None, ignore: Body | None = None,
    ) -> list[tuple[Body, float]]:
        """The k nearest bodies, with their distances."""
    def sweep(
        self, mover: _Shape, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Body | None = None, ignore_leaving: bool = False, one_surface: bool = False,
    ) -> Impact | None:
        """The first body or tile that a moving shape hits."""
    def sweep_all(
        self, mover: _Shape, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Body | None = None, ignore_leaving: bool = False,
    ) -> list[Impact]:
        """Every body that a moving shape hits, and the first tile, by time."""
    def ray(
        self, x: float, y: float, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Body | None = None, ignore_leaving: bool = False, one_surface: bool = False,
    ) -> Impact | None:
        """The first body or tile on a ray."""
    def ray_all(
        self, x: float, y: float, dx: float, dy: float, *, layers: _Layers | None = None,
        ignore: Body | None = None, ignore_leaving: bool = False,
    ) -> list[Impact]:
        """Every body on a ray, and the first tile, by time."""
    def snapshot(self) -> Snapshot:
        """The bodies and what touches what, but not the map's cells or the masks' pixels."""
    def restore(self, snapshot: Snapshot | bytes, *, masks: Iterable[Mask] = ()) -> None:
        """Rolls back. A Snapshot brings back removed bodies; bytes need the `masks` they had."""
    def hash(self) -> int:
        """A hash of all that a snapshot holds, to tell whether two machines agree."""

def draw(
    thing: _Drawable, line: Callable[[Vec, Vec], object], *, camera: _Vec = (0, 0),
    zoom: _Positive = 1, size: _Vec = (0, 0),
) -> None:
    """Calls line(start, end) for each line of an outline. With the screen's `size`, tiles that
    are out of view are left out."""

def _frame_pairs(a: Iterable[_Shape], b: Iterable[_Shape]) -> list[tuple[int, int, Vec]]:
    """For frame_pairs: the indices of two shapes that overlap, and a point in both."""
def _candidates(
    lefts: list[Any], rights: list[Any], rule: int, rect_type: type, mask_type: type
) -> list[tuple[int, list[Any]]] | None:
    """The broad phase of graze2d.pygame."""
