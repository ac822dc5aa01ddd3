import itertools
import json
import os
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

from browser import DOWN, LEFT, RIGHT, SHIFT, UP, Browser, start_server, stop_server, wait_for

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["GRAZE_BUILD"])
GAMES = sorted(path.parent.name for path in ROOT.glob("examples/*/CMakeLists.txt") if path.parent.name != "shell")
KINDS = ["point", "box", "circle", "capsule", "polygon", "mask"]
visits = itertools.count()

# Stands in for the display, so that a test says when each picture is due, and at what rate.
DISPLAY = """
    let waiting = [], now = 0;
    window.requestAnimationFrame = (call) => waiting.push(call);
    window.refresh = (count, hertz) => {
        for (let i = 0; i < count; i++) {
            now += 1000 / hertz;
            waiting.splice(0).forEach((call) => call(now));
        }
    };
"""


def setUpModule():
    global browser, port
    command = [sys.executable, ROOT / "web/serve.py", BUILD / "web", "0"]
    server, port = start_server(command, r"http://127\.0\.0\.1:(\d+)/")
    unittest.addModuleCleanup(stop_server, server)
    browser = unittest.enterModuleContext(Browser())


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


class Page(unittest.TestCase):
    def setUp(self):
        browser.resize(900, 720)

    def tearDown(self):
        self.assertFalse(browser.text("#failure"))
        self.assertEqual(browser.complaints(), [])

    def open(self, view, real_display=False):
        address = f"http://127.0.0.1:{port}/?{next(visits)}#{view}"  # the number forces a fresh load
        if real_display:
            browser.open(address)
        else:
            added = browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=DISPLAY)
            browser.open(address)
            browser.devtools("Page.removeScriptToEvaluateOnNewDocument", **added)
        wait_for(lambda: browser.text("#sweep .answer" if view == "playground" else "#mode"), view)

    def assert_fits_a_phone(self):
        self.assertEqual(browser.run("return document.documentElement.scrollWidth"), 360)


