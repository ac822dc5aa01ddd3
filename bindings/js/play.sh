#!/bin/sh
# Serves the example game on loopback, and prints its address. Arguments go to Vite.
set -eu
cd "$(dirname "$0")/../.."
. bindings/js/tools.sh
need_graze2d bindings/js/example
exec vite bindings/js/example --force --host 127.0.0.1 "$@"
