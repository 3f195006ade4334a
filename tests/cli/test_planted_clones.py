"""Copies real functions into new files, as they are and renamed, and expects to find 99% of them.

The real code is Python's standard library and this project's own C. ASSAY_CORPUS names a folder with
more, in any language.
"""

import ast
import os
import random
import re
import shutil
import sysconfig
import textwrap
from pathlib import Path

import pytest
from harness import ROOT

COPIES = 300
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\\n]){1,2}'|`[^`]*`|[\w$]+|\.\.+|->|::|\S""", re.S
)
RESERVED = set(
    "let mut const var int long short char bool self type string error byte else true false".split()
)


def names_not_to_rename(nodes, in_strings):
    """Those that also stand where a prefix is not simply put in front of a `Name` or `arg` node."""
    binders = (ast.ExceptHandler, ast.FunctionDef, ast.alias)
    names = {node.name for node in of_kind(nodes, binders)}
    names |= {name for node in of_kind(nodes, (ast.Global, ast.Nonlocal)) for name in node.names}
    return names | {node.id for node in of_kind(in_strings, ast.Name)}


def python_variables(nodes, in_strings):
    own = {node.arg for node in of_kind(nodes, ast.arg)}
    own |= {node.id for node in of_kind(nodes, ast.Name) if isinstance(node.ctx, ast.Store)}
    return own - names_not_to_rename(nodes, in_strings)


def of_kind(nodes, kinds):
    return [node for node in nodes if isinstance(node, kinds)]


def python_prefix(node, own, lines):
    """What to put in front of the node."""
    if isinstance(node, ast.Constant):
        is_decimal = type(node.value) is int and lines[node.lineno - 1][node.col_offset] != ord("0")
        return b"7" if is_decimal else b""
    name = node.id if isinstance(node, ast.Name) else node.arg
    return b"new_" if name in own and not name.isupper() else b""


def rename_python(source):
    """Renames the function, its parameters and the assigned names, and changes the integers."""
    tree = ast.parse(source)
    nodes = set(ast.walk(tree))
    in_strings = {part for node in of_kind(nodes, ast.JoinedStr) for part in ast.walk(node)}
    own = python_variables(nodes, in_strings) | {tree.body[0].name}
    lines = [line.encode() for line in source.splitlines(keepends=True)]
    edits = [
        (node.lineno, node.col_offset, python_prefix(node, own, lines))
        for node in of_kind(nodes - in_strings, (ast.Name, ast.arg, ast.Constant))
    ]
    for line, column, text in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + text + lines[line - 1][column:]
    return b"".join(lines).decode().replace("def ", "def new_", 1)


def is_assigned(before, after, further):
    return (after == "=" and further not in "=>" and before != ":") or (after, further) == (":", "=")


def curly_use(two_before, before, word, after, further):
    """What its neighbours show of a word: "assigned", "unsure" or nothing."""
    if not re.fullmatch(r"[a-z]\w*", word) or before in (".", "->"):
        return None
    if two_before == "var":  # the type in Go's `var name type = value`
        return "unsure"
    if is_assigned(before, after, further):
        return "assigned"
    return "unsure" if after in ("(", ":", "::", "!") or before in ("::", "struct", "enum") else None


def curly_variables(words):
    """Each assigned name that is used as nothing but a variable."""
    uses = {"assigned": set(), "unsure": set(RESERVED), None: set()}
    for window in zip(["", *words], words, words[1:], words[2:], words[3:]):
        word = window[2]
        uses[curly_use(*window)].add(word)
        if word.startswith(("`", "'")):
            uses["unsure"] |= set(re.findall(r"\w+", word))
    return uses["assigned"] - uses["unsure"]


def rename_curly(source):
    """Renames the variables and changes the integers."""
    matches = [match for match in TOKEN.finditer(source) if not match[0].startswith(("//", "/*"))]
    words = ["", *(match[0] for match in matches), "", ""]
    variables = curly_variables(words)
    for before, match in reversed(list(zip(words, matches))):
        is_number = re.fullmatch(r"[1-9]\d*", match[0]) and before != "."
        if is_number or (match[0] in variables and before not in (".", "->")):
            source = source[: match.start()] + ("7" if is_number else "new_") + source[match.start() :]
    return source


def planted_text(text, language, is_renamed):
    if language == "python":
        return rename_python(text) if is_renamed else text
    text = rename_curly(text) if is_renamed else text
    is_method = language == "java" or (
        language.endswith("script") and not re.match(r"\s*(export|function)", text)
    )
    return f"class Planted {{\n{text}}}\n" if is_method else text


def candidates(project, report):
    """Functions that are well above the limits even without what never counts as duplication."""
    for file in report["files"]:
        lines = re.split(r"\r\n|\r|\n", (project.path / file["path"]).read_bytes().decode("latin-1"))
        for function in file["functions"]:
            text = textwrap.dedent("\n".join(lines[function["start_line"] - 1 : function["end_line"]]) + "\n")
            is_big = function["code_lines"] >= 14 and function["halstead_volume"] >= 750
            head = re.match(r"(@|def |async def |[\w \n*&:<>,\[\]~]+\(|func |#\[)", text)
            if is_big and function["cyclomatic"] >= 4 and head and text.isascii() and not file["test"]:
                yield file, function, text


def recall(project, seed):
    generator = random.Random(seed)
    pool = list(candidates(project, project.analyze("--no-exclude")))
    planted = {}
    for number, (file, function, text) in enumerate(generator.sample(pool, min(COPIES, len(pool)))):
        suffix = {"cpp": ".cpp", "c": ".c"}.get(file["language"], Path(file["path"]).suffix)
        name = f"planted/p{number}{suffix}"
        project.write(name, planted_text(text, file["language"], is_renamed=number % 2))
        planted[name] = (file["path"], function["start_line"], function["end_line"])
    missed = dict(planted)
    for clone in project.analyze(
        "--no-exclude", "--set", "duplicate-code.include_tests=true", "--set", "similar-code=off"
    )["clones"]:
        for name in {place["path"] for place in clone["places"]} & set(missed):
            path, first, last = missed[name]
            overlaps = (
                min(last, p["end_line"]) - max(first, p["line"]) for p in clone["places"] if p["path"] == path
            )
            if max(overlaps, default=0) >= 0.8 * (last - first):
                del missed[name]
    print(f"found {len(planted) - len(missed)} of {len(planted)}; missed {missed}")
    return len(planted), len(missed)


def test_in_the_standard_library_and_our_own_source(project):
    for file in sorted(Path(sysconfig.get_path("stdlib")).glob("[a-m]*.py")):
        shutil.copy(file, project.path)
    shutil.copytree(ROOT / "runner", project.path / "src")
    planted, missed = recall(project, seed=1)
    assert planted == COPIES and missed <= planted // 100


@pytest.mark.skipif("ASSAY_CORPUS" not in os.environ, reason="ASSAY_CORPUS names no folder of real code")
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_a_corpus(project, seed):
    shutil.copytree(os.environ["ASSAY_CORPUS"], project.path / "corpus")
    planted, missed = recall(project, seed)
    assert planted > 0 and missed <= planted // 100
