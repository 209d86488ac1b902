"""Tables from pose trackers: confidences, lost points and tracks."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

POINTS = 100 + np.arange(48.0).reshape(12, 4) ** 1.1
SURE = np.full((12, 2), 0.9)
HEADERS = [
    "nose_x,nose_y,nose_c,tail_x,tail_y,tail_c",
    "x0,y0,c0,x1,y1,c1",
    "X_1,Y_1,C_1,X_2,Y_2,C_2",
    "NoseX,NoseY,NoseP,TailX,TailY,TailP",
    "x0,y0,score0,x1,y1,score1",
    "nose x (px),nose y (px),nose confidence,tail x (px),tail y (px),tail confidence",
    "nose,,,tail,,\nx,y,likelihood,x,y,likelihood",
    "x,y,c,x,y,c",
    "nose_u,nose_v,nose_conf,tail_u,tail_v,tail_conf",
]


def interleaved(points, sure):
    return points[:, :2], sure[:, 0], points[:, 2:], sure[:, 1]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("mark", [0, -1])
def test_points_that_were_not_found_are_gaps(load, save_table, header, mark):
    points, sure, expected = POINTS.copy(), SURE.copy(), POINTS.copy()
    points[3:5, 2:], sure[3:5, 1], expected[3:5, 2:] = mark, mark, np.nan
    sure[7, 0] = 0  # doubtful, but found
    points[9, :2] = expected[9, :2] = 0  # in the corner
    path = save_table(header, *interleaved(points, sure))
    assert_array_equal(load(path).values, expected)
    expected[7, :2] = np.nan
    assert_array_equal(load(path, "--min-confidence", 0.5).values, expected)
    assert np.isnan(load(path, "--min-confidence", 0.95).values).all()


def test_a_confidence_rates_the_point_of_its_name(load, save_table):
    sure, expected = SURE.copy(), POINTS.copy()
    sure[5, 0], expected[5, :2] = 0.1, np.nan
    for header in "a_score,b_score,a_x,a_y,b_x,b_y", "c0,c1,x0,y0,x1,y1":
        path = save_table(header, sure, POINTS)
        assert_array_equal(load(path, "--min-confidence", 0.5).values, expected)
    expected[5] = np.nan
    path = save_table("confidence,a_x,a_y,b_x,b_y", sure[:, 0], POINTS)
    assert_array_equal(load(path, "--min-confidence", 0.5).values, expected)


def test_a_least_confidence_needs_confidences(command, save_table, cases):
    for path in save_table("a,b,c,d", POINTS), cases / "motive_a.csv":
        assert "no confidences" in command.error("info", path, "--min-confidence", 0.5)


def test_a_pens_pressure_is_movement(load, save_table):
    assert load(save_table("x,y,p", POINTS[:, :2], SURE[:, 0])).names == ["x", "y", "p"]


def test_an_empty_label_is_no_channel_but_an_unseen_point_is(load, save_table):
    empty = np.full((12, 3), np.nan)
    take = load(save_table("Annotation,toe.x,toe.y,a,b", empty, POINTS[:, :2]))
    assert take.names == ["toe.x", "toe.y", "a", "b"]


def test_tracks_go_side_by_side(command, load, save):
    rows = ["m,4,1,2,.9", "f,4,3,4,.9", "f,5,5,6,.2", "f,7,9,10,.9", "m,7,7,8,.9"]
    header = "track,frame_idx,paw.x,paw.y,paw.score"
    path = save("\n".join([header, *rows]))
    take, gap = load(path), [np.nan] * 2
    assert take.names == ["m:paw.x", "m:paw.y", "f:paw.x", "f:paw.y"]
    assert_array_equal(take.values, [[1, 2, 3, 4], [*gap, 5, 6], gap + gap, [7, 8, 9, 10]])
    assert np.isnan(load(path, "--min-confidence", 0.5).values[1]).all()
    twice = save("\n".join([header, *rows, "m,7,0,0,1"]))
    assert 'frame 7 has two rows of "m"' in command.error("info", twice)
    assert "too small" in command.error("info", save("\n".join([header, *rows, "m,1e9,0,0,1"])))


@pytest.mark.parametrize(
    "header",
    ["kp0_x,kp0_y,kp0_v", "x_0,y_0,acc_0", "nose_x,nose_y,nose_certainty", "a,b,confidence"],
)
def test_a_confidence_is_zero_where_its_point_is(load, save_table, header):
    values = np.column_stack([POINTS[:, :2], SURE[:, 0]])
    values[3:5] = 0
    expected = np.where(values == 0, np.nan, values)[:, :2]
    assert_array_equal(load(save_table(header, values)).values, expected)


def test_points_that_are_lost_together_do_not_rate_each_other(load, save_table):
    values = POINTS / 1000
    values[3:5] = 0
    assert load(save_table("a_x,a_y,b_x,b_y", values)).names == ["a_x", "a_y", "b_x", "b_y"]


def test_a_games_score_rates_nothing(load, save_table):
    values = POINTS[:, :2] - POINTS[0, :2]
    assert_array_equal(load(save_table("a,b,score", values, np.arange(12) // 3)).values, values)


@pytest.mark.parametrize("header", ["x,y,c", "pen_x,pen_y,pen_p"])
def test_what_leaves_the_range_later_is_no_confidence(load, save_table, header):
    wave = np.cos(np.arange(300) / 100)
    assert load(save_table(header, 5 * wave, 7 * wave, wave)).names == header.split(",")


def test_empty_markers_and_triggers_are_no_channels(load, save_table):
    path = save_table("a,b,marker,trigger", POINTS[:, :2], np.full((12, 2), np.nan))
    assert load(path).names == ["a", "b"]


def test_an_empty_column_is_a_label_unless_it_names_a_measure(load, save_table):
    path = save_table("a,b,Behaviour code,emg3", POINTS[:, :2], np.full((12, 2), np.nan))
    assert load(path).names == ["a", "b", "emg3"]


@pytest.mark.parametrize(
    "header", ["nose_x,nose_y,nose_v,tail_x,tail_y,tail_v", "x1,y1,s1,x2,y2,s2", "0,1,2,3,4,5", ""]
)
def test_a_confidence_under_an_unknown_heading_is_never_movement(command, load, save_table, header):
    points, sure = POINTS[[0, 3, 1, 4, 2, 5, 8, 6, 9, 7, 11, 10]], SURE.copy()
    path = save_table(header, *interleaved(points, sure))
    assert "may be the confidence" in command.error("info", path)
    assert_array_equal(load(path, "--min-confidence", 0.01).values, points)
    points[3, 2:], sure[3, 1] = 0, 0  # one loss settles it for all
    take = load(save_table(header, *interleaved(points, sure)))
    assert_array_equal(take.values, np.where(points == 0, np.nan, points))


def test_an_apostrophe_makes_a_doubtful_column_movement(command, load, save_table, tmp_path):
    columns = POINTS[:, :2], SURE[:, 0]
    assert "may be the confidence" in command.error("info", save_table("a_x,a_y,a_v", *columns))
    command.text("convert", save_table("a_x,a_y,'a_v", *columns), tmp_path / "out.csv")
    assert load(tmp_path / "out.csv").names == ["a_x", "a_y", "a_v"]


@pytest.mark.parametrize(("found", "lost"), [("2", "0"), ("0.9", "")])
def test_a_confidence_may_be_a_grade_or_absent(load, save, found, lost):
    take = load(save(f"a_x,a_y,a_conf\n5,6,{found}\n0,0,{lost}\n7,8,{found}\n"))
    assert_array_equal(take.values, [[5, 6], [np.nan, np.nan], [7, 8]])


@pytest.mark.parametrize("mark", [0, -1, -9999])
@pytest.mark.parametrize(("axes", "scale"), [("xy", 1), ("xyz", 0.001)])
def test_a_point_without_a_confidence_leaps_to_its_loss(
    command, load, save_table, tmp_path, mark, axes, scale
):
    values = scale * POINTS[:, : len(axes)]
    values[3:5] = mark
    header = ",".join(f"a_{axis}" for axis in axes)
    expected = np.where(values == mark, np.nan, values)
    assert_array_equal(load(save_table(header, values)).values, expected)
    guarded = save_table(header.replace("a_", "'a_"), values)
    command.text("convert", guarded, tmp_path / "out.csv")
    assert_array_equal(load(tmp_path / "out.csv").values, values)


def test_zeros_that_are_measured_stay(load, save_table):
    bump = np.sin(np.linspace(0, np.pi, 600)).repeat(2).reshape(-1, 2)
    force = np.where(bump > 0.1, 700 * bump, 0)
    target = np.where(bump > 0.5, 300.0, 0)
    velocity = np.vstack([[0, 0], 5 + bump])
    for values in force, target, velocity:
        assert_array_equal(load(save_table("ax,ay", values)).values, values)


def test_a_lifted_pen_keeps_its_pressure(load, save_table):
    values = np.column_stack([POINTS[:, :2], SURE[:, 0]])
    values[3:5] = 0
    take = load(save_table("x,y,pressure", values))
    assert take.names == ["x", "y", "pressure"] and np.isnan(take.values[3:5, :2]).all()


def test_sorted_columns_put_a_confidence_before_its_point(load, save_table):
    header, points, sure = "a_v,a_x,a_y,b_v,b_x,b_y", POINTS.copy(), SURE.copy()
    points[3, 2:], sure[3, 1] = 0, 0
    take = load(save_table(header, sure[:, 0], points[:, :2], sure[:, 1], points[:, 2:]))
    assert_array_equal(take.values, np.where(points == 0, np.nan, points))


def test_rs_blank_is_an_empty_label_but_our_nan_is_a_gap(load, save):
    assert load(save("a,stimulus,knee\n1,NA,NaN\n2,NA,NaN\n")).names == ["a", "knee"]
