"""Each of these fails without one stage of joint, on a simulated body."""

import infocap
import numpy as np
import pytest
from scipy import interpolate, signal
from support.numpy_simulation import Movement


def body(takes, seed, **options):
    options = {"channels": 9, "duration": 2, "tempo": 0.2} | options
    drawn = infocap.simulate(takes, seed=seed, **options).takes
    return sorted((np.array(take.data) for take in drawn), key=len)


def summary(takes):
    return infocap.summarize_repeats(takes, rate=120)


def test_what_a_low_pass_leaves_above_its_cutoff_is_not_counted():
    takes = body(5, 0)
    filtered = [signal.filtfilt(*signal.butter(4, 6, fs=120), take, axis=0) for take in takes]
    assert 0.7 < summary(filtered).bps / summary(takes).bps < 1


def test_sums_of_channels_add_nothing_but_have_bits_of_their_own():
    takes = body(6, 0, duration=1)
    with_sums = [np.c_[take, take[:, :-1] + take[:, 1:]] for take in takes]
    found = infocap.summarize_repeats(with_sums, rate=120, groups={"sums": ["10-17"]})
    assert found.bps == pytest.approx(summary(takes).bps, rel=0.1)
    assert found.groups.bps[0] > 0.7 * found.bps


def test_a_leap_of_all_channels_does_not_make_them_sums():
    takes = body(6, 0, channels=3, sources=3)
    leaping = [np.r_[take[:1] + 300 * takes[0].std(0), take[1:]] for take in takes]
    assert summary(leaping).bps > 0.8 * summary(takes).bps


LENGTHS = {
    "speed": lambda take: 120 * np.linalg.norm(np.gradient(take[:, 1:], axis=0), axis=1),
    "lagging speed": lambda take: np.hypot(*np.diff(take[:, :2], axis=0, prepend=take[:1, :2]).T),
    "distance": lambda take: np.linalg.norm(take, axis=1),
}


@pytest.mark.parametrize("length", LENGTHS.values(), ids=LENGTHS)
def test_a_speed_or_distance_adds_nothing(length):
    takes = body(6, 0, channels=3, sources=3, sensor=0.1)
    found = summary([np.c_[length(take), take] for take in takes])
    assert found.bps == pytest.approx(summary(takes).bps, rel=0.01)
    assert [bool(source) for source in found.terms.derived_from] == [True, False, False, False]
    assert np.isnan(found.terms.alone_bps[0])


def test_the_speed_of_channels_that_are_not_given_counts():
    takes = body(6, 0, channels=4, sources=4, sensor=0.1)
    found = summary([np.c_[take[:, :1], LENGTHS["speed"](take)] for take in takes])
    assert not any(found.terms.derived_from) and found.terms.bps[1] > 5


def test_a_group_with_a_speed_needs_its_axes():
    takes = [np.c_[take, LENGTHS["speed"](take)] for take in body(4, 0, channels=3, sensor=0.1)]
    groups = infocap.summarize_repeats(takes, rate=120, groups={"a": ["2-4"], "b": ["2-3"]}).groups
    assert groups.bps[0] == groups.bps[1] and groups.others_bps[0] == groups.others_bps[1]
    for members in ["4"], ["2", "4"], ["3", "4"]:
        with pytest.raises(infocap.DataError, match='group "pace" has channel 4, a speed'):
            infocap.summarize_repeats(takes, rate=120, groups={"pace": members})


def test_a_lift_that_rises_and_falls_with_a_reach_is_not_its_speed():
    random = np.random.default_rng(0)
    u = np.clip(np.linspace(-0.1, 1.1, 150), 0, 1)
    path = np.c_[300 * u**3 * (10 - 15 * u + 6 * u**2), 50 * np.sin(np.pi * u) ** 2]
    takes = [
        path * random.normal(1, 0.03, 2) + random.normal(0, 0.05, path.shape) for _ in range(8)
    ]
    assert not any(summary(takes).terms.derived_from)


def test_the_mean_of_two_heights_is_not_their_length():
    heights = [take + 30 * take.std(0) for take in body(4, 0, channels=2, sources=2)]
    found = summary([np.c_[take, take.mean(1)] for take in heights])
    assert np.isfinite(found.terms.alone_bps).all()


@pytest.mark.parametrize(("rest", "still_channels"), [(5, 0), (30, 0), (10, 2)])
def test_a_rest_adds_no_bits(rest, still_channels):
    random = np.random.default_rng(0)
    clean = Movement(duration=10 + rest, sensor=0)
    fade = np.clip((1200 - np.arange(120 * clean.duration)) / 60, 0, 1)[:, None]

    def recorded(take):
        take = np.pad(fade * take, [(0, 0), (0, still_channels)])
        return take + random.normal(size=take.shape)

    found = [summary([recorded(take) for take in clean.takes(seed)]) for seed in range(3)]
    bits = np.mean([each.bits for each in found])
    assert bits == pytest.approx(10 * Movement(sensor=1).bps(), rel=0.1)
    profile = found[0].profile
    assert abs(profile.bits[profile.start_s > 12].sum()) < 0.02 * bits


