"""Fixtures for what the scripts of this folder have built. They name it in the environment."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

sys.path.append(str(Path(__file__).parents[1] / "cli"))
from test_c3d import c3d  # noqa: E402


@pytest.fixture(scope="session")
def windows(command):
    """The command for Windows, under Wine."""

    class UnderWine(type(command)):
        def run(self, *words, **options):
            line = ["wine", self.path, *map(str, words)]
            # Text mode would hide the line ends.
            done = subprocess.run(line, capture_output=True, timeout=300, **options)
            done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
            return done

    return UnderWine(Path(os.environ["INFOCAP_WINDOWS_BUILD"]) / "infocap.exe")


@pytest.fixture
def takes(command, tmp_path, monkeypatch):
    """Three takes as CSV and as C3D, in a folder within the current one. Returns their stems."""
    monkeypatch.chdir(tmp_path)
    Path("séance 手").mkdir()
    stems = [f"séance 手/élan{n}" for n in (1, 2, 3)]
    command.text("simulate", *(f"{stem}.csv" for stem in stems), "--duration", 3, "--tempo", 0.1)
    for stem in stems:
        points = np.loadtxt(f"{stem}.csv", delimiter=",", skiprows=1)[:, None, 1:]
        content = c3d(points, POINT_RATE=120.0, POINT_LABELS=["Fuß".encode()])
        assert b"\x1a" in content  # at which reading in text mode would end
        Path(f"{stem}.c3d").write_bytes(content)
    return stems


@pytest.fixture
def figures(takes, build):
    """The `words` that have a Python run figures.py, and what the checkout's package prints."""
    here = Path(__file__).parent
    words = [here / "figures.py", *(f"{stem}.c3d" for stem in takes)]
    checkout = {
        "PYTHONPATH": str(here.parents[1] / "bindings/python/src"),
        "INFOCAP_LIBRARY": str(build / "libinfocap.so"),
    }
    expected = subprocess.check_output([sys.executable, *words], env=os.environ | checkout)
    return SimpleNamespace(words=words, expected=expected)


@pytest.fixture(scope="session")
def assert_agree():
    """Compares two JSON texts, with numbers to 1e-9."""

    def check(ours, linux):
        if isinstance(linux, dict):
            assert list(ours) == list(linux)
            check(list(ours.values()), list(linux.values()))
        elif isinstance(linux, list):
            for pair in zip(ours, linux, strict=True):
                check(*pair)
        elif isinstance(linux, float):
            assert ours == pytest.approx(linux, rel=1e-9, abs=1e-9)
        else:
            assert ours == linux

    return lambda ours, linux: check(json.loads(ours), json.loads(linux))
