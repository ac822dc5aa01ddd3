#!/bin/sh
# Builds the tarball, installs it in an empty project outside the checkout, and runs the tests there.
# Usage: run.sh [NAME...], for some of the files NAME.test.js. CMakeLists.txt sets the environment.
set -eu
cd "$GRAZE_SOURCE"
scripts/package js
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

echo '{"type": "module"}' >package.json
npm install --offline --no-audit --no-fund --loglevel=error "$GRAZE_PACKAGES"/graze2d-*.tgz
js=$GRAZE_SOURCE/bindings/js
ln -s "$js/node_modules/phaser" "$js/node_modules/vite" node_modules
cp -R "$GRAZE_SOURCE"/tests/js/*.js "$GRAZE_SOURCE/tests/js/pages" .
mkdir example
cp -R "$js/example/index.html" "$js/example/main.ts" "$js/example/public" example

[ $# -gt 0 ] || set -- same api safety garbage package browser
for name; do
    # With the optimiser on the main thread, what it makes does not depend on the machine's load.
    node --expose-gc --no-concurrent-recompilation "$name.test.js"
done
