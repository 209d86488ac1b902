"""The C functions, as the headers declare them, and a valid argument for each parameter."""

import ctypes
import runpy
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCALARS = {"double": ctypes.c_double, "int32_t": ctypes.c_int32, "int64_t": ctypes.c_int64}
ENUMS, FUNCTIONS = {}, {}
for line in runpy.run_path(ROOT / "bindings/python/declare.py")["declarations"]().splitlines()[1:]:
    head, _, rest = line.replace("const ", "").partition(":")
    returns, name = head.split()
    items = [tuple(item.split()) for item in rest.split(",") if item]
    if returns == "enum":
        ENUMS[name] = len(items)
    else:
        FUNCTIONS[name] = (returns, {parameter: kind for kind, parameter in items})

HANDLES = {name.removesuffix("_free") for name in FUNCTIONS if name.endswith("_free")}
FRAMES, COUNT = 64, 6

# By parameter name. Other integers and enums are 1, other doubles 0.5, other arrays zeros.
USUAL = {
    "count": COUNT,
    "conditions": COUNT,
    "frames": FRAMES,
    "rows": FRAMES,
    "channels": 2,
    "columns": 2,
    "frame_stride": 2,
    "row_stride": 2,
    "steps": 3,
    "choices": 4,
    "rate": 100,
    "screen": 2000,
    "resamples": 100,
    "surrogates": 19,
    "distance": [100, 200, 400, 100, 200, 400],
    "width": [10, 10, 10, 30, 30, 30],
    "time": [0.61, 0.83, 0.94, 0.42, 0.58, 0.77],
    "target": [100, 200, 400, 100, 200, 400],
    "weights": [1] * COUNT,
    "success": [1] * COUNT,
    "lengths": [1] * COUNT,
    "lines": [1] * COUNT,
    "times": [t / 100 for t in range(FRAMES)],
    "patterns": ["1"] * COUNT,
    "pairs": [0, 1],
}

