#!/bin/sh
# What snes/build.sh and snes_screenshot do with good and bad arguments.
set -eu
screenshot=$1
roms=$2
build=$(cd "$(dirname "$0")/../../snes" && pwd)/build.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# refuses MESSAGE COMMAND...
refuses() {
    message=$1
    shift
    if output=$("$@" 2>&1) || ! printf %s "$output" | grep -q "$message"; then
        printf '%s\n' "Expected '$message' from: $*" "$output"
        exit 1
    fi
}

echo 'int main(void) { return 0; }' >good.c
echo 'int main(void) { return missing; }' >bad.c
"$build" a_name_that_is_too_long_for_a_title.sfc good.c
[ "$(wc -c <a_name_that_is_too_long_for_a_title.sfc)" -eq 32768 ]
grep -q 'A NAME THAT IS TOO LO' a_name_that_is_too_long_for_a_title.sfc
rm a_name*

refuses Usage "$build" good.c bad.c
refuses Usage "$build" game.sfc
refuses 'Undefined symbol' "$build" game.sfc bad.c
refuses 'neither C' "$build" game.sfc notes.txt
refuses 'cannot be opened' "$screenshot" game.sfc shot.png '1 -'
refuses 'not a ROM' "$screenshot" good.c shot.png '1 -'
refuses 'line 1' "$screenshot" "$roms/collision_demo.sfc" shot.png 'far left'
[ "$(echo *)" = 'bad.c good.c' ]

"$screenshot" "$roms/collision_demo.sfc" still.png '5 -'
"$screenshot" "$roms/collision_demo.sfc" moved.png '5 R'
refuses differ cmp still.png moved.png
