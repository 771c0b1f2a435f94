"""Draws the chart of a run of hitgrid-bench, or copies the run into the docs."""

import argparse
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

SECONDS_IN = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}
HITGRID_COLUMNS = ("broad phase", "world", "classic grid")
MARKED_SECTION = re.compile(r"<!-- bench:(\w+) -->\n(.*?)<!-- /bench -->", re.DOTALL)
FULL_SIZE = "- Run: full size"
ORIGIN_NOTE = "\n\nThis table is from another setting. "

MARGIN, PANEL_WIDTH, NAME_WIDTH, BAR_WIDTH, LINE = 20, 440, 165, 195, 20
STYLE = """text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title { font-weight: 600 } .note { font-size: 11px; fill: #59636e }
.own { fill: #0969da } .rival { fill: #9198a1 }"""


@dataclass
class Panel:
    """A row to draw: the last of `table` that has these labels."""

    title: str
    table: str
    labels: tuple[str, ...]


PANELS = [
    Panel("All pairs", "pairs", ("even", "1,000")),
    Panel("All pairs", "pairs", ("even",)),
    Panel("All pairs, 1% moving", "still", ("tiles", "1%")),
    Panel("Move one and query", "queries", ("move and query", "even")),
    Panel("Small box query", "queries", ("small box", "even")),
    Panel("First hit of a ray", "queries", ("long ray", "even")),
]


def read_sections(results: Path) -> dict[str, str]:
    parts = re.split(r"^## (\w+)\n", results.read_text(encoding="utf-8"), flags=re.MULTILINE)
    if "setting" not in parts:
        sys.exit(f"{results} is not the output of hitgrid-bench")
    return {name: text.strip() for name, text in zip(parts[1::2], parts[2::2])}


def rows_of(table: str) -> list[dict[str, str]]:
    lines = [[cell.strip() for cell in line[1:-1].split("|")] for line in table.splitlines()]
    return [dict(zip(lines[0], cells)) for cells in lines[2:]]


def times_in(row: dict[str, str]) -> dict[str, float]:
    times = {}
    for heading, cell in row.items():
        number, _, unit = cell.partition(" ")
        if unit in SECONDS_IN:
            times[heading] = float(number) * SECONDS_IN[unit]
    return times


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(words)}</text>'


def draw_panel(title: str, row: dict[str, str], left: int, top: int) -> list[str]:
    times = times_in(row)
    heading = f"{title}: {row['Bodies']} bodies, {row['Layout']}"
    marks = [text(left, top + LINE, heading, ' class="title"')]
    for place, name in enumerate(sorted(times, key=times.__getitem__)):
        is_own = name.startswith(HITGRID_COLUMNS)
        x, y = left + NAME_WIDTH, top + (place + 2) * LINE
        width = max(1.0, BAR_WIDTH * times[name] / max(times.values()))
        marks += [
            text(x - 6, y, f"hitgrid {name}" if is_own else name, ' text-anchor="end"'),
            f'<rect class="{"own" if is_own else "rival"}" x="{x}" y="{y - 12}" '
            f'width="{width:.1f}" height="15"/>',
            text(x + width + 5, y, row[name]),
        ]
    return marks


def draw_chart(sections: dict[str, str]) -> str:
    chosen = []
    for panel in PANELS:
        rows = rows_of(sections.get(panel.table, ""))
        matching = [row for row in rows if set(panel.labels) <= set(row.values())]
        chosen += [(panel.title, row) for row in matching[-1:]]
    marks, top = [], MARGIN // 2
    for first in range(0, len(chosen), 2):
        side_by_side = chosen[first:first + 2]
        for column, (title, row) in enumerate(side_by_side):
            marks += draw_panel(title, row, MARGIN + column * PANEL_WIDTH, top)
        top += (max(len(times_in(row)) for _, row in side_by_side) + 2) * LINE
    notes = ["Time for one frame or query; shorter is better. Median of turns taken in one run, "
             "with each library tuned and all answers equal."]
    notes += [line.removeprefix("- ") for line in sections["setting"].splitlines()]
    for note in notes:
        top += 15
        marks.append(text(MARGIN, top, note, ' class="note"'))
    size = f'width="{MARGIN + 2 * PANEL_WIDTH}" height="{top + MARGIN}"'
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
        f'viewBox="0 0 {MARGIN + 2 * PANEL_WIDTH} {top + MARGIN}">',
        "<title>The time that hitgrid and other libraries take for pairs and queries</title>",
        f"<style>{STYLE}</style>",
        f'<rect {size} rx="6" fill="#fff"/>',
        *marks,
        "</svg>\n",
    ])


def note_origin(table: str, origin: str, setting: str) -> str:
    """Gives a table a note of the setting that it was measured in, unless that is `setting`."""
    rows, _, note = table.partition(ORIGIN_NOTE)
    note = note or one_line(origin)
    return rows if note == one_line(setting) else rows + ORIGIN_NOTE + note


def one_line(setting: str) -> str:
    facts = [line.removeprefix("- ") for line in setting.splitlines() if line != FULL_SIZE]
    return "; ".join(facts) + "."


def update_docs(fresh: dict[str, str], docs: Path) -> None:
    """Replaces the tables that the run has, and keeps the rest."""
    setting = fresh["setting"]
    if FULL_SIZE not in setting:
        sys.exit("the docs take only whole suites: leave out --quick, --only and --no-rivals")
    page = docs / "benchmarks.md"
    old = page.read_text(encoding="utf-8")
    kept = {name: body.strip() for name, body in MARKED_SECTION.findall(old)}
    sections = {name: note_origin(body, kept["setting"], setting) for name, body in kept.items()}
    sections.update(fresh)
    new = MARKED_SECTION.sub(
        lambda mark: f"<!-- bench:{mark[1]} -->\n\n{sections[mark[1]]}\n\n<!-- /bench -->", old)
    # The chart names one setting, so it waits until all of its tables were measured in that one.
    if not any(ORIGIN_NOTE in sections[panel.table] for panel in PANELS):
        (docs / "images").mkdir(exist_ok=True)
        (docs / "images" / "benchmark.svg").write_text(draw_chart(sections), encoding="utf-8")
    page.write_text(new, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["chart", "docs"])
    parser.add_argument("results", type=Path, help="the output of hitgrid-bench")
    parser.add_argument("target", type=Path, help="the SVG file to write, or the docs folder")
    arguments = parser.parse_args()
    try:
        sections = read_sections(arguments.results)
        if arguments.what == "chart":
            arguments.target.write_text(draw_chart(sections), encoding="utf-8")
        else:
            update_docs(sections, arguments.target)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
