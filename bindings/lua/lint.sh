#!/bin/sh
# Runs luacheck on all the Lua, LuaLS on the source's types, and flake8 and mypy on the generator.
# Debian has no LuaLS. It is taken from the PATH, or else from conda-forge with micromamba.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need lua-check flake8 mypy

luacheck -q --no-color --config bindings/lua/luacheckrc bindings/lua tests/lua

luals=$(command -v lua-language-server || echo build/lua/luals/bin/lua-language-server)
if [ ! -x "$luals" ]; then
    command -v micromamba >/dev/null || fail "This needs lua-language-server, or micromamba to install it."
    say "Installing lua-language-server in build/lua/luals"
    micromamba create -q -y -p "$PWD/build/lua/luals" -c conda-forge lua-language-server=3.17.1 >&2
fi
report=$("$luals" --check="$PWD/bindings/lua" --configpath="$PWD/bindings/lua/luarc.json" \
    --logpath="$PWD/build/lua/luals-log" --metapath="$PWD/build/lua/luals-meta") || fail "$report"

flake8 --max-line-length 100 bindings/lua
MYPYPATH=bindings/common mypy --strict --cache-dir build/lua/mypy bindings/lua/generate.py
