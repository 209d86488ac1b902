"""A study against its sets measured alone, on two threads, and at ten times the size.

tests/bench/run.sh study -- [python|command|r]...
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import infocap
import numpy as np
from measuring import milliseconds, print_heading, print_row, processor_seconds, time_turn

COMMAND = Path(os.environ["INFOCAP_LIBRARY"]).with_name("infocap")
NAMES = "{set}_{trial}.csv"
BASE = {"sets": 12, "takes": 4, "seconds": 2}
R_TIMES = """
library(infocap)
best <- function(f) min(replicate({turns}, sum(system.time(f())[{clocks}])))
cat(best(function() {code}))
"""


def write_study(folder, sets, takes, seconds):
    folder.mkdir()
    for number in range(sets):
        made = infocap.simulate(takes, sources=6, duration=seconds, tempo=0.1, seed=number + 1)
        for trial, take in enumerate(made.takes):
            take.write_csv(folder / f"{number}_{trial}.csv")
    return folder


def best(call, turns, threads=1):
    return min(time_turn(call, 0) if threads > 1 else processor_seconds(call) for _ in range(turns))


def files_by_set(folder):
    return [sorted(folder.glob(f"{number}_*")) for number in range(len(list(folder.glob("*_0.*"))))]


def python(folder, threads, turns):
    if threads:
        return best(
            lambda: infocap.analyze_study(folder / NAMES, threads=threads).sets, turns, threads
        )
    sets = files_by_set(folder)
    return best(
        lambda: [
            infocap.summarize_repeats([infocap.read(f) for f in s], threads=1).bps for s in sets
        ],
        turns,
    )


def command(folder, threads, turns):
    def run(*words):
        subprocess.run(
            [COMMAND, *words, f"--threads={threads or 1}"], stdout=subprocess.DEVNULL, check=True
        )

    if threads:
        return best(lambda: run("study", folder / NAMES), turns, threads)
    return best(lambda: [run("repeats", *files) for files in files_by_set(folder)], turns)


def r(folder, threads, turns):
    code = f'analyze_study("{folder / NAMES}", threads = {threads})'
    if not threads:
        code = f"""{{ files <- list.files("{folder}", full.names = TRUE)
            for (set in split(files, sub("_.*", "", basename(files))))
                summarize_repeats(lapply(set, read_sequence), threads = 1) }}"""
    return float(
        subprocess.check_output(
            [
                "Rscript",
                "-e",
                R_TIMES.format(code=code, turns=turns, clocks="3" if threads > 1 else "1:2"),
            ]
        )
    )


with tempfile.TemporaryDirectory() as top:
    base = write_study(Path(top, "base"), **BASE)
    larger = [write_study(Path(top, name), **BASE | {name: 10 * n}) for name, n in BASE.items()]
    print_heading(
        "12 sets of 4 takes of 2 s and 6 channels",
        "Interface",
        "ms",
        "Over the sets alone",
        "Gain from 2 threads",
        *(f"10 times the {name}" for name in BASE),
    )
    for name in sys.argv[1:] or ("python", "command", "r"):
        measure = {"python": python, "command": command, "r": r}[name]
        own = measure(base, 1, 5)
        grown = [measure(folder, 1, 2) for folder in larger]
        # In turns, so that a slow spell of the machine hits both.
        one, two = np.min([[measure(larger[0], n, 2) for n in (1, 2)] for _ in range(4)], axis=0)
        ratios = [own / measure(base, 0, 5), one / two]
        print_row(name, milliseconds(own), *(f"{x:.2f}" for x in ratios + [t / own for t in grown]))
