#!/bin/sh
# Prints the table of docs/python.md. It builds the wheel if that is missing or out of date.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need python3-pygame python3-numpy

packages=${GRAZE_PACKAGES:-build/packages}
set -- "$packages"/graze2d-*.whl
if [ ! -f "$1" ] || [ -n "$(find include src bindings/common bindings/python -type f -newer "$1")" ]; then
    scripts/package python
fi
rm -rf build/python-bench
/usr/bin/python3 -m zipfile -e "$packages"/graze2d-*.whl build/python-bench
PYTHONPATH=build/python-bench PYGAME_HIDE_SUPPORT_PROMPT=1 \
    /usr/bin/python3 -B bindings/python/bench/bench.py
