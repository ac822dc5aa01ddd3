"""Builds graze2d's extension, with the core inside. pyproject.toml has the rest."""

import os
import re
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

VERSION = re.findall(r'#define GRZ_VERSION "(.*)"', Path("include/graze/base.h").read_text())[0]


class Build(build_ext):
    def build_extension(self, extension: Extension) -> None:
        # As one translation unit, the core compiles in a third of the time.
        core = Path(self.build_temp, "core.c")
        core.parent.mkdir(parents=True, exist_ok=True)
        sources = sorted(path.relative_to("src").as_posix() for path in Path("src").rglob("*.c"))
        core.write_text("".join(f'#include "{source}"\n' for source in sources))
        extension.sources = [*extension.sources, str(core)]
        if self.compiler.compiler_type != "msvc":
            # In ISO C no product is fused with a sum, so bullets fly alike on every CPU.
            extension.extra_compile_args = ["-std=c99", "-ffp-contract=off", "-fvisibility=hidden"]
            extension.libraries = ["m"]
            if not re.search(r"(^|\s)-O", os.environ.get("CFLAGS", "")):
                extension.extra_compile_args += ["-O2", "-fno-wrapv", "-g0"]
        self.force = True  # setuptools does not see that a header or a flag has changed
        super().build_extension(extension)


setup(
    version=VERSION,
    ext_modules=[
        Extension(
            "graze2d._native",
            [*sorted(map(Path.as_posix, Path("bindings/python/src").glob("*.c"))),
             "bindings/common/pool.c"],
            include_dirs=["include", "src", "bindings/common"],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": Build},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
