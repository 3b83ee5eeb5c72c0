# shellcheck shell=bash
# What ./dev needs, and how it gets it. Expects $root to be the checkout.
# shellcheck disable=SC2034,SC2154

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    libdraco-dev libmeshoptimizer-dev nlohmann-json3-dev libtomlplusplus-dev libglm-dev
    libbullet-dev libenet-dev nettle-dev libfmt-dev libcli11-dev
    libsdl2-dev libepoxy-dev libimgui-dev libstb-dev libwebp-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri fonts-dejavu-core
    libgtest-dev libgmock-dev librapidcheck-dev libnanoflann-dev
)
test_packages=(git xvfb xauth xdotool mono-mcs mono-runtime chromium)
npm_packages=(cmake ninja-build ccache libglm-dev)
sanitize_packages=(clang libclang-rt-dev llvm)
lint_packages=(clang-format clang-tidy shellcheck git)

# The exit status of what is left out for want of a tool. CTest takes it for a skipped test.
skipped=77

fail() {
    printf 'dev: %s\n' "$1" >&2
    exit 2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

# install_packages PURPOSE PACKAGE...
install_packages() {
    local purpose=$1 installed package missing=() as_root=()
    shift
    if ! has dpkg-query || ! has apt-get; then
        [[ -f $root/build/build.ninja ]] ||
            echo "This is not Debian, so nothing is installed for you. You need your system's version of: $*"
        has cmake || fail "cmake is missing. Install CMake 3.25 or later, Ninja and the libraries above."
        return
    fi
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep --quiet --line-regexp --fixed-strings "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing these Debian packages, which are needed $purpose: ${missing[*]}"
    if ((EUID != 0)); then
        has sudo || fail "sudo is missing. As root, run: apt-get install ${missing[*]}"
        echo "That takes root, so sudo may ask for your password."
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || echo "The package lists could not all be updated; trying with those at hand."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" ||
        fail "the packages could not be installed. As root, run: apt-get install ${missing[*]}"
}

cmake_finds_jolt() {
    local probe status=0
    probe=$(mktemp -d)
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(probe CXX)' 'find_package(Jolt CONFIG REQUIRED)' \
        >"$probe/CMakeLists.txt"
    cmake -G Ninja -S "$probe" -B "$probe/build" >/dev/null 2>&1 || status=1
    rm -rf "$probe"
    return $status
}

# cached NAME: what the build folder has for a CMake variable.
cached() {
    [[ ! -f $root/build/CMakeCache.txt ]] || sed --quiet "s/^$1:[A-Z]*=//p" "$root/build/CMakeCache.txt"
}

# Prints the first of micromamba, mamba and conda that is on the PATH, or fails.
conda_tool() {
    command -v micromamba || command -v mamba || command -v conda
}

# from_conda_forge PREFIX OPTION_OR_PACKAGE...: leaves no folder if it fails.
from_conda_forge() {
    rm -rf "$1"
    "$(conda_tool)" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" && return
    rm -rf "$1"
    return 1
}

install_dotnet() {
    local prefix=$root/.deps/dotnet
    if has dotnet || [[ -x $prefix/lib/dotnet/dotnet ]]; then
        return
    fi
    echo "Fetching .NET, which Debian lacks, from conda-forge into $prefix"
    if ! conda_tool >/dev/null || ! from_conda_forge "$prefix" dotnet-sdk; then
        echo ".NET cannot be had, so the C# tests run on Mono alone."
    fi
}

# Sets $no_jolt to why Jolt cannot be had, or to nothing.
install_jolt() {
    local prefix=$root/.deps/jolt
    no_jolt=
    if [[ $(cached SPINNERET_JOLT) == ON && -f $(cached Jolt_DIR)/JoltConfig.cmake ]] || cmake_finds_jolt; then
        return
    fi
    if [[ $(uname -m) == x86_64 && -r /proc/cpuinfo ]] && ! grep --quiet --word-regexp avx2 /proc/cpuinfo; then
        no_jolt="conda-forge's build needs a processor with AVX2. Build Jolt 5.5 and add it to CMAKE_PREFIX_PATH."
        return
    fi
    [[ ! -f $prefix/lib/cmake/Jolt/JoltConfig.cmake ]] || return 0
    if conda_tool >/dev/null; then
        echo "Fetching Jolt Physics 5.5.0, which Debian lacks, from conda-forge into $prefix"
        # Without its dependencies, which would put a second C++ runtime in front of the system's.
        from_conda_forge "$prefix" --no-deps jolt-physics=5.5.0 ||
            no_jolt="$(basename "$(conda_tool)") could not fetch jolt-physics=5.5.0 from conda-forge."
        return
    fi
    no_jolt="it comes from conda-forge, and none of micromamba, mamba and conda is on the PATH.
Install one (https://mamba.readthedocs.io explains micromamba), or add your own Jolt 5.5 to CMAKE_PREFIX_PATH."
}
