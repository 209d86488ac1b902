"""analyze_study and read_study. tests/cli/test_study_command.py has the library's own cases."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import infocap
import numpy as np
import pandas as pd
import pytest
from support.cycles import cyclic
from support.made_studies import RATE, long_table, study_takes, take_frame, write_files

TAKES = study_takes()
TABLE = long_table(TAKES)


def alone(person, condition, change=lambda take: take, **options):
    takes = [infocap.Sequence(TAKES[person, condition, t], RATE, list("xyz")) for t in range(1, 5)]
    return infocap.summarize_repeats(list(map(change, takes)), **options)


def test_a_frame_gives_the_rows_of_summarize_repeats():
    options = {"groups": {"plane": ["x", "a"]}, "level": 0.9}
    study = infocap.analyze_study(
        TABLE, "trial", ["person", "condition"], rename={"y": "a"}, lowpass=9, **options
    )
    for row in study.sets:
        own = alone(row.person, row.condition, lambda t: t.rename({"y": "a"}).lowpass(9), **options)
        assert (row.bps, row.bits, row.low, row.high) == (own.bps, own.bits, own.low, own.high)
        assert (row.plane_bps, row.takes, row.reason) == (own.groups.bps[0], 4, "")
    assert "P3" in repr(pickle.loads(pickle.dumps(study)))
    contrast = infocap.compare(study.sets, "bps", factor="condition", person="person").contrasts[0]
    assert contrast.difference == pytest.approx(np.mean(study.sets.bps[::2] - study.sets.bps[1::2]))


def test_a_table_of_a_result_makes_a_frame():
    sets = infocap.analyze_study(TABLE.assign(items=TABLE.person + "!")).sets
    pd.testing.assert_frame_equal(pd.DataFrame(sets), sets.to_frame())
    pd.testing.assert_frame_equal(pd.DataFrame(sets[:2]), sets.to_frame()[:2])
    row = pickle.loads(pickle.dumps(sets[5]))
    assert (row.person, row["items"], row.bps) == ("P3", "P3!", sets.bps[5])


def test_frames_keep_their_orders_indices_and_clocks():
    expected = infocap.analyze_study(TABLE).to_frame()
    ordered = TABLE.assign(condition=pd.Categorical(TABLE.condition, ["slow", "fast"]))
    assert infocap.analyze_study(ordered).sets.condition[:2] == ["slow", "fast"]
    stamps = pd.to_timedelta((TABLE.time_s * 1000).round(), unit="ms")
    for table in [
        TABLE.set_index(["person", "condition", "trial", "time_s"]),
        TABLE.assign(time_s=stamps).rename(columns={"time_s": "elapsed"}),
        TABLE.assign(time_s=stamps + pd.Timestamp("2024-05-01 10:00")),
        TABLE.to_dict("list"),
    ]:
        pd.testing.assert_frame_equal(infocap.analyze_study(table).to_frame(), expected)


def test_remedies_name_the_options_of_a_study():
    table = TABLE.assign(x=TABLE.x.mask(TABLE.index == TABLE.index[50]))
    reason = infocap.analyze_study(table, threads=1).sets.reason[0]
    assert "(fill_gaps=;" in reason and "(drop_gaps=)" in reason
    for remedy in {"fill_gaps": 1}, {"drop_gaps": True}:
        assert infocap.analyze_study(table, **remedy).sets.reason[0] == ""
    with pytest.raises(infocap.DataError, match=r"\(drop_gaps\(\)\)"):
        infocap.find_cycles(table[["x", "y"]], threads=1)


def test_read_study_gives_the_takes_that_are_measured():
    table = TABLE.assign(time_s=np.random.default_rng(1).uniform(0.01, 0.03, len(TABLE)).cumsum())
    sets = infocap.read_study(table, drop="z")
    study = infocap.analyze_study(table, drop="z")
    assert list(sets) == list(zip(study.sets.person, study.sets.condition, strict=True))
    assert [infocap.summarize_repeats(takes).bps for takes in sets.values()] == list(study.sets.bps)
    first = infocap.Sequence(table[["time_s", "x", "y"]][:200]).resample(study.rate)
    np.testing.assert_array_equal(sets["P1", "fast"][0], first)
    with pytest.raises(infocap.DataError, match="only one take"):
        infocap.read_study(TABLE[600:])


@pytest.mark.parametrize("options", [{}, {"checks": True, "movement": "condition", "keep": "?"}])
def test_executors_change_nothing(tmp_path, options):
    pattern = write_files(TAKES, tmp_path)
    take_frame(TAKES["P3", "slow", 4][::2], 25).to_csv(tmp_path / "P3/slow_4.csv", index=False)
    (tmp_path / "P2/fast_1.csv").write_text("")
    processes = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    for source, executor in [(pattern, processes), (TABLE, ThreadPoolExecutor(2))]:
        here = infocap.analyze_study(source, threads=2, **options)
        shares = []
        with executor:
            there = infocap.analyze_study(
                source, executor=executor, progress=shares.append, **options
            )
        np.testing.assert_equal(there.to_dict(), here.to_dict())
        assert shares == sorted(shares) and shares[-1] == 1


def test_memory_does_not_grow_with_the_sets(tmp_path):
    take = take_frame(np.random.default_rng(1).normal(size=(2000, 3)).cumsum(0))
    for number in range(60):
        noise = np.random.default_rng(number).normal(size=len(take))
        take.assign(x=take.x + noise, y=take.y + noise[::-1]).to_csv(
            tmp_path / f"{number // 3}_{number}.csv", index=False
        )
    options = {"estimator": "additive", "align": "none", "keep": ["x", "y"], "threads": 1}
    limit = 60 * take[["x", "y"]].to_numpy().nbytes // 2
    study = infocap.analyze_study(tmp_path / "{person}_{trial}.csv", memory_limit=limit, **options)
    assert list(study.sets.person) == list(range(20)) and np.isfinite(study.sets.bps).all()


def test_bad_arguments_are_refused():
    for arguments, options, words in [
        ([list(TAKES.values())], {}, "a study needs a data frame"),
        ([TABLE], {"cycle": True}, "did you mean 'cycles'"),
        ([TABLE], {"keep": [1]}, "chosen by text"),
        ([TABLE], {"seed": 2}, "needs test=True"),
        ([TABLE], {"pattern": "{a}"}, "pattern= is for files"),
        ([TABLE.assign(trial=TABLE.trial.mask(TABLE.index == 9))], {}, "has no trial"),
    ]:
        with pytest.raises(infocap.Error, match=words):
            infocap.analyze_study(*arguments, **options)


def test_the_shared_studies_give_their_known_contrasts(shared):
    folder = shared / "data/studies"
    pen = infocap.analyze_study(folder / "gestures.csv")
    speeds = infocap.compare(pen.sets, "bps", factor="speed", person="subject")
    assert len(pen.sets) == 72 and np.all(speeds.contrasts.low > 0)
    table = pd.read_csv(folder / "gestures.csv").sample(frac=1, random_state=1)
    table = table[table.gesture == "star"]
    stars = infocap.analyze_study(table, take="trial", by=["subject", "speed"], resample=pen.rate)
    own = pen.to_frame().query("gesture == 'star'").bps
    assert sorted(stars.sets.bps) == pytest.approx(sorted(own))
    names = "rehab/kinect/m01_{person}_{trial}_angles{form:=correct|_inc=incorrect}.txt"
    rehab = infocap.analyze_study(folder / names, rate=30)
    files = sorted(folder.glob("rehab/kinect/m01_s05_*_inc.txt"))
    assert rehab.sets.bps[-1] == infocap.summarize_repeats([infocap.read(f, 30) for f in files]).bps
    gait = infocap.analyze_study(folder / "gait/Si{person:{group:Co|Pt}04}_01.txt", cycles=True)
    cycles = infocap.find_cycles(infocap.read(folder / "gait/SiPt04_01.txt"))
    assert gait.sets.bps[1] == infocap.summarize_repeats(cycles.takes).bps


def files_in_units(folder, unit_of, change=lambda frame: frame):
    """x and y state the unit that `unit_of(person, trial)` gives, and z none."""
    folder.mkdir()
    for (person, condition, trial), take in TAKES.items():
        unit = unit_of(person, trial)
        size = {"m": 1, "cm": 100, "mm": 1000}[unit]
        frame = take_frame(take * [size, size, 1])
        frame.columns = ["time_s", f"x ({unit})", f"y_{unit}", "z"]
        change(frame).to_csv(folder / f"{person}_{condition}_{trial}.csv", index=False)
    return f"{folder}/{{person}}_{{condition}}_{{trial}}.csv"


@pytest.mark.parametrize(
    "unit_of",
    [
        lambda person, trial: ["m", "mm", "cm"][(trial - 1) % 3],
        lambda person, trial: "mm" if person == "P2" else "m",
    ],
    ids=["within sets", "between sets"],
)
def test_headings_that_differ_only_in_their_unit(tmp_path, unit_of):
    clean = infocap.analyze_study(files_in_units(tmp_path / "clean", lambda *_: "m"))
    pattern = files_in_units(tmp_path / "mixed", unit_of)
    with ThreadPoolExecutor(1) as executor:
        for options in {}, {"executor": executor}:
            mixed = infocap.analyze_study(pattern, **options)
            assert mixed.channel_names == ["x (m)", "y_m", "z"]
            assert mixed.notices == clean.notices
            pd.testing.assert_frame_equal(mixed.to_frame(), clean.to_frame(), rtol=1e-4)


def test_the_cycles_of_a_recording_share_one_note_of_conversion(tmp_path):
    for trial, (unit, size) in enumerate([("m", 1), ("mm", 1000), ("cm", 100)]):
        take = np.random.default_rng(trial).normal(cyclic(1, count=5)[0], 0.1) * size
        frame = pd.DataFrame(take, columns=[f"{axis} ({unit})" for axis in "xyz"])
        frame.to_csv(tmp_path / f"P1_{trial}.csv", index=False)
    study = infocap.analyze_study(f"{tmp_path}/{{person}}_{{trial}}.csv", rate=100, cycles=True)
    notes = [note.split(": ")[0] for note in study.set_notices.notice if "converted" in note]
    assert notes == [
        f"takes 6 to 10 ({tmp_path}/P1_1.csv)",
        f"takes 11 to 15 ({tmp_path}/P1_2.csv)",
    ]


def test_a_take_with_a_channel_in_two_units_keeps_them_apart(tmp_path):
    def add_twin(frame):
        return frame if "y_m" in frame else frame.assign(y_m=frame.y_mm / 1000)

    clean = infocap.analyze_study(files_in_units(tmp_path / "clean", lambda *_: "m"))
    pattern = files_in_units(tmp_path / "both", lambda _, t: "mm" if t == 2 else "m", add_twin)
    both = infocap.analyze_study(pattern)
    assert both.sets.bps == pytest.approx(clean.sets.bps, rel=1e-4)
    assert both.notices[0].endswith("lack: y_mm")


def test_an_ordered_categorical_keeps_its_order_for_a_trend():
    order = pd.CategoricalDtype(["slow", "medium", "fast"], ordered=True)
    study = infocap.analyze_study(TABLE.astype({"condition": order}))
    slow, fast = study.sets.bps[::2], study.sets.bps[1::2]
    for sets in study.sets, study.to_frame(), pickle.loads(pickle.dumps(study)).sets:
        trend = infocap.compare(sets, "bps", "condition", "person").trend
        assert trend.slope == pytest.approx([np.mean(fast - slow) / 2])


def test_rows_that_were_dropped_are_not_closed_up(tmp_path):
    untimed = TABLE.drop(columns="time_s").reset_index(drop=True)
    whole = infocap.analyze_study(untimed, rate=RATE).sets
    holed = untimed.drop(range(30, 60))
    holed.to_csv(tmp_path / "holed.csv")
    for source in holed, tmp_path / "holed.csv", pd.read_csv(tmp_path / "holed.csv"):
        sets = infocap.analyze_study(source, rate=RATE).sets
        assert [bool(reason) for reason in sets.reason].count(True) == 1
        assert "trial 1" in "".join(sets.reason) and "gap" in "".join(sets.reason)
        assert np.isin(sets.bps, whole.bps).sum() == len(whole) - 1
    for source in untimed[untimed.trial != 2], untimed.set_index(untimed.index[::-1] ** 2):
        assert not any(infocap.analyze_study(source, rate=RATE).sets.reason)


def test_untimed_rows_that_were_shuffled_are_refused():
    untimed = TABLE.drop(columns="time_s").reset_index(drop=True)
    shuffled = untimed.sample(frac=1, random_state=0).sort_values(["person", "condition", "trial"])
    with pytest.raises(infocap.DataError, match=r"row numbers of one take \(.*\) are out of order"):
        infocap.analyze_study(shuffled, rate=RATE)


def test_a_rest_without_rows_is_bridged_and_a_dropout_is_not():
    times = np.delete(np.arange(200), range(80, 110)) / 50

    def table(hold):
        phase = times - hold * 0.6 * (times > 2)
        noise = np.random.default_rng(0).normal(0, 0.01, (4, len(times)))
        takes = [{"trial": i, "time_s": times, "x": np.sin(3 * phase) + noise[i]} for i in range(4)]
        return pd.concat(map(pd.DataFrame, takes))

    assert infocap.analyze_study(table(hold=True)).sets.reason == [""]
    with pytest.raises(infocap.DataError, match=r"trial 0.*1.58 s.*movement goes on.*bridge"):
        infocap.analyze_study(table(hold=False))
    assert infocap.analyze_study(table(hold=False), bridge=1).sets.reason == [""]


def test_a_blank_in_a_guessed_label_names_the_remedy():
    table = TABLE.assign(sex=np.where(TABLE.person == "P1", None, "f"))
    with pytest.raises(infocap.DataError, match=r"has no sex.*name those that do in by"):
        infocap.analyze_study(table)


def test_a_study_reports_its_progress():
    shares = []
    infocap.analyze_study(TABLE, progress=shares.append, threads=2)
    assert shares == sorted(shares) and shares[-1] == 1


SQUATS = "rehab/vicon/m01_{person}_{trial}_angles{form:=correct|_inc=incorrect}.txt"
WALKS = "gait/Si{person:{group:Co|Pt}#}_01.txt"


@pytest.mark.parametrize(
    ("source", "options", "flags", "factor", "person", "sets"),
    [
        ("gestures.csv", {}, [], "speed", "subject", 72),
        (SQUATS, {"rate": 100}, ["--rate", 100], "form", "person", 10),
        (WALKS, {"cycles": True}, ["--cycles"], "group", "person", 6),
    ],
    ids=["gestures", "squats", "walks"],
)
def test_a_shared_study_needs_three_lines_or_one_command(
    shared, command, source, options, flags, factor, person, sets
):
    source = shared / "data/studies" / source
    study = infocap.analyze_study(source, **options)
    result = infocap.compare(study.sets, "bps", factor=factor, person=person)
    rates = infocap.plot_levels(result).axes[0]
    assert study.sets.reason == [""] * sets
    assert [tick.get_text() for tick in rates.get_xticklabels()] == result.order
    report = command.json("study", source, *flags, "--factor", factor, "--person", person)
    assert [row["bps"] for row in report["sets"]] == pytest.approx(study.sets.bps)
    assert [row["p"] for row in report["comparison"]["contrasts"]] == pytest.approx(
        result.contrasts.p
    )
