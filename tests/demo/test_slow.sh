# shellcheck shell=bash
# shellcheck source=tests/demo/swarm.sh
source "$(dirname "${BASH_SOURCE[0]}")/swarm.sh"

# eventually COMMAND...
eventually() {
    for _ in $(seq 200); do
        "$@" && return
        sleep 0.1
    done
    fail "gave up waiting for: $*: $(cat err)"
}

has_title() {
    window=$(xdotool search --name "^hitgrid-swarm: $1\$")
}

clean_up() {
    kill "$server" ${game:+"$game"} || true
    rm -rf "${scratch:?}"
}

# open_window TITLE FLAG...: starts the game on an X server of its own.
open_window() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>display 2>err &
    server=$!
    trap clean_up EXIT
    eventually test -s display
    DISPLAY=:$(cat display)
    export DISPLAY SDL_VIDEODRIVER=x11
    timeout 120 "${program:?}" "${@:2}" >out 2>err &
    game=$!
    eventually has_title "$1"
    xdotool windowfocus --sync "$window"
}

# press TITLE KEY...: the keys lead to a frame with this title.
press() {
    xdotool key "${@:2}"
    eventually has_title "$1"
}

# hold SECONDS KEY...
hold() {
    xdotool keydown "${@:2}" sleep "$1" keyup "${@:2}"
}

close_window() {
    xdotool key Escape
    wait "$game" || fail "status $?: $(cat err)"
    game=
}

test_keys_play_the_shooter() {
    open_window 'shooter, 120, grid' --screenshot shot.png
    hold 1 Left
    press 'shooter, 120, classic' o m
    xdotool windowsize "$window" 700 500
    hold 2 d
    xdotool key space sleep 0.5
    close_window
    figure_is method classic
    figure_is bombs 1
    at_least 1 kills
    is_screenshot shot.png
}

test_keys_play_the_platformer() {
    open_window 'shooter, 120, grid'
    press 'platformer, 48, grid' 3
    hold 0.5 Left
    xdotool key space sleep 1
    hold 5 Right
    close_window
    figure_is jumps 1
    at_least 1 coins 'slope ticks'
}

test_keys_walk_a_level_in_both_views() {
    in_project cp examples/levels/cave.tmx "$PWD"
    open_window 'side, 90, grid' --level cave.tmx
    press 'above, 80, grid' v
    press 'side, 90, grid' v
    hold 2 Right
    xdotool key space sleep 0.5
    close_window
    figure_is jumps 1
    at_least 4 tiles
}

test_brute_force_at_a_million_leaves_the_keys_working() {
    open_window 'stress, 200, grid' --scene stress --overlay
    press 'stress, 400, brute' plus m m m
    press 'stress, 1000000, brute is too slow' equal{,,,,,,,,,,,}
    press 'stress, 1000000, grid' m
    press 'stress, 1000000, brute is too slow' m m m
    press 'stress, 976, brute' minus{,,,,,,,,,}
    close_window
    figure_is method brute
    figure_is bodies 976
}

test_capacity_gives_a_row_for_each_method() {
    hitgrid --capacity >out
    for method in grid classic quadtree brute; do
        grep -Eq "^$method +[1-9][0-9,]* +[0-9.]+ ms +[1-9][0-9,]*\$" out || fail "$(cat out)"
    done
}