def test_a_small_movement_after_a_large_one_is_no_rest():
    movement = Movement(sensor=0)
    size = np.interp(np.arange(2400), [1170, 1230], [1, 0.02])[:, None]
    found = summary([size * take for take in movement.takes(0)]).profile
    late, early = found.bits[found.start_s > 12].mean(), found.bits[found.end_s < 8].mean()
    assert late == pytest.approx(early, rel=0.25)


def test_a_fast_likeness_is_found_in_brief_takes():
    fast = Movement(6, 200, 3, 0.9, 14, motor=1, motor_frequency=6, sensor=0.3, tempo=0.05)
    found = [infocap.throughput(*fast.takes(seed), rate=fast.rate).bps for seed in range(4)]
    assert np.mean(found) == pytest.approx(fast.bps(), rel=0.15)


def test_the_cycles_of_a_fast_phrase_get_fine_warps():
    fast = Movement(2, 240, 19, 0.99, 0.8, 1.7, 0.7, 0.95, 2.1, sensor=0.035, repeats=4)
    found = [infocap.throughput(*fast.takes(seed), rate=fast.rate).bps for seed in range(4)]
    assert np.mean(found) == pytest.approx(fast.bps(), rel=0.12)


def test_a_steady_beat_does_not_hide_a_phrase():
    beat = Movement(2, 100, 40, 0.995, 4, motor=0.1, sensor=0.8, repeats=4)
    for seed in range(4):
        found = infocap.throughput(*beat.takes(seed), rate=beat.rate)
        assert found.cycles == pytest.approx(4, abs=0.1)
        assert found.bps == pytest.approx(beat.bps(), rel=0.25)


def test_a_phrase_is_found_where_the_plain_search_lost_the_takes():
    mixed = Movement(3, 100, 45, 0.8, 1, 2.5, 0.31, 0.96, 0.9, 0.68, mixing=8, repeats=4)
    found = [infocap.throughput(*mixed.takes(seed), rate=mixed.rate).cycles for seed in range(3)]
    assert found == pytest.approx([4, 4, 4], abs=0.1)


def test_warps_that_miss_a_fast_likeness_by_a_frame_get_rivals():
    fast = Movement(2, 200, 18, 0.972, 1.8, 1.8, 1.1, 0.95, 6, sensor=0.057)
    found = [infocap.throughput(*fast.takes(seed), rate=fast.rate).bps for seed in range(5)]
    assert min(found) > 0.75 * fast.bps()


def test_a_botched_take_of_median_length_is_not_the_reference():
    takes = body(5, 0)
    stranger = signal.resample(body(2, 9)[0], len(takes[2]))
    found = summary([*takes[:2], stranger, *takes[3:]])
    assert found.takes.bps_without[2] > 0.8 * summary(takes).bps


def test_coupled_channels_of_short_takes_are_not_separate_evidence():
    options = {"channels": 54, "sources": 8, "duration": 1.1, "unrelated": True}
    scores = [summary(body(3, seed, **options)).score for seed in range(30)]
    assert np.mean(scores) < 0.6


@pytest.mark.parametrize("rate", [1e-300, 1e300])
def test_a_rate_past_the_limits_is_refused(rate):
    with pytest.raises(infocap.LimitError, match="frames/s"):
        infocap.summarize_repeats(body(2, 0), rate=rate)


def test_a_take_that_was_broken_off_is_named():
    takes = body(5, 0)
    assert not any("covers little" in notice for notice in summary(takes).notices)
    notices = summary([*takes[:3], takes[3][:60], takes[4]]).notices
    assert [notice[:6] for notice in notices if "covers little" in notice] == ["take 4"]


def test_takes_too_brief_for_any_band_have_no_upper_limit():
    found = infocap.summarize_repeats(body(3, 0, unrelated=True), rate=1e5)
    assert found.too_short and (found.low, found.high) == (0, np.inf)


def test_a_trail_that_stands_still_in_a_cycle_is_no_cycle():
    # This seed's fine search finds one, as it can at a few frames a second.
    random = np.random.default_rng(1169)

    def movement():
        drawn = signal.lfilter(*signal.butter(2, 0.6), random.normal(size=850))[200:]
        return drawn / drawn.std()

    def take(intended):
        curve = interpolate.CubicSpline(np.arange(650), intended + movement())
        return curve(np.arange(500) * random.uniform(0.9, 1.1)) + 1e-3 * random.normal(size=500)

    intended = movement()
    found = infocap.summarize_repeats([take(intended)[:, None] for _ in range(9)], rate=0.1)
    assert found.cycles == 1 and 0 < found.high < np.inf
