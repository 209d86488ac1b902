import pickle

import infocap
import numpy as np
import pandas as pd
import pytest


def simulated(random, people=8, levels=3, paired=True):
    """No true difference, with unequal spreads and people who differ."""
    own = random.normal(50, 10, (people, 1 if paired else levels))
    values = own + random.normal(0, 1, (people, levels)) * np.linspace(2, 6, levels)
    person = np.arange(values.size) // (levels if paired else 1)
    return {"person": person, "week": np.tile(range(levels), people), "bps": values.ravel()}


@pytest.mark.parametrize("paired", [True, False])
def test_no_difference_is_rejected_one_time_in_twenty(paired):
    random, studies = np.random.default_rng(1), 10_000
    parts = [simulated(random, 12, paired=paired) for _ in range(studies)]
    table = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    table["study"] = np.repeat(range(studies), 36)
    result = infocap.compare(table, "bps", "week", "person", by="study")
    assert result.paired == paired
    any_contrast = result.contrasts.p.reshape(studies, 3).min(axis=1)
    for p in (result.contrasts.p_unadjusted, any_contrast, result.anova.p, result.trend.p):
        assert 0.04 <= np.mean(p < 0.05) <= 0.06
    assert np.mean((result.levels.low < 50) & (result.levels.high > 50)) == pytest.approx(
        0.95, 0.01
    )


def test_frames_files_and_categories_agree(tmp_path):
    frame = pd.DataFrame(simulated(np.random.default_rng(2)))
    result = infocap.compare(frame, "bps", factor="week", person="person")
    assert result.levels.mean == pytest.approx(frame.groupby("week").bps.mean())
    frame.to_csv(tmp_path / "sets.csv", sep=";", decimal=",")
    names = np.array(["pre", "mid", "post"])
    ranked = frame.assign(week=pd.Categorical(names[frame.week], names, ordered=True))
    for table in (tmp_path / "sets.csv", frame.set_index(["person", "week"]), ranked[::-1]):
        same = infocap.compare(table, "bps", "week", "person")
        assert same.contrasts.p == pytest.approx(result.contrasts.p)
        assert same.trend.slope == pytest.approx(result.trend.slope)
    unranked = ranked.assign(week=ranked.week.cat.as_unordered())
    assert len(infocap.compare(unranked, "bps", "week", "person").trend) == 0
    assert pickle.loads(pickle.dumps(result)).to_frame().equals(result.to_frame())
    assert infocap.compare(frame, "bps", "week", "person", reference=1.0).contrasts.first == [
        "0",
        "2",
    ]
    with pytest.raises(infocap.DataError, match=r'person "0".*week "0".*skip_incomplete=True'):
        infocap.compare(frame[1:], "bps", "week", "person")
    with pytest.raises(infocap.OptionError, match="for files"):
        infocap.compare(frame, "bps", "week", "person", decimal="comma")


def test_figures_show_each_person_and_both_measures():
    frame = pd.DataFrame(simulated(np.random.default_rng(3))).assign(bits=lambda f: 2 * f.bps)
    result = infocap.compare(frame, factor="week", person="person")
    assert "bits by week, within people" in repr(result)
    for plot in (infocap.plot_levels, infocap.plot_trend):
        rates, bits = plot(result).axes
        assert rates.lines[7].get_ydata() == pytest.approx(frame.bps[-3:])
        assert bits.lines[8].get_ydata() == pytest.approx(2 * result.levels.mean)


def test_messages_count_rows_as_pandas_does():
    frame = pd.DataFrame(simulated(np.random.default_rng(4)))
    frame.loc[3, "bps"] = np.inf
    with pytest.raises(infocap.DataError, match=r"^row 3 \(from 0\) of the data frame: bps is inf"):
        infocap.compare(frame, "bps", "week", "person")


@pytest.mark.parametrize("note", ["plain", '"two\nlines"'])
def test_a_long_file_is_read_whole_in_chunks(tmp_path, note):
    frame = pd.DataFrame(simulated(np.random.default_rng(3), people=20_000))
    rows = [f"{p},{w},{bps!r}," for p, w, bps in frame.itertuples(index=False)]
    for row in range(30_000, len(rows), 7):
        rows[row] += note
    for row in range(0, len(rows), 5_000):
        rows[row] += "\n,,,\n# a comment\n"
    path = tmp_path / "sets.csv"
    path.write_text("\n".join(["person,week,bps,note", *rows]))
    read, given = (infocap.compare(table, "bps", "week", "person") for table in (path, frame))
    assert read.to_frame().equals(given.to_frame())
    text = path.read_text() + "\n0,0,fast\n0,1,slow"
    path.write_text(text)
    with pytest.raises(infocap.FormatError, match=f"line {len(text.splitlines()) - 1}\\b.*fast"):
        infocap.compare(path, "bps", "week", "person")
