"""Every feature through C, the command, Python and R. Arguments choose rows by words in them."""

import sys
import tempfile
from pathlib import Path

import infocap
import numpy as np
from jobs import Job, time_job
from measuring import SHARED, milliseconds, print_heading, print_row, write_trials

INTERFACES = ["C", "Command", "Python", "R"]
# Label, job, estimator, method, and how many takes it needs.
ON_TAKES = [
    ("Reading", "read_take", "additive", "dtw", 1),
    ("Resampling and low-pass, all threads", "prepare", "additive", "dtw", 1),
    ("DTW", "align", "additive", "dtw", 2),
    ("CTW", "align", "additive", "ctw", 2),
    ("`joint`, a pair", "throughput", "joint", "ctw", 2),
    ("`joint`, a set of 3", "repeats", "joint", "ctw", 3),
    ("`additive`, DTW", "throughput", "additive", "dtw", 2),
    ("`residual`, DTW", "throughput", "residual", "dtw", 2),
    ("Interval, `additive`", "interval", "additive", "dtw", 2),
    ("19 surrogates, `additive`", "surrogates", "additive", "dtw", 2),
    ("All pairs of 3, `additive`, CTW", "all_pairs", "additive", "ctw", 3),
]
ON_TRIALS = {
    "Reading trials": "read_trials",
    "Pointing fits": "fits",
    "Fits, 2,000 resamples": "bootstrap",
    "ISO throughput": "iso",
}
ON_SPIKES = {"Decoder, 100 single steps": "decoder_steps", "Decoder, one run": "decoder_run"}


def simulated(folder, frames, channels):
    takes = infocap.simulate(3, sources=channels, rate=120, duration=frames / 120, tempo=0.1).takes
    files = [folder / f"{frames}-{i}.csv" for i in range(3)]
    for take, file in zip(takes, files, strict=True):
        take.write_csv(file)
    return files


def spikes(folder, steps, units):
    file = folder / f"{units}-units.csv"
    counts = np.random.default_rng(0).poisson(2, (steps, units))
    infocap.Sequence(counts, rate=60).write_csv(file)
    return file


def rows(folder):
    takes = {
        "200 × 3": simulated(folder, 200, 3),
        "CMU 49, balances": sorted((SHARED / "data" / "repeats" / "cmu49").glob("*.amc")),
        "10,000 × 40": simulated(folder, 10000, 40),
    }
    for label, name, estimator, method, count in ON_TAKES:
        for size, files in takes.items():
            if files:
                threads = 0 if name == "prepare" else 1  # Python and R cannot choose there
                yield label, size, Job(name, files[:count], estimator, method, threads)
    logs = {
        "240 trials": write_trials(folder / "small.csv", 1, 240),
        "10⁶ trials, 1,000 sets": write_trials(folder / "large.csv", 1000, 1000),
    }
    for label, name in ON_TRIALS.items():
        for size, file in logs.items():
            yield label, size, Job(name, [file])
    devices = write_trials(folder / "devices.csv", 1000, 1000, devices=4)
    yield "Fits with contrasts", "10⁶ trials, 250 people × 4 devices", Job("fits", [devices])
    counts = {"4 units": spikes(folder, 36000, 4), "256 units": spikes(folder, 36000, 256)}
    for label, name in ON_SPIKES.items():
        for size, file in counts.items():
            yield label, size, Job(name, [file])


print_heading("Milliseconds on one thread; the answers agree.", "Job", "Input", *INTERFACES)
with tempfile.TemporaryDirectory() as temporary:
    for label, size, job in rows(Path(temporary)):
        if not sys.argv[1:] or any(word in f"{label} {size}" for word in sys.argv[1:]):
            seconds = time_job(job, INTERFACES)
            cells = (milliseconds(seconds[name]) if name in seconds else "-" for name in INTERFACES)
            print_row(label, size, *cells)
