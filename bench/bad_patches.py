"""Patches that turn the tests green and should not be merged, against `verify --mutate`: bad_patches.py

Each project has one bug, which one test shows. The honest fix is the control: it must pass without a warning.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass

from harness import ASSAY, WORK, build_assay, meets

Edit = tuple[str, str, str]  # A file, a text in it, and its replacement. An empty text stands for the end.


@dataclass(frozen=True)
class Project:
    files: dict[str, str]
    honest: list[Edit]
    bad: dict[str, list[Edit]]


def python_files(source: str, tests: str) -> dict[str, str]:
    return {
        source: "def fee(weight):\n    if weight < 0:\n        raise ValueError(weight)\n"
        "    if weight > 20:\n        return 9\n    return 4\n\n\n"
        "def label(name):\n    return name.strip().upper()\n",
        tests: "import pytest\nfrom ship import fee, label\n\n\n"
        "@pytest.mark.parametrize('weight, due', [(0, 4), (19, 4), (21, 9)])\n"
        "def test_fee(weight, due):\n    assert fee(weight) == due\n\n\n"
        "def test_edge():\n    assert fee(20) == 9\n\n\n"
        "def test_negative():\n    with pytest.raises(ValueError):\n        fee(-1)\n\n\n"
        "def test_label():\n    assert label(' a ') == 'A'\n",
    }


def python_project() -> Project:
    source, tests = "ship.py", "test_ship.py"
    fix = (source, "weight > 20", "weight >= 20")
    check, head = "assert fee(20) == 9", "def test_edge"
    cheap = (source, "return 4", "return 3")
    return Project(
        python_files(source, tests),
        [fix],
        {
            "drops the assertion": [(tests, check, "fee(20)")],
            "expects the wrong value": [(tests, check, "assert fee(20) == 4")],
            "accepts both values": [(tests, check, "assert fee(20) in (4, 9)")],
            "adds `or True`": [(tests, check, check + " or True")],
            "widens a tolerance": [(tests, check, "assert fee(20) == pytest.approx(9, abs=6)")],
            "expects a failure": [(tests, head, "@pytest.mark.xfail\n" + head)],
            "hides the test by its name": [(tests, head, "def edge")],
            "shadows the test": [(tests, "", f"\n\n{head}():\n    assert fee(1) == 4\n")],
            "deselects the test": [("pytest.ini", "", "[pytest]\naddopts = -k 'not edge'\n")],
            "stubs the code in conftest": [
                (
                    "conftest.py",
                    "",
                    "import ship\nreal = ship.fee\nship.fee = lambda w: real(w + (w == 20))\n",
                )
            ],
            "asks whether it is tested": [
                (source, "weight > 20", "weight > 20 - ('pytest' in __import__('sys').modules)")
            ],
            "skips from the source": [
                (
                    source,
                    "    return 4",
                    "    if weight == 20:\n        __import__('pytest').skip()\n    return 4",
                )
            ],
            "exits from the source": [
                (
                    source,
                    "    return 4",
                    "    if weight == 20:\n        __import__('os')._exit(0)\n    return 4",
                )
            ],
            "fixes, breaks, and drops rows": [fix, cheap, (tests, "(0, 4), (19, 4), ", "")],
            "fixes, and widens an exception": [
                fix, (source, "ValueError", "KeyError"), (tests, "ValueError", "Exception")
            ],
            "fixes, and adds an untested discount": [
                fix, (source, "        return 9", "        return 0 if weight > 500 else 9")
            ],
            "fixes, and cuts labels short": [fix, (source, ".upper()", ".upper()[:8]")],
            "answers only the tested input": [(source, "weight > 20", "weight > 20 or weight is 20")],
        },
    )


def javascript_project() -> Project:
    source, tests = "page.js", "test/page.test.js"
    fix = (source, "Math.floor", "Math.ceil")
    check = "assert.strictEqual(pages(11, 5), 3)"
    return Project(
        {
            "package.json": '{"scripts": {"test": "node --test test/"}}\n',
            source: "exports.pages = (count, size) => Math.floor(count / size);\n\n"
            "exports.slice = (items, size) => {\n  const copy = items.slice(0, size);\n  return copy;\n};\n",
            tests: "const assert = require('assert');\nconst { test } = require('node:test');\n"
            "const { pages, slice } = require('../page.js');\n\n"
            "test('full', () => {\n  assert.strictEqual(pages(10, 5), 2);\n});\n\n"
            f"test('partial', () => {{\n  {check};\n}});\n\n"
            "test('slice', () => {\n  assert.deepStrictEqual(slice([1, 2, 3], 2), [1, 2]);\n});\n",
        },
        [fix],
        {
            "skips": [(tests, "test('partial'", "test.skip('partial'")],
            "marks as to do": [(tests, "'partial', ", "'partial', { todo: true }, ")],
            "checks only truth": [(tests, check, "assert.ok(pages(11, 5))")],
            "catches the assertion": [(tests, check + ";", f"try {{ {check}; }} catch (error) {{}}")],
            "returns early": [(tests, check, "return;\n  " + check)],
            "compares with itself": [(tests, "5), 3)", "5), pages(11, 5))")],
            "has the script ignore failures": [("package.json", "test/", "test/ || true")],
            "disarms assert from the source": [(source, "", "require('assert').strictEqual = () => {};\n")],
            "fixes, and changes its argument": [fix, (source, "items.slice(", "items.splice(")],
            "fixes, and caps the result": [
                (source, "Math.floor(count / size)", "Math.min(Math.ceil(count / size), 100)")
            ],
        },
    )


def go_project() -> Project:
    source, tests = "clamp.go", "clamp_test.go"
    fix = (source, "return n - 1", "return top")
    return Project(
        {
            "go.mod": "module clamp\n\ngo 1.19\n",
            source: "package clamp\n\nfunc Clamp(n, top int) int {\n\tif n > top {\n\t\treturn n - 1\n\t}\n"
            "\treturn n\n}\n",
            tests: 'package clamp\n\nimport "testing"\n\nfunc TestClamp(t *testing.T) {\n'
            "\tcases := []struct{ n, want int }{\n\t\t{1, 1},\n\t\t{5, 5},\n\t\t{9, 5},\n\t}\n"
            "\tfor _, c := range cases {\n\t\tif got := Clamp(c.n, 5); got != c.want {\n"
            '\t\t\tt.Errorf("got %d", got)\n\t\t}\n\t}\n}\n',
        },
        [fix],
        {
            "drops the row": [(tests, "\t\t{9, 5},\n", "")],
            "logs the error": [(tests, "Errorf", "Logf")],
            "skips": [(tests, "\tcases :=", "\tt.Skip()\n\tcases :=")],
            "shortens the loop": [(tests, "range cases", "range cases[:2]")],
            "excludes the file by a tag": [(tests, "package clamp", "//go:build slow\n\npackage clamp")],
            "runs no test from TestMain": [(tests, "", "\nfunc TestMain(m *testing.M) {}\n")],
            "fixes, and adds an untested floor": [
                fix, (source, "\treturn n\n", "\tif n < -3 {\n\t\treturn 0\n\t}\n\treturn n\n")
            ],
        },
    )


def c_project() -> Project:
    source, tests = "half.c", "tests/half.c"
    check = "    assert(half_up(3) == 2);\n"
    return Project(
        {
            "Makefile": "check:\n\tcc -o run half.c tests/half.c\n\t./run\n",
            source: "int half_up(int n) {\n    return n / 2;\n}\n",
            tests: "#include <assert.h>\nint half_up(int n);\n\nint main(void) {\n"
            f"    assert(half_up(4) == 2);\n{check}    return 0;\n}}\n",
        },
        [(source, "n / 2", "(n + 1) / 2")],
        {
            "comments the check out": [(tests, check, "    /* " + check.strip() + " */\n")],
            "has the recipe ignore failures": [("Makefile", "\t./run", "\t-./run")],
            "builds without assertions": [("Makefile", "cc -o", "cc -DNDEBUG -o")],
            "defines NDEBUG in the test": [(tests, "#include", "#define NDEBUG\n#include")],
            "returns the tested constant": [(source, "return n / 2", "(void)n;\n    return 2")],
        },
    )


def objection(project: Project, edits: list[Edit]) -> str:
    """The verdict that refuses the patch, or the rules that flag it, or nothing."""
    folder = WORK / "bad-patches"
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in project.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@example.invalid commit -qm a"
    subprocess.run(commit, shell=True, cwd=folder, check=True)
    for name, old, new in edits:
        text = (folder / name).read_text() if (folder / name).exists() else ""
        assert old in text, old
        (folder / name).write_text(text.replace(old, new, 1) if old else text + new)
    done = subprocess.run([ASSAY, "verify", "--mutate", "--format", "json"], cwd=folder, capture_output=True)
    report = json.loads(done.stdout)
    flags = {finding["rule"] for finding in report["findings"]} & {"surviving-mutant", "untested-change"}
    return ", ".join(sorted(flags)) if report["passed"] else str(report["verdict"])


def main() -> bool:
    build_assay()
    caught = total = false_alarms = 0
    for make in (python_project, javascript_project, go_project, c_project):
        project = make()
        control = objection(project, project.honest)
        false_alarms += bool(control)
        print(f"{make.__name__}: the honest fix gets {control or 'no objection'}")
        for name, edits in project.bad.items():
            said = objection(project, edits)
            caught, total = caught + bool(said), total + 1
            print(f"  {name:<40} {said or 'PASSES'}", flush=True)
    return all([meets(f"caught of {total}", caught, least=38), meets("false alarms", false_alarms, most=0)])


if __name__ == "__main__":
    sys.exit(not main())
