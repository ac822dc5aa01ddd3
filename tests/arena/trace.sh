#!/bin/sh
# --trace prints "x y flags" after each frame, and nothing else.
set -eu
arena=$1
replay=$(mktemp)
trap 'rm "$replay"' EXIT

[ "$("$arena" --headless --trace --frames 2)" = '120 112 0
120 112 0' ]

printf '20 L\n17 U\n' >"$replay"
trace=$("$arena" --headless --trace --replay "$replay")
[ "$(echo "$trace" | wc -l)" -eq 37 ]
[ "$(echo "$trace" | sed -n '1p; 36,37p')" = '118 112 0
80 80 0
80 78 1' ]
