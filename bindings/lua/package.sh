#!/bin/sh
# Usage: scripts/package lua
# Makes OUT/lua: the files to copy into a game, and a rockspec. CFLAGS are for the Linux library and
# WINDOWS_CFLAGS for the DLL, both -O2 by default. GRAZE_LUA_PLATFORMS may name just one of the two.
set -eu
. scripts/lib/common.sh
platforms=${GRAZE_LUA_PLATFORMS:-Linux Windows}
need gcc libc6-dev lua-dkjson

out=$1/lua.part
native=$out/graze/native
cache=$PWD/build/lua
version=$(graze_version)
rm -rf "$out"
mkdir -p "$native" "$cache"

cp -R bindings/lua/graze.lua bindings/lua/graze "$out"
cp LICENSE "$out/graze"
sed -Ef bindings/common/readme.sed docs/lua.md >"$out/graze/README.md"
# dkjson's licence is at the top of its file.
cp -L /usr/share/lua/5.1/dkjson.lua "$out/graze"
modules=$(cd "$out" && printf '%s\n' graze/*.lua | sed 's|graze/\(.*\).lua|["graze.\1"] = "&",|' | tr '\n' ' ')
sed "s/@VERSION@/$version/; s|@MODULES@|$modules|" bindings/lua/graze.rockspec.in \
    >"$out/graze-$version-1.rockspec"

scripts/amalgamate "$native"
{
    echo '#include "graze.h"'
    grep -hvE '^#include ("|<graze/)' bindings/common/pool.h bindings/common/pool.c \
        bindings/lua/native/native.h bindings/lua/native/*.c
} >"$native/binding.c"

# library FILE COMPILER [FLAG...]. The core is slow to compile, so its object is kept by checksum.
library() {
    file=$1
    shift
    set -- "$@" -std=c99 -DGRZ_BUILDING_SHARED
    sum=$({ echo "$@" && "$1" --version && cat "$native/graze.h" "$native/graze.c"; } | cksum)
    core=$cache/${sum% *}.o
    if [ ! -f "$core" ]; then
        "$@" -c "$native/graze.c" -o "$core.$$"
        mv "$core.$$" "$core"
    fi
    "$@" -shared -s "$core" "$native/binding.c" -o "$native/$file"
}

for platform in $platforms; do
    # shellcheck disable=SC2086 # one word for each flag
    case $platform in
    Linux)
        [ "$(uname -sm)" = "Linux x86_64" ] || fail "The Lua folder is built on x86-64 Linux."
        library graze-Linux-x64.so gcc ${CFLAGS:--O2} -fPIC -fvisibility=hidden
        ;;
    Windows)
        need gcc-mingw-w64-x86-64-win32
        library graze-Windows-x64.dll x86_64-w64-mingw32-gcc ${WINDOWS_CFLAGS:--O2} -static-libgcc
        ;;
    *) fail "GRAZE_LUA_PLATFORMS takes Linux and Windows, not '$platform'." ;;
    esac
done

rm -rf "$1/lua"
mv "$out" "$1/lua"
