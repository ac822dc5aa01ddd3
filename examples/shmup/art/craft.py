"""The ship, the enemies and the boss."""

from studio import AZURE, CRIMSON, FIRE, GOLD, ICE, JADE, PEARL, ROSE, STEEL, VIOLET, Pixels, Sprite


def ship() -> Pixels:
    s = Sprite(44, 48)
    s.add(s.rod((17.5, -5), (17.5, 14), 1.6), STEEL, 1.5, 0.25)
    s.add(s.plate((3, -4), (12, 4), (20, 9), (20, 16), (12, 13), (3, 15)), PEARL, 2, 0.12)
    s.add(s.plate((14, 5), (20, 9), (20, 16), (14, 14)), CRIMSON, 1.5, 0.15)
    s.add(s.plate((2, -14), (9, -7), (9, -5), (2, -6)), AZURE, 1.5, 0.1)
    s.add(s.rod((7, 4), (7, 17), 3), AZURE, 3)
    s.lamp(s.oval(7, 19.5, 2.2, 1.8), ICE)
    s.add(s.plate((0, -23), (2, -19), (5, -5), (5, 8), (2, 17), (0, 17)), PEARL, 4, 0.2)
    s.add(s.oval(0, -1, 2.9, 6.5), GOLD, 3, 0.15)
    return s.pixels


def life() -> Pixels:
    s = Sprite(18, 18)
    s.add(s.plate((1, -2), (8, 3), (8, 8), (1, 6)), AZURE, 1.5, 0.2)
    s.add(s.plate((0, -9), (1.5, -7), (3, 1), (2, 8), (0, 8)), PEARL, 2, 0.3)
    s.lamp(s.oval(0, 0, 1, 2.5), GOLD)
    return s.pixels


def dart() -> Pixels:
    s = Sprite(32, 32)
    s.add(s.plate((2, -5), (13, -13), (14, -2), (9, 10), (8, 1), (2, 5)), CRIMSON, 2.5, 0.1)
    s.add(s.plate((0, -11), (4, -9), (6, 0), (2, 12), (0, 14)), STEEL, 4, 0.25)
    s.lamp(s.oval(0, 0, 2.6, 4), GOLD)
    return s.pixels


def manta() -> Pixels:
    s = Sprite(60, 44)
    s.add(s.rod((10, 4), (10, 16), 2), STEEL, 2, 0.2)
    s.add(s.plate((3, -12), (16, -13), (28, -2), (27, 13), (20, 3), (3, 9)), JADE, 3.5)
    s.add(s.plate((11, -9), (16, -9), (23, -2), (11, 1)), GOLD, 1.5)
    s.add(s.rod((4, -18), (4, -8), 2.2), STEEL, 2, 0.15)
    s.add(s.oval(0, 1, 8, 15), STEEL, 7, 0.22)
    s.lamp(s.oval(0, 4, 4, 5), ROSE)
    return s.pixels


def lancer() -> Pixels:
    s = Sprite(44, 56)
    s.add(s.plate((6, -14), (19, -25), (20, -8), (10, 2)), STEEL, 2.5, 0.15)
    s.lamp(s.rod((0, 4), (0, 18), 2), ICE)
    s.add(s.plate((4, -6), (13, -8), (14, 6), (6, 26), (4, 24)), GOLD, 3)
    s.add(s.oval(0, -8, 11, 14), VIOLET, 9, 0.08)
    s.grooves([((0, -16.5), (9, -16.5))])
    s.lamp(s.oval(0, -5, 4.5), ICE)
    return s.pixels


