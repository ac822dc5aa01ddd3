#!/bin/sh
# `scripts/bench --kernel wasm`: the same harness, workloads and plain loops, as wasm32 under Node.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh

need clang lld nodejs wasi-libc libclang-rt-dev-wasm32

out=build/benchmark-wasm
program=$out/bench.wasm

if [ ! -f $program ] || [ -n "$(find src include bench tests/support -newer $program)" ]; then
    say "Building $program"
    features='-std=c99 -msimd128 -mbulk-memory -mnontrapping-fptoint'
    sources=$(grep -LE '#include <(chipmunk|box2d)/' bench/*.c bench/wasm/*.c)
    scripts/amalgamate $out
    # Graze is compiled as the web page compiles it, and the peers at -O3.
    # shellcheck disable=SC2086 # lists of words
    {
        clang --target=wasm32 $features -O2 -ffreestanding -c $out/graze.c -o $out/graze.o
        clang --target=wasm32-wasi $features -O3 -Iinclude -Itests/support \
            $sources $out/graze.o -Wl,--stack-first,-z,stack-size=8388608 -o $program.part
    }
    mv $program.part $program
fi

# Without its baseline compiler, V8 optimises every function before the first is timed. Its fast
# calls into Node's WASI can start a garbage collection where none is allowed, and crash Node 20.
exec node --no-warnings --no-liftoff --no-turbo-fast-api-calls bench/wasm/main.mjs $program "$@"
