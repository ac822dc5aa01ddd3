"""Usage: serve.py FOLDER PORT

Serves the page to this computer alone, and prints its address. Port 0 is any free one.
"""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    # A browser insists on these two types, and the system's own list may lack them.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows a new build
        super().end_headers()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Only errors are worth a line."""


def main() -> None:
    folder, port = sys.argv[1:]
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), partial(Handler, directory=folder))
    except OSError as error:
        sys.exit(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.")
    with server:
        try:
            print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
            server.serve_forever()
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main()
