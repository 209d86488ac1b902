"""Units and kinds of takes that are made in memory."""

import pickle

import infocap
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

WAVE = np.sin(np.arange(50) / 4) + 2


def test_takes_are_averaged_in_the_unit_of_the_first_that_states_one():
    takes = [infocap.Sequence(1000 * WAVE), infocap.Sequence(1000 * WAVE, units="mm")]
    takes.append(pickle.loads(pickle.dumps(infocap.Sequence(WAVE, units="m").trim(0, 50))))
    assert_allclose(infocap.barycentre(takes, "none").data[:, 0], 1000 * WAVE)
    with pytest.raises(infocap.ArgumentError, match="furlong"):
        infocap.Sequence(WAVE, units="furlong")


def test_kinds_state_the_unit_of_angles():
    x = infocap.Sequence(np.degrees(WAVE), kinds="degrees")
    y = infocap.Sequence(WAVE + 4 * np.pi, kinds="radians")
    assert infocap.align(x, y, "none", standardize=False).cost < 1e-20


def test_the_state_of_version_1_0_opens():
    take = infocap.Sequence.__new__(infocap.Sequence)
    origin = "a.csv", "table", ["a notice"]
    take.__setstate__((WAVE[:, None], 50.0, ["a"], None, ["radians"], 0, origin))
    assert (take.source, take.notices, take.units) == ("a.csv", ["a notice"], [""])


@pytest.mark.parametrize("spelling", ["2.1.2027 12:30:00,{}", "12:30:00:{}", "30:00.{}"])
def test_a_frames_clock_is_spelled_as_a_files(spelling):
    times = [spelling.format(f"{20 * t:03}") for t in range(50)]
    assert infocap.Sequence(pd.DataFrame({"time": times, "x": WAVE})).rate == 50


@pytest.mark.parametrize("spelling", ["%H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S.%fZ"])
@pytest.mark.parametrize("heading", ["time_ms", "received"])
@pytest.mark.parametrize("others", [{}, {"who": "P1"}, {"time": np.arange(50) / 50}])
def test_a_frames_clock_is_judged_as_a_files(tmp_path, spelling, heading, others):
    times = pd.date_range("2027-01-02 12:59:59.5", periods=50, freq="20ms").strftime(spelling)
    frame = pd.DataFrame({heading: times, **others, "x": WAVE})
    frame.to_csv(tmp_path / "take.csv", index=False)
    take, saved = infocap.Sequence(frame), infocap.read(tmp_path / "take.csv")
    assert (take.rate, take.channels) == (saved.rate, saved.channels) == (50, ["x"])
    assert len(take.notices) == len(saved.notices)


def test_a_frame_has_confidences_and_clocks():
    frame = pd.DataFrame({"p.x": WAVE, "p.y": WAVE, "p.score": WAVE / 3})
    gaps = np.isnan(infocap.Sequence(frame, min_confidence=0.5).data)
    assert ((WAVE < 1.5) == gaps.T).all()
    rows = np.arange(50)
    frame = pd.DataFrame({"X[s]": rows / 1000, "a": WAVE, "X[s].1": rows / 100, "b": WAVE})
    with pytest.raises(infocap.FormatError, match="clock="):
        infocap.Sequence(frame)
    assert infocap.Sequence(frame, clock=2).channels == ["b"]


@pytest.mark.parametrize("heading", ["{} ({})", "hand_{}_{}"])
def test_headings_that_differ_only_in_their_unit(heading):
    arrays = [np.asarray(take) for take in infocap.simulate(takes=3, sources=2, duration=4).takes]

    def takes(*units):
        sizes = {"m": 1, "cm": 100, "mm": 1000}
        for values, unit in zip(arrays, units, strict=True):
            names = [heading.format(axis, unit) for axis in "xy"]
            frame = pd.DataFrame(values * sizes[unit], columns=names)
            yield infocap.Sequence(frame[names[::-1]] if unit == "cm" else frame, rate=120)

    mixed, alike = list(takes("m", "mm", "cm")), list(takes("m", "m", "m"))
    for measure in infocap.summarize_repeats, lambda each: infocap.throughput(each[0], each[2]):
        assert measure(mixed).bps == pytest.approx(measure(alike).bps, rel=1e-4)
    means = [np.asarray(infocap.barycentre(each)) for each in (mixed, alike)]
    assert means[0] == pytest.approx(means[1], abs=1e-4)
