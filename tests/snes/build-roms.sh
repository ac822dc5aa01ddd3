#!/bin/sh
# Builds every ROM that the tests play, into the folder given.
set -eu
out=$1
cd "$(dirname "$0")"
snes=../../snes

$snes/roms/build.sh "$out"
$snes/build.sh "$out/exam_asm.sfc" roms/examinee.c roms/exam.c
$snes/build.sh --no-asm "$out/exam_c.sfc" roms/examinee.c roms/exam.c
$snes/build.sh "$out/puppet.sfc" roms/puppet.c
$snes/build.sh "$out/pad.sfc" roms/pad.c roms/port.s

# The manual's example, with a space in its path as a user's may have.
mkdir -p "$out/my game"
awk '/^```/ { inside = $0 == "```c"; next } inside' ../../docs/snes.md >"$out/my game/main.c"
$snes/build.sh "$out/manual.sfc" "$out/my game/main.c"
