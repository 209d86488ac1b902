# Sourced by the project's scripts, from the top of the checkout, to install what they need.

BUILD_PACKAGES=(build-essential cmake libopenblas-dev liblapacke-dev)
BUILD=${INFOCAP_BUILD:-$PWD/build}
CORES=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# What Homebrew (1) and MSYS2 (2) call a Debian package: equivalent PACKAGE 1|2. A dash stands for
# none, and @ for the prefix of MSYS2's environment.
equivalent() {
    local names
    case $1 in
    build-essential) names="- @cc" ;;
    ninja-build) names="ninja @ninja" ;;
    libopenblas-dev) names="openblas @openblas" ;;
    libcmocka-dev) names="cmocka @cmocka" ;;
    cmake) names="cmake @cmake" ;;
    *) names="- -" ;;
    esac
    cut -d ' ' -f "$2" <<<"${names/@/${MINGW_PACKAGE_PREFIX:-}-}" | sed '/^-$/d'
}

# Scripts may run side by side, and take turns to install into a folder: in_turn FOLDER COMMAND...
in_turn() {
    {
        flock 9
        "${@:2}" 9<&-
    } 9<"$1"
}

install_with_apt() {
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the missing ones among the named Debian packages, or their equivalents.
require_packages() {
    local package name
    if [ -n "${MINGW_PACKAGE_PREFIX:-}" ]; then
        for package in "$@" ninja-build; do
            name=$(equivalent "$package" 2)
            [ -z "$name" ] || pacman -T "$name" >/dev/null || pacman -S --noconfirm "$name" >&2
        done
    elif [ "$(uname)" = Darwin ] && command -v brew >/dev/null; then
        for package in "$@"; do
            name=$(equivalent "$package" 1)
            [ -z "$name" ] || brew list "$name" &>/dev/null || brew install "$name" >&2
        done
    elif command -v apt-get >/dev/null; then
        in_turn /var/lib/dpkg install_with_apt "$@"
    else
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
    fi
}

install_with_pip() {
    [ -x "$1/bin/pip" ] || python3 -m venv "$1"
    "$1/bin/pip" install --quiet "${@:2}"
}

# Activates a Python environment in the build folder: use_python NAME PIP_ARGUMENT...
use_python() {
    local environment=$BUILD/$1
    shift
    require_packages python3 python3-venv ca-certificates
    mkdir -p "$environment"
    in_turn "$environment" install_with_pip "$environment" "$@"
    export PATH=$environment/bin:$PATH
}

# Configures and builds: build_project FOLDER CMAKE_OPTION...
build_project() {
    local folder=$1
    shift
    cmake -S . -B "$folder" "$@" >/dev/null || return
    cmake --build "$folder" --parallel "$CORES" >/dev/null
}

# Installs the R package into $BUILD/r or the named folder, linked to the library of $BUILD. The
# copy in its source/ keeps the files that the installation generates.
use_r_package() {
    require_packages r-base-core pkg-config
    local folder=${1:-$BUILD/r}
    rm -rf "$folder/source"
    mkdir -p "$folder/library"
    cp -R bindings/r "$folder/source"
    cmake --install "$BUILD" --prefix "$folder/prefix" >/dev/null
    PKG_CONFIG_PATH=$(dirname "$(find "$folder/prefix" -name infocap.pc)") \
        R CMD INSTALL --library="$folder/library" "$folder/source" >"$folder/install.log" 2>&1 ||
        { cat "$folder/install.log" >&2 && return 1; }
    export R_LIBS=$folder/library${R_LIBS:+:$R_LIBS}
}
