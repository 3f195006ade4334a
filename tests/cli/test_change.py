"""--staged and --since: what is new, worse, old or resolved."""

import pytest
from harness import blamed, branchy, findings, paths

CYCLOMATIC = "cyclomatic-complexity"


@pytest.fixture
def legacy(repo):
    repo.write("old.py", branchy("old", 17))
    repo.commit()
    return repo


def test_old_findings_do_not_fail_a_change(legacy):
    legacy.write("fine.py", branchy("fine", 2))
    report = legacy.staged()
    assert [finding["state"] for finding in report["findings"]] == ["old"]
    assert (report["summary"]["errors"], report["summary"]["total_errors"]) == (0, 1)
    assert paths(report["files"]) == ["fine.py"]


def test_a_new_finding_fails_it(legacy):
    legacy.write("new.py", branchy("new", 16, first=100))
    assert blamed(legacy.staged(expect=1)) == [(CYCLOMATIC, "new", "new")]


def test_growth_within_the_tolerance_only_warns_and_shows_the_step(legacy):
    legacy.write("old.py", branchy("old", 19))
    (finding,) = legacy.staged()["findings"]
    assert (finding["state"], finding["severity"], finding["previous"]) == ("worse", "warning", 17)
    assert "17 → 19" in legacy.run("check", "--staged").stdout


def test_growth_beyond_the_tolerance_is_an_error(legacy):
    legacy.write("old.py", branchy("old", 32))
    legacy.staged()
    legacy.write("old.py", branchy("old", 33))
    (finding,) = legacy.staged("--set", "cognitive-complexity=off", expect=1)["findings"]
    assert (finding["state"], finding["severity"]) == ("worse", "error")


def test_crossing_the_limit_is_new_and_only_strict_blocks_a_small_step(repo):
    repo.write("a.py", branchy("f", 15))
    repo.commit()
    repo.write("a.py", branchy("f", 16))
    assert blamed(repo.staged()) == [(CYCLOMATIC, "f", "new")]
    repo.staged("--set", f"{CYCLOMATIC}.lenient=false", expect=1)


def test_what_got_better_is_shown(repo):
    repo.write("a.py", branchy("fixed", 17) + branchy("eased", 20, first=100))
    repo.commit()
    repo.write("a.py", branchy("fixed", 5) + branchy("eased", 18, first=100))
    assert [(item["function"], item["latest"]) for item in repo.staged()["resolved"]] == [("fixed", 5)]
    text = repo.run("check", "--staged").stdout
    assert "17 → 5, resolved" in text and "20 → 18" in text


def test_staged_reads_the_index_and_never_the_working_copy(legacy):
    legacy.write("a.py", branchy("f", 16, first=100))
    legacy.git("add", "a.py")
    legacy.write("a.py", branchy("f", 2))
    legacy.write("untracked.py", branchy("g", 30, first=200))
    assert blamed(legacy.report("check", "--staged", expect=1)) == [(CYCLOMATIC, "f", "new")]
    legacy.git("add", "a.py")
    (legacy.path / "a.py").unlink()
    assert blamed(legacy.report("check", "--staged")) == []


def test_staged_uses_the_staged_rule_file(legacy):
    legacy.configure()
    legacy.commit()
    legacy.write("a.py", branchy("f", 16, first=100))
    legacy.git("add", "a.py")
    legacy.configure(rules={CYCLOMATIC: "off"})
    legacy.run("check", "--staged", expect=1)


@pytest.mark.parametrize("files", [{}, {"notes.txt": "words\n"}])
def test_a_change_without_source_passes(legacy, files):
    for name, content in files.items():
        legacy.write(name, content)
    assert legacy.staged()["files"] == []


def test_since_compares_the_working_tree_with_the_merge_base(legacy):
    legacy.git("switch", "-qc", "topic")
    legacy.write("committed.py", branchy("committed", 16, first=100))
    legacy.commit()
    legacy.git("switch", "-q", "main")
    legacy.write("old.py", branchy("old", 2))
    legacy.commit()
    legacy.git("switch", "-q", "topic")
    legacy.write("untracked.py", branchy("untracked", 16, first=200))
    report = legacy.report("check", "--since", "main", expect=1)
    assert blamed(report) == [(CYCLOMATIC, "committed", "new"), (CYCLOMATIC, "untracked", "new")]


