"""scripts/rooms.py passes a sound tree, and fails on each kind of breach."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LINT = Path(__file__).resolve().parent.parent / "scripts" / "rooms.py"
SOUND = {
    "base/common.h": "#include <hitgrid.h>\n#include <sys/types.h>\n",
    "base/sort.h": '#include "base/common.h"\n',
    "broad/reference/brute.c": '#include "broad/rows.h"\n',
    "broad/rows.h": "",
    "store/index.h": "",
    "store/store.h": '#include "store/index.h"\n#include "base/sort.h"\n',
    "pairs/pairs.h": '/* For hg_world_step.\n#include "world/world.h" */\n',
    "mover/mover.h": '#include "store/store.h"\nconst char *call = "hg_world_step";\n',
    "world/world.h": '#include "mover/mover.h"\n#include "pairs/pairs.h"\nstruct hg_world;\n',
}


def lint(files: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, "src", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return subprocess.run([sys.executable, str(LINT), "src"], cwd=folder, text=True,
                              capture_output=True, check=False)


class Rooms(unittest.TestCase):
    def expect_breach(self, path: str, text: str, message: str) -> None:
        result = lint(SOUND | {path: text})
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, rf"\Asrc/{message}.*\n\Z")

    def test_a_sound_tree_passes(self) -> None:
        result = lint(SOUND)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_room_may_not_use_one_above_it(self) -> None:
        self.expect_breach("store/a.c", '/*\n*/\n#include "pairs/pairs.h"\n',
                           "store/a.c:3: store may not use pairs")

    def test_a_room_may_not_use_one_beside_it(self) -> None:
        self.expect_breach("mover/a.c", '#  include "pairs/pairs.h" // why\n',
                           "mover/a.c:1: mover may not use pairs")

    def test_a_room_is_included_only_through_its_header(self) -> None:
        for spelling in ('"store/index.h"', "<store/index.h>"):
            self.expect_breach("world/a.c", f"#include {spelling}\n",
                               "world/a.c:1: store/index.h is private to store")

    def test_a_relative_path_is_no_way_round(self) -> None:
        for path in ("../store/index.h", "base/../store/index.h", "mover.h"):
            self.expect_breach("mover/a.c", f'#include "{path}"\n',
                               f"mover/a.c:1: {path} is not the path")

    def test_includes_may_not_form_a_circle(self) -> None:
        self.expect_breach("store/index.h", '#include "store/store.h"\n',
                           r"store/\w+.h:1: a circle of includes: .*store/index.h -> store/store.h")

    def test_only_the_world_names_a_world(self) -> None:
        self.expect_breach("store/a.c", "\nvoid add(hg_world *world);\n",
                           "store/a.c:2: only world may name hg_world")
        self.expect_breach("store/a.c", "int a = '\"' + hg_world_step(0) + '\"';\n",
                           "store/a.c:1: only world may name hg_world_step")

    def test_a_new_room_must_be_listed(self) -> None:
        self.expect_breach("attic/a.c", "", "attic/a.c:1: this file is in none of the rooms")

    def test_a_folder_without_source_fails(self) -> None:
        self.assertEqual(lint({}).returncode, 1)


if __name__ == "__main__":
    unittest.main()
