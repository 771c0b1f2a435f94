#!/usr/bin/env bash
# Usage: run.sh PROGRAM SCRIPT FUNCTION
# Calls one test function in an empty folder, with the helpers below.
set -euo pipefail

program=$(realpath "$1")
project=$(realpath "$(dirname "$0")/../..")
# A sanitizer's verdict must not pass for one of the command's own refusals.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

hitgrid() {
    "$program" "$@"
}

in_project() {
    (cd "$project" && "$@")
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# write FILE LINE...
write() {
    printf '%s\n' "${@:2}" >"$1"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

# prints 'LINE LINE...' COMMAND...: it succeeds with these lines, and leaves the files out and err.
prints() {
    "${@:2}" >out 2>err || fail "${*:2}: status $?: $(cat err)"
    [ "$(paste -sd ' ' out)" = "$1" ] || fail "${*:2}: expected '$1', got '$(head out)'"
}

# refuses STATUS TEXT COMMAND...: it fails with this status and message, and prints no result.
refuses() {
    local status=0
    "${@:3}" >out 2>err || status=$?
    [ "$status" = "$1" ] || fail "${*:3}: status $status, not $1: $(cat err)"
    [ ! -s out ] || fail "${*:3}: printed $(head out)"
    contains err "$2"
}

# chain COUNT: boxes on a lattice 300 wide, each of which overlaps only the next in its row.
chain() {
    awk -v count="$1" 'BEGIN {
        print "x,y,w,h"
        for (i = 0; i < count; i++) print (i % 300) * 10 "," int(i / 300) * 10 ",12,8"
    }'
}

# shellcheck source=/dev/null
source "$2"
if [ -n "${HITGRID_DATA:-}" ]; then
    HITGRID_DATA=$(in_project realpath "$HITGRID_DATA")
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$3"
