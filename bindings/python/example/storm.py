"""Storm: gather the gems under thousands of bullets. Arrows run, Space jumps, Down drops through,
and Tab shows what Graze sees. `--demo TICKS PICTURE` plays by itself and saves its last frame."""

import argparse

import pygame

import graze2d
import graze2d.pygame
from graze2d import Tile

TILE, SIZE = 32, (960, 544)
LEVEL = r"""
..............................
..............................
..............................
..............................
..*........................*..
.----....................----.
..............................
......---..............---....
..............................
..*.......---....---.......*..
.####....................####.
..............................
......---.....**......---.....
............./##\.............
...*......../####\.......*....
####\....../######\...../#####
##############################
""".split()
TILES = {
    "/": Tile("floor", 0, TILE), "\\": Tile("floor", TILE, 0),
    "-": Tile("one_way"), "*": Tile("trigger", shapes=[graze2d.Circle(16, 16, 9)]),
}
EYES = [(300, 70), (480, 110), (660, 70)]
COLORS = ["#ff5d8f", "#ffc857", "#5dd9ff"]


class Game:
    def __init__(self) -> None:
        self.level = graze2d.TileMap(LEVEL, TILE, TILES)
        self.bullets = graze2d.Bullets(20_000, radius=2)
        self.hero = pygame.Rect(40, 400, 16, 26)
        self.dy = 0.0
        self.on_floor = False
        self.tick = self.gems = self.grazes = self.wounds = self.safe_until = 0

    @property
    def core(self) -> graze2d.Circle:
        """Only the hero's heart can be hit."""
        return graze2d.Circle(*self.hero.center, 2)

    def update(self, run: int, jump: bool, drop: bool) -> None:
        self.tick += 1
        self.dy = -9.5 if jump and self.on_floor else min(self.dy + 0.4, 10)
        moved = self.level.move(self.hero, run * 2.6, self.dy, stay_grounded=True,
                                drop_through=drop)
        self.on_floor = moved.on_floor
        if moved.on_floor or moved.on_ceiling:
            self.dy = 0
        for cell in self.level.cells(self.hero):
            if cell.kind == "trigger":
                self.level[cell.column, cell.row] = 0
                self.gems += 1

        for tag, eye in enumerate(EYES):
            for arm in range(5):
                x, y = graze2d.direction(arm * 72 + self.tick * (0.9, -1.3, -0.9)[tag])
                if self.tick % 24 < 14:  # the gaps are the way through
                    self.bullets.spawn(eye, (x * 50, y * 50), tag=tag)
        self.bullets.advance(1 / 60)
        self.bullets.remove(self.level.hits(self.bullets))  # the outside is solid too
        hits, grazes = self.bullets.test(self.core, graze=14)
        self.bullets.remove(hits)
        self.grazes += len(grazes)
        if hits and self.tick >= self.safe_until:
            self.wounds += 1
            self.safe_until = self.tick + 90


def paint_level(level: graze2d.TileMap) -> pygame.Surface:
    art = pygame.Surface(SIZE)
    for y in range(SIZE[1]):
        art.fill((12 + y // 30, 12 + y // 40, 32 + y // 14), (0, y, SIZE[0], 1))
    for cell in level.cells(level.bounds):
        box = pygame.Rect(cell.column * TILE, cell.row * TILE, TILE, TILE)
        if cell.kind == "solid":
            art.fill("#39456b", box)
            if level.at(box.centerx, box.top - 1).kind not in ("solid", "floor"):
                art.fill("#8fe3b0", (box.topleft, (TILE, 3)))
        elif cell.kind == "one_way":
            art.fill("#c79a6b", (box.topleft, (TILE, 6)))
        elif cell.kind == "floor":
            rises = chr(cell.value) == "/"
            top, foot = (box.topright, box.bottomleft) if rises else (box.topleft, box.bottomright)
            pygame.draw.polygon(art, "#39456b", [box.bottomleft, box.bottomright, top])
            pygame.draw.line(art, "#8fe3b0", foot, top, 4)
    return art


def paint_bullet(color: str) -> pygame.Surface:
    art = pygame.Surface((6, 6), pygame.SRCALPHA)
    pygame.draw.circle(art, color, (3, 3), 3)
    art.fill("white", (2, 2, 2, 2))
    return art


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--demo", nargs=2, metavar=("TICKS", "PICTURE"))
    demo = parser.parse_args().demo
    pygame.init()
    pygame.display.set_caption("Storm")
    screen, clock, game = pygame.display.set_mode(SIZE), pygame.time.Clock(), Game()
    font = pygame.font.Font(None, 26)
    backdrop, dots = paint_level(game.level), [paint_bullet(color) for color in COLORS]

    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        if demo:
            game.update(1 if game.tick % 640 < 320 else -1, game.tick % 150 == 0, False)
            if game.tick < int(demo[0]):
                continue
        else:
            game.update(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE],
                        keys[pygame.K_DOWN])

        screen.blit(backdrop, (0, 0))
        for cell in game.level.cells(game.level.bounds):
            if cell.kind == "trigger":
                x, y = cell.column * TILE + 16, cell.row * TILE + 16
                pygame.draw.polygon(screen, "#7dffb5",
                                    [(x, y - 10), (x + 8, y), (x, y + 10), (x - 8, y)])
        bullets = game.bullets
        screen.blits([(dots[tag], (x - 3, y - 3))
                      for x, y, tag in zip(bullets.x, bullets.y, bullets.tag)], False)
        for eye, color in zip(EYES, COLORS):
            pygame.draw.circle(screen, color, eye, 14)
            pygame.draw.circle(screen, "#10101c", eye, 6)
        blinks = game.tick < game.safe_until and game.tick % 8 < 4
        pygame.draw.rect(screen, "#9aa0c0" if blinks else "white", game.hero, border_radius=5)
        pygame.draw.circle(screen, "#e0204c", game.hero.center, 3)
        if keys[pygame.K_TAB]:
            graze2d.pygame.draw(screen, "green", game.level)
            graze2d.pygame.draw(screen, "green", game.core)
        score = (f"gems {game.gems}   grazes {game.grazes}   wounds {game.wounds}   "
                 f"bullets {len(bullets)}")
        screen.blit(font.render(score, True, "white"), (12, SIZE[1] - 24))
        pygame.display.flip()
        if demo:
            pygame.image.save(screen, demo[1])
            print(score)
            break
        clock.tick(60)


if __name__ == "__main__":
    main()
