# shellcheck shell=bash

write_level() {
    write level.csv x,y,w,h,layer 0,0,10,10,wall 5,5,10,10,hero 10,0,10,10,wall 8,8,1,1,coin \
        -5,-5,6,6,wall
}

test_pairs_ascend_for_every_method_and_thread_count() {
    write_level
    for method in grid classic quadtree brute; do
        for threads in 1 3; do
            prints 'a,b 0,1 0,3 0,4 1,2 1,3' hitgrid pairs level.csv --method $method --threads $threads
        done
    done
}

test_touching_adds_shared_edges() {
    write_level
    prints 5 hitgrid pairs --count level.csv
    prints 'a,b 0,1 0,2 0,3 0,4 1,2 1,3' hitgrid pairs --touching level.csv
}

test_a_dash_reads_standard_input() {
    chain 600 | prints 598 hitgrid pairs - --count
}

test_a_header_alone_has_no_pairs() {
    write none.csv x,y,w,h,frame
    prints frame,a,b hitgrid pairs none.csv
    prints 0 hitgrid pairs none.csv --count
}

test_between_takes_a_from_the_first_layer() {
    write_level
    prints 'a,b 1,0 1,2' hitgrid pairs --between hero wall level.csv
    prints 'a,b 0,1 2,1' hitgrid pairs level.csv --between wall hero
    prints 'a,b 0,4' hitgrid pairs level.csv --between wall wall
}

test_an_unknown_layer_lists_those_present() {
    write_level
    refuses 1 'no layer "bat"; the file has "wall", "hero", "coin"' \
        hitgrid pairs level.csv --between hero bat
    chain 2 | refuses 1 'layer column' hitgrid pairs - --between 0 1
    { echo x,y,w,h,layer && seq -f '0,0,1,1,%g' 100; } |
        refuses 1 '"32" and more' hitgrid pairs - --between 0 1
}

test_frames_are_separate_scenes_with_rows_counted_over_the_file() {
    write film.csv frame,x,y,w,h,layer 10,0,0,2,2,1 9,0,0,2,2,0 '' 10,1,1,2,2,0 9,1,1,2,2,1 \
        0.5,0,0,9,9,0
    prints 'frame,a,b 9,1,3 10,0,2' hitgrid pairs film.csv
    prints 'frame,a,b 9,1,3 10,2,0' hitgrid pairs film.csv --between 0 1
    prints 'frame,a,b 10,0,2' hitgrid pairs film.csv --frame 10
    prints 2 hitgrid pairs film.csv --count
    refuses 1 'no frame 11' hitgrid pairs film.csv --frame 11
}

test_statistics_go_to_standard_error() {
    write_level
    prints 5 hitgrid pairs level.csv --count --stats --method brute
    contains err 'pairs: 5'
    contains err 'box tests: 10'
}

test_a_bad_value_names_its_place_and_prints_no_pairs() {
    write bad.csv x,y,w,h 0,0,2,2 1,1,2,2 '' 1,1,wide,2
    refuses 1 'bad.csv: line 5: column 3 (w): "wide"' hitgrid pairs bad.csv
}

test_the_decimal_option_settles_a_doubt() {
    write doubt.csv 'x;y;w;h' '0;0;1.500;1' '2;0;1;1'
    refuses 1 --decimal hitgrid pairs doubt.csv
    prints 0 hitgrid pairs doubt.csv --count --decimal point
    prints 1 hitgrid pairs doubt.csv --count --decimal comma
}

test_sizes_lost_to_floats_are_warned_of() {
    write far.csv x,y,w,h 0,0,1,1 1e9,0,1,1
    prints 0 hitgrid pairs far.csv --count
    contains err 'far.csv: line 3: warning'
}

test_unreadable_and_oversized_files_are_refused() {
    refuses 1 'absent.csv: No such file' hitgrid pairs absent.csv
    refuses 1 'Is a directory' hitgrid pairs .
    truncate -s 513M big.csv
    refuses 1 'limit of 512 MiB' hitgrid pairs big.csv
}

into_full_disk() {
    hitgrid "$@" >/dev/full
}

test_a_full_disk_is_reported() {
    [ -c /dev/full ] || skip 'there is no /dev/full'
    chain 5000 >many.csv
    refuses 1 'No space left' into_full_disk pairs many.csv
    refuses 1 'No space left' into_full_disk pairs many.csv --count
    refuses 1 'No space left' into_full_disk draw many.csv -o -
    chain 9 | refuses 1 'cannot write' into_full_disk compare -
}

test_help_and_version_are_printed() {
    prints "hitgrid $HITGRID_VERSION" hitgrid --version
    hitgrid pairs --help >help
    contains help '--between LAYER LAYER'
}

test_wrong_usage_names_the_fault() {
    refuses 2 'name a command' hitgrid
    refuses 2 'no command "pears"' hitgrid pears
    refuses 2 'needs a FILE' hitgrid pairs
    refuses 2 'one file too many' hitgrid pairs a b
    refuses 2 sideways hitgrid pairs a --sideways
    refuses 2 'no method "best"' hitgrid pairs a --method best
    refuses 2 'two layers' hitgrid pairs a --between 1
    refuses 2 'two layers' hitgrid pairs a --between 1 --count
    refuses 2 'draw does not take --count' hitgrid draw a -o b --count
    refuses 2 'needs -o' hitgrid draw a
    refuses 2 'point or comma' hitgrid pairs a --decimal dot
    refuses 2 'above 0' hitgrid compare --time-limit 0
    for threads in 0 65 1.5 -1 many; do
        refuses 2 'from 1 to 64' hitgrid pairs a --threads $threads
    done
}
