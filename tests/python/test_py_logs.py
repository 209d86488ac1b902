"""Patterns, subsets and outlier rules, and conventions that survive a file."""

import pickle

import infocap
import numpy as np
import pandas as pd
import pytest


def clicks(delay=0):
    target = np.tile([0, 300], 10)
    times = 500 + delay + 10 * np.arange(20)
    columns = {"target_x": target, "click_x": target + np.resize([1, -3, 2, 12], 20)}
    return pd.DataFrame(columns | {"W": 20, "n": range(20), "timestamp_ms": times.cumsum()})


def test_a_frame_of_clicks():
    trials = infocap.as_trials(clicks(), where="n < 9")
    assert trials.time == pytest.approx(0.5 + np.arange(1, 9) / 100)
    assert trials.start[:3, 0].tolist() == [1, 297, 2]
    assert trials.distance.tolist() == [300] * 8 and trials.success.sum() == 6
    assert infocap.drop_outliers(trials, ["first=3"]).time == pytest.approx(trials.time[3:])
    with pytest.raises(infocap.ArgumentError, match="no outlier rule"):
        infocap.drop_outliers(trials, "iqr")


def test_a_pattern_labels_its_files(tmp_path):
    for delay, name in enumerate(["a_1.5_1", "a_1.5_2", "b_2_1"]):
        clicks(delay).to_csv(tmp_path / f"{name}.csv", index=False)
    trials = infocap.read_trials(tmp_path / "{person}_{gain}_{run}.csv", where="gain < 2")
    assert len(trials) == 38 and set(trials.groups.gain) == {1.5}
    assert set(dict(trials.groups)) == {"person", "gain", "sequence.run"}


def test_conventions_survive_a_csv_file(tmp_path):
    trials = infocap.Trials(
        [2, 4, 8], 1, [1, 2, 3], dwell=0.4, amplitude="serial", target_shape="band"
    )
    trials.to_frame().to_csv(tmp_path / "log.csv", index=False)
    again = infocap.read_trials(tmp_path / "log.csv", "s")
    assert (again.dwell, again.amplitude, again.target_shape) == (0.4, "serial", "band")


def test_a_single_fit_pools_only_if_asked():
    rows = [2, 4, 8] * 2, 1, [1, 2, 3, 2, 3, 5]
    trials = infocap.Trials(*rows, groups={"hand": list("lllrrr")})
    with pytest.raises(infocap.DataError, match="differ in hand"):
        infocap.fit_pointing(trials)
    pooled = infocap.fit_pointing(infocap.Trials(*rows))
    assert infocap.fit_pointing(trials, by=[]).shannon.b == pooled.shannon.b


def test_iso_throughput_subtracts_a_dwell():
    trials = infocap.as_trials(clicks())
    plain, less = infocap.iso_throughput(trials), infocap.iso_throughput(trials, dwell=0.3)
    assert less.bps == pytest.approx(2 * plain.bps)  # as the mean time is 0.6 s
    with pytest.raises(infocap.DataError, match="not shorter"):
        infocap.iso_throughput(trials, dwell=0.55)


def test_no_mean_over_devices_is_shown():
    log = pd.concat([clicks(900).assign(device="gaze"), clicks().assign(device="pen")])
    iso = infocap.iso_throughput(infocap.as_trials(log, groups="device"))
    assert all(f"{bps:.6g}" in repr(iso) for bps in iso.groups.bps)
    assert iso.bps is iso.time is iso.error_rate is None and "by=[]" in repr(iso)
    assert f"{iso.groups.bps.mean():.6g}" in repr(infocap.iso_throughput(log, by=[]))


@pytest.mark.parametrize("column", ["person", "session", "group", "file", "hand"])
def test_sets_are_pooled_only_if_asked(trials, column):
    fields = ["distance", "width", "time", "success", "start", "target", "end", "paths"]
    arrays = {name: getattr(trials, name) for name in fields}
    one = infocap.Trials(**arrays)
    two = infocap.Trials(**arrays, groups={column: [n % 2 for n in range(len(one))]})
    with pytest.raises(infocap.DataError, match=rf"differ in {column},.* by=\[\] asks"):
        infocap.fit_pointing(two)
    assert infocap.fit_pointing(two, by=[]).shannon.b == infocap.fit_pointing(one).shannon.b
    assert infocap.path_measures(two).mean.length is None
    rates, half = (infocap.trials_bit_rate(log, 8) for log in (two, one.subset(slice(0, None, 2))))
    assert rates.wolpaw_bps is None and rates.sets.wolpaw_bps[0] == half.wolpaw_bps


