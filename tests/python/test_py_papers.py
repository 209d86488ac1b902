"""Conditions across people, and the figures of a pointing paper."""

import pickle
import runpy
import sys

import infocap
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats


@pytest.fixture(scope="module")
def log():
    random = np.random.default_rng(5)
    levels = [range(1, 7), ["pen", "pad"], [100, 200, 400], [10, 20, 40], range(6)]
    names = ["person", "device", "distance", "width", "trial"]
    frame = pd.MultiIndex.from_product(levels, names=names).to_frame(index=False)
    k = np.where(frame.device == "pen", 1, 0.6)
    time = 0.2 + 0.15 * np.log2((frame.distance + frame.width) / frame.width**k)
    frame["time_s"] = time * (1 + frame.person / 10) + random.normal(0, 0.03, len(frame))
    return frame.assign(dx=random.normal(0, frame.width / 4))


@pytest.mark.parametrize("analyse", [infocap.iso_throughput, infocap.analyze_pointing])
def test_conditions_are_compared(log, analyse):
    result = pickle.loads(pickle.dumps(analyse(log, by="device")))
    wide = result.by_person.to_frame().pivot(index="person", columns="device", values="bps")
    assert result.contrasts.p == approx([stats.ttest_rel(wide.pen, wide.pad).pvalue])
    assert "time by device, within people" in repr(result)
    apart = analyse(log, paired=False, reference="pen")
    assert apart.anova.p == approx([stats.ttest_ind(wide.pad, wide.pen, equal_var=False).pvalue])
    gappy = log[(log.person > 1) | (log.device == "pen")]
    with pytest.raises(infocap.DataError, match=r'person "1" \(.*row 1\b.*skip_incomplete'):
        analyse(gappy, factor="device")
    assert list(analyse(gappy).contrasts.people) == [5]


def test_pairing_survives_pickling(log):
    fits = [infocap.fit_pointing(rows, by=[]) for _, rows in log.groupby("device")]
    peer = stats.ttest_rel(fits[0].people.k, fits[1].people.k)
    sets = infocap.analyze_pointing(log, by="device").sets
    for pair in (fits, pickle.loads(pickle.dumps(fits)), [each.fit for each in sets]):
        assert infocap.compare_fits(*pair).k_difference_p == approx(peer.pvalue)
    assert infocap.compare_fits(*fits, paired=False).people == 12


def test_covariance_is_that_of_nonlinear_least_squares(log):
    def model(targets, a, b, k):
        return a + b * np.log2((targets[0] + targets[1]) / targets[1] ** k)

    fit = infocap.fit_pointing(log.distance, log.width, log.time_s)
    peer = optimize.curve_fit(model, (log.distance, log.width), log.time_s)[1]
    assert fit.shannon_welford.covariance == approx(peer, rel=1e-4)


def test_the_figures_of_throughput(log):
    iso = infocap.iso_throughput(log, by="device")
    (axes,) = infocap.plot_throughput(iso).axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["pen", "pad"]
    assert axes.lines[0].get_ydata() == approx(iso.by_person.bps[:2])
    assert axes.containers[0][0].get_ydata() == approx(iso.groups.bps)
    x, y = infocap.plot_difficulty(iso).axes[0].lines[3].get_data()
    assert np.polyfit(x, y, 1) == approx([iso.groups.slope[1], iso.groups.intercept[1]])


@pytest.mark.parametrize("by_gain", [False, True])
def test_one_wild_interval_does_not_set_the_axis_of_k(log, by_gain):
    noise = np.random.default_rng(0).uniform(0.5, 1.5, len(log))
    log = log.assign(time_s=np.where((log.person == 3) & (log.device == "pen"), noise, log.time_s))
    analysis = infocap.analyze_pointing(log.assign(gain=7 - log.person))
    (axes,) = infocap.plot_k(analysis, by_gain).axes
    sets = analysis.k_across_sets
    low, high = axes.get_ylim() if by_gain else axes.get_xlim()
    assert np.ptp([sets.low, sets.high]) > 5 and 0 < low < high < 2
    assert sum(line.get_markersize() > 10 for line in axes.lines) == sets.significant.sum() > 0
    if not by_gain:
        assert "gain 1" in axes.get_yticklabels()[0].get_text()


def test_the_example_makes_the_papers_figures(root, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["matlack.py", str(tmp_path / "paper")])
    names = runpy.run_path(str(root / "examples/python/matlack.py"))
    figures, fit = names["figures"], names["example"].fit
    assert len(list((tmp_path / "paper").iterdir())) == 6
    edges = figures[3].axes[0].lines[2].get_xdata()
    assert sorted(edges) == approx(sorted(fit.points.movement_distance))
    legend = [text.get_text() for text in figures[5].axes[0].get_legend().get_texts()]
    assert [float(text[-5:]) for text in legend] == approx(
        [*fit.shannon_by_width.r2, fit.shannon.r2], abs=5e-4
    )
    assert [len(line.get_xdata()) for line in figures[7].axes[0].lines] == [0, 12, 0, 12]
