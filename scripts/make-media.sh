#!/usr/bin/env bash
# Makes the README's picture and clips again. Needs the program and ffmpeg: use ./dev media.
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

bytes=$(cat "$media"/*.png "$media"/*.gif | wc --bytes)
echo "The picture and the clips in $media are $bytes bytes together."
if ((bytes > most_bytes)); then
    echo "That is too much for a README: shorten or shrink the clips to $most_bytes bytes." >&2
    exit 1
fi
