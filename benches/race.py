#!/usr/bin/env python3
"""Races lifecast against Golly and lifelib, whole process against whole process.

usage: race.py main | others | families | scaling | WORKLOAD ...

Needs Linux with Debian's golly and time, g++ and pip; the first run builds the lifelib peer.
All runners must report the same population. A ratio is the fastest peer's time over lifecast's.
"""

import json
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lifelib_build import compiled
from measure import CACHE, LIFECAST, ONE_CORE, compare, heading, row, summary, trial
from workloads import ALL, FAMILIES, MAIN, OTHERS, Workload, installed, soup

MODULUS = 1_000_000_007
FORCED = ("tiles", "hashlife")
GOLLY = {
    "quicklife": "QuickLife",
    "hashlife": "HashLife",
    "generations": "Generations",
    "ltl": "Larger than Life",
    "tables": "RuleLoader",
}


@cache
def lifelib_peer() -> Path:
    return compiled("lifelib_peer", list(dict.fromkeys(work.rule for work in ALL)))


def ours(generations: int, *seed: str) -> list[str]:
    return [LIFECAST, "evolve", *seed, "--generations", str(generations), "--include", "none"]


def peer(runner: str, work: Workload) -> list[str]:
    seed, generations = str(work.seed()), str(work.generations)
    program, _, algorithm = runner.partition("-")
    if program == "lifelib":
        return [str(lifelib_peer()), algorithm, seed, generations, work.rule]
    # Golly's hashing algorithms take only a power of two at a time.
    step = generations if algorithm in ("quicklife", "ltl") else str(work.generations & -work.generations)
    options = ["-a", GOLLY[algorithm], "-s", f"{installed('Rules')}/", "-M", "2000"]
    return ["bgolly", *options, "-m", generations, "-i", step, seed]


def population(output: bytes) -> int:
    count = (
        json.loads(output)["population"] if output.startswith(b"{") else output.split()[-1].replace(b",", b"")
    )
    return int(count) % MODULUS


def race(workloads: Sequence[Workload]) -> None:
    heading(
        "Workload",
        "lifecast",
        "Fastest peer",
        "Ratio",
        "On one core",
        "Auto over best forced",
        "MiB",
        "Peer's MiB",
    )
    ratios = []
    for work in workloads:
        auto = ours(work.generations, str(work.seed()), f"--rules-dir={installed('Rules')}")
        engines = ("tiles",) if "golly-ltl" in work.peers else FORCED
        timeout = 2 * compare({"auto": auto}, rounds=1)["auto"].seconds + 0.1
        # Only peers that come close to the fastest are timed again.
        trials = {runner: result for runner in work.peers if (result := trial(peer(runner, work), 60))}
        best = min(result.seconds for result in trials.values())
        close_peers = [runner for runner, result in trials.items() if result.seconds <= 1.3 * best + 0.02]
        commands = {
            "auto": auto,
            "one core": [*ONE_CORE, *auto],
            **{engine: [*auto, "--engine", engine] for engine in engines},
            **{runner: peer(runner, work) for runner in close_peers},
        }
        results = compare(commands, timeouts={engine: timeout for engine in FORCED})
        if len({population(result.output) for result in [*results.values(), *trials.values()]}) > 1:
            sys.exit(f"{work.name}: the populations differ")
        fastest = min(close_peers, key=lambda runner: results[runner].seconds)
        us, them = results["auto"], results[fastest]
        forced = min((results[engine].seconds for engine in FORCED if engine in results), default=timeout)
        ratios.append(them.seconds / us.seconds)
        row(
            work.name,
            f"{us.seconds:.3f} s",
            f"{them.seconds:.3f} s, {fastest}",
            f"{ratios[-1]:.1f}x",
            f"{them.seconds / results['one core'].seconds:.1f}x",
            f"{us.seconds / forced:.2f}",
            f"{us.mebibytes:.0f}",
            f"{them.mebibytes:.0f}",
        )
    summary(ratios)


def scaling() -> None:
    """Compares pairs of lifecast runs, to show how time and memory grow from the first to the second."""
    pairs = {
        "A 2001x1999 soup on a torus, over the plane": (
            ours(1024, str(soup(2001, 1999)())),
            ours(1024, str(soup(2001, 1999, "B3/S23:T2001,1999")())),
        ),
        "Ten times the soup": (ours(1024, "--soup", "2048x2048"), ours(1024, "--soup", "6476x6476")),
        "Gosper's gun at 10^12, over generation 0": (
            ours(0, "--name", "gosper-glider-gun"),
            ours(10**12, "--name", "gosper-glider-gun"),
        ),
    }
    for layout, (spacing, row_length) in {"line": (1, 10**6), "lattice": (2**20, 1000)}.items():
        for count in (250_000, 1_000_000):
            cells = (f"{i % row_length * spacing} {i // row_length * spacing}\n" for i in range(count))
            (CACHE / f"{layout}-{count}.lif").write_text("#Life 1.06\n" + "".join(cells))
        for engine in ("cells", "tiles"):
            few, many = (
                ours(1, str(CACHE / f"{layout}-{n}.lif"), "--engine", engine) for n in (250_000, 1_000_000)
            )
            pairs[f"A {layout} of a million cells, over a quarter of it, on `{engine}`"] = (few, many)

    heading("Run", "Time", "Time ratio", "Memory ratio")
    for name, (first, second) in pairs.items():
        base, other = compare({"base": first, "other": second}).values()
        row(
            name,
            f"{other.seconds:.3f} s",
            f"{other.seconds / base.seconds:.2f}",
            f"{other.mebibytes / base.mebibytes:.2f}",
        )


def main(names: Sequence[str]) -> None:
    groups = {"main": MAIN, "others": OTHERS, "families": FAMILIES, **{work.name: (work,) for work in ALL}}
    CACHE.mkdir(parents=True, exist_ok=True)
    if list(names) == ["scaling"]:
        scaling()
    elif names and set(names) <= set(groups):
        race([work for name in names for work in groups[name]])
    else:
        sys.exit(f"{__doc__}\nworkloads: {' '.join(work.name for work in ALL)}")


if __name__ == "__main__":
    main(sys.argv[1:])
