"""Golly's own patterns load and evolve as in Golly, and only the kinds that the docs name are refused."""

import json

import pytest
from programs import bgolly, collection, evolve, macrocell_digest, run

REFUSED = {
    "a Klein bottle": ["Klein-bottle.rle"],
    "a cross-surface": ["cross-surface.rle"],
    "a sphere": ["sphere.rle"],
    "a tube": ["pulsars-in-tube.rle"],
    "a shifted torus": ["torus-with-shift.rle"],
    "a B0 rule": ["p168-knightship.rle"],
    "a Wolfram rule": ["wolfram22.mc"],
    "a script": ["alt-wicks.lua", "p59-glider-loop.lua"],
    "a zip archive": ["Calcyman-primer.zip", "h-to-h-collection-26Aug2017.zip"],
}
REASONS = {name: reason for reason, names in REFUSED.items() for name in names}
FILES = collection("Life", "Life-Like", "HashLife")


def without_history(path, folder):
    """bgolly cannot run LifeHistory. With no state but A, such a file is Life under another name."""
    if b"rule = LifeHistory" not in path.read_bytes():
        return path
    (folder / path.name).write_bytes(path.read_bytes().replace(b"LifeHistory", b"B3/S23"))
    return folder / path.name


@pytest.mark.parametrize("path", [path for path in FILES if path.name not in REASONS], ids=lambda p: p.name)
def test_file_agrees(path, tmp_path):
    start = json.loads(evolve(path, include="none"))["generation"]
    for generations in (0, 32):
        expected = bgolly(without_history(path, tmp_path), start + generations, tmp_path)
        ours = evolve(path, generations=generations, format="mc").decode()
        assert macrocell_digest(ours) == macrocell_digest(expected)


@pytest.mark.parametrize("name", REASONS)
def test_file_is_refused_by_name(name):
    (path,) = [path for path in FILES if path.name == name]
    done = run("evolve", path, include="none")
    assert done.returncode != 0 and REASONS[name] in done.stderr.decode()
