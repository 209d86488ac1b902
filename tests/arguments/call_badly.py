"""Calls each C function with NULL and extreme arguments: call_badly.py LIBRARY [FUNCTION...]

Run it in an empty folder. Each function gets a process of its own, so that a crash is named.
"""

import ctypes
import math
import mmap
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path

from valid import COUNT, ENUMS, FILES, FRAMES, FUNCTIONS, HANDLES, MAKERS, SCALARS, SPECIAL, USUAL

LIBRARY = ctypes.CDLL(sys.argv[1])
ARRAY_SIZE = 4 * FRAMES
HANG_SECONDS, PATIENCE_SECONDS = 120, 0.02
IMPOSSIBLE_COUNTS = [-1, -(2**63), 2**61, 2**63 - 1]
EXTREMES = {
    "int32_t": [-1, 0, -(2**31), 2**31 - 1],
    "int64_t": [*IMPOSSIBLE_COUNTS, 0, 2**31, 2**32 + 1],
    "double": [math.nan, math.inf, -math.inf, -1, 0, 1e300, 1e-300, 1e18],
}

# The pointers that may be NULL, by type and by parameter. NULL elsewhere must be refused.
OPTIONAL_SETTINGS = (
    "aligner*",
    "compare_settings*",
    "estimator*",
    "reader*",
    "fit_settings*",
    "iso_settings*",
    "study_settings*",
    "uncertainty_settings*",
)
OPTIONAL = {
    "aligner_choose_window": "window",
    "context_set_progress": "callback user",
    "cuts_at_events": "label until",
    "cuts_find_cycles": "example",
    "dwell_task_run": "cursors targets",
    "dwell_task_run_spatial": "cursors targets",
    "events_new": "ends labels",
    "fit_new": "weights",
    "fit_settings_set_contrasts": "factor",
    "iso_settings_set_contrasts": "factor",
    "reader_add_width": "pattern",
    "reader_set_encoding": "encoding",
    "reader_set_skeleton": "path",
    "report_json": "node",
    "sequence_annotate": "times kinds source format",
    "sequence_from_table": "skipped",
    "sequence_new": "names",
    "sequence_new_timed": "names",
    "sequence_rename": "used",
    "sequence_unwrap": "kinds",
    "trials_from_columns": "paths",
    "study_measure_part": "cells",
    "study_new": "table",
    "study_share": "outcomes",
    "trials_new": "success",
    "trials_read": "paths",
    "trials_set_overshoots": "covered",
    "trials_set_points": "end",
    "trials_write_csv": "paths",
}


def ctype(kind):
    return SCALARS.get(kind, ctypes.c_int if kind in ENUMS else ctypes.c_void_p)


def converted(kind, value):
    if isinstance(value, str):
        return ctypes.create_string_buffer(value.encode(), ARRAY_SIZE)
    if not isinstance(value, list):
        return value
    if kind == "char**":
        return (ctypes.c_char_p * ARRAY_SIZE)(*[text and text.encode() for text in value])
    return (ctype(kind[:-1]) * ARRAY_SIZE)(*value)


def call(name, *values):
    """Returns the function's value and the arguments as C saw them."""
    returns, parameters = FUNCTIONS[name]
    function = getattr(LIBRARY, "infocap_" + name)
    function.restype = ctypes.c_char_p if returns == "char*" else ctype(returns)
    function.argtypes = [ctype(kind) for kind in parameters.values()]
    passed = list(map(converted, parameters.values(), values))
    return function(*passed), dict(zip(parameters, passed, strict=True))


def is_changed_by(name, kind):
    return name.startswith((f"{kind[:-1]}_set_", f"{kind[:-1]}_add_", f"{kind[:-1]}_change_"))


