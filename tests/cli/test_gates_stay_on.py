"""Bad input never turns a gate off, an old finding excuses only itself, and nothing is lost."""

import json
import subprocess

import pytest
from harness import ASSAY, blamed, branchy, findings
from test_coverage import lcov
from test_sarif_import import log, result

STRICTER = {"cyclomatic-complexity": {"max": 3}}
COVERAGE_GATE = [{"metric": "coverage_percent", "scope": "change", "min": 80}]


def test_braces_in_a_pattern(project):
    project.write_all({"core/a.py": branchy("f", 5), "web/b.py": branchy("g", 5, 10)})
    project.configure(overrides=[{"paths": ["{core,lib}/**/*.{js,py}"], "rules": STRICTER}])
    assert blamed(project.report("check", expect=1)) == [("cyclomatic-complexity", "f", "new")]
    project.configure(overrides=[{"paths": ["core\\a.py"], "rules": STRICTER}])
    assert "backslash" in project.refusal("check")
    project.configure(overrides=[{"paths": ["cores/"], "rules": STRICTER}])
    assert "cores/ matches no reviewed file" in project.report("check")["notices"][0]


def test_of_many_overrides_the_last_that_matches_wins(project):
    overrides = [{"paths": [f"p{n}/"], "rules": {"cyclomatic-complexity": {"max": n}}} for n in range(1, 60)]
    project.configure(
        overrides=overrides + [{"paths": ["*.js", "p2/"], "rules": {"cyclomatic-complexity": "off"}}]
    )
    project.write_all({f"p{n}/a.py": branchy(f"f{n}", 5, n * 10) for n in (2, 4, 5)})
    assert blamed(project.report("check", expect=1)) == [("cyclomatic-complexity", "f4", "new")]


def test_a_pass_with_errors_says_why(project):
    project.write_all({"src/a.py": "x = 1\n", "lib/b.py": branchy("f", 20)})
    project.configure(gates=[{"metric": "errors", "paths": ["src/"], "max": 0}])
    assert "PASSED: 1 error, 0 warnings, 0 notes; the errors are outside" in project.run("check").stdout


@pytest.mark.parametrize("name", [".assay.json", "assay.yaml", "Assay.json"])
def test_a_rule_file_without_effect_is_refused(repo, name):
    repo.write_all({name: json.dumps({"rules": STRICTER}), "web/a.py": branchy("f", 5)})
    assert f"{name} would have no effect" in repo.refusal("check", cwd="web")
    repo.configure(overrides=[{"paths": ["/web/"], "extends": name}])
    repo.run("check", cwd="web", expect=1)
    repo.staged(cwd="web", expect=1)


def test_a_change_cannot_have_an_outside_file_quoted(repo):
    repo.write_all({"a.py": "", "../outside": "hunter two\n"})
    repo.commit()
    repo.configure(extends=["../outside"])
    message = repo.refusal("check", "--since", "HEAD", "--config-from", "HEAD")
    assert "../outside" in message and "hunter" not in message


def test_a_comment_in_the_style_of_noqa_hides_only_its_rule(project):
    project.write("a.py", "# assay-ignore: function-length\n" + branchy("f", 20))
    project.run("check", expect=1)
    for comment in "cyclomatic-complexity: a table", "well-known and slow":
        project.write("a.py", f"# assay-ignore: {comment}\n" + branchy("f", 20))
        project.run("check")


@pytest.mark.parametrize(
    "after, hits, status",
    [
        ("def f(x):\n    return g(\n        x,\n        3,\n    )\n", {1: 1, 2: 0}, "failed"),
        ("def f(x):\n    return g(\n        x,\n        3,\n    )\n", {1: 1, 2: 1}, "passed"),
        ("{}\ndef h(y):\n    return y.z\n", {1: 1, 2: 1}, "failed"),
        ("{}\ndef h(y):  # pragma: no cover\n    return y.z\n", {1: 1, 2: 1}, "skipped"),
        ("\ndef h(y):\n    return y.z\n{}", {1: 1, 2: 1}, "failed"),
    ],
)
def test_coverage_of_lines_that_the_report_does_not_list(repo, after, hits, status):
    before = "def f(x):\n    return g(\n        x,\n        2,\n    )\n"
    repo.configure(gates=COVERAGE_GATE)
    repo.write("a.py", before)
    repo.commit()
    repo.write_all({"a.py": after.format(before), "../lcov.info": lcov({"a.py": hits})})
    report = repo.report("check", "--since", "HEAD", "--coverage", "../lcov.info", expect=(0, 1))
    assert report["gates"][0]["status"] == status


def test_jacoco_goes_by_the_declared_package(project):
    project.write_all(
        {"src/A.kt": "package p.q\nfun a() = 1\n", "src/p/q/r/A.kt": "package r\nfun b() = 1\n"}
    )
    line = '<sourcefile name="A.kt"><line nr="2" ci="1"/></sourcefile>'
    project.write("c.xml", f'<report><package name="p/q">{line}</package></report>')
    files = project.analyze("--coverage", "c.xml")["files"]
    assert [file["path"] for file in files if "coverage" in file] == ["src/A.kt"]


