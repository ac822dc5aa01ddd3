"""Graze for pygame: faster group collisions, masks from surfaces, and drawing on them.

The collision calls have pygame's signatures, answers and order. They find the pairs whose bounds
overlap, and leave to pygame whatever could change its answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import pygame
from pygame.rect import Rect  # a game may set pygame.Rect to another class
from pygame.sprite import Sprite, collide_circle, collide_mask, collide_rect

from . import _native
from ._values import Vec

if TYPE_CHECKING:
    from ._native import _Drawable, _Vec

__all__ = [
    "collide_circle", "collide_mask", "draw", "groupcollide", "spritecollide", "spritecollideany",
    "to_mask",
]

_Collided = Callable[[Any, Any], Any]
_pygame: Any = pygame.sprite

# The callbacks whose hits lie within bounds that src/sprites.c knows, by its numbers for them.
_RULES: list[tuple[_Collided | None, int]] = [
    (None, 0), (collide_rect, 0), (collide_circle, 1), (collide_mask, 2),
]


def _candidates(
    lefts: list[Any], rights: list[Any], collided: _Collided | None
) -> list[tuple[int, list[Any]]] | None:
    for known, rule in _RULES:
        if collided is known:
            return _native._candidates(lefts, rights, rule, Rect, pygame.mask.Mask)
    return None


def _is_pygames(method: object) -> bool:
    return getattr(method, "__module__", None) == "pygame.sprite"


def _dies_quietly(sprite: Any) -> bool:
    """Whether kill() only takes it out of its groups. A game's own may move or spawn sprites."""
    return getattr(sprite.kill, "__func__", None) is Sprite.kill and all(
        _is_pygames(group.remove_internal) for group in sprite.groups()
    )


def _confirm(sprite: Any, near: list[Any], collided: _Collided | None) -> list[Any]:
    if collided is None or collided is collide_rect:
        return near
    return [other for other in near if collided(sprite, other)]


def spritecollide(
    sprite: Any, group: Any, dokill: bool, collided: _Collided | None = None
) -> list[Any]:
    """The sprites of a group that a sprite hits. With `dokill`, they are killed."""
    others = group.sprites() if dokill else list(group)
    found = _candidates([sprite], others, collided)
    near = found[0][1] if found else []
    if found is None or (dokill and not all(map(_dies_quietly, near))):
        return list(_pygame.spritecollide(sprite, group if dokill else others, dokill, collided))
    if found and collided is collide_circle:
        collide_circle(sprite, sprite)  # stores its radius
    hits = _confirm(sprite, near, collided)
    if dokill:
        for other in hits:
            other.kill()
    return hits


def spritecollideany(sprite: Any, group: Iterable[Any], collided: _Collided | None = None) -> Any:
    """The first sprite of a group that a sprite hits, or None."""
    others = list(group)
    found = _candidates([sprite], others, collided)
    if found and collided is collide_circle:
        collide_circle(sprite, sprite)  # stores its radius
    near = others if found is None else found[0][1] if found else []
    return _pygame.spritecollideany(sprite, near, collided)


def groupcollide(
    groupa: Any, groupb: Any, dokilla: bool, dokillb: bool, collided: _Collided | None = None
) -> dict[Any, list[Any]]:
    """For each sprite of one group that hits any of another, a list of those."""
    lefts = groupa.sprites() if dokilla else list(groupa)
    is_group = isinstance(groupb, pygame.sprite.AbstractGroup)
    # Only of pygame's own groups is it known what a kill does to their list.
    is_plain = is_group and _is_pygames(groupb.sprites) and _is_pygames(groupb.__iter__)
    can_predict = is_plain or (
        not dokilla and not dokillb and (is_group or isinstance(groupb, (list, tuple)))
    )
    crashed: dict[Any, list[Any]] = {}
    start, length = 0, len(lefts)
    while start < len(lefts):
        window = lefts[start:start + length]
        rights = list(groupb) if can_predict else []
        found = _candidates(window, rights, collided) if can_predict else None
        if found is None:
            for sprite in lefts[start:]:
                _crash(crashed, sprite, spritecollide(sprite, groupb, dokillb, collided), dokilla)
            break
        done = _settle(crashed, window, found, groupb, dokilla, dokillb, collided)
        # After a kill of the game's own, the rest must be looked at afresh. A short window keeps
        # that cheap where such kills are many, and it grows again where they are not.
        start += len(window) if done is None else done
        length = 2 * length if done is None else len(rights) + 16
    return crashed


def _crash(crashed: dict[Any, list[Any]], sprite: Any, hits: list[Any], dokill: bool) -> None:
    if hits:
        crashed[sprite] = hits
        if dokill:
            sprite.kill()


def _settle(
    crashed: dict[Any, list[Any]], lefts: list[Any], found: list[tuple[int, list[Any]]],
    groupb: Any, dokilla: bool, dokillb: bool, collided: _Collided | None,
) -> int | None:
    """Goes through the candidates. If a kill outdates them, returns how many lefts are done."""
    for index, near in found:
        sprite = lefts[index]
        if dokilla or dokillb:
            near = [other for other in near if groupb.has_internal(other)]
            if (dokilla and near and not _dies_quietly(sprite)) or (
                dokillb and not all(map(_dies_quietly, near))
            ):
                _crash(crashed, sprite, spritecollide(sprite, groupb, dokillb, collided), dokilla)
                return index + 1
        if collided is collide_circle and not hasattr(sprite, "radius") and groupb:
            collide_circle(sprite, sprite)  # stores its radius
        hits = _confirm(sprite, near, collided)
        if dokillb:
            for other in hits:
                other.kill()
        _crash(crashed, sprite, hits, dokilla)
    return None


def to_mask(
    source: pygame.surface.Surface | pygame.mask.Mask, threshold: int = 127
) -> _native.Mask:
    """A Graze mask from a pygame Mask, or from a Surface as pygame.mask.from_surface reads it."""
    if isinstance(source, pygame.surface.Surface):
        source = pygame.mask.from_surface(source, threshold)
    width, height = source.get_size()
    if not width or not height:
        return _native.Mask(width, height)
    image = source.to_surface(setcolor=(0, 0, 0, 255), unsetcolor=(0, 0, 0, 0))
    return _native.Mask.from_pixels(pygame.image.tostring(image, "RGBA"), width, height)


def draw(
    surface: pygame.surface.Surface, color: Any, thing: _Drawable, *,
    camera: _Vec = (0, 0), zoom: float = 1,
) -> None:
    """Outlines anything of Graze's. `camera` is the place in the world at the top-left corner."""
    view = surface.get_rect().inflate(2, 2)

    def line(start: Vec, end: Vec) -> None:
        # pygame would walk the whole of a long line, on the screen or off it.
        if visible := view.clipline(round(start.x), round(start.y), round(end.x), round(end.y)):
            pygame.draw.line(surface, color, visible[0], visible[1])

    _native.draw(thing, line, camera=camera, zoom=zoom, size=surface.get_size())
