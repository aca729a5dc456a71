"""Periods and apgcodes equal lifelib's, for the catalog and for what soups leave behind."""

import json
from collections import Counter

import lifelib
import pytest
from programs import ROOT, evolve, run

CATALOG = sorted((ROOT / "samples/patterns").glob("*.rle"))
PERIODIC = [f"#C kind: {kind}\n" for kind in ("still_life", "oscillator", "spaceship", "circuit")]


@pytest.fixture(scope="module")
def tree():
    return lifelib.load_rules("b3s23").lifetree(n_layers=1)


def analyze(*arguments, **options):
    done = run("analyze", *arguments, **options)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def repeats(path):
    return any(kind in path.read_text() for kind in PERIODIC)


@pytest.mark.parametrize("path", list(filter(repeats, CATALOG)), ids=lambda path: path.stem)
def test_catalog(tree, path):
    ours, theirs = analyze(path), tree.pattern(path.read_text())
    assert (ours["period"], ours["apgcode"]) == (theirs.period, theirs.apgcode)
    assert tuple(ours.get("displacement", (0, 0))) == tuple(theirs.displacement)


def pieces(pattern):
    """Counts the touching groups of cells in every phase of a period, however they make up objects."""
    return Counter(piece.wechsler for piece in pattern.components())


@pytest.mark.parametrize("seed", range(300))
def test_soup(tree, seed):
    soup = {"soup": "16x16", "random_seed": seed}
    fate = analyze(**soup)
    ash = tree.pattern(evolve(**soup, format="rle").decode())[fate["settles_at"]]
    if fate["kind"] == "extinct":
        assert ash.empty()
        return

    span, populations = 120, Counter()
    for tally in fate.get("census") or [{"apgcode": fate["apgcode"], "count": 1}]:
        theirs = tree.pattern(tally["apgcode"])
        # Through RLE, so that lifelib works out the period and the code anew.
        assert tree.pattern(theirs.rle_string()).apgcode == tally["apgcode"]
        assert span % theirs.period == 0
        for phase in range(theirs.period):
            for shape, count in pieces(theirs[phase]).items():
                populations[shape] += count * tally["count"] * span // theirs.period

    seen = Counter()
    for phase in range(span):
        seen += pieces(ash[phase])
    assert seen == populations
