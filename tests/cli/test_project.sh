# shellcheck shell=bash

# Hides every installed header and library from CMake, as on a bare machine.
configure_bare() {
    in_project cmake -S . -B "$PWD/bare" -DBUILD_TESTING=OFF -DCMAKE_FIND_ROOT_PATH="$PWD/nothing" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY "$@"
}

test_without_libcsv_the_command_is_left_out_unless_it_is_required() {
    configure_bare >log
    contains log 'command is left out'
    if configure_bare -DHITGRID_CLI=ON >log 2>&1; then
        fail 'a required command was left out'
    fi
    contains log libcsv-dev
}

# mock NAME BODY: puts a script in the only folder that need_packages searches.
mock() {
    mkdir -p bin
    write "bin/$1" '#!/bin/sh' "$2"
    chmod +x "bin/$1"
}

need_packages() {
    in_project env PATH="$PWD/bin" scripts/need-packages "$@"
}

test_need_packages_installs_only_what_is_missing() {
    prints '' need_packages one two
    contains err "Debian's: one two"

    mock dpkg-query "echo '<one installed><two config-files>'; exit 1"
    mock apt-get "echo \"apt-get \$*\" >>'$PWD/calls'"
    mock id 'echo 1000'
    ln -s "$(command -v env)" bin/env
    prints '' need_packages one
    [ ! -e calls ] || fail 'apt-get ran with nothing missing'
    refuses 1 'apt-get install two three' need_packages one two three

    mock sudo "echo sudo >>'$PWD/calls'; \"\$@\""
    prints '' need_packages one two three
    contains err 'missing: two three'
    contains calls sudo
    contains calls '--no-install-recommends two three'

    mock id 'echo 0'
    mock apt-get 'exit 100'
    refuses 100 'missing: two' need_packages two
}
