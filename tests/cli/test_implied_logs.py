"""Logs that only imply their starts, times and outcomes, and the trials that are left out."""

import numpy as np
import pandas as pd
import pytest

BARE = ["person", "block", "W", "target_x", "target_y", "click_x", "click_y", "timestamp_ms"]


def ring_task(seed=0, people=("ann", "bo")):
    """Sequences of 14 selections on a ring of 13 targets; the first of each only opens it."""
    random = np.random.default_rng(seed)
    sizes = [(200, 20), (400, 20), (400, 40), (600, 40)]
    log = pd.DataFrame(
        [(p, b, a, w, t) for p in people for b in (1, 2) for a, w in sizes for t in range(14)],
        columns=["person", "block", "A", "W", "trial"],
    )
    angle = 2 * np.pi * (7 * log.trial + 3) / 13
    for axis, turn in ("x", np.cos), ("y", np.sin):
        log[f"target_{axis}"] = 500 + log.A / 2 * turn(angle)
        log[f"click_{axis}"] = log[f"target_{axis}"] + random.normal(0, log.W / 5)
        log[f"start_{axis}"] = log[f"click_{axis}"].shift()
    log["MT_ms"] = np.round(200 + 150 * np.log2(log.A / log.W + 1) + random.normal(0, 40, len(log)))
    log["timestamp_ms"] = 1.7e12 + (log.MT_ms + 1500 * (log.trial == 0)).cumsum()
    log["inside"] = np.hypot(log.click_x - log.target_x, log.click_y - log.target_y) <= log.W / 2
    return log


def throughput(log, dwell=0):
    axis = np.array([log.target_x - log.start_x, log.target_y - log.start_y])
    moved = np.array([log.click_x - log.start_x, log.click_y - log.start_y])
    covered = (axis * moved).sum(0) / np.hypot(*axis)
    by = log.assign(ae=covered, dx=covered - np.hypot(*axis)).groupby(["person", "block", "A", "W"])
    bits = np.log2(by.ae.mean() / (np.sqrt(2 * np.pi * np.e) * by.dx.std()) + 1)
    rates = bits / (by.MT_ms.mean() / 1000 - dwell)
    return pytest.approx(rates.groupby("person").mean().mean())


@pytest.fixture
def log():
    return ring_task()


@pytest.fixture
def whole(log):
    return log[log.trial > 0].drop(columns="timestamp_ms").rename(columns={"inside": "hit"})


@pytest.fixture
def file_of(save):
    return lambda log, name="log.csv": save(log.to_csv(index=False), name)


def notices(result):
    return "\n".join(result["notices"])


@pytest.mark.parametrize("more", [[], ["A"], ["trial"], ["MT_ms"]])
def test_starts_times_distances_and_hits_are_derived(command, file_of, log, whole, more):
    result = command.json("pointing", file_of(log[BARE + more]))
    assert result["iso"]["bps"] == throughput(whole)
    assert result["iso"]["error_rate"] == pytest.approx(1 - whole.hit.mean())
    assert "derived: each start" in notices(result) and "derived: a hit" in notices(result)
    assert "no selection of their sequence: 16" in notices(result)


def test_logged_starts_give_the_same_sequences(command, file_of, whole):
    assert command.json("pointing", file_of(whole.drop(columns="A")))["iso"]["bps"] == (
        throughput(whole)
    )


def test_stamps_as_programs_write_them(command, file_of, log, whole):
    bare, stamps = log[BARE[:-1]], log.timestamp_ms
    dates = pd.to_datetime(stamps, unit="ms").dt.strftime("%Y-%m-%dT%H:%M:%S.%f")
    for columns in (
        {"timestamp": dates},
        {"time_s": stamps / 1000 - 1.7e9},
        {"timestamp_ms": stamps - stamps.groupby([log.person, log.block]).transform("min")},
        {"start_time_ms": stamps - log.MT_ms, "end_time_ms": stamps},
    ):
        assert command.json("pointing", file_of(bare.assign(**columns)))["iso"]["bps"] == (
            throughput(whole)
        )


