"""What a trial log's columns and marks mean, against ISO throughput computed with pandas."""

import numpy as np
import pandas as pd
import pytest


def make_log(seed=0, blocked=True):
    """Three conditions that differ in speed and bias, in nine pairs of distance and width."""
    random = np.random.default_rng(seed)
    grid = pd.MultiIndex.from_product([[0, 1, 2], [128, 256, 512], [16, 32, 64], range(12)])
    log = grid.to_frame(index=False, name=["level", "D", "W", "rep"])
    log["MT_s"] = 0.2 + 0.1 * (1 + log.level) * np.log2(log.D / log.W + 1)
    log["MT_s"] += random.normal(0, 0.02, len(log))
    log["start_x"], log["target_x"] = 50, 50 + log.D
    log["end_x"] = log.target_x + log.W * random.normal(0.2 * (log.level - 1), 0.2)
    log["hit"] = (abs(log.end_x - log.target_x) <= log.W / 2).astype(int)
    return log if blocked else log.sample(frac=1, random_state=seed).reset_index(drop=True)


def throughput(log):
    def of_sequence(rows):
        width = np.sqrt(2 * np.pi * np.e) * (rows.end_x - rows.target_x).std()
        return np.log2((rows.end_x - rows.start_x).mean() / width + 1) / rows.MT_s.mean()

    return pytest.approx(np.mean([of_sequence(rows) for _, rows in log.groupby(["D", "W"])]))


@pytest.fixture
def file_of(save):
    return lambda log, name="log.csv": save(log.to_csv(index=False), name)


@pytest.fixture
def one():
    return make_log().query("level == 1").drop(columns="level")


@pytest.mark.parametrize("blocked", [True, False])
@pytest.mark.parametrize("labels", [[1, 2, 3], [0.5, 10, -1], ["pen", "mouse", "gaze"]])
def test_conditions_are_kept_apart(command, file_of, blocked, labels):
    log = make_log(blocked=blocked)
    path = file_of(log.assign(level=np.take(labels, log.level)).rename(columns={"level": "tool"}))
    result = command.json("pointing", path)
    assert len(result["sets"]) == 3 and result["iso"]["bps"] is None
    for row in result["iso"]["groups"]:
        assert row["bps"] == throughput(log[log.level == labels.index(row["tool"])])
    pooled = command.json("pointing", path, "--pool", "Tool")
    assert pooled["iso"]["bps"] == throughput(log)
    assert "pooled over the 3 values of the column tool" in pooled["notices"][0]


def assert_kept_apart(result, heading, labels, log):
    found = {row[heading]: row["bps"] for row in result["iso"]["groups"]}
    assert found == {labels[level]: throughput(rows) for level, rows in log.groupby("level")}


def relabel(log, heading, labels):
    return log.assign(**{heading: np.take(labels, log.level)}).drop(columns="level")


@pytest.mark.parametrize("blocked", [True, False])
@pytest.mark.parametrize(
    "heading",
    [
        "delay_time",
        "ui_version",
        "error_feedback",
        "age_group",
        "set_size",
        "target_speed",
        "hand_position",
    ],
)
def test_the_trials_count_for_more_than_a_word_in_the_heading(command, file_of, heading, blocked):
    log, labels = make_log(blocked=blocked), [0, 100, 200]
    result = command.json("pointing", file_of(relabel(log, heading, labels)))
    assert_kept_apart(result, heading, labels, log)


def test_so_they_do_across_files(command, file_of):
    log = relabel(make_log(), "delay_time", [0, 100, 200]).assign(person="p1")
    files = [file_of(rows, f"{delay}.csv") for delay, rows in log.groupby("delay_time")]
    assert len(command.json("pointing", *files)["sets"]) == 3


def test_an_unbalanced_column_that_matters_is_left_to_the_caller(command, file_of):
    log = pd.concat([make_log(seed).query("level == 1") for seed in range(5)])
    log["level"] = (np.random.default_rng(0).random(len(log)) < 0.3).astype(int)
    log["MT_s"] *= 1 + log.level
    path = file_of(relabel(log, "lag", [0, 200]))
    assert "column lag, which may be a condition" in command.error("pointing", path)
    assert_kept_apart(command.json("pointing", path, "--group", "lag"), "lag", [0, 200], log)
    assert command.json("pointing", path, "--pool", "lag")["iso"]["bps"] == throughput(log)


