"""Writes the two C files of one grammar for the build: prepare.py NAME PARSER SCANNER DEPFILE"""

import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

from catalog import HERE, Grammar, grammars, own_scripts, stamp

# A generated parser is newer than the header in its package.
RUNTIME_HEADER = HERE / "node_modules/tree-sitter/vendor/tree-sitter/lib/src/parser.h"


def include(path: Path, output: Path) -> bytes:
    return b'#include "%s"\n' % os.fsencode(os.path.relpath(path, output.parent))


def parser_text(grammar: Grammar, output: Path) -> bytes:
    if not grammar.extension.exists():
        return include(grammar.sources / "parser.c", output)
    text = lzma.decompress(grammar.archive.read_bytes()) if grammar.archive.exists() else b""
    if not text.startswith(stamp(grammar)):
        command = f"analyzers/syntax/tree_sitter/generate {grammar.name}"
        sys.exit(f"{grammar.archive} is missing or out of date. Run: {command}")
    return text.replace(b'#include "tree_sitter/parser.h"\n', include(RUNTIME_HEADER, output), 1)


def patched_copy(grammar: Grammar, scanner: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for path in [scanner, *grammar.root.glob("common/*.h")]:
        copy = folder / path.relative_to(grammar.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    # Inside a repository, Git would take the patch's paths from the top of that.
    outside = {**os.environ, "GIT_DIR": os.devnull}
    if subprocess.run(["git", "apply", grammar.patch], cwd=folder, env=outside).returncode != 0:
        sys.exit(f"{grammar.patch} does not fit the scanner in {grammar.root}.")
    return folder / scanner.relative_to(grammar.root)


def scanner_text(grammar: Grammar, output: Path) -> bytes:
    scanner = grammar.sources / "scanner.c"
    if not scanner.exists():
        return b""
    guards = include(HERE / "scanner_guards.h", output)
    if grammar.own_scanner.exists():
        return include(grammar.own_scanner, output)
    if grammar.name == "flow":  # It has the scanner of TSX, under its own name.
        for step in b"create", b"destroy", b"scan", b"serialize", b"deserialize":
            guards += b"#define tree_sitter_tsx_external_scanner_%s " % step
            guards += b"tree_sitter_flow_external_scanner_%s\n" % step
    if not grammar.patch.exists():
        return guards + include(scanner, output)
    return guards + include(patched_copy(grammar, scanner, output.with_suffix("")), output)


def write_if_changed(output: Path, text: bytes) -> None:
    """A parser takes long to compile, so one that is the same keeps its date."""
    if not output.exists() or output.read_bytes() != text:
        output.write_bytes(text)


def inputs(grammar: Grammar) -> list[Path]:
    """The folders are among them, so that a new extension or patch is noticed."""
    paths = [HERE, HERE / "package.json", grammar.extension.parent, grammar.archive, grammar.patch]
    scripts = own_scripts(grammar.extension) if grammar.extension.exists() else []
    return [path for path in paths + scripts if path.exists()]


def main(name: str, parser: str, scanner: str, depfile: str) -> None:
    grammar = grammars()[name]
    write_if_changed(Path(parser), parser_text(grammar, Path(parser).resolve()))
    Path(scanner).write_bytes(scanner_text(grammar, Path(scanner).resolve()))
    escaped = (str(path).replace(" ", "\\ ") for path in inputs(grammar))
    Path(depfile).write_text(f"{parser}: {' '.join(escaped)}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
