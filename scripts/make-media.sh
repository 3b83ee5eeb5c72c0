#!/usr/bin/env bash
# Makes the README's clips again. Needs the program and ffmpeg: use ./dev media.
# The close-up is made again only if a model is named for it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly program=build/bin/spinneret media=docs/media most_bytes=5000000

# clip SCENE CAMERA [OPTION...]. A camera that stands still keeps a GIF small.
clip() {
    "$program" run "$1" --video "$media/$(basename "$1" .json).gif" --size 560x350 --camera "${@:2}"
}

clip "$media/weave.json" 12,10,7,0,0,-0.5
clip "$media/claw.json" 11,10.5,9.5,-1.5,1.2,-0.5
clip "$media/web.json" 6.5,8,8.5,-0.8,0.8,-0.6
clip levels/workshop.json 19,15,19,0,-1,4 --ticks 860
clip levels/rooftops.json 3,7,1,-0.5,1.5,-30 --ticks 520
clip levels/watch.json 7,8.5,9,0.5,0,-5.5 --ticks 560

if (($# > 0)); then
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cp "$1" "$folder/guard.glb"
    sed 's/"role": "enemy"/&, "model": "guard.glb"/' "$media/close-up.json" >"$folder/close-up.json"
    "$program" run "$folder/close-up.json" --screenshot "$media/close-up.png" --size 1280x720 --camera 1.4,1.6,3,0,1.05,-0.9
fi

bytes=$(cat "$media"/*.png "$media"/*.gif | wc --bytes)
echo "The close-up and the clips in $media are $bytes bytes together."
if ((bytes > most_bytes)); then
    echo "That is too much for a README: shorten or shrink the clips to $most_bytes bytes." >&2
    exit 1
fi
