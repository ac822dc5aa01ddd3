"""graze2d.pygame against real pygame, and Rects that move."""

import gc
import inspect
import random

import pygame
import pytest
from pygame import Rect
from pygame.sprite import Group, GroupSingle, LayeredUpdates, Sprite

import graze2d as g
import graze2d.pygame as ours


class WideRect(Rect):
    def colliderect(self, other):
        return self.inflate(30, 30).collidelist([other]) == 0


class PlainRect(Rect):
    pass


class Sorted(Group):
    def sprites(self):
        return sorted(super().sprites(), key=lambda sprite: (sprite.rect.y, sprite.name))


class Meddler(Sprite):
    """Its death moves one sprite, kills another and spawns a third."""

    def kill(self):
        scene, was_alive = self.scene, self.alive()
        super().kill()
        scene.log.append(self.name)
        if was_alive:
            scene.roll.choice(scene.sprites).rect.topleft = self.rect.topleft
            Sprite.kill(scene.roll.choice(scene.sprites))
            scene.b.add(scene.sprite(Sprite))


class Scene:
    def __init__(self, seed):
        self.roll = roll = random.Random(seed)
        self.sprites, self.log = [], []
        self.oddity = roll.choice(["", "", "far", "far", "huge", "subclass", "tuple"])
        kinds = roll.choice([[Sprite], [Sprite], [Sprite] * 4 + [Meddler]])
        self.a, self.b = (roll.choice([Group] * 5 + [LayeredUpdates, Sorted, GroupSingle])()
                          for _ in "ab")
        self.b = self.a if roll.random() < 0.1 else self.b
        self.one = self.sprite(Sprite)
        for group in self.a, self.b:
            group.add(self.sprite(roll.choice(kinds)) for _ in range(roll.choice([0, 1, 3, 9, 40])))
        if roll.random() < 0.3:
            self.b.add(self.a.sprites()[::3])

    def sprite(self, kind):
        roll, sprite = self.roll, kind()
        sprite.scene, sprite.name = self, len(self.sprites)
        box = [roll.randint(-30, 30), roll.randint(-30, 30),
               *(roll.choice([0, roll.randint(-20, 20), roll.randint(1, 20)]) for _ in "wh")]
        odd = self.oddity if roll.random() < 0.4 else ""
        if odd == "far":
            box[roll.randrange(4)] += roll.choice([1_032_190, -1_048_580, 16_380, -50_000_000])
        if odd == "huge":
            box[0] = roll.choice([2 ** 31 - 10, -2 ** 31 + 5])
        sprite.rect = (roll.choice([WideRect, PlainRect]) if odd == "subclass" else Rect)(box)
        sprite.image = pygame.Surface((roll.randint(1, 24), roll.randint(1, 24)), pygame.SRCALPHA)
        sprite.image.fill("white", (roll.randint(0, 5), roll.randint(0, 5), 15, 15))
        if roll.random() < 0.6:
            sprite.mask = pygame.Mask((roll.randint(0, 30), roll.randint(0, 30)), fill=True)
        if roll.random() < 0.5:
            sprite.radius = roll.choice([0, 3, -7, roll.uniform(0, 15)])
        self.sprites.append(sprite)
        return sprite

    def callback(self, left, right):
        self.log.append((left.name, right.name))
        return (left.name + right.name) % 7 == 0

    def run(self, module, call, collided):
        collided = self.callback if collided == "own" else collided and getattr(
            module, collided, pygame.sprite.collide_rect)
        kill_a, kill_b = (self.roll.random() < 0.5 for _ in "ab")
        others = self.b.sprites() if self.oddity == "tuple" and not kill_b else self.b
        if call == "groupcollide":
            found = module.groupcollide(self.a, others, kill_a, kill_b, collided)
            answer = [(sprite.name, [hit.name for hit in hits]) for sprite, hits in found.items()]
        elif call == "spritecollide":
            answer = [hit.name for hit in module.spritecollide(self.one, others, kill_b, collided)]
        else:
            answer = getattr(module.spritecollideany(self.one, others, collided), "name", None)
        return (answer, self.log, [s.name for s in self.a], [s.name for s in self.b],
                [(tuple(s.rect), getattr(s, "radius", None)) for s in self.sprites])


@pytest.mark.parametrize("call", ["groupcollide", "spritecollide", "spritecollideany"])
@pytest.mark.parametrize("collided", [None, "collide_rect", "collide_circle", "collide_mask", "own"])
def test_answers_order_and_effects_are_pygames(call, collided):
    assert (list(inspect.signature(getattr(ours, call)).parameters)
            == list(inspect.signature(getattr(pygame.sprite, call)).parameters))
    hits = 0
    for seed in range(400 if call == "groupcollide" else 120):
        if Scene(seed).oddity == "huge" and collided == "collide_mask":
            continue  # the offset overflows pygame's int
        expected = Scene(seed).run(pygame.sprite, call, collided)
        assert Scene(seed).run(ours, call, collided) == expected, seed
        hits += bool(expected[0])
    assert hits > 10


