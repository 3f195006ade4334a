"""--import, on logs written by hand. test_real_tools.py has Ruff's own."""

import json
import os

import pytest
from harness import branchy

pytestmark = pytest.mark.usefixtures("fragments")

CODE = "def f(x):\n    first(x)\n    second(x)\n"


def result(line=2, path="a.py", rule="R1", level="error", **more):
    place = {"artifactLocation": {"uri": path}, "region": {"startLine": line}}
    body = {
        "ruleId": rule,
        "level": level,
        "message": {"text": "bad"},
        "locations": [{"physicalLocation": place}],
    }
    return {key: value for key, value in {**body, **more}.items() if value is not None}


def log(*results, driver=None, **run):
    tool = {"driver": {"name": "Lint", **(driver or {})}}
    return json.dumps({"version": "2.1.0", "runs": [{"tool": tool, "results": results, **run}]}, indent=1)


def imported(project, text, *arguments, fields="rule severity"):
    project.write("log.sarif", text)
    report = project.analyze("--import", "log.sarif", *arguments)
    return [tuple(f[key] for key in fields.split()) for f in report["findings"] if "/" in f["rule"]]


@pytest.fixture
def small(project):
    project.write("a.py", CODE)
    return project


def test_a_result_is_a_finding_in_every_format(small):
    text = log(result(message={"text": "two\nlines"}), result(message={"text": "two\nlines"}))
    for saved in (text, text.replace("\n", "\r\n").encode("utf-16")):
        assert imported(small, saved, fields="rule path line function message") == [
            ("lint/R1", "a.py", 2, "f", "two lines")
        ]
    for style in ("text", "sarif", "markdown", "csv", "junit", "github", "gitlab"):
        assert "lint/R1" in small.run("check", "--import", "log.sarif", "--format", style, expect=1).stdout


def test_levels_and_kinds(small):
    rules = [{"id": "A", "defaultConfiguration": {"level": "note"}}, {"id": "B"}]
    results = [
        result(1, rule=None, level=None, ruleIndex=0),
        result(2, rule="A", level="Error"),
        result(2, rule="B", level=None),
        result(3, rule="C", level=None, kind="review"),
        result(3, kind="pass"),
        result(3, baselineState="absent"),
    ]
    assert imported(small, log(*results, driver={"rules": rules})) == [
        ("lint/A", "note"),
        ("lint/A", "error"),
        ("lint/B", "warning"),
        ("lint/C", "note"),
    ]


def test_indirect_places_and_messages(project):
    project.write_all({"my src/a.py": "x = '😀' + y\n", "a.py": CODE})
    place = {"artifactLocation": {"index": 0}, "region": {"startLine": 1, "startColumn": 12}}
    text = log(
        result(locations=[{"physicalLocation": place}], message={"id": "m", "arguments": ["y"]}),
        driver={"rules": [{"id": "R1", "messageStrings": {"m": {"text": "{0} in {{}} {1}"}}}]},
        artifacts=[{"location": {"uri": "a.py", "uriBaseId": "SRC"}}],
        originalUriBaseIds={
            "SRC": {"uri": "my%20src/", "uriBaseId": "TOP"},
            "TOP": {"uri": "file:///C:/ci/"},
        },
        columnKind="utf16CodeUnits",
    )
    assert imported(project, text, fields="path column message") == [("my src/a.py", 11, "y in {} {1}")]


def test_rule_files_apply(small):
    small.write_all({"old/b.py": CODE, "gone/c.py": CODE, "gone/Dockerfile": "FROM x\n"})
    small.configure(
        exclude=["gone/"],
        rules={"lint/*": "warning", "lint/R2": "off"},
        overrides=[{"paths": ["old/"], "rules": {"lint/R1": "note"}}],
    )
    others = [result(path=path) for path in ("old/b.py", "gone/c.py", "gone/Dockerfile")]
    text = log(result(), result(rule="R2"), *others)
    assert imported(small, text, fields="path severity") == [("a.py", "warning"), ("old/b.py", "note")]
    assert imported(small, text, "old", fields="path") == imported(small, text, "old/b.py", fields="path")


def test_suppressions(project):
    project.write("a.py", "a()  # assay-ignore lint/R1: fine\nb()\nc()\n")
    rejected = [{"kind": "external", "status": "rejected"}]
    text = log(result(1), result(2, suppressions=[{"kind": "inSource"}]), result(3, suppressions=rejected))
    assert imported(project, text, fields="state") == [("suppressed",), ("suppressed",), ("new",)]
    assert project.analyze()["findings"] == []


