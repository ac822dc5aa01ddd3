"""The packages, the page and the game, as a user meets them."""

import importlib.metadata
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import graze2d

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text()
BLOCKS = re.findall(r"^```python\n(.*?)^```", PAGE, re.S | re.M)


def run(*command, cwd, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_the_page_runs(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block, {})


def test_the_page_names_all_that_can_be_called():
    for name in graze2d.__all__:
        value = getattr(graze2d, name)
        assert isinstance(value, (type, str)) or re.search(rf"\b{name}\b", PAGE), name


@pytest.mark.parametrize("source", ["wheel", "archive", "git"])
def test_it_installs_and_runs_with_neither_numpy_nor_pygame(source, root, build, tmp_path):
    if source == "git":  # of the files as they are, committed or not
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=root).splitlines():
            (tmp_path / "graze" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, tmp_path / "graze" / name)
        for command in ["init"], ["add", "."], ["commit", "-m", "Copy"]:
            run("git", "-c", "user.name=test", "-c", "user.email=", *command, cwd=tmp_path / "graze")
        package = f"git+file://{tmp_path}/graze"
    else:
        ending = "-cp311-abi3-*.whl" if source == "wheel" else ".tar.gz"
        [package] = build.glob(f"packages/graze2d-{graze2d.__version__}{ending}")
    run("/usr/bin/python3", "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    # Debian's wheels of setuptools stand in for the index. This tests packaging, so -O0 will do.
    run("/usr/bin/python3", "-m", "pip", "--python", "venv/bin/python", "install", "--no-index",
        "--no-cache-dir", "--find-links", "/usr/share/python-wheels", package, cwd=tmp_path,
        CFLAGS="-O0 -g0")
    run("venv/bin/python", "-c", BLOCKS[0], cwd=tmp_path)


def test_the_readme_has_no_relative_links():
    readme = importlib.metadata.metadata("graze2d")["Description"]
    assert "docs/rules.md" in readme and "](" not in readme


def test_the_stubs_are_installed_and_true(tmp_path):
    assert (Path(graze2d.__file__).parent / "py.typed").exists()
    run(sys.executable, "-m", "mypy.stubtest", "graze2d._native", cwd=tmp_path)


def test_the_game_plays(root, tmp_path):
    printed = run(sys.executable, root / "bindings/python/example/storm.py", "--demo", "900",
                  "last.png", cwd=tmp_path)
    score = {name: int(count) for name, count in re.findall(r"(\w+) (\d+)", printed)}
    assert score["bullets"] > 2000 and score["gems"] > 0 and score["grazes"] > 0
    picture = pygame.image.load(io.BytesIO((tmp_path / "last.png").read_bytes()))
    assert pygame.mask.from_threshold(picture, (255, 200, 87), (1, 1, 1)).count() > 5000
