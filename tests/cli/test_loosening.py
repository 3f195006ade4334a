"""A change that weakens its own review says so."""

import pytest
from harness import branchy, findings

CYCLOMATIC = "cyclomatic-complexity"


@pytest.fixture
def legacy(repo):
    repo.configure()
    repo.write("src/old.py", branchy("old", 17))
    repo.commit()
    return repo


def complaints(report):
    return [finding["message"] for finding in findings(report, "new-suppression")]


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"rules": {CYCLOMATIC: {"max": 99}}}, "cyclomatic-complexity.max from 15 to 99"),
        ({"rules": {CYCLOMATIC: "warning"}}, "severity from error to warning"),
        ({"rules": {CYCLOMATIC: "off"}}, "turns cyclomatic-complexity off"),
        ({"rules": {"new-suppression": "off"}}, "turns new-suppression off"),
        ({"overrides": [{"paths": ["src/"], "rules": {CYCLOMATIC: "off"}}]}, "such as src/old.py"),
        ({"exclude": ["src/"]}, "excludes this file"),
        ({"tests": ["src/"]}, "counts this file as a test"),
        ({"gates": [{"metric": "errors", "max": 5}]}, "loosens the gate on errors"),
        ({"gates": []}, "removes the gate on errors"),
    ],
)
def test_a_looser_rule_file(legacy, settings, words):
    legacy.configure(**settings)
    report = legacy.staged()
    assert any(words in message for message in complaints(report))
    assert report["summary"]["new_suppressions"] >= 1 and report["resolved"] == []


def test_a_stricter_rule_file_blames_nothing(legacy):
    legacy.configure(rules={CYCLOMATIC: {"max": 5}})
    assert [finding["state"] for finding in legacy.staged()["findings"]] == ["old"]


def test_loosening_an_extended_file(legacy):
    legacy.write("team.json", "{}")
    legacy.configure(extends=["team.json"])
    legacy.commit()
    legacy.write("team.json", '{\n"rules": {"nesting-depth": "off"}}')
    (finding,) = findings(legacy.staged(), "new-suppression")
    assert (finding["path"], finding["line"]) == ("team.json", 2)


def test_a_rule_that_a_folder_turns_off_is_named_once(legacy):
    legacy.write("src/assay.json", '{"rules": {"mutable-default": "error"}}')
    legacy.commit()
    legacy.write("src/assay.json", '{"rules": {"mutable-default": "off"}}')
    assert [item["path"] for item in findings(legacy.staged(), "new-suppression")] == ["src/assay.json"]


def test_marking_a_file_as_generated(legacy):
    legacy.write("src/old.py", "# @" + "generated\n" + branchy("old", 17))
    report = legacy.staged()
    assert "takes this file out of review" in complaints(report)[0] and report["resolved"] == []


def test_moving_a_file_to_where_none_is_reviewed(legacy):
    legacy.git("mv", "src", "vendor")
    assert "takes this file out of review" in complaints(legacy.staged())[0]


def test_a_grown_baseline(legacy):
    legacy.run("baseline")
    legacy.commit()
    legacy.write("new.py", branchy("new", 16, first=100))
    legacy.run("baseline")
    assert "baseline" in complaints(legacy.staged(expect=1))[0]


def test_a_tightened_baseline_is_no_loosening(legacy):
    legacy.run("baseline")
    legacy.commit()
    legacy.write("src/old.py", branchy("old", 16))
    legacy.run("baseline", "--tighten")
    assert complaints(legacy.staged()) == []


def test_an_added_suppression_is_new_only_once(legacy):
    legacy.write("src/old.py", f"# assay-ignore {CYCLOMATIC}: a table\n" + branchy("old", 17))
    report = legacy.staged()
    assert complaints(report) == [f"the change suppresses {CYCLOMATIC}: a table"]
    assert report["resolved"] == []
    legacy.commit()
    legacy.git("mv", "src/old.py", "moved.py")
    assert complaints(legacy.staged()) == []


def test_config_from_judges_by_the_rules_and_baseline_of_the_target(legacy):
    legacy.git("switch", "-qc", "topic")
    legacy.write("new.py", branchy("new", 16, first=100))
    legacy.run("baseline")
    legacy.configure(rules={CYCLOMATIC: "off"})
    legacy.commit()
    legacy.run("check", "--since", "main")
    assert complaints(legacy.report("check", "--since", "main", "--config-from", "main", expect=1))
    assert legacy.report("check", "--config-from", "main", expect=1)["summary"]["errors"] == 2


def test_config_from_reads_extended_files_from_that_commit(legacy):
    legacy.write("team.json", '{"rules": {"cyclomatic-complexity": {"max": 3}}}')
    legacy.configure(extends=["team.json"])
    legacy.commit()
    legacy.write("team.json", "{}")
    assert legacy.report("check", "--config-from", "HEAD", expect=1)["findings"][0]["limit"] == 3
    assert "git fetch" in legacy.refusal("check", "--config-from", "origin/main")


def test_config_from_follows_the_links_of_its_revision(repo):
    repo.write("team/rules.json", "{}")
    (repo.path / "shared").symlink_to("team")
    (repo.path / "assay.json").symlink_to("shared/rules.json")
    repo.commit()
    repo.write("team/rules.json", '{"rules": {"cyclomatic-complexity": "off"}}')
    repo.write("a.py", branchy("f", 16))
    repo.run("check", "--since", "HEAD", "--config-from", "HEAD", expect=1)


@pytest.mark.parametrize("name", ["assay.json", "assay-baseline.json"])
def test_config_from_says_whose_copy_is_broken(repo, name):
    repo.write("a.py", "x = 1\n")
    repo.commit()
    repo.write(name, "{,")
    arguments = ["check", "--since", "HEAD", "--config-from", "HEAD"]
    assert f"in the change: {name}:1:" in repo.refusal(*arguments)
    repo.commit()
    assert f"in HEAD, where --config-from reads: {name}:1:" in repo.refusal(*arguments)


def test_a_change_lists_the_files_that_it_adds_unreviewed(repo):
    repo.write("vendor/old.py", "x = 1\n")
    repo.commit()
    repo.write("new.py", "# @generated\nx = 1\n")
    output = repo.run("check", "--since", "HEAD").stdout
    assert "new.py (generated" in output and "old.py" not in output
