"""C, the command and Python give the same numbers on real recordings and logs."""

import json
import math
import subprocess

import infocap
import numpy as np
import pytest


def as_json(value):
    """A result in the command's form, which has tables as rows and null for NaN."""
    if isinstance(value, infocap.Record):
        return {name: as_json(value[name]) for name in value}
    if isinstance(value, list | infocap.Table | np.ndarray):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def from_c(program, *arguments):
    lines = subprocess.check_output([program, *arguments], text=True).splitlines()
    return {line.split()[0]: float(line.split()[1]) for line in lines}


@pytest.fixture(scope="module")
def cmu(shared):
    files = sorted((shared / "data" / "cmu05").glob("*.amc"))
    assert len(files) == 20
    return files, [infocap.read(file, rate=120) for file in files]


@pytest.mark.parametrize(("x", "y"), [(13, 14), (16, 15), (17, 18), (8, 2)])
def test_throughput(cmu, command, build, x, y):
    files, takes = cmu
    ours = infocap.throughput(takes[x], takes[y], "all")
    theirs = command.json("throughput", files[x], files[y], "--rate", 120, "--estimator", "all")
    assert {name: as_json(result) for name, result in ours.items()} == theirs
    in_c = from_c(build / "example_throughput", files[x], files[y], "120")
    assert {name: result.bps for name, result in ours.items()} == in_c


def test_all_pairs(cmu, command):
    files, takes = cmu
    ours = infocap.pairwise([take.drop("1-6") for take in takes], "additive", "dtw")
    options = ["--rate", 120, "--drop", "1-6", "--estimator", "additive", "--align", "dtw"]
    assert as_json(ours) == command.json("matrix", *files, *options)


def test_repeats(cmu, command):
    files, takes = cmu
    theirs = command.json("repeats", *files[17:], "--rate", 120, "--estimator", "residual")
    assert as_json(infocap.summarize_repeats(takes[17:], "residual")) == theirs


def test_a_joint_set(shared, command):
    files = sorted((shared / "data" / "repeats" / "cmu35_walk").glob("*.amc"))[:3]
    takes = [infocap.read(file, rate=120) for file in files]
    ours = infocap.summarize_repeats(takes, test=True, surrogates=19, groups={"legs": "?femur*"})
    options = ["--rate", 120, "--surrogates", 19, "--group", "legs=?femur*"]
    assert as_json(ours) == command.json("repeats", *files, *options)


def test_a_joint_set_in_c(takes, build, tmp_path):
    files = [tmp_path / f"{number}.csv" for number in range(len(takes))]
    for take, file in zip(takes, files, strict=True):
        take.write_csv(file)
    ours = infocap.summarize_repeats(map(infocap.read, files))
    expected = {name: ours[name] for name in ("bps", "low", "high", "bits")}
    assert from_c(build / "example_repeats", *files) == expected


@pytest.mark.parametrize(
    ("pattern", "options"),
    [
        ("gofitts/*G00*", {}),
        ("fittsstudy/*.csv", {}),
        ("mackenzie/example-data.txt", {}),
        ("neo_bci/trials.csv", {"width": 0.22}),
        ("other/bom_a_w_mt.csv", {"time_unit": "ms"}),
        ("other/distance_size_time.csv", {"time_unit": "s"}),
    ],
)
def test_pointing_logs(shared, command, pattern, options):
    files = sorted((shared / "data" / "pointing").glob(pattern))
    flags = [word for name, v in options.items() for word in ("--" + name.replace("_", "-"), v)]
    text = json.dumps(command.json("pointing", *files, *flags, "--bootstrap", 100))
    text = text.replace("--column practice=", r"columns={\"practice\": None}")
    text = text.replace("--by none", "by=[]").replace("--pool HEADING", "pool=")
    theirs = json.loads(text.replace("--tolerance", "tolerance="))
    trials = infocap.read_trials(files, **options)
    analysis = as_json(infocap.analyze_pointing(trials, bootstrap=100))
    assert analysis == {name: theirs[name] for name in analysis}
    if trials.end is not None or trials.overshoot is not None:
        assert as_json(infocap.iso_throughput(trials)) == theirs["iso"]
    if trials.paths is not None:
        assert as_json(infocap.path_measures(trials)) == theirs["paths"]


@pytest.mark.parametrize("pattern", ["gofitts/*G00*B01.sd1", "fittsstudy/*P01*"])
def test_pointing_in_c(shared, build, pattern):
    (file,) = (shared / "data" / "pointing").glob(pattern)
    trials = infocap.read_trials(file)
    fit, iso = infocap.fit_pointing(trials), infocap.iso_throughput(trials)
    ours = {"k": fit.shannon_welford.k, "p": fit.f_test.p, "iso": iso.bps}
    assert ours == from_c(build / "example_pointing", file)
