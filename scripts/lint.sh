#!/usr/bin/env bash
# Checks the named files, or all that git knows of. Needs build/compile_commands.json: use ./dev lint.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

files=("$@")
if ((${#files[@]} == 0)); then
    mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi

# A build without Jolt leaves out the sources that need its headers, and clang-tidy cannot parse those.
left_out() {
    grep --quiet '^SPINNERET_JOLT:.*=OFF' build/CMakeCache.txt &&
        ! grep --quiet --fixed-strings "/$1\"" build/compile_commands.json
}

code=() sources=() scripts=() has_js=
for file in "${files[@]}"; do
    case $file in
        *.cpp | *.c)
            code+=("$file")
            left_out "$file" || sources+=("$file")
            ;;
        *.hpp | *.h | *.cs) code+=("$file") ;;
        *.sh | dev | .ci/run) scripts+=("$file") ;;
        *.ts | *.js | *.mjs) has_js=yes ;;
    esac
done

if ((${#code[@]} > 0)); then
    echo "clang-format: ${#code[@]} files"
    clang-format --dry-run --Werror "${code[@]}"
fi
if ((${#scripts[@]} > 0)); then
    echo "shellcheck: ${#scripts[@]} files"
    shellcheck --external-sources "${scripts[@]}"
fi
if [[ -n $has_js ]]; then
    # With 77 it has said that its tools cannot be had.
    scripts/js.sh lint || (($? == 77))
fi
if ((${#sources[@]} > 0)); then
    echo "clang-tidy: ${#sources[@]} files"
    printf '%s\0' "${sources[@]}" | xargs --null --max-args 1 --max-procs "$(nproc)" scripts/tidy.sh
fi
