# shellcheck shell=bash
# hitgrid.exe, beside the native command. tests/cli/run.sh calls it.

windows() {
    wine "$built/hitgrid.exe" "$@"
}

# same_world LEVEL OPTION...: both commands write the same bytes.
same_world() {
    hitgrid bake "$@" -o native.hitgrid --objects native.json
    windows bake "$@" -o 'höhle 洞.hitgrid' --objects windows.json
    cmp native.hitgrid 'höhle 洞.hitgrid'
    cmp native.json windows.json
}

clean_up() {
    wineserver --kill || true
    rm -rf "${scratch:?}"
}

test_under_wine() {
    built=$(dirname "${program:?}")/../windows
    # The override keeps wine from offering to download its .NET and its browser.
    export WINEPREFIX=$built/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export LC_ALL=C.UTF-8
    trap clean_up EXIT
    wineboot >wineboot.log 2>&1

    mkdir 'Zoë 洞'
    in_project cp examples/levels/cave.tmx "$PWD/Zoë 洞"
    same_world 'Zoë 洞/cave.tmx' --one-way plank
    same_world 'Zoë 洞/cave.tmx' --layer coin=2
    windows bake 'Zoë 洞\cave.tmx' --layer coin=2 -o - | cmp - native.hitgrid
    windows info 'höhle 洞.hitgrid' | tr -d '\r' | diff - <(hitgrid info native.hitgrid)
    windows draw native.hitgrid -o cave.svg
    contains cave.svg '</svg>'
    refuses 1 'is the input' windows bake 'Zoë 洞/cave.tmx' -o 'Zoë 洞\CAVE.tmx'
    refuses 1 'cannot write' windows bake 'Zoë 洞/cave.tmx' -o 'Zoë 洞'
    refuses 1 'not CSV' windows pairs boxes.csv
    prints '' find . -name '*.[0-9]*'

    [ -n "${HITGRID_DATA:-}" ] || return 0
    cp -r "$HITGRID_DATA/../levels" 'Zoë 洞'
    for name in base64_gzip base64_zstandard base64_external; do
        same_world "Zoë 洞/levels/rs-tiled/tiled_$name.tmx" --solid 'Tile Layer 1' --solid 'Object group'
    done
    same_world 'Zoë 洞/levels/excalibur/isometric/isometric.tmx' --solid Objects
    same_world 'Zoë 洞/levels/ldtk/SeparateLevelFiles.ldtk' --solid walls
}
