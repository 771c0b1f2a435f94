# shellcheck shell=bash
# shellcheck source=tests/demo/swarm.sh
source "$(dirname "${BASH_SOURCE[0]}")/swarm.sh"

# headless FLAG...: leaves the figures in the file out, and prints the hash.
headless() {
    hitgrid --headless "$@" >out 2>err || fail "$*: status $?: $(cat err)"
    tail -n 1 out | grep -Ex 'state [0-9a-f]{16}' || fail "$*: no state at the end: $(cat out)"
}

# distinct COUNT FILE
distinct() {
    [ "$(sort -u "$2" | wc -l)" = "$1" ] || fail "expected $1 distinct $2: $(cat "$2")"
}

every_method_agrees() {
    rm -f hashes box_tests
    for method in grid classic quadtree brute; do
        headless "$@" --method $method >>hashes
        figure_is method $method
        figure 'box tests' >>box_tests
    done
    distinct 1 hashes
    [ "$(sort -u box_tests | wc -l)" -gt 1 ] || fail 'the methods all searched alike'
}

test_every_method_plays_the_same_shooter() {
    every_method_agrees --scene shooter --frames 1500
    every_method_agrees --scene shooter --frames 150 --count 1000
}

test_every_method_plays_the_same_stress() {
    every_method_agrees --scene stress --frames 300
    every_method_agrees --scene stress --frames 5 --count 3000
    figure_is bodies 3000
    at_least 300 pairs touching
}

test_every_method_plays_the_same_platformer() {
    every_method_agrees --scene platformer --frames 1500
}

test_the_hash_tells_scenes_frames_and_counts_apart() {
    for scene in shooter stress platformer; do
        headless --scene $scene --frames 60
        headless --scene $scene --frames 61
        headless --scene $scene --frames 60 --count 1
    done >hashes
    distinct 9 hashes
}

test_the_shooter_plays_itself() {
    headless --scene shooter --frames 7200 >/dev/null
    at_least 200 kills shot blasted
    at_least 1 pickups bites bombs bosses defeats
}

test_the_platformer_plays_itself_to_the_goal() {
    headless --scene platformer --frames 3600 >/dev/null
    at_least 10 coins 'slope ticks'
    at_least 2 rides jumps
    at_least 1 springs laps
}

test_screenshots_need_no_display_and_leave_the_game_alone() {
    for scene in shooter stress platformer; do
        {
            headless --scene $scene --frames 100
            headless --scene $scene --frames 100 --screenshot $scene.png
            headless --scene $scene --frames 100 --screenshot overlaid.png --overlay
        } >hashes
        distinct 1 hashes
        is_screenshot $scene.png
        is_screenshot overlaid.png
    done
    headless --scene stress --frames 2 --count 50000 --overlay --screenshot far.png >/dev/null
    is_screenshot far.png
}

fails_to_save() {
    local status=0
    hitgrid --headless --frames 1 --screenshot "$1" >out 2>err || status=$?
    [ $status = 1 ] || fail "$1: status $status"
    contains err 'cannot write'
    contains err "$1"
}

test_a_failed_screenshot_is_an_error_and_loses_nothing() {
    fails_to_save missing/shot.png
    fails_to_save .
    write old.png precious
    (ulimit -f 4 && fails_to_save old.png)
    contains old.png precious
}

test_a_hopeless_method_is_refused() {
    refuses 1 'brute is too slow for 1,000,000 bodies' \
        hitgrid --headless --scene stress --count 1000000 --method brute
}

test_with_no_display_it_runs_headless_and_ends() {
    SDL_VIDEODRIVER=dummy hitgrid >out 2>err
    contains err 'no display'
    figure_is frames 600
}

misused() {
    refuses 2 "$1" hitgrid "${@:2}"
    contains err 'Usage: hitgrid-swarm'
}

test_bad_flags_get_the_usage() {
    misused wings --wings
    misused frames --frames
    misused 'no scene "pong"' --scene pong
    misused 'no method "fast"' --method fast
    misused '"stress" is not an option' stress
    misused "file's name" --screenshot ''
    misused 'takes no settings' --capacity --method brute
    for number in 0 -1 1.5 1e3 ten 5x '' ' 5' 4294967297 99999999999999999999999; do
        misused '--frames takes a whole number' --headless --frames "$number"
        misused '--count takes a whole number' --headless --count "$number"
    done
    misused 'from 1 to 1000000,' --count 1000001 --scene stress
    misused 'from 1 to 20000,' --count 20001
    hitgrid --help >out
    contains out 'Usage: hitgrid-swarm'
}

test_without_sdl2_the_game_is_left_out_unless_it_is_required() {
    local configure=(in_project cmake -S . -B "$PWD/build" -DBUILD_TESTING=OFF
        -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON)
    "${configure[@]}" >log
    contains log 'game is left out'
    if "${configure[@]}" -DHITGRID_DEMO=ON >log 2>&1; then
        fail 'a required game was left out'
    fi
    contains log libsdl2-dev
}

test_a_level_is_walked_from_the_side_or_from_above() {
    in_project cp examples/levels/cave.tmx "$PWD"
    "${program:?}" --level cave.tmx --headless --screenshot side.png >out 2>err ||
        { grep -q 'cannot read levels' err && skip "$(cat err)"; }
    figure_is scene side
    figure_is falls 0
    at_least 30 tiles
    at_least 1 jumps
    is_screenshot side.png
    "$program" --level cave.tmx --above --skip Ground --headless --frames 60 >out
    figure_is scene above
    figure_is bodies 3
    at_least 5 tiles
    refuses 1 'go by the name "Walls"' "$program" --level cave.tmx --solid Walls
    refuses 2 'need --level' "$program" --above
    refuses 2 'leave out --scene' "$program" --level cave.tmx --scene stress
}

test_a_walker_finds_ground_with_no_start_marked_and_returns_after_a_fall() {
    write a.tmx '<map tilewidth="8" tileheight="8"><objectgroup name="ledges">' \
        '<object id="1" x="0" y="100" width="100" height="8"/>' \
        '<object id="2" x="390" y="0" width="10" height="8"/></objectgroup></map>'
    "${program:?}" --level a.tmx --solid ledges --headless >out 2>err ||
        { grep -q 'cannot read levels' err && skip "$(cat err)"; }
    at_least 2 falls
    at_least 20 tiles
}
