"""Golly's own patterns load and evolve as in Golly."""

import json

import pytest
from programs import bgolly, collection, golly_cells, macrocell_cells, run

FILES = [path for path in collection("Life") if path.suffix == ".rle"]


def without_history(path, folder):
    """bgolly cannot run LifeHistory. With no state but A, such a file is Life under another name."""
    if b"rule = LifeHistory" not in path.read_bytes():
        return path
    (folder / path.name).write_bytes(path.read_bytes().replace(b"LifeHistory", b"B3/S23"))
    return folder / path.name


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_file(path, tmp_path):
    loaded = run("evolve", path, include="none")
    if loaded.returncode != 0:
        assert "Bounded-Grids" in str(path) and b"not supported" in loaded.stderr, loaded.stderr
        return
    start = json.loads(loaded.stdout)["generation"]
    oracle_file = without_history(path, tmp_path)
    for generations in (0, 32):
        expected = macrocell_cells(bgolly(oracle_file, start + generations, tmp_path))
        assert golly_cells(path, generations=generations) == expected
