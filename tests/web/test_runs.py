"""No click loses a run."""

from browser import LEFT, UP, wait_for
from pages import GamePage

PLAYED = "attract\n6 L\n4 U\n"


class Runs(GamePage):
    def setUp(self):
        super().setUp()
        self.open("arena", "fresh")
        self.hold(LEFT, 6)
        self.hold(UP, 4)
        self.end = self.state()

    def assert_is_back(self):
        self.finish_skipping()
        self.assertEqual((self.state(), self.saved("arena")), (self.end, PLAYED))

    def test_a_replay_with_no_frames_leaves_the_game_running(self):
        for button in "#play", "#skip":
            self.browser.click(button)
            self.assertRegex(self.browser.text("#problem"), "^The box: there are no frames")
        self.load("arena", b"# nothing\n")
        self.assertRegex(self.browser.text("#problem"), "^arena.txt: there are no frames")
        self.refresh(1)
        self.assertEqual(self.saved("arena"), PLAYED + "1 -\n")

    def test_saving_or_watching_again_in_the_middle_keeps_the_whole(self):
        for _ in range(2):
            self.browser.click("#watch")
            self.refresh(3)
            self.assertEqual((self.saved("arena"), self.state()[0]), (PLAYED, 3))
            self.assert_the_command_agrees()
        self.browser.click("#skip")
        self.assert_is_back()
        self.assertEqual(self.browser.texts("#runs button"), ["Run 1, 0.2 s"])
        self.browser.click("#freeze")
        self.hold("z", 2)
        self.assertEqual(self.saved("arena"), PLAYED + "2 A\n")

    def test_a_run_that_another_replaces_stays_in_the_list(self):
        self.browser.type("#replay", "9 D")
        for replace in "#restart", "#play", "#skip", None:
            self.browser.click(replace) if replace else self.load("arena", b"8 R\n")
            self.assertEqual(self.state()[0], 0)
            self.browser.click("#runs button")
            self.assert_is_back()
        self.assertEqual(len(self.browser.texts("#runs button")), 3)

    def test_what_was_typed_and_not_played_outlives_the_box(self):
        self.browser.type("#replay", "9 D")
        self.browser.click("#watch")
        self.browser.click("#runs button:last-child")
        self.assertEqual(self.saved("arena"), "9 D\n")

    def test_a_run_waits_while_another_game_is_shown(self):
        for game in "breakout", "arena":
            self.browser.click(f"#games [href='#{game}']")
            self.wait_for_game(game)
            self.refresh(2)
        self.assertEqual(self.browser.text("#mode"), "Frozen")
        self.assert_is_back()

    def test_runs_outlive_a_visit_to_another_page(self):
        self.browser.click("#restart")
        self.hold("z", 2)
        self.browser.type("#replay", "9 D")
        self.browser.click(".masthead [href='playground.html']")
        wait_for(lambda: self.browser.text("#sweep .answer"), "the playground")
        self.open("arena", "again")
        self.finish_skipping()
        self.assertEqual((self.state()[0], self.saved("arena")), (2, "attract\n2 A\n"))
        self.assertEqual(self.browser.run("return document.querySelector('#replay').value"), "9 D")
        self.browser.click("#runs button")
        self.assert_is_back()

    def test_back_finds_the_runs_of_a_later_visit(self):
        self.open("arena", "earlier")
        self.open("arena", "later")
        self.browser.click("#restart")
        self.hold("z", 2)
        self.browser.back()
        wait_for(lambda: "earlier" in self.browser.run("return location.search"), "the earlier page")
        wait_for(lambda: len(self.browser.texts("#runs button")) == 2, "both runs")

    def test_leaving_is_questioned_only_if_the_browser_will_not_store_them(self):
        leave = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        self.assertTrue(self.browser.run(leave))
        self.browser.run("Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }")
        self.assertFalse(self.browser.run(leave))
        self.assertIn("save any", self.browser.text("#unstored:not([hidden])"))
        self.assert_is_back()
        self.browser.run("Storage.prototype.setItem = () => {}")
