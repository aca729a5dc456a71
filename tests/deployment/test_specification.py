"""Tools that read the OpenAPI document find the server to be as it says."""

import importlib
import json
import subprocess

from PIL import Image

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
]


def test_schemathesis_finds_no_departure(serve, root, tmp_path):
    # With no limit that a stream can pass once it has begun, since that breaks the connection by design.
    server = serve("--max-frames", "20", "--max-image-side", "600", "--max-memory-mib", "256")
    # The schemas describe plain numbers, which `numbers=string` departs from by design.
    document = json.loads(
        (root / "openapi/openapi.json").read_text(),
        object_hook=lambda it: {**it, "enum": ["number"]} if it.get("enum") == ["number", "string"] else it,
    )
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    words = ["schemathesis", "run", "openapi.json", "--url", server.url, "--seed", "1970"]
    words += ["--checks", ",".join(CHECKS), "--max-examples", "25", "--request-timeout", "60"]
    words += ["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr


def test_a_generated_client_evolves_a_glider_and_saves_a_gif(serve, root, tmp_path, monkeypatch):
    # The generator knows binary answers by one media type only.
    (tmp_path / "config.yml").write_text("content_type_overrides:\n  image/gif: application/octet-stream\n")
    words = ["openapi-python-client", "generate", "--path", root / "openapi/openapi.json", "--meta", "none"]
    subprocess.run([*words, "--config", "config.yml", "--output-path", "generated"], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("generated").Client(serve().url, raise_on_unexpected_status=True)
    request = importlib.import_module("generated.models").Request
    as_json = importlib.import_module("generated.api.evolve.post_evolve_json")
    as_gif = importlib.import_module("generated.api.evolve.get_evolve_gif")

    glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
    state = as_json.sync(client=client, body=request(cells=glider, generations=4))
    assert state.cells == [[x + 1, y + 1] for x, y in glider]
    (tmp_path / "glider.gif").write_bytes(as_gif.sync(client=client, name="glider").payload.read())
    assert Image.open(tmp_path / "glider.gif").n_frames == 4
