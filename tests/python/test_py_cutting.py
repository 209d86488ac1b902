"""Cutting from Python, on made-up and recorded movement, and arrays of points."""

import pickle

import infocap
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal
from scipy import signal
from support import real_sets
from support.cycles import cyclic, heel_strikes, noise_of, share_in_phase


def test_cycles_are_takes():
    take = cyclic(0)[0]
    cycles = infocap.find_cycles(take, rate=100)
    for cut, each in zip(cycles, cycles.takes, strict=True):
        assert_array_equal(each.data, take[cut.start : cut.stop])
    assert infocap.summarize_repeats(cycles.takes).bps > 0
    copy = pickle.loads(pickle.dumps(cycles))
    assert_array_equal(copy.takes[2].data, cycles.takes[2].data)
    assert list(cycles.to_frame()) == ["start", "stop", "cost"]
    with pytest.raises(infocap.DataError, match="no cycles"):
        infocap.find_cycles(np.random.default_rng(0).normal(size=(900, 2)))


def test_cycles_bring_the_notices_of_their_recording_once(tmp_path):
    infocap.Sequence(cyclic(1)[0], 100, ["a (deg)", "b (mm)", "c"]).write_csv(tmp_path / "walk.csv")
    walk = infocap.read(tmp_path / "walk.csv").lowpass(20)
    takes = infocap.find_cycles(walk).takes
    for take in takes:
        assert take.notices == walk.notices
        assert (take.kinds, take.units) == (["degrees", "other", "other"], ["deg", "mm", ""])
    (notice,) = infocap.pairwise(takes, estimator="additive").notices
    assert notice == f"takes 1 to {len(takes)} ({walk.source}): {walk.notices[0]}"


def test_a_wrong_kind_of_argument_is_named():
    take = infocap.Sequence(cyclic(1)[0], 100)
    for plot in infocap.plot_cuts, infocap.plot_levels, infocap.plot_trend:
        with pytest.raises(infocap.OptionError, match=r"needs the result of .*, not Sequence"):
            plot(take)
    with pytest.raises(infocap.OptionError, match='numbers from 1 such as "3"'):
        infocap.find_crossings(take, 2, 0)


def test_the_best_channels_of_noise_have_no_cycles():
    for seed in range(150):
        with pytest.raises(infocap.DataError, match="no cycles"):
            infocap.find_cycles(noise_of("blurred", 400, 20, np.random.default_rng(seed)))


def test_matches_are_a_table():
    take, truth = cyclic(0)
    query = take[slice(*truth[5])]
    matches = infocap.search(query, take, 4)
    assert (len(matches), matches[0].start, matches["stop"][0]) == (4, *truth[5])
    assert matches.cost[0] < 1e-12 and (np.diff(matches.cost) > 0).all()
    assert len(infocap.search(query, take)) == len(truth)
    assert len(infocap.search(query, take, 0)) == 0
    with pytest.raises(infocap.ArgumentError, match="negative"):
        infocap.search(query, take, -1)


def test_events_of_every_kind(cases):
    take = infocap.read(cases / "events.c3d")
    events = pickle.loads(pickle.dumps(infocap.read_events(cases / "events.c3d")))
    assert events.events.time.tolist() == [0.25, 0.5, 0.75, 1.25, 1.5]
    cuts = infocap.cut_at(take, events, "Left Foot Strike", "RTO")
    assert (cuts.start.tolist(), cuts.stop.tolist()) == ([25, 125], [50, 150])
    # The analog channel is 8 times its sample's number / 2, at twice the rate of the points.
    crossings = infocap.find_crossings(infocap.read(cases / "events.c3d", analog=True), "1", 398)
    assert infocap.cut_at(take, crossings, after=0.1).start.tolist() == [50]
    assert infocap.cut_at(take, [0.3, 0.9]).stop.tolist() == [90]
    labels = pd.Series(np.repeat(["up", None, "down", "up"], 50))
    assert infocap.cut_at(take, labels=labels).label == ["up", "down", "up"]
    assert infocap.cut_at(take, label=2, labels=np.repeat([1.0, 2.0], 100)).start.tolist() == [100]
    uneven = infocap.Sequence(np.arange(6.0), times=[5, 5.1, 5.5, 5.6, 6.4, 6.5])
    assert infocap.cut_at(uneven, [0.4, 1.3]).takes[0].data.tolist() == [[2], [3]]


def test_the_figure_shades_each_cut():
    cycles = infocap.find_cycles(cyclic(0, channels=6)[0], rate=100)
    (axes,) = infocap.plot_cuts(cycles).axes
    edges = [
        (p.vertices[:, 0].min(), p.vertices[:, 0].max()) for p in axes.collections[0].get_paths()
    ]
    assert_allclose(edges, np.column_stack([cycles.start, cycles.stop]) / 100)
    assert len(axes.lines) == 4


POINTS = np.random.default_rng(0).normal(size=(40, 2, 3)).cumsum(0)
NAMES = [f"{point}.{axis}" for point in ("nose", "tail") for axis in "xyz"]


