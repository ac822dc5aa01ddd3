# shellcheck shell=sh
# What the scripts share. Source it from the root of the checkout.

# shellcheck disable=SC2034 # for the scripts that source this
jobs=$(getconf _NPROCESSORS_ONLN)

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "$*"
    exit 1
}

graze_version() {
    sed -n 's/^#define GRZ_VERSION "\(.*\)"/\1/p' include/graze/base.h
}

# need PACKAGE...: installs those that are missing on Debian or Ubuntu; elsewhere, lists them.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This step needs your system's equivalents of these Debian packages: $*"
        return
    fi
    for package; do
        shift
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0

    say "Installing the missing packages: $*"
    as_root apt-get -qq update >&2 || say "The package lists could not be refreshed."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 \
        --no-install-recommends install "$@" >&2 ||
        fail "They could not be installed. As root, run: apt-get install $*"
}

# conda_program NAME VERSION: prints the path of a program that Debian lacks. Unless it is on the
# PATH, micromamba installs it in build/ from conda-forge.
conda_program() {
    command -v "$1" && return
    prefix=$PWD/build/conda/$1-$2
    if [ ! -x "$prefix/bin/$1" ]; then
        command -v micromamba >/dev/null || fail "This needs $1 on the PATH, or micromamba to install it."
        say "Installing $1 in $prefix"
        micromamba create -q -y -p "$prefix" -c conda-forge "$1=$2" >&2 ||
            fail "micromamba could not install it. Put $1 on the PATH."
    fi
    echo "$prefix/bin/$1"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

need_quick_tools() {
    need gcc libc6-dev cmake make libcmocka-dev
}

# This and the next take further packages, to install in the same run of apt.
need_build_tools() {
    need gcc libc6-dev cmake ninja-build pkg-config libsdl2-dev \
        libpng-dev zlib1g-dev libzstd-dev libexpat1-dev libjansson-dev "$@"
}

# Each folder of tests lists the Debian packages that it needs.
need_test_tools() {
    # shellcheck disable=SC2046 # one word for each package
    need_build_tools libcmocka-dev $(sort -u tests/*/packages.txt) "$@"
}

need_lint_tools() {
    need_test_tools git jq clang-format clang-tidy shellcheck g++ libchipmunk-dev libbox2d-dev
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    folder=$1
    shift
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
}
