"""Rule files in folders, owners, independent layers and aliases."""

import json

import pytest
from harness import branchy, findings, paths


def limit(most):
    return json.dumps({"rules": {"cyclomatic-complexity": {"max": most}}})


def test_a_rule_file_applies_below_it_and_builds_on_those_above(repo):
    repo.write_all({"assay.json": limit(3), "web/assay.json": limit(6), "web/old/assay.json": "{}"})
    for index, path in enumerate(["a.py", "web/b.py", "web/old/c.py", "webby/d.py"]):
        repo.write(path, branchy("f", 5, first=index * 10))
    repo.write("web/old/e.py", branchy("f", 7, first=100))
    expected = ["a.py", "web/old/e.py", "webby/d.py"]
    assert sorted(paths(findings(repo.analyze(), "cyclomatic-complexity"))) == expected
    assert paths(findings(repo.analyze(".", cwd="web"), "cyclomatic-complexity")) == ["web/old/e.py"]


def test_rules_names_the_file_that_each_value_came_from(repo):
    repo.write_all({"assay.json": limit(3), "web/assay.json": limit(6), "web/a.py": "", "b.py": ""})
    rows = [repo.run("rules", path).stdout.split("cyclomatic-complexity")[1] for path in ("web/a.py", "b.py")]
    assert [row.split("max")[1].split()[:2] for row in rows] == [
        ["6", "web/assay.json:1:45"],
        ["3", "assay.json:1:45"],
    ]


def test_patterns_start_from_the_rule_files_folder(repo):
    repo.write("web/assay.json", '{"exclude": ["/old/"]}')
    repo.write_all({"old/a.py": "a = 1\n", "web/old/b.py": "b = 1\n", "web/c.py": "c = 1\n"})
    assert paths(repo.analyze()["files"]) == ["old/a.py", "web/c.py"]


def test_a_broken_rule_file_in_a_folder_is_named(repo):
    repo.write_all({"web/assay.json": '{"rulez": {}}', "a.py": "a = 1\n"})
    assert "web/assay.json:1" in repo.refusal("check")


def test_a_change_cannot_excuse_itself_by_a_rule_file_in_a_folder(repo):
    repo.write("a.py", "a = 1\n")
    base = repo.commit()
    repo.write_all({"web/assay.json": limit(99), "web/b.py": branchy("f", 20)})
    repo.commit()
    report = repo.report("check", "--since", base, "--config-from", base, expect=1)
    assert paths(findings(report, "cyclomatic-complexity")) == ["web/b.py"]


def owners(repo, files):
    for index, path in enumerate(files):
        repo.write(path, branchy("f", 16, first=index * 100))
    return {item["path"]: item["owners"] for item in findings(repo.analyze(), "cyclomatic-complexity")}


def test_owners_by_githubs_rules(repo):
    lines = [
        "* @all",
        "docs/* @writers d@example.org # both",
        "/app/ @o/app",
        "/app/free/",
        "a\\ b.py @spaced",
    ]
    repo.write(".github/CODEOWNERS", "\ufeff" + "\r\n".join(lines))
    repo.write("CODEOWNERS", "* @shadowed\n")
    expected = {
        "docs/a.py": ["@writers", "d@example.org"],
        "docs/deep/a.py": ["@all"],
        "app/x/a.py": ["@o/app"],
        "app/free/a.py": [],
        "lib/app/a.py": ["@all"],
        "a b.py": ["@spaced"],
    }
    assert owners(repo, expected) == expected


def test_owners_by_gitlabs_sections(repo):
    repo.write(".gitlab/CODEOWNERS", "* @all\n[Back end][2] @back\napi/\napi/v1/ @old\n!api/free.py\n")
    expected = {
        "a.py": ["@all"],
        "api/a.py": ["@all", "@back"],
        "api/v1/a.py": ["@all", "@old"],
        "api/free.py": ["@all"],
    }
    assert owners(repo, expected) == expected


def test_a_report_is_narrowed_to_one_owner(repo):
    repo.write("CODEOWNERS", "/a/ @o/a\n/b/ @o/b\n")
    repo.write_all({"a/a.py": branchy("f", 16), "b/b.py": "b = 1\n"})
    assert repo.report("check", "--owner", "@O/a", expect=1)["summary"]["files"] == 1
    assert repo.report("check", "--owner", "@o/b")["findings"] == []
    assert "@o/c" in repo.refusal("check", "--owner", "@o/c")


def test_independent_siblings_and_forbidden_packages(project):
    features = {"name": "features", "paths": ["/features/*/"], "independent": True, "may_use": ["core"]}
    project.configure(layers=[{"name": "core", "paths": ["/core/"], "forbids": ["react", "@ui/*"]}, features])
    project.write("core/a.js", "import 'react/jsx';\nimport 'reactive';\nimport '@ui/button';\n")
    project.write(
        "features/cart/a.js", "import './b.js';\nimport '../../core/a.js';\nimport '../pay/a.js';\n"
    )
    project.write_all({"features/cart/b.js": "import 'react';\n", "features/pay/a.js": "f();\n"})
    found = [(item["path"], item["line"]) for item in findings(project.analyze(), "layer-violation")]
    assert found == [("core/a.js", 1), ("core/a.js", 3), ("features/cart/a.js", 3)]


@pytest.mark.parametrize("aliases, expected", [({}, 0), ({"%shared/*": "lib/common/*"}, 1)])
def test_aliases(project, aliases, expected):
    project.write("web/assay.json", json.dumps({"aliases": aliases}))
    project.write_all({"web/a.ts": "import '%shared/b';\n", "web/lib/common/b.ts": "f();\n"})
    assert project.analyze()["files"][0]["fan_out"] == expected
