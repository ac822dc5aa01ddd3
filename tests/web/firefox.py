"""Headless Firefox, through its own WebDriver BiDi server."""

import itertools
import json
import os
import subprocess

import websocket

from browser import Browser, wait_for

COARSE, FINE_AND_HOVERING = 1, 6


class Firefox(Browser):
    can_become_a_phone = False  # its kind of pointer is set as it starts

    def __init__(self, folder, phone):
        self.folder = folder
        self.numbers = itertools.count(1)
        self.logged = []
        pointer = COARSE if phone else FINE_AND_HOVERING
        preferences = {
            "browser.download.dir": str(folder),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "dom.events.testing.asyncClipboard": True,
            "dom.w3c_touch_events.enabled": int(phone),
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "ui.allPointerCapabilities": pointer,
            "ui.primaryPointerCapabilities": pointer,
            "ui.useOverlayScrollbars": 1,
        }
        profile = folder / "profile"
        profile.mkdir()
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, env={**os.environ, "HOME": str(folder)}, **quiet)
        try:
            self.connect(profile / "WebDriverBiDiServer.json")
        except BaseException:
            self.close()
            raise

    def connect(self, note):
        port = json.loads(wait_for(lambda: note.exists() and note.read_text(), "Firefox"))["ws_port"]
        address = f"ws://127.0.0.1:{port}/session"
        self.socket = websocket.create_connection(address, timeout=120, suppress_origin=True, http_no_proxy=["127.0.0.1"])
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def close(self):
        self.process.terminate()
        self.process.wait()

    def call(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            if message["params"]["level"] in ("warn", "error"):
                self.logged.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def resize(self, width, height):
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def preload(self, script):
        self.call("script.addPreloadScript", functionDeclaration=f"() => {{{script}}}")

    def open(self, address):
        self.call("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def back(self):
        self.call("browsingContext.traverseHistory", context=self.context, delta=-1)

    def evaluate(self, expression):
        answer = self.call("script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True)
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return answer["result"]

    def run(self, script, *arguments):
        call = f"(async function () {{{script}\n}})(...{json.dumps(arguments)})"
        return json.loads(self.evaluate(f"{call}.then((value) => JSON.stringify(value ?? null))")["value"])

    def act(self, source):
        self.call("input.performActions", context=self.context, actions=[source])

    def give_file(self, selector, path):
        element = {"sharedId": self.evaluate(f"document.querySelector({json.dumps(selector)})")["sharedId"]}
        self.call("input.setFiles", context=self.context, element=element, files=[str(path)])

    def complaints(self):
        """The console's warnings and errors since the last call."""
        logged, self.logged = self.logged, []
        return logged

    def picture(self):
        return self.call("browsingContext.captureScreenshot", context=self.context)["data"]
