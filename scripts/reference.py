"""Prints docs/api.md: the header's declarations and comments, as Markdown."""

import itertools
import re
import sys
from collections.abc import Iterable, Iterator

import header

COLUMNS = 100


def anchor(title: str) -> str:
    """The fragment that Git hosts give a heading."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def enum_title(enum: header.Enum) -> str:
    """An enum has no name, so it goes by the words that most of its constants begin with."""
    names = [constant.name for constant in enum.constants]
    families = ["_".join(name.split("_")[:2]) for name in names]
    commonest = max(families, key=families.count)
    if 2 * families.count(commonest) > len(names) > 1:
        return f"{commonest}_*"
    return ", ".join(names)


def title_of(item: header.Item) -> str:
    return enum_title(item) if isinstance(item, header.Enum) else item.name


def code_block(declaration: str) -> str:
    """Breaks a long list of parameters under its opening bracket."""
    lines: list[str] = []
    for part in declaration.replace(", ", ",\n").splitlines():
        if lines and len(lines[-1]) + 1 + len(part) <= COLUMNS:
            lines[-1] += " " + part
        else:
            lines.append(" " * (declaration.index("(") + 1) + part if lines else part)
    return "\n".join(["```c", *lines, "```"])


def table_cell(text: str) -> str:
    return text.replace("|", r"\|").replace("\n\n", " ")


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(table_cell, line)) + " |" for line in lines)


class Reference:
    def __init__(self, api: header.Header) -> None:
        self.api = api
        self.anchors = {constant.name: anchor(enum_title(enum))
                        for enum in api.items_of(header.Enum) for constant in enum.constants}
        self.anchors |= {title_of(item): anchor(title_of(item)) for item in api.items}

    def link(self, name: str) -> str:
        """Raises an error for a name that is not in the header, such as one that was changed."""
        base, _, field = name.partition(".")
        if field:
            self.api.struct(base).field(field)
        if base.endswith("_"):
            base = [known for known in self.anchors if known.startswith(base)][0]
        return f"[`{name}`](#{self.anchors[base]})"

    def prose(self, text: str) -> str:
        """Links the API's names, and escapes what Markdown would take for markup."""
        def mark_up(match: re.Match[str]) -> str:
            if match["name"]:
                return self.link(match["name"])
            return match["code"] or "\\" + match[0]
        return re.sub(r"(?P<code>`[^`]*`)|(?P<name>\b(?:hg|HG)_\w+(?:\.[a-z_]+)?)|[*<\[\\]",
                      mark_up, text)

    def constants(self, enum: header.Enum) -> str:
        rows = [[f"`{each.name}`", f"`{each.expression}`", self.prose(each.doc)]
                for each in enum.constants]
        columns = 3 if any(each.doc for each in enum.constants) else 2
        return table(["Constant", "Value", "Meaning"][:columns], (row[:columns] for row in rows))

    def field_row(self, fields: list[header.Field]) -> list[str]:
        first = fields[0]
        names = ", ".join(f"`{each.name}{f'[{each.length}]' if each.length else ''}`"
                          for each in fields)
        if first.callback:
            kind = f"`{first.declare().replace(f'(*{first.name})', '(*)')}`"
        elif first.type.name in self.anchors:
            kind = f"[`{first.type}`](#{self.anchors[first.type.name]})"
        else:
            kind = f"`{first.type}`"
        return [names, kind, "Zero." if first.reserved else self.prose(first.doc)]

    def fields(self, struct: header.Struct) -> str:
        groups = itertools.groupby(struct.fields, lambda field: field.declaration)
        rows = [self.field_row(list(fields)) for _, fields in groups]
        columns = 3 if any(row[2] for row in rows) else 2
        return table(["Field", "Type", "Meaning"][:columns], (row[:columns] for row in rows))

    def entry(self, item: header.Item) -> list[str]:
        doc = self.prose(item.doc)
        match item:
            case header.Enum():
                return [doc, self.constants(item)]
            case header.Struct():
                return [doc, self.fields(item)]
            case header.Typedef():
                return [code_block(f"typedef {item.type.declare(item.name)};"), doc]
            case header.Opaque():
                return [code_block(f"typedef struct {item.name} {item.name};"), doc]
            case header.Callback():
                return [code_block(f"typedef {item.declare()};"), doc]
            case header.Function():
                return [code_block(f"{item.declare()};"), doc]

    def blocks(self) -> Iterator[str]:
        yield "<!-- Generated from include/hitgrid.h by `make reference`. Edit the header. -->"
        yield "# C reference"
        yield "All that [`hitgrid.h`](../include/hitgrid.h) declares, in its order."
        yield "\n".join(f"- [{section.title}](#{anchor(section.title)})"
                        for section in self.api.sections)
        _, _, rules = self.api.introduction.partition("\n\n")
        yield self.prose(rules)
        for section in self.api.sections:
            yield f"## {section.title}"
            yield " ·\n".join(f"[`{title}`](#{anchor(title)})"
                              for title in map(title_of, section.items))
            for item in section.items:
                yield f"### `{title_of(item)}`"
                yield from self.entry(item)


if __name__ == "__main__":
    sys.stdout.buffer.write("\n\n".join(Reference(header.load()).blocks()).encode() + b"\n")
