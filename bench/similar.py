"""How many edited copies similar-code finds, beside jscpd: similar.py FOLDER [SEED]

FOLDER is left as it is. docs/similar-code.md says which functions are copied, and how.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from copies import Copy, Place, found, plant, similar_groups
from harness import ASSAY, JSCPD_VERSION, build_assay, jscpd, meets, run


def analyze(folder: Path) -> Any:
    """With duplicate-code off, so that it finds none of the copies on the rule's behalf."""
    command = [ASSAY, "analyze", "--no-cache", "--format", "json", "--set", "duplicate-code=off"]
    command += ["--set", "similar-code=note"]
    command += ["--set", "similar-code.include_tests=true"]
    return json.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)


def jscpd_pairs(folder: Path) -> list[list[Place]]:
    """Its exact clones count too, since it may report a pair as those instead."""
    output = folder.parent / "jscpd"
    options = ["--similarity", "--max-size", "100mb", "--silent", "--absolute", "--reporters", "json"]
    run(jscpd().command[0], *options, "--output", output, ".", cwd=folder)
    return [
        [
            (str(Path(side["name"]).relative_to(folder)), side["start"], side["end"])
            for side in (pair["firstFile"], pair["secondFile"])
        ]
        for pair in json.loads((output / "jscpd-report.json").read_text())["duplicates"]
    ]


def without_tests(source: Path, folder: Path) -> None:
    """Both tools leave tests out, each by its own patterns."""
    shutil.copytree(
        source,
        folder,
        ignore=shutil.ignore_patterns(
            ".*", "*[tT]est", "*[tT]ests", "test*", "*[tT]est.*", "*[tT]ests.*", "*.spec.*"
        ),
    )


def print_row(name: str, copies: list[Copy], *hits: set[Copy]) -> None:
    shares = "".join(f"{100 * len(hit.intersection(copies)) / len(copies):13.1f}%" for hit in hits)
    print(f"  {name:<24}{len(copies):7}{shares}")


def main(source: Path, seed: int) -> bool:
    build_assay()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve() / "code"
        without_tests(source, folder)
        before = analyze(folder)
        copies = plant(folder, before, seed)
        if not copies:
            sys.exit(f"{source} has no function that is long enough to copy")
        ours, theirs = found(copies, similar_groups(analyze(folder))), found(copies, jscpd_pairs(folder))
    print(f"seed {seed}, {before['summary']['functions']:,} functions")
    print(f"  {'':<24}{'copies':>7}{'assay':>14}{'jscpd ' + JSCPD_VERSION:>14}")
    for language in sorted({copy.language for copy in copies}):
        print_row(language, [copy for copy in copies if copy.language == language], ours, theirs)
    print_row("with the most edits", [copy for copy in copies if copy.is_full_fifth], ours, theirs)
    print_row("all", copies, ours, theirs)
    is_enough = meets("percent found", 100 * len(ours) / len(copies), least=95)
    return meets("times as many as jscpd", len(ours) / max(len(theirs), 1), least=1) and is_enough


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(not main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1))
