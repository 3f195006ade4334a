"""A baseline that a released program wrote means the same to every later one, in every language."""

import base64
import json
import os
import re
import textwrap
from pathlib import Path

import pytest
from harness import ROOT

STORED, BASELINE = Path(__file__).parent / "released", "assay-baseline.json"
ENTRIES = [entry for entry in json.loads((STORED / "baseline.json").read_text())["findings"] if entry]
RULES = {entry["rule"] for entry in ENTRIES}
FUNCTION_RULES = {entry["rule"] for entry in ENTRIES if "sketch" in entry}
LANGUAGE_COUNT = 13


# The release did not find `save(name is "root")`.
MISSED = ("orders.py", "string-identity")


def made_up_key():
    kind = "PRIVATE" + " KEY"
    lines = textwrap.wrap(base64.b64encode(bytes(range(40, 232))).decode(), 64)
    return "\n".join([f"-----BEGIN {kind}-----", *lines, f"-----END {kind}-----"])


def stored_files():
    words = {"KEY": made_up_key(), "OURS": "<" * 7, "THEIRS": ">" * 7, "LINES": "x = 1\n" * 20000}
    text = re.sub(r"@([A-Z]+)@", lambda match: words[match[1]], (STORED / "project.txt").read_text())
    parts = re.split(r"^-- (.+) --\n", text, flags=re.M)[1:]
    return {path: content for names, content in zip(parts[::2], parts[1::2]) for path in names.split()}


def changed_files(folder="code", name="settle", edit=False):
    """The project, with the function that each language has in code/ moved, renamed or edited."""
    files = {}
    for path, text in stored_files().items():
        if path.startswith("code/"):
            path = path.replace("code/", f"{folder}/")
            text = re.sub(r"\bsettle\b", name, text)
            text = text.replace("audit", "review") if edit else text
        files[path] = text
    return files


def unpack(project, files):
    project.write_all(files)
    upgraded = json.loads((project.path / "assay.json").read_text()) if "assay.json" in files else {}
    lines = (ROOT / "CHANGELOG.md").read_text().split("```json\n")[1].split("```")[0]
    upgraded["rules"] = {**json.loads(lines)["rules"], **upgraded.get("rules", {})}
    project.configure(**upgraded)
    os.truncate(project.path / "huge.py", 33 << 20)  # It is too large to review, and takes no room on disk.


def stored_rule_findings(project, files, entries=ENTRIES):
    """A later program may have further rules, which the baseline cannot hold."""
    unpack(project, {**files, BASELINE: json.dumps({"schema": 1, "findings": entries})})
    report = project.report("check", expect=(0, 1))
    known = [f for f in report["findings"] if f["rule"] in RULES]
    return [f for f in known if (Path(f["path"]).name, f["rule"]) != MISSED]


def not_old(findings):
    return [(f["path"], f["function"], f["rule"]) for f in findings if f["state"] != "old"]


def test_every_finding_stays_old(project):
    findings = stored_rule_findings(project, stored_files())
    assert not_old(findings) == []
    assert {finding["rule"] for finding in findings} == RULES


def test_the_same_code_gives_the_same_entries(project):
    unpack(project, stored_files())
    project.run("baseline")
    written = [entry for entry in json.loads((project.path / BASELINE).read_text())["findings"] if entry]
    lost = [entry for entry in ENTRIES if not any(entry.items() <= new.items() for new in written)]
    # These functions have optional parameters, which the rule does not count.
    assert [(entry["rule"], entry["function"][-6:]) for entry in lost] == [("parameter-count", "settle")] * 7


def test_the_stored_body_follows_code_that_is_moved(project):
    assert not_old(stored_rule_findings(project, changed_files(folder="moved"))) == []


@pytest.mark.parametrize(
    "change, member, wrong_value",
    [
        ({"folder": "moved", "name": "close_day"}, "body", "1"),
        ({"name": "close_day", "edit": True}, "signature", "1"),
        ({"name": "close_day", "edit": True}, "sketch", "0" * 48),
        ({"folder": "moved", "edit": True}, "sketch", "0" * 48),
    ],
)
def test_a_stored_member_follows_a_function(project, change, member, wrong_value):
    def blamed_files(entries):
        findings = stored_rule_findings(project, changed_files(**change), entries)
        return {path for path, _, rule in not_old(findings) if rule in FUNCTION_RULES}

    assert blamed_files(ENTRIES) == set()
    assert len(blamed_files([{**entry, member: wrong_value} for entry in ENTRIES])) == LANGUAGE_COUNT
