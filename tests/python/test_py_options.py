"""Each option of a function changes its result, or is refused. tests/r/test-options.R is the twin.

Those for resources must change nothing.
"""

import json

import infocap
import numpy as np
import pandas as pd
import pytest
from infocap._alignment import ALIGNER_OPTIONS
from infocap._context import CALL_OPTIONS
from infocap._reader import TAKE_OPTIONS
from infocap._settings import setters
from infocap._uncertainty import REPEATS_OPTIONS

# An option's value, and the other options that it needs.
ALIGNING = {
    "standardize": (False, {}),
    "align_on": ("a", {}),
    "weights": ([9, 1, 0], {}),
    "window": ("itakura", {"window_size": 1.1}),
    "window_size": (1.5, {"window": "itakura"}),
    "step_penalty": (5, {}),
    "limit_slope": (True, {}),
    "open_begin": (True, {}),
    "open_end": (True, {}),
    "ctw_start": ("uniform", {}),
    "ctw_rounds": (1, {}),
    "ctw_ridge": (0.01, {}),
    "ctw_share": (0.3, {}),
    "path": ([[0, 0], [1, 1]], {}),
}
MEASURING = ALIGNING | {
    "groups": ({"first": "a"}, {}),
    "residual_share": (0.3, {}),
    "residual_penalty": ("half_nat", {}),
    "level": (0.8, {}),
    "test": (True, {}),
    "surrogates": (20, {}),
    "seed": (2, {}),
}
SIMULATING = {
    **dict.fromkeys(["sources", "channels", "duration", "spread", "mixing", "repeats"], (4, {})),
    **dict.fromkeys(["radius", "motor", "motor_radius", "sensor", "tempo"], (0.2, {})),
    **dict.fromkeys(["frequency", "motor_frequency", "seed"], (2, {})),
    "rate": (60, {}),
    "unrelated": (True, {}),
}
STUDYING = {
    "take": ("hand", {}),
    "by": ([], {}),
    "points": ("hand", {}),
    "pattern": ("{trial}.csv", {}),
    "cycles": (True, {}),
    "checks": (True, {}),
    "movement": ("hand", {}),
    "rename": ({"a": "z"}, {}),
    "keep": ("a", {}),
    "drop": ("a", {}),
    "trim": ("0:100", {}),
    "fill_gaps": (0, {}),
    "drop_gaps": (True, {"fill_gaps": 0, "bridge": 0.3}),
    "resample": (30, {}),
    "bridge": (0.1, {}),
    "lowpass": (10, {}),
    "lowpass_order": (4, {}),
}
FITTING = {
    "dwell": (0.1, {}),
    "edge": (True, {}),
    "dwell_task": (True, {"dwell": 0}),
    "summary": ("mean", {}),
    "weighted": (False, {}),
    "tolerance": (0.7, {}),
    "level": (0.8, {}),
    "bootstrap": (100, {}),
    "seed": (2, {"bootstrap": 100}),
    "by": (["mode"], {}),
    "min_trials": (10_000, {}),
    "min_conditions": (50, {}),
    "min_success": (1, {}),
    "min_r2": (0.99999, {}),
    "qq_points": (5, {}),
    "bivariate": (True, {}),
    "iso_min_trials": (10_000, {}),
}
READING = {
    "rate": (7, {}),
    "force_rate": (7, {}),
    "format": ("bvh", {}),
    "encoding": ("CP1252", {}),
    "decimal": ("comma", {}),
    "time_unit": ("ms", {}),
    "skeleton": ("no.asf", {}),
    "positions": ("root", {}),
    "unwrap": (False, {}),
    "keep_pose": (True, {}),
    "empty_rows": ("gap", {}),
    "ignore_frame_numbers": (True, {"force_rate": 7}),
    "clock": (2, {}),
    "min_confidence": (0.5, {}),
    "analog": (True, {}),
}
LOGGING = {
    "time_unit": ("s", {}),
    "columns": ({"person": None}, {}),
    "groups": ("rep", {}),
    "pool": ("person", {}),
    "width": (20, {}),
    "where": ("rep > 0", {}),
    "paths": ("no.csv", {}),
    "skip_incomplete": (False, {}),
    "amplitude": ("serial", {}),
    "target_shape": ("band", {}),
    "encoding": ("CP1252", {}),
    "decimal": ("comma", {}),
}


