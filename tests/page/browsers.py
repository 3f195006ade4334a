"""Runs a file of browser tests."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import IS_SANITIZED, ROOT

HERE = Path(__file__).parent
PROGRAMS = {"chromium": "chromium", "firefox": "firefox-esr"}
once = pytest.mark.skipif(IS_SANITIZED, reason="the page does not depend on the build, so it is driven once")


def fetch_tools():
    subprocess.run([ROOT / "ci" / "fetch-packages", HERE], check=True)


def drive(name, browser="chromium", **variables):
    """Firefox takes only the tests whose names start with "main path"."""
    if not shutil.which(PROGRAMS[browser]):
        pytest.skip(f"{PROGRAMS[browser]} is not on PATH")
    fetch_tools()
    only = ["--test-name-pattern=^main path"] if browser == "firefox" else []
    subprocess.run(
        ["node", "--test", "--test-reporter=spec", *only, HERE / name],
        env={**os.environ, "PAGE_BROWSER": browser, **{key: str(value) for key, value in variables.items()}},
        check=True,
        timeout=600,
    )