def test_line_ends_that_git_converts_are_no_change(legacy):
    legacy.write(".gitattributes", "*.py text eol=crlf\n")
    legacy.commit()
    (legacy.path / "old.py").unlink()
    legacy.git("checkout", "old.py")
    assert b"\r\n" in (legacy.path / "old.py").read_bytes()
    report = legacy.report("check", "--since", "HEAD")
    assert blamed(report) == [] and report["change"]["summary"]["code_lines"] == 0


def test_a_folder_narrows_the_change(legacy):
    legacy.write("mine/a.py", branchy("mine", 2))
    legacy.write("theirs/a.py", branchy("theirs", 16, first=100))
    assert blamed(legacy.staged("mine")) == []
    assert blamed(legacy.staged("theirs", expect=1)) == [(CYCLOMATIC, "theirs", "new")]


@pytest.fixture
def merging(legacy):
    legacy.git("switch", "-qc", "topic")
    legacy.write(
        "theirs.py", branchy("theirs", 20, first=100) + "# assay-ignore todo-comment: x\n# TODO: y\n"
    )
    legacy.write("old.py", branchy("old", 24))
    legacy.commit()
    legacy.git("switch", "-q", "main")
    legacy.write("ours.py", branchy("ours", 20, first=200))
    legacy.commit()
    legacy.git("merge", "-q", "--no-commit", "topic")
    return legacy


def test_a_merge_is_not_blamed_for_either_parent(merging):
    assert blamed(merging.staged()) == []


def test_a_merge_is_blamed_for_what_neither_parent_had(merging):
    merging.write("theirs.py", branchy("theirs", 24, first=100))
    merging.write("evil.py", branchy("evil", 16, first=300))
    expected = [(CYCLOMATIC, "evil", "new"), (CYCLOMATIC, "theirs", "worse")]
    assert blamed(merging.staged(expect=1)) == expected


def test_an_unresolved_conflict_is_refused(legacy):
    for branch, complexity in (("one", 3), ("two", 4)):
        legacy.git("switch", "-qc", branch, "main")
        legacy.write("a.py", branchy("f", complexity))
        legacy.commit()
    legacy.git("merge", "one", expect=1)
    assert "a.py still has a merge conflict" in legacy.refusal("check", "--staged")


def test_a_project_gate_fails_only_if_its_value_got_worse(legacy):
    legacy.configure(gates=[{"metric": "max_cyclomatic", "max": 10}])
    legacy.commit()
    legacy.write("a.py", branchy("f", 12, first=100))
    assert "no worse" in legacy.staged()["gates"][0]["remark"]
    legacy.write("a.py", branchy("f", 18, first=100))
    assert legacy.staged(expect=1)["gates"][0]["status"] == "failed"


def test_a_gate_on_the_change_sees_only_edited_functions(legacy):
    legacy.configure(gates=[{"metric": "max_cyclomatic", "scope": "change", "max": 10}])
    legacy.write("old.py", branchy("old", 17) + branchy("small", 4, first=100))
    assert legacy.staged()["gates"][0]["value"] == 4


@pytest.mark.parametrize(
    "broken", ["'''\n" + branchy("old", 17), branchy("old", 17).replace("def old(x):", "def old(x")]
)
def test_breaking_the_parse_resolves_nothing(legacy, broken):
    legacy.write("old.py", broken)
    report = legacy.staged(expect=(0, 1))
    assert report["resolved"] == [] and findings(report, "unreviewed-file") + findings(report, "syntax-error")
    assert [finding["state"] for finding in findings(report, CYCLOMATIC)] == ["old"]


def test_repairing_the_parse_is_not_blamed(repo):
    repo.write("a.py", branchy("f", 17).replace("def f(x):", "def f(x"))
    repo.commit()
    repo.write("a.py", branchy("f", 17))
    assert blamed(repo.staged()) == []


def test_a_change_needs_git(project):
    project.write("a.py", "x = 1\n")
    assert "needs a Git work tree" in project.refusal("check", "--staged")
    assert "Choose one" in project.refusal("check", "--staged", "--since", "main")
