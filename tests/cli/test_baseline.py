import json
import re

import pytest
from harness import blamed, branchy, findings, plain

CYCLOMATIC, BASELINE = "cyclomatic-complexity", "assay-baseline.json"


@pytest.fixture
def accepted(repo):
    repo.write("m.py", branchy("old", 17) + branchy("older", 20, first=100))
    repo.run("baseline")
    repo.commit()
    return repo


def values(repo):
    entries = json.loads((repo.path / BASELINE).read_text())["findings"]
    return {entry["function"]: entry["value"] for entry in entries if entry}


def test_a_failing_check_suggests_both_ways_out(repo):
    repo.write("a.py", branchy("f", 17))
    ending = repo.run("check", expect=1).stdout.splitlines()[-2]
    assert "--since" in ending and "assay baseline" in ending


def test_accepted_findings_are_old(accepted):
    assert [finding["state"] for finding in accepted.report("check")["findings"]] == ["old", "old"]
    assert accepted.report("check", "--no-baseline", expect=1)["summary"]["errors"] == 2


def test_new_findings_still_fail(accepted):
    accepted.write("a.py", branchy("new", 16, first=200))
    assert blamed(accepted.report("check", expect=1)) == [(CYCLOMATIC, "new", "new")]


def test_it_survives_moves_renames_and_edits(accepted):
    accepted.write("m.py", "\n\n" + branchy("old", 17).replace("do3", "undo"))
    accepted.write("b.py", branchy("renamed", 20, first=100))
    assert blamed(accepted.report("check")) == []


def test_growth_counts_from_the_baseline_so_it_cannot_creep(accepted):
    accepted.configure(rules={"cognitive-complexity": "off"})
    accepted.commit()
    accepted.write("m.py", branchy("old", 32))
    assert accepted.staged()["findings"][0]["severity"] == "warning"
    accepted.commit()
    accepted.write("m.py", branchy("old", 33))
    assert accepted.staged(expect=1)["findings"][0]["severity"] == "error"
    assert "(32 → 33; the baseline has 17)" in accepted.run("check", "--staged", expect=1).stdout


def test_shifted_lines_leave_the_file_as_it_is(accepted):
    before = (accepted.path / BASELINE).read_bytes()
    accepted.write("m.py", "x = 1\n\n" + branchy("older", 20, first=100) + branchy("old", 17))
    accepted.run("baseline")
    assert (accepted.path / BASELINE).read_bytes() == before


def test_branches_merge(accepted):
    for name in ("a", "z"):
        accepted.git("switch", "-qc", name, "main")
        accepted.write(f"{name}.py", branchy(name, 16, first=ord(name) * 20))
        accepted.run("baseline")
        accepted.commit()
    accepted.git("merge", "-q", "--no-edit", "a")
    assert list(values(accepted)) == ["a", "old", "older", "z"]
    accepted.run("check")


def test_tighten_only_lowers_and_removes(accepted):
    accepted.write("a.py", branchy("gone", 16, first=300))
    accepted.run("baseline")
    accepted.write("a.py", branchy("new", 25, first=200))
    accepted.write("m.py", branchy("old", 24) + branchy("older", 18, first=100))
    assert "down from 3" in accepted.run("baseline", "--tighten").stdout
    assert values(accepted) == {"old": 17, "older": 18}
    assert "none gone" in accepted.run("baseline", "--tighten").stdout


def test_tighten_keeps_the_entries_of_a_file_that_does_not_parse(accepted):
    accepted.write("m.py", "def old(x:\n")
    accepted.run("baseline", "--tighten")
    assert values(accepted) == {"old": 17, "older": 20}


def test_a_path_renews_only_its_own_entries(accepted):
    accepted.write("mine/a.py", branchy("mine", 16, first=200))
    accepted.write("theirs/a.py", branchy("theirs", 16, first=300))
    accepted.run("baseline", "mine")
    assert list(values(accepted)) == ["old", "older", "mine"]


def test_an_accepted_clone_may_be_edited_but_not_copied_again(repo):
    for name in "ab":
        repo.write(f"{name}.py", plain(name, 40))
    repo.run("baseline")
    repo.write("a.py", plain("a", 40).replace("* 20\n", "* 20\n    check(item)\n"))
    assert {finding["state"] for finding in findings(repo.report("check"), "duplicate-code")} == {"old"}
    repo.write("c.py", plain("c", 40))
    assert ("duplicate-code", "new") in [(rule, state) for rule, _, state in blamed(repo.report("check"))]


@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_it_reads_as_people_save_it(accepted, encoding, line_end):
    text = (accepted.path / BASELINE).read_text()
    accepted.write(BASELINE, text.replace("\n", line_end).encode(encoding))
    accepted.run("check")


