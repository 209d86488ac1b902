"""`infocap simulate`, and the joint estimator on files."""

import itertools
from pathlib import Path

import numpy as np
import pytest

DANCE = ("--rate", 120, "--drop", "1,3")


@pytest.fixture
def files(tmp_path):
    return tmp_path / "x.csv", tmp_path / "y.csv"


def dance(shared, number):
    return shared / "data" / "cmu05" / f"05_{number:02}.amc"


def test_simulated_files_give_their_exact_rate(command, files):
    truth = command.json("simulate", *files, "--tempo", 0.2, "--duration", 10, "--mixing", 3)
    assert truth["bps"] == pytest.approx(203.3, abs=0.05)
    assert truth["settings"]["tempo"] == 0.2
    assert np.loadtxt(files[0], delimiter=",", skiprows=1).shape == (1200, 4)
    result = command.json("throughput", *files)
    assert result["bps"] == pytest.approx(truth["bps"], rel=0.15)
    assert sum(result["frame_bits"]) == pytest.approx(result["bits"])


def test_simulate_writes_coupled_takes_of_their_own_lengths(command, files):
    text = command.text("simulate", *files, "--channels", 5, "--duration", 1, "--tempo", 0.3)
    shapes = sorted(np.loadtxt(file, delimiter=",", skiprows=1).shape for file in files)
    assert [columns for _, columns in shapes] == [6, 6]
    assert f"of {shapes[0][0]} to {shapes[1][0]} frames" in text
    assert "1 to 256" in command.error("simulate", *files, "--replace", "--channels", 257)


def test_simulate_keeps_existing_files(command, files):
    files[1].write_text("a recording")
    assert "--replace" in command.error("simulate", *files)
    assert not files[0].exists()
    assert files[1].read_text() == "a recording"
    assert "named twice" in command.error("simulate", files[0], files[0])
    assert "radius" in command.error("simulate", *files, "--replace", "--radius", 1)
    assert "exactly 0.00 bit/s" in command.text("simulate", *files, "--replace", "--unrelated")


def test_joint_is_the_default_and_the_others_run_when_named(command, files):
    command.text("simulate", *files, "--duration", 5)
    for name in "throughput", "matrix", "repeats":
        assert command.json(name, *files) == command.json(name, *files, "--estimator", "joint")
        assert "additive" not in command.text(name, *files)
    together = command.json("throughput", *files, "--estimator", "all")
    assert list(together) == ["additive", "residual", "joint"]
    for name, result in together.items():
        assert result == command.json("throughput", *files, "--estimator", name)
    assert "residual estimator only" in command.error("matrix", *files, "--residual-share", 0.5)
    assert command.text("matrix", *files, "--csv").startswith("take,")
    assert command.text("matrix", *files, "--csv", "--estimator", "all").startswith("estimator,")


def test_the_interval_is_printed_once_at_its_level(command, files):
    command.text("simulate", *files, "--duration", 5)
    for level, options in (0.95, ()), (0.8, ("--level", 0.8)):
        limits = command.json("throughput", *files, "--level", level)["interval"]
        text = command.text("throughput", *files, *options)
        assert f"{level:.0%} interval {limits['low']:.1f} to {limits['high']:.1f}" in text
        assert text.count("%") == 1


@pytest.mark.parametrize("name", ["throughput", "repeats"])
def test_takes_that_are_too_short_get_no_number(command, files, name):
    command.text("simulate", *files, "--duration", 1, "--unrelated")
    result = command.json(name, *files)
    assert (result["too_short"], result["bps"], result["bits"]) == (True, None, None)
    text = command.text(name, *files, "--details", "--group", "a=1", "--test")
    assert f"too short to tell, 95% interval 0.0 to {result['high']:.1f}" in text
    assert "nan" not in text


def test_groups_and_timing_are_printed(command, files):
    command.text("simulate", *files, "--duration", 5)
    text = command.text("throughput", *files, "--group", "first one=1", "--group", "rest=2, 3")
    for words in ("95% interval", "Overlap", "RMS error", "first one", "their redundancy"):
        assert words in text
    assert "NAME=LIST" in command.error("throughput", *files, "--group", "1,2")
    other = ("--estimator", "additive")
    assert "only the joint" in command.error("throughput", *files, "--group", "a=1", *other)


def test_a_choice_of_channels_is_said_not_to_bind(command, files):
    command.text("simulate", *files, "--duration", 5)
    assert "no effect" in command.error("throughput", *files, "--align-on", 1)
    result = command.json("throughput", *files, "--align-on", 1, "--estimator", "all")["joint"]
    assert any("do not bind" in notice for notice in result["notices"])


@pytest.mark.parametrize(("x", "y"), [(3, 4), (10, 9), (15, 14), (18, 19)])
def test_repeats_of_a_dance_share_information_in_either_order(command, shared, x, y):
    takes = dance(shared, x), dance(shared, y)
    there, back = (command.json("throughput", *pair, *DANCE) for pair in (takes, takes[::-1]))
    assert there["bps"] > 10
    assert back["bps"] == pytest.approx(there["bps"], rel=1e-6)


@pytest.mark.parametrize(("x", "y"), [(2, 7), (11, 13), (14, 3), (1, 12)])
def test_different_dances_do_not(command, shared, x, y):
    assert command.json("throughput", dance(shared, x), dance(shared, y), *DANCE)["bps"] < 10


def test_a_group_never_outdoes_the_whole(command, shared):
    groups = ("--group", "arm=rhum*,rrad*", "--group", "legs=?femur*,?tibia*")
    result = command.json("throughput", dance(shared, 16), dance(shared, 17), *DANCE, *groups)
    for group in result["groups"]:
        assert group["redundancy_bps"] <= group["bps"] + 1e-9
        assert 0 < group["bps"] <= result["bps"]


@pytest.mark.parametrize("folder", ["cmu35_walk", "cmu49", "hdm05"])
def test_repeats_score_or_are_too_short(command, shared, folder):
    takes = sorted((shared / "data" / "repeats" / folder).glob("*.amc"))[:3]
    for pair in itertools.combinations(takes, 2):
        result = command.json("throughput", *pair, "--rate", 120)
        assert result["too_short"] or result["bps"] > 0, pair


def test_the_readme_shows_what_the_squats_give(command, shared):
    takes = sorted((shared / "data/studies/rehab/vicon").glob("m01_s01_e0?_angles.txt"))
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    for line in command.text("repeats", *takes, "--rate", 100).splitlines()[:2]:
        assert line in readme
