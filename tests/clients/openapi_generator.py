"""Uses OpenAPI Generator's Python client."""

import sys
from pathlib import Path

from openapi_client import AnalyzeApi, ApiClient, ApiException, Configuration, EvolveApi, Request, Topology

client = ApiClient(Configuration(host=sys.argv[1]))
evolve = EvolveApi(client)
glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]

torus = evolve.post_evolve(Request(cells=glider, topology=Topology.TORUS, width=8, height=8, generations=36))
print("torus", torus.topology.value, torus.cells)

Path("glider.gif").write_bytes(evolve.get_evolve_gif(name="glider"))

far = evolve.post_evolve_json(Request(name="gosper-glider-gun", generations=10**12, include="none"))
print("far", far.generation, far.population)
print("empty", evolve.get_evolve_json(name="diehard", generations=10**12).bounds is None)
print("file", evolve.post_evolve_rle(Request(name="block")).splitlines()[-1])
print("frames", len(evolve.get_evolve_ndjson(name="glider", generations=2).splitlines()))

analysis = AnalyzeApi(client).get_analyze(name="glider")
print("analysis", analysis.kind.value, analysis.period)

try:
    evolve.get_evolve_gif(name="no-such-pattern")
except ApiException as error:
    print("problem", error.data.status, error.data.code.value)
