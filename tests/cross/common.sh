# Sourced by the scripts of this folder, from the top of the checkout.
source cmake/setup.sh
source cmake/cross.sh

QUICKLY=(-DCMAKE_BUILD_TYPE=None -DINFOCAP_EXAMPLES=OFF -DCMAKE_C_FLAGS="-g0 -fno-sanitize=all")

fail() {
    echo "$*" >&2
    exit 1
}

# Fails early if there is nothing to make this environment with.
require_micromamba() {
    [ -d "$1" ] || command -v micromamba >/dev/null ||
        fail "micromamba is missing, and neither Debian nor PyPI has it. Install it, and run this again."
}

# Builds in a folder of $work, with warnings as errors: cross_build FOLDER CMAKE_OPTION...
cross_build() {
    local folder=$work/$1
    shift
    cmake -S . -B "$folder" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$work/toolchain.cmake" \
        -DINFOCAP_WERROR=ON "$@" >/dev/null
    cmake --build "$folder" --parallel "$CORES" >"$folder/build.log" &&
        ! grep -qi 'warning:' "$folder/build.log" || fail "$(grep -v '^\[' "$folder/build.log")"
    ln -sf "$openblas"/lib/*scipy_openblas.[sd]* "$folder"
}

# As use_platform, with Debian's GCC for Windows or musl, which is quicker to start than Zig.
use_gcc() {
    local platform=$1 system=Linux compiler=musl-gcc archiver=ar
    require_packages cmake ninja-build
    work=$BUILD/cross/$platform-gcc
    use_openblas "$platform"
    if [ "$platform" = win_amd64 ]; then
        require_packages gcc-mingw-w64-x86-64-win32
        # Unlike those of Rtools and MSYS2, this one must be told to use the Universal C Runtime.
        x86_64-w64-mingw32-gcc -dumpspecs | sed 's/-lmsvcrt/-lucrt/' >"$work/ucrt.specs"
        system=Windows archiver=x86_64-w64-mingw32-ar
        compiler="x86_64-w64-mingw32-gcc -D_UCRT -specs='$work/ucrt.specs'"
    else
        require_packages musl-tools
        ln -sf /lib/ld-musl-x86_64.so.1 "$work/libc.musl-x86_64.so.1" # as OpenBLAS calls it
        compiler+=" -Wl,-rpath-link,'$work'"
    fi
    write_toolchain $system x86_64 "$compiler" $archiver
}

# Builds CMocka in $work from Debian's source package, and sets the CMake options $with_tests. The
# machine's own list of sources is left as it is.
use_cmocka() {
    local source=$BUILD/cross/cmocka
    if [ ! -d "$source/src" ]; then
        local options=(-qq -o "Dir::Etc::SourceList=$source/sources.list" -o Dir::Etc::SourceParts=-
            -o "Dir::State::Lists=$source/lists" -o "Dir::Cache=$source"
            -o "APT::Sandbox::User=$(id -un)")
        require_packages libcmocka-dev xz-utils
        mkdir -p "$source/lists/partial"
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Identifier: Packages' 'Component: main' | sort -u >"$source/sources.list"
        apt-get "${options[@]}" update
        (cd "$source" && apt-get "${options[@]}" source --download-only cmocka &&
            tar -x --strip-components 1 -f cmocka_*.orig.tar.xz)
    fi
    if [ ! -e "$work/libcmocka.a" ]; then
        "$work/cc" -w -O1 -c -I"$source/include" -DHAVE_{INTTYPES,SIGNAL,STRINGS}_H \
            -DHAVE_{,V}SNPRINTF -include time.h "$source/src/cmocka.c" -o "$work/cmocka.o"
        "$work/ar" rcs "$work/libcmocka.a" "$work/cmocka.o"
    fi
    with_tests=(-DINFOCAP_TESTS=ON -DCMOCKA_LIBRARY="$work/libcmocka.a"
        -DCMOCKA_INCLUDE_DIR="$source/include")
}

# Installs Wine, with a Windows of its own in the build folder, which ends with the script.
use_wine() {
    require_packages wine wine64
    export WINEPREFIX=$BUILD/cross/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= # no installers, no menu entries
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k || true' EXIT
    wineserver -p &>/dev/null || true
    wine wineboot >"$WINEPREFIX.log" 2>&1 || fail "$(cat "$WINEPREFIX.log")"
    wine winecfg -v win10
}

# The functions of the public headers, one to a line.
public_functions() {
    cat include/infocap/*.h | tr '\n' ' ' | grep -oP ' INFOCAP_API [^;(#]*\binfocap_\w+(?=\()' |
        grep -oP '\w+$' | sort
}
