"""A cold check with every default rule, beside each language's linter on the same files: linters.py CORPUS

CORPUS has a folder of code for each language, named c, java, python and javascript.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from cold import cold
from harness import CORES, WORK, Job, build_assay, compare, count_lines, meets, run

VERSIONS = {"pmd": "7.12.0", "ruff": "0.16.9", "oxlint": "1.100.0"}


def from_conda(name: str, *options: str) -> Path:
    prefix = WORK / f"{name}-{VERSIONS[name]}"
    if not (prefix / "bin" / name).exists():
        package = f"{name}={VERSIONS[name]}"
        run("micromamba", "create", "-qy", *options, "-p", prefix, "-c", "conda-forge", package)
    return prefix


def cppcheck() -> Job:
    return Job("Cppcheck", ["cppcheck", "-q", f"-j{CORES}", "--enable=warning", "--template=", "."])


def pmd() -> Job:
    prefix = from_conda("pmd")
    options = ["--no-cache", "--no-progress", f"--threads={CORES}", "-R", "category/java/errorprone.xml"]
    program = ["micromamba", "run", "-p", str(prefix), "bash", str(prefix / "bin" / "pmd")]
    return Job("PMD", [*program, "check", *options, "-d", "."], exit_codes=(0, 4, 5))


def ruff() -> Job:
    program = from_conda("ruff", "--no-deps") / "bin" / "ruff"
    return Job("Ruff", [str(program), "check", "--no-cache", "--isolated", "--select", "F,B,PLE", "."])


def oxlint() -> Job:
    prefix = WORK / f"oxlint-{VERSIONS['oxlint']}"
    program = prefix / "node_modules" / ".bin" / "oxlint"
    if not program.exists():
        run("npm", "install", "--ignore-scripts", "--prefix", prefix, f"oxlint@{VERSIONS['oxlint']}")
    return Job("Oxlint", [str(program), "."])


def race(source: Path, peer: Job, least: float) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        code = Path(shutil.copytree(source, Path(scratch, "code")))
        print(f"{source.name}: {count_lines(code):,} lines")
        jobs = [cold("assay check", Path(scratch, "cache")), peer]
        ours, theirs = compare(jobs, code, rounds=1 if least else 9)
    if not least:
        print(f"       times as fast as {peer.name}: {theirs.seconds / ours.seconds:.2f}")
    return not least or meets(f"times as fast as {peer.name}", theirs.seconds / ours.seconds, least=least)


def main(corpus: Path) -> bool:
    build_assay()
    races = [("c", cppcheck(), 20), ("java", pmd(), 20), ("python", ruff(), 0), ("javascript", oxlint(), 0)]
    return all([race(corpus / language, peer, least) for language, peer, least in races])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(not main(Path(sys.argv[1])))
