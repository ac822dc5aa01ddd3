"""The sky, and the rock that the terrain is made of."""

import numpy as np
from studio import Field, Pixels, Sprite, lit, noise, ramp, shade

STONE = ramp("0a0916 15142a 21203d 2e2e52 3f4268 565d84 7883a3 a6b4c8")
CRYSTAL = ramp("14405c 1a6a80 2a9ca4 62d2c4")


def nebula() -> Pixels:
    """Tiles from top to bottom. It stays dark, so that bullets stand out."""
    gas = noise(640, 480, 420, 11, 1.75)
    warmth = noise(640, 480, 600, 4, 2.2)
    light = 0.3 + 0.17 * gas + 0.1 * (lit(np.tile(gas, (3, 1)) * 5)[480:960] - 0.66)
    cold = shade(ramp("04040e 060817 080d21 0a142d 0c1c3a 0f2747 133454 194462"), light, 1)
    warm = shade(ramp("04040e 080616 0e0920 160c2b 200f36 2c1341 3a184b 4c1f55"), light, 1)
    pixels = np.where(shade(ramp("000000 ffffff"), 0.5 + warmth * 0.7, 1)[..., :1] > 0, warm, cold)
    pixels[pixels[..., 2] == 0x0E] = 0  # empty space
    return pixels


def planet() -> Pixels:
    s = Sprite(300, 180, mirror=False)
    x, y = s.x * 0.94 - s.y * 0.34, s.x * 0.34 + s.y * 0.94
    reach = np.hypot(x, y)
    dome = np.sqrt(np.clip(72**2 - reach**2, 0, None))
    latitude = y - dome * 0.22 + noise(300, 180, 60, 8, 2.4) * 1.6
    bands = 0.07 * np.sin(latitude / 3.1) + 0.08 * np.sin(latitude / 7.7)
    day = np.clip((-0.62 * s.x - 0.55 * s.y + 0.5 * dome) / 72, 0, 1)
    colours = ramp("050510 0c0b20 171436 261c4a 3a265a 543266 74446e")
    ring = np.hypot(x, y / 0.24)
    shown = (ring > 92) & (ring < 146) & (np.abs(ring - 124) > 2.5) & ((y > 0) | (reach > 72))
    s.pixels[reach < 72] = shade(colours, day * (0.92 + bands * 1.6), 0.9)[reach < 72]
    s.pixels[shown] = shade(colours, 0.46 + 0.1 * np.sin(ring / 2.6) - x / 520, 0.7)[shown]
    return s.pixels


def boulders(ground: Field, seed: int) -> Pixels:
    """Heaps faceted rocks wherever `ground` is above 0, higher where it is. Tiles downward."""
    height, width = ground.shape
    random = np.random.RandomState(seed)
    rows, columns = np.indices(ground.shape)
    relief = np.full(ground.shape, -99.0)
    for _ in range(height * width // 60):
        x, y, size = random.randint(width), random.randint(height), random.uniform(6, 24)
        turns = random.rand() * 6 + np.arange(7) * 0.9 + random.rand(7) * 0.45
        if ground[y, x] < size * 0.55 or relief[y, x] > ground[y, x] * 0.3 + 2:
            continue
        dx, dy = columns - x, (rows - y + height // 2) % height - height // 2
        depth = size - np.max([dx * np.cos(t) + dy * np.sin(t) for t in turns], 0)
        top = np.minimum(depth * 0.95, size * 0.42 + dx * 0.12 * np.cos(turns[0]) + dy * 0.08)
        relief = np.where(depth > 0, np.maximum(relief, top + ground[y, x] * 0.3), relief)
    solid = (relief > -99) | (ground > 8)
    relief = np.maximum(relief, ground * 0.3 - 3)
    around = np.mean([np.roll(relief, (dy, dx), (0, 1))
                      for dy in (-4, -2, 0, 2) for dx in (-2, 0, 2)], 0)
    hollow = np.clip(around - relief, 0, 3) / 3
    light = lit(relief + noise(width, height, 9, seed) * 0.22, (0.3, -0.68, 0.66))
    fade = np.clip(1.08 - ground / 190, 0.42, 1)
    pixels = shade(STONE, (0.1 + 0.74 * light**1.5 - 0.3 * hollow) * fade, 0.5)
    ore = noise(width, height, 90, seed + 1, 2.5) - 0.7
    vein = (hollow > 0.42) & (ore > 0) & (ground > 12)
    pixels[vein] = shade(CRYSTAL, hollow * ore * 0.9, 0.4)[vein]
    inner = np.all([np.roll(solid, step, 0) for step in (-1, 1)], 0)
    inner &= np.roll(solid, 1, 1) & np.roll(solid, -1, 1) | (columns == 0)
    pixels[~inner] = STONE[0]
    return pixels * solid[..., None].astype(np.uint8)


def wall() -> Pixels:
    """The left wall. The right one is its mirror image."""
    turn = np.arange(640)[:, None] * 2 * np.pi / 640
    edge = 112 + 24 * np.sin(turn * 2) + 17 * np.sin(turn * 3 + 1) + 9 * np.sin(turn * 7)
    return boulders(edge - np.arange(176)[None, :], 21)


def island() -> Pixels:
    s = Sprite(112, 96, mirror=False)
    return boulders(-np.minimum(s.oval(-10, -4, 32, 28), s.oval(16, 9, 26, 24)), 7)
