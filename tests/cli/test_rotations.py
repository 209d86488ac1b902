"""One rotation gives one result however it is written, and nothing else is taken for one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

TIME = np.arange(300) / 50
SWAY = np.column_stack([np.sin(TIME), np.cos(2 * TIME), np.sin(3 * TIME)])
VICON = "Objects\n50\n,,{}\nFrame,Sub Frame,RX,RY,RZ\n,,{unit},{unit},{unit}"


def wrapped(angles, turn):
    return (angles + turn / 2) % turn - turn / 2


@pytest.fixture
def average(command, load, tmp_path):
    def run(*words):
        command.text("barycentre", *words, "--output", tmp_path / "mean.csv", "--replace")
        return load(tmp_path / "mean.csv", "--no-unwrap").values

    return run


@pytest.mark.parametrize("options", [[], ["--drop", "Hand.qw"]])
def test_the_sign_of_a_takes_quaternions_changes_nothing(command, cases, options):
    def rates(name, *words):
        files = cases / "motive_a.csv", cases / f"motive_{name}.csv"
        results = command.json(*words, *files, *options, "--estimator", "all")
        return [results[estimator]["bps"] for estimator in ("additive", "residual", "joint")]

    assert min(rates("b", "throughput")) > 10
    assert_allclose(rates("b_negated", "throughput"), rates("b", "throughput"), rtol=1e-9)


@pytest.mark.parametrize(
    ("heading", "turn"), [("yaw (deg)", 360), ("yaw", 360), ("rotz", 2 * np.pi)]
)
def test_takes_that_start_on_either_side_of_a_wrap_are_averaged(save_table, average, heading, turn):
    angles = [turn * (0.5 + offset + 0.4 * TIME) for offset in (-0.002, 0.002)]
    files = [
        save_table(f"time_s,{heading}", TIME, wrapped(each, turn), name=f"{i}.csv")
        for i, each in enumerate(angles)
    ]
    assert_allclose(average(*files, "--align", "none")[:, 0], np.mean(angles, axis=0))


@pytest.mark.parametrize("unit", ["rad", "deg"])
def test_an_axis_times_an_angle_is_followed_past_half_a_turn(load, save_table, average, unit):
    scale = 1 if unit == "rad" else 180 / np.pi
    axes = np.array([0.3, 0.2, 0.9]) + 0.1 * SWAY
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    true, files = [], []
    for start in 3.1, 3.2:
        true.append(axes * (start + 0.2 * TIME[:, None]) * scale)
        written = Rotation.from_rotvec(true[-1] / scale).as_rotvec() * scale
        header = VICON.format("Global Angle Wand", unit=unit)
        files.append(save_table(header, np.arange(300), 0 * TIME, written, name=f"{start}.csv"))
    assert_allclose(load(files[0]).values, true[0])
    assert_allclose(average(*files, "--align", "none"), np.mean(true, axis=0))


def test_vicons_helical_angles_keep_their_rotations(load, cases):
    raw, take = (load(cases / "vicon_helical.csv", *words) for words in (["--no-unwrap"], []))
    change = Rotation.from_rotvec(raw.values[:, :3]).inv() * Rotation.from_rotvec(
        take.values[:, :3]
    )
    assert change.magnitude().max() < 1e-9
    assert abs(np.diff(take.values[:, :3], axis=0)).max() < 0.02
    assert take.units == ["rad"] * 3 + ["mm"] * 3


def test_vicons_euler_angles_wrap_one_by_one(load, save_table):
    angles = 20 * SWAY + [0, 0, 170]
    header = VICON.format("Global Angle (Euler XYZ) Wand", unit="deg")
    take = load(save_table(header, np.arange(300), 0 * TIME, wrapped(angles, 360)))
    assert_allclose(take.values, angles, atol=1e-9)


@pytest.mark.parametrize("name", ["rotvec_{}", "axis_angle.{}", "RotationVector{}"])
def test_a_plain_table_names_its_axes(load, save_table, name):
    true = np.outer(2.9 + 0.1 * TIME, [0.6, 0, 0.8])
    header = ",".join(name.format(axis) for axis in "XYZ")
    take = load(save_table(header, Rotation.from_rotvec(true).as_rotvec()))
    assert take.kinds == ["axis_radians"] * 3
    assert_allclose(take.values, true, atol=1e-9)


@pytest.mark.parametrize("heading", ["trunk_rotz", "Xrotation", "angle2", "headYaw"])
def test_an_axis_or_a_number_may_be_joined_to_an_angles_word(load, save_table, heading):
    angle = 2.8 + 0.2 * TIME
    assert_allclose(
        load(save_table(f"t,{heading}", TIME, wrapped(angle, 2 * np.pi))).values.T, [angle]
    )


@pytest.mark.parametrize("heading", ["roll_force", "yaw_velz", "pitch (mm)", "rot_power"])
def test_other_quantities_of_a_rotation_are_left_alone(load, save_table, heading):
    values = [0, 350, 700, 340]
    assert_array_equal(load(save_table(f"t,{heading}", TIME[:4], values)).values.T, [values])


@pytest.mark.parametrize(
    ("title", "values", "expected"),
    [
        *[
            (title, [3, -3, 3, -3], [3, -3, 3, -3])
            for title in [
                "Speeds",
                "Force",
                "TendonForce",
                "Static Optimization",
                "MomentArm_knee",
                "Kinematics_u",
                "s1_Kinematics_dudt",
            ]
        ],
        ("my_results", [10, 16, 22, 28], [10, 16, 22, 28]),
        ("forces_day2", [2, -2.9, 2, -2.9], [2, -2.9, 2, -2.9]),
        *[
            (title, [3, 3.1, -3.1, -3], [3, 3.1, 2 * np.pi - 3.1, 2 * np.pi - 3])
            for title in ["Coordinates", "walk_speed_1.2", "ik_power_clean", "slow_speed"]
        ],
    ],
)
def test_opensims_title_says_what_is_no_angle(load, save_table, title, values, expected):
    header = f"{title}\nversion=1\ninDegrees=no\nendheader\ntime,hip_flexion_r"
    assert_allclose(load(save_table(header, TIME[:4], values)).values.T, [expected])


@pytest.mark.parametrize("scale", [1, 180 / np.pi])
def test_rx_ry_rz_are_an_axis_only_if_they_flip_as_one(load, save_table, scale):
    true = [2.9, 0.5, 0.5] + 0.3 * SWAY
    written = Rotation.from_rotvec(true).as_rotvec()
    assert not np.allclose(written, true)
    assert_allclose(load(save_table("t,rx,ry,rz", TIME, written * scale)).values, true * scale)
    euler = wrapped(true, 2 * np.pi) * scale
    continuous = np.unwrap(euler, period=2 * np.pi * scale, axis=0)
    assert_allclose(load(save_table("t,rx,ry,rz", TIME, euler)).values, continuous)


@pytest.mark.parametrize("scale", [1, 180 / np.pi])
def test_unstated_rotations_that_lie_a_turn_apart_are_brought_together(average, save_table, scale):
    true = [2.2, 1.2, 1.2] + 0.1 * SWAY
    reversed_axis = true * (1 - 2 * np.pi / np.linalg.norm(true, axis=1, keepdims=True))
    first = save_table("t,rx,ry,rz", TIME, true * scale, name="first.csv")
    for written, mean in [
        (reversed_axis, true),
        (true - [2 * np.pi, 0, 0], true),
        (true - 2, true - 1),  # merely another pose
    ]:
        second = save_table("t,rx,ry,rz", TIME, written * scale)
        assert_allclose(average(first, second, "--align", "none") / scale, mean, atol=1e-9)


@pytest.mark.parametrize(
    "header",
    [
        "q_i,q_j,q_k,q_real",
        "e0,e1,e2,e3",
        "qz,qy,qx,qw",
        "rotvec x,rotvec y,rotvec z,rotvec cos",
        "",
    ],
)
def test_quaternions_go_by_many_names(load, save_table, header):
    true = Rotation.from_rotvec(0.3 * SWAY).as_quat()
    signs = np.where(np.arange(len(true)) % 7 < 4, 1, -1)[:, None]
    small = 0.01 * SWAY[:, 1]
    take = load(save_table(header and f"a,{header}", small, true * signs))
    assert_array_equal(take.values, np.column_stack([small, true]))


def test_a_scattered_quaternion_is_gathered(load, save_table):
    true = Rotation.from_rotvec(0.3 * SWAY).as_quat()
    written = true * np.where(np.arange(len(true)) < 9, 1, -1)[:, None]
    take = load(save_table("qx,qy,qz,a,qw", written[:, :3], SWAY[:, 0], written[:, 3]))
    assert take.names == ["qx", "qy", "qz", "qw", "a"]
    assert_array_equal(take.values[:, :4], true)


@pytest.mark.parametrize("turn", [360, 2 * np.pi])
def test_a_doubtful_heading_is_an_angle_if_it_wraps(load, save_table, turn):
    true = turn * np.linspace(0.4, 0.6, 20)
    rough = turn * np.tile([0, 0.9, 0.3, 0.8], 5)
    written = wrapped(true, turn)
    take = load(save_table("theta,head_ry,alpha,angle_dot", written, written, rough, written))
    assert_allclose(take.values, np.column_stack([true, true, rough, written]))


@pytest.mark.parametrize(
    ("title", "column", "is_angle"),
    [
        ("Coordinates", "L5_S1_Flex_Ext", True),
        ("Coordinates", "crank", True),
        ("Coordinates", "pelvis_ty", False),
        ("Coordinates", "knee_angle_r_beta", False),
        ("Positions", "pelvis_Oy", True),
        ("Positions", "pelvis_Y", False),
        ("Velocities", "pelvis_Oy", False),
        ("states", "/jointset/pin/q0/value", True),
        ("states", "/jointset/hip/hip_flexion/speed", False),
        ("results", "Pelvis Rotation", True),
        ("sep=,\nSpeeds", "hip_flexion_r", False),
        ("results", "flex_dig_r", False),
    ],
)
def test_opensims_columns(load, save_table, title, column, is_angle):
    header = f"{title}\ninDegrees=yes\nendheader\ntime,{column}"
    take = load(save_table(header, TIME[:3], [170, 179, -175]))
    assert take.values[2, 0] == (185 if is_angle else -175)
