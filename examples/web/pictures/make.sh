#!/usr/bin/env bash
# Draws the gallery's pictures again. It needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")"
shot=$(mktemp --suffix .png)
trap 'rm -f "$shot"' EXIT

while read -r name width flags; do
	DISPLAY= go run "../../$name" -backend cpu -screenshot "$shot" $flags
	convert "$shot" -resize "$width" -strip -quality 80 "$name.jpg"
done <<'END'
fire 960 -frames 120
gas 640 -frames 270
smoke 640 -frames 120
shooter 640 -frames 180
platformer 640 -frames 130
rain 640 -frames 120
explosions 640 -frames 120
fireworks 960 -frames 200
rocket 640 -frames 150
life 640 -frames 300
END
convert ../../../docs/images/editor.png -resize 960 -strip -quality 80 editor.jpg