class Games(Page):
    def refresh(self, count, hertz=60):
        browser.run("refresh(...arguments)", count, hertz)

    def frames(self):
        return int(browser.text("#frames"))

    def saved(self, game):
        path = browser.folder / f"{game}.txt"
        path.unlink(missing_ok=True)
        browser.click("#save")
        wait_for(lambda: path.exists() and path.stat().st_size, path)
        return path

    def load(self, text):
        path = browser.folder / "given.txt"
        path.write_bytes(text)
        browser.type("#file", str(path))
        return path

    def assert_as_on_the_desktop(self, game, replay):
        summary = run(BUILD / game, "--headless", "--replay", replay, check=True).stdout
        self.assertIn(f"frames: {self.frames()}\n", summary)
        self.assertIn(f"state hash: {browser.text('#hash')}\n", summary)

    def test_every_game_is_listed_and_the_first_is_the_shmup(self):
        self.open("%3Cb%3E")
        links = browser.run("return [...document.links].map((link) => link.hash.slice(1))")
        self.assertCountEqual(links, [*GAMES, "playground"])
        self.assertEqual(browser.text("[aria-current=true]"), "shmup")
        browser.click("[href='#arena']")
        wait_for(lambda: "arena" in browser.text("#command"), "the arena")

    def test_a_run_played_with_keys_ends_as_on_the_desktop(self):
        for game in GAMES:
            with self.subTest(game):
                self.open(game)
                for keys in RIGHT + UP + "z", LEFT + SHIFT, DOWN + "x":
                    browser.keys(down=keys)
                    self.refresh(2, hertz=12)
                    browser.keys(up=keys)
                replay = self.saved(game)
                self.assertEqual(replay.read_text(), "attract\n10 RUA\n10 LB\n10 DX\n")
                self.assert_as_on_the_desktop(game, replay)

    def test_a_long_replay_ends_as_on_the_desktop(self):
        dice = random.Random(7)
        choices = ["-", "A", "LA", "RA", "RA", "R", "UA", "DA", "RUB", "LDA", "X", "W", "H", "G"]
        played = [f"{dice.randint(1, 40)} {dice.choice(choices)}\n" for _ in range(150)]
        for game in GAMES:
            self.open(game)
            lines = 15 if game == "horde" else 150  # each of its ticks moves 10,000 enemies
            for text in "".join(played[:lines]), f"attract\nhitboxes\n{20 * lines} -\n":
                with self.subTest(game=game, replay=text[:20]):
                    replay = self.load(text.encode())
                    browser.wait_for_text("#mode", "Replaying")
                    browser.click("#skip")
                    browser.run("while (document.querySelector('#mode').value == 'Skipping') refresh(1, 60)")
                    self.assertEqual(browser.text("#mode"), "Replay ended")
                    self.assert_as_on_the_desktop(game, replay)

    def test_the_hitbox_view_comes_by_key_by_button_and_in_a_replay(self):
        def picture_after(action):
            action()
            self.refresh(1, hertz=20)
            digest = browser.run("""const canvas = document.querySelector('canvas');
                const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                copy.drawImage(canvas, 0, 0);
                const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
                return new Int32Array(data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) | 0);""")
            browser.click("#restart")
            browser.wait_for_text("#frames", "0")
            return digest

        for game in GAMES:
            self.open(game)
            outlined = picture_after(lambda: browser.keys(down="h", up="h"))
            self.assertNotEqual(picture_after(lambda: None), outlined, game)
        self.assertEqual(picture_after(lambda: browser.click("#hitboxes")), outlined)
        browser.click("#replay-hitboxes")
        self.load(b"2 R\n")
        browser.wait_for_text("#mode", "Replaying")
        self.refresh(2)
        self.assertEqual(self.saved(GAMES[-1]).read_text(), "hitboxes\n2 R\n")

    def test_a_second_has_sixty_ticks_on_any_display(self):
        self.open("arena")
        for hertz in 30, 60, 75, 144:
            before = self.frames()
            self.refresh(hertz, hertz)
            self.assertEqual(self.frames() - before, 60, hertz)
        self.refresh(1, hertz=0.01)
        self.assertLessEqual(self.frames(), 246)

    def test_watching_a_run_on_the_real_display_repeats_it(self):
        self.open("arena", real_display=True)
        start = browser.text("#hash")
        browser.keys(down=LEFT)
        wait_for(lambda: browser.text("#hash") != start, "the player to move")
        browser.keys(up=LEFT)
        browser.click("#freeze")
        end = self.frames(), browser.text("#hash")
        browser.click("#watch")
        browser.wait_for_text("#mode", "Replay ended")
        self.assertEqual((self.frames(), browser.text("#hash")), end)
        browser.click("#freeze")
        wait_for(lambda: self.frames() > end[0], "the player to take over")

    def test_a_gamepad_has_the_desktops_buttons(self):
        self.open("arena")
        plug = """const [axes, down] = arguments;
            const buttons = Array.from({length: 17}, (_, i) => ({pressed: down.includes(i)}));
            navigator.getGamepads = () => [null, {axes, buttons}];"""
        for axes, down in ([-1, 0.9], [0, 2]), ([0.2, -0.2], [6, 16]), ([0, 0], [1, 3, 4, 8, 9, 12, 15]):
            browser.run(plug, axes, down)
            self.refresh(2)
        self.assertEqual(self.saved("arena").read_text(), "attract\n2 LDAB\n2 -\n2 RUXPNWH\n")

    def test_a_phone_has_buttons_to_touch(self):
        browser.resize(360, 740, phone=True)
        self.open("arena")
        self.assert_fits_a_phone()
        places = "const r = document.querySelector(arguments[0]).getBoundingClientRect(); return [r.x + 25, r.y + 25]"
        for letters in "AA", "LU":
            browser.drag(*(browser.run(places, f"[data-letter={letter}]") for letter in letters), "touch")
            self.refresh(2)
        self.assertEqual(self.saved("arena").read_text(), "attract\n1 A\n1 -\n1 LU\n1 -\n")

    def test_a_bad_replay_is_refused_in_the_desktops_words_and_stays_text(self):
        self.open("arena")
        browser.type("#replay", "5 RAW\n<img src=x> # wasd")
        self.refresh(2)
        browser.click("#play")
        wait_for(lambda: browser.text("#problem").startswith("Line 2: a line is"), "the refusal")
        for text in b"1 R\n\n3 Q\n", "1 R".encode("utf-16"), b"99999999999 R":
            refusal = run(BUILD / "arena", "--headless", "--replay", self.load(text)).stderr
            browser.wait_for_text("#problem", "Line " + re.search(r": line (.*)", refusal)[1])
        self.assertEqual(browser.run("return document.querySelectorAll('main img').length"), 0)
        self.assertEqual(self.saved("arena").read_text(), "attract\n2 -\n")


