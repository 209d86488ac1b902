"""The trial-reading options of `infocap pointing`, and its ISO, path and bit-rate sections."""

import csv
import math
import statistics
import subprocess

import pytest

LOG = """Who,Hand,Dist,RT,Miss,dx
a,left,100,500,0,1
a,left,100,600,0,-3
a,left,100,700,1,8
a,right,100,400,0,2
a,right,100,400,0,0
a,right,100,400,0,-2
"""
OPTIONS = ["--column", "person=who,time=RT", "--group", "hand", "--time-unit", "ms", "--width", 10]


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text(LOG)
    return path


def throughput(overshoots, seconds):
    width = math.sqrt(2 * math.pi * math.e) * statistics.stdev(overshoots)
    return math.log2((100 + statistics.mean(overshoots)) / width + 1) / seconds


def test_a_home_made_log_gives_throughput_and_bit_rates(command, log):
    result = command.json("pointing", log, *OPTIONS, "--choices", 9, "--pause", 0.5)
    expected = [throughput([1, -3, 8], 0.6), throughput([2, 0, -2], 0.4)]
    assert [row["bps"] for row in result["iso"]["sequences"]] == pytest.approx(expected)
    assert [row["hand"] for row in result["iso"]["groups"]] == ["left", "right"]
    rates = result["bit_rate"]
    assert (rates["correct"], rates["incorrect"], rates["achieved_bps"]) == (5, 1, None)
    assert [row["achieved_bps"] for row in rates["sets"]] == pytest.approx([3 / 3.3, 9 / 2.7])
    assert result["paths"] is None
    text = command.text("pointing", log, *OPTIONS, "--choices", 9, "--by", "none")
    assert f"ISO 9241-9 throughput: {statistics.mean(expected):.4g} bit/s" in text


def test_a_heading_with_dots_labels_its_rows(command, log):
    log.write_text(LOG.replace("Hand", "hand.used"))
    text = command.text("pointing", log, *[str(o).replace("hand", "hand.used") for o in OPTIONS])
    assert "\nright " in text.split("ISO 9241-9")[1]


def test_mistakes_in_options_are_named(command, log):
    assert "ROLE=HEADING" in command.error("pointing", log, "--column", "RT")
    assert "given twice" in command.error("pointing", log, log, *OPTIONS)
    assert "no cursor paths" in command.error("pointing", log, *OPTIONS, "--crossing-threshold", 5)


def test_a_folder_of_gofitts_files_counts_each_block_once(command, shared):
    folder = shared / "data/pointing/gofitts"
    result = command.json("pointing", *sorted(folder.iterdir()))
    expected = [
        float(row["TP(bps)"])
        for path in sorted(folder.glob("*.sd2"))
        for row in csv.DictReader(path.read_text().splitlines())
    ]
    assert [row["bps"] for row in result["iso"]["sequences"]] == pytest.approx(expected)
    assert result["paths"]["paths"] == 423


def test_every_public_log_can_be_analysed(command, shared):
    folder = shared / "data/pointing"
    widths = ["--width", "Center*=0.22", "--width", "Web*=0.16"]
    options = {
        "fitts1954_table1.csv": ["--column", "time=t_1oz_s"],
        "bom_a_w_mt.csv": ["--time-unit", "ms"],
        "distance_size_time.csv": ["--time-unit", "s"],
        "xr": ["--column", "time=rt_ms"],
        "trials.csv": [*widths, "--paths", folder / "neo_bci/paths.csv"],
    }
    for path in folder.glob("*/*"):
        if path.name != "paths.csv":
            own = options.get(path.parent.name) or options.get(path.name, [])
            assert command.json("pointing", path, *own)["sets"]


def test_the_simulated_user_passes_the_screening_at_every_gain(build):
    example = build / "example_simulated_user"
    lines = subprocess.check_output([example], encoding="utf-8", timeout=60).splitlines()
    assert lines[0].startswith("Simulation")
    rows = [line.split() for line in lines[3:]]
    assert [row[2] for row in rows] == ["passed"] * 4
    assert all(float(row[4]) < float(row[3]) < float(row[6]) for row in rows)
