#!/bin/sh
# Usage: tests/python/run.sh BUILD [PYTEST_ARGUMENT...]
# Builds the packages, installs the wheel outside the checkout, and tests it there.
set -eu
tests=$(cd "$(dirname "$0")" && pwd)
GRAZE_BUILD=$(cd "$1" && pwd)
shift
export GRAZE_BUILD GRAZE_PACKAGES="$GRAZE_BUILD/packages" PYTHONDONTWRITEBYTECODE=1
"$tests/../../scripts/package" python

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
/usr/bin/python3 -m venv --without-pip --system-site-packages venv
/usr/bin/python3 -m pip --python venv/bin/python -q install --no-index "$GRAZE_PACKAGES"/graze2d-*.whl
# Development mode fills freed memory, and checks the ends of each block.
venv/bin/python -X dev -m pytest -q -p no:cacheprovider --basetemp "$work/files" "$tests" "$@"