class Caller:
    """Makes valid arguments. Handles that calls only read are made once."""

    def __init__(self):
        self.context = call("context_new", [])[1]["out"][0]
        self.handles = {}
        self.random = random.Random(1)
        self.deadline = math.inf
        self.callback = ctypes.CFUNCTYPE(None, ctypes.c_double, ctypes.c_void_p)(self.on_progress)
        self.takes = [self.make("sequence") for _ in range(COUNT)]
        circles = [wave(t / 2) for t in range(FRAMES) for wave in (math.sin, math.cos)]
        self.cyclic = self.succeed("sequence_new", values=circles)["out"][0]
        self.cycle = self.succeed("sequence_trim", sequence=self.cyclic, end=14)["out"][0]

    def on_progress(self, fraction, user):
        if time.monotonic() > self.deadline:
            call("context_cancel", self.context)

    def message(self):
        return call("context_message", self.context)[0].decode(errors="replace")

    def succeed(self, name, /, **given):
        status, passed = call(name, *self.arguments(name, **given).values())
        assert status == 0, f"valid.py needs arguments for {name}: {self.message()}"
        return passed

    def make(self, noun):
        makers = (MAKERS.get(noun), f"{noun}_new", f"{noun}_measure")
        handle = self.succeed(next(name for name in makers if name in FUNCTIONS))["out"][0]
        if noun == "trials":
            self.succeed("trials_set_points", trials=handle, end=[99, 203, 398, 104, 191, 407])
            self.succeed("trials_set_group", trials=handle, name="person", labels=["a"] * COUNT)
            self.succeed("trials_set_amplitude", trials=handle)
        if noun == "study":
            self.succeed("study_survey", study=handle)
        if noun == "dwell_task":
            self.succeed("dwell_task_set_timing", task=handle, dwell=0.01, timeout=0.02)
            self.succeed("dwell_task_run", task=handle)
        return handle

    def handle(self, name, noun):
        if noun == "trials" and not name.startswith("trials_"):
            name, noun = "", "log"
        if name in ("events_from_labels", "sequence_without_labels"):
            table = self.succeed("table_new")["out"][0]
            self.succeed("table_add_numbers", table=table, name="label", count=FRAMES)
            return table
        if name.endswith("_from_columns") and noun == "table":
            return self.succeed("table_read")["out"][0]
        if name == "study_measure_part" and noun == "table":
            return self.succeed("table_read", path="part.csv")["out"][0]
        if name == "fit_with_people" and noun == "table":
            return self.succeed("table_read", path="people.csv")["out"][0]
        if name == "fit_compare_people":
            return self.succeed("fit_with_people")["out"][0]
        if name.startswith("estimator_set_residual"):
            return self.succeed("estimator_new", kind=1)["out"][0]
        if noun in ("decoder", "dwell_task") or name.startswith(
            (f"{noun}_set", f"{noun}_add", f"{noun}_choose", f"{noun}_run")
        ):
            return self.make(noun)
        if noun not in self.handles:
            self.handles[noun] = (
                self.succeed("trials_read")["out"][0] if noun == "log" else self.make(noun)
            )
        return self.handles[noun]

    def usual(self, name, parameter, kind):
        noun = kind.rstrip("*")
        if parameter == "out":
            return [1]
        if noun in HANDLES and name == f"{noun}_free":
            return self.make(noun)
        if kind == "context*":
            return self.context
        if parameter in ("recording", "example", "query"):
            return self.cyclic if parameter == "recording" else self.cycle
        if kind == "sequence*":
            return self.takes[parameter == "y"]
        if kind == "sequence**":
            return self.takes
        if noun in HANDLES:
            return self.handle(name, noun) if kind == f"{noun}*" else [self.handle(name, noun)]
        if kind == "progress_fn":
            return ctypes.cast(self.callback, ctypes.c_void_p)
        if kind in ("char*", "void*"):
            return "text"
        if isinstance(USUAL.get(parameter), list) == kind.endswith("*") and parameter in USUAL:
            return USUAL[parameter]
        if parameter == "values":
            return [self.random.gauss(0, 1) for _ in range(2 * FRAMES)]
        if kind == "char**":
            return [f"name {i}" for i in range(COUNT)]
        return [0] * COUNT if kind.endswith("*") else 0.5 if kind == "double" else 1

    def arguments(self, name, /, **given):
        given = SPECIAL.get(name, {}) | given
        values = {
            parameter: given[parameter] if parameter in given else self.usual(name, parameter, kind)
            for parameter, kind in FUNCTIONS[name][1].items()
        }
        if "state" in given:
            handle = list(values.values())[1]
            report = call(name.replace("set_state", "report"), self.context, handle, [])[1]["out"]
            state = call("report_find", report[0], "state")[0]
            values["count"] = call("report_rows", state)[0]
            values["state"] = [call("report_number", state, i)[0] for i in range(values["count"])]
        return values

    def attempt(self, name, values):
        """A call may fail, but only with a message and no handle. A long one is cancelled."""
        call("context_set_progress", self.context, ctypes.cast(self.callback, ctypes.c_void_p), 0)
        call("context_set_memory_limit", self.context, 1 << 26)
        self.deadline = time.monotonic() + PATIENCE_SECONDS
        status, passed = call(name, *values.values())
        self.deadline = math.inf
        call("context_resume", self.context)
        if FUNCTIONS[name][0] != "status":
            return None, passed
        assert not status or not values.get("context") or self.message(), "there is no message"
        assert not status or not passed.get("out") or not passed["out"][0], "*out is not NULL"
        return status, passed

    def use(self, kind, handle):
        """Gives a handle that has accepted an odd value to every call that reads one."""
        for name, (returns, parameters) in FUNCTIONS.items():
            taker = next((p for p in parameters if parameters[p] == kind), None)
            if taker and returns == "status" and not is_changed_by(name, kind):
                self.attempt(name, self.arguments(name, **{taker: handle}))


