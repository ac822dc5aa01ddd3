#!/bin/sh
# Usage: prints.sh ANSWERS PROGRAM [ARGUMENT...]
# Fails unless the program, run in an empty folder, succeeds and prints exactly those answers.
set -eu
answers=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$@" >printed
diff -u "$answers" printed
