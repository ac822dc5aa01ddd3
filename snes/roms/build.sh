#!/bin/sh
# Builds the ROMs of this folder into the folder given.
set -eu
roms=$(dirname "$0")
build=$roms/../build.sh
out=${1:?Usage: $0 FOLDER}

"$build" "$out/collision_demo.sfc" "$roms/collision_demo.c" "$roms/../../examples/arena/arena.c"
"$build" "$out/bullets.sfc" "$roms"/bullets/*.[cs] "$roms/text.c"
"$build" "$out/benchmark.sfc" "$roms"/benchmark/*.[cs] "$roms/text.c"
