"""What shines: bullets, beams, flames and the title."""

import numpy as np
from studio import FIRE, GOLD, ICE, Field, Pixels, Sprite, lit, noise, ramp, shade

# In the order of `hue` in the game.
HUES = ramp("ff3c96 ff9a1e 3cf08c 28c8ff 5a6eff be50ff")


def paint(colour: Field, alpha: Field) -> Pixels:
    opacity = np.clip(alpha, 0, 1) * 255
    pixels = np.dstack([np.broadcast_to(colour, (*alpha.shape, 3)), opacity])
    pixels[opacity < 6] = 0
    return np.rint(pixels).astype(np.uint8)


def glowing(shape: Field, hue: Pixels, rim: float, halo: float) -> Pixels:
    """A white core, a rim of pure colour, and a halo that is too faint to count as solid."""
    white = np.clip((-shape - rim) / 1.1 + 0.5, 0, 1)[..., None]
    deep = np.clip(1 - (shape + 0.7) * 0.3, 0.72, 1)[..., None]
    alpha = np.maximum(0.5 - shape, 0.42 * np.clip(1 - shape / halo, 0, 1) ** 2)
    return paint(hue[:3] * deep * (1 - white) + 255 * white, alpha)


def pellets() -> list[Pixels]:
    return [glowing(Sprite(14, 14).oval(0, 0, 3.6), hue, 1.7, 3.6) for hue in HUES]


def orbs() -> list[Pixels]:
    return [glowing(Sprite(32, 32).oval(0, 0, 8.5), hue, 2.8, 7.5) for hue in HUES]


def rice() -> list[Pixels]:
    return [glowing(Sprite(24, 12).oval(0, 0, 7, 3.3), hue, 1.8, 2.8) for hue in HUES]


def needles() -> list[Pixels]:
    return [glowing(Sprite(56, 10).oval(0, 0, 17, 2.4), hue, 1.2, 2.6) for hue in HUES]


def shot() -> Pixels:
    s = Sprite(12, 28)
    pixels = glowing(s.plate((0, -13), (3, -7), (0, 14)), ICE[3], 1.2, 3)
    pixels[..., 3] = pixels[..., 3] * np.clip(0.62 - s.y / 28, 0, 0.85)
    return pixels


def glow() -> Pixels:
    return paint(np.full(3, 255.0), np.clip(-Sprite(32, 32).oval(0, 0, 16) / 16, 0, 1) ** 1.8)


def beams() -> list[Pixels]:
    """Each is one row, across the beam."""
    return [glowing(Sprite(32, 1).x - 6.5, hue, 3, 9.5) for hue in HUES]


def spark() -> Pixels:
    s = Sprite(11, 11)
    return paint(np.full(3, 255.0), 1.5 - (np.sqrt(s.x) + np.sqrt(np.abs(s.y))) / 1.65)


def blast(count: int = 12) -> list[Pixels]:
    s = Sprite(64, 64, mirror=False)
    random = np.random.RandomState(5)
    puffs = [(turn * 0.7 + random.rand() * 0.5, random.uniform(9, 20), random.uniform(7, 11))
             for turn in range(9)] + [(0.0, 0.0, 14.0)]
    grain = noise(64, 64, 14, 3, 2.4)
    frames = []
    for index in range(count):
        age = (index + 1) / count
        spread = 1 - (1 - age) ** 3
        depth = np.max([-s.oval(np.cos(turn) * far * spread, np.sin(turn) * far * spread,
                                size * (0.5 + 0.5 * spread)) for turn, far, size in puffs], 0)
        hollow = np.clip(age - 0.45, 0, 1) * (10 + np.clip(20 - np.hypot(s.x, s.y), 0, 20))
        depth = depth + grain * (0.5 + age) - hollow
        heat = 0.72 - age * 0.85 + depth / 20 + 0.28 * lit(depth)
        frames.append(shade(FIRE, heat, 0.6) * (depth > 0)[..., None].astype(np.uint8))
    return frames


LETTERS = {
    "G": [[(38, 0), (9, 0), (0, 9), (0, 39), (9, 48), (38, 48), (38, 25), (22, 25)]],
    "R": [[(0, 48), (0, 0), (30, 0), (38, 8), (38, 19), (30, 27), (0, 27)], [(22, 27), (38, 48)]],
    "A": [[(0, 48), (0, 13), (13, 0), (25, 0), (38, 13), (38, 48)], [(0, 30), (38, 30)]],
    "Z": [[(0, 0), (38, 0), (38, 8), (0, 40), (0, 48), (38, 48)]],
    "E": [[(38, 0), (0, 0), (0, 48), (38, 48)], [(0, 24), (27, 24)]],
}


def title() -> Pixels:
    s = Sprite(352, 104, mirror=False)
    s.x = s.x + s.y * 0.25
    strokes = [s.rod((a[0] + left, a[1] - 30), (b[0] + left, b[1] - 30), 6.5)
               for left, letter in zip(range(-139, 160, 60), "GRAZE")
               for line in LETTERS[letter] for a, b in zip(line, line[1:])]
    shape = np.min(strokes, 0)
    s.pixels = paint(ICE[2, :3] * 1.0, 0.45 * np.clip(1 - shape / 14, 0, 1) ** 2)
    s.pixels[shape < 2] = ramp("0a0a24")[0]
    chrome = np.where(s.y < -4, 0.35 - s.y / 60, 0.3 + s.y / 50)
    light = chrome + (lit(np.minimum(-shape, 2.5)) - 0.66) * 0.6
    face = np.where((s.y < -4)[..., None], shade(ICE, light, 0.8), shade(GOLD, light + 0.1, 0.8))
    s.pixels[shape < 0] = face[shape < 0]
    streak = glowing(s.plate((-165, 38), (140, 34), (146, 38), (140, 42)), HUES[0], 1.6, 6)
    s.pixels = np.where(streak[..., 3:] > s.pixels[..., 3:], streak, s.pixels)
    return s.pixels
