#!/bin/sh
# Plays the shoot-em-up in a real window, on a display of its own, with real key events.
set -eu
if [ "${2:-}" != inside ]; then
    exec xvfb-run --auto-servernum --server-args='-screen 0 800x600x24' sh "$0" "$1" inside
fi
# shellcheck source=tests/games/common.sh
. "$(dirname "$0")/common.sh"

# The X libraries keep memory until exit, and OpenGL in software is slow.
export ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0

# eventually COMMAND...
eventually() {
    for _ in $(seq 600); do
        ! "$@" || return 0
        sleep 0.1
    done
    fail "still false after a minute: $*"
}

# The game reports a changed file between two ticks, which shows that it has got that far.
# change_file REPORT TEXT
change_file() {
    before=$(grep -c "$1" log || true)
    printf '%s' "$2" >new.json
    mv new.json assets/ship.hitbox.json
    eventually reported_since "$1" "$before"
}
reported_since() {
    [ "$(grep -c "$1" log)" -gt "$2" ]
}
let_it_run() {
    change_file reloaded "$(cat "$assets/ship.hitbox.json")"
    change_file reloaded "$(cat "$assets/ship.hitbox.json")"
}

timeout 150 "$shmup" --assets assets --record played.txt >summary 2>log &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^shmup$')
xdotool mousemove --window "$window" 100 100 windowfocus "$window"
let_it_run

xdotool keydown z keydown Right keydown Shift_L
let_it_run
xdotool keyup z keyup Right keyup Shift_L key x key h key equal
let_it_run
change_file 'keeping the old' '{"version": 1, "hitbo'
xdotool key c key p
let_it_run
xdotool key Escape
wait $game

expect summary '^attract: 0$'
for buttons in RAB X H G W P; do
    expect played.txt "^[0-9]+ [A-Z]*$buttons"
done
same_state summary --replay played.txt
