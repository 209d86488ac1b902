"""Trials, fits and streams."""

import copy
import pickle

import infocap
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

DISTANCE, WIDTH = np.reshape(np.meshgrid([4.0, 8, 16], [1.0, 2, 3]), (2, -1))
TIME = 1.5 + 0.2 * np.log2((DISTANCE + WIDTH) / WIDTH**1.5) + 0.01 * np.sin(np.arange(9))


def test_a_weighted_fit_agrees_with_numpy():
    weights = np.arange(1, 10)
    fit = infocap.fit_pointing(DISTANCE, WIDTH, TIME, weights)
    b, a = np.polyfit(np.log2(DISTANCE / WIDTH + 1), TIME, 1, w=np.sqrt(weights))
    assert_allclose([fit.shannon.a, fit.shannon.b], [a, b])
    assert fit.shannon_welford.k == pytest.approx(1.5, abs=0.1) and fit.f_test.p < 0.001
    assert_allclose(fit.predict([5, 9], 1, "shannon").predictions.time, a + b * np.log2([6, 10]))


def test_one_width_leaves_k_unidentified():
    fit = infocap.fit_pointing([2, 4, 8, 16], 1, [0.5, 0.61, 0.7, 0.83])
    assert fit.shannon_welford.k is None and fit.f_test is None and fit.shannon.r2 > 0.9


def test_dwell_overrides_the_dwell_task_in_any_order():
    for options in ({"dwell": 0.5, "dwell_task": True}, {"dwell_task": True, "dwell": 0.5}):
        settings = infocap.fit_pointing(DISTANCE, WIDTH, TIME, **options).settings
        assert (settings.dwell, settings.edge) == (0.5, True)


def test_a_pickled_fit_predicts_the_same(trials):
    fit = infocap.fit_pointing(trials, by=[], dwell=0.2, edge=True, level=0.9)
    expected = fit.surface(steps=4).to_frame()
    assert pickle.loads(pickle.dumps(fit)).surface(steps=4).to_frame().equals(expected)


def test_analysis_by_set(trials):
    analysis = infocap.analyze_pointing(trials, min_trials=20)
    table = analysis.to_frame()
    assert_allclose(table.k, 1 + 0.2 * table.gain, atol=0.05)
    alone = infocap.fit_pointing(trials.subset(trials.groups.gain == 3))
    assert analysis.sets[2].fit.shannon_welford.k == alone.shannon_welford.k
    assert infocap.compare_fits(analysis.sets[0].fit, alone).second_faster > 0.5
    assert len(infocap.analyze_pointing(trials, by=[]).sets) == 1
    assert len(infocap.analyze_pointing(trials, by="gain").sets) == 3


def test_trials_from_pandas_columns():
    log = pd.DataFrame({"who": pd.array(["a", None, "b"] * 3), "gain": pd.array([1, None, 2] * 3)})
    log["id"] = 2**60 + np.arange(9)
    time = pd.Series(pd.to_timedelta(TIME, unit="s"))
    trials = infocap.Trials(DISTANCE, WIDTH, time, pd.array([True] * 9), groups=log)
    assert_allclose(trials.time, TIME)
    assert trials.groups.who[:3] == ["a", "", "b"] and len(set(trials.groups.id)) == 9
    assert_array_equal(trials.groups.gain[:3], [1, np.nan, 2])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"success": [1, 0]}, "success has 2 values, but 9"),
        ({"success": [0.5] * 9}, "success must hold integers"),
        ({"end": DISTANCE}, "need both start and target"),
        ({"start": np.zeros((9, 2)), "target": np.ones((9, 3))}, "target must have 2 columns"),
        ({"start": np.zeros(9), "target": np.ones(8)}, "target has 8 points"),
        ({"start": np.zeros(9), "target": DISTANCE, "paths": [[0, 1]]}, "9"),
        ({"groups": {"person": ["a", "b"]}}, "9"),
    ],
)
def test_columns_of_the_wrong_size_are_refused(options, cause):
    with pytest.raises(infocap.ArgumentError, match=cause):
        infocap.Trials(DISTANCE, WIDTH, TIME, **options)


def test_subsets_join_to_the_whole(trials):
    whole = infocap.join_trials([trials.subset(slice(100)), trials.subset(range(100, len(trials)))])
    assert whole.to_frame().drop(columns="file").equals(trials.to_frame())
    assert_equal(whole.paths, trials.paths)
    assert len(trials.subset(trials.to_frame().gain == 1)) == 450
    with pytest.raises(infocap.ArgumentError, match="does not select"):
        trials.subset([True, False])


