"""Simulated takes whose information rate is known exactly."""

from typing import Any

from ._arguments import integer
from ._call import call
from ._errors import ArgumentError
from ._report import Record, Result
from ._sequence import Sequence
from ._settings import check_options, given, new_settings, setters


class Simulation(Result):
    """Repeats of one movement in `takes`, and the exact `bps` between any two."""

    takes: list[Sequence]
    bps: float
    bits: float
    frames: int
    settings: Record

    def to_dict(self) -> dict[str, Any]:
        """The exact rate and the settings, from which the takes can be made again."""
        return {**super().to_dict(), "takes": len(self.takes)}


def simulate(
    takes: int = 2,
    *,
    sources: int | None = None,
    channels: int | None = None,
    rate: float | None = None,
    duration: float | None = None,
    motor: float | None = None,
    sensor: float | None = None,
    tempo: float | None = None,
    seed: int | None = None,
    **options: Any,
) -> Simulation:
    """Simulates repeats of one movement. The same options always give the same takes.

    `motor` and `sensor` are the deviations of the two noises, and `tempo` how far it swings. With
    `channels`, the sources reach that many coupled channels, and each take has its own length.
    Further options: radius, frequency, spread, motor_radius, motor_frequency, mixing, repeats and
    unrelated.
    """
    options |= given(
        sources=sources,
        channels=channels,
        rate=rate,
        duration=duration,
        motor=motor,
        sensor=sensor,
        tempo=tempo,
        seed=seed,
    )
    check_options("simulate", options, setters("simulator"))
    simulator = new_settings("simulator", options)
    indices = range(integer("takes", takes))
    if takes < 0:
        raise ArgumentError(f"takes must not be negative, but is {takes}")
    made = [Sequence._of(call("simulator_take", simulator, index)) for index in indices]
    return Simulation({"takes": made, **Record._of(simulator)._fields})
