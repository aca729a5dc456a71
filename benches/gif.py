#!/usr/bin/env python3
"""Compares our GIFs with NumPy and Pillow for speed, and with gifsicle for size. Needs all three."""

import http.client
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import CACHE, LIFECAST, ONE_CORE, ROUNDS, compare, heading, row
from server import serve

FRAMES = 500
SCENES = {
    "A soup on a 256x256 torus": ("soup=256x256&width=256&height=256", 2),
    "The R-pentomino on a 64x64 torus": ("name=r-pentomino&width=64&height=64", 8),
}
HISTORY_SCENES = {
    **SCENES,
    "A soup on a 1024x1024 torus": ("soup=1024x1024&width=1024&height=1024", 1),
    "Gosper's gun": ("name=gosper-glider-gun", 8),
}


def first_frame_share(query: str) -> float:
    """The time until the first frame has arrived, as a share of the time for 5,000."""
    shares = []
    with serve() as server:
        for attempt in range(ROUNDS):
            connection = http.client.HTTPConnection("127.0.0.1", server.port)
            connection.request("GET", f"/v1/evolve.gif?{query}&generations=0")
            # A file of one frame ends with one byte more than that frame.
            first_frame_bytes = len(connection.getresponse().read()) - 1
            start = time.perf_counter()
            connection.request("GET", f"/v1/evolve.gif?{query}&generations=4999&delay_ms={20 + attempt}")
            response = connection.getresponse()
            response.read(first_frame_bytes)
            first = time.perf_counter() - start
            response.read()
            shares.append(first / (time.perf_counter() - start))
    return statistics.median(shares)


def compare_history_colors() -> None:
    """Divides the time of a GIF with each `color_by` by that of the plain GIF, at step 1."""
    modes = ["age", "heat", "envelope"]
    heading("500 frames", *(f"`{mode}`" for mode in modes))
    for name, (scene, cell_size) in HISTORY_SCENES.items():
        flags = (f"--{pair}" for pair in f"{scene}&cell-size={cell_size}&generations={FRAMES - 1}".split("&"))
        plain = [LIFECAST, "evolve", *flags, "--format", "gif"]
        times = compare({mode: [*plain, "--color-by", mode] for mode in ["state", *modes]})
        row(name, *(f"{times[mode].seconds / times['state'].seconds:.2f}" for mode in modes))


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    seed, peer = CACHE / "grid.json", Path(__file__).with_name("pillow_peer.py")
    heading(
        "500 frames",
        "lifecast",
        "NumPy and Pillow",
        "Ratio",
        "On one core",
        "Size over `gifsicle -O3`",
        "First of 5,000 frames",
    )
    for name, (scene, cell_size) in SCENES.items():
        query = f"{scene}&cell_size={cell_size}&grid_lines=false"
        evolve = [LIFECAST, "evolve", *(f"--{pair}" for pair in scene.split("&"))]
        subprocess.run([*evolve, "--include", "grid", "-o", seed], check=True)
        picture = ["--format=gif", f"--cell-size={cell_size}", "--grid-lines=false"]
        ours = [*evolve, "--generations", str(FRAMES - 1), *picture]
        pillow = [
            sys.executable,
            str(peer),
            str(seed),
            str(FRAMES),
            str(cell_size),
            str(CACHE / "pillow.gif"),
        ]
        us, one_core, them = compare({"us": ours, "one core": [*ONE_CORE, *ours], "them": pillow}).values()
        optimized = subprocess.run(
            ["gifsicle", "-O3"], input=us.output, capture_output=True, check=True
        ).stdout
        row(
            name,
            f"{us.seconds:.3f} s",
            f"{them.seconds:.2f} s",
            f"{them.seconds / us.seconds:.0f}x",
            f"{them.seconds / one_core.seconds:.0f}x",
            f"{len(us.output) / len(optimized):.3f}",
            f"after {first_frame_share(query):.1%} of the time",
        )
    compare_history_colors()


if __name__ == "__main__":
    main()
