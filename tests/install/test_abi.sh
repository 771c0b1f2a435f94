# shellcheck shell=bash
# What a program that was built against an earlier release relies on.

abi() {
    in_project python3 scripts/abi.py "$@"
}

test_the_header_keeps_the_recorded_abi() {
    abi check abi/hitgrid.txt
}

test_the_shared_library_exports_the_headers_functions_and_nothing_else() {
    # shellcheck disable=SC2154
    nm --dynamic --defined-only --just-symbols "$(dirname "$program")/../lib/libhitgrid.so" >exports
    diff <(abi functions | sort) <(sort exports)
    prints '' sed /^hg_/d exports
}

test_compilers_lay_the_structs_out_as_recorded_and_without_padding() {
    abi assertions >layouts.c
    for target in {x86_64,i686,aarch64}-{linux-gnu,windows-msvc} armv7-linux-gnueabihf wasm32; do
        in_project clang --target="$target" -ffreestanding -fsyntax-only -Wpadded -Werror \
            -Iinclude "$PWD/layouts.c"
    done
}

# edited EXPRESSION VERB: runs the script on a copy of the header that sed has changed.
edited() {
    in_project cp -r scripts include abi "$PWD"
    sed -i "$1" include/hitgrid.h
    python3 scripts/abi.py "$2" abi/hitgrid.txt
}

test_a_break_is_refused_and_cannot_be_recorded() {
    for verb in check record; do
        refuses 1 'function hg_world_step' edited 's/hg_world_step(/&float time, /' $verb
        refuses 1 'constant HG_CIRCLE' edited 's/HG_CIRCLE = 1/HG_CIRCLE = 7/' $verb
        refuses 1 'field hg_pose.angle' edited 's/float x, y, angle;/float angle, x, y;/' $verb
        refuses 1 'struct hg_config' edited 's/reserved\[8\]/reserved[10]/' $verb
    done
}

test_a_new_field_in_a_reserve_only_needs_recording() {
    local addition='s/uint32_t reserved\[8\]/uint32_t novelty, reserved[7]/'
    refuses 1 'make abi' edited "$addition" check
    edited "$addition" record
    python3 scripts/abi.py check abi/hitgrid.txt
    contains abi/hitgrid.txt hg_config.novelty
}
