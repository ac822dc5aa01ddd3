#!/bin/sh
# Builds a 32 KB SNES ROM from C and assembly files, with cc65 and the library in this folder.
# The addresses of its symbols go beside it, in a file that ends in .labels.
set -eu
library=$(dirname "$0")

usage() {
    cat >&2 <<USAGE
Usage: $0 [--no-asm] ROM.sfc SOURCE...
  --no-asm  use the portable C for the hot collision calls too
USAGE
    exit 2
}

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

hot=hot.s
defines=-DGRZ_SNES_ASM
if [ "${1-}" = --no-asm ]; then
    hot=hot.c
    defines=
    shift
fi

# The ending is required so that a forgotten name cannot overwrite a source file.
case ${1-} in *.sfc) rom=$1 && shift ;; *) usage ;; esac
[ $# -gt 0 ] || usage
command -v cc65 >/dev/null || fail "cc65 is not installed. On Debian: apt-get install cc65"

mkdir -p "$(dirname "$rom")"
work=$(mktemp -d "$rom.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# compile FOLDER SOURCE...: leaves their objects in a new FOLDER, numbered since names may repeat.
compile() {
    folder=$work/$1
    shift
    mkdir "$folder"
    number=100
    for source; do
        number=$((number + 1))
        object=$folder/$number-$(basename "$source")
        case $source in
        *.c)
            cc65 -t none --cpu 65sc02 -Oirs ${defines:+"$defines"} -I "$library/include" \
                -o "$object.s" "$source"
            ca65 -o "$object.o" "$object.s"
            ;;
        *.s) ca65 -I "$library/console" -o "$object.o" "$source" ;;
        *) fail "$source is neither C (.c) nor assembly (.s)." ;;
        esac
    done
}

# write_at OFFSET: puts standard input into the ROM.
write_at() {
    dd of="$work/rom" bs=1 seek="$(($1))" conv=notrunc 2>/dev/null
}

little_endian() {
    printf '%b' "$(printf '\\0%o\\0%o' $(($1 & 255)) $(($1 >> 8)))"
}

compile game "$library/console/start.s" "$@"
compile library "$library/src/$hot" "$library/src/circle.c" "$library/src/map.c" \
    "$library/src/rect.c" "$library/console/frame.s" "$library/console/ports.s" \
    "$library"/console/*.c
ar65 a "$work/graze.lib" "$work"/library/*.o
ld65 -C "$library/console/lorom.cfg" -Ln "$work/labels" -o "$work/rom" \
    "$work"/game/*.o "$work/graze.lib" none.lib

title=$(printf %s "$(basename "$rom" .sfc)" | LC_ALL=C tr '[:lower:]' '[:upper:]' |
    LC_ALL=C tr -c '[:alnum:]' ' ')
printf %.21s "$title" | write_at 0x7FC0

# Any checksum and its complement add the same to the sum as the pair that stands in for them.
sum=$(od -An -v -tu1 "$work/rom" | awk '{ for (i = 1; i <= NF; i++) s += $i } END { print s % 65536 }')
{ little_endian $((sum ^ 65535)) && little_endian "$sum"; } | write_at 0x7FDC

mv "$work/labels" "${rom%.sfc}.labels"
mv "$work/rom" "$rom"
