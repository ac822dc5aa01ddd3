"""Holds each call of the scenario to the stack that docs/rules.md gives for it.

Usage: stack.py LIBRARY...
"""

import fnmatch
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ROW = re.compile(r"^\| (.*) \| (\d+) KB \|$", re.M)

headers = "".join(path.read_text() for path in ROOT.glob("include/graze/*.h"))
functions = re.findall(r"^GRZ_API [^(]*?(grz_\w+)\(", headers, re.M)
sources = [HERE / "scenario.c", *HERE.glob("parts/*.c")]
most = {}
with tempfile.TemporaryDirectory() as folder:
    wrappers = "".join(f"#undef {name}\n#define {name}(...) MEASURED({name}, __VA_ARGS__)\n" for name in functions)
    Path(folder, "wrappers.h").write_text(f'#include "stack.h"\n{wrappers}')
    flags = [f"-I{ROOT / 'include'}", f"-I{HERE}", "-include", "wrappers.h"]
    subprocess.run(["cc", "-O0", "-c", *flags, *sources], cwd=folder, check=True)
    subprocess.run(["cc", "-O3", "-c", *flags, HERE / "stack.c"], cwd=folder, check=True)
    for library in sys.argv[1:]:
        # Binding a symbol at its first call would take stack of its own.
        subprocess.run(["cc", "-Wl,-z,now", *Path(folder).glob("*.o"), library], cwd=folder, check=True)
        for line in subprocess.check_output(["./a.out"], cwd=folder, text=True).splitlines():
            name, size = line.split()
            most[name] = max(most.get(name, 0), int(size))

rows = ROW.findall((ROOT / "docs/rules.md").read_text())
assert len(most) > 40 and rows
failed = False
for name, size in sorted(most.items(), key=lambda item: item[1]):
    named = (kb for calls, kb in rows if any(fnmatch.fnmatch(name, call) for call in re.findall(r"`(.*?)`", calls)))
    stated = int(next(named, rows[-1][1]))
    print(f"{name:32}{size:6} bytes, stated {stated} KB" + "  TOO MUCH" * (size > stated * 1024))
    failed |= size > stated * 1024
sys.exit(failed)
