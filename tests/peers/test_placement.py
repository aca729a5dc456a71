"""Files with a bounded grid land where Golly puts them."""

import pytest
from programs import bgolly, golly_cells, macrocell_cells

STARTS = ["x = 6, y = 3", "x = 0, y = 0", "x = 99, y = 3", "x = 7, y = 8", "#CXRLE Pos=-1,-4\nx = 6, y = 3"]
GRIDS = ["T15,10", "P14,11", "t12"]
BOARDS = ["", "#BOARD 30x20\n", "#BOARD 30x20\n#WRAP 1\n", "#BOARD 15x11\n#WRAP 0\n"]
FILES = [
    *(f"{start}, rule = B3/S23:{grid}\nb2o$2o$bo2b2o!\n" for start in STARTS for grid in GRIDS),
    *(f"#MCell 4.20\n#GAME Life\n#RULE 23/3\n{board}#L $3.2A$2.2A$3.A2.\n#L 2A\n" for board in BOARDS),
]


@pytest.mark.parametrize("text", FILES)
def test_placement(text, tmp_path):
    path = tmp_path / "seed"
    path.write_text(text)
    for generations in (0, 25):
        expected = macrocell_cells(bgolly(path, generations, tmp_path))
        assert golly_cells(path, generations=generations) == expected
