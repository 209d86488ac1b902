"""What would compile for Windows and then misbehave."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest


@pytest.mark.parametrize("ending", ["csv", "c3d"])
def test_results_equal_those_of_linux(windows, command, takes, assert_agree, ending):
    words = ["repeats", *(f"{stem}.{ending}" for stem in takes), "--json"]
    assert_agree(windows.text(*words), command.text(*words))


def test_output_is_utf8_with_plain_line_ends(windows, command, takes):
    expected = command.text("convert", f"{takes[0]}.c3d")
    assert "Fuß.x" in expected
    assert windows.text("convert", f"{takes[0]}.c3d") == expected
    windows.text("convert", f"{takes[0]}.c3d", "résultat.csv")
    assert Path("résultat.csv").read_bytes() == expected.encode()


def test_wildcards_expand_in_operands_alone(windows, command, takes, assert_agree):
    for stray in ("._élan1.c3d", "élan1.c3d_old"):
        Path(takes[0]).with_name(stray).write_text("no take")
    options = ["--keep", "*", "--estimator", "additive", "--json"]
    expected = command.text("matrix", *(f"{stem}.c3d" for stem in takes), *options)
    assert_agree(windows.text("matrix", "s*/*.c3d", *options), expected)
    assert "*.trc" in windows.error("info", "*.trc")
    assert "Fuß" in windows.text("info", "séance 手\\?lan2.c3d")


def test_only_replace_replaces_and_never_an_input(windows, takes):
    first, second = f"{takes[0]}.csv", f"{takes[1]}.csv"
    before = Path(first).read_bytes()
    assert "exists" in windows.error("convert", first, second)
    os.link(first, "link.csv")
    for alias in (first.upper().replace("/", "\\"), "link.csv"):
        assert "replace the input" in windows.error("convert", first, alias, "--replace")
    appending = ["wine", "cmd", "/c", f"Z:{windows.path}", "convert", "link.csv", ">>link.csv"]
    assert b"replace the input" in subprocess.run(appending, capture_output=True).stderr
    windows.text("convert", first, second, "--replace")
    assert Path(first).read_bytes() == Path(second).read_bytes() == before
    windows.text("convert", first, "NUL")
    assert not list(Path().rglob("*.part"))


def test_long_paths(windows, takes):
    folder = Path(*["a folder of some length"] * 14)
    folder.mkdir(parents=True)
    path = shutil.copy(f"{takes[0]}.csv", folder)
    assert "replace the input" in windows.error("convert", path, path, "--replace")
    windows.text("convert", path, folder / "copy.csv")
    assert (folder / "copy.csv").read_bytes() == Path(path).read_bytes()


def test_a_log_counts_once_by_any_name(windows, cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(cases / "log_clean.csv", "é.csv")
    assert "given twice" in windows.error("pointing", "é.csv", "É.CSV")
    shutil.copy(cases / "log_practice.csv", "other.csv")
    assert "given twice" not in windows.run("pointing", "é.csv", "other.csv").stderr


def test_ctrl_c_leaves_no_part_of_a_file(windows, takes):
    """Wine turns SIGINT into the console's event."""
    words = ["convert", f"{takes[0]}.csv", "long.csv", "--resample", "1000000"]
    with subprocess.Popen(["wine", windows.path, *words]) as process:
        while not list(Path().glob("*.part")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode != 0
    assert not list(Path().glob("long.*"))
