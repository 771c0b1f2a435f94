"""Usage: abi.py check RECORD | record RECORD | assertions | functions

check        fails unless RECORD lists exactly the headers' functions, constants and layouts
record       adds what is new to RECORD, but refuses to drop or change a line
assertions   prints C that compiles only if the compiler lays the structs out as they are listed
functions    prints the names that a shared library must export
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import header

HEADING = """\
# What programs may rely on. `make abi` adds lines, and none may change or go.
# Sizes and offsets are in bytes, with 64-bit / 32-bit pointers.
"""


def both(measure: header.Bytes) -> str:
    return "/".join(str(measure[bits]) for bits in header.POINTER_BITS)


def signature(function: header.Function | header.Callback) -> str:
    types = ", ".join(str(parameter.type) for parameter in function.parameters)
    return f"({types or 'void'}) -> {function.returns}"


def facts(api: header.Header) -> Iterator[str]:
    """Reserved fields are left out, since later releases give them a use."""
    for function in api.functions:
        yield f"function {function.name}{signature(function)}"
    for constant in api.constants:
        if not constant.name.startswith("HG_VERSION_"):
            yield f"constant {constant.name} = {constant.value}"
    for typedef in api.typedefs:
        yield f"type {typedef.name} = {typedef.type}"
    for callback in api.callbacks:
        yield f"type {callback.name} = {signature(callback)}"
    for struct in api.structs:
        yield f"struct {struct.name} size {both(struct.size)} alignment {both(struct.alignment)}"
        for field in struct.fields:
            if not field.reserved:
                kind = signature(field.callback) if field.callback else str(field.type)
                length = f"[{field.length}]" if field.length else ""
                yield f"field {struct.name}.{field.name} at {both(field.offset)}: {kind}{length}"


def assertions(api: header.Header) -> Iterator[str]:
    def holds(expression: str, measure: header.Bytes) -> str:
        expected = f"(sizeof(void *) == 8 ? {measure[64]} : {measure[32]})"
        return f'_Static_assert({expression} == {expected}, "{expression}");'

    yield "#include <hitgrid_levels.h>"
    for struct in api.structs:
        yield holds(f"sizeof({struct.name})", struct.size)
        for field in struct.fields:
            yield holds(f"offsetof({struct.name}, {field.name})", field.offset)


def compare(api: header.Header, record: Path, add: bool) -> None:
    current = list(facts(api))
    recorded = [line for line in record.read_text(encoding="utf-8").splitlines()
                if not line.startswith("#")]
    if broken := [line for line in recorded if line not in current]:
        sys.exit("\n  ".join(["The header breaks the ABI. These no longer hold:", *broken]))
    if add:
        record.write_text(HEADING + "\n".join(current) + "\n", encoding="utf-8")
    elif new := [line for line in current if line not in recorded]:
        sys.exit("\n  ".join(["The header adds to the ABI. Run `make abi` to record:", *new]))


def main() -> None:
    api = header.load_with_levels()
    match sys.argv[1:]:
        case [("check" | "record") as verb, record]:
            compare(api, Path(record), add=verb == "record")
        case ["assertions"]:
            print("\n".join(assertions(api)))
        case ["functions"]:
            print("\n".join(function.name for function in header.load().functions))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
