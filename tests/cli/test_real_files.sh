# shellcheck shell=bash

# has_counts NAME PAIRS PAIRS_WITH_TOUCHING [slow]. Brute force on a slow file is left to
# `make slow-tests`, which sets HITGRID_SLOW.
has_counts() {
    [ -n "${HITGRID_DATA:-}" ] || skip 'HITGRID_DATA does not name the folder of real files'
    local file=$HITGRID_DATA/$1.csv methods=(classic quadtree)
    if [ -z "${4:-}" ] || [ -n "${HITGRID_SLOW:-}" ]; then
        methods+=(brute)
    fi
    for run in "$2" "$3 --touching"; do
        read -r count touching <<<"$run"
        local pairs=(hitgrid pairs "$file" ${touching:+"$touching"})
        prints "$count" "${pairs[@]}" --count
        "${pairs[@]}" >grid.csv
        prints $((count + 1)) grep -c , grid.csv
        "${pairs[@]}" --threads 2 | cmp - grid.csv
        for method in "${methods[@]}"; do
            "${pairs[@]}" --method "$method" | cmp - grid.csv
        done
    done
}

test_counts_of_level_platformer() {
    has_counts level_platformer 12 7546
}

test_counts_of_level_gridvania() {
    has_counts level_gridvania 522 38046
}

test_counts_of_level_aaaaxy() {
    has_counts level_aaaaxy 2558 132974 slow
}

test_counts_of_crowd_bottleneck() {
    has_counts crowd_bottleneck 91635 92123
}

test_counts_of_us_mixed() {
    has_counts us_mixed 132036 178736 slow
}

test_counts_of_coastlines() {
    has_counts coastlines 4354 83079 slow
}
