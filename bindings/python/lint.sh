#!/bin/sh
# Runs flake8 on every Python file of the project, and mypy on all but the tests.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh
need git flake8 mypy python3-pygame python3-numpy python3-typeshed

files=$(git ls-files --cached --others --exclude-standard)
files=$(
    printf '%s\n' "$files" | grep -E '\.pyi?$'
    printf '%s\n' "$files" | grep -vE '\.[a-z]+$' | xargs grep -lI '^#!.*python'
)
printf '%s\n' "$files" | xargs /usr/bin/python3 -m flake8
/usr/bin/python3 -m flake8 --extend-exclude node_modules --select E501 --max-line-length 100 --filename '*.py,*.pyi' bindings

# One run cannot take two modules of one name, so run n gets the nth file of each name.
printf '%s\n' "$files" | grep -vE '^tests/|^bindings/python/graze2d/' |
    awk -F/ '{ n = ++seen[$NF]; runs[n] = runs[n] " " $0 } END { for (n in runs) print runs[n] }' |
    xargs -L 1 /usr/bin/python3 -m mypy --scripts-are-modules --no-error-summary bindings/python/graze2d