def without_settings(value):
    if isinstance(value, dict):
        return {name: without_settings(each) for name, each in value.items() if name != "settings"}
    return [without_settings(each) for each in value] if isinstance(value, list) else value


def outcome(function, options):
    try:
        result = function(**options)
    except infocap.Error as error:
        return f"refused: {error}"
    if isinstance(result, infocap.Sequence):
        return repr((result.data.tolist(), result.describe().to_dict()))
    return json.dumps(without_settings(getattr(result, "to_dict", lambda: result)()))


def ignored(function, options):
    """The options that neither change what their companions give, nor are unknown."""
    assert not outcome(function, {}).startswith("refused")
    found = []
    for name, (value, others) in options.items():
        result = outcome(function, {**others, name: value})
        is_refused = "has no option" in result or "have no effect" in result
        if result == outcome(function, others) and not is_refused:
            found.append(name)
    return found


def test_the_tables_are_whole():
    assert set(ALIGNING) == ALIGNER_OPTIONS
    assert set(FITTING) == setters("fit_settings") | setters("iso_settings")
    assert set(READING) == TAKE_OPTIONS
    assert set(MEASURING) == REPEATS_OPTIONS - CALL_OPTIONS
    assert set(SIMULATING) == setters("simulator")
    assert set(STUDYING) == setters("study_settings")


@pytest.mark.parametrize("method", ["ctw", "dtw"])
def test_alignment(takes, method):
    x, y = takes[0].trim(60, 500), takes[1]
    assert ignored(lambda **o: infocap.align(x, y, method, **o), ALIGNING) == []
    assert ignored(lambda **o: infocap.align_cost(x, y, method, **o), ALIGNING) == []
    assert ignored(lambda **o: infocap.barycentre([x, y, x], method, 2, **o), ALIGNING) == []
    with pytest.raises(infocap.ArgumentError, match="window_size"):
        infocap.align(x, y, window="none", window_size=5)


@pytest.mark.parametrize("estimator", infocap.ESTIMATORS)
def test_measurements(takes, estimator):
    short = [take.resample(30) for take in takes[:3]]
    x, y = short[0].trim(15, 125), short[1]
    for function in (
        lambda **o: infocap.throughput(x, y, estimator, **o),
        lambda **o: infocap.pairwise([x, y], estimator, **o),
        lambda **o: infocap.summarize_repeats([x, *short[1:]], estimator, **o),
    ):
        assert ignored(function, MEASURING) == []
    few = {"surrogates": 19}
    testing = MEASURING | {"seed": (2, {"surrogates": 99})}  # most surrogates give joint 0
    assert ignored(lambda **o: infocap.surrogate_test(x, y, estimator, **few | o), testing) == []
    # Joint's interval needs no random numbers, and a script may fix its seed for any estimator.
    found = ignored(lambda **o: infocap.confidence_interval(x, y, estimator, **o), MEASURING)
    assert found == ["seed"] * (estimator == "joint")


def test_the_simulator():
    assert ignored(lambda **o: infocap.simulate(**{"duration": 1} | o).takes[1], SIMULATING) == []


