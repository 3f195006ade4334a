"""What the tests of verify, diagnose and fix share."""

import functools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ASSAY, IS_SANITIZED, ROOT

RUNNERS = ROOT / "tests" / "runners"
PYTEST = ["--env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", "--", sys.executable, "-m", "pytest", "-q"]
PASSING = ("fixed", "preserved")
# The tests move HOME, where these would be looked for.
TOOL_HOMES = {"RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup"))}


@functools.cache
def sandbox_problem():
    if b"Not in this build" in subprocess.run([ASSAY, "help", "run"], capture_output=True).stdout:
        return "built with -Drunner=disabled"
    probe = subprocess.run(["unshare", "-Urpf", "--mount-proc", "true"], capture_output=True)
    return f"this user may not make namespaces: {probe.stderr}" if probe.returncode else None


needs_sandbox = pytest.mark.skipif(bool(sandbox_problem()), reason=str(sandbox_problem()))


def needs_tool(name):
    """For a test that mostly times another tool."""
    reason = "slow, so it runs on the optimised build only" if IS_SANITIZED else f"{name} is not installed"
    return pytest.mark.skipif(IS_SANITIZED or not shutil.which(name), reason=reason)


def as_json(project, command, *arguments, **options):
    options["env"] = {**TOOL_HOMES, "ASSAY_CONTAINER_ENGINE": "no-engine", **options.get("env", {})}
    return json.loads(project.run(command, "--format", "json", *arguments, **options).stdout)


def verify(project, verdict, *arguments, **options):
    report = as_json(project, "verify", *arguments, expect=(0, 1), **options)
    assert report["verdict"] == verdict, json.dumps(report, indent=1)
    assert report["passed"] == (verdict in PASSING)
    return report


def edit(project, name, old, new):
    text = (project.path / name).read_text()
    assert old in text
    project.write(name, text.replace(old, new))


def state_of(project):
    """Every file with its bytes, mode and time, but for assay's own cache."""
    files = (path for path in project.path.rglob("*") if path.is_file() and ".git/assay" not in str(path))
    return {str(path): (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) for path in files}


def replacement(name, old, new):
    return f"--- a/{name}\n+++ b/{name}\n@@ -1 +1 @@\n-{old}\n+{new}\n"


def install_node_packages():
    install = "[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts"
    subprocess.run(["flock", "package.json", "sh", "-c", install], cwd=RUNNERS, check=True)
