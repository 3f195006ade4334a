import json

import jsonschema
import pytest
from harness import ROOT, branchy, findings, plain

MISTAKES = [
    ('{\n  "ruels": {}\n}', 'assay.json:2:3: unknown key "ruels". Did you mean "rules"?'),
    (
        '{"rules": {"nesting-dept": "off"}}',
        ':1:12: unknown rule "nesting-dept". Did you mean "nesting-depth"?',
    ),
    (
        '{"rules": {"nesting-depth": {"mx": 3}}}',
        ':1:30: nesting-depth has no option "mx". Did you mean "max"?',
    ),
    ('{"rules": {"nesting-depth": {"max": "3"}}}', ':1:37: "max" must be a number, not a string'),
    ('{"rules": {"nesting-depth": {"max": -1}}}', ':1:37: "max" must be a whole number from 0'),
    ('{"rules": {"nesting-depth": "warn"}}', ':1:29: unknown severity "warn". Did you mean "warning"?'),
    ('{"rules": {"nesting-depth": 3}}', ':1:29: nesting-depth must be "off", a severity'),
    ('{"exclude": [1]}', ':1:14: an entry of "exclude" must be a string, not a number'),
    ('{"gates": [{"metric": "erors", "max": 0}]}', ':1:23: unknown metric "erors". Did you mean "errors"?'),
    ('{"gates": [{"metric": "errors"}]}', ":1:12: this gate has no limit"),
    ('{"gates": [{"metric": "errors", "max": 0, "scope": "all"}]}', ':1:52: unknown scope "all"'),
    ('{"overrides": [{"languages": ["pyton"]}]}', ':1:31: unknown language "pyton". Did you mean "python"?'),
    ('{"overrides": [{"rules": {}}]}', ":1:16: this override selects no files"),
    ("[]", ":1:1: a rule file must be an object, not a list"),
]
MISTAKES_BEYOND_THE_SCHEMA = [
    ('{"rules": {},\n "rules": {}}', ':2:2: duplicate key "rules", first given on line 1'),
    (
        '{"extends": "assay:stict"}',
        ':1:13: unknown shipped rule file "assay:stict". Did you mean "assay:strict"',
    ),
    ('{"extends": ["absent.json"]}', ":1:14: cannot read the rule file absent.json"),
    ('{"extends": ["./assay.json"]}', ':1:14: "extends" goes round in a loop: assay.json -> assay.json'),
    ('{"rules": {', ":2:1: expected more"),
]


