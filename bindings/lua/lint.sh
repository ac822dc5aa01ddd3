#!/bin/sh
# Runs luacheck on all the Lua, and LuaLS on the source's types.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need lua-check

luacheck -q --no-color --config bindings/lua/luacheckrc bindings/lua tests/lua

luals=$(conda_program lua-language-server 3.17.1)
report=$("$luals" --check="$PWD/bindings/lua" --configpath="$PWD/bindings/lua/luarc.json" \
    --logpath="$PWD/build/lua/luals-log" --metapath="$PWD/build/lua/luals-meta") || fail "$report"
