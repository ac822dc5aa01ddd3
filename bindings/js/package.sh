#!/bin/sh
# Usage: sh bindings/js/package.sh OUT, from the root of the checkout. Makes the npm tarball.
set -eu
out=$1
js=$PWD/bindings/js
. bindings/js/tools.sh
need clang lld
need_npm_packages "$js"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package=$work/package
version=$(graze_version)
mkdir -p "$package/images"

scripts/amalgamate "$work"
for source in "$work/graze.c" "$js/glue.c"; do
    # shellcheck disable=SC2086 # one word for each flag
    clang --target=wasm32 -std=c99 -O3 -ffreestanding -ffp-contract=off -Iinclude ${WASM_CFLAGS-} \
        -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext \
        -c "$source" -o "$work/$(basename "$source" .c).o"
done

# The linker is run by itself, since clang would also run any wasm-opt that it found. With the stack
# first in memory, an overflow traps and overwrites nothing.
exports=$(grep -ohE 'wasm\.grzj?_\w+' "$js"/src/*.ts | LC_ALL=C sort -u | sed 's/wasm\./--export=/')
printf '%s\n' grzj_allocate grzj_release grzj_line >"$work/imports"
# shellcheck disable=SC2086 # one word for each export
wasm-ld --no-entry --import-memory --stack-first -z stack-size=262144 --strip-all \
    --compress-relocations --allow-undefined-file="$work/imports" $exports \
    "$work/graze.o" "$work/glue.o" -o "$work/graze.wasm"

esbuild "$js/src/index.ts" --bundle --format=esm --target=es2022 --log-level=warning \
    --alias:graze.wasm="$work/graze.wasm" --loader:.wasm=binary --minify --keep-names \
    --outfile="$package/graze2d.js"
tsc -p "$js" --noCheck --outDir "$package/types"

cp LICENSE "$package"
cp docs/javascript.md "$package/README.md"
cp docs/images/javascript.png "$package/images"
cp "$js/manifest.json" "$package/package.json"
cd "$package"
npm pkg set version="$version"
tarball=$(npm pack --loglevel=error)
rm -f "$out"/graze2d-*.tgz
mv "$tarball" "$out"
