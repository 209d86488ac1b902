"""The estimators beside a known rate. The random movements come from the tests' own simulator."""

import sys
from dataclasses import replace

import infocap
import numpy as np
from measuring import print_heading, print_row
from support.numpy_simulation import Movement, random_movement

SEED = 31
ESTIMATORS = ["additive", "residual", "joint"]


def joint_bps(movement, seed):
    """Zero where the takes are so clean that they pass for copies."""
    try:
        return infocap.throughput(*movement.takes(seed), rate=movement.rate).bps
    except infocap.UnboundedError:
        return 0


def mean_share(movement):
    """Fewer sources need more seeds for an equally steady mean."""
    seeds = range(max(2, 10 // movement.sources))
    return np.mean([joint_bps(movement, seed) for seed in seeds]) / movement.bps()


def side_by_side():
    title = "Bit/s at 120 frames/s and 20 s, means of five seeds, DTW."
    print_heading(title, "Sources", "Motor", "Sensor", "Tempo", "Truth", *ESTIMATORS)
    cases = [
        (3, 0.3, 0.5, 0),
        (3, 0.3, 0.5, 0.2),
        (3, 0.3, 3, 0.2),
        (12, 1, 1, 0.2),
        (1, 0.3, 1, 0.2),
        (3, 1, 1, 0, True),
    ]
    for case in cases:
        options = dict(
            zip(["sources", "motor", "sensor", "tempo", "unrelated"], case, strict=False)
        )
        drawn = [infocap.simulate(seed=seed, **options) for seed in range(5)]
        found = [infocap.throughput(*each.takes, ESTIMATORS, "dtw") for each in drawn]
        means = [np.mean([each[name].bps for each in found]) for name in ESTIMATORS]
        print_row(*case[:4], *(f"{bps:.1f}" for bps in [drawn[0].bps, *means]))


def print_shares(title, movements, low, high):
    shares = 100 * np.array([mean_share(movement) for movement in movements])
    within = f"{np.sum((shares >= low) & (shares <= high))} of {len(shares)}"
    spread = (f"{share:.0f}%" for share in np.percentile(shares, [0, 50, 100]))
    print_row(title, *spread, f"{low} to {high}%", within)


def random_movements():
    random = np.random.default_rng(SEED + 100)
    strong = [random_movement(random, 400, 2000 if i % 2 else 450) for i in range(200)]
    weak = [random_movement(random, 10, 400, least_bps=0) for _ in range(100)]
    phrases = [random_movement(random, 400, 2000, repeats=4) for _ in range(100)]
    title = "joint as a share of the truth, over random movements."
    print_heading(title, "Takes", "Lowest", "Median", "Highest", "Range", "Within it")
    print_shares("Same timing", strong, 90, 110)
    varying = [replace(movement, tempo=0.2) for movement in strong]
    print_shares("Tempo varying by 20%", varying, 80, 110)
    print_shares("10 to 400 bits per source", weak, 0, 110)
    print_shares("A phrase four times", phrases, 80, 115)


def unrelated():
    print_heading("Unrelated takes of 10 s.", "Sources", "Draws", "Above 1 bit/s")
    for sources, draws in [(1, 400), (3, 100), (20, 40)]:
        movement = Movement(sources, duration=10, motor=1, sensor=1, unrelated=True)
        print_row(sources, draws, sum(joint_bps(movement, seed) > 1 for seed in range(draws)))


def unequal_sources():
    title = "joint as a share of the truth, where sources repeat unequally well."
    print_heading(title, "Sources", "Same timing", "Tempo varying by 20%")
    cases = {
        "Two with motor noise 0.1, two with 1": [Movement(2, motor=0.1), Movement(2, motor=1)],
        **{
            f"{good} related, {bad} unrelated": [Movement(good), Movement(bad, unrelated=True)]
            for good, bad in [(3, 1), (3, 3), (1, 1), (1, 2)]
        },
    }
    for name, parts in cases.items():
        truth = sum(part.bps() for part in parts if not part.unrelated)
        found = np.zeros((2, 6))
        for row, seed in np.ndindex(found.shape):
            drawn = [
                replace(part, tempo=0.2 * row).takes(2 * seed + i) for i, part in enumerate(parts)
            ]
            takes = map(np.hstack, zip(*drawn, strict=True))
            found[row, seed] = infocap.throughput(*takes, rate=120).bps
        print_row(name, *(f"{share:.0%}" for share in found.mean(axis=1) / truth))


def hard_cases():
    print_heading("joint as a share of the truth, where it is less exact.", "Takes", "Share")
    for size, kind in [(0.5, "spikes"), (8, "spikes"), (0.5, "steps"), (8, "steps")]:
        random = np.random.default_rng(SEED)
        found = []
        for seed in range(4):
            takes = Movement(tempo=0.2).takes(seed)
            for take in takes:
                height = size * take.std()
                for frame in random.integers(len(take), size=8):
                    frames = frame if kind == "spikes" else slice(frame, None)
                    take[frames, random.integers(3)] += random.choice([-height, height])
            found.append(infocap.throughput(*takes, rate=120).bps)
        share = np.mean(found) / Movement().bps()
        print_row(f"Eight {kind} of {size} standard deviations in each", f"{share:.0%}")
    for repeats in (10, 30, 100):
        drawn = [
            infocap.simulate(seed=seed, repeats=repeats, duration=1.5 * repeats, tempo=0.2)
            for seed in range(4)
        ]
        found = [infocap.throughput(*each.takes).bps for each in drawn]
        print_row(
            f"A phrase {repeats} times, tempo varying", f"{np.mean(found) / drawn[0].bps:.0%}"
        )


def hard_spectra():
    title = "joint as a share of the truth for single hard movements, means of ten seeds."
    print_heading(title, "Takes", "Same timing", "Tempo varying by 20%")
    cases = {
        "Two sources at 8 and 16 Hz, 60 s": Movement(2, 240, 60, 0.98, 8, 2, 0.7, sensor=0.3),
        "One broad source under slow noise": Movement(1, 100, 34, 0.87, 1, 1, 0.85, 0.9, 0.5, 0.05),
        "One sharp peak at 5.5 Hz": Movement(1, 120, 44, 0.997, 5.5, 1, 1.4, 0.8, 6.4, 3.4),
        "One sharp peak at 10.5 Hz, 10 s": Movement(1, 200, 10, 0.997, 10.5, 1, 1, 0.87, 7, 0.34),
        "One source, a third of it above 10 Hz": Movement(
            1, 240, 18, 0.976, 1.3, 1, 1.9, 0.93, 7.4, 0.22
        ),
        "One source with almost no noise": Movement(1, motor=0.02, sensor=0.02),
        "Four weak, sharp peaks at 5 to 11 Hz": Movement(
            4, 60, 14, 0.998, 5.5, 2, 1.7, 0.94, 0.7, 1
        ),
    }
    for name, movement in cases.items():
        varying = replace(movement, tempo=0.2)
        found = [np.mean([joint_bps(m, seed) for seed in range(10)]) for m in (movement, varying)]
        print_row(name, *(f"{bps / movement.bps():.0%}" for bps in found))


def unlike_noises(channels, sources, duration, random):
    """Takes and their rate, where no mixing makes both the movements and the noises independent."""
    base = Movement(1, duration=duration, radius=0.99, motor=0, sensor=0)
    delay = np.exp(-1j * np.pi * (np.arange(1024) + 0.5) / 1024)

    def spectra(movements):
        return np.transpose(
            [abs(np.polyval(m.intended_poles()[0], delay)) ** -2 for m in movements]
        )

    def draw(movements):
        return np.hstack([m.takes(random.integers(2**32))[0] for m in movements])

    intended = [replace(base, frequency=hertz) for hertz in random.uniform(0.5, 1.5, sources)]
    shapes = random.uniform([0.6, 0.5], [0.97, 10], (channels, 2))
    noises = [replace(base, radius=radius, frequency=hertz) for radius, hertz in shapes]
    sensor = np.exp(random.uniform(-2, 1, channels))
    loadings = 2 * random.normal(size=(channels, sources)) / np.sqrt(channels)
    heard = loadings * np.sqrt(
        spectra(intended)[:, None] / (spectra(noises) + sensor**2)[..., None]
    )
    ratios = np.linalg.svd(heard, compute_uv=False) ** 2
    bps = -base.rate / 2 * np.log2(1 - (ratios / (1 + ratios)) ** 2).sum(1).mean()
    shared = draw(intended) @ loadings.T
    return [shared + draw(noises) + sensor * random.normal(size=shared.shape) for _ in "xy"], bps


def few_sources_in_many_channels():
    title = "joint as a share of the truth, with a noise of its own spectrum in each channel."
    print_heading(title, "Channels", "Sources", "Seconds", "Share")
    random = np.random.default_rng(SEED)
    for sizes in [(10, 2, 20), (54, 8, 8)]:
        drawn = [unlike_noises(*sizes, random) for _ in range(5)]
        shares = [infocap.throughput(*takes, "joint", rate=120).bps / bps for takes, bps in drawn]
        print_row(*sizes, f"{np.mean(shares):.0%}")


def sizes():
    print_heading(
        "joint as a share of the truth, at the limits of size.", "Takes", "Draws", "Share"
    )
    raw = {"rate": 2000, "radius": 0.85, "frequency": 100, "motor_frequency": 100, "motor": 0.5}
    cases = {
        "Half a second, 10 takes": (20, 10, {"duration": 0.5}),
        "100 takes of 1 s": (10, 100, {"duration": 1}),
        "1,000 takes of 1 s": (10, 1000, {"duration": 1}),
        "Ten minutes, 9 channels": (1, 2, {"duration": 600, "sources": 9}),
        "Ten minutes, 54 channels": (1, 2, {"duration": 600, "sources": 54}),
        "1,000 independent channels, 10 s": (1, 2, {"duration": 10, "sources": 1000}),
        "10 frames/s": (10, 2, {"duration": 60, "rate": 10, "radius": 0.8}),
        "Like raw EMG, three takes of 3 s": (5, 3, {"duration": 3, **raw}),
    }
    for name, (draws, count, options) in cases.items():
        drawn = [infocap.simulate(count, seed=SEED + s, tempo=0.1, **options) for s in range(draws)]
        shares = [infocap.summarize_repeats(each.takes).bps / each.bps for each in drawn]
        print_row(name, draws, f"{np.nan_to_num(shares).mean():.0%}")


def rests():
    print_heading("Ten seconds of movement, then a rest.", "Sensor", "Rest, s", "Share of the bits")
    for sensor, rest in [(1, 30), (3, 30)]:
        random = np.random.default_rng(SEED)
        clean = Movement(duration=10 + rest, sensor=0)
        fade = np.clip((1200 - np.arange(120 * clean.duration)) / 60, 0, 1)[:, None]
        found = []
        for seed in range(4):
            takes = [fade * t + sensor * random.normal(size=t.shape) for t in clean.takes(seed)]
            found.append(infocap.throughput(*takes, rate=120).bits)
        print_row(sensor, rest, f"{np.mean(found) / (10 * Movement(sensor=sensor).bps()):.0%}")


def interrupted():
    print_heading("The middle third of y is unrelated.", "Truth, bit/s", "joint")
    movement = Movement(duration=30)
    found = []
    for seed in range(4):
        x, y = movement.takes(seed)
        seconds = np.arange(len(y))[:, None] / movement.rate
        weight = np.clip(2 * (5 - abs(seconds - 15)), 0, 1)
        y = np.sqrt(1 - weight) * y + np.sqrt(weight) * movement.takes(seed + 4)[1]
        found.append(infocap.throughput(x, y, rate=movement.rate).bps)
    print_row(f"{movement.bps() * 2 / 3:.0f}", f"{np.mean(found):.0f}")


STUDIES = {
    study.__name__: study
    for study in (
        *(side_by_side, random_movements, unrelated, unequal_sources, hard_cases, hard_spectra),
        *(few_sources_in_many_channels, sizes, rests, interrupted),
    )
}
for study in sys.argv[1:] or STUDIES:
    STUDIES[study]()
