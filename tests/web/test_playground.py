"""The playground, against `graze query`."""

import itertools
import json
import os

from browser import DOWN, RIGHT, wait_for
from pages import BUILD, PlaygroundPage, run

KINDS = ["point", "box", "circle", "capsule", "polygon", "mask"]
FINEST = "#snap button:last-child"


class Playground(PlaygroundPage):
    def cards(self):
        texts = self.browser.texts("aside pre")
        self.assertEqual(len(texts), 8)
        return list(zip(texts[::2], texts[1::2]))

    def assert_graze_query_agrees(self, cards=None):
        cards = cards or self.cards()
        path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
        printed = run("sh", input="\n".join(command for command, _ in cards), env=path).stdout
        self.assertEqual(printed.splitlines(), [answer for _, answer in cards])

    def enter(self, row, name, text):
        self.browser.type(f"#numbers-{row} [name={name}]", text + "\n")

    def show(self, case):
        """As when a link is pasted over the open page."""
        change = "addEventListener('hashchange', done, {once: true}); location.hash = arguments[0]"
        self.browser.run(f"return new Promise((done) => {{{change}}}).then(() => {{}})", case)

    def test_every_pair_of_kinds_has_the_answers_of_graze_query(self):
        self.open()
        self.browser.click(FINEST)
        pick_each = """return arguments[0].map((kinds) => {
            document.querySelectorAll('[id^=kind-]').forEach((box, i) => {
                if (box.value != kinds[i]) {
                    box.value = kinds[i];
                    box.dispatchEvent(new Event('keydown'));
                    box.dispatchEvent(new Event('change'));
                }
            });
            return [...document.querySelectorAll('aside pre')].map((pre) => pre.textContent);
        })"""
        cards = []
        for start, end in ((22, 66), (23.3, 65.1)), ((23.3, 65.1), (91.7, 44.4)):
            self.drag(start, end)
            for _ in "from above", "from the side":
                pairs = list(itertools.product(KINDS, KINDS))
                for (a, b), texts in zip(pairs, self.browser.run(pick_each, pairs), strict=True):
                    self.assertRegex(texts[0], f'"{a}".*"{b}"')
                    cards += zip(texts[::2], texts[1::2])
                self.browser.click("#side")
        self.assert_graze_query_agrees(cards)
        answers = [(verb, f'"hit": {hit}') for verb in ("overlap", "measure", "sweep") for hit in ("true", "false")]
        for verb, part in *answers, ("slide", '"on_wall": true'), ("slide", '"stuck": true'), ('"up"', '"path"'):
            self.assertTrue(any(verb in line and part in answer for line, answer in cards), (verb, part))

    def test_a_slide_follows_a_wall_and_a_walker_climbs_a_kerb_that_is_low_enough(self):
        self.open("a=box,10,70,10,10&b=box,40,77,60,3&by=50,4")
        self.assertEqual(self.browser.text("#slide .summary"), "A travels (20, 4), and ends in the violet outline.")
        self.browser.click("#side")
        self.assertEqual(json.loads(self.browser.text("#slide .answer"))["path"], [[50, -3]])
        self.assertEqual(self.browser.text("#slide .badge"), "on floor")
        self.assertEqual(self.browser.run("return document.querySelector('.slid').getAttribute('transform')"), "translate(60,67)")
        self.assert_graze_query_agrees()
        self.enter("walker", "step_up", "2")
        self.assertEqual(self.browser.text("#slide .badge"), "on floor, on wall")
        self.assert_graze_query_agrees()
        self.enter("walker", "max_slope", "-1")
        self.assertEqual(self.browser.text("#slide .badge"), "no answer")
        self.assert_graze_query_agrees()

    def test_shapes_and_the_move_follow_the_mouse_and_the_keys(self):
        self.open()
        self.pick("b", "box")
        self.drag((112, 18), (62, 66))
        self.drag((22, 56), (30, 60))
        self.drag((98, 52), (80, 72))
        self.assertEqual(self.asked(), {"sweep": [{"circle": [22, 66, 6]}, {"box": [70, 32, 10, 40]}], "by": [40, 0]})
        self.assertEqual(self.browser.text("#sweep .badge"), "miss")
        self.drag((22, 66), (63, 50))
        self.assertEqual(self.browser.text("#contact .summary"), "They are 1 px apart, along the green line.")
        self.assertEqual(self.browser.text("#overlap .badge"), "miss")
        self.browser.press(RIGHT)
        self.assertEqual(self.browser.text("#overlap .badge"), "hit")
        self.browser.click("#swap")
        self.assertEqual(self.asked(), {"sweep": [{"box": [70, 32, 10, 40]}, {"circle": [64, 50, 6]}], "by": [-40, 0]})
        self.assert_graze_query_agrees()

    def test_each_kind_is_resized_and_a_polygon_stays_convex(self):
        self.open()
        self.pick("a", "capsule")
        self.drag((12, 71), (8, 60))
        self.drag((32, 61), (30, 50))
        self.drag((8, 67), (8, 63))
        self.drag((86, 24), (86, 10))
        self.drag((86, 10), (84, 45))
        corners = [[68, 36], [86, 10], [101, 37], [95, 57], [74, 56]]
        self.assertEqual(self.asked()["sweep"], [{"capsule": [8, 60, 30, 50, 3]}, {"polygon": corners}])
        self.assert_graze_query_agrees()
        self.pick("b", "mask")
        self.drag((98, 56), (110, 40))
        rows = self.asked()["sweep"][1]["mask"]
        self.assertEqual((len(rows[0]), len(rows)), (40, 12))
        self.assert_graze_query_agrees()

    def test_arrows_go_on_nudging_the_last_shape_touched(self):
        self.open("a=circle,22,40,10&b=box,70,10,20,20&by=30,20")
        for what, action, nudges in [
            ("nothing", lambda: None, (1, 0)),
            ("a resize", lambda: self.drag((90, 30), (96, 34)), (0, 1)),
            ("a Copy", lambda: self.browser.click("#sweep button"), (0, 1)),
            ("an aim", lambda: self.drag((52, 61), (50, 70)), (1, 0)),
            ("a Snap", lambda: self.browser.click("#snap [value='0.25']"), (0.25, 0)),
            ("a kind", lambda: self.pick("b", "point"), (0, 0.25)),
            ("a number", lambda: self.enter("a", "radius", "5"), (0.25, 0)),
            ("a view", lambda: self.browser.click("#side"), (0.25, 0)),
            ("a Swap", lambda: self.browser.click("#swap"), (0, 0.25)),
        ]:
            action()
            before = self.asked()["sweep"]
            self.browser.press(DOWN)
            moved = [new[kind][1] - old[kind][1] for old, new in zip(before, self.asked()["sweep"]) for kind in old]
            self.assertEqual(tuple(moved), nudges, what)

    def test_the_aiming_dot_stays_on_its_line_at_the_border(self):
        self.open()
        for x, y in (100, 60), (30, 10), (120, 8):
            self.show(f"a=circle,{x},{y},4&by=90,-34")
            place = "const m = document.querySelector('.move').transform.baseVal.consolidate().matrix; return [m.e, m.f]"
            dot_x, dot_y = self.browser.run(place)
            self.assertAlmostEqual((dot_y - y) / (dot_x - x), -34 / 90, places=4)
            self.assertTrue(x < dot_x < 128 and 0 < dot_y < y, (dot_x, dot_y))
        self.drag((dot_x, dot_y), (100, 30))
        self.assertEqual(self.asked()["by"], [-20, 22])

    def test_exact_contact_gives_the_touching_rule(self):
        self.open()
        for a, verdict, rule in [
            ("circle,60,40,10", "hit", "With a round shape or a point, touching counts as a hit."),
            ("box,60,40,10,10", "miss", "Flat-sided shapes must share area, so touching is a miss."),
            ("point,70,40", "hit", "A box holds its left and top edges, but not the others."),
            ("point,90,40", "miss", "A box holds its left and top edges, but not the others."),
        ]:
            self.show(f"a={a}&b=box,70,30,20,20")
            self.assertEqual(self.browser.texts("#contact :is(.badge, .summary)"), [verdict, f"They touch. {rule}"])
            self.assertEqual(self.browser.texts(".rule:not([hidden])"), ["The touching rule"])
        self.show("a=circle,0,0,10&b=point,10,0.00390625")
        self.assertRegex(self.browser.text("#contact .summary"), "^They are apart by less than")
        self.show("a=circle,0,0,10&b=point,10,0.0625")
        self.assertRegex(self.browser.text("#contact .summary"), r"^They are 0\.000\d+ px apart")
        self.assertEqual(self.browser.texts(".rule:not([hidden])"), [])

    def test_typed_numbers_are_asked_as_typed_and_brought_into_view(self):
        self.open()
        self.enter("a", "x", "300.1")
        self.enter("a", "radius", "50/60")
        self.enter("b", "corners", "400 200, 420.5 260, 380 250")
        self.enter("by", "dy", "1.9e2")
        corners = [[400, 200], [420.5, 260], [380, 250]]
        self.assertEqual(self.asked(), {"sweep": [{"circle": [300.1, 66, 0.83333333]}, {"polygon": corners}], "by": [90, 190]})
        self.assert_graze_query_agrees()
        self.drag((400, 236), (390, 226))
        self.assertAlmostEqual(self.asked()["sweep"][1]["polygon"][0][0], 390, delta=1)

    def test_bad_numbers_are_refused_with_their_cause(self):
        self.open()
        before = self.cards()
        for row, name, text, cause in [
            ("a", "radius", "-1", "negative"),
            ("a", "radius", "<b>", '"<b>" is not a number'),
            ("by", "dx", "1/0", "is not a number"),
            ("b", "corners", "0 0 9", "3 to 16 corners"),
            ("b", "corners", "0 0 9 0 1 1 0 9", "concave"),
        ]:
            self.enter(row, name, text)
            self.assertIn(cause, self.browser.text("#problem"))
            self.assertEqual(self.cards(), before)

    def test_a_link_keeps_the_case(self):
        self.open()
        self.pick("a", "capsule")
        self.pick("b", "mask")
        self.browser.click(FINEST)
        self.browser.click("#side")
        self.enter("walker", "ground", "50/60")
        self.drag((22, 66), (30.3, 51.7))
        cards = self.cards()
        wait_for(lambda: "side=45,4,4,0.83333333" in self.browser.run("return location.hash"), "the address")
        self.browser.click("#link")
        self.browser.wait_for_text("#link", "Copied")
        link = self.browser.run("return navigator.clipboard.readText()")
        self.assertEqual(link, self.browser.run("return location.href"))
        self.open(link.partition("#")[2])
        self.assertEqual(self.cards(), cards)
        self.assertEqual(self.browser.texts("#snap [aria-pressed=true]"), ["1/256"])

    def test_a_bad_link_is_named_and_changes_nothing(self):
        self.open("a=box,1,2,3,4")
        cards = self.cards()
        for case, cause in [
            ("a=<b>,1", 'no shape called "<b>"'),
            ("a=constructor", "no shape called"),
            ("a=circle,1,2", "takes x, y, radius"),
            ("b=circle,1,2,-3", "negative"),
            ("b=mask,0,0,9999,9999", "from 1 to 64"),
            ("by=1", '"by" has'),
            ("by=1,", "not a number"),
        ]:
            self.show(case)
            self.assertIn(cause, self.browser.text("#failure"))
            self.assertEqual(self.cards(), cards)
        self.show("by=1,2")

    def test_copy_puts_the_command_on_the_clipboard(self):
        self.open()
        self.browser.click("#sweep button")
        self.browser.wait_for_text("#sweep button", "Copied")
        self.assertEqual(self.browser.run("return navigator.clipboard.readText()"), self.browser.text("#sweep .question"))

    def test_numbers_are_printed_as_c_prints_them(self):
        self.open()
        numbers = [1 / 512, 3 / 512, -5 / 512, 100 + 7 / 512, 1 / 256, 100, 0, 2 / 3, -1e-9]
        line = self.browser.run("return import('/query.js').then(({lineOf}) => lineOf(arguments[0]))", numbers)
        self.assertEqual(line, "[0.00195312, 0.00585938, -0.00976562, 100.01367188, 0.00390625, 100, 0, 0.66666667, 0]")
