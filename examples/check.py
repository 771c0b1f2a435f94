"""Builds and runs an example, or the code of a Markdown page, as C99 and as C++20.

An example must print what its closing "Output:" comment says. In a page, a block fenced as `c` that
has `int main` is a whole program, and must print the `output` block after it, if there is one. Any
other `c` block is an excerpt: indentation and blank lines aside, its lines must follow each other
in a program of that page or in an example.
"""

import argparse
import difflib
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
EXIT_SKIPPED = 77
FLAGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-ffp-contract=off"]
# In C++, gcc warns of each field that a designated initialiser leaves zero.
CXX_FLAGS = ["-x", "c++", "-std=c++20", "-Wno-missing-field-initializers"]
FENCED = re.compile(r"^ *```(\w*)[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
OUTPUT_COMMENT = re.compile(r"^/\* Output:\n(.*)^\*/\n\Z", re.MULTILINE | re.DOTALL)


def run(command: list[str], where: str,
        folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False,
                            cwd=folder)
    if result.returncode != 0:
        sys.exit(f"{where}: {shlex.join(command)} exited with {result.returncode}\n{result.stderr}")
    return result


def check_program(code: str, expected: str | None, where: str, tools: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, compiled, program = (f"{folder}/{name}" for name in ("main.c", "main.o", "main"))
        Path(source).write_text(code, encoding="utf-8")
        for compiler in [tools.cc, "-std=c99"], [tools.cxx, *CXX_FLAGS]:
            include = f"-I{EXAMPLES.parent / 'include'}"
            run([*compiler, *FLAGS, include, "-c", source, "-o", compiled], where)
            # The C compiler links both, since the library may need its sanitizers' runtime.
            libraries = [tools.library, "-lm", "-pthread", *shlex.split(tools.link_flags)]
            run([tools.cc, compiled, *libraries, "-o", program], where)
            result = run([program], where, tools.file.parent)
            if result.stderr:
                sys.exit(f"{where}: the program complained:\n{result.stderr}")
            if expected is not None and result.stdout != expected:
                changes = difflib.ndiff(expected.splitlines(), result.stdout.splitlines())
                sys.exit(f"{where}: expected (-) and printed (+) differ:\n" + "\n".join(changes))


def check_example(path: Path, tools: argparse.Namespace) -> None:
    code = path.read_text(encoding="utf-8")
    output = OUTPUT_COMMENT.search(code)
    if not output:
        sys.exit(f"{path}: it does not end with an Output: comment")
    check_program(code, output[1], str(path), tools)


def bare_lines(code: str) -> str:
    return "\n" + "".join(line.strip() + "\n" for line in code.splitlines() if line.strip())


def check_page(path: Path, tools: argparse.Namespace) -> None:
    page = path.read_text(encoding="utf-8")
    blocks = list(FENCED.finditer(page))
    if not any(block[1] == "c" for block in blocks):
        sys.exit(f"{path}: no block is fenced as c")
    programs = [block[2] for block in blocks if block[1] == "c" and "int main" in block[2]]
    programs += [example.read_text(encoding="utf-8") for example in EXAMPLES.rglob("*.c")]
    for block, following in zip(blocks, [*blocks[1:], None]):
        language, code = block.groups()
        if language != "c":
            continue
        line = page.count("\n", 0, block.start()) + 1
        if "int main" in code:
            expected = following[2] if following and following[1] == "output" else None
            check_program(code, expected, f"{path}:{line}", tools)
        elif not any(bare_lines(code) in bare_lines(program) for program in programs):
            sys.exit(f"{path}:{line}: this excerpt is in no example, and in no program of the page")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--cc", default="cc")
    parser.add_argument("--cxx", default="c++")
    parser.add_argument("--library", required=True, help="the path of libhitgrid.a")
    parser.add_argument("--link-flags", default="")
    tools = parser.parse_args()
    if not tools.file.exists():
        print(f"{tools.file} does not exist")
        sys.exit(EXIT_SKIPPED)
    (check_page if tools.file.suffix == ".md" else check_example)(tools.file, tools)


if __name__ == "__main__":
    main()
