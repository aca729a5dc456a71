"""Periods and apgcodes equal lifelib's, for the catalog and for what soups leave behind."""

import json
from collections import Counter
from math import lcm

import lifelib
import pytest
from programs import ROOT, collection, evolve, run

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
    text = path.read_text()
    return "rule = B3/S23\n" in text and any(kind in text for kind in PERIODIC)


@pytest.mark.parametrize("path", list(filter(repeats, CATALOG)), ids=lambda path: path.stem)
def test_catalog(tree, path):
    ours, theirs = analyze(path), tree.pattern(path.read_text())
    assert (ours["period"], ours["apgcode"]) == (theirs.period, theirs.apgcode)
    assert tuple(ours.get("displacement", (0, 0))) == tuple(theirs.displacement)


def pieces(pattern):
    """Counts the touching groups of cells in one phase, however they make up objects."""
    return Counter(piece.wechsler for piece in pattern.components())


@pytest.mark.parametrize("seed", range(300))
def test_soup(tree, seed):
    soup = {"soup": "16x16", "random_seed": seed}
    fate = analyze(**soup)
    ash = tree.pattern(evolve(**soup, format="rle").decode())[fate["settles_at"]]
    if fate["kind"] == "extinct":
        assert ash.empty()
        return

    objects = []
    for tally in fate.get("census") or [{"apgcode": fate["apgcode"], "count": 1}]:
        # The round trip through RLE makes lifelib compute the period and the apgcode itself.
        theirs = tree.pattern(tree.pattern(tally["apgcode"]).rle_string())
        assert theirs.apgcode == tally["apgcode"]
        objects.append((theirs, tally["count"]))
    assert fate["period"] == lcm(*(each.period for each, _ in objects if not any(each.displacement))) or (
        fate["kind"] == "spaceship" and fate["period"] == ash.period
    )

    # Over a common period, the census must account for every piece that lifelib sees.
    counted, seen = Counter(), Counter()
    for phase in range(lcm(*(each.period for each, _ in objects))):
        seen += pieces(ash[phase])
        for each, count in objects:
            counted += Counter({shape: count * times for shape, times in pieces(each[phase]).items()})
    assert counted == seen


# Each rule has lifelib's name for it, a number of soups, and the fewest different objects to expect.
OTHER_RULES = {
    "B2/S34H": ("b2s34h", 300, 13),
    "345/2/4": ("g4b2s345", 50, 20),
    "3456/2/6": ("g6b2s3456", 40, 30),
    "R2,C0,M1,S5..9,B7..9,NM": ("r2b7t9s5t9", 300, 30),
    "R2,C3,M1,S5..9,B7..9,NM": ("g3r2b7t9s5t9", 100, 20),
}


@pytest.fixture(scope="module")
def other_rules():
    return lifelib.load_rules(*(name for name, *_ in OTHER_RULES.values())).lifetree(n_layers=4)


@pytest.mark.parametrize("rule", OTHER_RULES)
def test_apgcodes_of_other_rules(other_rules, rule):
    name, runs, least = OTHER_RULES[rule]
    soups = {} if rule == "B2/S34H" else {"soup": "10x10", "generations": 400}
    census = json.loads(run("census", rule=rule, runs=runs, **soups).stdout)["census"]
    codes = [tally["apgcode"] for tally in census]
    assert len(codes) >= least
    # lifelib gets the cells that lifecast reads from each code, and names them itself.
    cells = [evolve(pattern=code, rule=rule, format="rle").decode().splitlines() for code in codes]
    bodies = ["".join(line for line in lines if line[0] not in "#x") for lines in cells]
    # Only with a header does lifelib number the states as Golly does.
    assert [other_rules.pattern(f"x = 0, y = 0, rule = {name}\n{body}").apgcode for body in bodies] == codes


def golly_pattern(name):
    return next(path for path in collection("Life") if path.name == name)


@pytest.mark.parametrize(
    ("name", "period", "emits"),
    [("pi-fuse-puffer.rle", 18, {"block": 2}), ("blockstacker.rle", 240, {"lwss": 6, "mwss": 6, "hwss": 6})],
)
def test_what_is_consumed_is_still_emitted(name, period, emits):
    fate = analyze(golly_pattern(name))
    assert (fate["period"], {tally["name"]: tally["count"] for tally in fate["emits"]}) == (period, emits)


def test_growth_does_not_depend_on_memory():
    path = golly_pattern("switch-engine-ping-pong.rle")
    plenty, little = (analyze(path, generations=100, max_memory_mib=mib) for mib in (1024, 16))
    assert plenty == little


SYMMETRIES = [
    "C1",
    "C2_1",
    "C2_2",
    "C2_4",
    "C4_1",
    "C4_4",
    "D2_+1",
    "D2_+2",
    "D2_x",
    "D4_+1",
    "D4_+2",
    "D4_+4",
    "D4_x1",
    "D4_x4",
    "D8_1",
    "D8_4",
]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_catagolues_soups(tree, symmetry):
    def at_origin(cells):
        left, top = (min(coordinates) for coordinates in zip(*cells, strict=True))
        return {(x - left, y - top) for x, y in cells}

    for soup_id in ["n_GcpqZ62YqD3310086454", "l_abc123", "k_é0"]:
        ours = json.loads(run("evolve", soup_id=soup_id, symmetry=symmetry).stdout)["cells"]
        theirs = tree.hashsoup("b3s23", symmetry, soup_id).coords().tolist()
        assert at_origin(ours) == at_origin(theirs), soup_id
