"""Makes the horde's pictures again. Needs Pillow.

Usage: python3 make.py [FOLDER]

view.c knows where each thing is on its sheet. The level is not made here: edit it in Tiled.
"""

import math
import random
import sys
from pathlib import Path
from typing import cast

from PIL import Image, ImageDraw

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Point = tuple[float, float]

TILE, THING, GLOW, HEADINGS = 16, 48, 224, 16
INK, WHITE = (12, 8, 20), (255, 255, 255)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return cast(Colour, tuple(round(x + (y - x) * share) for x, y in zip(a, b)))


class Pen:
    """Draws smoothly on a square, from its middle, and rotated by an angle in degrees."""

    FINE = 8

    def __init__(self, size: int, angle: float = 0) -> None:
        self.size, self.angle = size, math.radians(angle)
        self.image = Image.new("RGBA", (size * self.FINE,) * 2)
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> Point:
        cos, sin, middle = math.cos(self.angle), math.sin(self.angle), self.size / 2
        return (middle + x * cos - y * sin) * self.FINE, (middle + x * sin + y * cos) * self.FINE

    def disc(self, x: float, y: float, radius: float, colour: Colour, lift: float = 0) -> None:
        """`lift` moves it toward the light, which does not rotate."""
        x, y = (value - lift * self.FINE for value in self.at(x, y))
        radius *= self.FINE
        self.draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def ball(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.disc(x, y, radius + 0.6, INK)
        self.disc(x, y, radius, mix(colour, INK, 0.45))
        self.disc(x, y, radius * 0.78, colour, radius * 0.14)
        self.disc(x, y, radius * 0.3, mix(colour, WHITE, 0.5), radius * 0.35)

    def line(self, points: list[Point], width: float, colour: Colour) -> None:
        self.draw.line([self.at(*p) for p in points], colour, round(width * self.FINE))

    def polygon(self, points: list[Point], colour: Colour) -> None:
        self.draw.polygon([self.at(*p) for p in points], colour)

    def done(self) -> Image.Image:
        return self.image.resize((self.size, self.size), Image.Resampling.BOX)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def sheet(cells: list[Image.Image], columns: int) -> Image.Image:
    size = cells[0].width
    whole = Image.new("RGBA", (columns * size, math.ceil(len(cells) / columns) * size))
    for i, cell in enumerate(cells):
        whole.paste(cell, (i % columns * size, i // columns * size))
    return whole


def beetle(radius: float, shell: Colour, eyes: Colour, stride: int, angle: float) -> Image.Image:
    pen, unit = Pen(TILE, angle), radius / 3
    for side in -1, 1:
        for leg in -1, 0, 1:
            swing = 14 if (leg + stride + (side > 0)) % 2 else -14
            pen.line([(0, 0), polar(4.4 * unit, side * (90 + 42 * leg + swing))], 0.7 * unit, INK)
    pen.disc(2.1 * unit, 0, 1.8 * unit, INK)
    pen.ball(-0.5 * unit, 0, 2.5 * unit, shell)
    pen.line([(-3 * unit, 0), (0.6 * unit, 0)], 0.4, mix(shell, INK, 0.6))
    for side in -1, 1:
        pen.disc(2.6 * unit, side * 0.9 * unit, 0.55 * unit, eyes)
    return pen.done()


def enemies() -> Image.Image:
    """Four rows for each look: two strides in each of two shades."""
    looks = ((3, (214, 48, 72), (244, 96, 84), (255, 226, 130)),
             (3, (116, 72, 214), (164, 92, 228), (170, 255, 220)),
             (5, (240, 160, 44), (250, 196, 70), (255, 255, 255)))
    return sheet([beetle(radius, shell, eyes, stride, 360 * heading / HEADINGS)
                  for radius, *shells, eyes in looks for shell in shells
                  for stride in (0, 1) for heading in range(HEADINGS)], HEADINGS)


def stone(colour: Colour, seed: int, cracked: bool = False, mossy: bool = False) -> Image.Image:
    dice = random.Random(seed)
    image = Image.new("RGBA", (TILE, TILE))
    for y in range(TILE):
        for x in range(TILE):
            shade = mix(colour, dice.choice((INK, WHITE, INK)), dice.choice((0, 0, 0.01, 0.03)))
            if TILE - 1 in (x, y):
                shade = mix(colour, INK, 0.3)
            elif 0 in (x, y):
                shade = mix(colour, WHITE, 0.04)
            if mossy and dice.random() * 22 < x + y - 14:
                shade = mix(shade, (44, 92, 72), 0.5)
            image.putpixel((x, y), shade)
    if cracked:
        crack = [(dice.randint(4, 11), y) for y in (0, 4, 7, 11)]
        ImageDraw.Draw(image).line(crack, mix(colour, INK, 0.35))
    return image


def wall(corner: tuple[int, int] | None, seed: int) -> Image.Image:
    """A whole block, or the half of one that lies toward a corner."""
    image = stone((92, 104, 128), seed, cracked=seed == 1)
    for y in range(TILE):
        for x in range(TILE):
            if corner and (2 * x + 1 - TILE) * corner[0] + (2 * y + 1 - TILE) * corner[1] < 0:
                image.putpixel((x, y), (0, 0, 0, 0))
    return image


def tiles() -> Image.Image:
    """The walls, then the floor, and then the paving."""
    corners = None, None, None, None, (-1, -1), (1, -1), (-1, 1), (1, 1)
    floors = [stone(mix(colour, INK, i % 4 * 0.05), i, cracked=i in (4, 5), mossy=i > 5)
              for colour in ((30, 38, 52), (42, 52, 66)) for i in range(8)]
    return sheet([wall(corner, i) for i, corner in enumerate(corners)] + floors, 8)


def hero(shell: Colour, core: Colour) -> Image.Image:
    pen = Pen(THING)
    for angle in range(0, 360, 90):
        pen.line([(0, 0), polar(10.5, angle)], 4, INK)
        pen.line([(0, 0), polar(9.8, angle)], 2.2, core)
    pen.disc(0, 0, 7.8, INK)
    pen.disc(0, 0, 7, shell)
    pen.disc(0, 0, 4.8, INK)
    pen.disc(0, 0, 3.8, core)
    pen.disc(0, 0, 1.8, shell)
    return pen.done()


def plinth() -> Image.Image:
    pen = Pen(THING)
    for radius, colour in (21, INK), (20, (84, 92, 112)), (17, INK), (16, (48, 56, 74)):
        pen.polygon([polar(radius, 22.5 + 45 * i) for i in range(8)], colour)
    for i in range(8):
        pen.line([polar(9, 45 * i), polar(14, 45 * i)], 1.5, (140, 116, 70))
    pen.disc(0, 0, 6, INK)
    return pen.done()


def crystal() -> Image.Image:
    pen = Pen(THING)
    pen.polygon([(0, -17), (9.5, -4), (0, 9), (-9.5, -4)], INK)
    for x, y, colour in ((-8, -15, (255, 250, 214)), (8, -15, (255, 214, 96)),
                         (-8, 7, (255, 190, 64)), (8, 7, (214, 122, 36))):
        pen.polygon([(0, -3), (x, -4), (0, y)], colour)
    return pen.done()


def spark() -> Image.Image:
    pen = Pen(THING)
    pen.polygon([polar((7, 1.6, 4, 1.6)[i % 4], 22.5 * i) for i in range(16)], WHITE)
    return pen.done()


def splat(seed: int) -> Image.Image:
    pen, dice = Pen(THING), random.Random(seed)
    for distance in 0.5, 1, 2, 3, 3.5, 4, 4:
        pen.disc(*polar(distance, dice.uniform(0, 360)), 2.6 - distance / 2, WHITE)
    return pen.done()


def things() -> Image.Image:
    cells = [hero((240, 248, 255), (60, 220, 255)), hero((150, 150, 170), (70, 70, 90)),
             crystal(), plinth(), spark(), splat(1), splat(2), splat(3)]
    return sheet(cells, len(cells))


def glow() -> Image.Image:
    image = Image.new("RGBA", (GLOW, GLOW))
    for y in range(GLOW):
        for x in range(GLOW):
            near = max(0, 1 - math.hypot(2 * x + 1 - GLOW, 2 * y + 1 - GLOW) / GLOW)
            image.putpixel((x, y), (*WHITE, round(170 * near**2)))
    return image


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "assets"
    for picture in tiles, enemies, things, glow:
        picture().save(folder / f"{picture.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
