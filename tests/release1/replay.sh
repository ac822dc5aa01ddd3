#!/bin/sh
# Usage: replay.sh NAME PROGRAM
# Plays release 1's replay of a game to the recorded trace and summaries.
set -eu
here=$(dirname "$0")
replay=$here/frozen/games/$1.replay
answers=$here/answers/$1
game=$2

# Release 1's breakout has no trace, so it has a summary every 500 frames.
if [ "$1" != breakout ]; then
    sh "$here/prints.sh" "$answers.trace" "$game" --headless --replay "$replay" --trace
fi

# A summary also has lines that vary, and may gain more. Only the recorded names count.
names=$(cut -d : -f 1 "$answers.summary" | sort -u | paste -s -d '|' -)
sed -n 's/^frames: //p' "$answers.summary" | while read -r frames; do
    "$game" --headless --replay "$replay" --frames "$frames" | grep -E "^($names):"
done | diff -u "$answers.summary" -
