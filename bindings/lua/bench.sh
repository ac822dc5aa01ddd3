#!/bin/sh
# Usage: sh bindings/lua/bench.sh [PATH_OF_BUMP.LUA]
# Prints the table of docs/lua.md. Without a copy of bump.lua, its columns are left out.
set -eu
[ $# -eq 0 ] || set -- "$(realpath "$1")"
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need luajit

GRAZE_LUA_PLATFORMS=Linux GRAZE_PACKAGES=build/lua/bench scripts/package lua
LUA_PATH='build/lua/bench/lua/?.lua' luajit bindings/lua/bench/bench.lua "$@"
