"""Fixtures for the tests that drive the command and the packages."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parent.parent
os.environ["NUMBA_DISABLE_JIT"] = "1"  # compiling tslearn takes far longer than our small cases


class Command:
    """Runs the built `infocap` command."""

    def __init__(self, path):
        self.path = path

    def run(self, *words, **options):
        line = [str(word) for word in (self.path, *words)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=300, **options)

    def text(self, *words, **options):
        done = self.run(*words, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def error(self, *words):
        done = self.run(*words)
        assert done.returncode in (1, 2), done.stdout + done.stderr
        return done.stderr


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("INFOCAP_BUILD", ROOT / "build")).resolve()


@pytest.fixture(scope="session")
def command(build):
    return Command(build / "infocap")


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("INFOCAP_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the shared test data is absent")
    return folder


@pytest.fixture(scope="session")
def cases():
    """Small made-up files whose values are easily taken to mean the wrong thing."""
    return ROOT / "tests" / "cases"


@pytest.fixture
def save_table(save):
    """Writes columns of numbers under a header, with NaN as an empty cell."""

    def write(header, *columns, name="take.csv"):
        rows = np.column_stack(columns).tolist()
        lines = [",".join("" if v != v else repr(v) for v in row) for row in rows]
        return save("\n".join([header, *lines, ""]), name)

    return write


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a new file, with its line ends as they are."""

    def write(content, name="take.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(command):
    """A recording's report, with its `names`, `kinds` and `values` as the command reads them."""

    def read(path, *options):
        report = command.json("info", path, *options)
        rows = list(csv.reader(io.StringIO(command.text("convert", path, *options))))
        channels = report["channels"]
        return SimpleNamespace(
            **report,
            names=[channel["name"] for channel in channels],
            kinds=[channel["kind"] for channel in channels],
            units=[channel["unit"] for channel in channels],
            values=np.array(rows[1:], dtype=float)[:, -len(channels) :],
        )

    return read
