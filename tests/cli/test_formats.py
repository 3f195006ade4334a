"""The reports for CI, and that names and source stay text in each."""

import csv
import io
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest
from harness import ROOT, branchy, plain

SARIF_SCHEMA = ROOT.parent / "shared" / "schemas" / "sarif-2.1.0.json"
NAME = "=1+1,a: <b>&[x](y)|%0A\n::error::##[group]\x1b é.py"
TODO = 'TODO: <img src=x> @all {0} ##[error] | `a` \x07 "q"'


@pytest.fixture
def change(repo):
    repo.enable("todo-comment").write("old.py", branchy("old", 17) + plain("original", 20))
    repo.write("hushed.py", "# assay-ignore cyclomatic-complexity: x\n" + branchy("hushed", 17, first=200))
    repo.commit()
    repo.write(NAME, branchy("new", 16, first=100) + f"# {TODO}\n# {TODO}\n" + plain("copy", 20))
    repo.git("add", "-A")
    return repo


def render(change, format_name):
    return change.run("check", "--staged", "--format", format_name, expect=1).stdout


@pytest.mark.skipif(not SARIF_SCHEMA.exists(), reason="the OASIS schema is not at ../shared/schemas")
def test_sarif_is_valid(change):
    jsonschema.Draft4Validator(json.loads(SARIF_SCHEMA.read_text())).validate(
        json.loads(render(change, "sarif"))
    )


def test_sarif_is_whole_and_fit_for_code_scanning(change):
    (run,) = json.loads(render(change, "sarif"))["runs"]
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024 and rule["help"]["text"]
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
    assert run["columnKind"] == "unicodeCodePoints"
    uris = {item["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for item in run["results"]}
    assert {unquote(uri) for uri in uris} == {NAME, "old.py"}
    assert all(re.fullmatch(r"[\w%./~-]+", uri, re.ASCII) for uri in uris)
    by_rule = {rules[item["ruleIndex"]]["id"]: item for item in run["results"]}
    assert "{{0}}" in by_rule["todo-comment"]["message"]["text"]
    assert "](1)" in by_rule["duplicate-code"]["message"]["text"]
    assert by_rule["duplicate-code"]["relatedLocations"][0]["id"] == 1


def test_github_annotates_only_the_change_and_lets_no_command_through(change):
    *lines, _score, verdict = render(change, "github").splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::warning", "::notice", "::notice"]
    assert lines[0].startswith("::error file==1+1%2Ca%3A <b>&[x](y)|%250A%0A%3A%3Aerror")
    assert verdict.startswith("FAILED") and not any("##[" in line for line in lines)


def test_text_lets_no_command_through_either(repo):
    repo.enable("todo-comment").write("::error::x.py", f"# {TODO}\n")
    text = repo.run("check").stdout
    assert "error::x.py:1:3" in text and not re.search(r"^\s*::|##\[", text, re.MULTILINE)


def test_gitlab_is_whole_and_keeps_its_fingerprints(change):
    items = json.loads(render(change, "gitlab"))
    assert len({item["fingerprint"] for item in items}) == len(items) == 5
    assert {item["severity"] for item in items} == {"info", "minor", "major"}
    assert {item["location"]["path"] for item in items} == {NAME, "old.py"}
    change.write("old.py", "\n\n" + (change.path / "old.py").read_text())
    change.git("add", "-A")
    assert [item["fingerprint"] for item in json.loads(render(change, "gitlab"))] == [
        item["fingerprint"] for item in items
    ]


def test_junit_fails_what_fails_the_run(change):
    cases = ElementTree.fromstring(render(change, "junit")).findall("testsuite/testcase")
    assert len({case.get("name") for case in cases}) == len(cases) == 6
    failed = [case for case in cases if case.find("failure") is not None]
    assert [case.get("name").split()[0] for case in failed] == ["errors:", "cyclomatic-complexity"]
    assert "<b>&[x]" in failed[1].find("failure").text


def test_csv_holds_no_formula(change):
    rows = list(csv.DictReader(io.StringIO(render(change, "csv"))))
    assert sorted(row["state"] for row in rows) == ["new"] * 4 + ["old", "suppressed"]
    assert rows[0]["path"].startswith("'=1+1,a") and any('"q"' in row["message"] for row in rows)


def test_markdown_holds_no_markup(change):
    text = render(change, "markdown")
    assert text.startswith("### assay failed") and set(re.findall(r"</?(\w+)", text)) == {"code"}
    assert not re.search(r"[@`\[\x1b\x07]", text)
    assert [line.count("|") for line in text.splitlines() if "<code>" in line] == [5] * 4


def test_markdown_fits_in_a_comment(project):
    project.enable("todo-comment").write("a.py", f"# TODO: {'<' * 300}\n" * 3000)
    text = project.run("check", "--format", "markdown").stdout
    assert len(text) < 65536 and "3,000 findings" in text


def test_further_reports_come_from_the_same_run(change):
    change.run("check", "--staged", "--report", "csv=../a.csv", "--report", "junit=../a.xml", expect=1)
    assert (change.path.parent / "a.csv").read_text() == render(change, "csv")
    assert (change.path.parent / "a.xml").read_text() == render(change, "junit")
    assert '"sarif"' in change.refusal("check", "--report", "serif=a")
    assert "absent/a" in change.refusal("check", "--report", "csv=absent/a")
