"""Headless Chromium behind ChromeDriver, spoken to with the standard library alone."""

import http.client
import json
import os
import shutil

from browser import Browser, start_server, stop_server

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server
    --disable-software-rasterizer --disable-features=BackForwardCache,RenderDocument""".split()
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Chromium(Browser):
    can_become_a_phone = True

    def __init__(self, folder, phone):
        self.folder, self.phone = folder, phone
        self.driver, self.port = start_server(["chromedriver", "--port=0"], r"successfully on port (\d+)")
        self.session = "/session"
        options = {
            "binary": shutil.which("chromium"),
            "args": [*FLAGS, f"--user-data-dir={folder}/profile", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            + ["--no-sandbox"] * (os.geteuid() == 0),
            "prefs": {"download.default_directory": str(folder)},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
        try:
            self.session += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            stop_server(self.driver)
            raise
        self.devtools("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def close(self):
        try:
            self.call("", method="DELETE")
        finally:
            stop_server(self.driver)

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

    def resize(self, width, height):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=self.phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=self.phone)

    def preload(self, script):
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source=script)

    def open(self, address):
        self.call("/url", {"url": address})

    def back(self):
        self.call("/back")

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def act(self, source):
        self.call("/actions", {"actions": [source]})

    def give_file(self, selector, path):
        element = self.call("/element", {"using": "css selector", "value": selector})[ELEMENT]
        self.call(f"/element/{element}/value", {"text": str(path)})

    def complaints(self):
        """The console's warnings and errors since the last call."""
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def picture(self):
        return self.call("/screenshot", method="GET")