def test_plain_sprites_take_the_fast_path():
    scene = Scene(1)
    scene.oddity = ""
    sprites = [scene.sprite(Sprite) for _ in range(20)]
    for collided in None, ours.collide_circle, ours.collide_mask:
        assert ours._candidates(sprites, sprites, collided)


def test_a_sprite_with_no_rect_fails_as_in_pygame():
    assert ours.groupcollide(Group(), Group(Sprite()), False, False) == {}
    with pytest.raises(AttributeError):
        ours.groupcollide(Group(Scene(0).one), Group(Sprite()), False, False)


def test_masks_have_pygames_pixels():
    roll = random.Random(1)
    alpha, keyed = pygame.Surface((70, 9), pygame.SRCALPHA), pygame.Surface((70, 9), depth=8)
    keyed.set_colorkey("black")
    for x, y in ((x, y) for x in range(70) for y in range(9)):
        alpha.set_at((x, y), (9, 9, 9, roll.choice([0, 127, 128, 255])))
        keyed.set_at((x, y), roll.choice(["black", "white"]))
    for surface in alpha, keyed, alpha.subsurface(3, 1, 33, 5):
        theirs = pygame.mask.from_surface(surface)
        mask = ours.to_mask(surface)
        assert mask == ours.to_mask(theirs) and 0 < mask.count() == theirs.count()
        assert all(mask.get(x, y) == theirs.get_at((x, y))
                   for x in range(mask.width) for y in range(mask.height))


def test_drawing_follows_the_camera():
    surface = pygame.Surface((20, 20))
    ours.draw(surface, "red", Rect(102, 53, 5, 4), camera=(100, 50), zoom=2)
    red = pygame.mask.from_threshold(surface, (255, 0, 0), (1, 1, 1))
    assert red.get_bounding_rects() == [Rect(4, 6, 11, 9)] and red.count() == 36


TILES = {"-": "one_way", "/": g.Tile("floor", 0, 16), "\\": g.Tile("floor", 16, 0),
         "a": g.Tile("floor", 0, 7), "b": g.Tile("floor", 7, 0)}
MIRROR = str.maketrans("/\\ab", "\\/ba")


def move(level, body, dx, dy):
    return level.move(body, dx, dy).on_floor


def slide(level, body, dx, dy):
    return g.move_and_slide(body, dx, dy, level, up=(0, -1)).on_floor


@pytest.mark.parametrize("go", [move, slide])
def test_a_rect_follows_a_box_and_is_never_in_a_slope_or_through_a_plank(go):
    for seed in range(40):
        roll = random.Random(seed)
        rows = ["." * 10] * 2 + ["".join(roll.choices("......#--/\\ab", k=10)) for _ in range(6)]
        level = g.TileMap(rows, 16, TILES)
        rect, box, dx, dy = Rect(70, 5, 9, 13), g.Box(70, 5, 9, 13), 0, 0
        for tick in range(300):
            dx = roll.uniform(-2, 2) if tick % 20 == 0 else dx
            dy += 1 / 6
            before = rect.copy()
            on_floor = go(level, rect, dx, dy)
            assert on_floor == go(level, box, dx, dy)
            dy = roll.choice([0, 0, 0, -roll.uniform(1, 4)]) if on_floor else dy
            assert not level.overlap(rect)
            assert abs(rect.x - box.x) < 1 and abs(rect.y - box.y) < 1
            for cell in level.cells(rect):
                under_both = before.left < cell.column * 16 + 16 and cell.column * 16 < before.right
                if cell.kind == "one_way" and under_both:
                    assert before.bottom > cell.row * 16 or rect.bottom <= cell.row * 16, seed


@pytest.mark.parametrize("go", [move, slide])
@pytest.mark.parametrize("speed", [0.25, 0.5, 50 / 60, 1.5, 2.6])
def test_a_rect_moves_left_as_it_moves_right(go, speed):
    rows = ["........", "..../\\..", ".ab/##\\.", "########"]
    right = g.TileMap(rows, 16, TILES)
    left = g.TileMap([row[::-1].translate(MIRROR) for row in rows], 16, TILES)
    a, b = Rect(0, 36, 8, 12), Rect(120, 36, 8, 12)
    for _ in range(int(100 / speed)):
        assert go(right, a, speed, 0.3) == go(left, b, -speed, 0.3)
        assert (a.left, a.y) == (128 - b.right, b.y)
    assert abs(a.x - 100) <= speed + 0.5


def test_a_rect_stands_under_any_gravity_and_forgets_its_fraction_when_put_elsewhere():
    level = g.TileMap(["...", "###"], 16)
    rect = Rect(0, 8, 8, 8)
    assert all(level.move(rect, 0.125, dy).on_floor for dy in (0, 0.01, 0.3))
    assert level.probe(rect, g.Side.DOWN).normal == (0, -1)
    rect.x = 20
    level.move(rect, 0.375, 0)
    assert rect.x == 20
    for _ in range(100):  # a new Rect may get the address of the last
        rect = None
        gc.collect(0)
        rect = Rect(20, 8, 8, 8)
        level.move(rect, 0.375, 0)
        assert rect.x == 20
