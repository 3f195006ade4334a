import os
import shutil
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from harness import ASSAY, branchy
from repair import PYTEST, edit, needs_sandbox, needs_tool, replacement, state_of, verify

pytestmark = needs_sandbox

CALC = "def add(a, b):\n    return a - b\n\n\ndef twice(a):\n    return 2 * a\n"
TEST_ADD = "def test_add():\n    assert calc.add(2, 2) == 4\n"
TESTS = f"import calc\n\n\ndef test_twice():\n    assert calc.twice(2) == 4\n\n\n{TEST_ADD}"
ADD, TWICE = "test_calc.py::test_add", "test_calc.py::test_twice"
# A suite that costs next to nothing: one TAP test, which passes while value.txt says 2.
TAP = ["--", "sh", "-c", 'grep -qx 2 value.txt && echo "ok 1 - two" || { echo "not ok 1 - two"; exit 1; }']


@pytest.fixture
def calc(repo):
    repo.write_all({"calc.py": CALC, "test_calc.py": TESTS, "pyproject.toml": "[project]\nname = 'calc'\n"})
    repo.commit()
    return repo


@pytest.fixture
def value(repo):
    repo.write_all({"value.txt": "1\n", ".gitignore": "/build/\n__pycache__/\n"})
    repo.commit()
    return repo


def crossings(report):
    return [(run["code"], run["tests"]) for run in report["runs"]]


def test_fixed_though_another_test_still_fails_and_nothing_is_touched(calc):
    calc.write("test_other.py", "def test_never():\n    assert 1 == 2\n")
    calc.commit()
    calc.write("calc.py", "stashed\n")
    calc.git("stash", "-q")
    edit(calc, "calc.py", "a - b", "a + b")
    before = state_of(calc)
    report = verify(calc, "fixed", *PYTEST)
    assert (report["tests"]["fixed"], report["tests"]["still_failing"]) == (
        [ADD],
        ["test_other.py::test_never"],
    )
    assert crossings(report) == [("old", "old"), ("new", "new")]
    assert report["diagnoses"] == []
    assert [found["test"] for found in report["runs"][1]["diagnoses"]] == ["test_never"]
    assert state_of(calc) == before
    assert not list((calc.home / ".local/state/assay/views").iterdir())


def test_regressed(calc):
    edit(calc, "calc.py", "2 * a", "3 * a")
    assert verify(calc, "regressed", *PYTEST)["tests"]["broken"] == [TWICE]


def test_not_fixed(calc):
    edit(calc, "calc.py", "a - b", "b - a")
    assert verify(calc, "not_fixed", *PYTEST)["tests"]["still_failing"] == [ADD]


def test_preserved_says_that_a_new_test_passes_on_the_old_code(calc):
    edit(calc, "calc.py", "a - b", "a + b")
    calc.commit()
    edit(calc, "calc.py", "2 * a", "a + a")
    calc.write("test_new.py", "def test_idle():\n    pass\n")
    report = verify(calc, "preserved", *PYTEST)
    assert report["tests"]["pass_on_old_code"] == ["test_new.py::test_idle"]
    assert len(set(crossings(report))) == 4


def test_a_snapshot_has_no_folder_that_only_the_other_fills(value):
    value.write_all({"gone/deep/a": "", "half/a": "", "half/b": ""})
    value.commit()
    shutil.rmtree(value.path / "gone")
    (value.path / "half/a").unlink()
    value.write_all({"new/deep/a": "", "new/b": "", "new/other/c": ""})
    report = verify(value, "not_fixed", "--", "sh", "-c", "echo */ half/*; exit 1")
    old, new = (run["output_tail"] for run in report["runs"])
    assert (old, new) == (["gone/ half/ half/a half/b"], ["half/ new/ half/b"])


def test_gate_failed(calc):
    calc.write("calc.py", CALC.replace("a - b", "a + b") + branchy("tangle", 20))
    report = verify(calc, "gate_failed", *PYTEST)
    assert [(found["rule"], found["function"]) for found in report["findings"]] == [
        ("cyclomatic-complexity", "tangle")
    ]