def test_studies(takes):
    rows = pd.concat(
        take.resample(40).to_frame().reset_index().assign(trial=n % 2, hand="lr"[n // 2])
        for n, take in enumerate(takes)
    ).reset_index(drop=True)
    rows.loc[50, "a"] = np.nan
    rows = rows.drop(range(500, 510))
    usual = {"fill_gaps": 1, "bridge": 0.3}

    def read(**options):
        sets = infocap.read_study(rows, **usual | options)
        return [[take.to_frame().to_dict("list") for take in each] for each in sets.values()]

    def analyze(**options):
        return infocap.analyze_study(rows, **usual | options)

    assert ignored(read, STUDYING) == []
    assert ignored(analyze, STUDYING | MEASURING) == []


def test_pointing(trials):
    log = infocap.join_trials([trials.subset(slice(600)), trials.subset(slice(600, 1300))])
    plan = [2, 3, 8, 16], [1, 2, 2, 1], [30, 10, 20, 5], 0.1, 0.2
    for function in (
        lambda **o: infocap.fit_pointing(log, **{"by": []} | o),
        lambda **o: infocap.fit_pointing(log.distance, log.width, log.time, **o),
        lambda **o: infocap.analyze_pointing(log, **o),
        lambda **o: infocap.iso_throughput(log, **o),
    ):
        assert ignored(function, FITTING) == []
    design = {**FITTING, "dwell_task": (True, {})}
    assert ignored(lambda **o: infocap.check_design(*plan, **o), design) == []


def test_reading(tmp_path):
    rows = np.arange(40)
    angles = {
        f"{name}_deg": (150 + (i + 1) * rows) % 360 * (rows > 0) for i, name in enumerate("éabcde")
    }
    frame = pd.DataFrame({"frame": rows + (rows > 20), "time": rows / 10, **angles})
    frame.to_csv(path := tmp_path / "take.csv", index=False)
    options = {name: READING[name] for name in READING.keys() - {"skeleton", "empty_rows"}}
    assert ignored(lambda **o: infocap.read(path, **o), options) == []
    assert ignored(lambda **o: infocap.Sequence(frame, **o), READING) == []


def test_options_for_particular_files(tmp_path):
    (table := tmp_path / "take.csv").write_text("a,b\n1,2\n3,4\n,\n")
    (motion := tmp_path / "take.amc").write_text(":DEGREES\n1\nroot 0 0 0 0 0 0\n")
    assert ignored(lambda **o: infocap.read(table, **o), {"empty_rows": ("gap", {})}) == []
    assert ignored(lambda **o: infocap.read(motion, **o), {"skeleton": ("no.asf", {})}) == []


def test_reading_logs(tmp_path):
    columns = {
        "person": ["é", "b", "b"],
        "rep": [1, 2, 3],
        "D": 9.5,
        "W": [1, 2, np.nan],
        "MT": 500,
    }
    frame = pd.DataFrame(columns)
    frame.to_csv(path := tmp_path / "log.csv", index=False)
    usual = {"time_unit": "ms", "skip_incomplete": True}
    assert ignored(lambda **o: infocap.read_trials(path, **usual | o), READING | LOGGING) == []
    assert ignored(lambda **o: infocap.as_trials(frame, **usual | o), READING | LOGGING) == []


def test_streams():
    samples = np.random.default_rng(0).poisson(1, (200, 2))
    names = "sigma", "peak", "tail", "time_constant", "warm_up", "warm_up_time_constant", "baseline"
    options = dict.fromkeys(names, (0.1, {})) | {"input": ("torque", {}), "rate": (30, {})}
    options["time_constant"] = 0.1, {"warm_up": 0}
    options["warm_up"] = 0.1, {"warm_up_time_constant": 0.1}
    assert ignored(lambda **o: infocap.Decoder([1, -1], **o).run(samples).tolist(), options) == []

    def run_task(**given):
        task = infocap.DwellTask([2, 4], [1, 2], 20, 10, 9, **given)
        while task.phase != "done":
            task.step(np.nan_to_num(task.target - task.cursor, nan=0.3))
        return task.trials()

    options = dict.fromkeys(["dwell", "timeout", "pause", "gain", "seed"], (2, {}))
    assert ignored(run_task, options) == []


def test_the_residual_options_reach_only_the_residual_estimator(takes):
    x, y = takes[:2]
    with pytest.raises(infocap.Error, match="residual estimator only"):
        infocap.throughput(x, y, residual_share=0.5)
    together = infocap.throughput(x, y, "all", residual_share=0.5)
    assert together["residual"].bps == infocap.throughput(x, y, "residual", residual_share=0.5).bps
    assert together["residual"].bps != infocap.throughput(x, y, "residual").bps
