"""scripts/header.py reads the header as a compiler does, and refuses what it does not know."""

import subprocess
import unittest

import header

SECTION = "/* ---- World ---- */"
TARGETS = {64: "x86_64-linux-gnu", 32: "wasm32"}


def claims(api: header.Header, bits: int) -> list[str]:
    found = [f"{constant.name} == {constant.value}" for constant in api.constants]
    for struct in api.structs:
        found.append(f"sizeof({struct.name}) == {struct.size[bits]}")
        found.append(f"_Alignof({struct.name}) == {struct.alignment[bits]}")
        for field in struct.fields:
            found.append(f"offsetof({struct.name}, {field.name}) == {field.offset[bits]}")
            found.append(f"sizeof((({struct.name} *)0)->{field.name}) == {field.size[bits]}")
    return found


class HeaderParser(unittest.TestCase):
    text = header.HEADER_PATH.read_text(encoding="utf-8")

    def test_clang_agrees_on_values_layouts_and_signatures(self) -> None:
        api = header.parse(self.text)
        self.assertEqual(len(api.functions), self.text.count("\nHG_API "))
        for bits, target in TARGETS.items():
            lines = [f'_Static_assert({claim}, "");' for claim in claims(api, bits)]
            lines += [function.declare() + ";" for function in api.functions]
            command = ["clang", f"--target={target}", "-ffreestanding", "-fsyntax-only", "-xc", "-"]
            subprocess.run(command, input="\n".join([self.text, *lines]), text=True, check=True)

    def test_a_comment_keeps_its_paragraphs(self) -> None:
        comment = "/** One\n * two.\n *\n * Three * four. */ typedef float hg_real;"
        api = header.parse(self.text.replace(SECTION, SECTION + comment))
        self.assertIn("One two.\n\nThree * four.", [each.doc for each in api.typedefs])

    def test_unknown_c_is_refused_with_its_line(self) -> None:
        line = self.text.count("\n", 0, self.text.index(SECTION)) + 1
        for addition in ["HG_API void hg_without_a_comment(void);",
                         "/** A. */ HG_API long hg_unknown_type(void);",
                         "/** A. */ HG_API void hg_unnamed(uint32_t);",
                         "/** A. */ enum { HG_NO_VALUE };",
                         "/** A. */ enum { HG_OCTAL = 010 };",
                         "/** A. */ typedef struct hg_bits { uint32_t a : 1; } hg_bits;",
                         "/** A. */ typedef struct hg_two { float *a, b; } hg_two;",
                         "#define HG_MACRO 1"]:
            with self.subTest(addition), self.assertRaisesRegex(header.HeaderError,
                                                                f"^line {line}:"):
                header.parse(self.text.replace(SECTION, addition + SECTION))


if __name__ == "__main__":
    unittest.main()
