import graphlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


class Api(unittest.TestCase):
    def test_released_declarations_stand(self):
        result = run(ROOT / "scripts/api", "--check")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_changed_or_removed_declaration_is_caught(self):
        changes = [
            ("grz_shift(grz_shape *shape, double dx", "grz_shift(grz_shape *shape, float dx", "grz_shift"),
            ("GRZ_API grz_rect grz_bounds(const grz_shape *shape);", "", "grz_bounds"),
            ("    GRZ_POINT,\n", "    GRZ_STAR,\n    GRZ_POINT,\n", "GRZ_POINT = 1"),
            ("    grz_vec size;\n", "    grz_vec size;\n    double more;\n", "grz_pose"),
        ]
        with tempfile.TemporaryDirectory() as copy:
            for part in "include", "import/include", "snes/include", "scripts", "tests/project":
                shutil.copytree(ROOT / part, Path(copy, part))
            original = (ROOT / "include/graze/shape.h").read_text()
            for old, new, named in changes:
                self.assertIn(old, original)
                Path(copy, "include/graze/shape.h").write_text(original.replace(old, new))
                result = run(Path(copy, "scripts/api"), "--check")
                self.assertEqual(result.returncode, 1)
                self.assertIn(named, result.stderr)


class Layers(unittest.TestCase):
    ORDER = ["base", "simd", "geometry", "mask", "pair", "batch", "grid", "tiles", "move", "slide", "world", "draw", "ffi"]

    def test_includes_in_the_core_point_one_way(self):
        for path in ROOT.glob("src/**/*.[ch]"):
            own = self.ORDER.index(path.relative_to(ROOT).parts[1])
            for used in re.findall(r'^#(?:include|define KERNEL_FILE) "(\w+)/', path.read_text(), re.M):
                self.assertLessEqual(self.ORDER.index(used), own, f"{path} includes {used}/")
            self.assertNotIn("graze/import.h", path.read_text())

    def test_one_place_compiles_the_kernels(self):
        for path in ROOT.glob("src/**/*.[ch]"):
            self.assertNotRegex(path.read_text(), r'#include ".*_kernel.h"', path)
            if path.parent.name != "simd":
                self.assertNotRegex(path.read_text(), "AVX2|AVX512", path)

    def test_no_files_call_each_other_in_a_circle(self):
        commands = json.loads(Path(os.environ["GRAZE_BUILD"], "compile_commands.json").read_text())
        homes, uses = {}, {}
        for command in commands:
            source = Path(command["file"])
            if any(source.is_relative_to(ROOT / part) for part in ("src", "import", "cli")):
                built = Path(command["directory"], re.search(r" -o (\S+)", command["command"])[1])
                symbols = [line.split()[-2:] for line in run("nm", "-g", built, check=True).stdout.splitlines()]
                homes.update({name: source for kind, name in symbols if kind != "U"})
                uses[source] = [name for kind, name in symbols if kind == "U"]
        self.assertGreater(len(uses), 100)
        calls = {source: {homes[name] for name in names if name in homes} for source, names in uses.items()}
        graphlib.TopologicalSorter(calls).prepare()

    def test_the_rest_uses_public_headers_alone(self):
        for folder in "import", "cli", "examples":
            for path in ROOT.glob(f"{folder}/**/*.[ch]"):
                for used in re.findall(r'#include "(.*)"', path.read_text()):
                    private = (ROOT / "src" / used).exists() or "src/" in used
                    self.assertFalse(private, f"{path} includes {used}")


class Manual(unittest.TestCase):
    def test_the_code_compiles_and_whole_programs_print_what_the_page_says(self):
        sdl = run("pkg-config", "--cflags", "--libs", "sdl2").stdout.split()
        formats = run("pkg-config", "--libs", "libpng", "zlib", "libzstd", "expat", "jansson").stdout.split()
        libraries = os.environ["GRAZE_LIBRARIES"].split(":") + formats + ["-lm"]
        flags = ["-Wall", "-Wextra", "-Werror", "-Wno-unused-function"]
        flags += [f"-I{ROOT / part}" for part in ("include", "import/include", "snes/include")]
        block = re.compile(r"^```(c|cpp)\n(.*?)^```\n(?:\nIt prints:\n\n```\w*\n(.*?)^```)?", re.S | re.M)
        count = 0
        # The reference shows the headers themselves.
        for page in (page for page in PAGES if page.name != "api.md"):
            for language, code, printed in block.findall(page.read_text()):
                count += 1
                with self.subTest(page=page.name, code=code[:200]), tempfile.TemporaryDirectory() as folder:
                    Path(folder, f"shown.{language}").write_text(code)
                    compiler = ["cc", "-std=c99"] if language == "c" else ["c++", "-std=c++17"]
                    whole = "int main(" in code and "snes" not in code
                    rest = libraries if whole else ["-c"]
                    built = run(*compiler, *flags, f"shown.{language}", *rest, *sdl, cwd=folder)
                    self.assertEqual(built.returncode, 0, built.stderr)
                    if printed:
                        self.assertEqual(run("./a.out", cwd=folder).stdout, printed)
        self.assertGreater(count, 10)

    def test_links_and_pictures_lead_somewhere(self):
        for page in PAGES:
            text = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
            for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                    self.assertIn(anchor, anchors, f"{page.name}: {target}")

    def test_the_names_on_each_page_exist(self):
        headers = [*ROOT.glob("include/graze/*.h"), *ROOT.glob("import/include/graze/*.h")]
        known = set(re.findall(r"\bgrz_\w+", "".join(header.read_text() for header in headers)))
        for page in PAGES:
            named = set(re.findall(r"\bgrz_\w*[a-z0-9]\b", page.read_text()))
            self.assertEqual(named - known, set(), page.name)

    def test_the_cheat_sheet_has_every_function(self):
        sheet = set(re.findall(r"\bgrz_\w+", (ROOT / "docs/cheatsheet.md").read_text()))
        for header in *ROOT.glob("include/graze/*.h"), *ROOT.glob("import/include/graze/*.h"):
            functions = set(re.findall(r"^GRZ_API [^(]*?(grz_\w+)\(", header.read_text(), re.M))
            self.assertEqual(functions - sheet, set())


if __name__ == "__main__":
    unittest.main()
