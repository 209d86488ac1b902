"""The package declares what the headers declare, and reaches all of it."""

import ast
import json
import pickle
import re
import runpy
import subprocess
import typing

import infocap
import numpy as np
import pytest
from infocap import _errors
from infocap._call import call
from infocap._library import ENUMS, SIGNATURES, lib
from infocap._settings import new_settings, setters

CONFIGURED = ["aligner", "estimator", "fit_settings", "iso_settings", "reader", "simulator"]
CONFIGURED += ["compare_settings", "study_settings", "trials", "uncertainty_settings"]

# C conveniences for which Python has the report's field, or a way of its own.
GETTERS = {
    "cuts_count": len,
    "cuts_left_out": lambda r: r.left_out,
    "fit_k": lambda r: r.shannon_welford.k,
    "fit_p": lambda r: r.f_test.p,
    "interval_bps": lambda r: r.bps,
    "interval_high": lambda r: r.high,
    "interval_low": lambda r: r.low,
    "iso_bps": lambda r: r.bps,
    "pairwise_takes": lambda r: len(r.takes),
    "pointing_sets": lambda r: len(r.sets),
    "repeats_bits": lambda r: r.bits,
    "repeats_bps": lambda r: r.bps,
    "repeats_high": lambda r: r.high,
    "repeats_low": lambda r: r.low,
    "repeats_p": lambda r: r.p,
    "surrogate_test_bps": lambda r: r.bps,
    "surrogate_test_p": lambda r: r.p,
    "throughput_too_short": lambda r: r.too_short,
}
INDEXED_GETTERS = {
    "cuts_start": ((1,), lambda r: r.start[1]),
    "cuts_stop": ((1,), lambda r: r.stop[1]),
    "fit_adj_r2": ((1,), lambda r: r.shannon.adj_r2),
    "fit_coefficient": ((2, 2), lambda r: r.welford.b2),
    "pairwise_bps": ((2, 1), lambda r: r.bps[2, 1]),
    "pointing_passed": ((1,), lambda r: r.sets[1].passed),
}
OTHERWISE = {
    "aligner_set_window": "aligner_choose_window",
    "context_resume": "a cancelled context is dropped",
    "csv_quote": "write_csv applies it",
    "cuts_take": ".takes",
    "decoder_new": "decoder_new_spatial in one dimension",
    "dwell_task_cursor": "dwell_task_cursor_along",
    "dwell_task_new": "dwell_task_new_spatial in one dimension",
    "dwell_task_run": "dwell_task_run_spatial in one dimension",
    "dwell_task_target": "dwell_task_target_along",
    "format_name": "formats go by name",
    "json_quote": "json.dumps",
    "pointing_fit": "sets[i].fit",
    "trials_choose_logs": "read_trials chooses",
    "trials_read": "trials_read_files of one file",
    "report_csv_lines": "to_frame().to_csv",
    "report_write_csv": "to_frame().to_csv",
    "report_find": "attributes",
    "report_get": "a mistyped attribute raises, and an absent value is None",
    "report_json": "json.dumps(to_dict())",
    "sequence_csv_lines": "write_csv, or to_frame().to_csv",
    "simulator_exact_bps": "simulate().bps",
    "study_file": "only the command guards its inputs",
    "table_from_report": "a result's table is a table",
    "throughput_alignment": ".alignment",
    "version_number": "__version__",
}


@pytest.fixture(scope="module")
def results(takes, trials):
    x, y = takes[:2]
    fit = infocap.fit_pointing(trials, by=[])
    return {
        "alignment": infocap.align(x, y),
        "bit_rate": infocap.trials_bit_rate(trials, 8),
        "comparison": infocap.compare_fits(fit, fit, steps=3),
        "cuts": infocap.find_cycles(np.sin(np.arange(300) / 8)),
        "design": infocap.check_design([2, 4, 8, 16], [1, 2, 2, 1], 30, 0.1, 0.2),
        "events": infocap.find_crossings(x, "1", 0),
        "fit": fit,
        "interval": infocap.confidence_interval(x, y, "additive"),
        "iso": infocap.iso_throughput(trials, by=[]),
        "pairwise": infocap.pairwise(takes, "additive"),
        "paths": infocap.path_measures(trials),
        "pointing": infocap.analyze_pointing(trials),
        "prediction": fit.predict(8, 2),
        "repeats": infocap.summarize_repeats(takes, test=True, surrogates=19),
        "simulation": infocap.simulate(duration=1),
        "surrogate_test": infocap.surrogate_test(x, y, "additive", "dtw", surrogates=19),
        "throughput": infocap.throughput(x, y, "joint"),
        "trials": trials,
    }


