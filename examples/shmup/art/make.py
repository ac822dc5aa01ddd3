"""Makes the shoot-em-up's pictures again. Needs NumPy and Pillow.

Usage: python3 make.py [FOLDER]

The hitbox files, which also give each sheet's frame size, are not made here. Edit them as text, or
with `graze tune`.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import craft
import light
import numpy as np
import scenery
from PIL import Image
from studio import Pixels

PICTURES = (craft.ship, craft.life, craft.dart, craft.manta, craft.lancer, craft.carrier,
            craft.boss, light.shot, light.glow, light.spark, light.title,
            scenery.nebula, scenery.planet, scenery.wall, scenery.island)
SHEETS: tuple[Callable[[], list[Pixels]], ...] = (
    light.pellets, light.orbs, light.rice, light.needles, light.beams, light.blast)


def save_picture(path: Path, pixels: Pixels) -> None:
    """Uses a palette where one holds the colours exactly, which makes a far smaller file."""
    colours, indices = np.unique(pixels.reshape(-1, 4), axis=0, return_inverse=True)
    image = Image.fromarray(pixels)
    if len(colours) <= 256:
        image = Image.fromarray(indices.reshape(pixels.shape[:2]).astype(np.uint8))
        image.putpalette(colours.tobytes(), "RGBA")
    temporary = path.with_suffix(".tmp")
    image.save(temporary, "PNG", optimize=True)
    temporary.replace(path)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "assets"
    for picture in PICTURES:
        save_picture(folder / f"{picture.__name__}.png", picture())
    for sheet in SHEETS:
        save_picture(folder / f"{sheet.__name__}.png", np.hstack(sheet()))


if __name__ == "__main__":
    main()
