"""Reads include/hitgrid.h for the generators of bindings and documents.

    header = header.load()
    for function in header.functions: ...
    header.struct("hg_shape").field("points").offset[32]

It knows only the C that the header uses, and raises HeaderError on anything else. Sizes and
offsets are keyed by the bits in a pointer, 64 or 32; uint64_t is aligned to 8 for both.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, TypeVar

ROOT = Path(__file__).resolve().parent.parent
HEADER_PATH = ROOT / "include" / "hitgrid.h"
POINTER_BITS = (64, 32)
SCALAR_BYTES = {"char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "float": 4,
                "int64_t": 8, "uint64_t": 8, "double": 8}

Bytes = dict[int, int]


class HeaderError(Exception):
    """The header holds something that this module does not understand."""


@dataclass(frozen=True)
class Type:
    """`const hg_pair **` is Type("hg_pair", const=True, pointers=2)."""

    name: str
    const: bool = False
    pointers: int = 0

    def declare(self, name: str) -> str:
        return f"{'const ' * self.const}{self.name} {'*' * self.pointers}{name}"

    def __str__(self) -> str:
        return self.declare("").strip()


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    name: str
    doc: str
    returns: Type
    parameters: tuple[Parameter, ...]

    def declare(self) -> str:
        return f"{self.returns.declare(self.name)}({_parameter_list(self.parameters)})"


@dataclass(frozen=True)
class Callback:
    """A pointer to a function: a typedef, or the type of a field."""

    name: str
    doc: str
    returns: Type
    parameters: tuple[Parameter, ...]

    def declare(self) -> str:
        return f"{self.returns.declare(f'(*{self.name})')}({_parameter_list(self.parameters)})"


@dataclass(frozen=True)
class Constant:
    name: str
    doc: str
    value: int
    expression: str  # As written, such as "1 << 3".


@dataclass(frozen=True)
class Enum:
    """Constants that are declared together. The header's enums have no names."""

    doc: str
    constants: tuple[Constant, ...]


@dataclass(frozen=True)
class Typedef:
    name: str
    doc: str
    type: Type


@dataclass(frozen=True)
class Opaque:
    """A struct that is known only by pointer."""

    name: str
    doc: str


@dataclass(frozen=True)
class Field:
    name: str
    doc: str
    type: Type  # Of one element. For a pointer to a function it is `void *`.
    length: int | None  # Of an array.
    callback: Callback | None
    declaration: int  # Fields such as `float x, y;` share this number, and their doc.
    offset: Bytes
    size: Bytes  # Of the whole field.

    @property
    def reserved(self) -> bool:
        return self.name.startswith("reserved")

    def declare(self) -> str:
        if self.callback:
            return self.callback.declare()
        return self.type.declare(self.name) + (f"[{self.length}]" if self.length else "")


@dataclass(frozen=True)
class Struct:
    name: str
    doc: str
    fields: tuple[Field, ...]
    size: Bytes
    alignment: Bytes

    def field(self, name: str) -> Field:
        return {each.name: each for each in self.fields}[name]


Item = Enum | Typedef | Opaque | Struct | Callback | Function
Kind = TypeVar("Kind")


@dataclass
class Section:
    title: str
    items: list[Item] = field(default_factory=list)


@dataclass
class Header:
    """Every list is in the header's order. A doc has a line for each paragraph, and blank ones
    between; `introduction` keeps its lines as they are."""

    introduction: str
    sections: list[Section]

    @property
    def items(self) -> list[Item]:
        return [item for section in self.sections for item in section.items]

    def items_of(self, kind: type[Kind]) -> list[Kind]:
        return [item for item in self.items if isinstance(item, kind)]

    @property
    def constants(self) -> list[Constant]:
        return [constant for enum in self.items_of(Enum) for constant in enum.constants]

    @property
    def typedefs(self) -> list[Typedef]:
        return self.items_of(Typedef)

    @property
    def structs(self) -> list[Struct]:
        return self.items_of(Struct)

    @property
    def callbacks(self) -> list[Callback]:
        return self.items_of(Callback)

    @property
    def functions(self) -> list[Function]:
        return self.items_of(Function)

    def struct(self, name: str) -> Struct:
        return {each.name: each for each in self.structs}[name]

    def resolve(self, name: str) -> str:
        """The scalar behind a typedef, such as uint32_t for hg_body. Other names are kept."""
        return {each.name: each.type.name for each in self.typedefs}.get(name, name)