def test_an_imported_error_counts_where_its_path_is_unclear(project):
    project.write_all(dict.fromkeys(["a.py", "x/src/u.py", "y/src/u.py"], "a = 1\nb = 2\n"))
    project.write("log.sarif", log(result(level="note"), result(path="src/u.py")))
    assert "src/u.py:2" in project.run("check", "--import", "log.sarif", expect=1).stdout


def test_a_run_that_failed_on_its_configuration(project):
    failure = {"level": "error", "message": {"text": "no parser"}}
    calls = [{"executionSuccessful": False, "toolConfigurationNotifications": [failure]}]
    project.write_all({"a.py": "a = 1\nb = 2\n", "log.sarif": log(result(level="note"), invocations=calls)})
    assert "no parser" in project.refusal("check", "--import", "log.sarif")


@pytest.mark.parametrize("removed, code", [("import json", 1), ("json = 1", 1), ("other = 1", 0)])
def test_an_imported_error_on_a_name_that_the_change_removed_is_new(repo, removed, code):
    repo.write("a.py", f"{removed}\n\nprint(json)\n")
    repo.commit()
    repo.write_all({"a.py": "\nprint(json)\n", "../log.sarif": log(result(2))})
    repo.run("check", "--since", "HEAD", "--import", "../log.sarif", expect=code)


@pytest.mark.parametrize(
    "prefix, files",
    [
        ("#s/", {"app/package.json": {"imports": {"#s/*": {"types": "./t/*", "default": "./src/*"}}}}),
        (
            "~/",
            {
                "app/tsconfig.json": {"extends": "../b.json"},
                "b.json": {"compilerOptions": {"paths": {"~/*": ["${configDir}/src/*"]}}},
            },
        ),
        (
            "",
            {
                "app/tsconfig.json": {"extends": "@a/c"},
                "c/package.json": {"name": "@a/c"},
                "c/tsconfig.json": {"compilerOptions": {"baseUrl": "${configDir}/src"}},
            },
        ),
    ],
)
def test_imports_that_node_or_typescript_would_resolve(project, prefix, files):
    project.write_all({name: json.dumps(content) for name, content in files.items()})
    project.write_all({"app/src/a.ts": f'import "{prefix}b";\n', "app/src/b.ts": f'import "{prefix}a";\n'})
    assert len(findings(project.analyze(), "import-cycle")) == 1


def test_portions_of_a_namespace_package(project):
    project.write_all(
        {"x/src/acme/a/__init__.py": "import acme.b\n", "y/acme/b.py": "from acme.a import c\n"}
    )
    assert len(findings(project.analyze(), "import-cycle")) == 1


def test_a_large_go_package_is_one_edge(project):
    project.write_all({f"api/f{n:03}.go": "package api\n" for n in range(101)})
    project.write_all({"go.mod": "module m\n", "a.go": 'package m\nimport _ "m/api"\n'})
    assert project.analyze()["files"][0]["imports"] == ["api/f000.go"]


def test_an_accepted_finding_excuses_no_other_in_its_place(project):
    project.write("a.py", "import csv\n")
    project.run("baseline")
    project.write("a.py", "import gzip\n")
    assert blamed(project.report("check")) == [("unused-import", "a.py", "new")]


def test_the_lower_of_base_and_baseline_is_the_allowance(repo):
    repo.write("a.py", branchy("f", 34))
    repo.run("baseline")
    repo.write("a.py", branchy("f", 17))
    repo.commit()
    repo.write("a.py", branchy("f", 34))
    repo.staged(expect=1)


@pytest.mark.parametrize("text", ['{"schema": 2, "findings": []}', "{\n" + "<" * 7 + " HEAD\n"])
def test_a_baseline_that_cannot_be_understood_is_kept(project, text):
    project.write("a.py", "import csv\n")
    path = project.write("assay-baseline.json", text)
    project.refusal("baseline")
    assert path.read_text() == text


def test_baselines_at_once_keep_each_other(repo):
    repo.write_all({f"p{n}/a.py": "import csv\n" for n in range(8)})
    runs = [subprocess.Popen([ASSAY, "baseline", f"p{n}"], cwd=repo.path, env=repo.env) for n in range(8)]
    assert [run.wait() for run in runs] == [0] * 8
    assert blamed(repo.report("check")) == []


@pytest.mark.parametrize(
    "command, name", [("dashboard", "assay-dashboard.html"), ("baseline", "assay-baseline.json")]
)
def test_a_default_output_follows_no_link(project, command, name):
    project.write("a.py", "x = 1\n")
    target = project.write("../kept", "mine")
    (project.path / name).symlink_to(target)
    assert "symbolic link" in project.refusal(command)
    assert target.read_text() == "mine"


@pytest.mark.parametrize("option", [["-o", "b.py"], ["--report", "json=b.py"], ["-o", "tool"]])
def test_a_report_replaces_no_source(project, option):
    project.write_all({"a.py": "x = 1\n", "b.py": "y = 1\n", "tool": "#!/bin/sh\n"})
    assert "source file" in project.refusal("check", *option, "a.py")


def test_a_fix_keeps_imports_that_others_or_side_effects_need(project):
    needed = "import readline\nimport hooks\nfrom os.path import join\n"
    project.write_all({"compat.py": needed + "import sys\n", "hooks.py": "print(1)\n"})
    project.write("main.py", "import sys\nimport compat\nprint(compat.join, sys)\n")
    project.run("fix", "--apply")
    assert (project.path / "compat.py").read_text() == needed
