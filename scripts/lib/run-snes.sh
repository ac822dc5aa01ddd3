#!/bin/sh
# `scripts/run snes [ROM]`: builds the ROMs and plays one in RetroArch. With no display, it plays
# a few seconds and writes a PNG. ROM is collision_demo (the default), bullets or benchmark.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh

name=${1:-collision_demo}
rom=build/snes/$name.sfc
scripts/rom
[ -f "$rom" ] || fail "There is no ROM named $name. Try collision_demo, bullets or benchmark."
need libretro-bsnes-mercury-balanced

if [ -z "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
    need_build_tools
    need retroarch-dev
    configure build -DCMAKE_BUILD_TYPE=Release
    cmake --build build --target snes_screenshot >&2
    build/snes_screenshot "$rom" "build/snes/$name.png" "$(printf '20 L\n18 U\n60 -')"
    say "There is no display, so here is a picture: build/snes/$name.png"
    exit
fi

need retroarch
set -- /usr/lib/*/libretro/bsnes_mercury_balanced_libretro.so
[ -f "$1" ] || fail "The bsnes core is not installed. Open $rom in any SNES emulator."
say "The arrow keys are the D-pad, Z is the B button, and Esc twice quits."
exec retroarch --libretro "$1" "$rom"
