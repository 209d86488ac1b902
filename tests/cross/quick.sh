#!/usr/bin/env bash
# The quick form of windows.sh, musl.sh and macos.sh: builds the library and the command without
# optimisation, and compares the first two with the build for Linux.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/cross/common.sh

require_packages "${BUILD_PACKAGES[@]}" ninja-build gcc-mingw-w64-x86-64-win32 musl-tools llvm \
    wine wine64
[ -x "$BUILD/infocap" ] || build_project "$BUILD"
tests/cross/macos.sh --quick

use_gcc win_amd64
cross_build quick "${QUICKLY[@]}"
export INFOCAP_WINDOWS_BUILD=$work/quick
use_gcc musllinux_1_2_x86_64
cross_build quick "${QUICKLY[@]}"
export INFOCAP_MUSL_BUILD=$work/quick

use_wine
use_python test-python -r tests/requirements.txt
INFOCAP_BUILD=$BUILD python -m pytest -q tests/cross/test_{windows,musl}_command.py
