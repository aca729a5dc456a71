"""Golly's own patterns load and evolve as in Golly, and only the kinds that the docs name are refused."""

import json
from functools import cache

import pytest
from programs import bgolly, collection, evolve, macrocell_digest, run, serve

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
ACCEPTED = [path for path in FILES if path.name not in REASONS]

# FAR is no power of two, so that HashLife must combine steps of several sizes.
NEAR, MIDWAY, FAR = 32, 500, 5000
EXPLOSIVE_GROWTH = 50


@pytest.fixture(scope="module")
def server():
    with serve() as client:
        yield client


@cache
def summary(path, generations=0):
    return json.loads(evolve(path, generations=generations, include="none"))


def reach(path):
    """bgolly takes a bounded grid one generation at a time, and is slow on a pattern that explodes."""
    seed = summary(path)
    explodes = summary(path, NEAR)["population"] > EXPLOSIVE_GROWTH * seed["population"]
    return MIDWAY if explodes or seed["topology"] != "plane" else FAR


@cache
def far_reply(server, path):
    """From a server, because only its Server-Timing says which engine `auto` ended on."""
    reply = server.post("/v1/evolve.mc", params={"generations": reach(path)}, content=path.read_bytes())
    assert reply.is_success, reply.text
    return reply


def without_history(path, folder):
    """bgolly cannot run LifeHistory. With no state but A, such a file is Life under another name."""
    if b"rule = LifeHistory" not in path.read_bytes():
        return path
    (folder / path.name).write_bytes(path.read_bytes().replace(b"LifeHistory", b"B3/S23"))
    return folder / path.name


@pytest.mark.parametrize("path", ACCEPTED, ids=lambda p: p.name)
def test_file_agrees(path, tmp_path):
    start = summary(path)["generation"]
    for generations in (0, NEAR):
        expected = bgolly(without_history(path, tmp_path), start + generations, tmp_path)
        ours = evolve(path, generations=generations, format="mc").decode()
        assert macrocell_digest(ours) == macrocell_digest(expected)


@pytest.mark.parametrize("path", ACCEPTED, ids=lambda p: p.name)
def test_file_agrees_far_ahead(path, server, tmp_path):
    seed, generations = summary(path), reach(path)
    golly = bgolly(without_history(path, tmp_path), seed["generation"] + generations, tmp_path)
    expected = macrocell_digest(golly)
    assert macrocell_digest(far_reply(server, path).text) == expected
    if seed["topology"] == "plane":
        forced = evolve(path, generations=generations, engine="hashlife", format="mc").decode()
        assert macrocell_digest(forced) == expected


def test_far_ahead_is_far_enough_for_auto_to_choose_hashlife(server):
    """`auto` goes by the clock, so a quarter of the files is usual, and fewer on a faster machine."""
    hashed = [path for path in ACCEPTED if "hashlife" in far_reply(server, path).headers["server-timing"]]
    print(f"auto ended on HashLife for {len(hashed)} of {len(ACCEPTED)} files")
    assert len(hashed) >= len(ACCEPTED) / 20


@pytest.mark.parametrize("name", REASONS)
def test_file_is_refused_by_name(name):
    (path,) = [path for path in FILES if path.name == name]
    done = run("evolve", path, include="none")
    assert done.returncode != 0 and REASONS[name] in done.stderr.decode()
