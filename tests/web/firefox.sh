#!/bin/sh
# Usage: tests/web/firefox.sh [UNITTEST_ARGUMENT...]
# Builds the site, and runs its tests in Firefox. CI has time only for Chromium.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need firefox-esr python3-websocket
scripts/run web --build-only
GRAZE_BROWSER=firefox GRAZE_BUILD=$PWD/build exec /usr/bin/python3 -B -m unittest discover -s tests/web "$@"
