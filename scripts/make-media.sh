#!/usr/bin/env bash
# Makes the README's picture and clips again. Needs the program and ffmpeg: use ./dev media.
# The close-up is made again only if a model is named for it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly program=build/bin/spinneret media=docs/media most_bytes=5000000

# clip NAME CAMERA. A camera that stands still keeps a GIF small.
clip() {
    "$program" run "$media/$1.json" --video "$media/$1.gif" --size 640x400 --camera "$2"
}

"$program" run levels/tour.json --ticks 1620 --screenshot "$media/tour.png" --size 1600x900 \
    --camera 11,14,5.2,-9,1.9,-6.8
clip weave 12,10,7,0,0,-0.5
clip claw 11,10.5,9.5,-1.5,1.2,-0.5
clip web 6.5,8,8.5,-0.8,0.8,-0.6

if (($# > 0)); then
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cp "$1" "$folder/guard.glb"
    sed 's/"role": "enemy"/&, "model": "guard.glb"/' "$media/close-up.json" >"$folder/close-up.json"
    "$program" run "$folder/close-up.json" --screenshot "$media/close-up.png" --size 1280x720 --camera 1.4,1.6,3,0,1.05,-0.9
fi

bytes=$(cat "$media"/*.png "$media"/*.gif | wc --bytes)
echo "The picture and the clips in $media are $bytes bytes together."
if ((bytes > most_bytes)); then
    echo "That is too much for a README: shorten or shrink the clips to $most_bytes bytes." >&2
    exit 1
fi
