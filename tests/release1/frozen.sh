#!/bin/sh
# Checks that the frozen files are untouched, and that the programs call every function in them.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C

find frozen -type f | sort | xargs cksum | diff -u frozen.cksum -

functions() {
    sed -n 's/^GRZ_API [^(]*\(grz_[a-z_]*\)(.*/\1/p' "$@"
}

status=0
for function in $(functions frozen/include/graze/*.h); do
    if ! grep -q "^$function " answers/calls.txt && ! grep -q "$function(" loaded.c; then
        echo "Nothing calls $function." >&2
        status=1
    fi
done
exit $status