def bad_values(name, parameter, kind, valid):
    """Pairs of a value and whether it must be refused."""
    kinds = FUNCTIONS[name][1].values()
    if kind in ENUMS:
        return [(value, True) for value in (-1, ENUMS[kind], 2**31 - 1)]
    is_room = parameter == "size" and name.endswith(("_quote", "printable"))
    if parameter.endswith("stride") or is_room:
        return [(0, False)]
    if kind == "int64_t" and any(k.endswith("**") or k[:-1] in SCALARS for k in list(kinds)[:-1]):
        # Only the caller knows how long an array is, unless no array could be so long.
        return [(0, False), *[(count, True) for count in IMPOSSIBLE_COUNTS]]
    if kind in EXTREMES:
        return [(value, value != value) for value in EXTREMES[kind]]
    optional = parameter in OPTIONAL.get(name, "").split()
    optional |= kind in OPTIONAL_SETTINGS and not is_changed_by(name, kind)
    values = [(None, not optional)]
    if isinstance(valid, list) and parameter != "out":
        items = EXTREMES.get(kind[:-1], [None])
        values += [([item, *valid[1:]], False) for item in items]
        values += [([item] * len(valid), False) for item in items]
    if kind == "char*":
        values += [("", False), ("%n%s" * 60, False)]
    return values


def try_function(caller, name, note):
    returns, parameters = FUNCTIONS[name]
    note("valid arguments")
    if returns == "status":
        caller.succeed(name)
    for parameter, kind in parameters.items():
        for value, refused in bad_values(name, parameter, kind, caller.arguments(name)[parameter]):
            note(f"{parameter} = {value!s:.40}")
            values = caller.arguments(name) | {parameter: value}
            status, passed = caller.attempt(name, values)
            assert status != 0 or not refused, "the call succeeded"
            if status == 0 and value is not None and not name.startswith("context_"):
                subject = "out" if "out" in parameters else list(parameters)[1]
                if subject == "out" and name.endswith(("_new", "_timed", "_spatial", "_annotate")):
                    caller.use(parameters["out"][:-1], passed["out"][0])
                elif is_changed_by(name, parameters[subject]):
                    caller.use(parameters[subject], values[subject])


def survives(caller, name):
    doing = mmap.mmap(-1, 100)
    if os.fork() == 0:
        signal.alarm(HANG_SECONDS)
        try:
            try_function(
                caller, name, lambda text: doing.__setitem__(slice(100), text.encode().ljust(100))
            )
        except Exception as error:
            print(*traceback.format_exception_only(error), end="", flush=True)
            os._exit(1)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    if status:
        print(f"infocap_{name} with {doing[:].decode().strip()}: exit {status}", flush=True)
    return status == 0


if __name__ == "__main__":
    for file, text in FILES.items():
        Path(file).write_text(text)
    caller = Caller()
    sys.exit(not all([survives(caller, name) for name in sys.argv[2:] or FUNCTIONS]))
