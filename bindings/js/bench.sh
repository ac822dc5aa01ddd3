#!/bin/sh
# Prints the table of docs/javascript.md. It measures the tarball that scripts/package made last, and
# makes one if there is none.
set -eu
cd "$(dirname "$0")/../.."
. bindings/js/tools.sh
packages=${GRAZE_PACKAGES:-build/packages}
need chromium
need_npm_packages bindings/js
need_npm_packages bindings/js/bench
set -- "$packages"/graze2d-*.tgz
[ -f "$1" ] || scripts/package js
install_graze2d "$packages" bindings/js/bench
node bindings/js/bench/main.js
