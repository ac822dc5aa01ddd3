"""The site on a touch screen, upright and on its side."""

import re

from pages import GamePage, Page, PlaygroundPage

WIDTH = "return document.documentElement.scrollWidth"


class Games(GamePage):
    phone = True

    def touch(self, *parts):
        self.browser.drag(*(self.browser.middle_of(f"[data-letters='{part}']") for part in parts), pointer="touch")
        self.refresh(1)

    def test_the_pad_has_eight_ways_and_a_finger_can_slide(self):
        self.open("arena")
        ways = ["L", "LU", "U", "RU", "R", "RD", "D", "LD"]
        for way in ways:
            self.touch(way)
        self.touch("L", "U")
        self.refresh(1)
        self.assertEqual(self.saved("arena").split()[2::2], [*ways, "LU", "-"])

    def test_the_shmups_nine_keys_are_buttons(self):
        self.open("shmup")
        for letter in "ABXWPNHGS":
            self.touch(letter)
        self.assertEqual(self.saved("shmup").split()[2::2], list("ABXWPNHGS"))

    def test_each_game_has_the_keys_that_it_names_and_fits_either_way_up(self):
        for game in self.each_game():
            named = re.findall(r"\b[A-Z]\b|Shift|[+-]", self.browser.text("#controls"))
            self.assertEqual(set(self.browser.texts("#keys button:not([hidden])")), set(named), game)
            for size in [(740, 360), (360, 740)] + [(568, 300), (360, 640)] * (game == "shmup"):
                with self.subTest(game=game, size=size):
                    self.browser.resize(*size)
                    self.browser.run("return new Promise((done) => setTimeout(done, 50))")
                    self.assert_fits(size[0])

    def assert_fits(self, width):
        self.assertEqual(self.browser.run(WIDTH), width)
        for part in "#screen", "#pad", "#keys", "#transport":
            self.assertTrue(self.browser.is_in_view(part), part)
        self.assertGreater(self.browser.run("return document.querySelector('#screen').clientHeight"), 180)


class Playground(PlaygroundPage):
    phone = True

    def test_a_finger_drags_a_shape(self):
        self.open("side=45,4,4,80")
        self.pick("b", "mask")
        self.assertEqual(self.browser.run(WIDTH), 360)
        self.drag((22, 66), (40, 20), "touch")
        self.assertEqual(self.asked()["sweep"][0], {"circle": [40, 20, 10]})


class Reading(Page):
    phone = True

    def test_no_page_is_wider_than_the_screen(self):
        for page in "index.html", "README.html", "docs/performance.html", "docs/cheatsheet.html":
            self.visit(page)
            self.assertEqual(self.browser.run(WIDTH), 360, page)
