"""Exact, deterministic collision for 2D games. graze2d.pygame joins it to pygame."""

from ._hitboxes import Frame, HitboxFile, frame_pairs, load_hitboxes
from ._native import (
    Batch, Body, Box, Bullets, Capsule, Circle, Grid, Laser, Mask, MaskShape, Obstacle, Point,
    Polygon, Sector, Shape, Snapshot, TileMap, World, __version__, angle, bounce, decompose,
    direction, draw, ellipse, measure, move_and_slide, move_and_slide_batch, overlap, push_out, ray,
    ray_all, rotated_box, separate, sweep, sweep_all, sweep_shots, swing_all, within,
)
from ._records import (
    Cell, Contact, Event, EventKind, Impact, LaserContact, LaserTouch, Moved, Outcome, ShotHit,
    Side, Slid, SlideContact, TileKind, Touch,
)
from ._values import Bounds, Error, Hitbox, Solid, Tile, Vec

__all__ = [
    "Batch", "Body", "Bounds", "Box", "Bullets", "Capsule", "Cell", "Circle", "Contact", "Error",
    "Event", "EventKind", "Frame", "Grid", "Hitbox", "HitboxFile", "Impact", "Laser",
    "LaserContact", "LaserTouch", "Mask", "MaskShape", "Moved", "Obstacle", "Outcome", "Point",
    "Polygon", "Sector", "Shape", "ShotHit", "Side", "Slid", "SlideContact", "Snapshot", "Solid",
    "Tile", "TileKind", "TileMap", "Touch", "Vec", "World", "__version__", "angle", "bounce",
    "decompose", "direction", "draw", "ellipse", "frame_pairs", "load_hitboxes", "measure",
    "move_and_slide", "move_and_slide_batch", "overlap", "push_out", "ray", "ray_all",
    "rotated_box", "separate", "sweep", "sweep_all", "sweep_shots", "swing_all", "within",
]

# Tracebacks, help() and pickles then name the package, and none of its private modules.
for _value in list(globals().values()):
    if isinstance(_value, type) and _value.__module__.startswith("graze2d._"):
        _value.__module__ = __name__
