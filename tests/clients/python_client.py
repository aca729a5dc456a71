"""Uses the client of openapi-python-client."""

import sys
from pathlib import Path

from generated import Client
from generated.api.analyze import get_analyze
from generated.api.evolve import (
    get_evolve_gif,
    get_evolve_json,
    get_evolve_ndjson,
    post_evolve,
    post_evolve_json,
    post_evolve_rle,
)
from generated.models import Request, RequestInclude, RequestTopology

client = Client(sys.argv[1], raise_on_unexpected_status=True)
glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]

body = Request(cells=glider, topology=RequestTopology.TORUS, width=8, height=8, generations=36)
torus = post_evolve.sync(client=client, body=body)
print("torus", torus.topology, torus.cells)

Path("glider.gif").write_bytes(get_evolve_gif.sync(client=client, name="glider").payload.read())

body = Request(name="gosper-glider-gun", generations=10**12, include=RequestInclude.NONE)
far = post_evolve_json.sync(client=client, body=body)
print("far", far.generation, far.population)
print("empty", get_evolve_json.sync(client=client, name="diehard", generations=10**12).bounds is None)
print("file", post_evolve_rle.sync(client=client, body=Request(name="block")).splitlines()[-1])
print("frames", len(get_evolve_ndjson.sync(client=client, name="glider", generations=2).payload.readlines()))

analysis = get_analyze.sync(client=client, name="glider")
print("analysis", analysis.kind, analysis.period)

problem = get_evolve_gif.sync(client=client, name="no-such-pattern")
print("problem", problem.status, problem.code)