def test_a_rest_is_no_movement_time(command, file_of, log, whole):
    log.loc[20:, "timestamp_ms"] += 60000
    assert command.json("pointing", file_of(log[BARE]))["iso"]["bps"] == throughput(whole.drop(20))


def test_a_mark_for_no_selection_is_no_start(command, file_of, log, whole):
    log.loc[20, ["click_x", "click_y"]] = -1
    iso = command.json("pointing", file_of(log[BARE]))["iso"]
    assert iso["bps"] == throughput(whole.drop([20, 21]))


def test_stamps_that_cannot_be_times_are_refused(command, file_of, log):
    swapped = log[BARE].iloc[[0, 1, 2, 4, 3, *range(5, len(log))]]
    assert "line 6: the time stamp in timestamp_ms goes back" in command.error(
        "pointing", file_of(swapped)
    )
    backwards = log[BARE].assign(onset_ms=log.timestamp_ms + 1)
    assert "line 2: the time stamp goes back" in command.error("pointing", file_of(backwards))
    mixed = log[BARE].sort_values(["block", "W", "target_x", "person"])
    assert "recorded order" in command.error("pointing", file_of(mixed))
    assert "--column time=" in command.error("pointing", file_of(log[BARE].assign(rt_ms=500)))
    stuck = log[BARE].assign(timestamp_ms=log.timestamp_ms.mask(log.index == 5).ffill())
    assert "line 7: the time stamp" in command.error("pointing", file_of(stuck))


def test_a_task_that_returns_to_its_centre_gets_no_starts(command, file_of, whole):
    log = whole.assign(A=whole.A / 2, timestamp_ms=whole.MT_ms.cumsum())
    result = command.json("pointing", file_of(log[[*BARE[:-1], "A", "MT_ms"]]))
    assert result["iso"] is None and "end points are not used" in notices(result)
    assert "the way back" in command.error("pointing", file_of(log[[*BARE, "A"]]))


def test_the_shape_of_targets_decides_hits(command, file_of):
    x = np.tile([100, 400], 20)
    off = np.resize([3, -4, 2, 15, -1], 40)
    y = np.random.default_rng(0).uniform(30, 90, 40)
    log = pd.DataFrame({"target_x": x, "target_y": 0, "end_x": x + off, "end_y": y})
    path = file_of(log.assign(start_x=500 - x, start_y=0, W=20, MT_s=0.5))
    assert command.json("pointing", path)["iso"]["error_rate"] is None
    assert command.json("pointing", path, "--target-shape", "band")["iso"]["error_rate"] == 0.2


def test_a_difficulty_alone_gets_the_shannon_fit(command, file_of):
    bits = np.array([1.5, 2.2, 3, 4.1, 5])
    log = pd.DataFrame({"ID": bits, "MT_s": [0.41, 0.52, 0.6, 0.79, 0.88]})
    slope, intercept = np.polyfit(bits, log.MT_s, 1)
    fit = command.json("pointing", file_of(log))["sets"][0]["fit"]
    assert [fit["shannon"][name] for name in "ab"] == pytest.approx([intercept, slope])
    assert fit["shannon_welford"]["k"] is None
    for given in {"W": 2.0**bits}, {"D": 300}:
        found = command.json("pointing", file_of(log.assign(**given)), "--column", "difficulty=ID")
        assert found["sets"][0]["fit"]["shannon"]["b"] == pytest.approx(slope)
    assert "no index of difficulty" in command.error("pointing", file_of(log.assign(ID=101)))


