"""Whatever is done to source, paths and inputs, a planted error never passes unreported and uncounted."""

import json
import os
import random

import pytest
from harness import branchy

ROUNDS = int(os.environ.get("ASSAY_DAMAGE_ROUNDS", "150"))
# A function, and one branch of it. There are so many that losing a few leaves it far over its limit.
BRANCHES = 30
IF = "    if (x == {0}) {{ x = step{0}(x); }}\n"
BARE_IF = "    if x == {0} {{ x = step{0}(x) }}\n"
SOURCES = {
    "c": ("int small(int x) {{ return x; }}\n\nint route(int x) {{\n{}    return x;\n}}\n", IF),
    "cpp": ("namespace shop {{\nint route(int x) {{\n{}    return x;\n}}\n}}\n", IF),
    "cs": ("class Shop {{\n  int Route(int x) {{\n{}    return x;\n  }}\n  void After() {{}}\n}}\n", IF),
    "go": ("package shop\n\nfunc Route(x int) int {{\n{}    return x\n}}\n", BARE_IF),
    "java": ("class Shop {{\n  int route(int x) {{\n{}    return x;\n  }}\n  void after() {{}}\n}}\n", IF),
    "js": ("export function route(x) {{\n{}    return x;\n}}\n", IF),
    "kt": ("class Shop {{\n  fun route(x: Int): Int {{\n{}    return x\n  }}\n}}\n", IF),
    "php": ("<?php\nfunction route($x) {{\n{}    return $x;\n}}\n", IF.replace("x", "$x")),
    "py": ("def route(x):\n{}    return x\n", "    if x == {0}:\n        x = step{0}(x)\n"),
    "rb": ("def route(x)\n{}  x\nend\n", "  if x == {0}\n    x = step{0}(x)\n  end\n"),
    "rs": ("pub fn route(mut x: i32) -> i32 {{\n{}    x\n}}\n", BARE_IF),
    "sh": ("route() {{\n{}}}\n", '  if [ "$1" = {0} ]; then step{0} "$1"; fi\n'),
    "ts": ("export class Shop {{\n  route(x: number): number {{\n{}    return x;\n  }}\n}}\n", IF),
}
DEBRIS = ["{", "}", "(", ")", "[", "]", '"', "'", "`", "/*", "@", "\\", "<", ";", ":", "=", ",", "\0", "é"]
FOLDERS = [
    "src",
    "src/main/java/com/shop/vendor",
    "specs",
    "app/vendor",
    "deps",
    "a b",
    "ünï",
    "build",
    "gen",
]
BANNERS = ["DO NOT EDIT UNLESS YOU KNOW WHY", "Skips generated files", "Do not edit the table below"]


def damaged(source, chance):
    """One slip of the keyboard, at the head or the end half of the time, since those decide most."""
    near = chance.choice([len(source), 70])
    at = chance.randrange(near) * chance.choice([1, -1]) % len(source)
    return source[:at] + chance.choice(["", chance.choice(DEBRIS)]) + source[at + chance.randrange(3) :]


def planted(extension):
    function, branch = SOURCES[extension]
    return function.format("".join(branch.format(number) for number in range(BRANCHES)))


@pytest.mark.parametrize("extension", SOURCES)
def test_damaged_source(project, extension):
    chance = random.Random(extension)
    for number in range(ROUNDS):
        project.write(f"f{number}.{extension}", damaged(planted(extension), chance))
    report = project.analyze("--no-cache", "--set", "duplicate-code=off", "--set", "similar-code=off")
    stopped = {finding["path"] for finding in report["findings"] if finding["severity"] == "error"}
    # What still parses is another program, whose branches may lie outside any function or in a comment.
    broken = {file["path"] for file in report["files"] if file["parse_errors"]}
    assert len(broken) > ROUNDS / 10 and report["skipped"] == []
    assert [(project.path / path).read_text() for path in broken - stopped] == []


def test_awkward_paths_and_headers(repo):
    chance = random.Random(1)
    written = set()
    for number in range(ROUNDS):
        extension = chance.choice(["py", "go", "java", "js", "rb"])
        name = chance.choice(["pod_spec", "get-min", "contest", "-x", "generated_by_hand", "latest", "tab"])
        path = f"{chance.choice(FOLDERS)}/{number}{name}.{chance.choice([extension, extension.upper()])}"
        banner = ("# " if extension in ("py", "rb") else "// ") + chance.choice(BANNERS) + "\n"
        text = (banner + planted(extension)).replace("\n", chance.choice(["\n", "\r\n"]))
        repo.write(path, text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
        written.add(path)
    report = repo.staged("--set", "duplicate-code=off", "--set", "similar-code=off", expect=1)
    assert {f["path"] for f in report["findings"] if f["rule"] == "cyclomatic-complexity"} == written


def sarif_with_an_error():
    place = {"physicalLocation": {"artifactLocation": {"uri": "src/a.py"}, "region": {"startLine": 2}}}
    result = {"ruleId": "E1", "level": "error", "message": {"text": "bad"}, "locations": [place]}
    return json.dumps(
        {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "lint"}}, "results": [result]}]}
    )


INPUTS = {
    "assay.json": ('{"gates": [{"metric": "max_cyclomatic", "paths": ["src/"], "max": 2}]}', [], "src/"),
    "log.sarif": (sarif_with_an_error(), ["--import", "log.sarif"], "src/a.py"),
    "lcov.info": ("SF:src/a.py\nDA:2,0\nDA:3,0\nend_of_record\n", ["--coverage", "lcov.info"], "src/a.py"),
}


@pytest.mark.parametrize("name", INPUTS)
def test_damaged_inputs(project, name):
    text, arguments, path = INPUTS[name]
    chance = random.Random(name)
    project.write_all({"src/a.py": branchy("f", 5), "lib/b.py": branchy("g", 5, 10)})
    if name == "lcov.info":
        project.configure(gates=[{"metric": "coverage_percent", "min": 80}])
    for _ in range(ROUNDS // 3):
        at = chance.randrange(len(path))
        wrong_path = path[:at] + chance.choice(["x", "/", "\\\\", " ", "../", "{", ""]) + path[at + 1 :]
        project.write(
            name, chance.choice([text[: chance.randrange(len(text))], text.replace(path, wrong_path)])
        )
        project.run("check", *arguments, expect=(1, 2))
