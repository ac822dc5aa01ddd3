"""A download that fails is named in plain words, and can be tried again."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import wait_for
from pages import SITE, GamePage

faults = {}


class Unreliable(SimpleHTTPRequestHandler):
    def do_GET(self):
        fault = faults.get(self.path)
        if fault == "missing":
            self.send_error(404)
        elif fault == "damaged":
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"\0asm")
        elif fault != "silent":
            super().do_GET()

    def log_message(self, *_):
        pass


class Loading(GamePage):
    def setUp(self):
        super().setUp()
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Unreliable, directory=SITE))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.port = server.server_port

    def tearDown(self):
        self.assertEqual([line for line in self.browser.complaints() if ".wasm" not in line], [])
        super().tearDown()

    def test_a_game(self):
        self.open("arena")
        for fault, click, reason in [
            ("silent", "#games [href='#breakout']", "the server did not answer."),
            ("missing", "#retry", "the server answered 404 for breakout.wasm."),
            ("damaged", "#games [href='#breakout']", "breakout.wasm is damaged, or this browser lacks WebAssembly SIMD."),
        ]:
            faults["/breakout.wasm"] = fault
            self.browser.click(click)
            self.browser.wait_for_text("#failure", f"The game breakout could not be loaded: {reason}")
            self.assertTrue(self.browser.is_in_view("#failure"))
            self.assertFalse(self.browser.is_in_view("#screen"))
        faults.clear()
        self.browser.run("dispatchEvent(new Event('online'))")
        self.wait_for_game("breakout")

    def test_the_playground(self):
        faults["/playground.wasm"] = "silent"
        self.visit("playground.html")
        self.browser.wait_for_text("#failure", "The playground could not be loaded: the server did not answer.")
        faults.clear()
        self.browser.click("#retry")
        wait_for(lambda: self.browser.text("#sweep .answer"), "the playground")
