#!/bin/sh
# `scripts/run web`: builds the web site, and serves it on loopback.
set -eu
cd "$(dirname "$0")/../.."
. scripts/lib/common.sh

usage="Usage: scripts/run web [--port N] [--build-only]
  --port N      serve on http://127.0.0.1:N/ (8000); 0 takes any free port
  --build-only  leave the site in build/web, and do not serve it"

bad_usage() {
    say "$1"
    say "$usage"
    exit 2
}

port=8000
serve=true
while [ $# -gt 0 ]; do
    case $1 in
    --port=*) port=${1#*=} ;;
    --port)
        [ $# -gt 1 ] || bad_usage "--port needs a number."
        shift
        port=$1
        ;;
    --build-only) serve=false ;;
    --help | -h)
        echo "$usage"
        exit
        ;;
    *) bad_usage "There is no option $1." ;;
    esac
    shift
done
case $port in
'' | *[!0-9]* | ??????*) false ;;
*) [ "$port" -le 65535 ] ;;
esac || bad_usage "A port is a number from 0 to 65535, and \"$port\" is not."

need_build_tools
need clang lld python3 python3-jinja2 python3-markdown-it python3-pygments
configure build -DCMAKE_BUILD_TYPE=Release
cmake --build build --target web_page >&2
say "The site is in $PWD/build/web"
if $serve; then
    exec python3 web/serve.py build/web "$port"
fi
