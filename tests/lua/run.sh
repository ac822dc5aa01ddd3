#!/bin/sh
# Usage: run.sh PART BUILD_FOLDER GRAZE SCENARIO LEVEL_POINTS
# Builds the package, or tests a copy of it outside the checkout.
set -eu
part=$1 packages=$2/packages graze=$3 scenario=$4 level_points=$5
tests=$(cd "$(dirname "$0")" && pwd)
root=$tests/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HOME="$work" XDG_DATA_HOME="$work/data" XDG_RUNTIME_DIR="$work" QT_QPA_PLATFORM=offscreen
export LUA_PATH="$tests/?.lua;;" LIBGL_ALWAYS_SOFTWARE=1

# game FOLDER: the example with Graze in it.
game() {
    cp -R "$root/bindings/lua/example" "$1"
    cp -R "$packages/lua/graze.lua" "$packages/lua/graze" "$1"
}

# export_map TMX LUA
export_map() {
    tiled --embed-tilesets --export-map lua "$1" "$2"
}

# first_hit MODULE: Lua that uses both modules.
first_hit() {
    echo "local graze, bump = require '$1', require '$1.bump'"
    echo 'assert(graze.overlap(graze.circle(0, 0, 2), graze.box(1, 1, 4, 4)))'
    echo 'assert(bump.newWorld():countItems() == 0) os.exit(0)'
}

test_package() {
    # The DLL is only built here, and never run.
    GRAZE_PACKAGES=$packages WINDOWS_CFLAGS=-O0 "$root/scripts/package" lua
    x86_64-w64-mingw32-objdump -p "$packages/lua/graze/native/graze-Windows-x64.dll" >dll.txt
    for name in grz_overlap grzb_pool_spawn grzl_project; do grep -q "] $name\$" dll.txt; done
    [ "$(grep 'DLL Name' dll.txt | grep -cviE 'kernel32|msvcrt')" = 0 ]
    [ "$(grep -cF '](' "$packages/lua/graze/README.md")" = 0 ]
}

test_luajit() {
    cp -R "$packages/lua" copy
    cd copy
    "$scenario" >scenario.txt
    luajit "$tests/test_scenario.lua" scenario.txt
    luajit "$tests/test_cases.lua" "$root/tests/cases"
    for name in api safety closing bump compiles; do luajit "$tests/test_$name.lua"; done
    # See check.each. dkjson loops with `pairs` only to encode, which Graze never asks of it.
    for file in graze.lua graze/*.lua; do
        [ "$file" = graze/dkjson.lua ] || luajit -bl "$file"
    done >bytecode.txt
    [ "$(grep -oE 'ITER[CN]' bytecode.txt | sort -u)" = ITERC ]

    cd "$work"
    mv copy lib
    first_hit lib.graze | luajit -
    # On a platform with no library, the command in the error makes one.
    rm lib/graze/native/*.so
    command=$(first_hit lib.graze | luajit - 2>&1 | sed -n 's/^  \(cc .*\)/\1 -O0/p')
    (cd lib/graze/native && sh -c "$command")
    first_hit lib.graze | luajit -
}

test_rock() {
    cp -R "$packages/lua" source
    (cd source && luarocks --lua-version 5.1 make --tree "$work/tree" CFLAGS='-O0 -fPIC')
    rm -r source
    cp "$root/bindings/lua/example/level.lua" .
    eval "$(luarocks --lua-version 5.1 path --tree "$work/tree")"
    first_hit graze | luajit -
    luajit "$tests/test_page.lua" "$packages/lua/graze/README.md"
}

test_love() {
    game runner
    cp "$tests/in_love.lua" runner/main.lua
    cp "$root"/examples/shmup/assets/ship.* runner
    for map in import/fixtures/cave import/fixtures/encodings lua/far ../examples/hills/assets/level \
        ../examples/platformer/assets/level; do
        export_map "$root/tests/$map.tmx" "$(basename "$map").lua"
        "$level_points" "$root/tests/$map.tmx" >points.txt
        love runner "$tests/test_level.lua" "$(basename "$map").lua" points.txt
    done
    for file in "$root"/examples/shmup/assets/*.hitbox.json "$root"/tests/release1/frozen/files/s*.hitbox.json; do
        "$graze" inspect --json "${file%.hitbox.json}.png"
    done >sprites.jsonl
    love runner "$tests/test_files.lua" cave.lua sprites.jsonl
    love runner "$tests/test_page.lua" "$packages/lua/graze/README.md"

    game played
    mv played/main.lua played/game.lua
    cp "$tests/play.lua" played/main.lua
    love played "$packages/../lua.png" | tee status.txt
    grep -qE '^[1-6] gems to go +hit [1-9].* [2-9][0-9]{3} bullets$' status.txt
    [ -z "$(find data -name '*.so')" ]

    mkdir -p packed/lib
    cp -R played/graze.lua played/graze played/conf.lua packed/lib
    mv packed/lib/conf.lua packed
    { echo 'function love.errorhandler(why) print(why) os.exit(1) end' && first_hit lib.graze; } >packed/main.lua
    (cd packed && zip -qr1 ../packed.love .)
    love packed.love
    # A copy that was cut short is made again.
    truncate -s 999 data/love/graze-gems/*.so
    love packed.love
    cmp data/love/graze-gems/"$(sha1sum <played/graze/native/graze-Linux-x64.so | cut -c1-40)"-*.so \
        played/graze/native/graze-Linux-x64.so
    cat "$(command -v love)" packed.love >fused
    chmod +x fused
    ./fused
    ls data/graze-gems/*.so
}

"test_$part"
