"""infocap study, against infocap repeats on the same takes and SciPy's tests."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.made_studies import RATE, long_table, study_takes, take_frame, write_files

TAKES = study_takes()
TABLE = long_table(TAKES)


@pytest.fixture
def pattern(tmp_path):
    return write_files(TAKES, tmp_path)


@pytest.fixture
def saved(tmp_path):
    def write(table, name="study.csv", **options):
        table.to_csv(tmp_path / name, **({"index": False} | options))
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def expected(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    write_files(TAKES, folder)
    sets = sorted({labels[:2] for labels in TAKES})
    files = [sorted(folder.glob(f"{person}/{condition}_*")) for person, condition in sets]
    return [command.json("repeats", *each)["bps"] for each in files]


def column(report, name="bps"):
    return [row[name] for row in report["sets"]]


def test_every_source_gives_the_sets_as_measured_alone(command, pattern, saved, tmp_path, expected):
    files = sorted(tmp_path.glob("P?/*.csv"))
    listed = pd.DataFrame(TAKES.keys(), columns=["person", "condition", "trial"])
    listed["File"] = [f"{p}/{c}_{t}.csv" for p, c, t in TAKES]
    for person, rows in TABLE.groupby("person"):
        saved(rows.drop(columns="person"), f"all_{person}.csv")
    clock = pd.Timestamp("2020-01-01") + pd.to_timedelta((TABLE.time_s * 1000).round(), unit="ms")
    joints = TABLE.melt(list(TABLE.columns[:4]), var_name="joint").sample(frac=1, random_state=1)
    for words in [
        [pattern],
        [*files[::-1], "--pattern", "{person}/{condition}_{trial}.csv"],
        [tmp_path, "--pattern", "{person}/{condition}_{trial}.csv"],
        [saved(listed, "list.csv")],
        [saved(listed.rename(columns={"File": "File name"}), "named.csv")],
        [saved(TABLE, index=True)],
        [saved(TABLE.assign(person=TABLE.person.str[1]), "numbered.csv")],
        [saved(TABLE, "german.csv", sep=";", decimal=",")],
        [saved(TABLE.sort_values("time_s", kind="stable"), "woven.csv")],
        [saved(TABLE.sample(frac=1, random_state=1), "shuffled.csv")],
        [saved(TABLE.rename(columns={"trial": "Trial No"})[::-1], "reversed.csv")],
        [saved(TABLE.assign(time_s=clock), "clock.csv")],
        [saved(joints, "joints.csv"), "--points", "joint"],
        [tmp_path / "all_{person}.csv", "--take", "trial"],
    ]:
        report = command.json("study", *words)
        rows = sorted(report["sets"], key=lambda row: (row["person"], row["condition"]))
        assert column({"sets": rows}) == pytest.approx(expected, rel=1e-9), words
        assert report["rate"] == RATE and report["channel_names"][0][0] in "xyz"


@pytest.mark.parametrize(
    "options",
    [
        "--rename x=a --keep a,y --trim 0.2s:190 --resample 25 --lowpass 8 --lowpass-order 3",
        "--drop 2 --group first=x --level 0.8 --test --surrogates 19 --seed 3",
        "--estimator additive --align none",
    ],
)
def test_options_mean_what_they_do_for_one_set(command, pattern, tmp_path, options):
    row = command.json("study", pattern.replace("{person}", "P2"), *options.split())["sets"][1]
    alone = command.json("repeats", *sorted(tmp_path.glob("P2/slow*")), *options.split())
    for name in ("bps", "bits", "low", "high", "p"):
        assert row[name] == alone.get(name)
    assert row["seconds"] == alone.get("seconds", 4)
    for group in alone.get("groups", []):
        assert (row["first_bps"], row["first_bits"]) == (group["bps"], group["bits"])


def test_the_contrast_is_a_paired_test_of_both_measures(command, pattern):
    words = ["study", pattern, "--factor", "condition", "--person", "person"]
    report = command.json(*words)
    compared = report["comparison"]
    for name, result in {"bps": compared, "bits": compared["beside"]["bits"]}.items():
        values = column(report, name)
        p = stats.ttest_rel(values[::2], values[1::2]).pvalue
        assert result["contrasts"][0]["p"] == pytest.approx(p, rel=1e-9)
    assert "bits by condition, within people" in command.text(*words)


def test_checks_are_the_changed_takes_measured_alone(command, pattern, tmp_path):
    words = [
        "study",
        pattern,
        "--checks",
        "--movement",
        "condition",
        "--factor",
        "condition",
        "--person",
        "person",
    ]
    report = command.json(*words)
    checks = pd.DataFrame(report["checks"]).groupby("check").bps
    files = sorted(tmp_path.glob("P1/fast*"))
    for check, alone in {
        "odd takes": files[::2],
        "even takes": files[1::2],
        "half rate": [*files, "--resample", 25],
        "low-pass": [*files, "--lowpass", 10],
    }.items():
        assert checks.get_group(check).iloc[0] == command.json("repeats", *alone)["bps"]
    control = command.json("repeats", files[0], tmp_path / "P1/slow_1.csv")["bps"]
    assert report["sets"][0]["control_bps"] == control
    summary = {row["check"]: row for row in report["agreement"]}
    whole, odd, even = map(checks.get_group, ("as measured", "odd takes", "even takes"))
    assert summary["odd takes"]["correlation"] == pytest.approx(np.corrcoef(odd, even)[0, 1])
    assert summary["odd takes"]["ratio"] == pytest.approx(odd.mean() / whole.mean())
    assert [row["difference"] > 0 for row in report["comparison_of_checks"]["contrasts"]] == [
        True
    ] * 5
    assert "Contrasts of bits under each check" in command.text(*words)
    pairs = command.json("study", pattern.replace("{trial}", "{trial:1|2}"), "--checks")
    assert any('no set allows the check "odd takes"' in notice for notice in pairs["notices"])


def test_all_sets_get_the_lowest_rate_and_the_shared_channels(command, pattern, tmp_path):
    last = TAKES["P3", "slow", 4]
    take_frame(last[::2], 25).drop(columns="y").to_csv(tmp_path / "P3/slow_4.csv", index=False)
    report = command.json("study", pattern)
    alone = command.json("repeats", *tmp_path.glob("P1/fast*"), "--drop", "y", "--resample", 25)
    assert column(report)[0] == pytest.approx(alone["bps"], rel=1e-9)
    assert (report["rate"], report["channel_names"]) == (25, ["x", "z"])
    assert "slow_4.csv" in report["notices"][0] and "P3, condition slow" in report["notices"][1]


def test_irregular_times_get_their_median_rate_across_pauses(command, saved):
    steps = np.random.default_rng(1).choice([0.012, 0.016, 0.02], len(TABLE))
    steps[100] = 0.5
    path = saved(TABLE.assign(time_s=steps.cumsum().round(3)))
    report = command.json("study", path)
    assert report["rate"] in (62, 63) and None not in column(report)
    assert f"median rate, {report['rate']} frames/s" in report["notices"][1]
    assert "gap of 0.5 s" in command.json("study", path, "--bridge", 0.1)["sets"][0]["reason"]


def test_rows_with_irregular_times_may_be_shuffled_but_two_takes_may_not(command, saved):
    table = TABLE[TABLE.person == "P1"].copy()
    table[list("xyz")] = table[list("xyz")].rolling(3, min_periods=1).mean()
    steps = np.random.default_rng(1).choice([0, 0.012, 0.016, 0.02, 0.02, 0.03], (8, 200))
    table["time_s"] = steps.cumsum(1).ravel().round(3)
    in_order = column(command.json("study", saved(table)))
    falling = table.sort_values("time_s", ascending=False, kind="stable")
    for rows in table.sample(frac=1, random_state=1), falling:
        assert sorted(column(command.json("study", saved(rows)))) == pytest.approx(sorted(in_order))
    mingled = table.drop(columns="condition").sample(frac=1, random_state=1)
    for rows in mingled, table.assign(time_s=(table.time_s + 3) % 4):
        assert "the time goes from" in command.error("study", saved(rows))


def test_gaps_fail_their_set_unless_filled_or_dropped_from_all(command, saved):
    path = saved(TABLE.assign(y=TABLE.y.mask(TABLE.index == 50)))
    assert [bool(reason) for reason in column(command.json("study", path), "reason")] == [
        1,
        0,
        0,
        0,
        0,
        0,
    ]
    assert column(command.json("study", path, "--fill-gaps", 1), "channels") == [3] * 6
    assert column(command.json("study", path, "--drop-gaps"), "channels") == [2] * 6


def test_failed_sets_keep_their_rows_and_change_no_other(command, pattern, tmp_path, expected):
    for trial in (2, 3, 4):
        (tmp_path / f"P1/fast_{trial}.csv").unlink()
    (tmp_path / "P1/slow_2.csv").write_text("")
    take_frame(TAKES["P2", "fast", 3])[["time_s", "x"]].to_csv(
        tmp_path / "P2/fast_3.csv", index=False
    )
    (tmp_path / "P2/slow_2.csv").write_text("time_s,a\n0,1\n1,2\n")
    (tmp_path / "P3/fast.csv").write_text("")
    report = command.json("study", pattern)
    assert column(report) == [None] * 4 + expected[4:]
    causes = ["fast_1.csv", "slow_2.csv is empty", "fast_3.csv", "slow_2.csv", "", ""]
    for reason, cause in zip(column(report, "reason"), causes, strict=True):
        assert cause in reason
    text = command.text("study", pattern)
    assert "no result for person P1, condition fast: the set has only one take" in text
    assert "P3/fast.csv" in text


def test_a_copied_take_and_a_still_channel_are_named(command, saved):
    takes = TAKES | {("P1", "fast", 2): TAKES["P1", "fast", 1]}
    takes["P2", "slow", 1] = takes["P2", "slow", 1] * [1, 0, 1]
    text = command.text("study", saved(long_table(takes)), "--details")
    assert "takes were left out of 1 set, first of person P1, condition fast" in text
    assert "from 2 channels (person P2, condition slow) to 3" in text
    assert "Note on P1 fast: " in text


def test_cycles_become_takes(command, tmp_path):
    random = np.random.default_rng(1)
    phase = np.arange(1000) * 2 * np.pi / 50
    wave = np.column_stack([np.sin(phase), np.cos(2 * phase), np.sin(3 * phase + 1)])
    for name, take in {"a_1": wave, "a_2": wave[17:], "b_1": 0 * wave}.items():
        noisy = take + 0.05 * random.normal(size=take.shape)
        take_frame(noisy).to_csv(tmp_path / f"{name}.csv", index=False)
    walker, sitter = command.json("study", tmp_path / "{person}_{trial}.csv", "--cycles")["sets"]
    assert 36 <= walker["takes"] <= 39 and walker["seconds"] == pytest.approx(1, abs=0.05)
    assert walker["left_out"] == pytest.approx(1 - walker["takes"] * 50 / 1983, abs=0.01)
    assert "b_1.csv" in sitter["reason"] and sitter["bps"] is None


def test_other_columns_are_carried_or_named(command, saved, expected):
    table = TABLE.assign(age=TABLE.person.str[1].astype(int) * 10.5, p="007", score=TABLE.trial**2)
    table["event"] = np.where(TABLE.index % 100 == 7, "mark", "")
    report = command.json("study", saved(table))
    assert column(report) == expected
    assert column(report, "age") == [10.5, 10.5, 21, 21, 31.5, 31.5]
    assert '"score"' in report["notices"][0] and '"event"' in report["notices"][1]
    table["phase"] = np.where(TABLE.time_s < 1, "reach", "hold")
    assert column(command.json("study", saved(table), "--drop", "phase,score")) == expected


def test_numbers_are_labels_by_their_heading_and_movement_by_their_course(command, saved, expected):
    numbered = TABLE.assign(person=TABLE.person.str[1], trial=TABLE.index // 200)
    report = command.json("study", saved(numbered.rename(columns={"person": "subject_id"})))
    assert column(report) == expected
    path = saved(TABLE.assign(switch=(TABLE.time_s + TABLE.trial / 5) // 1 % 2))
    assert column(command.json("study", path), "channels") == [4] * 6
    path = saved(TABLE.assign(phase=(TABLE.time_s + TABLE.trial / 5) // 2))
    assert column(command.json("study", path, "--keep", "x,phase"), "channels") == [2] * 6
    assert column(command.json("study", path, "--drop", "phase")) == expected


SPEEDS = TABLE.assign(condition=TABLE.condition.map({"fast": 1.2, "slow": 0.8})).rename(
    columns={"condition": "speed"}
)


def changed(name, row, value):
    return TABLE.assign(**{name: TABLE[name].astype(object).mask(TABLE.index == row, value)})


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (changed("person", 5, ""), "", "study.csv, line 7 has no person"),
        (changed("x", 5, "oops"), "", 'line 7: x is "oops"'),
        (TABLE.assign(x=TABLE.x.astype(str) + " mm"), "", '"x" changes within one take'),
        (TABLE, "--by sesion", 'no column "sesion"'),
        (TABLE, "--by person", '"condition" changes within one take (person P1, trial 1)'),
        (TABLE, "--by person --drop condition", "no set could be measured"),
        (TABLE.drop(columns=["time_s", "condition"]), "--rate 50", "lie apart"),
        (SPEEDS, "", '"speed" changes as a label does within one take (person P1, trial 1)'),
        (SPEEDS.assign(time_s=SPEEDS.index / RATE), "--by person", '"speed" changes as a label'),
        (SPEEDS.assign(trial=SPEEDS.index // 200), "", 'into groups by the column "speed"'),
        (TABLE.assign(joint_id=TABLE.index % 2), "", '"joint_id" in --points'),
        (SPEEDS.sample(frac=1, random_state=1), "", "the time goes from"),
        (TABLE.rename(columns={"condition": "joint"}), "", '"joint" in --points'),
        (TABLE.drop(columns="time_s"), "", "give its frame rate"),
        (TABLE.drop(columns="trial"), "", "--take COLUMN"),
        (TABLE, "--by trial --take trial", "named twice"),
        (TABLE, "--drop w", 'no recording has a channel "w" to drop'),
        (TABLE, "--points condition --by person --take x,y,z,time_s,trial", "no column changes"),
        (TABLE, "--points condition --by= --drop person", "second row for fast at time_s 0"),
        (TABLE, "--checks --movement trial", "must be one of the labels"),
        (TABLE, "--movement person", "--movement needs --checks"),
        (TABLE, "--trim 5", "one range"),
        (TABLE, "--positions root", "not for a long table"),
        (TABLE, "--person person", "--person needs --factor"),
        (TABLE, "--estimator all", "one estimator"),
        (TABLE[:0], "", "no rows"),
        (TABLE, "--factor condition", "set --paired to false"),
        (TABLE[:-800], "--factor condition --person person", "P3"),
    ],
)
def test_bad_input_is_named(command, saved, table, options, words):
    assert words in command.error("study", saved(table), *options.split())


def test_bad_lists_of_files_are_named(command, pattern, tmp_path):
    first, second = sorted(tmp_path.glob("P1/*"))[:2]
    assert "fast_1.csv does not match" in command.error(
        "study", first, "--pattern", "slow_{trial}.csv"
    )
    assert "no labels" in command.error("study", first, second)
    starred = pattern.replace("{condition}", "*")
    assert "slow_1.csv have the same labels" in command.error("study", starred)
    assert column(command.json("study", starred, "--by", "person"), "takes") == [8] * 3
    assert "listed twice" in command.error("study", first, first, "--by=")
    assert '"day" is no label of the paths' in command.error("study", pattern, "--by", "day")
    for path in tmp_path.glob("P?/slow*"):
        path.write_text(path.read_text().replace("x,y,z", "a,b,c"))
    assert "no channel is in all sets" in command.error("study", pattern)


def test_the_csv_reads_back_and_is_safe(command, saved, pattern, tmp_path, expected):
    path = saved(TABLE.replace({"P1": '=cmd("a,b")'}))
    text = command.text("study", path, "--csv", "-")
    sets = pd.read_csv(io.StringIO(text), converters={"bps": float})
    assert list(sets.bps) == expected and sets.p.isna().all()
    assert sets.person[0] == '\'=cmd("a,b")'
    output = tmp_path / "sets.csv"
    command.text("study", path, "--csv", output)
    assert output.read_text() == text
    assert "--replace" in command.error("study", path, "--csv", output)
    for source, taken in {path: path, pattern: tmp_path / "P3/slow_4.csv"}.items():
        assert "would replace the input" in command.error(
            "study", source, "--csv", taken, "--replace"
        )
