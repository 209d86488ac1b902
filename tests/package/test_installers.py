"""The quick start and the tests install what is missing. Homebrew and MSYS2 are mocks here."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UCRT = "mingw-w64-ucrt-x86_64"
SYSTEMS = {"Darwin": {}, "MINGW64_NT-10.0": {"MINGW_PACKAGE_PREFIX": UCRT}}
MOCKS = {
    "uname": 'echo "$SYSTEM"',
    "brew": 'case $1 in list) grep -qx "$2" "$LOG" ;; install) echo "$2" >>"$LOG" ;; esac',
    "pacman": 'case $1 in -T) grep -qx "$2" "$LOG" ;; -S) echo "$3" >>"$LOG" ;; esac',
    "apt-get": "exit 1",
    "cmake": 'grep -q cmake "$LOG"',
    "ctest": 'grep -q cmocka "$LOG" && echo "ctest ran"',
    "infocap": 'echo "$1 ran"',
}


@pytest.fixture
def run(tmp_path):
    """Runs a script on a mock system. Returns the outcome and all that has been installed."""
    for name, text in MOCKS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    log = tmp_path / "installed"
    log.touch()
    places = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "INFOCAP_BUILD": tmp_path, "LOG": log}

    def run(script, system):
        environment = os.environ | places | SYSTEMS[system] | {"SYSTEM": system}
        done = subprocess.run([ROOT / script], env=environment, capture_output=True, text=True)
        return done, log.read_text().split()

    return run


@pytest.mark.parametrize(
    ("system", "prefix", "needed"),
    [
        ("Darwin", "", ["cmake", "openblas"]),
        ("MINGW64_NT-10.0", f"{UCRT}-", ["cc", "cmake", "openblas", "ninja"]),
    ],
)
def test_each_package_is_installed_once(run, system, prefix, needed):
    done, installed = run("examples/quickstart.sh", system)
    assert done.returncode == 0 and "throughput ran" in done.stdout, done.stderr
    assert installed == [prefix + name for name in needed]
    done, installed = run("tests/run.sh", system)
    assert done.returncode == 0 and "ctest ran" in done.stdout, done.stderr
    assert installed == [prefix + name for name in [*needed, "cmocka"]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_failed_installation_ends_the_script(run, tmp_path, system):
    for installer in ("brew", "pacman"):
        (tmp_path / installer).write_text("#!/bin/sh\necho 'no network' >&2; exit 7\n")
    done, _ = run("examples/quickstart.sh", system)
    assert done.returncode == 7 and "no network" in done.stderr and not done.stdout
