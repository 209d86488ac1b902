"""joint holds still on real recordings. tests/bench/joint_real.py has the whole study."""

import infocap
import numpy as np
import pytest
from scipy import signal
from support import real_sets as real


@pytest.fixture(scope="module")
def data(shared):
    return shared / "data"


@pytest.fixture(scope="module")
def sets(data):
    gestures = real.gestures(data)
    return [
        *(([real.dance(data, x), real.dance(data, y)], 120) for x, y in [(14, 15), (16, 17)]),
        real.repeats(data, "cmu35_walk"),
        real.rehab(data, "vicon", 3),
        real.rehab(data, "kinect", 1),
        gestures["s03 medium star"],
        gestures["s06 fast arrow"],
        gestures["s05 medium circle"],
    ]


def ratios(sets, change):
    found = {}
    for takes in sets:
        plain = real.bps(*takes)
        for name, changed in change(*takes).items():
            found.setdefault(name, []).append(real.bps(*changed) / plain)
    return {name: np.array(values) for name, values in found.items()}


def test_harmless_changes_leave_the_rate_alone(sets):
    found = ratios(sets, real.harmless_changes)
    for name, values in found.items():
        assert np.median(abs(values - 1)) < 0.05, name
        assert abs(values - 1).max() < 0.15, name
    assert found["Takes and channels reordered"] == pytest.approx(1, abs=1e-6)
    assert np.median(abs(found["Single precision"] - 1)) < 1e-5
    assert found["Single precision"] == pytest.approx(1, abs=1e-3)


def test_noise_and_fewer_channels_add_nothing(sets):
    for name, values in ratios(sets, real.losses).items():
        assert values.max() < 1.15, name


def test_vector_levels_agree(sets):
    for takes in sets:
        assert real.bps(*takes, vector_level="baseline") == pytest.approx(real.bps(*takes), 1e-3)


def test_all_repeated_dances_are_found_and_upsampled_others_are_not(data):
    for x, y in real.REPEATED_DANCES:
        assert real.bps([real.dance(data, x), real.dance(data, y)], 120) > 10, (x, y)
    for pair in (1, 12), (3, 14), (9, 16):
        takes = [real.dance(data, number) for number in pair]
        assert real.bps([signal.resample(take, 2 * len(take)) for take in takes], 240) < 10, pair


@pytest.mark.parametrize("device", ["vicon", "kinect"])
def test_correct_squats_score_above_incorrect_ones(data, device):
    for person in range(1, 6):
        correct, incorrect = (real.rehab(data, device, person, end) for end in ("", "_inc"))
        assert real.bps(*correct) > real.bps(*incorrect), person


def test_the_strides_of_a_walk_count_once(data):
    takes, rate = real.gait(data / "studies/gait/SiCo03_01.txt")
    short, long = (
        infocap.summarize_repeats([take[:frames] for take in takes], rate=rate)
        for frames in (500, 1500)
    )
    assert long.cycles == pytest.approx(3 * short.cycles, rel=0.15)
    assert short.bits < long.bits < 2 * short.bits


def test_where_a_stride_starts_does_not_matter(data):
    takes, rate = real.gait(data / "studies/gait/SiCo03_01.txt")
    found = [real.bps([take[start:] for take in takes], rate) for start in (0, 25, 50, 75)]
    assert max(found) < 1.1 * min(found)


def test_dances_that_share_detail_but_not_posture_are_found_once_filtered(data):
    takes = [real.dance(data, 19), real.dance(data, 20)], 120
    filtered = real.harmless_changes(*takes)["Low-pass at 20 Hz"]
    assert real.bps(*filtered) == pytest.approx(real.bps(*takes), rel=0.25)
