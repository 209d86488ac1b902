"""The units and rates that a file states are the ones that count."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

ROWS = np.arange(40)
WAVE = np.sin(ROWS / 3)
TRC = "PathFileType,4\nDataRate,NumMarkers,Units\n100,1,{}\nFrame#,Time,Hand\n,,X1,Y1,Z1"


def test_takes_are_compared_in_one_unit(command, cases):
    def rate(x, y):
        files = cases / f"motive_{x}.csv", cases / f"motive_{y}.csv"
        return command.json("throughput", *files, "--estimator", "joint")["bps"]

    assert rate("a", "b_mm") == pytest.approx(rate("a", "b"), rel=1e-4)
    assert rate("b_mm", "a") == pytest.approx(rate("b", "a"), rel=1e-3)


@pytest.mark.parametrize(
    ("header", "first", "second", "factor"),
    [
        (TRC, "mm", "m", 1e-3),
        (TRC, "cm", "in", 1 / 2.54),
        ("frame,time,a,b,c\n,s,{0},{0},{0}", "m", "mm", 1e3),
        ("frame,time,a,b,c\n,s,{0},{0},{0}", "deg", "rad", np.pi / 180),
    ],
)
def test_an_average_is_in_the_unit_of_the_first(
    command, load, save_table, tmp_path, header, first, second, factor
):
    values = np.outer(2 + WAVE, [10, 20, 30])
    files = [
        save_table(header.format(unit), ROWS, ROWS / 100, values * scale, name=f"{unit}.csv")
        for unit, scale in [(first, 1), (second, 3 * factor)]
    ]
    command.text("barycentre", *files, "--align", "none", "--output", tmp_path / "mean.csv")
    assert_allclose(load(tmp_path / "mean.csv").values, 2 * values)


def test_a_length_is_not_compared_with_an_angle(command, save_table):
    files = [save_table(f"time,a\ns,{u}", ROWS, WAVE, name=f"{u}.csv") for u in ("mm", "deg")]
    assert "channel 1 (a) is in mm in take x" in command.error("align", *files)


def test_c3d_files_state_their_unit(load, shared):
    assert set(load(shared / "data/formats/c3d/Eb015pi.c3d").units) == {"mm"}


@pytest.mark.parametrize(
    ("heading", "start", "step", "rate"),
    [
        ("Time (h)", 0, 0.01 / 3600, 100),
        ("time_days", 3, 0.02 / 86400, 50),
        ("time [min]", 0, 1 / 600, 10),
        ("Timestamp", 46389.52, 0.01 / 86400, 100),
        ("Date", 46389.52, 0.1 / 86400, 10),
        ("time", 740349.5, 0.02 / 86400, 50),
        ("time of day", 46389.52, 0.01, 100),
        ("time", 0.52, 0.01 / 86400, None),
        ("Time (%)", 0, 0.25, None),
        ("time_pct", 0, 0.01, None),
        ("Time [cycles]", 0, 0.01, None),
        ("Time (10 ms)", 0, 0.5, None),
        ("t (%)", 0, 0.1, None),
        ("time [s/100]", 0, 0.1, None),
        ("time_cs", 0, 0.1, None),
        ("time_minutos", 0, 0.001, None),
        ("time_jiffies", 0, 0.06, None),
        ("time_zorks", 0, 0.01, None),
        ("Time....", 0, 0.25, None),
        ("time_m", 0, 0.01, None),
        ("normalizedtime", 0, 0.01, None),
        ("timehours", 0, 0.01 / 3600, 100),
        ("Time (relative)", 0, 0.01, 100),
        ("time_emg", 0, 0.01, 100),
        ("time_gps", 0, 0.01, 100),
    ],
)
def test_only_a_known_unit_of_time_gives_a_rate(load, save_table, heading, start, step, rate):
    path = save_table(f"{heading},x", start + step * ROWS, WAVE)
    take = load(path)
    assert take.rate == (rate and pytest.approx(rate)) and take.names == ["x"]
    assert load(path, "--rate", rate or 100).rate == pytest.approx(rate or 100)


def test_the_caller_may_name_hours(load, save_table):
    assert load(save_table("time,x", ROWS / 36000, WAVE), "--time-unit", "h").rate == 10
    assert load(save_table("time,x\nh,ft", ROWS / 36000, WAVE)).rate == 10


@pytest.mark.parametrize(
    ("lines", "rate"),
    [
        ("// Start Time: 0\n// Update Rate: 60.0Hz", 60),
        ("# subject 3; sampling frequency = 1.5 kHz", 1500),
        ("Sample rate (Hz),200", 200),
        ("# fps: 29,97", 29.97),
        ("# Filter cutoff frequency: 6 Hz", None),
        ("# Rate: 250 Hz", 250),
        ("# EMG sampling rate: 250 Hz", 250),
        ("# Sampling interval: 4 ms", 250),
        ("2 msec/sample", 500),
        ("# Interval: 2 s", None),
        ("# Original sampling rate: 250 Hz", None),
        ("# Metronome rate: 2 Hz", None),
        ("# Rate: 3", None),
        ("# Baud rate: 9600", None),
        ("# Sample rate: 10 ms", None),
        ("# Sample rate: 100\n# Frame rate: 30", None),
    ],
)
def test_a_rate_in_a_comment(command, load, save_table, lines, rate):
    path = save_table(f"{lines}\na,b,c", WAVE, -WAVE, 2 * WAVE)
    assert load(path).rate == rate
    if rate:
        assert "but a rate of 7 was given" in command.error("info", path, "--rate", 7)


def test_a_word_that_a_channel_bears_is_no_unit(load, save_table):
    assert load(save_table("time_thumb,thumb_x", ROWS / 100, WAVE)).rate == 100


@pytest.mark.parametrize(
    ("comment", "step", "rate"),
    [
        ("# Time unit: minutes", 1 / 6000, 100),
        ("# time is in ms", 0.5, 2000),
        ("# Time unit: beats", 0.01, None),
        ("# Sample rate: 2000 Hz", 0.5, 2000),
    ],
)
def test_a_comment_gives_the_unit_of_time(load, save_table, comment, step, rate):
    assert load(save_table(f"{comment}\ntime,a", step * ROWS, WAVE)).rate == rate


def test_a_comment_or_a_suffix_gives_a_length(load, save_table):
    assert load(save_table("# Units: mm\nhand_x,grip", WAVE, -WAVE)).units[0] == "mm"
    assert load(save_table("hand_x_m,hand_y_cm", WAVE, -WAVE)).units == ["m", "cm"]


def test_times_count_for_more_than_a_comment(load, save_table):
    assert load(save_table("# Sample rate: 100 Hz\ntime_s,a", ROWS / 50, WAVE)).rate == 50
    ticks = save_table("// Update Rate: 50Hz\nCounter,SampleTimeFine,a", ROWS, 200 * ROWS, WAVE)
    assert load(ticks).rate == 50


def test_a_step_penalty_needs_an_alignment(command, save_table):
    files = [save_table("time,a", ROWS / 100, WAVE + i, name=f"{i}.csv") for i in range(2)]
    assert "no effect" in command.error("align", *files, "--align", "none", "--step-penalty", 3)


def test_times_with_their_unit_in_each_cell_are_not_passed_over(command, save):
    path = save("time,a\n0 ms,1\n10 ms,2\n45 ms,3\n")
    assert '"0 ms" is not a number' in command.error("info", path, "--rate", 100)