def test_declarations_match_the_headers(root):
    script = runpy.run_path(str(root / "bindings" / "python" / "declare.py"))
    current = script["DECLARATIONS"].read_text(encoding="utf-8")
    assert current == script["declarations"](), "run bindings/python/declare.py"


def test_declarations_are_the_exported_functions(build):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", build / "libinfocap.so"])
    assert set(re.findall(r" T infocap_(\w+)", symbols.decode())) == set(SIGNATURES)


def test_every_type_is_one_that_ctypes_is_told_of():
    handles = {name.removesuffix("_free") for name in SIGNATURES if name.endswith("_free")}
    values = {"void", "double", "int32_t", "int64_t", "progress_fn", *ENUMS}
    for name, signature in SIGNATURES.items():
        for kind in [signature.returns, *(parameter.kind for parameter in signature.parameters)]:
            target = kind.removeprefix("const ").rstrip("*")
            assert kind in values or (kind != target and target in values | handles | {"char"}), (
                name
            )


def test_every_function_is_reachable(root):
    named = set()
    for file in (root / "bindings" / "python" / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "lib":
                named.add(node.attr)
            if isinstance(node, ast.Call):
                named |= {each.value for each in node.args[:1] if isinstance(each, ast.Constant)}
    made = {f"{noun}_new" for noun in CONFIGURED if noun in named}
    options = {f"{noun}_set_{option}" for noun in CONFIGURED for option in setters(noun)}
    generic = {name for name in SIGNATURES if name.endswith(("_free", "_report", "_set_state"))}
    reached = named | made | options | generic | {*GETTERS, *INDEXED_GETTERS, *OTHERWISE}
    assert set(SIGNATURES) - reached == set()
    assert {*GETTERS, *INDEXED_GETTERS, *OTHERWISE} <= set(SIGNATURES)


@pytest.mark.parametrize("name", [*GETTERS, *INDEXED_GETTERS])
def test_getters_equal_the_fields(results, name):
    arguments, field = INDEXED_GETTERS.get(name) or ((), GETTERS[name])
    result = results[SIGNATURES[name].parameters[0].kind[len("const ") : -1]]
    assert getattr(lib, name)(result._handle, *arguments) == field(result)


def test_the_simulation_has_the_exact_rate():
    exact = np.zeros(1)
    call("simulator_exact_bps", new_settings("simulator", {"sources": 2}), exact)
    assert infocap.simulate(0, sources=2).bps == exact[0]


def test_every_status_has_an_error():
    assert {"ok", *_errors.BY_STATUS} == set(ENUMS["status"])


def check_annotations(value):
    if isinstance(value, infocap.Record):
        for name in typing.get_type_hints(type(value)):
            if not name.startswith("_"):
                check_annotations(getattr(value, name))
    elif isinstance(value, list | infocap.Table) and len(value):
        check_annotations(value[0])


def test_annotated_fields_exist(results):
    for result in results.values():
        check_annotations(result)
    assert type(results["pointing"].sets[0].fit.shannon) is infocap.LineModel
    assert type(results["throughput"].alignment) is infocap.Alignment


def test_results_pickle_print_and_export(results):
    for result in results.values():
        copy = pickle.loads(pickle.dumps(result))
        assert type(copy) is type(result)
        assert json.dumps(copy.to_dict()) == json.dumps(result.to_dict())
        assert repr(copy) == repr(result)
        assert repr(result).startswith(type(result).__name__ + "\n")
        assert len(repr(result).splitlines()) < 40
        assert len(copy.to_frame()) > 0 and copy.to_frame().equals(result.to_frame())
        assert result.version == infocap.__version__


def test_the_package_has_the_version_of_the_library(root):
    project = (root / "bindings" / "python" / "pyproject.toml").read_text(encoding="utf-8")
    assert f'\nversion = "{infocap.__version__}"\n' in project


def test_the_manual_names_every_function(root):
    manual = (root / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in infocap.__all__ if name.islower() and name not in manual] == []


def test_the_documented_fields_are_typed():
    documented = {
        infocap.ShannonWelfordModel: "a b k k_low k_high r2 adj_r2",
        infocap.WelfordModel: "a b1 b2",
        infocap.Throughput: "bps bits frames terms profile alignment settings version",
        infocap.DesignCheck: "identifiable interval_width",
    }
    for result, fields in documented.items():
        assert set(fields.split()) <= set(typing.get_type_hints(result))


def test_printing_shows_the_main_figures(results):
    assert f"{results['fit'].shannon_welford.k:.6g}" in repr(results["fit"])
    assert f"{round(results['pairwise'].bps[3, 1], 1):g}" in repr(results["pairwise"])
