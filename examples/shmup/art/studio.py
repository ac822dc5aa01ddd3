"""Pixel art from geometry: shapes are distance fields, lit as reliefs and cut to colour ramps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Pixels = NDArray[np.uint8]
Point = tuple[float, float]


def ramp(colours: str) -> Pixels:
    """Opaque colours, from dark to light."""
    return np.array([[*bytes.fromhex(c), 255] for c in colours.split()], np.uint8)


PEARL = ramp("141a33 2f3d6b 566c9e 8ba3cc c2d4ee eef6ff ffffff")
AZURE = ramp("0a1440 123080 1a56c4 2b88f0 5cbcff a8e8ff ffffff")
STEEL = ramp("0b0a17 1c1b30 31304d 4c4b6e 716f96 a3a1c4 dcdcf2")
CRIMSON = ramp("1f0718 520d2b 8c1636 c62b3f f05a4f ff9a76 ffe0c2")
VIOLET = ramp("140a2b 2c1557 482385 6a38b5 945cdc c294f5 f0dcff")
JADE = ramp("06191f 0b3b40 11635c 1d9173 45c288 9aebaa eaffe0")
GOLD = ramp("2b1410 63320f a05f14 d8961f f7c844 ffec94 fffff0")
FIRE = ramp("2a1626 57202e a12a2a e8541e ff9a26 ffd95e fffbdc")
ICE = ramp("06304a 0a6a94 12a8d0 3fdcf5 9cf6ff e2ffff ffffff")
ROSE = ramp("3a0630 7c0c58 c41a80 ff3fa4 ff86c8 ffcdea ffffff")

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


def shade(colours: Pixels, light: Field, dither: float = 0) -> Pixels:
    """The colour for each light level from 0 to 1."""
    rows, columns = np.indices(light.shape)
    level = light * (len(colours) - 1) + BAYER[rows % 4, columns % 4] * dither
    shaded: Pixels = colours[np.clip(np.rint(level), 0, len(colours) - 1).astype(int)]
    return shaded


def lit(height: Field, light: tuple[float, float, float] = (-0.45, -0.6, 0.66)) -> Field:
    """How squarely a relief faces the light, from 0 to 1."""
    dy, dx = np.gradient(height)
    facing: Field = (-dx * light[0] - dy * light[1] + light[2]) / np.sqrt(dx * dx + dy * dy + 1)
    return np.clip(facing, 0, 1)


def noise(width: int, height: int, size: float, seed: int, roughness: float = 1.5) -> Field:
    """Clouds about `size` px across, which tile, with a mean of 0 and a deviation of 1."""
    white = np.random.RandomState(seed).normal(size=(height, width))
    frequency = np.hypot(np.fft.fftfreq(height, 1)[:, None], np.fft.fftfreq(width, 1)[None, :])
    falloff = (1 + (frequency * size) ** 2) ** (roughness / 2)
    clouds = np.fft.ifft2(np.fft.fft2(white) / falloff).real
    normalised: Field = (clouds - clouds.mean()) / clouds.std()
    return normalised


class Sprite:
    """A picture with (0, 0) at its centre. Each shape is mirrored left to right unless told not."""

    def __init__(self, width: int, height: int, mirror: bool = True) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        rows, columns = np.indices((height, width))
        self.y: Field = rows + 0.5 - height / 2
        self.x: Field = columns + 0.5 - width / 2
        if mirror:
            self.x = np.abs(self.x)

    def oval(self, x: float, y: float, radius_x: float, radius_y: float = 0) -> Field:
        radius_y = radius_y or radius_x
        reach = np.hypot((self.x - x) / radius_x, (self.y - y) / radius_y)
        return (reach - 1) * min(radius_x, radius_y)

    def rod(self, a: Point, b: Point, radius: float) -> Field:
        x, y, dx, dy = self.x - a[0], self.y - a[1], b[0] - a[0], b[1] - a[1]
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
        return np.hypot(x - dx * along, y - dy * along) - radius

    def plate(self, *corners: Point) -> Field:
        """A polygon. An edge on the mirror's axis is no edge."""
        distance = np.full(self.x.shape, np.inf)
        inside = np.zeros(self.x.shape, bool)
        for a, b in zip(corners, corners[1:] + corners[:1]):
            if a[0] or b[0]:
                distance = np.minimum(distance, self.rod(a, b, 0))
            if a[1] != b[1]:
                crossing = a[0] + (self.y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
                inside ^= ((a[1] > self.y) != (b[1] > self.y)) & (self.x < crossing)
        return np.where(inside, -distance, distance)

    def darken(self, where: NDArray[np.bool_], factor: float) -> None:
        cool = np.array([factor, factor, factor**0.7])
        self.pixels[where, :3] = (self.pixels[where, :3] * cool).astype(np.uint8)

    def add(self, shape: Field, colours: Pixels, bevel: float = 2.5, tone: float = 0) -> None:
        """A raised part, with an outline and a shadow on what lies under it."""
        inside = shape < 0
        self.darken(np.roll(inside, (2, 1), (0, 1)) | np.roll(inside, (3, 2), (0, 1)), 0.68)
        rim = np.any([np.roll(inside, step, axis) for step in (-1, 1) for axis in (0, 1)], 0)
        self.pixels[rim] = colours[0]
        depth = np.clip(-shape / bevel, -0.3, 1)
        rows, columns = np.indices(shape.shape)
        fall = rows + columns * 0.4
        fall = (fall - fall[inside].mean()) / max(np.ptp(fall[inside]), 8)
        facing = lit(bevel * 0.8 * depth * (2 - depth))
        light = 0.17 + 0.5 * facing + 0.28 * facing**9 - 0.24 * fall + tone
        self.pixels[inside] = shade(colours[1:], light - 0.06, 0.35)[inside]

    def lamp(self, shape: Field, colours: Pixels) -> None:
        """A part that shines from inside."""
        self.darken(shape < 1, 0.4)
        self.pixels[shape < 0] = shade(colours, 0.33 + 0.6 * shape / shape.min(), 0.4)[shape < 0]

    def grooves(self, lines: Sequence[tuple[Point, Point]]) -> None:
        for a, b in lines:
            self.darken(self.rod(a, b, 0.55) < 0, 0.55)
