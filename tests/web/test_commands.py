"""`scripts/run web` and its server."""

import sys
import unittest

from pages import ROOT, SITE, run, site_port


class Commands(unittest.TestCase):
    def test_a_port_in_use_is_named(self):
        result = run(sys.executable, ROOT / "web/serve.py", SITE, str(site_port()), timeout=60)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"Cannot serve on port {site_port()}", result.stderr)

    def test_bad_options_are_refused(self):
        for options in ["--port"], ["--port", "x"], ["--port=65536"], ["--port="], ["--serve"]:
            result = run(ROOT / "scripts/run", "web", *options, timeout=60)
            self.assertEqual(result.returncode, 2, options)
            self.assertIn("Usage: scripts/run web", result.stderr)
