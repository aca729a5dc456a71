"""The seeds of the race. Soups are made here; the rest come with Debian's golly."""

import gzip
import itertools
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import CACHE

TILED = ("golly-quicklife", "lifelib-tiles")
HASHED = ("golly-hashlife", "lifelib-hashlife")
LIFELIB = ("lifelib-tiles", "lifelib-hashlife")


@dataclass(frozen=True)
class Workload:
    name: str
    seed: Callable[[], Path]
    generations: int
    peers: tuple[str, ...]
    rule: str = "b3s23"


def soup(width: int, height: int, rule: str = "B3/S23", seed: int = 1) -> Callable[[], Path]:
    """A half-full random rectangle, as an RLE file."""

    def write() -> Path:
        path = CACHE / f"soup-{width}x{height}-{rule.replace('/', '')}-{seed}.rle".replace(":", "-")
        if not path.exists():
            bits = random.Random(seed)
            rows = (encode_row(f"{bits.getrandbits(width):0{width}b}") for _ in range(height))
            path.write_text(f"x = {width}, y = {height}, rule = {rule}\n" + "$\n".join(rows) + "!\n")
        return path

    return write


def encode_row(bits: str) -> str:
    runs = ((len(list(run)), "bo"[int(bit)]) for bit, run in itertools.groupby(bits))
    return "".join(f"{length if length > 1 else ''}{tag}" for length, tag in runs)


def installed(name: str) -> Path:
    """A file or a folder of Debian's golly."""
    listing = subprocess.check_output(["dpkg", "-L", "golly"], text=True).splitlines()
    return next(Path(line) for line in listing if line.endswith(f"/{name}"))


def shipped(name: str) -> Callable[[], Path]:
    """A pattern of Golly's collection, unpacked because lifelib reads no gzip."""

    def locate() -> Path:
        source = installed(name)
        if source.suffix != ".gz":
            return source
        unpacked = CACHE / source.stem
        unpacked.write_bytes(gzip.decompress(source.read_bytes()))
        return unpacked

    return locate


MAIN = (
    Workload("young-soup", soup(2048, 2048), 1024, TILED),
    Workload("settled-soup", soup(1024, 1024), 16384, TILED),
    Workload("highlife-soup", soup(2048, 2048, "B36/S23"), 1024, TILED, rule="b36s23"),
    Workload("lidka", shipped("lidka-predecessor.rle"), 32768, TILED + HASHED),
    Workload("far-soup", soup(512, 512), 2**30, HASHED),
    Workload("twin-primes", shipped("twinprimes.rle"), 2**18, HASHED),
    Workload("turing-machine", shipped("Turing-Machine-3-state.rle"), 2**20, HASHED),
    Workload("catacryst", shipped("catacryst.mc"), 2**22, HASHED),
    Workload("unlimited-novelty", shipped("unlimited-novelty.mc"), 2**18, HASHED),
    Workload("metapixel-galaxy", shipped("metapixel-galaxy.mc.gz"), 2**20, HASHED),
)

# More patterns of the same kinds, to show that the results do not depend on the choice in MAIN.
OTHERS = (
    Workload("oblong-soup", soup(3000, 500, seed=2), 4096, TILED),
    Workload("small-soup", soup(200, 200, seed=3), 65536, TILED + HASHED),
    Workload("isotropic-soup", soup(1024, 1024, "B3/S2-i34q"), 1024, ("golly-quicklife",)),
    Workload("just-friends", soup(1024, 1024, "B2-a/S12"), 1024, ("golly-quicklife",)),
    Workload("old-just-friends", soup(600, 500, "B2-a/S12"), 3000, ("golly-quicklife",)),
    Workload("day-and-night", soup(1024, 1024, "B3678/S34678"), 1024, ("golly-quicklife",)),
    Workload("iwona", shipped("iwona.rle"), 32768, TILED + HASHED),
    Workload("justyna", shipped("justyna.rle"), 32768, TILED + HASHED),
    Workload("gotts-dots", shipped("gotts-dots.mc"), 2**26, HASHED),
    Workload("jagged", shipped("jagged.mc"), 2**20, HASHED),
    Workload("metacatacryst", shipped("metacatacryst.mc"), 2**24, HASHED),
    Workload("hexadecimal", shipped("hexadecimal.mc.gz"), 2**14, HASHED),
    Workload("demonoid", shipped("demonoid-c512-hashlife-friendly.mc.gz"), 2**14, HASHED),
)

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
FAMILIES = (
    Workload("brians-brain", soup(1024, 1024, "/2/3"), 1000, ("golly-generations", *LIFELIB), "g3b2s"),
    Workload("star-wars", soup(1024, 1024, "345/2/4"), 1000, ("golly-generations", *LIFELIB), "g4b2s345"),
    Workload("sawfish", shipped("Sawfish.rle"), 4096, ("golly-generations", *LIFELIB), "g4b37s3458"),
    Workload("bosco", soup(1024, 1024, BOSCO), 500, ("golly-ltl", *LIFELIB), "r5b34t45s34t58"),
    Workload("wireworld-primes", shipped("primes.mc"), 2**20, ("golly-tables",)),
    Workload("evoloop", shipped("Evoloop.rle"), 8192, ("golly-tables",)),
    Workload("langtons-ant", shipped("Langtons-Ant.rle"), 2**30, ("golly-tables",)),
    Workload("perrier-loop", shipped("Perrier-Loop.rle"), 2**16, ("golly-tables",)),
    Workload("codd-replicator", shipped("Goucher-replicator.mc.gz"), 2**20, ("golly-tables",)),
)
ALL = MAIN + OTHERS + FAMILIES
