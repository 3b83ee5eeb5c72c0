#!/usr/bin/env bash
# Runs clang-tidy on one source file, unless it has passed before with the same text, project headers and checks.
set -euo pipefail

passed=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/spinneret/tidy
mapfile -t inputs < <(c++ -x c++ -w -MM -MG -nostdinc -Iinclude -Isrc -Iapp -Itests -Iconformance "$1" | tr -s ' \\\n' '\n' | tail -n +2)
key=$(
    {
        clang-tidy --version | grep -i version
        cat .clang-tidy
        for input in "$1" "${inputs[@]}"; do
            [[ ! -f $input ]] || cat "$input"
        done
    } | sha256sum | cut -d ' ' -f 1
)
[[ ! -f $passed/$key ]] || exit 0

clang-tidy -p build --quiet "$1" 2>&1 | sed '/ warnings\{0,1\} generated\.$/d'
mkdir -p "$passed"
touch "$passed/$key"
