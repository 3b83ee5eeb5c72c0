#!/usr/bin/env bash
# Compiles the C# package and its tests, and runs them. Usage: run.sh mono|dotnet LIBRARY_FOLDER OUTPUT_FOLDER
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly here root=$here/../../.. runtime=$1 library=$2 output=$3

need() {
    if ! command -v "$1" >/dev/null; then
        echo "Skipped: needs $1."
        exit 77
    fi
}

on_mono() {
    need mcs
    need mono
    local options=(-warn:4 -warnaserror -langversion:7.2 -optimize)
    mcs "${options[@]}" -unsafe -target:library -out:Spinneret.dll "$root"/bindings/csharp/Runtime/*.cs
    mcs "${options[@]}" -reference:Spinneret.dll -out:tests.exe "$here"/*.cs "$root"/examples/csharp/*.cs
    mono tests.exe
}

on_dotnet() {
    PATH=$PATH:$root/.deps/dotnet/lib/dotnet
    need dotnet
    export DOTNET_CLI_HOME=$output DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
    dotnet build "$here/Tests.csproj" --configuration Release --artifacts-path . --output bin --disable-build-servers
    dotnet bin/Tests.dll
}

mkdir -p "$output"
cd "$output"
export LD_LIBRARY_PATH=$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
"on_$runtime"
