"""`verify --mutate`."""

import pytest
from repair import PYTEST, needs_sandbox, needs_tool, verify
from test_rule_examples import NEED_A_RUN, write_example

pytestmark = needs_sandbox
# A suite that reads the source and accepts anything, so every mutant survives and is shown.
BLIND = ["--", "sh", "-c", "cat a.*"]
FUNCTIONS = {
    "c": "int f(int a) {{\n{}\n}}\n",
    "cpp": "int f(int a) {{\n{}\n}}\n",
    "js": "function f(a) {{\n{}\n}}\n",
    "ts": "function f(a: number) {{\n{}\n}}\n",
    "java": "class A {{ int f(int a) {{\n{}\n}} }}\n",
    "cs": "class A {{ int f(int a) {{\n{}\n}} }}\n",
    "go": "package a; func f(a int) int {{\n{}\n}}\n",
    "rs": "fn f(a: i32) -> i32 {{\n{}\n}}\n",
    "kt": "fun f(a: Int): Int {{\n{}\n}}\n",
    "php": "<?php function f() {{\n{}\n}}\n",
    "rb": "def f(a)\n{}\nend\n",
    "py": "def f(a):\n  {}\n",
}


def said(report, rule):
    return [item["message"].split("  + ")[1] for item in report["findings"] if item["rule"] == rule]


@needs_tool("python3")
@pytest.mark.parametrize("kind", ["bad", "good"])
@pytest.mark.parametrize("rule", NEED_A_RUN)
def test_a_rule_reports_its_bad_example_and_not_its_good_one(repo, rule, kind):
    page = repo.report("explain", rule)
    write_example(repo, page["before"])
    repo.commit()
    write_example(repo, page[kind])
    verdict = "preserved" if (rule, kind) == ("untested-change", "bad") else "fixed"
    assert bool(said(verify(repo, verdict, "--mutate", *PYTEST), rule)) == (kind == "bad")


@pytest.mark.parametrize("extension", FUNCTIONS)
def test_each_language_has_each_kind_of_slip(repo, extension):
    repo.write(f"a.{extension}", FUNCTIONS[extension].format("old(0);"))
    repo.commit()
    repo.write(f"a.{extension}", FUNCTIONS[extension].format("save(a < b + 1); return a;"))
    report = verify(repo, "preserved", "--mutate", "--set", "undefined-name=off", *BLIND)
    dropped = "pass; return a;" if extension == "py" else "; return a;"
    slips = [f"save(a {each}); return a;" for each in ("<= b + 1", "< b - 1", "< b + 2")]
    assert sorted(said(report, "surviving-mutant")) == sorted([*slips, dropped])
    assert said(report, "untested-change") == ["old(0);"]


def test_the_budget_holds_and_a_gate_counts_the_survivors(repo):
    repo.write_all({"a.py": "x = 0\n", "assay.json": '{"gates": [{"metric": "warnings", "max": 1}]}'})
    repo.commit()
    repo.write("a.py", "x = 1 + 2\n")
    report = verify(repo, "gate_failed", "--mutate=2", *BLIND)
    assert report["mutants"] == {"tried": 2, "survived": 2, "left": 2}
    assert not list((repo.home / ".local/state/assay/views").iterdir())


def test_mutants_share_a_build_folder_and_one_that_fails_is_stopped(repo):
    repo.write("a.py", "x = 0\n")
    repo.commit()
    repo.write("a.py", "x = 1\n")
    # Only the second mutant finds the first one's file.
    script = "cat a.py; [ -e built ] && echo 'not ok 1 - a' && sleep 600; touch built; echo 'ok 1 - a'"
    report = verify(repo, "preserved", "--mutate", "--", "sh", "-c", script)
    assert report["mutants"] == {"tried": 2, "survived": 1, "left": 0}