class Playground(Page):
    def drag(self, start, end, pointer="mouse"):
        on_screen = """const m = document.querySelector('#board').getScreenCTM();
            return [...arguments].map(([x, y]) => [m.a * x + m.e, m.d * y + m.f]);"""
        browser.drag(*browser.run(on_screen, start, end), pointer)

    def pick(self, which, kind):
        browser.click(f"#kind-{which} option:nth-child({KINDS.index(kind) + 1})")

    def cards(self):
        texts = browser.run("return [...document.querySelectorAll('#answers pre')].map((pre) => pre.textContent)")
        self.assertEqual(len(texts), 6)
        return list(zip(texts[::2], texts[1::2]))

    def asked(self):
        return json.loads(browser.text("#sweep .question").split("'")[1])

    def assert_graze_query_agrees(self, cards):
        path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
        printed = run("sh", input="\n".join(command for command, _ in cards), env=path).stdout
        self.assertEqual(printed.splitlines(), [answer for _, answer in cards])

    def test_every_pair_of_kinds_has_the_answers_of_graze_query(self):
        self.open("playground")
        browser.click("#snap option:last-child")
        pick_each = """return arguments[0].map((kinds) => {
            document.querySelectorAll('[id^=kind-]').forEach((box, i) => {
                box.value = kinds[i];
                box.dispatchEvent(new Event('change'));
            });
            return [...document.querySelectorAll('#answers pre')].map((pre) => pre.textContent);
        })"""
        cards = []
        for start, end in ((22, 66), (23.3, 65.1)), ((23.3, 65.1), (91.7, 44.4)):
            self.drag(start, end)
            pairs = list(itertools.product(KINDS, KINDS))
            for (a, b), texts in zip(pairs, browser.run(pick_each, pairs), strict=True):
                self.assertRegex(texts[0], f'"{a}".*"{b}"')
                cards += zip(texts[::2], texts[1::2])
        self.assert_graze_query_agrees(cards)
        for verb, hit in itertools.product(("overlap", "measure", "sweep"), ("true", "false")):
            self.assertTrue(any(verb in line and f'"hit": {hit}' in answer for line, answer in cards), (verb, hit))

    def test_shapes_and_the_move_follow_the_mouse_and_the_keys(self):
        self.open("playground")
        self.pick("b", "box")
        self.drag((112, 32), (62, 66))
        self.drag((22, 56), (30, 60))
        self.drag((98, 52), (80, 72))
        self.assertEqual(self.asked(), {"sweep": [{"circle": [22, 66, 6]}, {"box": [70, 32, 10, 40]}], "by": [40, 0]})
        self.assertEqual(browser.text("#sweep .badge"), "miss")
        self.drag((22, 66), (63, 50))
        self.assertEqual(browser.text("#contact p"), "They are 1 px apart, along the green line.")
        self.assertEqual(browser.text("#overlap .badge"), "miss")
        browser.keys(down=RIGHT, up=RIGHT)
        self.assertEqual(browser.text("#overlap .badge"), "hit")
        browser.click("#swap")
        self.assertEqual(self.asked(), {"sweep": [{"box": [70, 32, 10, 40]}, {"circle": [64, 50, 6]}], "by": [-40, 0]})
        self.assert_graze_query_agrees(self.cards())

    def test_each_kind_is_resized_and_a_polygon_stays_convex(self):
        self.open("playground")
        self.pick("a", "capsule")
        self.drag((12, 71), (8, 60))
        self.drag((32, 61), (30, 50))
        self.drag((8, 67), (8, 63))
        self.drag((86, 24), (86, 10))
        self.drag((86, 10), (84, 45))
        corners = [[68, 36], [86, 10], [101, 37], [95, 57], [74, 56]]
        self.assertEqual(self.asked()["sweep"], [{"capsule": [8, 60, 30, 50, 3]}, {"polygon": corners}])
        self.assert_graze_query_agrees(self.cards())
        self.pick("b", "mask")
        self.drag((98, 56), (110, 40))
        rows = self.asked()["sweep"][1]["mask"]
        self.assertEqual((len(rows[0]), len(rows)), (40, 12))
        self.assert_graze_query_agrees(self.cards())

    def test_a_finger_drags_a_shape_on_a_phone(self):
        browser.resize(360, 740, phone=True)
        self.open("playground")
        self.pick("b", "mask")
        self.assert_fits_a_phone()
        self.drag((22, 66), (40, 20), "touch")
        self.assertEqual(self.asked()["sweep"][0], {"circle": [40, 20, 10]})

    def test_copy_puts_the_command_on_the_clipboard(self):
        self.open("playground")
        browser.call("/permissions", {"descriptor": {"name": "clipboard-read"}, "state": "granted"})
        browser.click("#sweep button")
        browser.wait_for_text("#sweep button", "Copied")
        self.assertEqual(browser.run("return navigator.clipboard.readText()"), self.cards()[2][0])

    def test_numbers_are_printed_as_c_prints_them(self):
        self.open("playground")
        numbers = [1 / 512, 3 / 512, -5 / 512, 100 + 7 / 512, 1 / 256, 100, 0, 2 / 3, -1e-9]
        line = browser.run("return import('./query.js').then(({lineOf}) => lineOf(arguments[0]))", numbers)
        self.assertEqual(line, "[0.00195312, 0.00585938, -0.00976562, 100.01367188, 0.00390625, 100, 0, 0.66666667, 0]")


class Commands(unittest.TestCase):
    def test_a_port_in_use_is_named(self):
        result = run(sys.executable, ROOT / "web/serve.py", BUILD / "web", str(port), timeout=60)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"Cannot serve on port {port}", result.stderr)

    def test_bad_options_are_refused(self):
        for options in ["--port"], ["--port", "x"], ["--port=65536"], ["--port="], ["--serve"]:
            result = run(ROOT / "scripts/run", "web", *options, timeout=60)
            self.assertEqual(result.returncode, 2, options)
            self.assertIn("Usage: scripts/run web", result.stderr)


if __name__ == "__main__":
    unittest.main()
