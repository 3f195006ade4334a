"""Drives the real program on a folder that the test fills."""

import json
import os
import random
import string
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSAY = os.environ.get("ASSAY", str(ROOT / "build" / "assay"))
IS_SANITIZED = "ASSAY_SANITIZED" in os.environ


class Project:
    def __init__(self, path, home):
        self.path = Path(path)
        self.home = Path(home)
        self.path.mkdir(parents=True, exist_ok=True)
        self.rules_off = ()
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("GIT", "XDG_", "CI_", "NO_COLOR", "PRE_COMMIT"))
        }
        self.env.update(HOME=str(home), GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(home.parent))
        for role in ("AUTHOR", "COMMITTER"):
            self.env.update({f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"})

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def write_all(self, files):
        for name, content in files.items():
            self.write(name, content)

    def configure(self, **settings):
        self.write("assay.json", json.dumps(settings))

    def enable(self, *rules):
        """Writes a rule file that turns on rules which are off by default."""
        self.configure(rules={rule: {} for rule in rules})
        return self

    def execute(self, *command, expect=0, cwd=".", env=None, **options):
        """Runs a command, and fails the test unless it exits with exactly `expect`, or one of them."""
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.path / cwd,
            env={**self.env, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )
        assert result.returncode in (expect if isinstance(expect, tuple) else (expect,)), (
            result.stdout[-3000:] + result.stderr[-3000:]
        )
        return result

    def run(self, *arguments, **options):
        if arguments and arguments[0] in ("check", "analyze", "baseline"):
            arguments = (arguments[0], *(f"--set={rule}=off" for rule in self.rules_off), *arguments[1:])
        return self.execute(ASSAY, *arguments, **options)

    def report(self, *arguments, **options):
        report = json.loads(self.run(*arguments, "--format", "json", **options).stdout)
        report.pop("timing", None)
        return report

    def analyze(self, *arguments, **options):
        return self.report("analyze", *arguments, **options)

    def refusal(self, *arguments, **options):
        result = self.run(*arguments, expect=2, **options)
        assert result.stdout == ""
        return result.stderr

    def staged(self, *arguments, **options):
        """The report on everything in the work tree, staged."""
        self.git("add", "-A")
        return self.report("check", "--staged", *arguments, **options)

    def git(self, *arguments, **options):
        return self.execute("git", *arguments, **options).stdout.strip()

    def init(self, *options):
        self.git("init", "-q", "-b", "main", *options)
        return self

    def commit(self, message="change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", message)
        return self.git("rev-parse", "HEAD")


def paths(items):
    return [item["path"] for item in items]


def reasons(report):
    return {item["path"]: item["reason"] for item in report["skipped"]}


def findings(report, rule):
    return [finding for finding in report["findings"] if finding["rule"] == rule]


def marked_lines(source, mark):
    return [number for number, line in enumerate(source.splitlines(), 1) if mark in line]


def branchy(name, complexity, first=0):
    """A Python function of that cyclomatic complexity. Different `first` values share no line."""
    tests = range(first, first + complexity - 1)
    return f"def {name}(x):\n" + "".join(f"    if x.k{n}:\n        x.do{n}()\n" for n in tests) + "\n\n"


def plain(name, lines=16, tag="a", variable="total"):
    """A Python function without decisions, long enough to be a clone. Different tags share no line."""
    body = "".join(f"    {variable} = {variable} + item.{tag}{n} * {n}\n" for n in range(lines - 2))
    return f"def {name}(item, {variable}):\n{body}    return {variable}\n\n\n"


def made_up_token():
    return "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))


def blamed(report):
    """What a change is held to account for."""
    return sorted(
        (finding["rule"], finding["function"] or finding["path"], finding["state"])
        for finding in report["findings"]
        if finding["state"] in ("new", "worse")
    )


def product_sources():
    rooms = "base model sources analyzers rules gates engine report runner search app".split()
    paths = (path for room in rooms for path in (ROOT / room).rglob("*.[ch]"))
    return [path for path in paths if "node_modules" not in path.parts]
