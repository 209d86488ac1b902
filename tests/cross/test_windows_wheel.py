"""The wheel, installed in a Python for Windows."""

import os
import subprocess
from pathlib import Path

import pytest

PYTHON = Path(os.environ["INFOCAP_WINDOWS_PYTHON"])

INTERRUPT = """
import signal, threading, infocap, numpy as np
x = np.random.default_rng(0).normal(size=(400_000, 20))
for threads in (1, 2):
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        infocap.align_cost(x, x[::-1], "dtw", threads=threads)
    except KeyboardInterrupt:
        print("stopped")
"""


def run(*words, **options):
    """Python for Windows cannot use every kind of descriptor that Wine is given, hence pipes."""
    line = list(map(str, words))
    done = subprocess.run(line, input="", capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_results_equal_those_of_linux_at_every_vector_level(figures, assert_agree):
    assert_agree(run("wine", PYTHON / "python.exe", *figures.words), figures.expected)


@pytest.fixture
def bare_windows():
    """Unlike Wine, a new Windows has no runtime of Visual C++."""
    runtime = Path(os.environ["WINEPREFIX"], "drive_c/windows/system32/vcruntime140.dll")
    aside = runtime.rename(runtime.with_suffix(".aside"))
    yield
    aside.rename(runtime)


def test_it_brings_the_command(takes, command, bare_windows):
    without_python = ["wine", PYTHON / "Lib/site-packages/infocap/infocap.exe", "--version"]
    assert subprocess.run(without_python, capture_output=True).returncode != 0
    ours = run("wine", PYTHON / "Scripts/infocap.exe", "info", "s*/élan1.c3*")
    assert ours == command.text("info", f"{takes[0]}.c3d")


def test_ctrl_c_stops_a_call_of_many_minutes():
    assert (
        run("wine", PYTHON / "python.exe", "-c", INTERRUPT, timeout=120).split() == ["stopped"] * 2
    )


def test_it_has_the_licences_of_what_it_carries():
    (folder,) = PYTHON.glob("Lib/site-packages/infocap-*.dist-info/licenses")
    assert "Name: LAPACK" in (folder / "OpenBLAS/LICENSE.txt").read_text()
    assert "Zope Public License" in (folder / "compiler-runtime/COPYING").read_text()
