#!/usr/bin/env bash
# Usage: same_bits.sh SETS COMMAND...
# Plays the scripted scene with each instruction set, method and several thread counts, and expects
# the one hash from all. At least SETS instruction sets must run.
set -euo pipefail

expected=$(cat "$(dirname "$0")/expected_hash.txt")
least_sets=$1
scene=("${@:2}")
unsupported=77

# check METHOD SIMD THREADS
check() {
    local hash status=0
    hash=$("${scene[@]}" "$@") || status=$?
    [ "$status" != "$unsupported" ] || return 1
    if [ "$status" != 0 ] || [ "${hash%$'\r'}" != "$expected" ]; then
        echo "FAILED: ${scene[*]} $*: status $status, hash '$hash', expected $expected" >&2
        echo "If the library's results were meant to change, run: make scene-hash" >&2
        exit 1
    fi
}

sets=0
for simd in 1 2 3 4 5; do
    if check 0 "$simd" 1; then
        sets=$((sets + 1))
    fi
done
if [ "$sets" -lt "$least_sets" ]; then
    echo "FAILED: ${scene[*]}: only $sets instruction sets ran" >&2
    exit 1
fi
for threads in 2 3 8; do
    check 0 0 "$threads"
done
for method in ${SCENE_METHODS:-1 2 3}; do
    check "$method" 0 2
done
