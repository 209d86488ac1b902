"""Tables with several columns of time."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

ROWS = np.arange(40)
WAVE = np.sin(ROWS / 3)


@pytest.mark.parametrize(
    "header",
    [
        "X[s],emg,X[s],acc",
        "EMG Time Series (s),emg,ACC Time Series (s),acc",
        "t,emg,t,acc",
        "t1,emg,t2,acc",
        "t_emg,emg,t_acc,acc",
        "emg_t,emg,acc_t,acc",
        "time1,emg,time2,acc",
        "sec,emg,sec.1,acc",
    ],
)
@pytest.mark.parametrize("second", [ROWS / 100, ROWS / 900, ROWS / 1000 + 0.01])
def test_columns_on_different_clocks_are_not_paired(command, load, save_table, header, second):
    short = np.where(ROWS < 30, 1, np.nan)
    path = save_table(header, ROWS / 1000, WAVE, second * short, -WAVE * short)
    for options in [], ["--rate", 1000], ["--force-rate", 1000]:
        message = command.error("info", path, *options)
        assert "clock 1 (column 1" in message and "clock 2 (column 3" in message
    emg, acc = (load(path, "--clock", number) for number in (1, 2))
    assert (emg.names, emg.rate, acc.names) == (["emg"], 1000, ["acc"])
    assert acc.rate == pytest.approx(1 / (second[1] - second[0]))
    assert_array_equal(acc.values[:, 0], -WAVE[:30])
    assert "no clock 3" in command.error("info", path, "--clock", 3)


def test_further_stamps_of_the_same_rows_are_no_other_clock(command, load, save_table):
    received = 1.7e12 + 100 * ROWS + 7 * WAVE
    others = received, ROWS % 10 / 10, np.floor(ROWS / 10)
    for header, other in zip(["host_time_ms", "trial_time", "event_time"], others, strict=True):
        take = load(save_table(f"time_s,a,{header},b", ROWS / 10, WAVE, other, -WAVE))
        assert (take.names, take.rate) == (["a", "b"], 10)
    side_by_side = save_table("emg_time_s,acc_time_s,emg,acc", ROWS / 1000, ROWS / 100, WAVE, WAVE)
    assert "different clocks" in command.error("info", side_by_side)


def test_unix_clocks_must_agree_in_their_start(command, save_table):
    start = 1.7e9 + ROWS / 100
    path = save_table("time_a,emg,time_b,acc", start, WAVE, start + 30, -WAVE)
    assert "different clocks" in command.error("info", path)


def test_a_running_total_is_no_clock(load, save_table):
    for steps in np.random.default_rng(0).random(40) / 500, (ROWS % 10 > 2) / 100:
        take = load(save_table("time,a,contact_time,b", ROWS / 100, WAVE, steps.cumsum(), -WAVE))
        assert (take.names, take.rate) == (["a", "b"], 100)


def test_a_temperature_that_rises_is_no_clock(load, save_table):
    assert load(save_table("time,t1,a", ROWS / 100, 20 + ROWS**0.5, WAVE)).names == ["t1", "a"]


@pytest.mark.parametrize(
    ("header", "second"),
    [
        ("time,a,time,b", ROWS / 100 + 500),
        ("time,a,time.1,b", ROWS * 10),
        ("time_emg,emg,time_imu,imu", ROWS / 100 + 500),
        ("X[s],a,X[s],b", np.where(ROWS < 15, ROWS * 0.03, 0)),
    ],
)
def test_ticking_alike_does_not_make_one_clock(command, save_table, header, second):
    path = save_table(header, ROWS / 100, WAVE, second, -WAVE)
    assert "different clocks" in command.error("info", path)


def test_clocks_from_different_origins_may_stamp_the_same_moments(load, save_table):
    uneven = ROWS / 100 + np.random.default_rng(0).random(40) / 200
    for header, times in ("time,a,trial_time,b", ROWS / 100), ("time,a,time,b", uneven):
        assert load(save_table(header, times + 500, WAVE, times, -WAVE)).names == ["a", "b"]


@pytest.mark.parametrize(
    ("header", "order"),
    [("emg,time_emg,imu,time_imu", [1, 0, 3, 2]), ("time_emg,time_imu,imu,emg", [0, 2, 3, 1])],
)
def test_a_clock_may_follow_its_channels_or_name_them(command, load, save_table, header, order):
    path = save_table(header, np.column_stack([ROWS / 100, WAVE, ROWS / 50, -WAVE])[:, order])
    assert "different clocks" in command.error("info", path)
    take = load(path, "--clock", 2)
    assert (take.names, take.rate) == (["imu"], 50)
    assert_array_equal(take.values[:, 0], -WAVE)


def test_a_row_of_rates_must_agree(command, load, save_table):
    assert load(save_table("a,b\n100 Hz,100 Hz\n0.01 s,0.01 s", WAVE, -WAVE)).rate == 100
    assert "100 and 1000 Hz" in command.error("info", save_table("a,b\n1000 Hz,100 Hz", WAVE, WAVE))


def test_a_second_frame_number_is_no_movement(load, save_table):
    assert load(save_table("frame,a,frame.1,b", ROWS, WAVE, ROWS + 7, -WAVE)).names == ["a", "b"]


@pytest.mark.parametrize("header", ["frame,emg,sample,acc", "emg_frame,emg,acc_frame,acc"])
def test_counters_with_different_steps_are_not_paired(command, load, save_table, header):
    path = save_table(header, ROWS, WAVE, 10 * ROWS, -WAVE)
    assert "frame, but by 10 under" in command.error("info", path)
    assert load(path, "--ignore-frame-numbers").names == ["emg", "acc"]
    assert load(save_table(header, ROWS, WAVE, ROWS + 7, -WAVE)).names == ["emg", "acc"]


def test_counters_side_by_side_count_the_same_rows(load, save_table):
    assert load(save_table("frame,sample,a,b", ROWS, 10 * ROWS, WAVE, -WAVE)).names == ["a", "b"]


def test_a_time_of_day_passes_midnight(command, load, save):
    times = ["23:59:59.8", "23:59:59.9", "00:00:00.0", "00:00:00.1"]
    text = "time,x\n" + "".join(f"{time},{x}\n" for x, time in enumerate(times))
    assert load(save(text)).rate == 10
    assert "one take, in order" in command.error("info", save(text.replace("23:", "11:")))