@pytest.mark.parametrize(
    "content, words",
    [
        ("", "assay baseline"),
        ('{"schema": 2, "findings": []}', "newer"),
        ('{"schema": 1, "findings": [{"path": 1}]}', f"{BASELINE}:1:"),
        (
            '{"schema": 1, "findings": [{"path": "", "function": "", "rule": "", '
            '"signature": "0", "body": "0", "sketch": "abc"}]}',
            "48 hexadecimal digits",
        ),
        ('{"schema": 1, "findings": [\n<<<<<<< HEAD\n', "merge conflict"),
    ],
)
def test_a_broken_baseline_is_refused_and_left_alone(accepted, content, words):
    accepted.write(BASELINE, content)
    assert words in accepted.refusal("check")
    assert words in accepted.refusal("baseline", "--tighten")
    assert (accepted.path / BASELINE).read_text() == content


def test_a_baseline_of_schema_1_keeps_working(project):
    """The hashes in a stored baseline must mean the same to every later build."""
    project.write("moved.py", branchy("renamed", 17))
    entry = (
        '{"path": "m.py", "function": "old", "rule": "%s", '
        '"signature": "c79a6512", "body": "17fcaecb99208819", "value": 17}'
    )
    project.write(BASELINE, '{"schema": 1, "findings": [%s, null]}' % (entry % CYCLOMATIC))
    assert [finding["state"] for finding in project.report("check")["findings"]] == ["old"]


def test_a_split_function_stays_accepted_also_after_tightening(repo):
    repo.write("a.py", branchy("whole", 40))
    repo.run("baseline")
    caller = branchy("whole", 22).rstrip() + "\n    rest(x)\n\n\n"
    repo.write("a.py", caller + branchy("rest", 19, first=21))
    repo.run("baseline", "--tighten")
    assert blamed(repo.report("check")) == []
    repo.write("a.py", caller + branchy("rest", 20, first=21))
    assert blamed(repo.report("check", expect=1)) == [(CYCLOMATIC, "rest", "new")]


def test_a_fixed_function_does_not_pay_for_one_that_it_does_not_call(accepted):
    accepted.write("m.py", branchy("old", 17) + branchy("older", 2) + branchy("other", 16, first=300))
    assert blamed(accepted.report("check", expect=1)) == [(CYCLOMATIC, "other", "new")]


@pytest.mark.parametrize("path, name", [("m.py", "renamed"), ("moved.py", "old")])
def test_an_edit_may_come_with_a_rename_or_a_move(accepted, path, name):
    accepted.write("m.py", "")
    accepted.write(path, branchy(name, 17).replace("do3", "undo") + branchy("older", 20, first=100))
    assert blamed(accepted.report("check")) == []


@pytest.mark.parametrize("path, name", [("m.py", "fresh"), ("other.py", "old")])
def test_a_new_function_does_not_take_the_entry_of_a_deleted_one(accepted, path, name):
    accepted.write("m.py", "")
    accepted.write(path, branchy(name, 17, first=300) + branchy("older", 20, first=100))
    assert blamed(accepted.report("check", expect=1)) == [(CYCLOMATIC, name, "new")]
    accepted.run("baseline", "--tighten")
    assert values(accepted) == {"older": 20}


def test_functions_that_are_renamed_and_edited_together_keep_their_own_entries(accepted):
    text = branchy("two", 20, first=100) + branchy("fresh", 16, first=300) + branchy("one", 17)
    accepted.write("m.py", text.replace("do10", "undo"))
    assert blamed(accepted.report("check", expect=1)) == [(CYCLOMATIC, "fresh", "new")]


def test_entries_without_a_sketch_go_by_file_and_parameters(accepted):
    path = accepted.path / BASELINE
    path.write_text(re.sub(r', "sketch": "\w+"', "", path.read_text()))
    stored = path.read_text()
    accepted.write("m.py", branchy("renamed", 17).replace("do", "undo") + branchy("older", 20, first=100))
    assert blamed(accepted.report("check")) == []
    accepted.run("baseline", "--tighten")
    assert path.read_text() == stored and "sketch" not in stored


def test_a_stored_sketch_keeps_its_meaning(accepted):
    """Like the hashes, it must mean the same to every later build."""
    entry = json.loads((accepted.path / BASELINE).read_text())["findings"][0]
    assert entry["sketch"] == "a32f6aa47bef7e77956e56c9640fc090943977f8f7f2e582"


@pytest.mark.parametrize("options", [[], ["--tighten"]])
def test_entries_of_files_that_are_not_checked_out_are_kept(accepted, options):
    accepted.write("far/a.py", branchy("far", 16, first=200))
    accepted.run("baseline")
    accepted.commit()
    accepted.git("sparse-checkout", "set", "near")
    accepted.run("baseline", *options)
    assert values(accepted) == {"far": 16, "old": 17, "older": 20}


@pytest.mark.parametrize("options", [[], ["--tighten"]])
def test_entries_of_code_that_left_the_named_path_are_kept(accepted, options):
    accepted.write("mine/a.py", branchy("mine", 16, first=200))
    accepted.run("baseline")
    (accepted.path / "mine/a.py").rename(accepted.path / "a.py")
    accepted.run("baseline", "mine", *options)
    assert blamed(accepted.report("check")) == []
