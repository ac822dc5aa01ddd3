#!/bin/sh
# Runs luacheck on all the Lua, and LuaLS on the source's types.
# Debian has no LuaLS. It is taken from the PATH, or else from conda-forge with micromamba.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need lua-check

luacheck -q --no-color --config bindings/lua/luacheckrc bindings/lua tests/lua

luals=$(command -v lua-language-server || echo build/lua/luals/bin/lua-language-server)
if [ ! -x "$luals" ]; then
    command -v micromamba >/dev/null || fail "This needs lua-language-server, or micromamba to install it."
    say "Installing lua-language-server in build/lua/luals"
    micromamba create -q -y -p "$PWD/build/lua/luals" -c conda-forge lua-language-server=3.17.1 >&2 ||
        fail "micromamba could not install it. Put lua-language-server on the PATH."
fi
report=$("$luals" --check="$PWD/bindings/lua" --configpath="$PWD/bindings/lua/luarc.json" \
    --logpath="$PWD/build/lua/luals-log" --metapath="$PWD/build/lua/luals-meta") || fail "$report"
