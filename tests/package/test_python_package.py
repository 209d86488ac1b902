"""The package installs into fresh environments and does its main job outside the checkout."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JOB = """
import json, infocap
for take, name in zip(infocap.simulate(duration=4).takes, ["x.csv", "y.csv"]):
    take.write_csv(name)
bps = infocap.throughput(infocap.read("x.csv"), infocap.read("y.csv")).bps
mapped = {line.split()[-1] for line in open("/proc/self/maps")}
flags = set(open("/proc/cpuinfo").read().split())
level = "avx512" if "avx512vl" in flags else "avx2" if {"avx2", "fma"} <= flags else "baseline"
assert infocap.vector_level() == level
print(json.dumps({"bps": bps, "package": infocap.__file__, "mapped": sorted(mapped)}))
"""


def run(*words, cwd):
    unset = ("PYTHONPATH", "INFOCAP_LIBRARY", "LD_LIBRARY_PATH")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    return subprocess.check_output(list(map(str, words)), text=True, cwd=cwd, env=environment)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "bindings" / "python" / "build_wheel.sh", folder, cwd=folder)
    return folder


def install_and_use(requirement, folder, command):
    """Returns the files that the job had mapped."""
    programs = folder / "environment" / "bin"
    run(sys.executable, "-m", "venv", programs.parent, cwd=folder)
    run(programs / "pip", "install", "--quiet", "--no-cache-dir", requirement, cwd=folder)
    job = json.loads(run(programs / "python", "-c", JOB, cwd=folder))
    assert Path(job["package"]).is_relative_to(folder)
    assert str(Path(job["package"]).with_name("libinfocap.so")) in job["mapped"]
    words = ["throughput", folder / "x.csv", folder / "y.csv"]
    assert json.loads(run(programs / "infocap", *words, "--json", cwd=folder))["bps"] == job["bps"]
    assert job["bps"] == pytest.approx(command.json(*words)["bps"], rel=1e-9)
    return job["mapped"]


def test_the_wheel_needs_no_system_libraries(dist, tmp_path, command):
    (wheel,) = dist.glob("infocap-*-py3-none-manylinux_2_28_*.whl")
    mapped = install_and_use(wheel, tmp_path, command)
    algebra = [Path(file) for file in mapped if re.search("blas|lapack|fortran", file)]
    assert all(file.is_relative_to(tmp_path) for file in algebra)
    (openblas,) = [file for file in algebra if file.parent.name == "infocap"]
    for binary in (openblas, openblas.with_name("libinfocap.so"), openblas.with_name("infocap")):
        needs = run("readelf", "--dynamic", "--version-info", binary, cwd=tmp_path)
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs))) <= 28
        for name in re.findall(r"Shared library: \[(.*)\]", needs):
            assert re.match(r"(lib(c|m|dl|pthread|infocap|scipy_openblas)\.so|ld-linux)", name)
    (notice,) = tmp_path.rglob("infocap-*.dist-info/licenses/OpenBLAS/LICENSE.txt")
    assert "Name: LAPACK" in notice.read_text()


def test_the_sdist(dist, tmp_path, command):
    (sdist,) = dist.glob("infocap-*.tar.gz")
    install_and_use(sdist, tmp_path, command)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_git(tmp_path, command, monkeypatch):
    monkeypatch.setenv("SKBUILD_CMAKE_BUILD_TYPE", "None")  # quicker; the sdist is built as usual
    install_and_use(f"git+{ROOT.as_uri()}#subdirectory=bindings/python", tmp_path, command)
