#!/bin/sh
# The hills game as a program: its replays, and levels that have been edited.
set -eu
hills=$1
assets=$(cd "$(dirname "$0")/../../examples/hills/assets" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$assets" assets

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

hash_of() {
    "$hills" --headless "$@" | grep '^state hash: '
}

# The attract mode wins with no warning, and its recording plays back down to the picture.
"$hills" --headless --frames 1650 --record attract.txt --screenshot 1.png >summary 2>error
[ ! -s error ] || fail "a good run complained: $(cat error)"
grep -q '^won: 1$' summary || fail "the attract mode lost: $(cat summary)"
hash_of --replay attract.txt --screenshot 2.png >again
grep -qxFf again summary || fail "the recording ended in another state"
cmp 1.png 2.png

# The lift's speed is the level's to choose.
sed '/name="speed"/s/value="[^"]*"/value="20"/' "$assets/level.tmx" >assets/level.tmx
[ "$(hash_of --frames 800)" != "$(hash_of --frames 800 --assets assets)" ] || fail "speed unread"

# refused EDIT PATTERN
refused() {
    sed "$1" "$assets/level.tmx" >assets/level.tmx
    if "$hills" --headless --frames 1 --assets assets >summary 2>error; then
        fail "it played after $1"
    fi
    grep -q "level.tmx.*$2" error || fail "after $1: $(cat error)"
}

refused 's/name="see-saw"/name="plank"/' 'see-saw'
refused '/name="path"/d' 'refers to a polyline'
refused 's/type="sign"//' 'a sign to start at'