def test_results_count_the_outliers():
    kept = infocap.drop_outliers(infocap.as_trials(clicks()), "first=3")
    copy = pickle.loads(pickle.dumps(kept)).subset(slice(9))
    row = {"rule": "first", "limit": 3, "trials": 19, "removed": 3, "misses_kept": 0}
    for result in kept, infocap.iso_throughput(copy), infocap.analyze_pointing(copy):
        assert [each.to_dict() for each in result.outliers] == [row]


def test_serial_amplitudes_outlast_their_neighbours(tmp_path):
    dx = np.random.default_rng(2).normal(0, 5, 24)
    block = np.repeat([1, 2], 12)
    amplitudes = 200 + dx + np.where(np.arange(24) % 12, np.roll(dx, 1), 0)
    whole = infocap.Trials(
        200, 20, np.full(24, 0.5), overshoot=dx, groups={"block": block}, amplitude="serial"
    )
    odd = whole.subset(slice(1, None, 2))
    odd.write_csv(tmp_path / "odd.csv")
    frame = whole.to_frame().assign(trial=np.arange(24) % 2)
    for each in (
        odd,
        pickle.loads(pickle.dumps(odd)),
        infocap.read_trials(tmp_path / "odd.csv"),
        infocap.join_trials([odd]),
        infocap.as_trials(frame[1::2], time_unit="s"),
        infocap.as_trials(frame.drop(columns="overshoot_before"), time_unit="s", where="trial > 0"),
    ):
        found = infocap.iso_throughput(each).sequences.effective_amplitude
        assert found == pytest.approx(amplitudes[1::2].reshape(2, 6).mean(1), rel=1e-12)
    with pytest.raises(infocap.ArgumentError, match='amplitude="serial"'):
        infocap.Trials(200, 20, [0.5], overshoot=[1], overshoot_before=[1])


@pytest.mark.parametrize("miss_time", [np.nan, 9])
def test_a_subset_does_not_take_just_the_misses(miss_time):
    hit = np.arange(40) % 5 > 0
    time = np.where(hit, np.linspace(0.5, 1.5, 40), miss_time)
    trials = infocap.Trials(8, 1, time, hit, groups={"device": np.repeat(["pen", "gaze"], 20)})
    for limit in [5, 1.4] if np.isnan(miss_time) else [5]:
        with pytest.raises(infocap.DataError, match="row 1: the subset leaves out 8 misses"):
            trials.subset(trials.time < limit)
    assert len(trials.subset(trials.success)) == 32
    assert len(trials.subset(np.arange(40) < 20)) == 20
    assert len(trials.subset((trials.time < 1.4) | ~hit)) == 36


@pytest.mark.parametrize("origin", ["arrays", "frame", "file"])
def test_trials_are_not_joined_to_themselves(tmp_path, origin):
    time = np.random.default_rng(3).uniform(0.5, 1.5, 60)
    trials = infocap.Trials(8, 1, time)
    trials.write_csv(tmp_path / "log.csv")
    if origin == "frame":
        trials = infocap.as_trials(trials.to_frame(), time_unit="s")
    if origin == "file":
        trials = infocap.read_trials(tmp_path / "log.csv")
    for again in trials, trials.subset(slice(50, 20, -1)):
        with pytest.raises(infocap.DataError, match="log 2 has the same trials as log 1"):
            infocap.join_trials([trials, again])
    assert len(infocap.join_trials([trials.subset(slice(30)), trials.subset(slice(30, 60))])) == 60
    assert len(trials.subset(np.tile(np.arange(60), 2))) == 120


def test_joined_times_may_repeat_by_a_formula_or_under_other_labels():
    distance = np.tile([2.0, 4, 8, 16], 10)
    planned = infocap.Trials(distance, 1, 0.2 + 0.1 * np.log2(distance + 1))
    assert len(infocap.join_trials([planned, planned])) == 80
    time = np.linspace(0.5, 1.5, 40)
    people = [infocap.Trials(8, 1, time, groups={"person": [name] * 40}) for name in "ab"]
    assert len(infocap.join_trials(people)) == 80
