#!/usr/bin/env bash
# Builds for Windows, and tests the library, the command and the wheel under Wine. Needs the build
# for Linux to compare with, which it makes, and micromamba, for a Python for Windows.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/cross/common.sh

python=$BUILD/cross/windows-python
require_micromamba "$python"
require_packages "${BUILD_PACKAGES[@]}"
build_project "$BUILD"
use_wine

# As a program made by MSVC would: its dialect, its kind of linker, and the import library alone.
check_msvc_caller() {
    local prefix=$work/prefix
    cmake --install "$work/tests" --prefix "$prefix" >/dev/null
    for language in c c++; do
        "$zig" clang --target=x86_64-pc-windows-msvc -x $language -Wall -Wextra -Werror -ffreestanding \
            -isystem "${zig%/*}/lib/include" -I"$prefix/include" -c tests/cross/msvc_caller.c \
            -o "$work/caller.obj"
        "$zig" lld-link /nodefaultlib /entry:start /subsystem:console "$work/caller.obj" \
            "$prefix/lib/infocap.lib" /out:"$prefix/bin/caller.exe"
        # It has no C runtime to end the process, so OpenBLAS's threads would keep that alive.
        OPENBLAS_NUM_THREADS=1 wine "$prefix/bin/caller.exe" || fail "The caller in $language failed"
    done
    require_packages llvm
    llvm-readobj --coff-exports "$prefix/bin/libinfocap.dll" | sed -n 's/^ *Name: //p' | sort |
        diff - <(public_functions)
    ! grep -rP '[^\x00-\x7F]' "$prefix/include" || fail "MSVC warns of headers that are not ASCII"
}

install_wheel() {
    if [ ! -d "$python" ]; then
        micromamba create -y -q -p "$python.new" --platform win-64 -c conda-forge python=3.12
        # NumPy 2 calls functions that Wine 8 lacks.
        pip install --quiet --no-compile --platform win_amd64 --python-version 3.12 \
            --only-binary :all: --target "$python.new/Lib/site-packages" 'numpy<2' scipy pandas \
            matplotlib pytest tqdm dtw-python distributed colorama tzdata pip
        rm "$python.new/DLLs/_wmi.pyd" # which would crash it too
        mv "$python.new" "$python"
    fi
    bindings/python/build_wheel.sh "$work" win_amd64 >"$work/wheel.log" 2>&1 ||
        fail "$(cat "$work/wheel.log")"
    wine "$python/python.exe" -m pip install --no-index --no-deps --force-reinstall \
        --no-warn-script-location "$work"/infocap-*-win_amd64.whl 2>&1 </dev/null | cat
}

# The wheel is made by Clang, and Rtools and MSYS2 have GCC.
for use_compiler in use_gcc use_platform; do
    $use_compiler win_amd64
    use_cmocka
    cross_build tests "${with_tests[@]}" -DCMAKE_CROSSCOMPILING_EMULATOR=wine
    (cd "$work/tests" && ctest --output-on-failure --parallel "$CORES")
done
check_msvc_caller
install_wheel

use_python test-python -r tests/requirements.txt
export INFOCAP_WINDOWS_BUILD=$work/tests INFOCAP_WINDOWS_PYTHON=$python
INFOCAP_BUILD=$BUILD python -m pytest -q tests/cross/test_windows_*.py

# Python for Windows cannot use every kind of descriptor that Wine is given, hence the pipes.
# Left out: Dask's cluster, which hangs under Wine; a test that calls Linux's nm; files whose NumPy
# code needs complex functions that Wine lacks; the command's equality to the last digit; and
# files with control characters in their names, which Windows forbids.
ignored=(--ignore=tests/python/test_py_{agreement,cutting,joint_stages,simulation,steadiness}.py)
INFOCAP_BUILD=$work/tests INFOCAP_TEST_INSTALLED=1 PYTHONUTF8=1 WINEPATH=$python/Scripts \
    wine "$python/python.exe" -m pytest -q -p no:cacheprovider tests/python "${ignored[@]}" \
    -k 'not dask and not are_the_exported_functions and not what_drives_a_terminal' \
    2>&1 </dev/null | tee "$work/python.log"
# After a crash, Wine's status can be 0.
grep -Eq '^[0-9]+ passed' "$work/python.log" || fail "The Python tests did not finish"
