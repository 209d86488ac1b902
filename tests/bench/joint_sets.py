"""joint on sets of takes with coupled channels, from the simulated body in the shared sketch."""

import importlib
import sys

import infocap
import numpy as np
from measuring import SHARED, best_seconds, print_heading, print_row
from scipy import signal

SEED = 12000
sys.path.append(str(SHARED / "sketch"))
try:
    body, register, rate = map(importlib.import_module, ["body", "register", "rate"])
except ImportError:
    sys.exit("This benchmark needs the shared sketch.")


def draw(case, seed, tempo=0.2, related=True, count=None):
    channels, sources, takes, seconds = body.CASES[case]
    random = np.random.default_rng(SEED + seed)
    mover = body.Body(random, channels, sources)
    return mover.takes(random, count or takes, seconds, tempo, related), mover.truth()


def summary(takes, frames_per_second=120, **options):
    return infocap.summarize_repeats(takes, rate=frames_per_second, **options)


def seeds_for(case):
    """Fewer sources need more seeds for an equally steady mean."""
    return range({2: 200, 4: 40, 5: 80}.get(body.CASES[case][1], 20))


def truth():
    def share(case, tempo, related=True):
        drawn = (draw(case, seed, tempo, related) for seed in seeds_for(case))
        return f"{np.mean([np.nan_to_num(summary(takes).bps) / bps for takes, bps in drawn]):.1%}"

    headings = "Channels", "Takes", "Seconds", "Same timing", "Tempo 20%", "Unrelated"
    print_heading("The mean share of the exact rate.", "Case", *headings)
    for case, (channels, _, takes, seconds) in body.CASES.items():
        shares = share(case, 0), share(case, 0.2), share(case, 0.2, related=False)
        print_row(case, channels, takes, seconds, *shares)


def in_one_burst(takes):
    """With the sensor's noise outside it."""
    random = np.random.default_rng(sum(map(len, takes)))
    return [
        take * np.exp(-(np.linspace(-4, 4, len(take)) ** 2))[:, None]
        + 0.01 * take.std(0) * random.normal(size=take.shape)
        for take in takes
    ], 120


def level():
    changes = {
        "As drawn": lambda takes: (takes, 120),
        "Upsampled": lambda takes: ([signal.resample(t, 2 * len(t)) for t in takes], 240),
        "One burst": in_one_burst,
    }
    title = "Unrelated takes: their bit/s over that of related ones, and how many have p <= 0.05."
    print_heading(title, "Case", *changes)
    for case, count, draws in [("gesture", 10, 100), ("arm", 2, 100), ("strides", 3, 40)]:
        cells = []
        for change in changes.values():
            related = [summary(*change(draw(case, s, count=count)[0])).bps for s in range(10)]
            found = [
                summary(*change(draw(case, s, 0.2, False, count)[0]), test=True, surrogates=19)
                for s in range(draws)
            ]
            share = np.nan_to_num([each.bps for each in found]).mean() / np.nanmean(related)
            cells.append(f"{share:.1%}, {sum(each.p <= 0.05 for each in found)} of {draws}")
        print_row(f"{case}, {count} takes", *cells)


def few_sources():
    print_heading(
        "Three unrelated takes of 1.1 s and 54 channels.", "Sources", "Share", "p <= 0.05"
    )
    for sources in (8, 3):
        options = {"channels": 54, "sources": sources, "duration": 1.1, "tempo": 0.2}
        drawn = (infocap.simulate(3, seed=SEED + s, unrelated=True, **options) for s in range(60))
        found = [summary(each.takes, test=True, surrogates=19) for each in drawn]
        share = np.nan_to_num([each.bps for each in found]).mean() / infocap.simulate(**options).bps
        print_row(sources, f"{share:.1%}", f"{sum(each.p <= 0.05 for each in found)} of 60")


def coverage():
    def covers(case, count, seed):
        takes, _ = draw(case, seed, count=30 * count)
        found = [summary(takes[first : first + count]) for first in range(0, len(takes), count)]
        values = np.nan_to_num([each.bps for each in found])
        others = (values.sum() - values) / (len(values) - 1)
        return [each.low <= mean <= each.high for each, mean in zip(found, others, strict=True)]

    title = "95% intervals that hold the mean of other sets of the same movement."
    print_heading(title, "Case", "2 takes", "5 takes", "20 takes")
    for case, bodies in [("gesture", 12), ("arm", 8), ("strides", 3)]:
        held = [[covers(case, count, seed) for seed in range(bodies)] for count in (2, 5, 20)]
        print_row(case, *(f"{np.mean(each):.1%}" for each in held))


def speed():
    print_heading("Milliseconds on one thread.", "Case", "joint", "Sketch", "Ratio")
    ratios = []
    for case in body.CASES:
        drawn = [draw(case, seed)[0] for seed in range(3)]
        calls = {
            "ours": lambda drawn=drawn: [summary(takes, threads=1) for takes in drawn],
            "sketch": lambda drawn=drawn: [
                rate.shared_bps(register.register(takes, 120), 120) for takes in drawn
            ],
        }
        seconds = best_seconds(calls, budget=0)
        ratios.append(seconds["sketch"] / seconds["ours"])
        print_row(
            case, *(f"{1e3 * each / 3:.0f}" for each in seconds.values()), f"{ratios[-1]:.1f}"
        )
    print(f"\nThe geometric mean of the ratios is {np.exp(np.mean(np.log(ratios))):.1f}.")


STUDIES = {study.__name__: study for study in (truth, level, few_sources, coverage, speed)}
for study in sys.argv[1:] or STUDIES:
    STUDIES[study]()