def test_counts_and_directions_that_go_with_time_split_nothing(command, file_of, one):
    fixes = np.random.default_rng(0).integers(0, 3, len(one))
    log = one.assign(fixes=fixes, side=one.rep % 2, MT_s=one.MT_s * (1 + fixes / 3 + one.rep % 2))
    mirrored = log.copy()
    mirrored.loc[log.side == 1, ["start_x", "target_x", "end_x"]] *= -1
    assert command.json("pointing", file_of(mirrored))["iso"]["bps"] == throughput(log)


def test_minutes_split_nothing_though_people_learn(command, file_of):
    log = make_log(blocked=False).drop(columns="level")
    rows = np.arange(len(log))
    log = log.assign(minute=rows // 20, MT_s=0.1 * np.log2(log.D / log.W + 1) * (1.2 - rows / 2000))
    assert command.json("pointing", file_of(log))["iso"]["bps"] == throughput(log)


def test_labels_drawn_at_random_are_not_pooled_unasked(command, file_of, one):
    pen = np.random.default_rng(0).random(len(one)) < 0.4
    log = one.assign(tool=np.where(pen, "pen", "mouse"), MT_s=one.MT_s * (1 + 0.1 * pen))
    assert "column tool, which may be a condition" in command.error("pointing", file_of(log))


def test_runs_that_differ_are_sequences_of_one_set(command, file_of):
    log = make_log()
    result = command.json("pointing", file_of(relabel(log, "run", [1, 2, 3])))
    each = [throughput(rows).expected for _, rows in log.groupby("level")]
    assert len(result["sets"]) == 1 and result["iso"]["bps"] == pytest.approx(np.mean(each))


@pytest.mark.parametrize(
    ("heading", "labels"),
    [("help", ["none", "tutorial", "hint"]), ("condition", ["rest", "practice", "imagery"])],
)
def test_a_condition_may_be_called_practice(command, file_of, heading, labels):
    log = make_log()
    result = command.json("pointing", file_of(relabel(log, heading, labels)))
    assert_kept_apart(result, heading, labels, log)


def test_conditions_in_separate_files_are_kept_apart(command, file_of):
    log = make_log().assign(person="p1", date=lambda rows: rows.level)
    files = [file_of(rows, f"{level}.csv") for level, rows in log.groupby("level")]
    sets = command.json("pointing", *files)["sets"]
    assert [each["label"] for each in sets] == [f"person p1, level {n}" for n in range(3)]


def test_the_rest_is_averaged_once_the_grouping_is_named(command, file_of):
    logs = [make_log(seed).assign(tool=seed) for seed in (1, 2)]
    path = file_of(pd.concat(logs))
    expected = [np.mean([throughput(r).expected for _, r in log.groupby("level")]) for log in logs]
    for option in "--group", "--by":
        result = command.json("pointing", path, option, "tool")
        assert [row["bps"] for row in result["iso"]["groups"]] == pytest.approx(expected)
        assert len(result["sets"]) == 2
        assert any("over" in text and "level" in text for text in result["iso"]["notices"])


def test_what_is_no_condition_splits_nothing(command, file_of, one):
    rows = np.arange(len(one))
    others = {
        "ID": np.log2(one.D / one.W + 1).round(2),
        "reach": np.where(one.D > 200, "far", "near"),
        "Direction": np.where(rows % 2, "left", "right"),
        "target": rows % 3,
        "n": rows % 12,
        "cause": np.where(one.hit, "", "slip"),
        "corrections": np.random.default_rng(1).poisson(0.4, len(one)),
        "from": rows * 5 % 9,
        "fps": np.random.default_rng(2).choice([59, 60, 61], len(one)),
        "button": np.random.default_rng(3).integers(0, 2, len(one)),
        "overshot": (one.end_x > one.target_x).astype(int),
        "minute": rows // 10,
        "round": rows // 54,
        "series_we": rows // 12 * 1.37,
    }
    assert command.json("pointing", file_of(one.assign(**others)))["iso"]["bps"] == throughput(one)


@pytest.mark.parametrize(
    ("heading", "hit", "miss"), [("correct", "True", ""), ("error", "", "1"), ("errors", "0", "")]
)
def test_a_blank_is_the_outcome_that_is_never_written(command, file_of, one, heading, hit, miss):
    one.iloc[::9, one.columns.get_loc("hit")] = 0
    path = file_of(one.assign(**{heading: np.where(one.hit, hit, miss)}).drop(columns="hit"))
    for options in [], ["--skip-incomplete"]:
        iso = command.json("pointing", path, *options)["iso"]
        assert iso["error_rate"] == pytest.approx(1 - one.hit.mean())


def test_misses_are_never_all_that_is_left_out(command, file_of, one):
    path = file_of(one.assign(hit=one.rep > 0, W=one.W.where(one.rep > 0)))
    assert "every incomplete row is a miss" in command.error("pointing", path, "--skip-incomplete")


def test_nor_are_they_most_of_it(command, file_of, one):
    log = one.assign(hit=one.rep > 0, W=one.W.where(one.rep > 0))
    log.iloc[1, log.columns.get_loc("MT_s")] = 0
    assert "share of the misses" in command.error("pointing", file_of(log), "--skip-incomplete")
    outcomes = np.where(one.rep > 0, "True", "").astype(object)
    outcomes[0] = "False"
    path = file_of(one.assign(hit=outcomes))
    assert "lack only their outcome" in command.error("pointing", path, "--skip-incomplete")


def test_a_sequence_of_timeouts_counts_towards_the_error_rate(command, file_of, one):
    lost = (one.D == 512) & (one.W == 16)
    path = file_of(one.assign(hit=~lost, end_x=one.end_x.mask(lost)))
    assert command.json("pointing", path)["iso"]["error_rate"] == pytest.approx(1 / 9)


@pytest.mark.parametrize(
    ("heading", "practice", "real"),
    [
        ("block", "Practice 1", "1"),
        ("block", "training", "main"),
        ("block", "Practice_A", "main"),
        ("block", "pre-practice", "post-practice"),
        ("blockType", "train", "main"),
        ("trial_type", "training", "main"),
        ("condition", "practice", "mouse"),
        ("phase", "warm-up", "test"),
        ("trial_type", "practice_trial", "experimental"),
        ("practice", "practice", "test"),
        ("warmup", "yes", "no"),
    ],
)
def test_practice_is_left_out(command, file_of, one, heading, practice, real):
    path = file_of(one.assign(**{heading: np.where(one.rep < 2, practice, real)}))
    assert command.json("pointing", path)["iso"]["bps"] == throughput(one[one.rep >= 2])
    kept = command.json("pointing", path, "--column", "practice=")
    assert sum(each["trials"] for each in kept["sets"]) == len(one)


@pytest.mark.parametrize("mark", [-1, 0, -999, 9999, -2, -100, 32767, 1e6])
def test_a_mark_is_no_end_point(command, file_of, one, mark):
    lost = one.rep == 3
    log = one.assign(hit=one.hit.mask(lost, 0), end_x=one.end_x.mask(lost, mark))
    iso = command.json("pointing", file_of(log))["iso"]
    assert iso["bps"] == throughput(one[~lost])
    assert iso["error_rate"] == pytest.approx(1 - log.hit.mean())


def test_an_end_point_near_its_target_is_no_mark(command, file_of, one):
    log = one.assign(start_x=-one.D, target_x=0, end_x=(one.end_x - one.target_x).round())
    assert log.end_x.isin([0, -1]).any()
    assert command.json("pointing", file_of(log))["iso"]["bps"] == throughput(log)


def test_slips_that_scatter_are_no_marks(command, file_of, one):
    slips = one.rep == 3
    log = one.assign(hit=one.hit.mask(slips, 0), end_x=one.end_x + 4 * one.W * slips)
    assert command.json("pointing", file_of(log))["iso"]["bps"] == throughput(log)


def test_a_time_of_zero_is_no_time(command, file_of, one):
    path = file_of(one.assign(hit=1, MT_s=one.MT_s.mask(one.rep == 5, 0)))
    assert "--skip-incomplete" in command.error("pointing", path)
    iso = command.json("pointing", path, "--skip-incomplete")["iso"]
    assert iso["bps"] == throughput(one[one.rep != 5])


def test_time_stamps_are_no_movement_times(command, file_of, one):
    path = file_of(one.assign(MT_s=one.groupby("D").MT_s.cumsum()))
    assert "as time stamps do" in command.error("pointing", path)
    assert command.json("pointing", path, "--column", "time=MT_s")["sets"]


def test_a_copy_is_refused(command, file_of, save, one):
    copy = save(one[:50].to_csv(index=False, sep=";", lineterminator="\r\n"), "copy.csv")
    assert "copy.csv has the same trials as" in command.error("pointing", file_of(one), copy)


def test_so_is_a_sorted_copy_or_an_extract(command, file_of):
    log = make_log().rename(columns={"level": "person"})
    for copy in log.sort_values("MT_s"), log[log.person == 1]:
        assert "count twice" in command.error("pointing", file_of(log), file_of(copy, "copy.csv"))


def test_so_is_a_log_pasted_into_itself(command, file_of, save, one):
    text = one.to_csv(index=False)
    message = command.error("pointing", save(text + text, "twice.csv"))
    assert "line 111: 108 trials from here on repeat" in message and "line 2," in message
    doubled = pd.concat([one, one]).sort_index()
    assert "each trial of this set has a twin" in command.error("pointing", file_of(doubled))
    overlap = pd.concat([one[:70], one[40:]])
    assert "line 72: 30 trials from here" in command.error("pointing", file_of(overlap))


def test_times_from_a_formula_or_a_slow_clock_are_no_copy(command, file_of, one):
    exact = one.assign(MT_s=0.2 + 0.1 * np.log2(one.D / one.W + 1))
    many = pd.concat([exact] * 20)
    ticks = np.random.default_rng(1).integers(0, 2, len(many))
    for log in many, many.assign(MT_s=many.MT_s.round(1) + ticks / 10):
        assert command.json("pointing", file_of(log))["iso"]["bps"] == throughput(log)


def test_a_condition_goes_by_its_heading_in_any_case(command, file_of):
    log = pd.concat(make_log(seed).assign(person=seed) for seed in range(3))
    path = file_of(log.rename(columns={"level": "Device"}))
    iso = command.json("pointing", path, "--by", "Device", "--factor", "Device")["iso"]
    assert iso == command.json("pointing", path, "--by", "device", "--factor", "device")["iso"]
    assert iso["compared"]


def test_each_persons_geometry_is_judged(command, file_of):
    log = make_log().rename(columns={"level": "person"})
    path = file_of(log.assign(D=log.D / np.where(log.person == 2, 37.8, 1)))
    assert "contradict the distances, as in 108 of 108" in command.error("pointing", path)


def test_a_seed_needs_a_bootstrap(command, file_of, one):
    assert "bootstrap only" in command.error("pointing", file_of(one), "--seed", 3)


def test_geometry_that_contradicts_itself_is_refused(command, file_of, one):
    for factor in 0.1, 2:
        path = file_of(one.assign(D=factor * one.D))
        assert "the points contradict the distances" in command.error("pointing", path)
        assert command.json("pointing", path, "--column", "distance=")["iso"]["bps"] == throughput(
            one
        )
    assert "widths from its target" in command.error("pointing", file_of(one.assign(W=one.W / 38)))


def test_a_k_from_three_points_enters_no_mean(command, file_of):
    log = make_log()
    three = (log.D * log.W).isin([128 * 16, 512 * 64]) | ((log.D == 512) & (log.W == 16))
    result = command.json("pointing", file_of(log[(log.level > 0) | three]))
    ks = [row["k"] for row in result["k_across_sets"]]
    assert None not in ks and result["k_by_mode"][0]["k"] == pytest.approx(np.mean(ks[1:]))


def test_gofitts_paths_alone_give_nearly_its_errors(command, shared):
    def misses(ending):
        sets = command.json(
            "pointing", *shared.glob(f"data/pointing/gofitts/*.{ending}"), "--by", "none"
        )
        return sets["sets"][0]["trials"] - sets["sets"][0]["hits"]

    assert abs(misses("sd3") - misses("sd1")) <= 2


def test_hand_against_gaze(command, shared):
    """The throughputs are R's. Its 19.62% of misses by gaze weights people by their trials."""
    path = shared / "data/pointing/xr/trials.csv"
    result = command.json("pointing", path, "--column", "time=rt_ms", "--by", "modality")
    assert [row["bps"] for row in result["iso"]["groups"]] == pytest.approx([3.127820, 2.547354])
    misses = [1 - each["success_rate"] for each in result["sets"]]
    assert misses == pytest.approx([0.0476, 0.1962], abs=1e-4)
