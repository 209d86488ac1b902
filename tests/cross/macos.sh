#!/usr/bin/env bash
# Builds the library, the command, the wheel and the C tests for both kinds of Mac, and checks what
# they export and load. Linux cannot run them. With --quick: the first two, for arm64 alone.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/cross/common.sh
require_packages llvm

expect() {
    [ "$2" = "$3" ] || fail "$1 is \"$2\", not \"$3\""
}

# check_pair LIBRARY COMMAND COMMAND_RPATH: as they are installed, with OpenBLAS beside the library.
check_pair() {
    local own=@rpath/${1##*/} blas=@rpath/libscipy_openblas.dylib file
    llvm-nm --extern-only --defined-only --just-symbol-name "$1" | sed 's/^_//' |
        grep -vx -e __dso_handle -e _mh_dylib_header | sort | diff - <(public_functions)
    expect "The install name" "$(macho "$1" --dylib-id)" "$own"
    expect "What the library loads" "$(macho "$1" --dylibs-used)" \
        "/usr/lib/libSystem.B.dylib /usr/lib/libiconv.2.dylib $own $blas"
    expect "What the command loads" "$(macho "$2" --dylibs-used)" "/usr/lib/libSystem.B.dylib $own"
    expect "OpenBLAS" "$(macho "${1%/*}/${blas#*/}" --dylib-id)" $blas
    expect "The library's search path" "$(macho "$1" --rpaths)" @loader_path
    expect "The command's search path" "$(macho "$2" --rpaths)" "$3"
    for file in "$1" "$2"; do
        llvm-objdump --macho --private-headers "$file" >"$work/headers"
        grep -q "^MH_MAGIC_64 *${processor^^} " "$work/headers" || fail "$file is not for $processor"
        grep -q 'minos 11.0' "$work/headers" || fail "$file is not for macOS 11"
        [ "$processor" = x86_64 ] || grep -q LC_CODE_SIGNATURE "$work/headers" ||
            fail "$file is not signed"
    done
}

macho() {
    llvm-objdump --macho "$2" "$1" | awk '!/:$/ { print $1 }' | LC_ALL=C sort | xargs
}

for processor in arm64 x86_64; do
    use_platform macosx_11_0_$processor
    rm -rf "$work/prefix" "$work/unpacked"
    with_tests=(-DINFOCAP_TESTS=OFF)
    [ "${1:-}" = --quick ] || use_cmocka
    cross_build quick "${QUICKLY[@]}" "${with_tests[@]}"
    cmake --install "$work/quick" --prefix "$work/prefix" >/dev/null
    check_pair "$work/prefix/lib/libinfocap.1.dylib" "$work/prefix/bin/infocap" @loader_path/../lib
    [ "${1:-}" != --quick ] || break

    bindings/python/build_wheel.sh "$work" macosx_11_0_$processor >"$work/wheel.log" 2>&1 &&
        ! grep -qi 'warning:' "$work/wheel.log" || fail "$(cat "$work/wheel.log")"
    python -m zipfile -e "$work"/infocap-*_$processor.whl "$work/unpacked"
    check_pair "$work"/unpacked/infocap/{libinfocap.dylib,infocap} @loader_path
    grep -q 'Name: LAPACK' "$work"/unpacked/*.dist-info/licenses/OpenBLAS/LICENSE.txt
    echo "The library, the command and the wheel for $processor are as they should be."
done