def test_other_files_and_no_place(small):
    small.write("Dockerfile", "FROM x\n")
    text = log(result(1, "Dockerfile"), result(locations=[]), result(path="/usr/lib/x.py", level="warning"))
    assert imported(small, text, fields="path line") == [("Dockerfile", 1), ("log.sarif", 1)]
    report = small.analyze("--import", "log.sarif")
    assert report["summary"]["files"] == 1 and "/usr/lib/x.py" in report["notices"][0]


def test_the_baseline(small):
    small.write("log.sarif", log(result()))
    small.run("baseline", "--import", "log.sarif")
    small.run("baseline")
    small.write("a.py", "# moves it down\n" + CODE)
    assert imported(small, log(result(3), result(4)), fields="line state") == [(3, "old"), (4, "new")]
    small.write("log.sarif", log())
    assert small.report("baseline", "--tighten")["entries"] == 1
    assert small.report("baseline", "--tighten", "--import", "log.sarif")["entries"] == 0


def test_old_and_new_in_a_change(repo):
    repo.write_all(
        {"a.py": "import os\n" + CODE + branchy("moved", 3), "Dockerfile": "FROM x\n", "b.py": CODE}
    )
    repo.commit()
    repo.write("a.py", "import sys\nimport os\ndef f(x):\n    second(x)\n    first(x)\n    second(x)\n")
    repo.write_all({"c.py": "import os\n" + branchy("moved", 3), "Dockerfile": "# top\nFROM x\nRUN y\n"})
    expected = [
        ("a.py", 1, "new"),
        ("a.py", 2, "old"),
        ("a.py", 5, "old"),
        ("b.py", 2, "old"),
        ("c.py", 1, "new"),
        ("c.py", 3, "old"),
        ("Dockerfile", 2, "old"),
        ("Dockerfile", 3, "new"),
    ]
    text = log(*(result(line, path) for path, line, _ in expected))
    assert imported(repo, text, "--since", "HEAD", fields="path line state") == expected
    repo.git("add", "-A")
    assert imported(repo, text, "--staged", fields="path line state") == expected
    copies = imported(repo, log(result(4), result(6)), "--staged", fields="state")
    assert sorted(copies) == [("new",), ("old",)]


def states_after(repo, name, before, after, message="bad"):
    """The first letter of the state of a finding on each line."""
    repo.write(name, before)
    repo.commit()
    repo.write(name, after)
    results = (result(line + 1, name, message={"text": message}) for line in range(after.count("\n")))
    return "".join(state[0] for (state,) in imported(repo, log(*results), "--since", "HEAD", fields="state"))


@pytest.mark.parametrize(
    "name, before, after, expected",
    [
        ("a.py", "x=f( 1 )\n", "x = f(1)\n", "o"),
        ("a.py", "f('a',b)\ng()\n", 'f(\n    "a",\n    b,\n)\ng()\n', "ooooo"),
        ("a.py", "from m import (\n    a,\n    b,\n)\n", "from m import a, b\n", "o"),
        ("a.py", "x = a + \\\n    b\n", "x = (\n    a\n    + b\n)\n", "oooo"),
        ("a.py", "a, b = f()\n", "(\n    a,\n    b,\n) = f()\n", "oooo"),
        ("a.py", "f(\n a, b\n)\ng(a, b\n)\n", "f(\n a,\n b\n)\ng(\n a, b\n)\n", "o" * 7),
        ("a.js", "let a=1\nlet b=2\n", "let a = 1;\nlet b = 2;\n", "oo"),
        ("a.c", "if (a) {\n  b();\n} else { c(); }\n", "if (a)\n{\n  b();\n}\nelse\n{\nc();\n}\n", "o" * 8),
        ("a.c", 'f("a b"); // c d\n', 'f("a "\n  "b"); // c\n        // d\n', "ooo"),
        ("Dockerfile", "RUN a && b\n", "RUN a \\\n && b\n", "oo"),
        ("a.py", "x=f(1)\ny=g(2)\n", "y = g(2)\nz = 0\nx = f(1)\n", "ono"),
        ("a.py", "x=f(1)\n", "x = f(1)\nx = f( 1 )\n", "on"),
        ("a.py", "x=f(1)\n", "x = f(1)\nx=f(1)\n", "no"),
        ("a.py", "x = f(a, b)\n", "x = f(\n    a\n)\n", "nnn"),
        ("a.py", "x = f\n", "x = f()\n", "n"),
        ("a.py", "x = a b\n", "x = ab\n", "n"),
        ("a.py", "# f(x)\n", "f(x)\n", "n"),
        ("a.c", "static int x = 1;\n", "int x=1;\n", "n"),
        ("a.c", "int x = 1, y;\n", "int x = 1\n", "n"),
        ("a.c", "if (a)\n", "if (a);\n", "n"),
        ("a.c", "f('a');\n", 'f("a");\n', "n"),
    ],
)
def test_reformatted_lines_are_old_and_edited_ones_new(repo, name, before, after, expected):
    assert states_after(repo, name, before, after) == expected


