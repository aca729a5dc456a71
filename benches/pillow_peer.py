"""The usual way to make a Life GIF in Python: NumPy rolls the grid, and Pillow encodes the frames.

usage: pillow_peer.py GRID_JSON FRAMES CELL_SIZE OUT
"""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image


def main(seed: Path, frame_count: int, cell_size: int, out: Path) -> None:
    grid = np.array(json.loads(seed.read_text())["grid"], dtype=np.uint8)
    frames = []
    for _ in range(frame_count):
        frame = Image.fromarray(grid.repeat(cell_size, axis=0).repeat(cell_size, axis=1))
        frame.putpalette([255, 255, 255, 27, 35, 48])
        frames.append(frame)
        block = sum(np.roll(grid, (dy, dx), axis=(0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        grid = ((block == 3) | ((block == 4) & (grid == 1))).astype(np.uint8)
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=80, loop=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]))
