"""Tools that read the OpenAPI document find the server to be as it says."""

import json
import subprocess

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