def test_reading_options(save):
    log = save("D,RT,arm\n4,500,left\n8,600,right\n8,,right\n", "log.csv")
    options = {"columns": {"time": "RT"}, "groups": "arm", "skip_incomplete": True}
    trials = infocap.read_trials(log, "ms", width={"l*": 1, "r*": 2}, **options)
    assert (trials.time.tolist(), trials.width.tolist()) == ([0.5, 0.6], [1, 2])
    assert_equal(pickle.loads(pickle.dumps(trials)).to_dict(), trials.to_dict())
    with pytest.raises(infocap.ArgumentError, match="given twice"):
        infocap.read_trials([log, str(log)])


def test_closed_forms(trials):
    assert infocap.bit_rate(4, 30, 0, 60).wolpaw_bps == pytest.approx(1)
    assert infocap.path_measures(trials).sets.efficiency == pytest.approx(1, abs=0.05)
    narrow, wide = (
        infocap.check_design(DISTANCE, WIDTH, n, 0.1, b=0.2, summary="mean") for n in (80, 20)
    )
    assert wide.k_se == pytest.approx(2 * narrow.k_se)


def test_a_decoder_steps_runs_and_resumes():
    spikes = np.random.default_rng(4).poisson(2, (200, 2))
    decoder = infocap.Decoder([0.01, -0.01], sigma=0.02, warm_up=1)
    expected = copy.copy(decoder).run(spikes)
    assert decoder.warming_up
    first = [decoder.step(sample) for sample in spikes[:100]]
    assert not decoder.warming_up
    assert_array_equal([*first, *pickle.loads(pickle.dumps(decoder)).run(spikes[100:])], expected)
    still = infocap.Decoder([2, 1], input="torque", baseline=1, time_constant=np.inf, warm_up=0)
    assert still.step([3, 2]) == 5


def test_a_dwell_task_makes_trials():
    task = infocap.DwellTask([4, 6], 1, screen=30, rate=60, trials=6, dwell=0.5, gain=2, seed=3)
    for _ in range(10_000):
        if task.phase == "done":
            break
        task.step(np.nan_to_num(task.target - task.cursor))
        task = copy.copy(task) if task.phase == "paused" else task
    trials = task.trials()
    assert len(trials) == 6 and trials.success.all() and np.isnan(task.width)
    # The distance left falls by a thirtieth each step, until it is half a width.
    assert_allclose(trials.time, 0.5 + np.log(2 * trials.distance) / 2, atol=0.06)
    cursors, _ = infocap.DwellTask(4, 1, 30, 60, 1).run([6, 6])
    assert_allclose(cursors, [0.1, 0.2])


def test_without_k_predictions_are_shannons():
    distance = np.array([10.0, 30.0, 70.0, 150.0])
    fit = infocap.fit_pointing(distance, 10, 0.2 + 0.1 * np.log2(distance / 10 + 1))
    assert fit.predict(310, 10).predictions.time == pytest.approx([0.7])
    assert fit.surface().model == infocap.compare_fits(fit, fit).model == "shannon"


def test_trials_from_the_dwell_task_carry_their_conventions():
    task = infocap.DwellTask([4, 8, 12, 8], [1, 2, 1, 3], 40, 100, 60, dwell=0.5)
    while task.phase != "done":
        task.step(np.nan_to_num(4 * (task.target - task.cursor)))
    trials = pickle.loads(pickle.dumps(task.trials().subset(slice(50))))
    bare = infocap.Trials(trials.distance, trials.width, trials.time)
    expected = infocap.fit_pointing(bare, dwell=0.5, edge=True).shannon.a
    assert infocap.fit_pointing(trials).shannon.a == pytest.approx(expected)
    assert infocap.fit_pointing(trials, dwell_task=True).shannon.a == pytest.approx(expected)
    assert infocap.analyze_pointing(trials).sets[0].fit.shannon.a == pytest.approx(expected)
    plain = infocap.fit_pointing(trials, dwell_task=False).shannon.a
    assert plain == pytest.approx(infocap.fit_pointing(bare).shannon.a)
    with pytest.raises(infocap.DataError, match="dwell"):
        infocap.join_trials([trials, bare])


def test_a_frame_keeps_the_dwell():
    trials = infocap.Trials([4, 8, 16], [1, 1, 1], [1.5, 1.7, 1.9], dwell=1)
    assert infocap.as_trials(trials.to_frame(), time_unit="s").dwell == 1
