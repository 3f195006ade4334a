"""The size of the dashboard of a million lines of Linux, and how soon it can be used: dashboard.py

The repository is that of history.py, with a hundred commits. The page is opened from disk in Chromium.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from harness import ASSAY, ROOT, WORK, Job, build_assay, compare, count_lines, meets, run
from history import repository_with_history

ROUNDS = 5
VIEWS = ["overview", "findings", "functions", "map", "source?path=kernel/bpf/verifier.c&line=9000"]


def seconds_to_draw(page: Path, view: str, rounds: int) -> float:
    run(ROOT / "ci" / "fetch-packages", ROOT / "tests" / "page")
    command = ["node", str(ROOT / "bench" / "open_page.mjs"), f"{page.as_uri()}#/{view}", str(rounds)]
    seconds: list[float] = json.loads(subprocess.check_output(command))
    return statistics.median(seconds)


def main() -> bool:
    build_assay()
    repository = repository_with_history(by_size=False)
    page = WORK / "dashboard.html"
    print(f"{count_lines(repository):,} lines")
    writing = Job("assay dashboard, warm", [ASSAY, "dashboard", "-o", str(page)], exit_codes=(0,))
    compare([writing], repository, rounds=1)
    results = [meets("megabytes", page.stat().st_size / 1e6, most=15)]
    for view in VIEWS:
        results.append(meets(f"seconds until {view} is drawn", seconds_to_draw(page, view, ROUNDS), most=2))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
