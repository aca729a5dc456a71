"""Our generations equal Golly's."""

import pytest
from programs import bgolly, evolve, golly_cells, macrocell_cells

RULES = ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B2/S013V", "B2/S34H"]
WORLDS = ["", ":T70,50", ":P65,49", ":T97,41"]


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("rule", RULES)
def test_soups(rule, world, tmp_path):
    seed = tmp_path / "soup.rle"
    seed.write_bytes(evolve(soup="60x40", random_seed=len(rule + world), rule=rule + world, format="rle"))
    for generations in (0, 1, 150):
        expected = macrocell_cells(bgolly(seed, generations, tmp_path))
        for engine in ("cells", "tiles"):
            assert golly_cells(seed, generations=generations, engine=engine) == expected
