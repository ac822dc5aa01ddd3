#!/bin/sh
# Builds release 1's SNES programs with today's snes/build.sh, with and without the assembly, and
# plays the game with the program given.
set -eu
play=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$(dirname "$0")"
build=../../../snes/build.sh

$build "$work/own_names.sfc" own_names.c
for flag in '' --no-asm; do
    $build ${flag:+"$flag"} "$work/game.sfc" game.c ../frozen/baked/cartridge.c
    "$play" "$work/game.sfc" | diff -u ../answers/rom.txt -
done
