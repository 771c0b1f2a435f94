# shellcheck shell=bash

test_compare_has_a_row_for_each_method() {
    chain 600 | hitgrid compare - --threads 2 >table
    contains table 'boxes: 600, pairs: 598'
    for method in grid classic quadtree; do
        grep -Eq "^$method +[0-9.]+ +[0-9.]+x +[0-9]+ " table || fail "no row for $method"
    done
    grep -Eq '^brute .*x +179700 ' table || fail 'brute force must test every pair'
    contains table 'The 4 methods that ran found the same pairs'
}

test_compare_without_a_file_generates_a_swarm() {
    hitgrid compare --frame 3 >table
    grep -Eq 'swarm; boxes: 10000, frames: 1, pairs: [1-9]' table || fail "$(cat table)"
    contains table 'found the same pairs'
}

test_compare_leaves_out_brute_force_on_a_big_file() {
    chain 300000 | hitgrid compare - --time-limit 1 >table
    contains table 'pairs: 299000'
    grep -Eq '^brute +left out: ' table || fail "$(cat table)"
}
