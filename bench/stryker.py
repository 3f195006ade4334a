"""`verify --mutate` beside Stryker on the changed lines of one commit: stryker.py CLONE COMMIT

The project has its source in index.js and tests it with Mocha. The clone is reset.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from harness import ASSAY, CORES, WORK, Job, build_assay, compare, meets, run
from real_fixes import set_up

VERSION = "8.7.1"


def changed_ranges(clone: Path) -> list[str]:
    diff = subprocess.check_output(["git", "diff", "-U0", "HEAD", "index.js"], cwd=clone, text=True)
    hunks = [(int(first), int(size or 1)) for first, size in re.findall(r"(?m)^@@ \S+ \+(\d+),?(\d*)", diff)]
    return [f"index.js:{first}-{first + size - 1}" for first, size in hunks if size]


def stryker(clone: Path, report: Path) -> Job:
    """With its Mocha plugin and coverage for each test, which is its fastest way."""
    prefix = WORK / f"stryker-{VERSION}"
    packages = [f"@stryker-mutator/{name}@{VERSION}" for name in ("core", "mocha-runner")]
    if not (prefix / "node_modules" / ".bin" / "stryker").exists():
        run("npm", "install", "--ignore-scripts", "--prefix", prefix, *packages, "mocha@10.2.0")
    settings = {
        "testRunner": "mocha",
        "plugins": [str(prefix / "node_modules/@stryker-mutator/mocha-runner/dist/src/index.js")],
        "mutate": changed_ranges(clone),
        "concurrency": CORES,
        "reporters": ["json"],
        "jsonReporter": {"fileName": str(report)},
    }
    (prefix / "settings.json").write_text(json.dumps(settings))
    program = prefix / "node_modules" / ".bin" / "stryker"
    return Job(f"Stryker {VERSION}", [str(program), "run", str(prefix / "settings.json")])


def main(clone: Path, commit: str) -> bool:
    build_assay()
    set_up(clone, commit)
    ours, theirs = WORK / "mutants-assay.json", WORK / "mutants-stryker.json"
    command = [ASSAY, "verify", "--mutate", "--allow-test-changes", "--format", "json", "-o", str(ours)]
    own_time, peer_time = compare([Job("assay verify --mutate", command), stryker(clone, theirs)], clone, 3)
    report = json.loads(ours.read_text())
    print(f"assay: {report['mutants']['tried']} mutants")
    for finding in report["findings"]:
        if finding["rule"] in ("surviving-mutant", "untested-change"):
            print(f"  line {finding['line']}: {finding['message']}")
    mutants = json.loads(theirs.read_text())["files"]["index.js"]["mutants"]
    print(f"Stryker: {len(mutants)} mutants")
    for mutant in mutants:
        if mutant["status"] in ("Survived", "NoCoverage"):
            print(f"  line {mutant['location']['start']['line']}: {mutant['replacement'][:100]}")
    return meets("time, beside Stryker's", own_time.seconds / peer_time.seconds, most=1)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]).resolve(), sys.argv[2]))
