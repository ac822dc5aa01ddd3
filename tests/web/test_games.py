"""Playing, and replays that end as they do on the desktop."""

import random
import re

from browser import DOWN, LEFT, RIGHT, SHIFT, UP, wait_for
from pages import BUILD, GAMES, ROOT, GamePage, run

PICTURE = """const canvas = document.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
    return new Int32Array(data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) | 0);"""


class Playing(GamePage):
    def test_every_game_is_listed_and_the_first_is_the_shmup(self):
        self.visit("games.html", "%3Cb%3E")
        self.wait_for_game("shmup")
        self.assertCountEqual(self.browser.texts("#games a"), GAMES)
        self.assertEqual(self.browser.text("#games [aria-current=true]"), "shmup")

    def test_each_game_says_what_it_shows_and_a_run_with_keys_ends_as_on_the_desktop(self):
        for game in self.each_game():
            with self.subTest(game):
                self.assertTrue(self.browser.is_in_view(f"[data-game={game}]"))
                [shows] = self.browser.texts(".shows:not([hidden])")
                self.assertRegex(shows, r"What it shows\. \w.{20}")
                for keys in RIGHT + UP + "z", LEFT + SHIFT, DOWN + "x":
                    self.browser.keys(down=keys)
                    self.refresh(2, hertz=12)
                    self.browser.keys(up=keys)
                self.assertEqual(self.saved(game), "attract\n10 RUA\n10 LB\n10 DX\n")
                self.assert_the_command_agrees()

    def test_a_second_has_sixty_ticks_on_any_display(self):
        self.open("arena")
        for hertz in 30, 60, 75, 144:
            before = self.state()[0]
            self.refresh(hertz, hertz)
            self.assertEqual(self.state()[0] - before, 60, hertz)
        self.refresh(1, hertz=0.01)
        self.assertLessEqual(self.state()[0], 246)

    def test_watching_a_run_on_the_real_display_repeats_it(self):
        self.open("arena", "fresh-real")
        start = self.browser.text("#hash")
        self.browser.keys(down=LEFT)
        wait_for(lambda: self.browser.text("#hash") != start, "the player to move")
        self.browser.keys(up=LEFT)
        self.browser.click("#freeze")
        end = self.state()
        self.browser.click("#watch")
        self.browser.wait_for_text("#mode", "Replay ended")
        self.assertEqual(self.state(), end)
        self.browser.click("#freeze")
        wait_for(lambda: self.state()[0] > end[0], "the player to take over")

    def test_a_gamepad_has_the_desktops_buttons(self):
        self.open("arena")
        plug = """const [axes, down] = arguments;
            const buttons = Array.from({length: 17}, (_, i) => ({pressed: down.includes(i)}));
            navigator.getGamepads = () => [null, {axes, buttons}];"""
        for axes, down in ([-1, 0.9], [0, 2]), ([0.2, -0.2], [6, 16]), ([0, 0], [1, 3, 4, 8, 9, 12, 15]):
            self.browser.run(plug, axes, down)
            self.refresh(2)
        self.assertEqual(self.saved("arena"), "attract\n2 LDAB\n2 -\n2 RUXPNWH\n")


class Hitboxes(GamePage):
    def test_a_frozen_frame_shows_them_as_play_does_and_keeps_its_state(self):
        for game in self.each_game():
            with self.subTest(game):
                self.browser.press("h")
                self.refresh(1, hertz=20)
                outlined = self.browser.run(PICTURE)
                self.browser.click("#restart")
                self.refresh(1, hertz=20)
                self.browser.click("#freeze")
                state, plain = self.state(), self.browser.run(PICTURE)
                self.assertNotEqual(plain, outlined)
                self.browser.click("#hitboxes")
                self.assertEqual((self.state(), self.browser.run(PICTURE)), (state, outlined))
                self.browser.press("h")
                self.refresh(2)
                self.assertEqual((self.state(), self.browser.run(PICTURE)), (state, plain))

    def test_in_play_the_button_is_the_key(self):
        self.open("arena")
        self.browser.click("#hitboxes")
        self.refresh(2)
        self.assertEqual(self.browser.text("#transport [aria-pressed=true]"), "Hitboxes")
        self.assertEqual(self.saved("arena"), "attract\n1 H\n1 -\n")

    def test_viewing_them_in_a_replay_changes_neither_hash_nor_recording(self):
        # The shmup's own hitbox view would freeze this replay at its death.
        self.open("shmup")
        self.load("shmup", b"30 RU\n100 LA\n")
        self.refresh(1)
        self.browser.click("#hitboxes")
        self.refresh(26, hertz=12)
        outlined = self.browser.run(PICTURE)
        self.assertEqual(self.saved("shmup"), "30 RU\n100 LA\n")
        self.assertEqual(self.state()[0], 130)
        self.assert_the_command_agrees()
        self.browser.click("#hitboxes")
        self.assertNotEqual(self.browser.run(PICTURE), outlined)

    def test_the_command_starts_with_them_when_the_replay_did(self):
        self.open("shmup")
        hashes = set()
        for ticked in False, True:
            self.load("shmup", b"30 RU\n100 LA\n")
            self.browser.click("#skip")
            self.finish_skipping()
            self.assertEqual("--hitboxes" in self.browser.text("#command"), ticked)
            self.assert_the_command_agrees()
            hashes.add(self.state())
            self.browser.click("#replay-hitboxes")
        self.assertEqual(len(hashes), 2)
        self.assertEqual(self.saved("shmup"), "hitboxes\n30 RU\n100 LA\n")


