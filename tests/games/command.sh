#!/bin/sh
# The flags that every game shares, tried on the shoot-em-up.
set -eu
# shellcheck source=tests/games/common.sh
. "$(dirname "$0")/common.sh"

# refused PATTERN OPTION...
refused() {
    pattern=$1
    shift
    status=0
    "$shmup" "$@" >out 2>error || status=$?
    [ $status -eq 1 ] || [ $status -eq 2 ] || fail "status $status from: $*"
    [ ! -s out ] || fail "output from: $*"
    expect error "$pattern"
}

"$shmup" --help >help
expect help '--replay FILE'

# The attract mode is the same twice, down to the picture, and so is a recording of it.
"$shmup" --headless --frames 700 --screenshot 1.png --record attract.txt >first 2>error
[ ! -s error ] || fail "a good run complained: $(cat error)"
expect first '^kernel: (avx512|avx2|sse2|neon|portable)$'
expect first '^collision time: [0-9.]+ us per tick$'
same_state first --frames=700 --screenshot 2.png
cmp 1.png 2.png
same_state first --replay attract.txt

# With --hitboxes a death freezes the game, so the recording must hold that flag.
printf '30 RU\n100 LA\n' >moves.txt
"$shmup" --headless --hitboxes --replay moves.txt --record frozen.txt >frozen
expect frozen '^frames: 130$'
expect frozen '^lives: 3$'
same_state frozen --replay frozen.txt
"$shmup" --headless --replay moves.txt --record copy.txt --frames 1000 >plain
expect plain '^lives: 2$'

# A recording names its game. Another game's is refused, and one with no name is played.
echo '# graze-game: shmup' | cat - moves.txt >named.txt
cmp named.txt copy.txt
sed s/shmup/arena/ named.txt >other.txt
refused 'other.txt: line 1: this is a replay of arena, not of shmup$' --headless --replay other.txt

printf '2 R\n1 UB\n' | "$shmup" --headless --replay /dev/stdin --trace >numbers
printf '324 410 3 0\n328 410 3 0\n328 408 3 0\n' | cmp - numbers

refused 'no option "--fast"' --fast
refused '--frames needs a value' --headless --frames
refused 'whole number.*"-5"' --headless --frames -5
refused 'whole number' --headless --frames 99999999999999999999
refused 'takes no value' --headless=1
refused 'cannot read none.txt' --headless --replay none.txt
refused 'cannot read assets' --headless --replay assets
refused 'cannot write none/a.png' --headless --screenshot none/a.png
refused 'not a regular file' --headless --record assets

# A run that fails leaves an older recording as it was, and nothing beside it.
printf '1 R\n\n5 Q\n' >bad.txt
refused 'bad.txt: line 3: only letters' --headless --replay bad.txt --record copy.txt
cmp named.txt copy.txt
[ -z "$(find . -name '*.tmp')" ] || fail "a temporary file was left"

head -c 300 "$assets/boss.png" >assets/boss.png
refused 'assets/boss.png' --headless --assets assets
rm assets/ship.hitbox.json
refused 'assets/ship.png: it has no hitbox' --headless --assets assets
rm assets/ship.png
refused 'assets/ship.png.*no such file' --headless --assets assets
