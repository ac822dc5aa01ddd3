# shellcheck shell=sh
# Sourced by a test whose argument is the shoot-em-up. It then runs in a scratch folder.
shmup=$1
assets=$(cd "$(dirname "$0")/../../examples/shmup/assets" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$assets" "$scratch/assets"
cd "$scratch" || exit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect FILE PATTERN
expect() {
    grep -Eq -- "$2" "$1" || fail "$1 lacks \"$2\": $(cat "$1")"
}

# same_state SUMMARY OPTION...: a headless run ends as the one with that summary did.
same_state() {
    summary=$1
    shift
    "$shmup" --headless "$@" >again
    expect again "^$(grep '^frames: [0-9]' "$summary")\$"
    expect again "^$(grep '^state hash: [0-9a-f]' "$summary")\$"
}