@pytest.fixture
def schema(project):
    schema = json.loads(project.run("rules", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return schema


@pytest.mark.parametrize("text, message", MISTAKES + MISTAKES_BEYOND_THE_SCHEMA)
def test_a_mistake_has_its_place_and_the_nearest_name(project, text, message):
    project.write("a.py", "x = 1\n")
    project.write("assay.json", text)
    assert message in project.refusal("check")


def test_the_schema_rejects_those_mistakes_and_accepts_the_shipped_files(schema):
    validator = jsonschema.Draft7Validator(schema)
    assert [text for text, _ in MISTAKES if validator.is_valid(json.loads(text))] == []
    for path in set((ROOT / "rules").rglob("*.json")) - set((ROOT / "rules").glob("schema*.json")):
        validator.validate(json.loads(path.read_text()))


def test_the_schema_knows_what_the_program_knows(project, schema):
    project.write("a.py", "x = 1\n")
    definitions = schema["definitions"]
    assert definitions["metric"]["enum"] == list(project.analyze()["summary"])
    in_schema = {
        name: set(rule["anyOf"][1]["properties"]) for name, rule in definitions["rules"]["properties"].items()
    }
    names = schema["else"]["properties"]["rules"]["propertyNames"]["else"]["enum"]
    assert {name: in_schema.get(name, {"severity", "include_tests"}) for name in names} == {
        rule["id"]: set(rule["origins"]) - {"enabled"} for rule in project.report("rules")["rules"]
    }
    project.configure(overrides=[{"languages": definitions["language"]["enum"]}])
    project.run("rules")


def test_a_loop_through_two_files(project):
    project.configure(extends="team/a.json")
    project.write("team/a.json", '{"extends": "../assay.json"}')
    assert "team/a.json:1:13: " in project.refusal("rules")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_comments_trailing_commas_and_marks(project, encoding):
    project.write("a.py", branchy("f", 4))
    text = '// ours\r\n{"rules": {"cyclomatic-complexity": {"max": 3, /* low */},},}'
    project.write("assay.json", text.encode(encoding))
    assert project.report("check", expect=1)["findings"][0]["limit"] == 3


def test_strict_is_lower_and_allows_no_warnings(project):
    project.write("a.py", plain("f", 61))
    project.run("check")
    assert project.report("check", "--config", "assay:strict", expect=1)["summary"]["errors"] == 0


def test_the_rule_file_is_found_from_a_subfolder_and_from_outside(repo):
    repo.write("src/a.py", branchy("f", 4))
    repo.configure(rules={"cyclomatic-complexity": {"max": 3}})
    repo.run("check", cwd="src", expect=1)
    repo.run("check", "project/src", cwd="..", expect=1)


def test_a_plain_folder_brings_its_own_rule_file(project):
    project.write("p/src/a.py", branchy("f", 4))
    project.write(
        "p/assay.json", '{"overrides": [{"paths": "/src", "rules": {"cyclomatic-complexity": {"max": 3}}}]}'
    )
    assert (
        findings(project.report("check", "p", expect=1), "cyclomatic-complexity")[0]["path"] == "p/src/a.py"
    )


def test_gates_replace_and_other_lists_add(project):
    project.write("a.py", branchy("f", 16))
    project.write("tests/b.py", "x = 1\n")
    project.write("checks/c.py", "x = 1\n")
    project.configure(tests=["checks/"], gates=[{"metric": "files", "min": 3}])
    report = project.report("check")
    assert [file["test"] for file in report["files"]] == [False, True, True]
    assert [gate["metric"] for gate in report["gates"]] == ["files"]


@pytest.mark.parametrize(
    "gate, status, value",
    [
        ({"metric": "errors", "max": 0, "paths": ["new/"]}, "passed", 0),
        ({"metric": "errors", "max": 0, "paths": ["old/"]}, "failed", 1),
        ({"metric": "functions", "min": 4}, "failed", 3),
        ({"metric": "duplication_percent", "max": 50}, "failed", 50.79),
        ({"metric": "duplication_percent", "max": 1, "grace_lines": 32}, "passed", 50.79),
        ({"metric": "duplication_percent", "max": 1, "grace_lines": 31}, "failed", 50.79),
        ({"metric": "errors", "max": 0, "scope": "change"}, "skipped", None),
    ],
)
def test_gates(project, gate, status, value):
    project.write("old/a.py", branchy("f", 16) + plain("g"))
    project.write("new/b.py", plain("h"))
    project.configure(gates=[gate])
    result = project.report("check", expect=int(status == "failed"))["gates"][0]
    assert (result["status"], result["value"]) == (status, value)


def test_rules_says_where_each_value_came_from(project):
    project.write("assay.json", '{"extends": "assay:strict",\n"rules": {"nesting-depth": {"max": 3}}}')
    rules = {rule["id"]: rule for rule in project.report("rules", "--set", "file-length.max=9")["rules"]}
    assert {
        name: (rules[name]["max"], rules[name]["origins"]["max"]) for name in rules if "max" in rules[name]
    } == {
        "cyclomatic-complexity": (10, "assay:strict"),
        "cognitive-complexity": (15, "assay:strict"),
        "nesting-depth": (3, "assay.json:2:36"),
        "parameter-count": (6, "assay:default"),
        "function-length": (60, "assay:strict"),
        "file-length": (9, "--set file-length.max=9"),
        "class-coupling": (20, "assay:default"),
        "class-cohesion": (1, "assay:default"),
    }
    assert "assay.json:2:36" in project.run("rules").stdout


def test_a_gate_over_no_file_fails_unless_only_some_files_were_named(project):
    project.write("src/a.py", "x = 1\n")
    project.configure(gates=[{"metric": "errors", "max": 0, "paths": ["scr/"]}])
    (gate,) = project.report("check", expect=1)["gates"]
    assert "Correct its paths" in gate["remark"]
    (gate,) = project.report("check", "src/a.py")["gates"]
    assert (gate["status"], gate["remark"]) == ("skipped", "matches no reviewed file")
