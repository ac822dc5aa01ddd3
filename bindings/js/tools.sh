# shellcheck shell=sh
# What the scripts of this folder share. Source it from the root of the checkout.
. scripts/lib/common.sh

is_installed() {
    cmp -s "$1/package-lock.json" "$1/node_modules/.installed"
}

# need_npm_packages FOLDER: installs what its lock file pins, unless that is already there.
need_npm_packages() {
    # Debian's npm is not in packages.txt, since it conflicts with a Node that brings its own.
    command -v npm >/dev/null || need nodejs npm
    is_installed "$1" && return
    # Aside, since the linter and the tests may both be here at once.
    mkdir -p build
    fresh=$(mktemp -d build/npm.XXXXXX)
    cp "$1/package.json" "$1/package-lock.json" "$fresh"
    (cd "$fresh" && npm ci --engine-strict --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
    cp "$1/package-lock.json" "$fresh/node_modules/.installed"
    if ! is_installed "$1"; then
        rm -rf "$1/node_modules"
        mv "$fresh/node_modules" "$1"
    fi
    rm -rf "$fresh"
}

# need_graze2d FOLDER: builds the package, and unpacks it for the modules in FOLDER.
need_graze2d() {
    scripts/package js
    set -- "$1/node_modules/graze2d" "${GRAZE_PACKAGES:-build/packages}"
    rm -rf "$1"
    mkdir -p "$1"
    tar -xzf "$2"/graze2d-*.tgz -C "$1" --strip-components=1
}

PATH=$PWD/bindings/js/node_modules/.bin:$PATH
