import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]
LIFECAST = os.environ.get("LIFECAST", str(ROOT / "target/release/lifecast"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def serve(tmp_path):
    """Starts servers on free ports of this machine, in an empty folder."""
    processes = []

    def start(*flags, binary=LIFECAST):
        words = [binary, "--listen", "127.0.0.1:0", "--log-level", "error", *flags]
        processes.append(subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=tmp_path))
        url = processes[-1].stdout.readline().split()[-1]
        return SimpleNamespace(url=url, address=url.removeprefix("http://"), process=processes[-1])

    yield start
    for process in processes:
        process.kill()
        process.wait()