def test_paths_give_person_device_and_block(command, tmp_path, whole):
    pen = whole.assign(MT_ms=whole.MT_ms * 2)
    for device, log in ("mouse", whole), ("pen", pen):
        for (person, block), rows in log.groupby(["person", "block"]):
            (tmp_path / person).mkdir(exist_ok=True)
            rows = rows.drop(columns=["person", "block"])
            rows.to_csv(tmp_path / person / f"{device}_{block}.csv", index=False)
    rows.assign(MT_ms=3000).to_csv(tmp_path / "bo" / "pen_practice.csv", index=False)
    pattern = tmp_path / "{subject}" / "{device}_{block}.csv"
    groups = command.json("pointing", pattern)["iso"]["groups"]
    assert [(row["device"], row["people"], row["bps"]) for row in groups] == [
        ("mouse", 2, throughput(whole)),
        ("pen", 2, throughput(pen)),
    ]
    chosen = command.json("pointing", pattern, "--where", "person != ann and device == pen")
    assert chosen["iso"]["bps"] == throughput(pen[pen.person == "bo"])
    refusal = command.error("pointing", pattern, "--where", "W > 100")
    assert "none of the files has a trial with W > 100" in refusal
    assert "no file matches" in command.error("pointing", tmp_path / "{person}.txt")
    whole.to_csv(tmp_path / "all.csv", index=False)
    assert "all.csv: its path gives one person" in command.error(
        "pointing", tmp_path / "{person}.csv"
    )


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("block == 2", "block == 2"),
        ("A>200 & !(person = 'ann' || W >= 40)", "A > 200 and person != 'ann' and W < 40"),
        ("block < 2 or W <= 20 and person in [bo]", "block < 2 or (W <= 20 and person == 'bo')"),
        ("trial not in (1, 2.0) AND hit == true", "trial > 2 and hit"),
        ("`MT (ms)` != NA and time < 1e9 and width != 40", "W != 40"),
    ],
)
def test_subsets(command, file_of, whole, where, query):
    result = command.json("pointing", file_of(whole), "--where", where)
    assert result["iso"]["bps"] == throughput(whole.query(query))
    assert f"left out {len(whole) - len(whole.query(query))} of 208" in notices(result)


def test_a_subset_takes_the_misses_only_if_asked(command, file_of, whole):
    whole.loc[[3, 50, 120], "hit"] = False
    path = file_of(whole.assign(MT_ms=whole.MT_ms.where(whole.hit), slip=1 - whole.hit))
    limit = whole.MT_ms.quantile(0.9)
    assert "or COLUMN == NA" in command.error("pointing", path, "--where", f"MT_ms < {limit}")
    assert "all of them misses" in command.error("pointing", path, "--where", "slip == 0")
    iso = command.json("pointing", path, "--where", f"time < {limit} or time == NA")["iso"]
    kept = whole[(whole.MT_ms < limit) | ~whole.hit]
    assert iso["groups"][0]["pooled_error_rate"] == pytest.approx(1 - kept.hit.mean())
    asked = command.json("pointing", path, "--where", f"MT_ms < {limit} and hit == True")
    assert asked["iso"]["error_rate"] == 0


def test_an_unlikely_unit_of_time_is_refused(command, file_of, whole):
    for scale, words in (1e-3, "under 0.02 s"), (1e3, "over 100 s"):
        path = file_of(whole.assign(MT_ms=whole.MT_ms * scale))
        assert words in command.error("pointing", path)
    both = pd.concat([whole.assign(person=1), whole.assign(person=2, MT_ms=whole.MT_ms / 1000)])
    assert f"line {len(whole) + 2}: most trials" in command.error("pointing", file_of(both))
    assert "unit of time" not in command.text("pointing", file_of(whole))


def test_an_x_marks_practice(command, file_of, whole):
    log = pd.concat([whole.head(13).assign(practice="x", MT_ms=3000), whole])
    assert command.json("pointing", file_of(log))["iso"]["bps"] == throughput(whole)


def test_a_subset_keeps_the_starts_that_its_rows_had(command, file_of, log, whole):
    path = file_of(log[[*BARE, "trial"]])
    iso = command.json("pointing", path, "--where", "trial > 4 and distance < 500")["iso"]
    assert iso["bps"] == throughput(whole.query("trial > 4 and A < 500"))


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("blok == 1", 'no column is headed "blok"'),
        ("person > 1", 'line 2: --where compares person with 1 by size, but "ann"'),
        ("block > one", "expected a number"),
        ("block == 1 W == 2", 'expected "and" or "or"'),
        ("(block == 1", "a closing bracket"),
        ("person == 'ann", "a second quote"),
        ("block", "expected =="),
        ("(" * 40, "fewer brackets"),
        ("person == cy", "has no trial with person == cy"),
    ],
)
def test_bad_subsets(command, file_of, whole, where, message):
    assert message in command.error("pointing", file_of(whole), "--where", where)


