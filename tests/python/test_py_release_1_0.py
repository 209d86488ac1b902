"""What release 1.0.0 saved opens whole. tests/release_1_0/write.py says what each object is."""

import gzip
import pickle
from pathlib import Path

import infocap
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

FOLDER = Path(__file__).parents[1] / "release_1_0"
SAVED = pickle.loads(gzip.decompress((FOLDER / "objects.pickle.gz").read_bytes()))
SEQUEL = SAVED["sequel"]
PLOTS = {
    "additive": "channels profile",
    "residual": "channels profile",
    "joint": "channels profile groups",
    "pairwise": "matrix",
    "additive repeats": "matrix",
    "joint repeats": "matrix",
    "trials": "endpoints paths",
    "fit": "fit",
    "comparison": "comparison",
    "analysis": "k",
}


def load(name):
    return pickle.loads(SAVED["objects"][name][0])


def assert_holds(value, stored, where):
    """Later versions may add fields."""
    if isinstance(value, infocap.Decoder | infocap.DwellTask):
        value = value.report()
    if isinstance(stored, dict):
        for name, field in stored.items():
            found = getattr(value, name) if isinstance(value, infocap.Sequence) else value[name]
            assert_holds(found, field, f"{where}.{name}")
    elif isinstance(stored, list) and not isinstance(value, np.ndarray):
        for item, field in zip(value, stored, strict=True):
            assert_holds(item, field, where)
    elif where.endswith(".version") and value != stored:
        # Trials and streams are rebuilt in C, so they report the library that now holds them.
        assert where.split(".")[0] in ("trials", "task trials", "decoder", "task")
    else:
        assert_equal(value.tolist() if isinstance(value, np.ndarray) else value, stored, where)


@pytest.mark.parametrize("name", SAVED["objects"])
def test_every_field_has_its_stored_value(name):
    value, stored = load(name), SAVED["objects"][name][1]
    assert_holds(value, stored, name)
    assert_holds(pickle.loads(pickle.dumps(value)), stored, name)
    assert len(repr(value)) > 20
    if name not in ("decoder", "task"):
        assert len(value.to_frame()) > 0


@pytest.mark.parametrize("name", PLOTS)
def test_results_are_drawn(name):
    for plot in PLOTS[name].split():
        assert getattr(infocap, f"plot_{plot}")(load(name)).axes[0].has_data()


def test_results_are_drawn_with_their_takes_and_sets():
    x, y, _ = load("simulation").takes
    for name in ("alignment", "additive", "joint"):
        assert infocap.plot_alignment(load(name), x, y).axes[0].has_data()
    for plot in infocap.plot_fit, infocap.plot_distribution:
        assert plot(load("analysis").sets[0]).axes[0].has_data()


def test_the_csv_take_reads_and_writes_as_it_did(tmp_path):
    take, stored = infocap.read(FOLDER / "take.csv"), SAVED["objects"]["take"][1]
    assert take.channels == ["=hip, left", "error", 'Jörg\'s "yaw" (deg)']
    assert_holds(take, {name: stored[name] for name in stored.keys() - {"source"}}, "take")
    load("take").write_csv(tmp_path / "again.csv")
    assert_array_equal(infocap.read(tmp_path / "again.csv").data, take.data)


def test_takes_are_measured_as_they_were():
    takes = load("simulation").takes
    assert_array_equal(infocap.align(*takes[:2]).path, load("alignment").path)
    for name in ("additive", "residual"):
        assert_allclose(infocap.throughput(*takes[:2], name).bps, load(name).bps, rtol=1e-9)
    assert_allclose(infocap.pairwise(takes, "additive").bps, load("pairwise").bps, rtol=1e-9)
    assert np.isfinite(load("take").fill_gaps(1).lowpass(5).data).all()


def test_trials_and_fits_are_used_further():
    trials, fit, stored = load("trials"), load("fit"), load("prediction")
    assert_allclose(infocap.fit_pointing(trials, by=[]).shannon_welford.k, fit.shannon_welford.k)
    assert_allclose(infocap.iso_throughput(trials, by=[]).bps, load("iso").bps)
    predicted = fit.predict([8, 12], [1.5, 3]).to_frame()
    assert_allclose(predicted.astype(float), stored.to_frame().astype(float))
    assert len(fit.surface(steps=5).to_frame()) == 25
    same = infocap.compare_fits(fit, infocap.fit_pointing(trials, by=[]), steps=5)
    assert_allclose(same.to_frame().difference, 0, atol=1e-12)
    assert len(infocap.join_trials([trials.subset(slice(9)), trials.subset(slice(9, 20))])) == 20


def test_the_decoder_goes_on_as_it_would_have():
    decoder = load("decoder")
    assert decoder.warming_up
    assert_allclose(decoder.run(SEQUEL["samples"]), SEQUEL["decoded"], rtol=0, atol=1e-14)
    assert not decoder.warming_up


def test_the_task_goes_on_as_it_would_have():
    task = load("task")
    assert 0 < len(task.trials()) < len(SEQUEL["times"])
    assert_allclose(task.run(SEQUEL["velocities"]), SEQUEL["trace"], rtol=0, atol=1e-14)
    assert_array_equal(task.trials().time, SEQUEL["times"])
