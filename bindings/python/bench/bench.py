"""graze2d beside what a pygame or numpy game would do instead, on the same data."""

import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pygame

import graze2d
import graze2d.pygame

SHOTS, ENEMIES, MOVERS, TILE = 10_000, 200, 1_000, 16
WIDTH, HEIGHT = 1920, 1080
roll = random.Random(1)


def microseconds(job: Callable[[], object]) -> float:
    """The least CPU time of a call, over rounds that take 0.6 s in all."""
    best, calls, rounds, end = float("inf"), 1, 0, time.process_time() + 0.6
    while rounds < 3 or time.process_time() < end:
        start = time.process_time()
        for _ in range(calls):
            job()
        spent = time.process_time() - start
        if spent < 0.005:
            calls *= 2
        else:
            best, rounds = min(best, spent / calls), rounds + 1
    return best * 1e6


def row(
    job: str, peer_name: str, peer: Callable[[], Any], ours: Callable[[], Any],
    same: Callable[[Any, Any], bool] = lambda a, b: bool(a == b),
) -> None:
    assert same(peer(), ours()), job
    theirs, own = microseconds(peer), microseconds(ours)
    print(f"| {job} | {peer_name} | {theirs:,.0f} | {own:,.1f} | {theirs / own:.1f}× |")


class Thing(pygame.sprite.Sprite):
    rect: pygame.Rect

    def __init__(self, size: int) -> None:
        super().__init__()
        self.rect = pygame.Rect(roll.randrange(WIDTH), roll.randrange(HEIGHT), size, size)


def sprites() -> None:
    shots = pygame.sprite.Group([Thing(6) for _ in range(SHOTS)])
    enemies = pygame.sprite.Group([Thing(32) for _ in range(ENEMIES)])
    ship = Thing(32)
    row("10,000 sprites against 200", "`groupcollide`",
        lambda: pygame.sprite.groupcollide(shots, enemies, False, False),
        lambda: graze2d.pygame.groupcollide(shots, enemies, False, False))
    row("10,000 sprites against one", "`spritecollide`",
        lambda: pygame.sprite.spritecollide(ship, shots, False),
        lambda: graze2d.pygame.spritecollide(ship, shots, False))
    circle = pygame.sprite.collide_circle
    row("the same, as circles", "`collide_circle`",
        lambda: pygame.sprite.spritecollide(ship, shots, False, circle),
        lambda: graze2d.pygame.spritecollide(ship, shots, False, circle))


def arrays(kind: Any) -> None:
    # Quarters of a pixel, so that numpy's floats give the exact answer too.
    x, y = (np.array([roll.randrange(4 * side) / 4 for _ in range(SHOTS)], kind)
            for side in (WIDTH, HEIGHT))
    batch, ship = graze2d.Batch(x, y, radius=3), graze2d.Circle(960, 540, 20)
    a, b = np.empty_like(x), np.empty_like(x)

    def by_numpy() -> Any:  # with no temporary arrays
        np.square(np.subtract(x, 960, out=a), out=a)
        np.square(np.subtract(y, 540, out=b), out=b)
        return (np.add(a, b, out=a) <= 23 * 23).nonzero()[0]

    row(f"10,000 circles in {x.dtype} against one", "numpy", by_numpy, lambda: batch.test(ship),
        lambda theirs, own: bool(theirs.tolist() == own[0]))
    if kind is np.float64:
        ex, ey = x[:ENEMIES].copy() + 50, y[:ENEMIES].copy()
        enemies = graze2d.Batch(ex, ey, radius=16)

        def each_by_numpy() -> list[tuple[int, int]]:  # faster than broadcasting
            pairs = []
            for i in range(ENEMIES):
                np.square(np.subtract(x, ex[i], out=a), out=a)
                np.square(np.subtract(y, ey[i], out=b), out=b)
                pairs += [(i, k) for k in (np.add(a, b, out=a) <= 19 * 19).nonzero()[0].tolist()]
            return pairs

        row("the same against 200", "numpy", each_by_numpy,
            lambda: graze2d.Grid(enemies).against(batch),
            lambda theirs, own: bool(theirs == sorted(own)))


def moves() -> None:
    cells = [[int(x in (0, 119) or y in (0, 66) or roll.random() < 0.1) for x in range(120)]
             for y in range(67)]
    level = graze2d.TileMap(cells, TILE)
    free = [(x * TILE + 2, y * TILE + 2) for y in range(67) for x in range(120) if not cells[y][x]]
    starts = [(*roll.choice(free), roll.choice((-3, 3)), 0) for _ in range(MOVERS // 2)]
    starts += [(*roll.choice(free), 0, roll.choice((-3, 3))) for _ in range(MOVERS // 2)]

    def blocked(rect: pygame.Rect) -> bool:
        top, bottom = cells[rect.top // TILE], cells[(rect.bottom - 1) // TILE]
        left, right = rect.left // TILE, (rect.right - 1) // TILE
        return bool(top[left] or top[right] or bottom[left] or bottom[right])

    def by_hand(rect: pygame.Rect, dx: int, dy: int) -> None:
        rect.x += dx
        if blocked(rect):
            rect.x -= rect.right % TILE if dx > 0 else rect.left % TILE - TILE
        rect.y += dy
        if blocked(rect):
            rect.y -= rect.bottom % TILE if dy > 0 else rect.top % TILE - TILE

    def each(move: Callable[[pygame.Rect, int, int], object]) -> list[pygame.Rect]:
        rects = []
        for x, y, dx, dy in starts:
            rects.append(rect := pygame.Rect(x, y, 12, 12))
            move(rect, dx, dy)
        return rects

    row("1,000 `Rect`s moved among tiles", "by hand, with no slopes", lambda: each(by_hand),
        lambda: each(level.move))


print("| Job | Instead of | Its µs | Graze's µs | Faster by |\n| --- | --- | ---: | ---: | ---: |")
sprites()
arrays(np.float32)
arrays(np.float64)
moves()
