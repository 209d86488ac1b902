#!/usr/bin/env bash
# Builds C tests for aarch64 and runs them under QEMU: tests/cross/aarch64.sh [TEST...]
# Without names, it runs those of the vector kernels.
# Needs Debian's mirrors, which carry arm64. The machine's own architectures are left as they are.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/setup.sh

tests=("$@")
[ $# -gt 0 ] || tests=(test_dtw test_joint_sets test_linalg test_prepare test_sequence)

work=$BUILD/aarch64
root=$work/root
libraries=$root/usr/lib/aarch64-linux-gnu

# Downloads arm64 packages, with all that they need, and unpacks them under $root.
unpack_packages() {
    local apt=$work/apt package
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$apt"
        -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$root/usr/lib"
    touch "$apt/status"
    ln -sfn usr/lib "$root/lib"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends "$@" >/dev/null
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    rm -r "$apt"
    touch "$root/complete"
}

require_packages cmake make gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
[ -e "$root/complete" ] ||
    unpack_packages libopenblas-pthread-dev liblapacke-dev libcmocka-dev

# Installing would have linked OpenBLAS into the usual folders.
search=$libraries/openblas-pthread:$libraries
cmake -S . -B "$work" -DINFOCAP_TESTS=ON -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_FIND_ROOT_PATH="$root" \
    -DCMAKE_LIBRARY_PATH="$libraries/openblas-pthread" \
    -DCMAKE_INCLUDE_PATH="$root/usr/include/aarch64-linux-gnu/openblas-pthread" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,'$search'" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-cpu;cortex-a72;-L;$root;-E;LD_LIBRARY_PATH=$search" \
    >/dev/null

jobs=$(getconf _NPROCESSORS_ONLN)
cmake --build "$work" --parallel "$jobs" --target "${tests[@]}" >/dev/null
cd "$work"
OPENBLAS_NUM_THREADS=1 ctest --output-on-failure --parallel "$jobs" \
    -R "^($(IFS='|' && echo "${tests[*]}"))$"
