#!/usr/bin/env bash
# Compiles the C# package and its tests, and runs them. Usage: run.sh LIBRARY_FOLDER OUTPUT_FOLDER
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly here root=$here/../../.. library=$1 output=$2
if ! command -v mcs >/dev/null || ! command -v mono >/dev/null; then
    echo "Skipped: needs Mono (mcs and mono)."
    exit 77
fi

mkdir -p "$output"
options=(-warn:4 -warnaserror -langversion:7.2 -optimize)
mcs "${options[@]}" -unsafe -target:library "-out:$output/Spinneret.dll" "$root"/bindings/csharp/Runtime/*.cs
mcs "${options[@]}" "-reference:$output/Spinneret.dll" "-out:$output/tests.exe" "$here"/*.cs \
    "$root"/examples/csharp/*.cs
cd "$output"
LD_LIBRARY_PATH=$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} mono tests.exe
