"""Runs lifecast and Golly's bgolly, and reads the macrocell files in which bgolly keeps positions."""

import json
import os
import subprocess
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
LIFECAST = os.environ.get("LIFECAST", str(ROOT / "target/release/lifecast"))


def run(command, *arguments, **options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    words = [LIFECAST, command, *map(str, arguments), *flags]
    return subprocess.run(words, capture_output=True, stdin=subprocess.DEVNULL)


def evolve(*arguments, **options):
    done = run("evolve", *arguments, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@contextmanager
def serve():
    """Starts a server on a free port, and gives a client of it."""
    words = [LIFECAST, "--listen", "127.0.0.1:0", "--log-level", "error"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.kill()


def golly_cells(*arguments, **options):
    """Our live cells in Golly's coordinates, where a bounded grid is centered on the origin."""
    state = json.loads(evolve(*arguments, **options))
    left, top = state.get("width", 0) // 2, state.get("height", 0) // 2
    return {(x - left, y - top) for x, y in state["cells"]}


def bgolly(path, generation, folder):
    """The state of a file at an absolute generation, as macrocell text."""
    out = folder / "bgolly.mc"
    out.unlink(missing_ok=True)
    words = ["bgolly", "-q", "-q", "-a", "HashLife", "-m", str(generation), "-o", str(out), str(path)]
    done = subprocess.run(words, capture_output=True, text=True)
    assert out.exists(), done.stdout + done.stderr
    return out.read_text(errors="replace")


def macrocell_nodes(text):
    """Leaves as frozen sets of cells, and other nodes as (level, four indices). Index 0 is empty."""
    nodes = [frozenset()]
    for line in text.splitlines():
        if line[:1] in (".", "*", "$"):
            rows = enumerate(line.split("$"))
            nodes.append(frozenset((x, y) for y, row in rows for x, cell in enumerate(row) if cell == "*"))
        elif line[:1].isdigit():
            nodes.append(tuple(map(int, line.split())))
    return nodes


def macrocell_cells(text):
    nodes = macrocell_nodes(text)

    def cells(node, left, top):
        if isinstance(node, frozenset):
            yield from ((left + x, top + y) for x, y in node)
            return
        half = 1 << node[0] - 1
        for quadrant, child in enumerate(node[1:]):
            yield from cells(nodes[child], left + quadrant % 2 * half, top + quadrant // 2 * half)

    half = 4 if isinstance(nodes[-1], frozenset) else 1 << nodes[-1][0] - 1
    return set(cells(nodes[-1], -half, 1 - half))


def macrocell_digest(text):
    """Equal for files with the same cells in the same place, however many they are."""
    nodes, digests = macrocell_nodes(text), []
    for node in nodes:
        content = sorted(node) if isinstance(node, frozenset) else [digests[child] for child in node[1:]]
        digests.append(sha256(repr(content).encode()).digest() if any(content) else None)
    if isinstance(nodes[-1], frozenset) or nodes[-1][0] == 4:
        return sorted(macrocell_cells(text))

    # Writers pad the root with more or less empty space.
    level, *quarters = nodes[-1]
    while level > 4:
        parts = [nodes[quarter][1:] if quarter else (0, 0, 0, 0) for quarter in quarters]
        inner = [part[3 - place] for place, part in enumerate(parts)]
        if sum(map(sum, parts)) > sum(inner):
            return [digests[quarter] for quarter in quarters]
        level, quarters = level - 1, inner
    return sorted(macrocell_cells(text))


@cache
def collection(*folders):
    """The files that Debian's golly ships in some folders of its pattern collection."""
    listing = subprocess.check_output(["dpkg", "-L", "golly"], text=True).splitlines()
    wanted = [f"/Patterns/{folder}/" for folder in folders]
    return sorted(Path(line) for line in listing if any(w in line for w in wanted) and Path(line).is_file())
