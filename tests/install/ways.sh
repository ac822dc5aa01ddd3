#!/bin/sh
# Usage: ways.sh WAY SOURCE_FOLDER BUILD_FOLDER
set -eux
source=$2
build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$source/tests/install/app" "$work"
cd "$work"

version=$(sed -n 's/^#define GRZ_VERSION "\(.*\)"/\1/p' "$source/include/graze/base.h")
strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
# The core compiles much sooner as one file. fetch_content builds it file by file.
unity='-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0'

core_works() {
    case $(uname -m) in
    x86_64) kernel=$(
        if grep -qw avx512_vbmi2 /proc/cpuinfo; then
            echo avx512
        elif grep -qw avx2 /proc/cpuinfo; then
            echo avx2
        else
            echo sse2
        fi
    ) ;;
    *) kernel='[a-z0-9]*' ;;
    esac
    "$1" | grep -x "$version $kernel 1"
}

loader_works() {
    "$1" | grep -x '1 solid'
}

build_app() {
    cmake -S app -B out -G Ninja "$@"
    cmake --build out
    core_works out/core
}

# An installed tree must work after it is moved.
use_installed() {
    mv "$1" moved
    build_app -DCMAKE_PREFIX_PATH="$work/moved"
    loader_works out/loader

    PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name graze.pc)")
    export PKG_CONFIG_PATH
    # shellcheck disable=SC2046 # one word for each flag
    cc app/core.c $(pkg-config --cflags --libs graze) -Wl,-rpath,"$PKG_CONFIG_PATH/.." -o core
    # shellcheck disable=SC2046
    cc app/loader.c $(pkg-config --cflags --libs graze-import) -Wl,-rpath,"$PKG_CONFIG_PATH/.." -o loader
    core_works ./core
    loader_works ./loader
    moved/bin/graze --version | grep -x "graze $version"
    test -s moved/share/man/man1/graze.1
}

# The symbols that a library gives must be the functions that its headers declare.
exports_match() {
    headers=$1
    shift
    cat "$headers"/*.h | grep -o '^GRZ_API [^(]*(' | grep -o 'grz_[a-z0-9_]*($' | tr -d '(' | sort >declared
    nm --defined-only "$@" | awk '{print $3}' | sort | diff declared -
}

case $1 in
fetch_content)
    mkdir origin
    for part in CMakeLists.txt LICENSE cmake include src import cli; do
        cp -R "$source/$part" origin
    done
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -q -m Graze
    # The core needs nothing but a C compiler.
    build_app -DURL="file://$work/origin" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_CXX_COMPILER=none
    test ! -e out/loader
    ;;
subdirectory)
    # shellcheck disable=SC2086 # one word for each option
    build_app -DFOLDER="$source" -DGRAZE_IMPORT=ON $unity
    loader_works out/loader
    ;;
static)
    cmake --install "$build" --prefix "$work/tree"
    # Private functions that cross files cannot hide in an archive, so they must not clash.
    find tree -name '*.a' -exec nm -g --defined-only {} + | awk 'NF == 3 && $3 !~ /^grzi?_/ {print; bad = 1} END {exit bad}'
    use_installed tree
    ;;
shared)
    # shellcheck disable=SC2086 # one word for each option
    cmake -S "$source" -B shared -G Ninja -DBUILD_SHARED_LIBS=ON -DGRAZE_EXAMPLES=OFF -DCMAKE_BUILD_TYPE=None $unity
    cmake --build shared
    cmake --install shared --prefix "$work/tree"
    exports_match "$source/include/graze" -D shared/src/libgraze.so
    exports_match "$source/import/include/graze" -D shared/import/libgraze_import.so
    rm -r shared
    use_installed tree
    ;;
deb)
    cpack --config "$build/CPackConfig.cmake" -B "$work/package"
    dpkg-deb -f package/graze_"$version"_*.deb Depends | grep libsdl2
    dpkg-deb -x package/graze_"$version"_*.deb root
    use_installed root/usr
    ;;
dropin)
    "$source/scripts/amalgamate" graze
    (cd graze && cc -c graze.c)
    cc -I. app/core.c graze/graze.o -o core
    core_works ./core
    # shellcheck disable=SC2086 # one word for each flag
    cc -std=c99 $strict -DGRZ_BUILDING_SHARED -DGRZ_NO_AVX2 -c graze/graze.c -o shared.o
    exports_match "$source/include/graze" -g shared.o
    cc -I. app/core.c shared.o -o baseline
    ./baseline | grep -Ex "$version (sse2|neon|portable) 1"
    # A game's build has no asserts, and its one variable is the answer of the CPU.
    nm graze/graze.o >symbols
    test "$(grep -cE 'invariant|validate|abort|__cpu_model| malloc$| free$' symbols)" = 0
    test "$(awk '$2 ~ /^[bBC]$/ && $3 != "grzi_cpu_level"' symbols)" = ''
    c++ -std=c++17 -I. app/columns.cpp -o columns
    ./columns
    # shellcheck disable=SC2086 # one word for each flag
    clang -std=c99 $strict -fsyntax-only graze/graze.c
    clang --driver-mode=cl /W4 /WX /Zs /clang:-ffreestanding -- graze/graze.c
    ;;
headers)
    for header in "$source"/include/graze/*.h "$source"/import/include/graze/*.h; do
        echo "#include <graze/${header##*/}>" >"${header##*/}.c"
    done
    for compiler in 'gcc -std=c99' 'gcc -std=c17' 'clang -std=c99' 'clang -std=c17' \
        'g++ -std=c++17 -x c++' 'clang++ -std=c++17 -x c++'; do
        # shellcheck disable=SC2086
        $compiler $strict -fsyntax-only -I"$source/include" -I"$source/import/include" ./*.h.c
    done
    for compiler in g++ clang++; do
        # shellcheck disable=SC2086
        $compiler -std=c++17 $strict -Wold-style-cast -D_GLIBCXX_ASSERTIONS -I"$source/include" \
            app/columns.cpp -o columns
        ./columns
    done
    ;;
*)
    exit 2
    ;;
esac
