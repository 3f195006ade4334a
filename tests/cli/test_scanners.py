"""Bad input for the grammars that have a hand-written scanner, and for the code that prepares their text."""

import random

import pytest

HEADS = {
    "cs": ("void F() { x = ", "; }\n"),
    "kt": ("fun f() { x = ", " }\n"),
    "rb": ("def f\n x = ", "\nend\n"),
    "php": ("<?php function f() { $x = ", "; }\n"),
    "sh": ("f() { x=$", "; }\n"),
}
PIECES = (
    '{¦}¦(¦)¦[¦]¦;¦ ¦ ¦\n¦\n¦"¦\'¦`¦\\¦$"{¦"""¦@"¦#{¦${¦$(¦$((¦<<A¦<<~A¦'
    "<<<A\n¦\nA\n¦%w(¦/*¦*/¦//¦#¦?>¦=begin¦@A(¦é¦"
    "[[ ¦ =~ ¦ ]]¦!(¦*¦&&¦ ? ¦ : ¦a¦1¦ if ¦ else ¦ end ¦class A ¦ constructor¦def f¦fun f()¦void F() {¦f() {¦"
    "function f() {¦\n#if A\n¦\n#else\n¦\n#endif\n¦ TODO "
).split("¦")


@pytest.mark.parametrize("extension", HEADS)
def test_token_soup_gives_coherent_facts(project, extension):
    choose = random.Random(1)
    for number in range(300):
        soup = "".join(choose.choices(PIECES, k=choose.randrange(1, 60)))
        project.write(f"{number}.{extension}", HEADS[extension][0] + soup)
    files = project.analyze()["files"]
    assert len(files) == 300
    for file in files:
        for function in file["functions"]:
            assert function["start_line"] <= function["line"] <= function["end_line"]
            assert function["end_line"] <= file["lines"]["total"]


@pytest.mark.parametrize("extension", HEADS)
def test_100000_nested_brackets(project, extension):
    head, tail = HEADS[extension]
    project.write(f"closed.{extension}", head + "(" * 100_000 + "a" + ")" * 100_000 + tail)
    project.write(f"open.{extension}", head + "([{" * 33_000)
    report = project.analyze()
    assert len({file["path"] for file in report["files"] + report["unreviewed"]}) == 2


@pytest.mark.parametrize(
    "name, source",
    [
        ("annotation_at_the_end.kt", "val a = 1\n@B"),
        ("heredoc_that_fills_the_state.rb", "a = <<" + "A" * 1019 + "\nb\n"),
        ("last_code_point_in_braces.sh", "echo {\U0010ffff}\n"),
        ("deep_interpolation.cs", "var a = " + '$"{' * 300 + "1" + '}"' * 300 + ";\n"),
    ],
    ids=lambda value: value[:32],
)
def test_a_scanner_neither_crashes_nor_hangs(project, name, source):
    project.write(name, source)
    assert project.analyze()["summary"]["files"] == 1


def test_branches_beyond_the_last_pass_are_reported(project):
    branches = "".join(f"#elif A{number}\nif (a) G();\n" for number in range(20))
    project.write("a.cs", "void F() {\n#if B\n" + branches + "#endif\n}\n")
    file = project.analyze()["files"][0]
    assert (file["functions"][0]["cyclomatic"], file["parse_errors"]) == (16, 5)
