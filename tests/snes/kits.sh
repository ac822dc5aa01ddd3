#!/bin/sh
# graze.c and graze.h, alone in a game's folder, against stand-ins for the headers of two kits.
set -eu
compiler=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$here"/../../snes/include/snes/graze.[ch] "$here/kits/game.c" .

fail() {
    printf '%s\n' "$@"
    exit 1
}

# check KIT FILE_OF_TYPES [FLAG...]
check() {
    kit=$1
    types=$2
    shift 2
    cp -R "$here/kits/$kit" .
    set -- "$compiler" -std=c89 -Wall -Wextra -Wpedantic -Wconversion -Wno-long-long -I"$kit" "$@"
    "$@" -Werror -c graze.c game.c
    "$@" graze.o game.o -o game
    answers=$(./game)
    [ "$answers" = 'circles 101, map 70, bullets 11, step 1 to 0 2' ] || fail "$kit: $answers"

    # OpenSNES links even static functions with the game's names, and has collision calls of its own.
    names=$(nm -P graze.o | awk '$2 ~ /^[TtDdBbRr]$/ && $1 !~ /^(grzi_|\.)/ { print $1 }' |
        LC_ALL=C sort | xargs)
    [ "$names" = 'collideCircle collideCircleRect collideMap collideRectBullets collideRectMap rectStep' ] ||
        fail "$kit: graze.c defines $names"

    for change in 's16 signed char' 'u16 unsigned char' 'u32 unsigned short'; do
        name=${change%% *}
        sed "s/typedef .* $name;/typedef ${change#* } $name;/" "$here/kits/$kit/$types" >"$kit/$types"
        if said=$("$@" -c graze.c 2>&1) ||
            ! printf %s "$said" | grep -q "error.*${name}_must_have_${name#?}_bits"; then
            fail "$kit: a short $name was not refused by name." "$said"
        fi
    done
}

check opensnes snes/types.h
check pvsneslib snes/snestypes.h -D__TINYC__ -D__65816__
