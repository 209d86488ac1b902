"""Figures show the results' numbers, on axes with units."""

import io
import re
import runpy
import sys

import infocap
import numpy as np
import pytest
from matplotlib import pyplot
from numpy.testing import assert_allclose, assert_array_equal

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def drawn(figure):
    figure.savefig(io.BytesIO(), dpi=40)
    pyplot.close(figure)
    labels = " ".join(axes.get_xlabel() + axes.get_ylabel() for axes in figure.axes)
    assert re.search(r"\(.+\)", labels)
    return figure.axes


@pytest.fixture(scope="module")
def joint(takes):
    return infocap.throughput(*takes[:2], "joint", groups={r"$\a$": "a", "rest": ["b", "c"]})


@pytest.fixture(scope="module")
def analysis(trials):
    return infocap.analyze_pointing(trials, min_trials=20)


def test_alignment(takes, joint):
    x, y = takes[0], takes[1].select([2, 1, 0])
    alignment = infocap.align(x, y)
    _, aligned, warp = sorted_axes(infocap.plot_alignment(alignment, x, y))
    assert_allclose(warp.lines[1].get_xydata(), alignment.path / 120)
    assert_array_equal(aligned.lines[1].get_ydata(), y.data[alignment.path[:, 1], 2])
    *_, warp = sorted_axes(infocap.plot_alignment(joint, *takes[:2], "b"))
    assert_allclose(warp.lines[1].get_ydata(), joint.timing.warp / 120)
    *_, warp = sorted_axes(infocap.plot_alignment(infocap.align(x.data, x.data), x.data, x.data))
    assert warp.get_xlabel() == "time in x (frames)"
    with pytest.raises(infocap.ArgumentError, match="takes that were aligned"):
        infocap.plot_alignment(alignment, x.trim(5), y)


def sorted_axes(figure):
    order = ["As recorded", "Aligned", "Warp"]
    return sorted(drawn(figure), key=lambda axes: order.index(axes.get_title()))


@pytest.mark.parametrize("estimator", infocap.ESTIMATORS)
def test_channels_and_profile(takes, estimator):
    result = infocap.throughput(*takes[:2], estimator)
    (axes,) = drawn(infocap.plot_channels(result))
    assert_allclose([bar.get_width() for bar in axes.patches], result.terms.bps)
    heights, edges, _ = drawn(infocap.plot_profile(result))[0].patches[0].get_data()
    assert heights @ np.diff(edges) == pytest.approx(result.bits)


@pytest.mark.parametrize(("seconds", "rate", "count"), [(5, 120, 20), (90, 60, 200), (40, 1, 38)])
def test_the_profile_averages_the_frames(seconds, rate, count):
    walks = np.random.default_rng(3).normal(size=(3, seconds * rate, 2)).cumsum(axis=1)
    result = infocap.throughput(walks[0] + walks[1], walks[0] + walks[2], "additive", rate=rate)
    profile = result.profile
    assert len(profile) == count
    assert_array_equal(profile.start_s[1:], profile.end_s[:-1])
    assert_allclose([profile.start_s[0], profile.end_s[-1]], [2 / rate, seconds])
    parts = np.split(result.frame_bits, np.rint(profile.start_s[1:] * rate).astype(int) - 2)
    assert_allclose(profile.bps, [part.mean() * rate for part in parts])


@pytest.mark.parametrize(
    ("duration", "title"), [(10, "joint: 0.0 bit/s"), (1, "too short to tell")]
)
def test_a_result_of_nothing_can_be_drawn(duration, title):
    for seed in range(1, 10):  # by chance, some unrelated takes score a little
        x, y = infocap.simulate(duration=duration, unrelated=True, seed=seed).takes
        result = infocap.throughput(x, y, groups={"one": "1"})
        if not result.bps > 0:
            break
    drawn(infocap.plot_alignment(result, x, y))
    drawn(infocap.plot_template(result))
    drawn(infocap.plot_warps(result))
    for name in "channels", "profile", "spectrum", "groups", "takes":
        assert title in drawn(getattr(infocap, f"plot_{name}")(result))[0].get_title()


