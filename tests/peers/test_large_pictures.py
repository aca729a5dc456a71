"""Large pictures stay within the limits of strict readers: stb_image for GIFs, and libxml2 for SVGs."""

import io
import json
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageSequence
from programs import evolve

GIFS = [
    dict(soup="1000x1000", width=1000, height=1000, generations=3, cell_size=1),
    dict(soup="400x400", width=400, height=400, rule="B2/S", generations=3, cell_size=4, trails="true"),
    dict(soup="3000x3000", generations=1, size=900),
]


@pytest.fixture(scope="module")
def stb_frames(tmp_path_factory):
    program = tmp_path_factory.mktemp("stb") / "stb_frames"
    subprocess.run(["g++", "-o", program, Path(__file__).with_name("stb_frames.cpp")], check=True)
    return program


@pytest.mark.parametrize("options", GIFS)
def test_stb_image_decodes_what_pillow_does(stb_frames, options):
    gif = evolve(format="gif", **options)
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    expected = b"".join(frame.convert("RGBA").tobytes() for frame in frames)
    decoded = subprocess.run([stb_frames], input=gif, capture_output=True)
    is_same = decoded.stdout == expected
    assert is_same, decoded.stderr


def test_libxml2_reads_an_svg_of_millions_of_cells(tmp_path):
    svg, seed = tmp_path / "soup.svg", dict(soup="3000x3000")
    evolve(output=svg, cell_size=1, view="0,0,3000,3000", **seed)
    assert svg.stat().st_size > 30_000_000
    read = subprocess.run(["xmllint", svg], capture_output=True, text=True)
    assert read.returncode == 0, read.stderr[:300]
    cells = sum(map(int, re.findall(r"h(\d+)v1", read.stdout)))
    assert cells == json.loads(evolve(include="none", **seed))["population"]