def test_outlier_rules(command, file_of, whole):
    whole.loc[[5, 40], ["MT_ms", "hit"]] = 3000, True
    whole.loc[[5, 40], ["click_x", "click_y"]] = whole.loc[[5, 40], ["target_x", "target_y"]].values
    whole.loc[60, ["click_x", "hit"]] = whole.target_x[60] + 2.1 * whole.W[60], False
    path = file_of(whole)
    assert command.json("pointing", path)["iso"]["bps"] == throughput(whole)
    left = whole[whole.trial > 2].drop(60)
    times = left.groupby(["person", "A", "W"]).MT_ms
    far = abs(left.MT_ms - times.transform("mean")) > 2.5 * times.transform("std")
    result = command.json("pointing", path, "--outliers", "sd=2.5,spatial,first=2")
    assert result["iso"]["bps"] == throughput(left[~far])
    for count in 32, 1, far.sum():
        assert f"left out {count} of 208" in notices(result)
    counts = [(row["rule"], row["limit"], row["removed"]) for row in result["outliers"]]
    assert counts == [("first", 2, 32), ("spatial", 2, 1), ("sd", 2.5, far.sum())]
    assert result["iso"]["outliers"] == result["outliers"]
    assert result["outliers"][1]["misses_kept"] == 1
    spatial = command.json("pointing", path, "--outliers", "spatial")["iso"]
    assert spatial["error_rate"] == pytest.approx(1 - whole.hit.mean())
    for rules, message in [
        ("iqr", "no outlier rule"),
        ("sd=0", "positive number"),
        ("first=1.5", "whole number"),
        ("sd,sd=2", "twice"),
        ("first=99", "leave no trial"),
    ]:
        assert message in command.error("pointing", path, "--outliers", rules)


@pytest.mark.parametrize(
    ("heading", "before", "after"),
    [
        ("block", "demo", None),
        ("block", "Übungsblock", None),
        ("phase", "Übung", "Test"),
        ("phase", "entraînement", "test"),
        ("fase", "práctica", "prueba"),
        ("training", 1, 0),
        ("is_demo", "TRUE", "FALSE"),
    ],
)
def test_practice_by_other_names(command, file_of, whole, heading, before, after):
    main = whole if after is None else whole.assign(**{heading: after})
    practice = main.query("block == 1 and A == 200").assign(MT_ms=2000, **{heading: before})
    log = pd.concat([practice, main]).sort_values("person", kind="stable")
    result = command.json("pointing", file_of(log))
    assert result["iso"]["bps"] == throughput(whole)
    assert "practice rows left out: 26" in notices(result)


def test_a_trained_group_is_no_practice(command, file_of, whole):
    result = command.json("pointing", file_of(whole.assign(training=1 * (whole.person == "bo"))))
    assert result["iso"]["bps"] == throughput(whole)


def test_an_unknown_word_before_numbered_blocks_is_unclear(command, file_of, whole):
    path = file_of(whole.assign(block=whole.block.astype(str).replace("1", "gyakorlás")))
    assert "may be practice" in command.error("pointing", path)
    assert command.json("pointing", path, "--column", "practice=")["iso"]["bps"] == (
        throughput(whole)
    )
    iso = command.json("pointing", path, "--where", "block != gyakorlás")["iso"]
    assert iso["bps"] == throughput(whole[whole.block == 2])


def test_rows_that_may_be_timeouts_are_not_skipped(command, file_of, whole):
    def without(rows):
        return file_of(whole.assign(hit=whole.hit.mask(rows), MT_ms=whole.MT_ms.mask(rows)))

    path = without(whole.index.isin([5, 30]))
    assert "line 6: 2 trials have neither" in command.error("pointing", path, "--skip-incomplete")
    never_run = (whole.block == 2) & (whole.A == 600)
    iso = command.json("pointing", without(never_run), "--skip-incomplete")["iso"]
    assert iso["bps"] == throughput(whole[~never_run])


