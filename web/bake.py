"""Usage: bake.py GRAZE LEVEL_RULES ASSETS OUTPUT SOURCE...

Bakes each file in a game's assets folder that its sources name in quotes, and writes the table of
baked.h after them.
"""

import re
import subprocess
import sys
from pathlib import Path


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(result.returncode)
    return result.stdout


def bake(graze: str, level_rules: str, assets: Path, sources: list[str]) -> str:
    code = "".join(Path(source).read_text(encoding="utf-8") for source in sources)
    present = sorted(path.relative_to(assets).as_posix() for path in assets.rglob("*.*"))
    # A name that stands between quotes in C is fit to stand between them again.
    names = [name for name in present if f'"{name}"' in code]
    baked = ""
    if names:
        options = output_of(level_rules).splitlines()
        baked = output_of(graze, "bake", "--art", *options, *(assets / name for name in names))
    constants = re.findall(r"^extern const grz_(sprite|levels) (\w+);", baked, re.MULTILINE)
    rows = "".join(
        f'    {{"{name}", .{kind} = &{constant}}},\n'
        for name, (kind, constant) in zip(names, constants, strict=True)
    )
    return f'{baked}\n#include "baked.h"\n\nconst baked_file baked_files[] = {{\n{rows}    {{0}},\n}};\n'


def main() -> None:
    graze, level_rules, assets, output, *sources = sys.argv[1:]
    part = Path(f"{output}.part")
    part.write_text(bake(graze, level_rules, Path(assets), sources), encoding="utf-8")
    part.replace(output)


if __name__ == "__main__":
    main()
