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

# install_graze2d PACKAGES FOLDER: unpacks the tarball where the modules under FOLDER will find it.
install_graze2d() {
    rm -rf "$2/node_modules/graze2d"
    mkdir -p "$2/node_modules/graze2d"
    tar -xzf "$1"/graze2d-*.tgz -C "$2/node_modules/graze2d" --strip-components=1
}

PATH=$PWD/bindings/js/node_modules/.bin:$PATH