def carrier() -> Pixels:
    s = Sprite(104, 76)
    s.add(s.plate((0, -16), (40, -10), (40, 8), (0, 14)), STEEL, 3, 0.05)
    s.grooves([((x + 0.5, -10), (x + 0.5, 8)) for x in range(20, 32, 3)])
    for x, top in ((10, -32), (39, -25)):
        s.lamp(s.oval(x, top - 1, 3.5, 4), FIRE)
        s.add(s.rod((x, top + 5), (x, 0), 5), STEEL, 5, 0.15)
    s.add(s.rod((39, 10), (39, 31), 2.5), STEEL, 2.5, 0.25)
    s.add(s.plate((31, -15), (45, -17), (50, -6), (48, 15), (39, 24), (31, 14)), CRIMSON, 5)
    s.grooves([((33, -4.5), (48, -4.5)), ((33, 9.5), (47, 9.5))])
    s.lamp(s.rod((37, 2.5), (43, 2.5), 1.6), GOLD)
    s.add(s.plate((0, -25), (14, -22), (22, -4), (17, 19), (7, 34), (0, 30)), CRIMSON, 6)
    s.add(s.plate((0, 14), (9, 13), (5, 26), (0, 23)), GOLD, 2)
    s.add(s.oval(0, -2, 11), STEEL, 4, 0.15)
    s.lamp(s.oval(0, -2, 6.5), JADE)
    return s.pixels


def boss() -> Pixels:
    s = Sprite(256, 152)
    s.add(s.plate((0, -38), (60, -40), (104, -20), (98, 8), (50, 14), (0, 10)), STEEL, 4)
    for x, top in ((16, -66), (38, -59)):
        s.lamp(s.oval(x, top, 5, 7), ICE)
        s.add(s.rod((x, top + 9), (x, -30), 7), STEEL, 7, 0.12)
        s.grooves([((x - 7, y + 0.5), (x + 7, y + 0.5)) for y in range(top + 8, -36, 4)])
    # The feathers of each wing, from the outermost in.
    for x, top, tip in ((110, -40, 34), (93, -32, 48), (76, -26, 40)):
        s.add(s.plate((x - 11, top), (x + 10, top - 6), (x + 15, top + 30), (x + 5, tip),
                      (x - 9, top + 42)), VIOLET, 6)
        s.lamp(s.rod((x + 2, top + 26), (x + 4, tip - 20), 1.7), ROSE)
    s.add(s.plate((40, -42), (84, -46), (122, -66), (116, -38), (92, -16), (48, -6)),
          PEARL, 6, -0.05)
    s.add(s.plate((58, -36), (86, -39), (111, -53), (107, -40), (88, -26), (58, -20)),
          VIOLET, 3, 0.05)
    s.add(s.plate((66, -32), (87, -35), (100, -42), (87, -30), (66, -26)), GOLD, 1.5, 0.2)
    for x in (53, 60):
        s.add(s.rod((x, 8), (x, 38), 2.2), STEEL, 2, 0.3)
    s.add(s.oval(56, 6, 13), GOLD, 4, -0.05)
    s.add(s.oval(56, 6, 8.5), STEEL, 7, 0.1)
    s.lamp(s.oval(56, 6, 4), ICE)
    s.add(s.plate((0, -50), (24, -46), (44, -22), (42, 14), (24, 34), (0, 30)), VIOLET, 10)
    s.grooves([((20, -24), (40, -16)), ((22, -12), (41, -4)), ((16, -36), (33, -32))])
    s.add(s.plate((24, 2), (40, 8), (43, 36), (32, 62), (19, 73), (25, 46)), PEARL, 6)
    s.add(s.plate((30, 16), (36, 18), (37, 35), (30, 51)), CRIMSON, 2, 0.1)
    s.add(s.plate((0, -60), (7, -44), (18, -34), (14, -8), (0, 4)), PEARL, 7, 0.05)
    s.lamp(s.plate((3, -20), (13, -29), (11, -19), (3, -14)), ROSE)
    s.add(s.plate((0, -46), (4, -36), (0, -26)), GOLD, 3, 0.1)
    s.add(s.oval(0, 24, 21), GOLD, 4)
    s.add(s.oval(0, 24, 16), STEEL, 2, -0.1)
    s.lamp(s.oval(0, 24, 13), ROSE)
    return s.pixels
