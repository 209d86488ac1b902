"""The analog channels and the events of C3D files made here."""

import numpy as np
import pytest
from cli.test_c3d import DEC, INTEL, MIPS, c3d, encode, motion
from numpy.testing import assert_array_equal

SCALING = {"ANALOG_USED": 2, "ANALOG_GEN_SCALE": 0.5, "ANALOG_SCALE": (4.0, -0.25)}


@pytest.mark.parametrize("processor", [INTEL, DEC, MIPS])
@pytest.mark.parametrize("scale", [0.25, -0.25])
@pytest.mark.parametrize(
    ("offsets", "stated"),
    [
        ((-3, 2048), None),
        ((32768, 32767), None),
        ((0, 60000), b"UNSIGNED"),
        ((0, 30000), b"SIGNED"),
    ],
)
def test_analog_channels(save, load, processor, scale, offsets, stated):
    counts = np.random.default_rng(0).integers(0, 2000, (30, 2)) * [1, -1]
    given = {"ANALOG_OFFSET": offsets, "ANALOG_LABELS": [b"Fz"], "POINT_RATE": 50.0}
    given |= {"ANALOG_FORMAT": [stated]} if stated else {}
    stored = (counts + offsets).reshape(10, 6)
    take = load(save(c3d(motion(10, 2), processor, scale, stored, **SCALING, **given)), "--analog")
    assert_array_equal(take.values, counts * [2, -0.125])
    assert (take.rate, take.names, take.notices) == (150, ["Fz", "analog2"], [])


def test_analog_channels_that_are_absent_alone_or_damaged(save, load, command, save_table):
    stored = np.arange(40).reshape(10, 4)
    alone = save(c3d(motion(10, 0), analog=stored, ANALOG_USED=2, ANALOG_RATE=7.0), "alone.c3d")
    assert "--analog" in command.error("info", alone)
    take = load(alone, "--analog")
    assert_array_equal(take.values, stored.reshape(20, 2))
    assert "ANALOG:RATE says 7" in take.notices[0] and "ANALOG:SCALE" in take.notices[1]
    assert "no analog" in command.error("info", save(c3d(motion(9, 1))), "--analog")
    uneven = save(c3d(motion(10, 1), analog=stored, ANALOG_USED=3))
    assert "do not divide" in command.error("info", uneven, "--analog")
    assert "not C3D" in command.error("info", save_table("a", np.arange(5)), "--analog")


def with_events(processor=INTEL):
    """Two seconds from frame 6001 of a trial, with 2 events in the header and 3 in a group."""
    group = {
        "EVENT_USED": 3,
        "EVENT_TIMES": (1.0, 1.25, 1.0, 0.25, 0.0, 60.75),
        "EVENT_CONTEXTS": [b"Left", b"Left", b"Right"],
        "EVENT_LABELS": [b"Foot Strike"] * 3,
    }
    stored = np.arange(800).reshape(200, 4)
    data = bytearray(
        c3d(motion(200, 1), processor, -1.0, stored, POINT_RATE=100.0, **SCALING, **group)
    )
    data[6:10] = encode([6001, 6200], processor, False)
    data[298:302] = encode([12345, 2], processor, False)
    data[304:312] = encode([0.5, 1.5], processor, True)
    data[396:404] = b"RTO RTO "
    return bytes(data)


@pytest.mark.parametrize("processor", [INTEL, DEC, MIPS])
def test_events(save, command, processor):
    path = save(with_events(processor))

    def cuts(*words):
        return [tuple(cut.values()) for cut in command.json("cut", path, *words)["cuts"]]

    left, right = "Left Foot Strike", "Right Foot Strike"
    assert cuts() == [(25, 50, left), (50, 75, "RTO"), (75, 125, right), (125, 150, left)]
    assert cuts("--label", left) == [(25, 125, left)]
    assert cuts("--label", left, "--analog") == cuts("--label", left, "--resample", 200)
    assert cuts("--label", left, "--analog") == [(50, 250, left)]
    assert "before it is trimmed" in command.error("cut", path, "--trim", "20:")
    assert "holds no events" in command.error("cut", save(c3d(motion(9, 1))))


def test_points_are_cut_at_a_threshold_of_an_analog_channel(save, command):
    words = ["cut", save(with_events()), "--after", 0.3, "--analog-threshold"]
    report = command.json(*words, "analog1=799")  # it rises by 4 a sample, at 200 samples/s
    assert (report["rate"], report["cuts"]) == (100, [{"start": 100, "stop": 130, "label": "rise"}])
    assert "never above" in command.error(*words, "analog1=1e9")
    assert "before it is trimmed" in command.error(*words, "analog1=799", "--trim", "20:")


def test_the_case_file_is_this_one(cases):
    assert (cases / "events.c3d").read_bytes() == with_events()
