"""Warm runs on a million lines of Linux, beside jscpd: change.py

It downloads Debian's linux-source-6.1 the first time.
"""

import itertools
import shutil
import sys
from pathlib import Path

from harness import ASSAY, WORK, Job, build_assay, compare, count_lines, jscpd, meets, run

PACKAGE = "linux-source-6.1"
FOLDERS = ["kernel", "mm", "fs/ext4", "fs/btrfs", "net/ipv4", "net/core"]
EDITED = ["kernel/exit.c", "mm/mremap.c", "net/core/datagram.c"]


def unpack_linux(target: Path, folders: list[str]) -> Path:
    """All of it if `folders` is empty."""
    download = target / "download"
    download.mkdir(parents=True, exist_ok=True)
    run("apt-get", "-qq", "download", PACKAGE, cwd=download)
    run("dpkg", "-x", next(download.glob("*.deb")), download)
    members = [f"{PACKAGE}/{folder}" for folder in folders]
    run("tar", "-xf", download / "usr" / "src" / f"{PACKAGE}.tar.xz", *members, cwd=target)
    shutil.rmtree(download)
    return target / PACKAGE


def linux_repository() -> Path:
    repository = WORK / PACKAGE
    if (repository / ".git").exists():
        run("git", "reset", "-q", "--hard", cwd=repository)
        return repository
    unpack_linux(WORK, FOLDERS)
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Import"], ["gc", "-q"]):
        run("git", *command, cwd=repository)
    return repository


def main() -> bool:
    build_assay()
    repository = linux_repository()
    shutil.rmtree(repository / ".git" / "assay", ignore_errors=True)
    numbers = itertools.count()

    def edit(*names: str) -> None:
        run("git", "reset", "-q", "--hard", cwd=repository)
        for name in names:
            with (repository / name).open("a") as file:
                file.write(f"int added_{next(numbers)}(int x)\n{{\n\treturn x ? 1 : 2;\n}}\n")
        run("git", "add", *names, cwd=repository)

    jobs = [
        Job("assay check --staged, three files", [ASSAY, "check", "--staged"], lambda: edit(*EDITED), (0,)),
        Job("assay check, after editing one file", [ASSAY, "check"], lambda: edit(EDITED[0])),
        jscpd(),
    ]
    print(f"{count_lines(repository):,} lines")
    staged, warm, clones = compare(jobs, repository, rounds=7)
    is_quick = meets("--staged, times as fast as jscpd", clones.seconds / staged.seconds, least=120)
    return meets("warm check, times as fast as jscpd", clones.seconds / warm.seconds, least=20) and is_quick


if __name__ == "__main__":
    sys.exit(not main())
