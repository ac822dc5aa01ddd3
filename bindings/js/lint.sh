#!/bin/sh
# Runs ESLint on all the project's JavaScript and TypeScript, and tsc on each project below.
set -eu
cd "$(dirname "$0")/../.."
. bindings/js/tools.sh
need_npm_packages bindings/js

# Each is a folder with a tsconfig.json.
projects='bindings/js bindings/js/example'
for project in $projects; do
    tsc -p "$project" --noEmit
done
git ls-files -z --cached --others --exclude-standard -- '*.js' '*.mjs' '*.cjs' '*.ts' |
    xargs -0 eslint --config bindings/js/eslint.config.js --max-warnings 0
