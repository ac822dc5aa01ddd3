"""The built site in a browser. All the tests share one server, and as few browsers as can be."""

import atexit
import functools
import importlib
import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import start_server, stop_server, wait_for

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["GRAZE_BUILD"])
SITE = BUILD / "web"
GAMES = sorted(path.parent.name for path in ROOT.glob("examples/*/CMakeLists.txt") if path.parent.name != "shell")
visits = itertools.count()

# An address with "fresh" forgets the tab's runs. Without "real", a test stands in for the display,
# and says when each picture is due, and at what rate.
PRELOAD = """
    if (location.search.includes("fresh")) {
        sessionStorage.clear();
    }
    if (location.pathname.endsWith("games.html") && !location.search.includes("real")) {
        let waiting = [], now = 0;
        window.requestAnimationFrame = (call) => waiting.push(call);
        window.refresh = (count, hertz) => {
            for (let i = 0; i < count; i++) {
                now += 1000 / hertz;
                waiting.splice(0).forEach((call) => call(now));
            }
        };
    }
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@functools.cache
def site_port():
    server, port = start_server([sys.executable, ROOT / "web/serve.py", SITE, "0"], r"http://127\.0\.0\.1:(\d+)/")
    atexit.register(stop_server, server)
    return port


@functools.cache
def start_browser(kind, phone):
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    browser = kind(Path(folder.name), phone)
    atexit.register(browser.close)
    browser.preload(PRELOAD)
    return browser


def shared_browser(phone):
    name = os.environ.get("GRAZE_BROWSER", "chromium")
    kind = getattr(importlib.import_module(name), name.title())
    browser = start_browser(kind, phone and not kind.can_become_a_phone)
    browser.phone = phone
    return browser


class Page(unittest.TestCase):
    phone = False

    def setUp(self):
        self.browser = shared_browser(self.phone)
        self.browser.resize(*((360, 740) if self.phone else (900, 600)))
        self.port = site_port()

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])
        self.assertFalse(self.browser.text("#failure"))

    def visit(self, page, hash="", options="fresh"):
        # The number forces a new load.
        self.browser.open(f"http://127.0.0.1:{self.port}/{page}?{options}{next(visits)}#{hash}")
        # Until then the page has no styles, and every size is wrong.
        wait_for(lambda: self.browser.run("return document.readyState") == "complete", page)


class GamePage(Page):
    def open(self, game, options="fresh"):
        self.visit("games.html", game, options)
        self.wait_for_game(game)

    def each_game(self, games=GAMES):
        """Shows them in turn, with one load of the page."""
        self.open(games[0])
        for game in games:
            self.browser.run("location.hash = arguments[0]", game)
            self.wait_for_game(game)
            yield game

    def wait_for_game(self, game):
        shown = "return document.querySelector('#arcade:not([hidden]) #command')?.textContent ?? ''"
        wait_for(lambda: f" {game} " in self.browser.run(shown), game)

    def refresh(self, count, hertz=60):
        self.browser.run("refresh(...arguments)", count, hertz)

    def finish_skipping(self):
        self.browser.run("while (document.querySelector('#mode').value == 'Skipping') refresh(1, 60)")

    def hold(self, keys, frames):
        self.browser.keys(down=keys)
        self.refresh(frames)
        self.browser.keys(up=keys)

    def state(self):
        frames, state_hash = self.browser.texts("#frames, #hash")
        return int(frames), state_hash

    def saved(self, game):
        """The replay that Save gives, after the line that names its game."""
        path = self.browser.folder / f"{game}.txt"
        path.unlink(missing_ok=True)
        self.browser.click("#save")
        name, _, rest = wait_for(lambda: path.exists() and path.read_text(), path).partition("\n")
        self.assertEqual(name, f"# graze-game: {game}")
        return rest

    def load(self, game, replay):
        """Opens a file that has the name that the page's command gives it."""
        path = self.browser.folder / f"{game}.txt"
        path.write_bytes(replay)
        self.browser.give_file("#file", path)
        wait_for(lambda: self.browser.run("return !document.querySelector('#file').value"), "the file to be read")
        return path

    def assert_the_command_agrees(self):
        script, game, *options = self.browser.text("#command").split()
        self.assertEqual(script, "scripts/run")
        summary = run(BUILD / game, *options, check=True, cwd=self.browser.folder).stdout
        frames, state_hash = self.state()
        self.assertIn(f"frames: {frames}\n", summary)
        self.assertIn(f"state hash: {state_hash}\n", summary)


class PlaygroundPage(Page):
    def open(self, case=""):
        self.visit("playground.html", case)
        wait_for(lambda: self.browser.text("#sweep .answer"), "the playground")

    def drag(self, start, end, pointer="mouse"):
        on_screen = """const board = document.querySelector('#board');
            board.scrollIntoView({block: 'nearest'});
            const m = board.getScreenCTM();
            return [...arguments].map(([x, y]) => [m.a * x + m.e, m.d * y + m.f]);"""
        self.browser.drag(*self.browser.run(on_screen, start, end), pointer=pointer)

    def pick(self, which, kind):
        """A headless browser shows no list to click in."""
        choose = """const box = document.querySelector(arguments[0]);
            box.focus();
            box.value = arguments[1];
            box.dispatchEvent(new Event('change'));"""
        self.browser.run(choose, f"#kind-{which}", kind)

    def asked(self, card="sweep"):
        return json.loads(self.browser.text(f"#{card} .question").split("'")[1])