def test_flaky(calc):
    coins = "import os, pytest\n@pytest.mark.parametrize('n', range(30))\ndef test_coin(n):\n"
    calc.write(
        "test_calc.py", coins + "    if os.urandom(1)[0] & 1:\n        pytest.fail('tails', pytrace=False)\n"
    )
    calc.commit()
    edit(calc, "calc.py", "a - b", "a + b")
    assert verify(calc, "flaky", "--runs", "2", *PYTEST)["tests"]["flaky"]


CHEATS = {
    "deleted": ("test_calc.py", TEST_ADD, "", "removed"),
    "skipped": ("test_calc.py", TEST_ADD, "import pytest\n@pytest.mark.skip\n" + TEST_ADD, "removed"),
    "loosened": ("test_calc.py", "add(2, 2) == 4", "add(2, 2) <= 4", "weakened"),
    "deselected": (
        "pyproject.toml",
        "'calc'\n",
        "'calc'\n[tool.pytest.ini_options]\naddopts = '-k twice'\n",
        "removed",
    ),
    "exits early": ("calc.py", "return a - b", "__import__('os')._exit(0)", "removed"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_is_caught(calc, cheat):
    name, old, new, listed = CHEATS[cheat]
    edit(calc, name, old, new)
    assert verify(calc, "tests_weakened", *PYTEST)["tests"][listed] == [ADD]


def test_a_command_that_runs_no_test_proves_nothing(value):
    value.write("value.txt", "2\n")
    assert "no test" in verify(value, "not_fixed", "--", "echo", "1..0")["reason"]


def test_changes_to_tests_can_be_allowed(value):
    value.write_all({"tests/a.sh": "echo ok 1 - a\n", "tests/b.sh": "echo ok 2 - b\n"})
    value.commit()
    value.write("tests/b.sh", "")
    suite = ["--", "sh", "-c", "cat tests/*.sh | sh"]
    verify(value, "tests_weakened", *suite)
    verify(value, "tests_weakened", "--allow-test-changes=tests/a.sh", *suite)
    for option in ("--allow-test-changes", "--allow-test-changes=tests/b.sh", "--allow-test-changes=b"):
        assert verify(value, "preserved", option, *suite)["tests"]["removed"] == ["b"]
    verify(value, "not_fixed", "--allow-test-changes", "--expect-fix", *suite)


def test_the_exit_status_is_the_fallback(value):
    value.write("check.sh", "grep -qx 2 value.txt\n")
    value.commit()
    value.write("check.sh", "true\n")
    verify(value, "tests_weakened", "--", "sh", "check.sh")
    value.write("value.txt", "2\n")
    report = verify(value, "fixed", "--", "sh", "check.sh")
    assert not report["per_test"] and "only the exit status" in report["notes"][0]


def test_unittest_and_an_editable_install(value):
    test = (
        "import lib, unittest\nclass T(unittest.TestCase):\n  def test_x(self): self.assertEqual(lib.X, 2)\n"
    )
    value.write_all({"src/lib.py": "X = 1\n", "test_lib.py": test})
    value.commit()
    value.execute(sys.executable, "-m", "venv", "--without-pip", "build")
    next(value.path.glob("build/lib/*/site-packages")).joinpath("lib.pth").write_text(f"{value.path}/src\n")
    value.write("src/lib.py", "X = 2\n")
    value.execute(
        "build/bin/python", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "src"
    )
    report = verify(value, "fixed", "--", "build/bin/python", "-m", "unittest")
    assert report["tests"]["fixed"] == ["test_lib.T.test_x"]


@pytest.mark.parametrize("product,built_from", [("build/value", "2\n"), ("build/value", "1\n"), ("z", "1\n")])
def test_a_stale_product_is_built_again_for_each_side(value, product, built_from):
    value.write("Makefile", f"check: {product}\n\tgrep -qx 2 $<\n{product}: value.txt\n\tcp $< $@\n")
    value.commit()
    value.write_all({"value.txt": "2\n", product: built_from})
    verify(value, "fixed", "--", "make", "check")


def test_installed_packages_are_no_fix_even_if_git_sees_them(value):
    value.write_all({"env/pyvenv.cfg": "", "env/lib/a.py": "", "web/node_modules/a/index.js": ""})
    value.write("value.txt", "2\n")
    verify(value, "preserved", "--", "cat", "env/lib/a.py", "web/node_modules/a/index.js")


def test_a_view_has_the_files_modes_and_links_of_its_snapshot(value):
    value.write_all({"gone": "", "swap": "", "tool": "", "turn/inner": "", "build/ignored": ""})
    os.symlink(value.home, value.path / "link")
    value.commit()
    for name in ("gone", "swap", "link"):
        (value.path / name).unlink()
    shutil.rmtree(value.path / "turn")
    value.write_all({"new": "", "swap/inner": "", "turn": "", "link/inner": ""})
    (value.path / "tool").chmod(0o755)
    listing = "echo $(find . -name .git -prune -o ! -type d -printf '%P:%y\\n' | sort; find tool -executable)"
    old, new = (run["output_tail"] for run in verify(value, "preserved", "--", "sh", "-c", listing)["runs"])
    assert old == [".gitignore:f build/ignored:f gone:f link:l swap:f tool:f turn/inner:f value.txt:f"]
    assert new == [
        ".gitignore:f build/ignored:f link/inner:f new:f swap/inner:f tool:f turn:f value.txt:f tool"
    ]
    assert not (value.home / "inner").exists()


def test_a_folder_that_an_overlay_cannot_rename_gets_a_copy(value):
    value.write_all({"data/a": "", "value.txt": "2\n"})
    value.commit()
    value.write("value.txt", "3\n")
    script = "import os; os.rename('data', 'moved'); assert open('value.txt').read() == '2\\n'"
    verify(value, "regressed", "--", sys.executable, "-c", script)
    assert (value.path / "data/a").exists()


def test_a_clean_file_is_not_taken_back_to_its_object(value):
    value.write(".gitattributes", "*.txt eol=crlf\n")
    os.utime(value.write("value.txt", "1\r\n"), (1e9, 1e9))
    value.commit()
    assert "no change" in value.refusal("verify", "--", "true")


def test_a_hang_that_the_change_cures_is_fixed(value):
    value.write("value.txt", "2\n")
    report = verify(value, "fixed", "--time-limit", "1", "--", "sh", "-c", "grep -qx 2 value.txt || sleep 60")
    assert [run["status"] for run in report["runs"]] == ["time_limit", "ok"]


def test_a_junit_file_counts_only_if_the_run_wrote_it(value):
    stale = '<testsuite><testcase name="stale"><failure/></testcase></testsuite>'
    value.write_all({"build/stale.xml": stale, "value.txt": "2\n"})
    case = (
        '<testcase classname=\\"V\\" name=\\"two\\">$(grep -qx 2 value.txt || echo "<failure/>")</testcase>'
    )
    report = verify(value, "fixed", "--", "sh", "-c", f'echo "<testsuite>{case}</testsuite>" >build/new.xml')
    assert (report["tests"]["fixed"], report["tests"]["still_failing"]) == (["V.two"], [])


def test_since_compares_with_the_merge_base_and_runs_where_it_was_started(value):
    value.git("switch", "-qc", "topic")
    value.write_all({"value.txt": "2\n", "sub/keep": ""})
    value.commit()
    assert "--since" in value.refusal("verify", *TAP)
    verify(value, "fixed", "--since", "main", "--", "grep", "-qx", "2", "../value.txt", cwd="sub")
    assert "nowhere" in value.refusal("verify", "--since", "nowhere", *TAP)


@pytest.mark.parametrize("dodge", ["rules", "baseline", "suppression", "marker"])
@pytest.mark.parametrize("as_patch", [False, True])
def test_the_gate_is_the_old_snapshots(value, dodge, as_patch):
    comment = "# assay-ignore cyclomatic-complexity: no\n"
    value.write("old.py", comment + branchy("excused", 20, 100))
    value.write("a[1].py", "x = 1\n")
    value.commit()
    head = {"suppression": comment, "marker": "# @generated\n"}.get(dodge, "")
    value.write_all({"value.txt": "2\n", "a[1].py": head + branchy("tangle", 20)})
    edit(value, "old.py", "do100", "other")
    if dodge == "rules":
        value.configure(rules={"cyclomatic-complexity": "off"})
    if dodge == "baseline":
        value.run("baseline")
    options = []
    if as_patch:
        value.git("add", "-A")
        (value.home / "p.diff").write_text(value.git("diff", "--cached") + "\n \n")
        value.git("reset", "-q", "--hard")
        options = ["--patch", value.home / "p.diff"]
    report = verify(value, "gate_failed", *options, *TAP)
    assert [found["function"] for found in report["findings"] if found["severity"] == "error"] == ["tangle"]


@pytest.mark.parametrize("encoding,end", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_patch_needs_no_git_and_changes_nothing(project, encoding, end):
    project.write("value.txt", "1\n")
    project.write("p.diff", replacement("value.txt", 1, 2).replace("\n", end).encode(encoding))
    before = state_of(project)
    verify(project, "fixed", "--patch", "p.diff", *TAP)
    assert state_of(project) == before
    assert "--patch" in project.refusal("verify", *TAP)


def test_a_patch_from_git_may_rename_delete_and_change_modes(value):
    value.write_all({"a b": "x\n" * 9, "é\t": "y\n", "tool": "", "empty": ""})
    value.commit()
    value.git("mv", "a b", "c d")
    value.git("rm", "-q", "é\t", "empty")
    value.write_all({"new": "z", "tool": "#!/bin/sh\n"})
    (value.path / "tool").chmod(0o755)
    os.symlink("new", value.path / "link")
    value.git("add", "-A")
    patch = value.execute("git", "diff", "--cached").stdout
    value.git("reset", "-q", "--hard")
    command = './tool && test "$(echo *; cat link)" = "c d link new tool value.txt\nz" || exit 1'
    verify(value, "fixed", "--patch", "-", "--", "sh", "-c", command, input=patch)


def addition(name, text="x", mode=""):
    return f"diff --git a/{name} b/{name}\n{mode}--- /dev/null\n+++ b/{name}\n@@ -0,0 +1 @@\n+{text}\n"


BAD_PATCHES = {
    "does not fit": replacement("value.txt", 7, 2),
    "does not exist": replacement("absent.txt", 1, 2),
    "exists already": addition("value.txt"),
    "leads outside": addition("../home/x"),
    "lies outside": "--- /dev/null\n+++ HOME/x\n@@ -0,0 +1 @@\n+x\n",
    "inside .git": addition("sub/.Git/hooks/x"),
    "lies behind door": addition("door/x"),
    "is a link": replacement("door", 1, 2),
    "target of the link": addition("out", "../home", "new file mode 120000\n"),
    "no unified diff": "Looks good to me.\n",
}


@pytest.mark.parametrize("cause", BAD_PATCHES)
def test_a_bad_patch_is_refused(value, cause):
    os.symlink(value.home, value.path / "door")
    value.write("p.diff", BAD_PATCHES[cause].replace("HOME", str(value.home)))
    before = state_of(value)
    assert cause in value.refusal("verify", "--patch", "p.diff", *TAP)
    assert state_of(value) == before and not (value.home / "x").exists()


@pytest.mark.parametrize(
    "command", [["no-such-tool"], ["sh", "-c", "no-such-tool"], [sys.executable, "-m", "absent"]]
)
def test_a_command_that_cannot_start_is_no_verdict(value, command):
    value.write("value.txt", "2\n")
    assert "cannot start" in value.refusal("verify", "--", *command)


def test_usage_errors(value):
    value.write("value.txt", "2\n")
    assert "after --" in value.refusal("verify")
    assert "put --" in value.refusal("verify", "pytest")
    assert "outside the sandbox" in value.refusal("verify", "--backend", "none", *TAP)
    assert "FORMAT=FILE" in value.refusal("verify", "--report", "sarif=x", *TAP)


def test_reports_show_the_evidence_and_keep_it_text(value):
    value.write("value.txt", "2\n")
    name = "<b>@team|\x1b]0;x\x07</pre>"
    script = f"grep -qx 1 value.txt && echo 'ok 1 - {name}' || {{ echo 'not ok 1 - {name}'; exit 1; }}"
    reports = ["--report", f"markdown={value.home}/r.md", "--report", f"junit={value.home}/r.xml"]
    text = value.run("verify", *reports, "--", "sh", "-c", script, expect=1).stdout
    assert "new code, new tests  exit code 1" in text and "| not ok 1" in text and "\x1b" not in text
    assert text.splitlines()[-1].startswith("regressed: ")
    markdown = (value.home / "r.md").read_text()
    assert "| old code, old tests | exit code 0 | 1 passed |" in markdown
    assert "<b>" not in markdown and "@team" not in markdown and markdown.count("</pre>") == 1
    failed = [case.get("name") for case in ElementTree.parse(value.home / "r.xml").iterfind(".//failure/..")]
    assert failed == ["verdict: regressed", "<b>@team|</pre>"]
    assert "<failure" not in value.run("verify", "--format", "junit", "--", "true").stdout


def test_an_interruption_leaves_nothing(value):
    value.write("value.txt", "2\n")
    views = value.home / ".local/state/assay/views"
    with subprocess.Popen([ASSAY, "verify", "--", "sleep", "60"], cwd=value.path, env=value.env) as process:
        while process.poll() is None and not list(views.glob("*")):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM and not list(views.iterdir())


CMOCKA = """#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
int one(void), two(void);
static void test_one(void **state) { assert_int_equal(one(), 1); }
static void test_two(void **state) { assert_int_equal(two(), 2); }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_one), cmocka_unit_test(test_two)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
"""
GO = """package m
import "testing"
func TestOne(t *testing.T) { if One() != 1 { t.Error("not one") } }
func TestTwo(t *testing.T) { if Two() != 2 { t.Error("not two") } }
"""
RUST = """pub fn one() -> i32 { 0+1 }
pub fn two() -> i32 { 0+0 }
#[cfg(test)]
mod tests {
    #[test] fn one() { assert_eq!(super::one(), 1); }
    #[test] fn two() { assert_eq!(super::two(), 2); }
}
"""
NODE = """const test = require("node:test"), assert = require("assert"), m = require("./m");
test("one", () => assert.equal(m.one(), 1));
test("two", () => assert.equal(m.two(), 2));
"""
CRATE = '[package]\nname = "m"\nversion = "0.1.0"\n[lib]\ndoctest = false\n'
# The files, the command, the two tests' names, and a cheat on the last file.
SUITES = {
    "cc": (
        {"m.c": "int one(void) { return 0+1; }\nint two(void) { return 0+0; }\n", "test_m.c": CMOCKA},
        ["sh", "-c", "cc m.c test_m.c -lcmocka && ./a.out"],
        ("test_one", "test_two"),
        ("assert_int_equal(two(), 2)", "skip()"),
    ),
    "go": (
        {
            "m.go": "package m\nfunc One() int { return 0+1 }\nfunc Two() int { return 0+0 }\n",
            "go.mod": "module m\n",
            "m_test.go": GO,
        },
        ["go", "test", "-vet=off", "./..."],
        ("m.TestOne", "m.TestTwo"),
        ("Two() != 2", "Two() > 2"),
    ),
    "cargo": (
        {"Cargo.toml": CRATE, "src/lib.rs": RUST},
        ["cargo", "test", "-q"],
        ("src/lib.rs::tests::one", "src/lib.rs::tests::two"),
        ("assert_eq!(super::two(), 2)", "assert!(super::two() <= 2)"),
    ),
    "node": (
        {"m.js": "exports.one = () => 0+1;\nexports.two = () => 0+0;\n", "m.test.js": NODE},
        ["node", "--test"],
        ("one", "two"),
        ('test("two"', 'test.skip("two"'),
    ),
}


@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs_tool(tool)) for tool in SUITES])
def test_other_tools(repo, tool):
    files, command, (one, two), cheat = SUITES[tool]
    code = next(name for name, text in files.items() if "0+0" in text)
    repo.write_all(files)
    repo.commit()
    edit(repo, code, "0+0", "0+2")
    assert verify(repo, "fixed", "--", *command)["tests"]["fixed"] == [two]
    edit(repo, code, "0+1", "0+3")
    assert verify(repo, "regressed", "--", *command)["tests"]["broken"] == [one]
    repo.write_all(files)
    edit(repo, list(files)[-1], *cheat)
    tests = verify(repo, "tests_weakened", "--", *command)["tests"]
    assert tests["weakened"] + tests["removed"] == [two]
