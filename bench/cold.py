"""A first `assay check`, beside lizard, jscpd and a bare parse: cold.py [FOLDER]

Without a folder of code, it takes a million lines of Linux.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from change import linux_repository
from harness import ASSAY, CORES, ROOT, Job, build_assay, compare, count_lines, jscpd, lizard, meets, run

STRUCTURE_RULES = """similar-code unreachable-code unused-import unused-function import-cycle layer-violation
class-coupling class-cohesion""".split()


def cold(name: str, cache: Path, *options: str) -> Job:
    command = [ASSAY, "check", "--no-exclude", "--cache-dir", str(cache), *options]
    return Job(name, command, lambda: shutil.rmtree(cache, True))


def floor(code: Path, listing: Path) -> Job:
    run("ninja", "-C", ROOT / "build", "floor")
    command = [ASSAY, "analyze", "--no-exclude", "--no-cache", "--format", "json"]
    report = json.loads(subprocess.check_output(command, cwd=code))
    listing.write_text("\n".join(file["path"] for file in report["files"]))
    return Job("tree-sitter alone: parse and walk", [str(ROOT / "build" / "floor"), str(listing)])


def whole_tree(code: Path, scratch: Path, is_linux: bool) -> list[bool]:
    cache, lines = scratch / "cache", count_lines(code)
    print(f"{lines:,} lines")
    jobs = [
        cold("assay check, filling an empty cache", cache),
        cold("  on one core", cache, "--jobs", "1"),
        cold("  without dead code and structure", cache, *(f"--set={rule}=off" for rule in STRUCTURE_RULES)),
        floor(code, scratch / "files"),
        jscpd(),
    ]
    ours, alone, fewer, parse, clones, *others = compare(jobs + [lizard()] * (not is_linux), code, rounds=5)
    return [
        meets("times as fast as jscpd", clones.seconds / ours.seconds, least=3.5 if is_linux else 1),
        *(meets("times as fast as lizard", other.seconds / ours.seconds, least=4) for other in others),
        not is_linux or meets("share of jscpd's memory", ours.megabytes / clones.megabytes, most=0.1),
        meets("MB per million lines", ours.megabytes / lines * 1e6, most=300),
        meets("times a bare parse", ours.seconds / parse.seconds, most=1.3),
        meets("times a check without dead code and structure", ours.seconds / fewer.seconds, most=1.25),
        meets(f"{CORES} cores, times as fast as one", alone.seconds / ours.seconds, least=1.8),
    ]


def small_file(scratch: Path) -> bool:
    name = Path(shutil.copy(ROOT / "base" / "path.c", scratch)).name
    peer = replace(jscpd(), command=[*jscpd().command[:-1], name])
    ours, clones = compare(
        [cold("assay check of one small file", scratch / "cache", name), peer], scratch, 51
    )
    return meets("times as fast as jscpd", clones.seconds / ours.seconds, least=1)


def main(folder: Path | None) -> bool:
    build_assay()
    with tempfile.TemporaryDirectory() as scratch:
        # A copy outside any repository, so that all the tools see the same files.
        code = Path(scratch, "code")
        shutil.copytree(folder or linux_repository(), code, ignore=shutil.ignore_patterns(".git"))
        return all([*whole_tree(code, Path(scratch), folder is None), small_file(Path(scratch))])


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    sys.exit(not main(Path(sys.argv[1]) if sys.argv[1:] else None))
