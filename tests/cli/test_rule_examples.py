"""Each built-in rule carries its examples, and the files that are generated from the rules are current."""

import json
import re
import subprocess

import pytest
from harness import ASSAY, ROOT, findings

SCHEMA = json.loads(subprocess.check_output([ASSAY, "rules", "--schema"]))
# Only a run of tests shows these, so test_mutate.py runs their examples.
NEED_A_RUN = ("untested-change", "surviving-mutant")
BUILT_IN = [rule for rule in SCHEMA["definitions"]["rules"]["properties"] if rule not in NEED_A_RUN]


def write_example(repo, text):
    parts = re.split(r"(?m)^--- (.*)\n", text.replace("<random password>", "q7Zr" + "2xKv9LmW4tYb"))
    repo.write_all(dict(zip(parts[1::2], parts[2::2])))


@pytest.mark.parametrize("kind", ["bad", "good"])
@pytest.mark.parametrize("rule", BUILT_IN)
def test_a_rule_reports_its_bad_example_and_not_its_good_one(repo, rule, kind):
    page = repo.report("explain", rule)
    if page["before"]:
        write_example(repo, page["before"])
        repo.commit()
    write_example(repo, page[kind])
    repo.git("add", "-A")
    settings = [f"{rule}=warning", *(f"{rule}.{each}" for each in (page["example_options"] or "").split())]
    report = repo.analyze("--staged", *(word for setting in settings for word in ("--set", setting)))
    assert bool(findings(report, rule)) == (kind == "bad")


def test_the_schema_and_the_manual_are_those_of_the_rules():
    result = subprocess.run([ROOT / "ci" / "generate", "--check"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_bugs_have_their_own_part_of_the_score(project):
    project.write("A.java", 'class A { boolean f(String s) { return s == "a"; } }\n')
    report = project.analyze()
    assert [item["category"] for item in report["findings"]] == ["bug"]
    assert report["summary"]["architecture_score"] == 100 and report["summary"]["bugs"] == 1
    assert report["summary"]["score"] < 100 and report["summary"]["bug_score"] < 100
