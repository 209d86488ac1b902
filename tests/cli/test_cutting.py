"""Cycles, matches and events, against known answers and a plain search."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.cycles import NOISES, cyclic, noise_of, share_in_phase


def spans(report):
    return np.array([(cut["start"], cut["stop"]) for cut in report["cuts"]]).reshape(-1, 2)


@pytest.fixture
def table(save_table):
    def write(take, name="take.csv"):
        header = ",".join(["time_s", *(f"joint{c}" for c in range(take.shape[1]))])
        return save_table(header, np.arange(len(take)) / 100, take, name=name)

    return write


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"period": 14},
        {"period": 600, "count": 5, "harmonics": 20},
        {"count": 60, "drift": 0.35},
    ],
    ids=str,
)
def test_cycles_with_a_drifting_tempo(command, table, options):
    take, truth = cyclic(1, **options)
    report = command.json("cycles", table(take))
    found = spans(report)
    assert len(truth) - 1 <= len(found) <= len(truth)
    assert share_in_phase(found, np.unique(truth)) >= 0.9
    assert report["period"] == pytest.approx(np.median(np.diff(truth)) / 100, rel=0.1)
    assert report["left_out"] == pytest.approx(1 - np.diff(found).sum() / len(take))


def test_an_example_says_where_cycles_begin(command, table):
    take, truth = cyclic(2)
    marks = truth[:, 0] + np.diff(truth)[:, 0] // 3
    example = table(take[marks[4] : marks[5], ::-1] + 0.01, "example.csv")
    example.write_text(example.read_text().replace("joint0,joint1,joint2", "joint2,joint1,joint0"))
    found = spans(command.json("cycles", table(take), example))
    assert_allclose(found, np.column_stack([marks[:-1], marks[1:]]), atol=4)
    other = table(cyclic(3)[0][:80] + 9, "other.csv")
    assert "like the example" in command.error("cycles", table(take), other)


@pytest.mark.parametrize("seed", range(3))
def test_rests_are_left_out(command, table, seed):
    take, truth = cyclic(seed, rest=6)
    report = command.json("cycles", table(take))
    assert_allclose(spans(report), truth, atol=70)  # a rest shorter than a cycle may stay
    assert report["left_out"] > 0.5


def test_a_pause_and_a_turn_are_left_out(command, table):
    take, truth = cyclic(4, count=30, drift=0)
    take[slice(*truth[20])] = cyclic(5, drift=0)[0][: np.diff(truth[20])[0]]
    at = truth[8, 0] + 30
    take = np.vstack([take[:at], np.tile(take[at], (200, 1)), take[at:]])
    found = spans(command.json("cycles", table(take)))
    assert len(found) >= 25
    for frame in (at + 100, 200 + truth[20].mean()):
        assert not ((found[:, 0] <= frame) & (frame < found[:, 1])).any()
    assert "% of the recording is left out" in command.text("cycles", table(take))


def test_scales_offsets_order_and_advance_change_nothing(command, table):
    take = cyclic(6)[0]
    changed = take[:, ::-1] * [1e-3, 1, 1e3] + 1e5 + np.outer(np.arange(len(take)), [0, 2, 0])
    changed = np.column_stack([changed, np.ones(len(take))])
    assert_array_equal(*(spans(command.json("cycles", table(t))) for t in (take, changed)))


@pytest.mark.parametrize(("kind", "count"), [("white", 30), ("blurred", 10), ("walk", 10)])
def test_idle_channels_do_not_hide_cycles(command, table, kind, count):
    take = cyclic(0)[0]
    idle = noise_of(kind, len(take), count, np.random.default_rng(0))
    report = command.json("cycles", table(np.hstack([idle, take])))
    assert_array_equal(spans(report), spans(command.json("cycles", table(take))))
    assert f"follow 3 of the {count + 3} channels" in report["notices"][-1]


@pytest.mark.parametrize("kind", NOISES)
def test_noise_has_no_cycles(command, table, kind):
    random = np.random.default_rng(0)
    for frames, channels in (300, 1), (2000, 1), (300, 3), (2000, 12):
        path = table(noise_of(kind, frames, channels, random))
        assert f"{path} has no cycles" in command.error("cycles", path)


def test_recordings_that_cannot_be_cut(command, table):
    assert "every channel is constant" in command.error("cycles", table(np.ones((99, 2))))
    assert "finding cycles needs" in command.error("cycles", table(cyclic(0)[0][:20]))
    assert "no cycles" in command.error("cycles", table(np.arange(500.0)[:, None] * [3, 7]))
    take = cyclic(0)[0]
    take[50, 1] = np.nan
    assert "--fill-gaps" in command.error("cycles", table(take))


def test_takes_are_written_and_nothing_is_replaced(command, table, tmp_path):
    take = cyclic(7, count=5)[0]
    words = ["cycles", table(take), "--output", tmp_path / "cycle"]
    found = spans(command.json(*words))
    files = sorted(tmp_path.glob("cycle*.csv"))
    for file, (start, stop) in zip(files, found, strict=True):
        assert_array_equal(np.loadtxt(file, delimiter=",", skiprows=1)[:, 1:], take[start:stop])
    files[0].unlink()
    assert "--replace" in command.error(*words)
    assert not files[0].exists()
    command.text(*words, "--replace")
    assert files[0].exists()


def plain_search(query, take, count):
    """Sweeps all free frames afresh for each match."""
    query, take = ((each - take.mean(0)) / take.std(0) for each in (query, take))
    distances = ((query[:, None] - take) ** 2).sum(2)
    found = []
    for _ in range(count):
        cost = np.full((len(query) + 1, len(take) + 2), np.inf)
        start = np.tile(np.arange(-1, len(take) + 1), (len(query) + 1, 1))
        cost[0], cost[1, 2:], start[1] = 0, distances[0], start[0] - 1
        for i in range(2, len(query) + 1):
            free = np.where(np.isinf(np.r_[0, distances[0, :-1]]), np.inf, 0)
            ways = [
                cost[i - 1, 1:-1],
                cost[i - 1, :-2] + free,
                cost[i - 2, 1:-1] + distances[i - 2],
            ]
            cost[i, 2:] = np.min(ways, axis=0) + distances[i - 1]
            origins = [start[i - 1, 1:-1], start[i - 1, :-2], start[i - 2, 1:-1]]
            start[i, 2:] = np.choose(np.argmin(ways, axis=0), origins)
        end = np.argmin(cost[-1])
        if np.isinf(cost[-1, end]):
            break
        found.append((start[-1, end], end - 1, cost[-1, end] / len(query) / query.var(0).sum()))
        distances[:, start[-1, end] : end - 1] = np.inf
    return np.array(found)


@pytest.mark.parametrize(("rows", "channels"), [(3, 2), (25, 9), (160, 1), (161, 3)])
def test_search_equals_a_plain_one(command, table, rows, channels):
    random = np.random.default_rng(rows)
    take, query = (random.normal(size=(n, channels)).cumsum(0) for n in (777, rows))
    report = command.json("search", table(query, "query.csv"), table(take), "--count", 500)
    expected = plain_search(query, take, 500)
    assert_array_equal(spans(report), expected[:, :2])
    assert_allclose([cut["cost"] for cut in report["cuts"]], expected[:, 2], rtol=1e-7)
    assert f"only {len(expected)} of the 500" in report["notices"][-1]


def test_search_ends_where_the_matches_do(command, table):
    take, truth = cyclic(8)
    query = table(take[slice(*truth[3])], "query.csv")
    whole = table(np.vstack([take, cyclic(9)[0]]))
    found = spans(command.json("search", query, whole))
    assert_array_equal(found[0], truth[3])
    assert_allclose(np.sort(found, axis=0), truth, atol=5)
    assert len(spans(command.json("search", query, whole, "--max-cost", 1e-6))) == 1
    assert "there is no match" in command.text("search", query, table(cyclic(9)[0]))
    assert "does not move" in command.error("search", table(np.ones((9, 3)), "still.csv"), whole)
    assert "twice" in command.error("search", whole, query)
    assert "negative" in command.error("search", query, whole, "--count", -1)


def test_cutting_at_times(command, table):
    path = table(cyclic(0)[0][:300])
    words = ["cut", path, "--times", "2.004,0.1,1.006"]
    assert spans(command.json(*words)).tolist() == [[10, 101], [101, 200]]
    around = command.json(*words, "--before", 0.2, "--after", 1)
    assert spans(around).tolist() == [[81, 201], [180, 300]]
    assert "1 empty or beyond" in around["notices"][-1]
    assert "beyond the recording's 3 s" in command.error("cut", path, "--times", "100,200")
    assert "is not C3D" in command.error("cut", path)
    assert "only one of" in command.error(*words, "--labels", "a")


def test_noise_at_a_threshold_makes_one_event(command, table):
    wave = np.sin(2 * np.pi * (np.arange(1000) - 30.5) / 200)
    noisy = wave + 0.04 * np.random.default_rng(0).normal(size=1000)
    assert np.count_nonzero(np.diff(noisy > 0)) > 10
    path = table(np.column_stack([wave, noisy]))
    rises = np.arange(31, 1000, 200)
    clean = spans(command.json("cut", path, "--threshold", "joint0=0", "--label", "rise"))
    assert_array_equal(clean, np.column_stack([rises[:-1], rises[1:]]))
    words = ["cut", path, "--threshold", "joint1=0", "--label", "rise", "--until", "fall"]
    assert_allclose(spans(command.json(*words)), rises[:, None] + [0, 100], atol=3)
    assert 'the labels are "rise", "fall"' in command.error(*words, "--label", "up")
    assert "never above 5" in command.error("cut", path, "--threshold", "joint1=5")
    assert "2 channels" in command.error("cut", path, "--threshold", "joint*=0")


@pytest.mark.parametrize(
    ("labels", "words", "expected"),
    [
        ("aaabb  aaa", [], [[0, 3], [3, 5], [7, 10]]),
        ("aaabb  aaa", ["--label", "a"], [[0, 3], [7, 10]]),
        ("aaabb  aaa", ["--label", "b", "--until", "a", "--before", 0.1], [[2, 7]]),
        (" s  e s s e", ["--label", "s", "--until", "e"], [[1, 4], [8, 10]]),
        ("01000100100", ["--label", "1"], [[1, 5], [5, 8]]),
    ],
)
def test_a_column_of_labels(command, save, labels, words, expected):
    rows = [f"{t / 10},{t * t % 7},{label.strip()}\n" for t, label in enumerate(labels)]
    path = save("".join(["time_s,x,phase\n", *rows]), "take.csv")
    assert spans(command.json("cut", path, "--labels", "phase", *words)).tolist() == expected
    assert "labels for the" in command.error("cut", path, "--labels", "phase", "--trim", "2:")


@pytest.mark.parametrize("steps", [[], ["--lowpass", 10]])
def test_a_column_of_numeric_labels_is_no_channel(command, load, table, tmp_path, steps):
    path = table(np.c_[np.sin(np.arange(200)), np.repeat([0, 1, 0, 1], 50)])
    command.json("cut", path, "--labels", "joint1", "--output", tmp_path / "part", *steps)
    assert load(tmp_path / "part004.csv").names == ["joint0"]


def test_fewer_takes_are_not_written_over_more(command, load, table, tmp_path):
    words = ["cut", table(np.sin(np.arange(200))[:, None]), "--output", tmp_path / "part"]
    command.json(*words, "--times", "0,0.5,1,1.5")
    assert "part003.csv would pass" in command.error(*words, "--times", "0,0.2,1", "--replace")
    assert len(load(tmp_path / "part001.csv").values) == 50
