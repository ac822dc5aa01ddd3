#!/bin/sh
# Usage: run.sh [RUNNER] PROGRAM, where PROGRAM is the absolute path of a build of file_layer.c.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

folder='Спрайты é 船'
mkdir -p "$folder/タイル"
printf 'タイル\\🚀.tsx' >"$folder/карта.tmx"
printf tiles >"$folder/タイル/🚀.tsx"
printf kept >"$folder/geschützt"
printf "another's" >"$folder/nouveau é🚀.0.tmp"
: >"$folder/count"
chmod a-w "$folder/geschützt"
ln "$folder/карта.tmx" "$folder/hard link"

"$@" check "$folder"
for _ in 1 2 3 4; do
    "$@" count "$folder" &
done
wait

cd "$folder"
set -x
[ "$(head -c 3 'nouveau é🚀')" = new ]
[ "$(cat geschützt)" = kept ]
[ "$(cat ./*.tmp)" = "another's" ]
[ "$(wc -c <count)" -eq 40 ]
