"""Each frame of a GIF, decoded by Pillow, shows the JSON state of its generation."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageSequence
from programs import evolve

RUNS = [
    dict(soup="64x48", width=64, height=48, generations=60, cell_size=1),
    dict(soup="256x256", width=256, height=256, generations=25, cell_size=2),
    dict(soup="20x20", view="-13,-9,50,41", generations=500, step=9, cell_size=8),
    dict(pattern="2o$2o!", width=6, height=5, topology="box", generations=3, cell_size=5),
    dict(pattern="6bo$2o$bo3b3o!", view="-10,-10,30,30", generations=133, cell_size=3, grid_lines="true"),
    dict(soup="500x400", width=500, height=400, rule="B1357/S1357", generations=3, cell_size=1),
]


@pytest.mark.parametrize("options", RUNS)
def test_frames_equal_states(options):
    gif = Image.open(io.BytesIO(evolve(format="gif", live_color="ff0000", **options)))
    states = [json.loads(line) for line in evolve(format="ndjson", include="grid", **options).splitlines()]
    size = options["cell_size"]
    assert gif.n_frames == len(states)
    for frame, state in zip(ImageSequence.Iterator(gif), states, strict=True):
        live = (np.array(frame.convert("RGB")) == (255, 0, 0)).all(axis=2)
        for offset in {0, size // 2}:
            assert np.array_equal(live[offset::size, offset::size], state["grid"]), state["generation"]
