"""Tools that read the OpenAPI document find the server to be as it says."""

import json
import subprocess

import pytest

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
]

# The schemas describe plain numbers, which `numbers=string` departs from by design. A stream that passes a
# limit once it has begun breaks the connection, by design too, so those that the limit on frames does not
# bound are left out.
NARROWED = {("number", "string"): ["number"], ("cells", "grid", "none"): ["cells", "grid"]}
ENDLESS = "^/v1/(series|census)"


@pytest.mark.parametrize(
    ("flags", "choice"),
    [
        ((), ("--exclude-path-regex", ENDLESS)),
        (("--max-seconds", "0.3"), ("--include-path-regex", r"^/v1/(series(\.svg)?|census(\.csv)?)$")),
    ],
)
def test_schemathesis_finds_no_departure(serve, root, tmp_path, flags, choice):
    server = serve("--max-frames", "20", "--max-image-side", "600", "--max-memory-mib", "256", *flags)

    def narrowed(schema):
        values = tuple(schema.get("enum", ()))
        return {**schema, "enum": NARROWED[values]} if values in NARROWED else schema

    document = json.loads((root / "openapi/openapi.json").read_text(), object_hook=narrowed)
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    words = ["schemathesis", "run", "openapi.json", "--url", server.url, "--seed", "1970", *choice]
    words += ["--checks", ",".join(CHECKS), "--max-examples", "25", "--request-timeout", "60"]
    words += ["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
