"""Cutting: its speed beside tslearn and through each interface, and how well it finds cycles."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import infocap
import numpy as np
from measuring import BUILD, SHARED, milliseconds, print_heading, print_row, processor_seconds
from support import real_sets
from support.cycles import NOISES, cyclic, heel_strikes, noise_of, share_in_phase
from tslearn.metrics import dtw_subsequence_path

DATA = SHARED / "data"
WALKS = [np.loadtxt(file) for file in sorted((DATA / "studies/gait").glob("*.txt"))]
IN_R = """
library(infocap)
takes <- lapply(commandArgs(TRUE), function(file) unname(read_sequence(file)$data))
each <- function(n, call) min(replicate(3, sum(system.time(for (i in 1:n) call())[1:2]))) / n
cat("[", each(30, function() search(takes[[1]], takes[[2]], 50, threads = 1)), ",",
    each(3, function() find_cycles(takes[[2]], threads = 1)), "]")
"""
PEER_PROGRAM = """
import sys, numpy, tslearn.metrics
takes = (numpy.loadtxt(file, delimiter=",", skiprows=1)[:, 1:] for file in sys.argv[1:])
tslearn.metrics.dtw_subsequence_path(*takes)
"""


def time_interfaces(query, take, folder):
    files = [folder / "query.csv", folder / "take.csv"]
    for file, values in zip(files, (query, take), strict=True):
        infocap.Sequence(values, 100).write_csv(file)

    def program(*words):
        return lambda: subprocess.run(words, check=True, capture_output=True)

    def command(*words):
        return program(BUILD / "infocap", *words, "--threads", "1")

    def loaded():
        return (np.loadtxt(file, delimiter=",", skiprows=1)[:, 1:] for file in files)

    calls = {
        "search": lambda: infocap.search(query, take, 50, threads=1).start,
        "search command": command("search", *files, "--count", "50"),
        "cycles": lambda: infocap.find_cycles(take, threads=1).start,
        "cycles command": command("cycles", files[1]),
        "tslearn": lambda: dtw_subsequence_path(query, take),
        "tslearn with reading": lambda: dtw_subsequence_path(*loaded()),
    }
    turns = [{name: processor_seconds(call) for name, call in calls.items()} for _ in range(6)]
    seconds = {name: min(turn[name] for turn in turns) for name in calls}
    seconds["search R"], seconds["cycles R"] = json.loads(
        subprocess.check_output(["Rscript", "-e", IN_R, *files])
    )
    peer = program(sys.executable, "-c", PEER_PROGRAM, *files)
    return seconds | {"tslearn as a program": processor_seconds(peer)}


def speed():
    take = WALKS[0][:, 1:17]
    query = take[slice(*heel_strikes(WALKS[0][:, 17])[10:12])]
    with tempfile.TemporaryDirectory() as folder:
        times = [time_interfaces(query, np.tile(take, (n, 1)), Path(folder)) for n in (1, 10)]
    print_heading("Milliseconds of one core.", "Call", "2 minutes", "20 minutes")
    for name in sorted(times[0]):
        print_row(name, *(milliseconds(each[name]) for each in times))


def cuts_of(take):
    try:
        cycles = infocap.find_cycles(take)
    except infocap.DataError:
        return np.empty((0, 2))
    return np.column_stack([cycles.start, cycles.stop])


def recorded():
    print_heading("Walks, from their 16 sensors.", "Strides", "Cycles", "Cuts in phase")
    for walk in WALKS:
        cuts, strikes = cuts_of(walk[:, 1:17]), heel_strikes(walk[:, 17])
        print_row(len(strikes) - 1, len(cuts), f"{share_in_phase(cuts, strikes):.1%}")
    print_heading("Six squats joined end to end.", "Sets", "Cycles found for each person")
    for device in ("vicon", "kinect"):
        for kind in ("", "_inc"):
            sets = [real_sets.rehab(DATA, device, person, kind)[0] for person in range(1, 6)]
            print_row(device + kind, [len(cuts_of(np.vstack(takes))) for takes in sets])


def simulated():
    random = np.random.default_rng(1)
    print_heading("Of 50 simulated takes, those with the right cycles.", "Channels", "1", "3", "20")
    for name, options in {"Tempo": {}, "Wide tempo": {"drift": 0.5}, "Rests": {"rest": 4}}.items():
        right = np.zeros(3, int)
        for column, seed in np.ndindex(3, 50):
            sizes = [1, 3, 20][column], random.integers(20, 200), random.integers(5, 40)
            take, truth = cyclic(seed, *sizes, noise=random.uniform(0.02, 0.3), **options)
            right[column] += 0.9 * len(truth) - 1 <= len(cuts_of(take)) <= len(truth)
        print_row(name, *right)
    print_heading("Of 20 takes of 3 channels, those found.", "Beside noise in", "3", "10", "30")
    for kind in NOISES:
        right = np.zeros(3, int)
        for column, seed in np.ndindex(3, 20):
            take, truth = cyclic(seed)
            idle = noise_of(kind, len(take), [3, 10, 30][column], random)
            right[column] += 0 <= len(truth) - len(cuts_of(np.hstack([take, idle]))) <= 2
        print_row(kind, *right)
    print_heading("Of 200 takes of noise, those with cycles.", "Channels", "1", "3", "20", "1 in 8")
    for kind in NOISES:
        wrong = np.zeros(4, int)
        for column, _ in np.ndindex(4, 200):
            frames = int(np.exp(random.uniform(np.log(100), np.log(4000))))
            noise = noise_of(kind, frames, [1, 3, 20, 1][column], random)
            if column == 3:
                errors = random.uniform(0.02, 0.5) * random.normal(size=(frames, 8))
                noise = noise / noise.std() + errors
            wrong[column] += len(cuts_of(noise)) > 0
        print_row(kind, *wrong)


speed()
recorded()
simulated()