@pytest.mark.parametrize(
    "message, expected",
    [
        ("Missing whitespace around operator", "n"),
        ("Line too long (99 > 88)", "n"),
        ("Local variable `whitespace` is assigned to but never used", "o"),
        ("Don't use this namespace", "o"),
    ],
)
def test_reformatting_answers_for_findings_on_layout(repo, message, expected):
    assert states_after(repo, "a.py", "x = 1\n", "x=1\n", message) == expected


def test_the_baseline_follows_lines_that_are_wrapped(project):
    project.write_all({"a.py": CODE, "log.sarif": log(result(2), result(3))})
    project.run("baseline", "--import", "log.sarif")
    project.write("a.py", CODE.replace("(x)\n", "(\n        x)\n") + "    third(x)\n")
    assert imported(project, log(result(2), result(4)), fields="state") == [("old",), ("old",)]
    assert ("new",) in imported(project, log(result(2), result(4), result(6)), fields="state")


def test_old_findings_do_not_make_the_project_worse_than_its_base(repo):
    repo.write_all({"a.py": CODE, "Dockerfile": "FROM x\n"})
    repo.configure(gates=[{"metric": "total_errors", "max": 0}, {"metric": "score", "min": 100}])
    repo.commit()
    repo.git("mv", "a.py", "b.py")
    old = [result(path="b.py"), result(1, "Dockerfile")]
    repo.write("log.sarif", log(*old))
    repo.run("check", "--since", "HEAD", "--import", "log.sarif")
    repo.write_all({"b.py": CODE + "third()\n", "log.sarif": log(*old, result(4, "b.py"))})
    report = repo.report("check", "--since", "HEAD", "--import", "log.sarif", expect=1)
    assert report["gates"][0]["status"] == "failed"


def test_a_long_description_is_cut_for_github(small):
    small.write(
        "log.sarif", log(result(), driver={"rules": [{"id": "R1", "fullDescription": {"text": "é" * 900}}]})
    )
    written = json.loads(small.run("analyze", "--import", "log.sarif", "--format", "sarif").stdout)
    assert written["runs"][0]["tool"]["driver"]["rules"][-1]["fullDescription"]["text"] == "é" * 512


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        (log(result())[:-9], "cut short"),
        ("{}", 'no "runs"'),
        ('{"runs": []}', 'no "runs"'),
        ('{"runs": [3]}', "tool.driver.name"),
        (log(results=None), "did not finish"),
        (log(invocations=[{"executionSuccessful": False}]), "did not finish"),
        (log("text"), "a result must be an object"),
        (log(result(path="/other/b.py")), "It has /other/b.py, and the project has a.py"),
    ],
)
def test_a_bad_log_is_refused(small, text, cause):
    small.write("log.sarif", text)
    assert cause in small.refusal("check", "--import", "log.sarif")


def test_an_oversized_log_is_refused(small):
    os.truncate(small.write("log.sarif", ""), 129 << 20)
    assert "128 MB" in small.refusal("check", "--import", "log.sarif")


def test_a_tools_text_stays_text(small):
    evil = "\x1b[2J\n::error::<b>"
    small.write("log.sarif", log(result(rule=evil, message={"text": evil}), driver={"name": evil}))
    for style in ("text", "github", "markdown"):
        shown = small.run("check", "--import", "log.sarif", "--format", style, expect=1).stdout
        assert "\x1b" not in shown and "\n::error::" not in shown
    assert "<b>" not in shown
