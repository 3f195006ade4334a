#!/usr/bin/env python3
"""Lists small bug fixes from the history of clones, as a table on standard output.

usage: bench/fixes.py OWNER/NAME=CLONE...

A fix changes one source file by at most 8 lines, and its subject names a slip. The subject alone decides, so
some rows are no bugs.
"""
import re
import subprocess
import sys
from pathlib import PurePosixPath
from typing import Iterator

MOST_LINES = 8
LANGUAGES = {
    ".c": "c", ".py": "python", ".js": "javascript", ".ts": "typescript", ".go": "go", ".java": "java",
}
KINDS = {
    "leak": r"\bleak",
    "lifetime": r"use.after.free|double.(free|close)",
    "null": r"\bNPE\b|null ?pointer|(null|nil).{0,12}deref",
    "undefined": r"NameError|UnboundLocal|ReferenceError|undefined (var|name)|uninitiali[sz]ed|undeclared",
    "copy-paste": r"copy.{0,5}past|wrong variable|variable name",
    "forgotten": r"(missing|forgot\w*) (return|break|await|raise|throw|comma|self|import|unlock|var\b)",
    "format": r"format (string|spec)|f-string|string format",
    "arguments": r"(argument|parameter) order|swapped|(wrong|missing) (argument|parameter)",
    "error-lost": r"shadow|wrong err|(swallow|dropp|ignor)ed err",
    "logic": r"precedence|always (true|false)"
    r"|duplicate (key|condition|case)|(wrong|inverted) (condition|check)",
}
NOT_CODE = re.compile(r"test|spec|docs?/|example|vendor|dist/|\.min\.|deps/|=>", re.IGNORECASE)


def git(clone: str, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", clone, *arguments], text=True, errors="replace")


def language_of(path: str) -> str:
    return LANGUAGES.get(PurePosixPath(path).suffix, "")


def small_change(clone: str, commit: str) -> str | None:
    """The one source file that the commit changes, if it changes few lines."""
    rows = [row.split("\t") for row in git(clone, "diff", "--numstat", commit + "^", commit).splitlines()]
    sources = [row for row in rows if language_of(row[2]) and not NOT_CODE.search(row[2])]
    if len(sources) != 1 or not sources[0][0].isdigit():
        return None
    added, removed, path = sources[0]
    return path if int(added) + int(removed) <= MOST_LINES else None


def fixes(clone: str) -> Iterator[tuple[str, str, str, str]]:
    for line in git(clone, "log", "--no-merges", "--min-parents=1", "--format=%H %s").split("\n"):
        commit, _, subject = line.partition(" ")
        kind = next((kind for kind, words in KINDS.items() if re.search(words, subject, re.IGNORECASE)), None)
        if kind and (path := small_change(clone, commit)):
            yield commit, path, language_of(path), kind


if __name__ == "__main__":
    print("repository\tcommit\tpath\tlanguage\tkind")
    for name, _, folder in (argument.partition("=") for argument in sys.argv[1:]):
        for fix in fixes(folder):
            print(name, *fix, sep="\t")
