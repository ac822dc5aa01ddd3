"""Headless Chromium behind ChromeDriver, spoken to with the standard library alone."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server
    --disable-software-rasterizer --disable-features=BackForwardCache,RenderDocument""".split()
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
LEFT, UP, RIGHT, DOWN, SHIFT = "\ue012", "\ue013", "\ue014", "\ue015", "\ue008"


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
        time.sleep(0.05 + waited / 2)  # asking costs the browser time too
    return value


class Browser:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp())
        self.driver, self.port = start_server(["chromedriver", "--port=0"], r"successfully on port (\d+)")
        self.session = "/session"
        options = {
            "binary": shutil.which("chromium"),
            "args": [*FLAGS, f"--user-data-dir={self.folder}/profile", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            + ["--no-sandbox"] * (os.geteuid() == 0),
            "prefs": {"download.default_directory": str(self.folder)},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
        try:
            self.session += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            self.clean_up()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.call("", method="DELETE")
        finally:
            self.clean_up()

    def clean_up(self):
        stop_server(self.driver)
        shutil.rmtree(self.folder, ignore_errors=True)

    def call(self, path, body=None, method="POST"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.session + path, json.dumps(body or {}) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def resize(self, width, height, phone=False):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone)

    def open(self, address):
        self.call("/url", {"url": address})

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def find(self, selector):
        return self.call("/element", {"using": "css selector", "value": selector})[ELEMENT]

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent", selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: self.text(selector) == text, f"{text!r} in {selector}")

    def click(self, selector):
        self.call(f"/element/{self.find(selector)}/click")

    def type(self, selector, text):
        self.call(f"/element/{self.find(selector)}/value", {"text": text})

    def keys(self, down="", up=""):
        steps = [{"type": "keyDown", "value": key} for key in down] + [{"type": "keyUp", "value": key} for key in up]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})

    def drag(self, start, end, pointer="mouse"):
        move, to = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in (start, end))
        steps = [move, {"type": "pointerDown", "button": 0}, to, {"type": "pointerUp", "button": 0}]
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": steps}
        self.call("/actions", {"actions": [source]})

    def complaints(self):
        """The console's warnings and errors since the last call."""
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("/screenshot", method="GET")))
