import os
from pathlib import Path

import pytest

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def build():
    return Path(os.environ["GRAZE_BUILD"])