def test_frames_by_points_by_axes():
    take = infocap.Sequence(np.asfortranarray(POINTS), 30, ["nose", "tail"])
    assert take.channels == NAMES
    assert_array_equal(take.keep("tail.y").data[:, 0], POINTS[:, 1, 1])
    assert infocap.search(POINTS[5:20], POINTS, 1).start.tolist() == [5]
    with pytest.raises(infocap.ArgumentError, match="at most 3 axes"):
        infocap.Sequence(POINTS.T)


def poses(time, individuals=("mouse",)):
    """As version 0.15 of the package `movement` makes them."""
    values = np.stack([POINTS.transpose(0, 2, 1) + i for i in range(len(individuals))], axis=-1)
    coords = {"time": time, "space": list("xyz"), "keypoints": ["nose", "tail"]}
    position = xr.DataArray(values, coords | {"individuals": list(individuals)})
    return xr.Dataset({"position": position, "confidence": position.sum("space")})


def test_xarray():
    timed = poses(np.arange(40) / 30)
    for data in (timed, timed.position, timed.position.transpose()):
        take = infocap.Sequence(data)
        assert (take.channels, take.rate) == (NAMES, pytest.approx(30))
        assert_array_equal(take.data, POINTS.reshape(40, 6))
    assert infocap.Sequence(poses(np.arange(40))).rate is None
    assert infocap.Sequence(poses(np.arange(40)), rate=25).rate == 25
    assert infocap.Sequence(poses(np.arange(40), "ab")).channels[5:7] == ["a.tail.z", "b.nose.x"]
    assert infocap.search(timed.isel(time=slice(5, 20)), timed, 1).start.tolist() == [5]
    with pytest.raises(infocap.ArgumentError, match="named time"):
        infocap.Sequence(xr.DataArray(POINTS))


@pytest.fixture
def data(shared):
    return shared / "data"


@pytest.mark.parametrize("walk", range(6))
def test_the_cuts_of_a_walk_keep_time_with_its_heel_strikes(data, walk):
    table = np.loadtxt(sorted((data / "studies/gait").glob("*.txt"))[walk])
    sensors, strikes = table[:, 1:17], heel_strikes(table[:, 17])
    smooth = signal.filtfilt(*signal.butter(4, 10, fs=100), sensors, axis=0)
    for take, first, step in (sensors, 0, 1), (sensors, 37, 1), (sensors, 0, 2), (smooth, 0, 1):
        cycles = infocap.find_cycles(take[first::step])
        assert 0.9 * len(strikes) < len(cycles) < len(strikes)
        assert share_in_phase(first + step * np.r_[cycles.start, cycles.stop], strikes) >= 0.95
    assert_array_equal(infocap.find_cycles(smooth[:, ::-1]).start, cycles.start)


@pytest.mark.parametrize("device", ["vicon", "kinect"])
def test_joined_squats_are_found_again(data, device):
    for person in range(1, 6):
        takes, _ = real_sets.rehab(data, device, person)
        joins = np.cumsum([0, *map(len, takes)])
        cycles = infocap.find_cycles(np.vstack(takes))
        assert_allclose(cycles.start, joins[:-1], atol=0.1 * joins[1])
        assert_allclose(cycles.stop, joins[1:], atol=0.1 * joins[1])


@pytest.mark.parametrize("device", ["vicon", "kinect"])
def test_so_are_incorrect_squats_whose_arms_and_rests_vary(data, device):
    for person in range(1, 6):
        takes, _ = real_sets.rehab(data, device, person, "_inc")
        joins = np.cumsum([0, *map(len, takes)])
        cycles = infocap.find_cycles(np.vstack(takes))
        assert len(cycles) == len(takes)
        shared = np.minimum(cycles.stop, joins[1:]) - np.maximum(cycles.start, joins[:-1])
        assert (shared > 0.85 * (cycles.stop - cycles.start)).all() and cycles.left_out < 0.15


def test_the_strides_of_short_walks(data):
    for take in real_sets.repeats(data, "cmu35_walk")[0]:
        assert infocap.find_cycles(take, rate=120).period == pytest.approx(1.14, abs=0.04)


def test_labels_among_the_channels_are_left_out_of_the_takes():
    frame = pd.DataFrame({"x": np.sin(np.arange(200)), "phase": np.repeat([0, 1, 0, 1], 50)})
    cuts = infocap.cut_at(frame, labels=frame.phase, label=1.0, rate=50)
    assert cuts.start.tolist() == [50, 150]
    assert np.array_equal(cuts.takes[0].data, frame[["x"]][50:100])
    frame["phase"] = np.repeat([1, 2, 3, 1], 50)
    assert infocap.cut_at(frame, labels=frame.phase == 1, rate=50).takes[0].data.shape == (50, 1)
    assert infocap.cut_at(frame, labels=frame.x > 0, rate=50).takes[0].data.shape[1] == 2


def test_labels_that_look_like_one_number_stay_apart():
    codes = ["1.1", "1.10", "01", "1"]
    take = np.sin(np.arange(200))
    assert infocap.cut_at(take, labels=np.repeat(codes, 50), rate=50).label == codes
