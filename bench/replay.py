"""Replaying a hundred commits beside one cold check, on the repositories of history.py: replay.py"""

import shutil
import sys
from pathlib import Path

from harness import ASSAY, Job, build_assay, compare, count_lines, meets
from history import COMMITS, repository_with_history


def measure(repository: Path) -> bool:
    def empty_cache() -> None:
        shutil.rmtree(repository / ".git" / "assay", ignore_errors=True)

    jobs = [
        Job("assay check, cold", [ASSAY, "check"], empty_cache),
        Job(f"assay replay, {COMMITS} commits, cold", [ASSAY, "replay"], empty_cache, (0,)),
    ]
    print(f"{repository.name}: {count_lines(repository):,} lines")
    check, replay = compare(jobs, repository, rounds=3)
    return meets("cold replay, in cold checks", replay.seconds / check.seconds, most=6)


def main() -> bool:
    build_assay()
    return all([measure(repository_with_history(by_size)) for by_size in (False, True)])


if __name__ == "__main__":
    sys.exit(not main())
