#!/usr/bin/env bash
# Cross-builds the C API as a Windows DLL, and runs the C example against it under Wine.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly root output=$root/build-windows/bin
# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"
cd "$root"

install_packages "to build for Windows and try the result" cmake ninja-build g++-mingw-w64-x86-64-posix wine wine64
has x86_64-w64-mingw32-g++-posix || fail "x86_64-w64-mingw32-g++-posix is missing. It is MinGW-w64's C++ compiler."

cmake --preset windows
cmake --build --preset windows --parallel "$(nproc)"
# As a user would build it: from the header and the DLL alone.
x86_64-w64-mingw32-gcc-posix -std=c99 -O2 -Wall -Wextra -Wpedantic -Werror -I include examples/c/*.c \
    "$output/spinneret_c.dll" -o "$output/example_c.exe"
echo "Built $output/spinneret_c.dll and example_c.exe."

has wine || fail "wine is missing, so the example was not run."
# A Wine folder of its own, which leaves ~/.wine alone and asks to download nothing.
export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
if ! wine "$output/example_c.exe"; then
    echo "The example failed under Wine, or Wine could not start it." >&2
    exit 1
fi
echo "The C example passed under Wine. Nothing was run on Windows itself."
