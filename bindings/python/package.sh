#!/bin/sh
# Usage: sh bindings/python/package.sh OUT, from the checkout's root.
# Builds the source archive, and the wheel from that, which shows that the archive is whole.
set -eu
. scripts/lib/common.sh
need gcc libc6-dev python3-dev python3-build python3-setuptools python3-wheel

# setuptools leaves files beside the sources, so it works on a copy.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -cf - pyproject.toml setup.py MANIFEST.in LICENSE docs/python.md include src bindings/common \
    bindings/python | tar -xf - -C "$work"
sed -Ef bindings/common/readme.sed docs/python.md >"$work/docs/python.md"
if ! (cd "$work" && /usr/bin/python3 -m build --no-isolation >log 2>&1); then
    cat "$work/log" >&2
    fail "The Python package could not be built."
fi
rm -f "$1"/graze2d-*.whl "$1"/graze2d-*.tar.gz
mv "$work"/dist/* "$1"
