"""The R package installs and does its main job outside the checkout, and passes R CMD check."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JOB = """
library(infocap, lib.loc = "library")
takes <- simulate_takes(duration = 4)$takes
takes <- lapply(Map(write_sequence, takes, c("x.csv", "y.csv")), read_sequence)
cat(sprintf("%.17g", throughput(takes[[1]], takes[[2]])$bps), readLines("/proc/self/maps"))
"""


def offline_profile(folder):
    """R CMD check and remotes ask CRAN for its index unless they are given another repository."""
    index = folder / "repository" / "src" / "contrib" / "PACKAGES"
    index.parent.mkdir(parents=True, exist_ok=True)
    index.write_text("")
    profile = folder / "profile.R"
    profile.write_text(f'options(repos = c(CRAN = "{index.parents[2].as_uri()}"))\n')
    return profile


def run(*words, cwd, **variables):
    """Runs a command that finds no installed libinfocap, unless the variables name one."""
    environment = {name: value for name, value in os.environ.items() if name != "R_LIBS"}
    environment |= {"PKG_CONFIG_LIBDIR": "", "PKG_CONFIG_PATH": "", **variables}
    environment["R_PROFILE_USER"] = str(offline_profile(cwd))
    line = list(map(str, words))
    done = subprocess.run(line, capture_output=True, text=True, cwd=cwd, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "unable to access index" not in done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tarball(tmp_path_factory, build):
    """Its vignettes run on the library that is built already."""
    folder = tmp_path_factory.mktemp("tarball")
    run("cmake", "--install", build, "--prefix", folder / "prefix", cwd=folder)
    (found,) = folder.rglob("infocap.pc")
    script = ROOT / "bindings" / "r" / "build_tarball.sh"
    run(script, folder, cwd=folder, PKG_CONFIG_PATH=str(found.parent))
    (path,) = folder.glob("infocap_*.tar.gz")
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "library").mkdir()
    return tmp_path


def use_package(folder, command):
    """Returns the copies of libinfocap that the job had mapped."""
    bps, *mapped = run("Rscript", "-e", JOB.strip().replace("\n", ";"), cwd=folder).split()
    expected = command.json("throughput", folder / "x.csv", folder / "y.csv")
    assert float(bps) == pytest.approx(expected["bps"], rel=1e-9)
    return {Path(word) for word in mapped if "/libinfocap.so" in word}


def test_the_tarball_builds_its_own_sources_and_passes_the_check(tarball, tmp_path, command):
    report = run("R", "CMD", "check", "--no-manual", tarball, cwd=tmp_path)
    assert "Status: OK" in report, report
    (tmp_path / "infocap.Rcheck").rename(tmp_path / "library")
    assert use_package(tmp_path, command) == set()


def test_the_tarball_uses_an_installed_library(tarball, folder, build, command):
    prefix = folder / "a prefix"
    run("cmake", "--install", build, "--prefix", prefix, cwd=folder)
    (found,) = prefix.rglob("infocap.pc")
    install = ("R", "CMD", "INSTALL", "--library=library", tarball)
    run(*install, cwd=folder, PKG_CONFIG_PATH=str(found.parent))
    assert len(use_package(folder, command)) == 1
    assert "a prefix" in run("ldd", folder / "library/infocap/libs/infocap.so", cwd=folder)


def test_remotes_installs_from_git(folder, command):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    install = f'remotes::install_git("{ROOT.as_uri()}", subdir = "bindings/r", lib = "library",'
    unoptimised = {"CMAKE_BUILD_TYPE": "None"}  # quicker; the tarball is built as usual
    run("Rscript", "-e", install + " dependencies = FALSE)", cwd=folder, **unoptimised)
    assert use_package(folder, command) == set()
