# shellcheck shell=bash

# picture XPATH: evaluates an expression on out.svg, which must be well formed.
picture() {
    xmllint --xpath "$1" out.svg
}

rows_in() {
    picture "//*[@id='$1']/*/*/text()" | sort
}

need_xmllint() {
    command -v xmllint >/dev/null || skip 'there is no xmllint'
}

test_draw_marks_the_overlapping_boxes() {
    need_xmllint
    write in.csv x,y,w,h,layer 0,0,10,10,'<a&' 10,0,10,10,b 15,5,5,15,b
    prints '' hitgrid draw in.csv -o out.svg
    prints 'row 1 row 2' rows_in overlapping
    prints 'row 0' rows_in clear
    hitgrid draw in.csv -o - --touching --between b '<a&' >out.svg
    prints 'row 0 row 1' rows_in overlapping
}

test_draw_fits_the_boxes_to_the_page() {
    need_xmllint
    local box="//*[*='row 1']"
    local place="concat($box/@x, ',', $box/@y, ',', $box/@width, ',', $box/@height)"
    write in.csv min_x,min_y,max_x,max_y -2e38,-2e38,2e38,2e38 0,-2e38,2e38,-2e38
    hitgrid draw in.csv -o out.svg
    prints 808,8,800,0.01 picture "$place"
    hitgrid draw in.csv -o out.svg --y-up
    prints 808,1608,800,0.01 picture "$place"
    chain 0 | hitgrid draw - -o out.svg
    prints 0 picture "count(//*[local-name()='rect'])"
}

test_draw_shows_one_frame() {
    need_xmllint
    write in.csv x,y,w,h,frame 0,0,2,2,7 0,0,2,2,3 1,1,2,2,7
    prints '' hitgrid draw in.csv -o out.svg
    contains err 'frame 3, the lowest of 2'
    prints 'row 1' rows_in clear
    hitgrid draw in.csv -o out.svg --frame 7
    prints 'row 0 row 2' rows_in overlapping
}

with_small_files() {
    (ulimit -f 4 && hitgrid "$@")
}

test_a_failed_draw_keeps_the_old_output() {
    mkdir pictures
    write pictures/out.svg old
    write bad.csv x,y,w,h 0,0,-1,1
    chain 500 >good.csv
    refuses 1 negative hitgrid draw bad.csv -o pictures/out.svg
    refuses 1 'cannot write' with_small_files draw good.csv -o pictures/out.svg
    refuses 1 'cannot write absent/out.svg' hitgrid draw good.csv -o absent/out.svg
    prints old cat pictures/out.svg
    prints out.svg ls -A pictures
    refuses 1 'is the input' hitgrid draw good.csv -o ./good.csv
}

test_draw_keeps_links_modes_and_pipes() {
    chain 2 >in.csv
    write real.svg old
    chmod 640 real.svg
    ln -s real.svg link.svg
    hitgrid draw in.csv -o link.svg
    contains real.svg '</svg>'
    prints 640 stat -c %a real.svg
    hitgrid draw in.csv -o /dev/stdout | cmp - real.svg
}