def row_names(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


@pytest.fixture(scope="module", params=["pair", "set"])
def measured(request, takes, joint):
    if request.param == "pair":
        return joint
    return infocap.summarize_repeats(dict(zip("wxyz", takes, strict=True)), groups={"g": "a"})


def test_where_the_information_lies(measured):
    heights, edges, _ = drawn(infocap.plot_spectrum(measured))[0].patches[0].get_data()
    assert heights @ np.diff(edges) == pytest.approx(measured.bps)
    # The profile is the rate of the takes that run, and at the ends not all do.
    heights, edges, _ = drawn(infocap.plot_profile(measured))[0].patches[0].get_data()
    assert heights @ np.diff(edges) == pytest.approx(measured.bits, rel=0.005)
    (axes,) = drawn(infocap.plot_channels(measured, most=2))
    largest = np.argsort(-measured.terms.bps)[:2]
    assert row_names(axes) == ["abc"[channel] for channel in largest]
    assert_array_equal(axes.lines[-1].get_xdata(), measured.terms.alone_bps[largest])
    assert len(row_names(drawn(infocap.plot_groups(measured))[0])) == len(measured.groups)


def test_template(measured):
    assert [axes.get_ylabel() for axes in drawn(infocap.plot_template(measured))] == list("abc")
    (axes,) = drawn(infocap.plot_template(measured, "b"))
    assert_array_equal(axes.lines[0].get_ydata(), measured.template[:, 1])
    top = axes.collections[0].get_datalim(axes.transData).y1
    assert top == pytest.approx(np.nanmax(measured.template[:, 1] + measured.template_sd[:, 1]))


def test_warps(measured):
    (axes,) = drawn(infocap.plot_warps(measured))
    assert [text.get_text() for text in axes.get_legend().texts] == measured.takes.name
    assert_allclose(axes.lines[1].get_xydata().sum(axis=1), measured.warps[:, 1] / 120, atol=1e-12)


def test_a_botched_take_stands_out_among_many():
    takes = infocap.simulate(11, duration=3).takes
    botched = infocap.simulate(1, duration=3, seed=5).takes[0]
    result = infocap.summarize_repeats({**dict(enumerate(takes)), "bad": botched, "copy": takes[0]})
    (axes,) = drawn(infocap.plot_takes(result))
    assert_allclose([bar.get_width() for bar in axes.patches], [*result.takes.fit[:-1], 0])
    assert row_names(axes)[-2:] == ["bad", "copy (left out)"]
    assert axes.patches[11].get_facecolor() != axes.patches[0].get_facecolor()
    (axes,) = drawn(infocap.plot_warps(result))
    assert [text.get_text() for text in axes.get_legend().texts] == ["bad"]


@pytest.mark.parametrize("name", ["spectrum", "profile", "channels", "template", "warps", "takes"])
def test_plots_of_a_set_need_the_joint_estimator(takes, name):
    with pytest.raises(infocap.ArgumentError, match='"joint" estimator'):
        getattr(infocap, f"plot_{name}")(infocap.summarize_repeats(takes, "additive", "none"))


def test_a_pair_has_no_matrix_to_plot(takes):
    with pytest.raises(infocap.ArgumentError, match="pairwise or summarize_repeats"):
        infocap.plot_matrix(infocap.throughput(*takes[:2]))


def test_groups(joint):
    (axes,) = drawn(infocap.plot_groups(joint))
    widths = [bar.get_width() for bar in axes.patches]
    assert_allclose(widths, [*joint.groups.bps, *joint.groups.redundancy_bps])


def test_matrix(takes):
    result = infocap.pairwise(takes, "additive")
    axes, _ = drawn(infocap.plot_matrix(result, "wxyz"))
    assert_array_equal(axes.images[0].get_array().filled(np.nan), result.bps)


def test_fit(analysis):
    fit = analysis.sets[0].fit
    for axes, model in zip(
        drawn(infocap.plot_fit(fit)), ["shannon", "shannon_welford"], strict=True
    ):
        points = np.concatenate([dots.get_offsets() for dots in axes.collections])
        assert len(axes.collections) == 3
        assert_allclose(np.sort(points[:, 0]), np.sort(fit[model].difficulty))
    one_width = infocap.fit_pointing([2, 4, 8, 16], 1, [0.5, 0.61, 0.7, 0.83])
    assert "not identified" in drawn(infocap.plot_fit(one_width))[1].get_title()
    with pytest.raises(infocap.ArgumentError, match="3 trial sets"):
        infocap.plot_fit(analysis)


def test_distribution(analysis):
    first = analysis.sets[0]
    histogram, qq = drawn(infocap.plot_distribution(first, log=True))
    assert sum(bar.get_height() for bar in histogram.patches) == first.hits
    assert_array_equal(qq.lines[0].get_ydata(), first.distribution.log.qq.sample)


def test_k(analysis):
    sets = analysis.k_across_sets
    for by_gain, expected in ((False, [sets.k, range(3)]), (True, [sets.gain, sets.k])):
        (axes,) = drawn(infocap.plot_k(analysis, by_gain))
        dots = [line.get_xydata() for line in axes.lines if line.get_marker() == "o"]
        assert_allclose(np.concatenate(dots).T, expected)


def test_comparison(analysis):
    comparison = infocap.compare_fits(analysis.sets[0].fit, analysis.sets[2].fit, steps=12)
    times, difference, _ = drawn(infocap.plot_comparison(comparison, unit="cm"))
    assert_allclose([*difference.get_xlim(), *difference.get_ylim()], [6, 20, 1, 4])
    assert_allclose(times.get_xlim(), [6, 20], rtol=0.1)  # with room for the tested targets


def test_endpoints_and_paths(trials):
    hits = drawn(infocap.plot_endpoints(trials))[0].lines[0]
    assert_array_equal(hits.get_xydata(), trials.end[trials.success])
    paths = drawn(infocap.plot_paths(trials))[0].collections[0]
    assert_array_equal(paths.get_segments()[0], trials.paths[0])
    line = infocap.Trials([4, 6], 1, [1, 2], None, [0, 0], [4, 6], [4.1, 5.8], paths=[[0, 4], None])
    assert_allclose(drawn(infocap.plot_endpoints(line))[0].lines[0].get_xdata(), [0.1, -0.2])
    assert drawn(infocap.plot_paths(line))[0].get_xlabel() == "time (samples)"


def test_the_tutorial(root, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tutorial.py", str(tmp_path / "figure.png")])
    names = runpy.run_path(str(root / "examples" / "python" / "tutorial.py"))
    pyplot.close(names["figure"])
    assert names["repeats"].bps == pytest.approx(names["simulation"].bps, rel=0.15)
    assert "All repeats" in capsys.readouterr().out
    assert pyplot.imread(tmp_path / "figure.png").std() > 0.05
