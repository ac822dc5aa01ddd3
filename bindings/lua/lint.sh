#!/bin/sh
# Runs luacheck on all the Lua, and flake8 and mypy on the generator.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need lua-check flake8 mypy

luacheck -q --no-color --config bindings/lua/luacheckrc bindings/lua tests/lua
flake8 --max-line-length 100 bindings/lua
MYPYPATH=bindings/common mypy --strict --cache-dir build/lua/mypy bindings/lua/generate.py
