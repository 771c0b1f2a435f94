"""Usage: against_tiled.py PROBE

Makes seeded maps whose tiles have collision shapes just like their pictures. What is solid must be
what Tiled itself draws, and must stay so when Tiled has saved the map as JSON.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SEEDS = 24
ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"]
ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
              "bottom", "bottomright"]
# Tiled draws a line round an object, so only pixels this far from any edge are compared.
MARGIN = 3


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def write_tileset(folder: Path, rng: random.Random) -> str:
    """One tile, an L with arms of different widths, which no flip or turn maps onto itself."""
    width, height = rng.choice([(64, 64), (48, 80), (96, 56)])
    stem, foot = width // 4, height * 3 // 5
    rows = ["".join("#" if x < stem or (y >= foot and x < width - 8) else "." for x in range(width))
            for y in range(height)]
    lines = [f"{width} {height} 2 1", ". c None", "# c #ffffff", *rows]
    quoted = ",\n".join(f'"{line}"' for line in lines)
    (folder / "tile.xpm").write_text(f"/* XPM */\nstatic char *tile[] = {{\n{quoted}}};\n")
    points = f"0,0 {stem},0 {stem},{foot} {width - 8},{foot} {width - 8},{height} 0,{height}"
    offset = rng.randint(-9, 9), rng.randint(-9, 9)
    return f"""<tileset firstgid="1" name="ell" tilewidth="{width}" tileheight="{height}"
        tilecount="1" columns="1" objectalignment="{rng.choice(ALIGNMENTS)}">
        <tileoffset x="{offset[0]}" y="{offset[1]}"/>
        <image source="tile.xpm" width="{width}" height="{height}"/>
        <tile id="0"><objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object>
        </objectgroup></tile></tileset>"""


def random_object(rng: random.Random, number: int, orientation: str) -> str:
    place = (f'id="{number}" x="{rng.randint(60, 300)}" y="{rng.randint(60, 260)}" '
             f'rotation="{rng.choice([0, 90, -90, 30, 200])}" '
             f'width="{rng.randint(40, 110)}" height="{rng.randint(40, 110)}"')
    return rng.choice([
        f'<object {place} gid="{1 | rng.randrange(4) << 30}"/>',
        f'<object {place} gid="{1 | rng.randrange(4) << 30}"/>',
        f"<object {place}/>",
        # Tiled 1.8 draws an isometric ellipse far from its own frame.
        f"<object {place}>{'' if orientation == 'isometric' else '<ellipse/>'}</object>",
        f'<object {place}><polygon points="0,0 70,10 30,30 20,80"/></object>'])


def write_map(folder: Path, seed: int) -> Path:
    rng = random.Random(seed)
    orientation = ORIENTATIONS[seed % len(ORIENTATIONS)]
    tiles = [1 | rng.randrange(16) << 28 if rng.random() < 0.15 else 0 for _ in range(64)]
    objects = "".join(random_object(rng, number, orientation) for number in range(1, 5))
    path = folder / "map.tmx"
    path.write_text(f"""<map version="1.8" orientation="{orientation}" width="8" height="8"
        tilewidth="{rng.choice([64, 80])}" tileheight="{rng.choice([48, 64])}"
        hexsidelength="{rng.choice([20, 32])}" staggeraxis="{"xy"[seed // 4 % 2]}"
        staggerindex="{["odd", "even"][seed // 8 % 2]}">
        {write_tileset(folder, rng)}
        <group name="all" offsetx="{rng.randint(0, 20)}" offsety="{rng.randint(0, 20)}">
        <layer name="tiles" width="8" height="8" offsetx="{rng.randint(0, 20)}">
        <data encoding="csv">{",".join(map(str, tiles))}</data></layer>
        <objectgroup name="things" color="#ffffff" offsety="{rng.randint(0, 20)}">
        <properties><property name="solid" type="bool" value="true"/></properties>
        {objects}</objectgroup></group></map>""")
    return path


def drawn_by_tiled(path: Path) -> list[str]:
    picture = path.with_suffix(".ppm")
    run("tmxrasterizer", "--no-smoothing", path, picture)
    _, size, _, pixels = picture.read_bytes().split(b"\n", 3)
    width = int(size.split()[0])
    marks = "".join("#" if red else "." for red in pixels[::3])
    return [marks[at:at + width] for at in range(0, len(marks), width)]


def is_far_from_edges(rows: list[str], x: int, y: int) -> bool:
    return all(row[x - MARGIN:x + MARGIN + 1] == rows[y][x] * (2 * MARGIN + 1)
               for row in rows[y - MARGIN:y + MARGIN + 1])


def count_differences(ours: list[str], theirs: list[str]) -> tuple[int, int]:
    """How many pixels clearly differ, and how many are solid in both."""
    wrong = solid = 0
    for y in range(MARGIN, len(ours) - MARGIN):
        for x in range(MARGIN, len(ours[y]) - MARGIN):
            if ours[y][x] == theirs[y][x]:
                solid += ours[y][x] == "#"
            else:
                wrong += is_far_from_edges(ours, x, y) and is_far_from_edges(theirs, x, y)
    return wrong, solid


def check(probe: str, folder: Path, seed: int) -> None:
    path = write_map(folder, seed)
    theirs = drawn_by_tiled(path)
    ours = run(probe, path, len(theirs[0]), len(theirs))
    wrong, solid = count_differences(ours.split(), theirs)
    if wrong > 0 or solid < 1000:
        sys.exit(f"seed {seed}: {wrong} pixels differ from Tiled's, and {solid} solid ones agree")
    run("tiled", "--export-map", "json", path, folder / "map.json")
    if run(probe, folder / "map.json", len(theirs[0]), len(theirs)) != ours:
        sys.exit(f"seed {seed}: the JSON gives other solids than the XML")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", HOME=folder, XDG_RUNTIME_DIR=folder)
        for seed in range(SEEDS):
            check(sys.argv[1], Path(folder), seed)
    print(f"{SEEDS} maps are solid where Tiled draws them")


if __name__ == "__main__":
    main()