def _parameter_list(parameters: tuple[Parameter, ...]) -> str:
    return ", ".join(each.type.declare(each.name) for each in parameters) or "void"


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


_COMMENT = r"((?:(?!\*/).)*)\*/"
_TYPE = r"(const\s+)?(?:struct\s+)?(\w+)\b\s*(\**)\s*"
_PARAMETERS = r"\(([^()]*)\)\s*;"


class _Parser:
    """Takes declarations off the front of the text, one pattern at a time."""

    def __init__(self, text: str, start: int, end: int, header: Header) -> None:
        self.text, self.position, self.end, self.header = text, start, end, header
        self.open_struct = ""  # It may point to its own kind.

    def fail(self, problem: str) -> NoReturn:
        rest = self.text[self.position:].lstrip()
        line = self.text.count("\n", 0, len(self.text) - len(rest)) + 1
        raise HeaderError(f"line {line}: {problem}, before: {rest.splitlines()[0]}")

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(r"\s*" + pattern, re.DOTALL).match(self.text, self.position, self.end)
        if match:
            self.position = match.end()
        return match

    def expect(self, pattern: str, what: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {what}")

    def doc_before(self) -> str:
        match = self.take(r"/\*\*(?!<)" + _COMMENT)
        paragraphs = re.sub(r"\n *\*(?= |\n)", "\n", match[1] if match else "").split("\n\n")
        return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    def doc_after(self) -> str:
        match = self.take(r"/\*\*<" + _COMMENT)
        return " ".join(match[1].split()) if match else ""

    def sections(self) -> None:
        while not self.take(r"\Z"):
            if match := self.take(r"/\* ---- ([^\n]+) ---- \*/"):
                self.header.sections.append(Section(match[1]))
            else:
                self.header.sections[-1].items.append(self.item())

    def item(self) -> Item:
        doc = self.doc_before() or self.fail("expected a doc comment")
        if self.take(r"enum\s*\{"):
            return self.enum(doc)
        if match := self.take(r"typedef struct (\w+) \1;"):
            return Opaque(match[1], doc)
        if match := self.take(r"typedef struct (\w+) \{"):
            return self.struct(match[1], doc)
        if self.take(r"typedef\b"):
            return self.callback(doc) or self.typedef(doc)
        match = self.expect(rf"HG_API\s+{_TYPE}(\w+){_PARAMETERS}", "a declaration")
        return Function(match[4], doc, self.type(match), self.parameters(match[5]))

    def enum(self, doc: str) -> Enum:
        constants = []
        while not self.take(r"\};"):
            match = self.expect(r"(\w+) = ((-?(?:0|[1-9]\d*))(?: << (\d+))?)\s*(?:,|(?=\}))",
                                "NAME = NUMBER or NAME = NUMBER << NUMBER")
            value = int(match[3]) << int(match[4] or 0)
            constants.append(Constant(match[1], self.doc_after(), value, match[2]))
        return Enum(doc, tuple(constants))

    def typedef(self, doc: str) -> Typedef:
        match = self.expect(rf"{_TYPE}(\w+);", "a typedef")
        if match[2] not in SCALAR_BYTES or match[3]:
            self.fail(f"{match[4]} is not a scalar")
        return Typedef(match[4], doc, self.type(match))

    def callback(self, doc: str) -> Callback | None:
        match = self.take(rf"{_TYPE}\(\*(\w+)\){_PARAMETERS}")
        if not match:
            return None
        return Callback(match[4], doc or self.doc_after(), self.type(match),
                        self.parameters(match[5]))

    def type(self, match: re.Match[str]) -> Type:
        """Reads the first three groups, which are those of _TYPE."""
        declared = (item.name for item in self.header.items if not isinstance(item, Enum))
        if match[2] not in {"void", "size_t", self.open_struct, *SCALAR_BYTES, *declared}:
            self.fail(f"unknown type {match[2]}")
        return Type(match[2], bool(match[1]), len(match[3]))

    def parameters(self, text: str) -> tuple[Parameter, ...]:
        if text == "void":
            return ()
        parameters = []
        for part in text.split(","):
            match = re.fullmatch(rf"\s*{_TYPE}(\w+)", part) or self.fail(f"odd parameter {part!r}")
            parameters.append(Parameter(match[4], self.type(match)))
        return tuple(parameters)

    def struct(self, name: str, doc: str) -> Struct:
        fields: list[Field] = []
        self.open_struct = name
        while not self.take(rf"\}} {name};"):
            self.field_declaration(fields)
        if not fields:
            self.fail(f"{name} is empty")
        alignment = {bits: max(self.measure(each.type, bits)[1] for each in fields)
                     for bits in POINTER_BITS}
        size = {bits: _round_up(fields[-1].offset[bits] + fields[-1].size[bits], alignment[bits])
                for bits in POINTER_BITS}
        return Struct(name, doc, tuple(fields), size, alignment)

    def field_declaration(self, fields: list[Field]) -> None:
        """Appends the one or more fields that come before the next semicolon."""
        number = fields[-1].declaration + 1 if fields else 0
        doc = self.doc_before()
        if callback := self.callback(doc):
            element, doc, names = Type("void", pointers=1), callback.doc, [(callback.name, "")]
        else:
            declarator = r"(\w+)(?:\[([1-9]\d*)\])?"
            match = self.expect(rf"{_TYPE}({declarator}(?:,\s*{declarator})*);", "a field")
            element, doc = self.type(match), doc or self.doc_after()
            names = re.findall(declarator, match[4])
            if element.pointers and len(names) > 1:
                self.fail("a pointer needs a declaration of its own")
        for name, length in names:
            offset, size = {}, {}
            for bits in POINTER_BITS:
                element_size, alignment = self.measure(element, bits)
                end = fields[-1].offset[bits] + fields[-1].size[bits] if fields else 0
                offset[bits] = _round_up(end, alignment)
                size[bits] = element_size * int(length or 1)
            fields.append(Field(name, doc, element, int(length) if length else None, callback,
                                number, offset, size))

    def measure(self, element: Type, bits: int) -> tuple[int, int]:
        """A type's size and alignment."""
        callbacks = (each.name for each in self.header.callbacks)
        if element.pointers or element.name in {"size_t", *callbacks}:
            return bits // 8, bits // 8
        if size := SCALAR_BYTES.get(self.header.resolve(element.name)):
            return size, size
        for struct in self.header.structs:
            if struct.name == element.name:
                return struct.size[bits], struct.alignment[bits]
        self.fail(f"{element.name} has no size")


def parse(text: str) -> Header:
    """Parses the opening comment, and all from the first section to the end of extern "C"."""
    opening = re.match(r"/\* " + _COMMENT, text, re.DOTALL)
    start, end = text.find("/* ---- "), text.rfind("#ifdef __cplusplus\n}")
    if not opening or not 0 < start < end:
        raise HeaderError('expected an opening comment, a section and the end of extern "C"')
    for line in (text[opening.end():start] + text[end:]).splitlines():
        if not re.fullmatch(r'|#(?!define).*|#define (HITGRID_H|HG_API.*)|extern "C" \{|\}', line):
            raise HeaderError(f"outside the sections: {line}")
    header = Header(re.sub(r"(?m)^ \* ?", "", opening[1]).strip(), [])
    _Parser(text, start, end, header).sections()
    return header


def load(path: Path = HEADER_PATH) -> Header:
    return parse(path.read_text(encoding="utf-8"))


def load_with_levels() -> Header:
    """Both public headers, as if the second were the last section of the first."""
    core, levels = ((HEADER_PATH.parent / name).read_text(encoding="utf-8")
                    for name in ("hitgrid.h", "hitgrid_levels.h"))
    return parse(core[:core.rindex("#ifdef __cplusplus")] + levels[levels.index("/* ---- "):])
