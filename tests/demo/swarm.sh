# shellcheck shell=bash
# Helpers for the game's tests, on top of those in tests/cli/run.sh.

# No test may reach the display of whoever runs it.
unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR

# figure NAME: its value in the file out.
figure() {
    sed -n "s/^$1  *//p" out
}

# figure_is NAME VALUE
figure_is() {
    [ "$(figure "$1")" = "$2" ] || fail "$1 is not $2: $(cat out)"
}

# at_least NUMBER NAME...
at_least() {
    for name in "${@:2}"; do
        [ "$(figure "$name")" -ge "$1" ] || fail "$name is below $1: $(cat out)"
    done
}

is_screenshot() {
    # The signature, and a first chunk that gives 1040 by 720.
    [ "$(od -An -tx1 -N24 "$1" | tr -d ' \n')" = 89504e470d0a1a0a0000000d4948445200000410000002d0 ] ||
        fail "$1 is not a PNG of the screen"
    [ "$(wc -c <"$1")" -gt 15000 ] || fail "$1 is too small to show much"
}
