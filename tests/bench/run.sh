#!/usr/bin/env bash
# Installs the peers into a scratch environment and runs benchmarks, best on an idle machine:
#   tests/bench/run.sh [NAME...] [-- ARGUMENT...]
# NAME stands for NAME.py or bench_NAME.c in this folder. docs/performance.md lists them.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/setup.sh

names=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    [ -f "tests/bench/$1.py" ] || [ -f "tests/bench/bench_$1.c" ] ||
        { echo "There is no benchmark '$1'; a benchmark's own arguments go after --." >&2 && exit 2; }
    names+=("$1")
    shift
done
[ ${#names[@]} -gt 0 ] || names=(aligner all_pairs long_takes)

require_packages "${BUILD_PACKAGES[@]}" libcmocka-dev
use_python bench-python -r tests/bench/requirements.txt
build_project "$BUILD" -DINFOCAP_TESTS=ON

# Debian does not package R's dtw, but conda-forge does.
if [ ! -d "$BUILD/bench-r" ] && command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$BUILD/bench-r" --channel conda-forge r-dtw ||
        echo "R's dtw cannot be installed here."
fi

if [[ " ${names[*]} " =~ \ (interfaces|bindings|pointing|study|cutting)\  ]]; then
    require_packages libblas3 liblapack3
    use_r_package
fi

export PYTHONPATH=$PWD/bindings/python/src:$PWD/tests INFOCAP_LIBRARY=$BUILD/libinfocap.so
grep -m 1 'model name' /proc/cpuinfo || true
for name in "${names[@]}"; do
    if [ -f "tests/bench/$name.py" ]; then
        python "tests/bench/$name.py" "${@:2}"
    else
        "$BUILD/bench_$name" "${@:2}"
    fi
done
