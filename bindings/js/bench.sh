#!/bin/sh
# Prints the table of docs/javascript.md.
set -eu
cd "$(dirname "$0")/../.."
. bindings/js/tools.sh
need chromium
need_npm_packages bindings/js/bench
need_graze2d bindings/js/bench
node bindings/js/bench/main.js
