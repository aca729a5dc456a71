#!/usr/bin/env bash
# Draws the pictures in the README and in docs/pictures.md.
set -euo pipefail
cd "$(dirname "$0")/.."

draw() { cargo run -q --release -- evolve -o "docs/images/$1" "${@:2}"; }

draw gun.gif --name gosper-glider-gun --trails
draw oscillator.gif --name pulsar --size 240
draw spaceship.gif --name copperhead --size 240
draw methuselah.gif --name r-pentomino --size 400 --hud
for theme in light dark colorblind phosphor; do
  draw "$theme.gif" --name koks-galaxy --size 160 --theme "$theme" --trails
done
draw teaching.gif --name koks-galaxy --size 160 --theme teaching
draw far.png --pattern '4096o!' --generations 1900 --size 400 --theme dark --hud
