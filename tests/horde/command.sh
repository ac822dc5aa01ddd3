#!/bin/sh
# The horde as a program: it plays itself the same way twice, and a recording ends as its run did.
set -eu
horde=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# play NAME OPTION...: leaves the last frame in NAME.png, and the summary without its time in NAME.
play() {
    name=$1
    shift
    "$horde" --headless --screenshot "$name.png" "$@" >summary 2>error
    cmp /dev/null error
    grep -v '^collision time: ' summary >"$name"
}

play first --frames 40 --record attract.txt
grep -qx 'enemies: 10000' first
play again --replay attract.txt
cmp first again
cmp first.png again.png

# The hitbox view changes the picture alone.
play outlined --frames 40 --hitboxes
cmp first outlined
if cmp -s first.png outlined.png; then
    exit 1
fi

# A button takes over from the pilot, in a new game, and so does a restart.
printf 'attract\n3 -\n2 R\n1 U\n1 N\n' | "$horde" --headless --replay /dev/stdin --trace >numbers
printf '%s 1000 0\n' '640 448' '641 448' '643 448' '641 448' '643 448' '643 446' '640 448' |
    cmp - numbers
