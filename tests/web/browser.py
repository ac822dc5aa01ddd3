"""What the tests do with a browser, whichever it is."""

import base64
import re
import subprocess
import time
from pathlib import Path

LEFT, UP, RIGHT, DOWN, SHIFT, ENTER = "\ue012", "\ue013", "\ue014", "\ue015", "\ue008", "\ue007"


def start_server(command, pattern):
    """Starts a program, and returns it with the port that it prints."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    for line in process.stdout:
        if found := re.search(pattern, line):
            return process, int(found[1])
    raise RuntimeError(f"{command} printed no port")


def stop_server(process):
    process.terminate()
    process.wait()
    process.stdout.close()


def wait_for(condition, what):
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        if waited > 60:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02 + waited / 2)  # asking costs the browser time too
    return value


class Browser:
    """A subclass has open, back, run, act, give_file, preload, resize, complaints, picture and close."""

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent", selector)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)", selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: self.text(selector) == text, f"{text!r} in {selector}")

    def is_in_view(self, selector):
        return self.run(
            """const r = document.querySelector(arguments[0]).getBoundingClientRect();
            return r.height > 0 && r.top > -1 && r.left > -1 && r.bottom < innerHeight + 1 && r.right < innerWidth + 1""",
            selector,
        )

    def middle_of(self, selector):
        """Scrolls to an element, which must then be on top."""
        place = self.run(
            """const element = document.querySelector(arguments[0]);
            element.scrollIntoView({block: "nearest"});
            const r = element.getClientRects()[0], place = r && [r.x + r.width / 2, r.y + r.height / 2];
            return place && element.contains(document.elementFromPoint(...place)) && place""",
            selector,
        )
        assert place, f"{selector} is hidden or covered"
        return place

    def drag(self, *places, pointer="mouse"):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in places)
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.act({"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": steps})

    def click(self, selector):
        self.drag(self.middle_of(selector))

    def keys(self, down="", up=""):
        steps = [{"type": "keyDown", "value": key} for key in down] + [{"type": "keyUp", "value": key} for key in up]
        self.act({"type": "key", "id": "keyboard", "actions": steps})

    def press(self, keys):
        steps = [{"type": kind, "value": key} for key in keys.replace("\n", ENTER) for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": steps})

    def type(self, selector, text):
        """In place of what is there."""
        self.run("const field = document.querySelector(arguments[0]); field.focus(); field.select()", selector)
        self.press(text)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.picture()))
