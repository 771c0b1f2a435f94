"""Usage: rooms.py FOLDER

Checks that the folders of the library's source, its rooms, depend on each other as ROOMS says.
Prints each breach, and fails if there is any.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path


@dataclass(frozen=True)
class Room:
    header: str | None  # the one that other rooms include, or None if they may include any
    uses: tuple[str, ...]  # earlier rooms; it may also use all that they may


ROOMS = {
    "base": Room(None, ()),
    "geometry": Room(None, ("base",)),
    "broad": Room("broad/grid.h", ("base",)),
    "bvh": Room("bvh/bvh.h", ("broad",)),
    "collider": Room("collider/collider.h", ("geometry", "bvh")),
    "store": Room("store/store.h", ("collider",)),
    "query": Room("query/query.h", ("store",)),
    "pairs": Room("pairs/pairs.h", ("query",)),
    "mover": Room("mover/mover.h", ("query",)),
    "crowd": Room("crowd/crowd.h", ("pairs",)),
    "world": Room("world/world.h", ("mover", "crowd")),
}

COMMENT = r"/\*.*?\*/|//[^\n]*"
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])(.+)[">]', re.MULTILINE)
WORLD_NAME = re.compile(rf"{LITERAL}|\b(hg_world\w*)")


def rooms_below(name: str) -> set[str]:
    return set(ROOMS[name].uses).union(*map(rooms_below, ROOMS[name].uses))


def room_of(path: str) -> str:
    return path.split("/")[0]


def without_comments(source: str) -> str:
    """Every line keeps its number."""
    return re.sub(rf"({LITERAL})|{COMMENT}", lambda found: found[1] or "\n" * found[0].count("\n"),
                  source, flags=re.DOTALL)


def line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def own_includes(code: str) -> Iterator[tuple[int, str]]:
    """Lines and paths, but for those of the system's headers and the public one."""
    for found in INCLUDE.finditer(code):
        if found[2] != "hitgrid.h" and (found[1] == '"' or room_of(found[2]) in ROOMS):
            yield line_of(found), found[2]


def fault_of_include(room: str, included: str, files: dict[str, str]) -> str | None:
    other = room_of(included)
    if included not in files:
        return f"{included} is not the path of a file from the top of the source"
    if other == room:
        return None
    if other not in rooms_below(room):
        return f"{room} may not use {other}"
    if ROOMS[other].header not in (None, included):
        return f"{included} is private to {other}: include {ROOMS[other].header}"
    return None


def breaches_in(path: str, files: dict[str, str]) -> Iterator[str]:
    room = room_of(path)
    if room not in ROOMS:
        yield f"{path}:1: this file is in none of the rooms that rooms.py lists"
        return
    for line, included in own_includes(files[path]):
        if fault := fault_of_include(room, included, files):
            yield f"{path}:{line}: {fault}"
    for found in WORLD_NAME.finditer(files[path]):
        if found[1] and room != "world":
            yield f"{path}:{line_of(found)}: only world may name {found[1]}"


def circles(files: dict[str, str]) -> Iterator[str]:
    """The first, if there are any."""
    try:
        TopologicalSorter({path: [included for _, included in own_includes(code)]
                           for path, code in files.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        yield f"{circle[0]}:1: a circle of includes: {' -> '.join(circle)}"


def breaches(folder: Path) -> list[str]:
    files = {path.relative_to(folder).as_posix(): without_comments(path.read_text(encoding="utf-8"))
             for path in sorted(folder.rglob("*")) if path.suffix in (".c", ".h", ".inc")}
    if not files:
        return [": this folder has no C in it"]
    return [breach for path in files for breach in breaches_in(path, files)] + list(circles(files))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    if found := breaches(folder):
        sys.exit("\n".join(f"{folder}/{breach}" for breach in found))


if __name__ == "__main__":
    main()
