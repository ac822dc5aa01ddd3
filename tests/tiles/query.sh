#!/bin/sh
# The move and step queries of `graze query`. The argument is the command.
set -eu
graze=$1

# Fails unless the answer to the first argument holds the second.
expect() {
    answer=$(printf '%s\n' "$1" | "$graze" query --draw move_query.png) || true
    case $answer in
    *"$2"*) ;;
    *)
        printf '%s\n  gave %s\n  not  %s\n' "$1" "$answer" "$2"
        exit 1
        ;;
    esac
}

cases=$(dirname "$0")/../cases/move.jsonl
"$graze" query "$cases" >move_answers.jsonl
sed 's/.*"expect": \(.*\)}$/\1/' "$cases" | diff - move_answers.jsonl

box='"move": [0, 8, 8, 8], "tile_size": 16'
expect "{$box, \"by\": [16, 0], \"tiles\": [\".ab\"]}" '"at": [16, 4], "blocked": ["down"]'
expect "{$box, \"by\": [16, 0], \"tiles\": [\"..\", \"cd\"], \"stay_grounded\": true}" '[16, 16]'
expect "{$box, \"by\": [0, 9], \"tiles\": [\".\", \"-\"], \"drop_through\": true}" '[0, 17]'
expect "{$box, \"by\": [9, 0], \"tiles\": [\".#\", \"..\"], \"nudge\": 8}" '[9, 16]'
expect "{$box, \"by\": [99, 0], \"tiles\": [\".*#\"], \"touches\": true}" '[[1, 0], [2, 0]]'
expect "{$box, \"by\": [99, 0], \"tiles\": [\"#\"], \"origin\": [50, 0], \"open\": true}" '[42, 8]'
expect "{$box, \"by\": [9, 0], \"tiles\": [\".#\", \"..\"], \"nudge\": 8, \"nudge_sides\": [\"up\"]}" '[8, 8]'
expect "{$box, \"by\": [12, 1], \"tiles\": [\"._\"], \"step_up\": 8}" '[12, 0]'
disc='"tiles": [".#"], "tile_shapes": [{"cell": [1, 0], "circle": [8, 8, 5]}]'
expect "{$box, \"by\": [99, 0], $disc}" '[11, 8]'
expect "{\"step\": [0, 8, 8, 8], \"tile_size\": 16, \"by\": [11, 0], $disc}" '[11, 8]'
expect '{"step": [0, 0, 8, 8], "by": [9, 2], "tiles": [".#"], "tile_size": [16, 12]}' \
    '"at": [0, 2], "blocked": ["right"]'
expect '{"move": [5, 0, 8, 8], "by": [0, 0], "solids": [{"box": [0, 0, 10, 8], "by": [5, 0]}, {"box": [16, 0, 4, 8]}]}' \
    '"at": [8, 0], "blocked": [], "stuck": false, "crushed": true'

expect "{$box, \"by\": [0, 0], \"tiles\": []}" 'has no size'
expect "{$box, \"by\": [0, 0], \"tiles\": [\".x\"]}" 'row 1, column 2'
expect "{$box, \"by\": [0, 0]}" 'tiles'
expect "{$box, \"by\": [16385, 0], \"tiles\": [\".\"]}" 'move is past the limit'
expect "{$box, \"by\": [0, 0], \"tiles\": [\".\"], \"nudge\": true}" 'needs a number'
still="$box, \"by\": [0, 0], \"tiles\": [\".#\"]"
expect "{$still, \"nudge_sides\": [\"top\"]}" 'one or more of'
expect "{$still, \"step_up\": -1}" 'negative'
expect "{$still, \"tile_shapes\": 1}" 'an array of shapes'
expect "{$still, \"tile_shapes\": [{\"cell\": [2, 0], \"point\": [1, 1]}]}" 'within the tiles'
expect "{$still, \"tile_shapes\": [{\"cell\": [0, 0], \"point\": [1, 1]}]}" 'a cell of # - or *'
expect "{$still, \"tile_shapes\": [{\"cell\": [1, 0], \"point\": [17, 1]}]}" 'outside its tile'
expect '{"move": [0, 0, 1, 1], "by": [0, 0], "solids": [{"box": [1]}]}' 'a solid needs'
expect '{"move": [0, 0, 1, 1], "by": [0, 0], "solids": [], "open": false}' 'needs an array of strings'
expect '{"move": [0, 0, 1, 1], "by": [0, 0], "tiles": ["."]}' 'needs a number, or [width, height]'
expect '{"move": [0, 0, 1, 1], "by": [0, 0], "tiles": ["."], "tile_size": 0}' 'tile size is zero'