# By function, where it needs something else.
SPECIAL = {
    "align_arrays": {"x": USUAL["time"], "y": USUAL["width"], "x_frames": 3, "y_frames": 3},
    "aligner_choose_window": {"window": "slanted", "window_size": [3], "size_count": 1},
    "aligner_set_path": {"path": [0, 0, 1, 1, 2, 2]},
    "aligner_set_weights": {"count": 2},
    "aligner_set_window": {"size": 3},
    "compare": {"value": "W", "factor": "target_x", "person": "trial"},
    "context_set_memory_limit": {"bytes": 1 << 28},
    "context_set_vector_level": {"level": 0},
    "csv_quote": {"size": 64},
    "decoder_change_frozen": {"frozen": 0},
    "cuts_at_events": {"label": "name 0", "until": "name 5", "before": 0, "after": 0},
    "decoder_set_state": {"state": "from the report"},
    "design_check": {"trials": [9] * COUNT},
    "dwell_task_new_spatial": {"screen": [2000, 2000, 2000], "dimensions": 2},
    "dwell_task_set_state": {"state": "from the report"},
    "dwell_task_set_timing": {"timeout": 2},
    "estimator_new": {"kind": 2},
    "events_find_crossings": {"channel": "1"},
    "events_from_labels": {"column": "label"},
    "sequence_without_labels": {"column": "label"},
    "events_new": {"ends": [0.5] * COUNT, "duration": 0},
    "events_read": {"path": str(ROOT / "tests/cases/events.c3d")},
    "fit_settings_set_by": {"names": ["person"], "count": 1},
    "fit_settings_set_dwell": {"seconds": 0.1},
    "fit_settings_set_iso_min_trials": {"trials": 2},
    "fit_settings_set_min_conditions": {"conditions": 3},
    "fit_settings_set_qq_points": {"points": 10},
    "fit_settings_set_tolerance": {"tolerance": 0.01},
    "iso_settings_set_by": {"names": ["person"], "count": 1},
    "iso_settings_set_min_trials": {"trials": 2},
    "iso_settings_set_tolerance": {"tolerance": 0.01},
    "reader_choose_time_unit": {"unit": "ms"},
    "json_quote": {"size": 64},
    "reader_set_column": {"role": "person"},
    "reader_set_encoding": {"encoding": "UTF-8"},
    "reader_set_where": {"expression": "width > 0"},
    "printable": {"size": 64},
    "report_get": {"path": "frames"},
    "sequence_csv_lines": {"end": 9},
    "sequence_rename": {"old_names": ["name 0"], "new_names": ["other"], "count": 1},
    "sequence_select": {"channels": [1, 0], "count": 2},
    "sequence_with_units": {"units": ["mm"], "count": 1},
    "sequence_trim": {"end": 9},
    "simulator_set_duration": {"duration": 2},
    "simulator_set_mixing": {"mixing": 2},
    "simulator_set_spread": {"spread": 2},
    "report_csv_lines": {"name": "channels"},
    "report_write_csv": {"name": "channels", "path": "written.csv"},
    "prepared_new": {"index": 0},
    "study_measure_part": {"cells": None},
    "study_new": {"table": None, "paths": ["wave{trial}.csv"], "count": 1},
    "study_settings_set_rename": {"rules": ["a=c"], "count": 1},
    "study_settings_set_trim": {"range": "1:"},
    "study_share": {"outcomes": None},
    "table_add_numbers": {"count": 24},
    "table_add_texts": {"count": 24},
    "table_from_report": {"path": "channels"},
    "table_read": {"path": "log.csv"},
    "trials_add_outliers": {"name": "sd", "limit": 3, "before": 9, "removed": 2, "misses_kept": 1},
    "trials_check_subset": {"positions": [0, 1], "count": 2},
    "trials_choose_logs": {"files": ["log.csv"], "count": 1},
    "trials_drop_outliers": {"rules": ["first"], "count": 1},
    "trials_from_columns": {"paths": None},
    "trials_read": {"path": "log.csv", "paths": "paths.csv"},
    "trials_read_files": {
        "files": ["log.csv"],
        "count": 1,
        "paths": ["paths.csv"],
        "path_count": 1,
    },
    "trials_set_overshoots": {"covered": USUAL["distance"]},
    "trials_set_paths": {"samples": COUNT},
    "trials_write_csv": {"path": "written.csv", "paths": None},
    "sequence_read": {"path": "take.csv"},
}

FILES = {
    "take.csv": "time_s,a,b\n0,1,2\n0.01,3,5\n0.02,4,9\n",
    "log.csv": "trial,start_x,target_x,end_x,W,MT_s\n"
    + "".join(
        f"{t},0,{100 << t % 3},{(100 << t % 3) + t % 5},{10 + t % 2 * 20},{0.5 + t % 7 / 10}\n"
        for t in range(24)
    ),
    "part.csv": "set,family,rows,rate,name,channels\n0,0,0,0,wave1.csv,\n0,0,0,0,wave2.csv,\n",
    **{
        f"wave{take}.csv": "time_s,a\n"
        + "".join(f"{t / 20},{t**3 % 101 + (t + take) ** 5 % 89}\n" for t in range(2 * FRAMES))
        for take in (1, 2)
    },
    "people.csv": "person,fitts_a,fitts_b,shannon_a,shannon_b,welford_a,welford_b1,welford_b2,"
    + "shannon_welford_a,shannon_welford_b,k,k_se\n"
    + "".join(f"P{p}{f',{p}' * 11}\n" for p in (1, 2, 3)),
    "paths.csv": "trial,x\n1,0\n1,90\n1,200\n",
}

# What makes a handle, if it is not NOUN_new or NOUN_measure.
MAKERS = {
    "alignment": "align",
    "cuts": "cuts_find_cycles",
    "iso": "iso_throughput",
    "pointing": "pointing_analyze",
    "table": "table_read",
    "report": "sequence_report",
}
