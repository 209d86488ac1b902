"""The wheel for Linux, started by the loader of glibc 2.28 with that release's libraries."""

import os
import subprocess
from pathlib import Path

PYTHON = Path(os.environ["INFOCAP_OLDEST_PYTHON"])
GLIBC = PYTHON / "x86_64-conda-linux-gnu/sysroot/lib64"


def run(*words):
    loader = [GLIBC / "ld-linux-x86-64.so.2", "--library-path", f"{GLIBC}:{PYTHON / 'lib'}"]
    return subprocess.check_output([*loader, *words], encoding="utf-8")


def test_it_is_that_glibc():
    job = "import infocap, os; infocap.vector_level(); print(os.confstr('CS_GNU_LIBC_VERSION'))"
    assert run(PYTHON / "bin/python", "-c", job) == "glibc 2.28\n"


def test_results_equal_those_of_the_usual_build_at_every_vector_level(figures, assert_agree):
    assert_agree(run(PYTHON / "bin/python", *figures.words), figures.expected)


def test_it_brings_the_command(takes, command, assert_agree):
    (ours,) = PYTHON.glob("lib/python3.10/site-packages/infocap/infocap")
    words = ["repeats", *(f"{stem}.csv" for stem in takes), "--json"]
    assert_agree(run(ours, *words), command.text(*words))
