"""The quick run holds the package's unit tests, and nothing slow."""

import subprocess
import sys
from pathlib import Path


def test_the_quick_run_leaves_out_the_notebooks_and_the_tools():
    command = [sys.executable, "-m", "pytest", "--quick", "--collect-only", "-q"]
    listed = subprocess.check_output(command, cwd=Path(__file__).parents[1], encoding="utf-8")
    files = {line.partition("::")[0] for line in listed.splitlines() if "::" in line}
    folders = {"/".join(file.split("/")[:2]) for file in files}
    assert folders == {"tests/classroom", "tests/core", "tests/games", "tests/show"}
