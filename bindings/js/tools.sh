# shellcheck shell=sh
# What the scripts of this folder share. Source it from the root of the checkout.
. scripts/lib/common.sh

# need_npm_packages FOLDER: installs what its lock file pins, unless that is already there.
need_npm_packages() {
    command -v npm >/dev/null || need nodejs npm
    cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
    cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# need_graze2d FOLDER: unpacks the last tarball, or a new one, for the modules in FOLDER.
need_graze2d() {
    need_npm_packages bindings/js
    set -- "$1/node_modules/graze2d" "${GRAZE_PACKAGES:-build/packages}"
    [ -f "$(echo "$2"/graze2d-*.tgz)" ] || scripts/package js
    rm -rf "$1"
    mkdir -p "$1"
    tar -xzf "$2"/graze2d-*.tgz -C "$1" --strip-components=1
}

PATH=$PWD/bindings/js/node_modules/.bin:$PATH
