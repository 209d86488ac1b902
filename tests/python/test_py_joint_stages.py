"""Each of these fails without one stage of joint, on a simulated body."""

import infocap
import numpy as np
import pytest
from scipy import interpolate, signal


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
