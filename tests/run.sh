#!/usr/bin/env bash
# Installs what is missing, builds the project and runs the tests: tests/run.sh [--all] OPTION...
# --all adds the ABI gates and the tests that install the packages. Other options go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/setup.sh

skipped=(--ignore tests/package --ignore tests/abi)
if [ "${1:-}" = --all ]; then
    shift
    skipped=()
    require_packages git r-cran-remotes r-cran-knitr r-cran-markdown abigail-tools gfortran
fi

require_packages "${BUILD_PACKAGES[@]}" libcmocka-dev locales
build_project "$BUILD" -DINFOCAP_TESTS=ON "$@"

# Results must not depend on the host's locale, so some tests run under a German one.
if [ "$(uname)" = Linux ] && command -v localedef >/dev/null; then
    mkdir -p "$BUILD/locales"
    [ -d "$BUILD/locales/de_DE.UTF-8" ] || localedef -i de_DE -f UTF-8 "$BUILD/locales/de_DE.UTF-8"
fi
(cd "$BUILD" && LOCPATH=$BUILD/locales ctest --output-on-failure --parallel "$CORES")

if [ "$(uname)" != Linux ]; then
    echo "The C tests passed. The others use Linux's tools and /proc, and are left out."
    exit
fi
require_packages r-cran-testthat r-cran-jsonlite r-cran-withr r-cran-generics
use_python test-python -r tests/requirements.txt
use_r_package
INFOCAP_BUILD=$BUILD python -m pytest -q -n "$CORES" --dist loadfile tests --ignore tests/cross \
    "${skipped[@]}"
INFOCAP_BUILD=$BUILD Rscript \
    -e 'testthat::test_local("bindings/r", load_package = "installed", reporter = "check")' \
    -e 'testthat::test_dir("tests/r", reporter = "check")'
