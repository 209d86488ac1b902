#!/usr/bin/env bash
# Runs the wheel for Linux on the oldest glibc and Python that it claims, which micromamba fetches,
# and compares it with the usual build.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/cross/common.sh

python=$BUILD/cross/oldest-python
require_micromamba "$python"
require_packages "${BUILD_PACKAGES[@]}"
build_project "$BUILD"
[ -d "$python" ] || micromamba create -y -q -p "$python" -c conda-forge python=3.10 pip \
    libstdcxx sysroot_linux-64=2.28

bindings/python/build_wheel.sh "$python/dist" >"$python.log" 2>&1 || fail "$(cat "$python.log")"
"$python/bin/python" -m pip install --quiet --force-reinstall --no-warn-script-location \
    "$python"/dist/infocap-*.whl

use_python test-python -r tests/requirements.txt
INFOCAP_BUILD=$BUILD INFOCAP_OLDEST_PYTHON=$python python -m pytest -q tests/cross/test_glibc_wheel.py
