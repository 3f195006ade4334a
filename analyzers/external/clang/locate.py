"""Prints the folder that holds clang-c/Index.h, and then the name by which that libclang is loaded."""

import re
import subprocess
import sys
from pathlib import Path


def release(prefix: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", prefix.name)]


def main() -> None:
    releases = sorted(Path("/usr/lib").glob("llvm*"), key=release, reverse=True)
    for prefix in [*releases, Path("/usr/local"), Path("/usr")]:
        if not (prefix / "include/clang-c/Index.h").exists():
            continue
        for library in prefix.glob("lib*/libclang.so"):
            headers = subprocess.check_output(["objdump", "-p", library], text=True)
            name = re.search(r"SONAME\s+(\S+)", headers)
            print(prefix / "include", name[1] if name else library, sep="\n")
            return
    sys.exit("libclang's header is missing. Install libclang-dev, or run: ci/setup build")


if __name__ == "__main__":
    main()