def test_conditions_have_a_common_mean_only_if_asked(command, file_of, whole):
    pen = whole.assign(MT_ms=2 * whole.MT_ms, device="pen")
    path = file_of(pd.concat([whole.assign(device="mouse"), pen]))
    iso = command.json("pointing", path)["iso"]
    assert [row["bps"] for row in iso["groups"]] == [throughput(whole), throughput(pen)]
    assert iso["bps"] is None and {row["bps"] for row in iso["people"]} == {None}
    assert "--by none asks for the mean" in notices(iso)
    for grouping in ([], ["--by", "device"]):
        assert "ISO 9241-9 throughput:" not in command.text("pointing", path, *grouping)
    assert "averaged over device" in command.text("pointing", path, "--by", "none")
    asked = command.json("pointing", path, "--by", "none")["iso"]
    assert asked["bps"] / 0.75 == throughput(whole) and asked["averaged_over"] == ["device"]
    modes = command.json("pointing", path)["k_by_mode"]
    assert [(mode["mode"], len(mode["sets"])) for mode in modes] == [
        ("device mouse", 2),
        ("device pen", 2),
    ]


def test_a_log_states_its_dwell(command, file_of, whole):
    stated = command.json("pointing", file_of(whole.assign(included_dwell_s=0.25)))
    given = command.json("pointing", file_of(whole), "--dwell", 0.25, "--edge")
    assert stated["sets"] == given["sets"]
    assert stated["iso"]["bps"] == given["iso"]["bps"] == throughput(whole, dwell=0.25)
    varied = whole.assign(included_dwell_s=whole.block / 10)
    assert "the same in every row" in command.error("pointing", file_of(varied))


def test_what_holds_for_every_file_is_said_once(command, log, tmp_path):
    for (person, block), rows in log.groupby(["person", "block"]):
        kept = rows[BARE[2:]].iloc[: 42 if (person, block) == ("bo", 2) else None]
        kept.to_csv(tmp_path / f"{person}_{block}.csv", index=False)
    said = notices(command.json("pointing", tmp_path / "{person}_{block}.csv"))
    assert said.count("derived: each start") == said.count("derived: a hit") == 1
    assert "each of the 4 files: derived: each start" in said
    assert said.count(".csv: rows left out that follow no selection") == 4


@pytest.mark.parametrize("has_points", [True, False])
@pytest.mark.parametrize("leaving", [("--where", "MT_ms < 900"), ("--outliers", "sd=2")])
def test_a_serial_amplitude_keeps_the_overshoot_of_a_trial_left_out(
    command, file_of, has_points, leaving
):
    side = np.resize([1, -1], 12)
    dx = np.array([1, 2, -3, 9, 4, -2, 0, 3, -5, 1, 2, -1])
    log = pd.DataFrame({"A": 200, "W": 20, "MT_ms": [500] * 4 + [3000] + [500] * 7})
    points = {"start_x": -100 * side, "target_x": 100 * side, "end_x": (100 + dx) * side}
    path = file_of(log.assign(**(points if has_points else {"dx": dx})))
    found = command.json("pointing", path, "--amplitude", "serial", *leaving)["iso"]["sequences"]
    amplitudes = 200 + dx + np.r_[0, dx[:-1]]
    assert found[0]["effective_amplitude"] == pytest.approx(np.delete(amplitudes, 4).mean())

    # A row without its width tells nothing, whichever way it is left out.
    log.loc[4, "W"] = None
    path = file_of(log.assign(**(points if has_points else {"dx": dx})))
    amplitudes[5] -= dx[4]
    for way in (["--skip-incomplete"], ["--where", "W == 20"]):
        found = command.json("pointing", path, "--amplitude", "serial", *way)["iso"]["sequences"]
        assert found[0]["effective_amplitude"] == pytest.approx(np.delete(amplitudes, 4).mean())
