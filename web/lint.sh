#!/bin/sh
# Checks the JSDoc types of the site's scripts. The bindings' linters read the rest of web/.
set -eu
cd "$(dirname "$0")/.."
. bindings/js/tools.sh
need_npm_packages bindings/js
tsc -p web
