#!/usr/bin/env bash
# Fuzzes each named reader, or all, for so many seconds. Needs build-sanitize/bin/spinneret_fuzz: use ./dev fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

seconds=${1:-300}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "dev: fuzz takes a number of seconds for each reader, not '$seconds'." >&2
    exit 2
fi
readers=("${@:2}")
((${#readers[@]} > 0)) || readers=(scene gltf tuning blueprint recording save packet)

status=0
for reader in "${readers[@]}"; do
    if [[ ! $reader =~ ^(scene|gltf|tuning|blueprint|recording|save|packet)$ ]]; then
        echo "dev: there is no reader '$reader'. They are scene, gltf, tuning, blueprint, recording, save and packet." >&2
        exit 2
    fi
    folder=build-sanitize/fuzz/$reader
    mkdir -p "$folder/corpus"
    if SPINNERET_FUZZ=$reader build-sanitize/bin/spinneret_fuzz "$folder/corpus" \
        -max_total_time="$seconds" -timeout=30 -artifact_prefix="$folder/" >"$folder/log" 2>&1; then
        echo "$reader: $(tail -n 1 "$folder/log")"
    else
        grep --invert-match '^#[0-9]' "$folder/log" | tail -n 40
        echo "$reader: a fault. Its input and the log are in $folder"
        status=1
    fi
done
exit $status
