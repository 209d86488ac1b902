"""Has these tests, and the processes that they start, use the checkout's package and library.

With INFOCAP_TEST_INSTALLED set, they use the installed package.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
SOURCE = str(ROOT / "bindings" / "python" / "src")
BUILD = Path(os.environ.get("INFOCAP_BUILD", ROOT / "build")).resolve()

os.environ["MPLBACKEND"] = "agg"
if not os.environ.get("INFOCAP_TEST_INSTALLED"):
    sys.path.insert(0, SOURCE)
    os.environ.update(PYTHONPATH=SOURCE, INFOCAP_LIBRARY=str(BUILD / "libinfocap.so"))

import infocap  # noqa: E402
from matplotlib import pyplot  # noqa: E402


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def takes():
    """Four short repeats with the channels a, b and c."""
    made = infocap.simulate(4, duration=5, tempo=0.1).takes
    return [infocap.Sequence(take.data, take.rate, ["a", "b", "c"]) for take in made]


@pytest.fixture(scope="session")
def trials():
    """Three sets with k = 1.2, 1.4 and 1.6, with points, paths and a few misses."""
    random, count = np.random.default_rng(7), 1350
    grid = np.meshgrid([6.0, 10.0, 20.0], [1.0, 2.0, 4.0], [1.0, 2.0, 3.0])
    distance, width, gain = np.tile(np.reshape(grid, (3, -1)), count // 27)
    time = 0.8 + 0.2 * np.log2((distance + width) / width ** (1 + 0.2 * gain))
    time += random.normal(0, 0.03, count)
    start = np.zeros((count, 2))
    target = np.column_stack([distance, np.zeros(count)])
    end = target + random.normal(0, 0.15, (count, 2)) * width[:, None]
    paths = [np.linspace(a, b, 5) for a, b in zip(start, end, strict=True)]
    success = np.hypot(*(end - target).T) <= width / 2
    groups = {"gain": gain, "mode": "hand"}
    return infocap.Trials(
        distance, width, time, success, start, target, end, groups=groups, paths=paths
    )
