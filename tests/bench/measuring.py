"""Inputs, clocks and tables that the benchmarks share."""

import ctypes
import os
import re
import resource
import time
from functools import partial
from pathlib import Path

import infocap
import numpy as np

SHARED = Path(os.environ.get("INFOCAP_TEST_DATA", Path(__file__).parents[3] / "shared"))
BUILD = Path(os.environ["INFOCAP_LIBRARY"]).parent


def random_walks(x_frames, y_frames, channels, seed=0):
    random = np.random.default_rng(seed)
    return [random.normal(size=(frames, channels)).cumsum(0) for frames in (x_frames, y_frames)]


def dance_file(number):
    return SHARED / "data" / "cmu05" / f"05_{number:02}.amc"


def write_trials(path, sets, trials, devices=1):
    """A log of 12 conditions in each set, with times that follow Shannon-Welford's law."""
    random = np.random.default_rng(1)
    row = np.arange(sets * trials)
    distance, width = 100 << row % 4, 10 << row % 3
    ms = (150 + 150 * np.log2((distance + width) / width**0.8)) * random.lognormal(0, 0.2, len(row))
    overshoot = width * random.normal(0, 0.25, len(row))
    person, device = np.divmod(row // trials, devices)
    table = [person, distance, width, ms, abs(overshoot) < width / 2, overshoot]
    heading, layout = "person,D,W,MT (ms),success,dx", "P%d,%d,%d,%.0f,%d,%.2f"
    if devices > 1:
        table, heading, layout = [*table, device], heading + ",device", layout + ",%d"
    np.savetxt(path, np.transpose(table), layout, header=heading, comments="")
    return path


def dance_takes():
    """The CMU takes with the paper's 54 channels; none if the shared data is absent."""
    files = sorted((SHARED / "data" / "cmu05").glob("*.amc"))
    unused = ["1", "3", "25", "26", "34", "37", "38", "46"]
    return [infocap.read(file, rate=120).drop(unused) for file in files]


def time_turn(call, seconds):
    """The call's best time, of at least one run."""
    until, best = time.perf_counter() + seconds, float("inf")
    while True:
        start = time.perf_counter()
        call()
        end = time.perf_counter()
        best = min(best, end - start)
        if end > until:
            return best


def processor_seconds(call):
    """With any programs that it runs. Other work disturbs this less than it does the clock."""

    def used():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = used()
    call()
    return used() - start


def best_of_turns(takers, budget, turns=3):
    """Each one's best time. They take turns, so that a slow spell of the machine hits all."""
    share = budget / turns / len(takers)
    rounds = [{name: turn(share) for name, turn in takers.items()} for _ in range(turns)]
    return {name: min(seconds[name] for seconds in rounds) for name in takers}


def best_seconds(calls, budget=1.0):
    return best_of_turns({name: partial(time_turn, call) for name, call in calls.items()}, budget)


def resident_mib(field, process="self"):
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def with_peak_mib(call):
    """The call's result, and how far it raised resident memory."""
    # A call with a limit makes the context drop the blocks that it kept from earlier calls.
    infocap.align([0.0, 1.0], [0.0, 1.0], method="dtw", memory_limit=1 << 20)
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_mib("VmRSS")
    result = call()
    return result, resident_mib("VmHWM") - before


def milliseconds(seconds):
    return f"{1e3 * seconds:,.0f}" if seconds >= 0.1 else f"{1e3 * seconds:#.3g}"


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(title, *cells):
    print(f"\n{title}\n")
    print_row(*cells)
    print("|---" * len(cells) + "|")