class Replays(GamePage):
    def play_through(self, game, replay):
        self.load(game, replay)
        self.assertEqual(self.browser.text("#mode"), "Replaying")
        self.browser.click("#skip")
        self.finish_skipping()
        self.assertEqual(self.browser.text("#mode"), "Replay ended")

    def test_a_long_replay_ends_as_on_the_desktop(self):
        dice = random.Random(7)
        choices = ["-", "A", "LA", "RA", "RA", "R", "UA", "DA", "RUB", "LDA", "X", "W", "H", "G"]
        played = [f"{dice.randint(1, 40)} {dice.choice(choices)}\n" for _ in range(150)]
        for game in self.each_game():
            lines = 15 if game == "horde" else 150  # each of its ticks moves 10,000 enemies
            for text in "".join(played[:lines]), f"attract\nhitboxes\n{20 * lines} -\n":
                with self.subTest(game=game, replay=text[:20]):
                    self.play_through(game, text.encode())
                    self.assert_the_command_agrees()

    def test_release_1s_replays_end_in_its_hashes(self):
        for game in self.each_game(["arena", "breakout", "platformer", "shmup"]):
            with self.subTest(game):
                self.play_through(game, (ROOT / f"tests/release1/frozen/games/{game}.replay").read_bytes())
                summary = (ROOT / f"tests/release1/answers/{game}.summary").read_text()
                last = dict(re.findall(r"^(.*): (.*)$", summary, re.M))
                self.assertEqual(self.state(), (int(last["frames"]), last["state hash"]))

    def test_skip_to_end_plays_the_box_as_it_is_now(self):
        self.open("arena")
        self.browser.type("#replay", "50 R")
        self.browser.click("#play")
        self.refresh(3)
        self.browser.type("#replay", "7 L")
        self.browser.click("#skip")
        self.finish_skipping()
        self.assertEqual((self.state()[0], self.saved("arena")), (7, "7 L\n"))

    def test_a_bad_replay_is_refused_in_view_in_the_desktops_words_and_stays_text(self):
        self.browser.resize(900, 480)
        self.open("arena")
        self.browser.type("#replay", "5 RAW\n<img src=x> # wasd")
        self.refresh(2)
        self.browser.click("#play")
        self.assertRegex(self.browser.text("#problem"), "^The box: line 2: a line is")
        self.assertTrue(self.browser.is_in_view("#problem"))
        for text in b"1 R\n\n3 Q\n", "1 R".encode("utf-16"), b"99999999999 R", b"# graze-game: <img src=x>\n1 R":
            self.browser.run("scrollTo(0, 0)")
            refusal = run(BUILD / "arena", "--headless", "--replay", self.load("arena", text)).stderr
            self.assertEqual(self.browser.text("#problem"), re.search(r"arena\.txt: line .*", refusal)[0])
            self.assertTrue(self.browser.is_in_view("#problem"))
        self.assertEqual(self.browser.texts("main img"), [])
        self.assertEqual(self.saved("arena"), "attract\n2 -\n")

    def test_another_games_replay_is_refused(self):
        recorded = self.browser.folder / "recorded.txt"
        run(BUILD / "breakout", "--headless", "--frames", "5", "--record", recorded, check=True)
        self.open("arena")
        self.load("arena", recorded.read_bytes())
        self.assertEqual(self.browser.text("#problem"), "arena.txt: line 1: this is a replay of breakout, not of arena")
        self.assertEqual(self.browser.text("#mode"), "Playing")
        self.open("breakout")
        self.play_through("breakout", recorded.read_bytes())

    def test_every_letter_is_explained(self):
        self.open("arena")
        letters = re.search(r'REPLAY_LETTERS "(\w+)"', (ROOT / "examples/shell/replay.h").read_text())[1]
        self.assertEqual(self.browser.texts("#letters kbd"), [*letters, "-"])
        for letter in letters:
            self.assertRegex(self.browser.text("#letters"), rf"{letter}\s[a-z]+")
