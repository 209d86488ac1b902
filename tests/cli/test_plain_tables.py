"""Plain tables as people save them."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

VALUES = np.round(np.random.default_rng(0).normal(0, 900, (30, 2)), 2)
ROWS = [f"{t / 60:.3f},{x:.2f},{y:.2f}" for t, (x, y) in enumerate(VALUES)]
BODY = "\n".join(ROWS) + "\n"
CLEAN = "time,x,y\n" + BODY


def with_column(heading, cell):
    return f"{heading},time,x,y\n" + "".join(f"{cell(t)},{row}\n" for t, row in enumerate(ROWS))


def quoted(text):
    return re.sub(r"[^,;\n]+", r'"\g<0>"', text)


def with_times(heading, times):
    return f"{heading},x\n" + "".join(f"{time},{t % 7}\n" for t, time in enumerate(times))


SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SAME_AS_CLEAN = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "crcrlf": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "titles": "Reaching, day 2\nSubject,12\n2024\n\n" + CLEAN,
    "padded title": "Reaching,,\n,,\n" + CLEAN,
    "comments": b'# f\xfcr "Bonn\n' + CLEAN.encode() + b"# end, of, it\n",
    "numpy header": "# " + CLEAN,
    "numpy spaces": "# " + CLEAN.replace(",", " "),
    "excel hint": "sep=;\n" + SEMICOLONS,
    "quotes": quoted(CLEAN),
    "padding": CLEAN.replace(",", " , "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "leading separator": with_column("", lambda t: ""),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": SEMICOLONS,
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "quoted decimal commas": quoted(CLEAN).replace(".", ","),
    "thousands": re.sub(r"(\d)(\d{3},)", r"\1.\2", SEMICOLONS),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "units": "time,x,y\ns,mm,mm\n" + BODY,
    "dashes for units": "time,x,y\n-,-,-\n" + BODY,
    "pandas index": with_column("", str),
    "pandas index twice": with_column("Unnamed: 0", str),
    "r row names": "time,x,y\n" + "".join(f'"{t + 1}",{row}\n' for t, row in enumerate(ROWS)),
    "frame": with_column("Frame #", lambda t: t + 100),
    "likelihood": with_column("nose_likelihood", lambda t: t % 3 / 3),
    "residual": with_column("Residual (mm)", lambda t: t % 3),
    "duration": with_column("deltaTime", lambda t: 0.02 - t % 2 / 100),
    "text": with_column("what", lambda t: '"a; b, ""c""\nd"'),
    "packet counter": with_column("PacketCounter", lambda t: (65530 + t) % 65536),
    "sequence number": with_column("field.header.seq", lambda t: t + 5),
    "second clock": with_column("epoch (ms)", lambda t: 1_700_000_000_000 + 17 * t),
    "status": with_column("pointerId", lambda t: 1),
    "probability": with_column("nose_prob", lambda t: t % 3 / 3),
    "rare text": with_column("what", lambda t: "click" * (t == 20)),
}


@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_variant_reads_as_the_clean_file(load, save, variant):
    take = load(save(SAME_AS_CLEAN[variant]))
    assert (take.format, take.names, take.rate) == ("table", ["x", "y"], 60)
    assert_array_equal(take.values, VALUES)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("x;y\n2.345;1.907\n3.456;990\n", 'column 2 (y): "1.907" may have decimals'),
        ('"x,y"\n"1,2"\n"3,4"\n', "the whole header is one cell"),
        ("x;y\n990;1.907\n995;2.345\n", '"1.907" may have decimals'),
        ("x,y\n1,2\n,\n3,4\n", "line 3: this row is empty"),
        ("x\n1\n\n3\n", "--empty-rows"),
        (
            "time,joint,x\n" + "".join(f"{t // 2},{'ab'[t % 2]},{t / 7}\n" for t in range(20)),
            "one row for each value of column 2 (joint)",
        ),
        ("x,y\n", "no rows of data"),
        ("time,note\n0,a\n1,b\n", "no column of movement"),
        ("x,y\n1,2\n3,4x\n", 'line 3, column 2 (y): "4x" is not a number'),
        ("x,y\n(1.5),(2.5)\n3,4\n5,6\n", 'line 2, column 1 (x): "(1.5)"'),
        ("x,y\n#DIV/0!,#DIV/0!\n3,4\n5,6\n", "line 2, column 1"),
        ("x,y\nabout 3,2\n3,4\n5,6\n", "line 2, column 1"),
        ("x,y\n1,2.5 mm\n3,4.5 mm\n", '"2.5 mm" is not a number'),
        (CLEAN + CLEAN, '"time" is not a number'),
        (CLEAN + BODY, "one take, in order"),
        ("x,y\n1,2\n3,4,5\n", "line 3: the row has 3 cells"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", "which are missing"),
        ('x,y\n1,2\n3,"4\n5,6\n', "line 3, column 2: the quote"),
        ("x\ty\n1,234\t5\n2,345\t6\n", "--decimal"),
        ("x;y\n1.245;5\n980;6\n", "--decimal"),
        ("x\ty\n2,270\t0.5\n2,280\t0.6\n", "--decimal"),
        ("x;y\n1,5;2,5\n3.5;4,5\n", "decimal comma"),
        ("x\n1,5\n2,5\n", "--decimal comma"),
        ("höhe,y\n1,2\n".encode("cp1252"), "--encoding"),
        (CLEAN.encode("utf-16"), "--encoding"),
        (with_times("time", [0, 16, 40, 41, 90]), "--time-unit"),
        (with_times("frame", [0, 1, 2, 9, 10]), "jump from 2 to 9"),
    ],
)
def test_refusal_names_the_cause(command, save, content, words):
    assert words in command.error("info", save(content))


@pytest.mark.parametrize("content", ["x;y\n1.240;5\n980;6\n", 'x,y\n"1,240",5\n980,6\n'])
def test_thousands_among_whole_numbers(load, save, content):
    assert_array_equal(load(save(content)).values, [[1240, 5], [980, 6]])


def test_thousands_among_decimals(load, save):
    assert_array_equal(load(save('x,y\n980.5,1\n"1,300",2\n')).values[:, 0], [980.5, 1300])
    assert_array_equal(load(save("x;y\n1.240,5;1\n1.300;2\n")).values[:, 0], [1240.5, 1300])


@pytest.mark.parametrize(
    "content",
    [
        'x,y\n10.125,5\n"9,5",6\n',
        'x,y\n110.125,5\n"109,5",6\n',
        "x;y\n99.875;1\n100;2\n101,5;3\n",
        "x;y\n8.596;1\n8,435;2\n",
        'x,y\n10.125,"9,5"\n12,6\n',
        'x,y\n10.5,5\n"9,125",6\n',
        "x\ty\n10,125\t5\n9.5\t6\n",
    ],
)
def test_a_stray_decimal_mark_does_not_make_thousands(command, save, content):
    assert "may have decimals or thousands" in command.error("info", save(content))


def test_options_settle_what_is_ambiguous(load, save):
    path = save("x\ty\n1,234\t5\n2,345\t6\n")
    assert load(path, "--decimal", "comma").values[0, 0] == 1.234
    assert load(path, "--decimal", "point").values[0, 0] == 1234
    assert_array_equal(load(save("x\n1,5\n2,5\n"), "--decimal", "comma").values, [[1.5], [2.5]])
    for encoding in ("utf-16", "cp1252"):
        path = save("höhe,y\n1,2\n".encode(encoding))
        assert load(path, "--encoding", encoding).names == ["höhe", "y"]
    path = save(with_times("time", range(0, 100, 10)))
    assert load(path).rate is None
    assert load(path, "--time-unit", "ms").rate == load(path, "--rate", 100).rate == 100


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "n/a", "#N/A", "null", '""', "-", "-1.#IND00"])
def test_gaps(load, save, gap):
    take = load(save(f"x,y\n{gap},1\n2,{gap}\n{gap},3\n4,5\n"))
    assert_array_equal(take.values, [[np.nan, 1], [2, np.nan], [np.nan, 3], [4, 5]])


def test_headers(load, save):
    numbers = "".join(f"{x:.2f},{y:.2f}\n" for x, y in VALUES)
    for content, names in [
        (numbers, ["", ""]),
        (BODY, ["", ""]),
        ("0,1\n" + numbers, ["0", "1"]),
        ("手,Ось\n" + numbers, ["手", "Ось"]),
        ("1 X,1 Y\n" + numbers, ["1 X", "1 Y"]),
        ("x,x\n" + numbers, ["x", "x#2"]),
        ("left,right\nX,X\n" + numbers, ["left.x", "right.x"]),
        ("index,thumb\n" + numbers, ["index", "thumb"]),
        ("t,n\n" + numbers, ["t", "n"]),
        ("frame_x,time.y\n" + numbers, ["frame_x", "time.y"]),
    ]:
        take = load(save(content))
        assert take.names == names
        assert_array_equal(take.values, VALUES)


def test_kinds(load, save):
    path = save("a (deg),b [rad],c (deg/s),yaw,qw,qx,qy,qz\n" + "1,1,1,90,0.6,0,0.8,0\n" * 2)
    assert load(path).kinds == ["degrees", "radians", "other", "degrees"] + ["quaternion"] * 4


@pytest.mark.parametrize(
    ("heading", "stamp", "rate"),
    [
        ("Time (s)", lambda t: f"{t / 400:.3f}", 400),
        ("time", lambda t: f"{t / 29.97:.4f}", 29.97),
        ("t", lambda t: f"{95 + t / 120:g}", 120),
        ("Zeit [ms]", lambda t: round(t * 1000 / 60), 60),
        ("timestampNs", lambda t: 1_700_000_000 * 10**9 + t * 10**7, 100),
        ("timestamp", lambda t: f"{1.7e9 + t / 90:.6f}", 90),
        ("when", lambda t: f"2024-05-01T10:{t // 3000:02}:{t / 50 % 60:06.3f}Z", 50),
        ("time", lambda t: f"{(t + (t > 500)) / 100:.2f}", None),
        ("time_ms", lambda t: 16 * t + t * t % 7, None),
        ("time_ms", lambda t: 16 * (t // 2), None),
        ("ts", lambda t: f"{t / 50:.2f}", 50),
        ("%time", lambda t: 1_700_000_000 * 10**9 + t * 10**7, 100),
        ("stamp", lambda t: 1_700_000_000_000 + 16 * t + t * t % 7, None),
        ("time", lambda t: f"10:{t // 3000:02}:{t // 50 % 60:02}:{t % 50 * 20:03}", 50),
        ("secs,nsecs", lambda t: f"{1_700_000_000 + t // 20},{t % 20 * 5 * 10**7}", 20),
        ("stamp.sec,stamp.nanosec", lambda t: f"{t // 200},{t % 200 * 5 * 10**6}", 200),
        ("logtime", lambda t: f"01.02.2024 10:00:{t / 100:05.2f}", 100),
    ],
)
def test_rate_comes_from_even_times_only(load, save, heading, stamp, rate):
    take = load(save(with_times(heading, map(stamp, range(4000)))))
    assert (take.names, take.rate) == (["x"], rate)
    assert any("irregular" in notice for notice in take.notices) == (rate is None)


def test_a_forced_rate_replaces_the_times(load, save):
    take = load(save(CLEAN), "--force-rate", 120)
    assert (take.rate, take.notices) == (120, ["the times were set aside for the forced rate"])
    assert_array_equal(take.values, VALUES)
    assert load(save(with_times("time_ms", [0, 16, 40, 41, 90])), "--force-rate", 50).rate == 50


def test_a_first_column_of_times_without_a_header(load, save):
    def rows(stamp):
        return save("".join(f"{stamp(t)},{x},{y}\n" for t, (x, y) in enumerate(VALUES)))

    assert_array_equal(load(rows(lambda t: 10 * t)).values, VALUES)
    assert_array_equal(load(rows(lambda t: 1.7e9 + t * t / 900)).values, VALUES)
    assert "--time-unit" in load(rows(lambda t: t * t)).notices[0]
    assert_array_equal(load(rows(lambda t: t * t), "--time-unit", "ms").values, VALUES)


def test_a_confidence_after_coordinates(load, save):
    path = save("nose_x,nose_y,nose_c,pen_x,pen_y,pen_p\n1,2,0.5,3,4,512\n2,3,1,4,5,0\n")
    assert load(path).names == ["nose_x", "nose_y", "pen_x", "pen_y", "pen_p"]


@pytest.mark.parametrize(("turn", "kind"), [(360, "degrees"), (2 * np.pi, "radians")])
def test_an_angle_without_a_unit_is_unwrapped(load, save, turn, kind):
    angle = np.linspace(0.1, 2.6, 50) * turn
    take = load(save("HeadRotY,yaw\n" + "".join(f"{a % turn},{a / turn % 1}\n" for a in angle)))
    assert take.kinds == [kind, "other"]
    assert_allclose(take.values[:, 0], angle)


def test_empty_rows(command, load, save):
    assert load(save("x,y\n,\n1,2\n\n3,4\n,\n")).frames == 2
    for content in ("x,y\n1,1\n,\n3,3\n", "x\n1\n\n3\n"):
        assert_array_equal(load(save(content), "--empty-rows", "gap").values[:, 0], [1, np.nan, 3])
        assert_array_equal(load(save(content), "--empty-rows", "skip").values[:, 0], [1, 3])
    for row in range(2**18 - 2, 2**18 + 3):  # around the end of the first piece that a thread reads
        path = save("x,y\n" + "1,2\n" * row + ",\n" + "1,2\n" * 9)
        assert f"line {row + 2}: this row is empty" in command.error("info", path)


def test_a_given_rate_must_fit(command, load, save):
    assert load(save(CLEAN), "--rate", 60).rate == 60
    assert "60 frames/s" in command.error("info", save(CLEAN), "--rate", 120)
    uneven = save(with_times("time_ms", [0, 16, 40, 41, 90]))
    assert "irregular" in command.error("info", uneven, "--rate", 60)


@pytest.mark.parametrize("note", ["a", '"a"', '"a\n1,2,3"'])
def test_a_large_table_is_the_same_on_threads(command, load, save, note):
    values = np.random.default_rng(1).normal(size=(60000, 2))
    rows = [f"{x!r},{y!r},{note}\n" for x, y in values.tolist()]
    rows[5] += "# comment\n\n"
    content = "x,y,what\n" + "".join(rows)
    assert_array_equal(load(save(content), "--threads", 3).values, values)
    line = content.count("\n") + 1
    assert f"line {line}, column 2" in command.error("info", save(content + "1,x,a\n"))


def test_keep_and_drop_both_count_in_the_file(load, save):
    path = save("a,b,c,d\n1,2,3,4\n5,6,7,8\n")
    assert load(path, "--keep", "2-4", "--drop", "3").names == ["b", "d"]


def test_channel_numbers_follow_the_names_of_the_first_take(command, save):
    x, y = np.random.default_rng(2).normal(size=(2, 100, 3)).cumsum(axis=1)

    def table(name, values, order):
        rows = [["a", "b", "c"], *values.tolist()]
        return save("".join(",".join(str(row[c]) for c in order) + "\n" for row in rows), name)

    def bps(x_order, y_order, *options):
        paths = table("x.csv", x, x_order), table("y.csv", y, y_order)
        settings = "--rate", 60, "--estimator", "additive", "--align", "none"
        return command.json("throughput", *paths, *settings, *options)["bps"]

    assert bps([0, 1, 2], [2, 1, 0], "--drop", 1) == bps([1, 2], [1, 2])


def test_convert_loses_nothing(command, save, tmp_path):
    path = save(CLEAN)
    assert "would replace" in command.error("convert", path, path)
    command.text("convert", path, tmp_path / "out.csv")
    assert command.text("convert", tmp_path / "out.csv") == command.text("convert", path)
    assert command.text("convert", "/dev/stdin", input=CLEAN) == command.text("convert", path)


@pytest.mark.parametrize(
    "name", ["a|1234567|b", "a;1234567;b", "a\n;1234567;b", "endheader", "PathFileType"]
)
def test_a_name_cannot_change_how_its_table_is_read(command, load, save, tmp_path, name):
    source = save(f'frame,"{name}",y\n0,1,2\n1,3,4\n')
    command.text("convert", source, tmp_path / "out.csv")
    for take in load(source), load(tmp_path / "out.csv"):
        assert take.names == [name, "y"]
        assert_array_equal(take.values, [[1, 2], [3, 4]])


def test_a_channel_named_like_a_confidence_survives_convert(command, load, save, tmp_path):
    source = save("time,pen_y,pen_p\n0,5,2\n1e-2,6,0.5\n2e-2,7,0.25\n")
    command.text("convert", source, tmp_path / "out.csv", "--trim", "1:")
    take = load(tmp_path / "out.csv")
    assert take.names == ["pen_y", "pen_p"]
    assert_array_equal(take.values, [[6, 0.5], [7, 0.25]])


def test_numbering_passes_over_names_that_the_file_has(load, save):
    assert load(save("x,x,x#2,x,x#2\n1,2,3,4,5\n")).names == ["x", "x#3", "x#2", "x#4", "x#2#2"]


TURNS = np.round([[0, np.sin(t / 9), 0, np.cos(t / 9)] for t in range(30)], 5)
VECTOR_ROWS = "".join(
    f"{t / 50},({x}, {y}),({', '.join(map(str, turn))}),{t % 3}\n"
    for t, ((x, y), turn) in enumerate(zip(VALUES, TURNS, strict=True))
)
VECTORS = "time,hand,rot,grip\n" + VECTOR_ROWS
SEMICOLON_VECTORS = re.sub(",(?! )", ";", VECTORS)
SAME_VECTORS = {
    "bare": VECTORS,
    "quoted": VECTORS.replace("(", '"(').replace(")", ')"'),
    "crlf and trailing commas": VECTORS.replace("\n", ",\r\n"),
    "semicolons": SEMICOLON_VECTORS,
    "decimal commas": SEMICOLON_VECTORS.replace(".", ","),
    "tabs": SEMICOLON_VECTORS.replace(";", "\t"),
    "spaces": SEMICOLON_VECTORS.replace(";", " "),
    "padded": SEMICOLON_VECTORS.replace(";", " , "),
    "tight": VECTORS.replace(", ", ","),
    "lists": VECTORS.replace("(", "[").replace(")", "]"),
    "titles and units": "Day 2\norigin,(0, 0)\ntime,hand,rot,grip\ns,m,-,-\n" + VECTOR_ROWS,
    "a heading for each part": "time,hand.x,hand.y,rot.x,rot.y,rot.z,rot.w,grip\n" + VECTOR_ROWS,
}


@pytest.mark.parametrize("variant", SAME_VECTORS)
def test_a_vector_in_one_cell_gives_a_channel_for_each_part(load, save, variant):
    take = load(save(SAME_VECTORS[variant]))
    assert take.names == ["hand.x", "hand.y", "rot.x", "rot.y", "rot.z", "rot.w", "grip"]
    assert (take.rate, take.kinds[2:6]) == (50, ["quaternion"] * 4)
    assert_array_equal(take.values, np.column_stack([VALUES, TURNS, np.arange(30) % 3]))


def test_vectors_that_are_missing_or_out_of_place(command, load, save):
    lost = load(save("a,b,c\n,(1, 2),3\n(4, 5),NA,6\n(7, NaN),(8, 9),1\n"))
    gap = np.nan
    assert_array_equal(lost.values, [[gap, gap, 1, 2, 3], [4, 5, gap, gap, 6], [7, gap, 8, 9, 1]])
    assert_array_equal(load(save("(1, 2, 3)\n(4, 5, 6)\n")).values, [[1, 2, 3], [4, 5, 6]])
    assert "line 4" in command.error("info", save("a,b\n(1, 2),3\n(4, 5),6\n(7, 8, 9),1\n"))
    noted = load(save(with_column("what", lambda t: '"(1, 2)"' if t == 9 else "rest")))
    assert_array_equal(noted.values, VALUES)


@pytest.mark.parametrize("mark", ["-3.697314E28", "-3.70E+28", "3.4028235e38"])
def test_a_trackers_mark_for_a_lost_value_is_a_gap(load, save, mark):
    rows = [[mark] * 5, [0.6, 0, 0.8, 0, 1], [0.6, 0, 0.8, 0, mark], [0.6, 0, 0.8, 0, -3e28]]
    take = load(save("q0,q1,q2,q3,x\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)))
    assert_array_equal(take.values[:, 4], [np.nan, 1, np.nan, -3e28])
    assert take.kinds[0] == "quaternion"
    assert "lost value" in take.notices[0]


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
@pytest.mark.parametrize(("lines", "end"), [(900, ""), (5000, "endheader\n")])
def test_a_long_preamble(load, save, delimiter, lines, end):
    take = load(save("a remark on the model\n" * lines + end + CLEAN.replace(",", delimiter)))
    assert (take.names, take.rate) == (["x", "y"], 60)
    assert_array_equal(take.values, VALUES)


def test_a_name_like_a_vector_reads_back(command, load, save):
    written = command.text("convert", save('x,"\'(1.5, 2.5)"\n1,\n'))
    assert load(save(written)).names == ["x", "(1.5, 2.5)"]


def test_a_barycentre_does_not_replace_one_of_its_takes(command, save):
    first, second = save(CLEAN, "a.csv"), save(SEMICOLONS, "b.csv")
    assert "would replace" in command.error("barycentre", first, second, "--output", second)
    assert second.read_text() == SEMICOLONS


def test_an_infinite_value_is_counted_as_a_gap(load, save):
    (channel,) = load(save("x\n1\nInf\n3\n")).channels
    assert (channel["missing"], channel["max"]) == (1, 3)
