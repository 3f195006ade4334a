"""Ceilings and ranges of suppressions, and the exemptions that were written for other linters."""

import pytest
from harness import blamed, branchy, findings, plain

CYCLOMATIC = "cyclomatic-complexity"


def states(project, rule):
    return [item["state"] for item in findings(project.analyze(), rule)]


@pytest.mark.parametrize(
    "marker", [f" {CYCLOMATIC}<=20: a table", f": {CYCLOMATIC}<=20", f" {CYCLOMATIC} <= 20"]
)
def test_a_ceiling_accepts_no_more(repo, marker):
    repo.write("a.py", f"# assay-ignore{marker}\n" + branchy("f", 20))
    repo.run("check")
    repo.commit()
    repo.write("a.py", f"# assay-ignore{marker}\n" + branchy("f", 21))
    assert blamed(repo.staged(expect=1)) == [(CYCLOMATIC, "f", "worse")]
    assert "the 20 that its assay-ignore accepts" in repo.run("check", "--staged", expect=1).stdout
    repo.write("a.py", f"# assay-ignore{marker.replace('20', '21')}\n" + branchy("f", 21))
    assert blamed(repo.staged()) == [("new-suppression", "f", "new")]


def test_a_ceiling_that_is_no_number_accepts_nothing(project):
    project.write("a.py", f"# assay-ignore {CYCLOMATIC}<=many\n" + branchy("f", 20))
    assert "whole number" in project.run("check", expect=1).stdout


def test_a_range_covers_what_is_between_its_ends(project):
    parts = [branchy(f"f{n}", 16, first=n * 100) for n in range(4)]
    start = f"# assay-ignore-start {CYCLOMATIC}: ported\n"
    project.write("a.py", parts[0] + start + parts[1] + parts[2] + "# assay-ignore-end\n" + parts[3])
    assert states(project, CYCLOMATIC) == ["new", "suppressed", "suppressed", "new"]
    project.write("a.py", start + parts[1])
    assert "has no assay-ignore-end" in project.run("check", expect=1).stdout


def test_a_comment_between_jsx_children_covers_the_next_element(project):
    element = "  <b\n    title={eval(a)} />\n"
    project.write("a.jsx", "const x = <p>\n  {/* assay-ignore dynamic-eval */}\n" + element * 2 + "</p>;\n")
    assert states(project, "dynamic-eval") == ["suppressed", "new"]


def test_a_suppressed_copy_still_lowers_the_score(project):
    project.write_all({"a.py": plain("f", 20), "b.py": plain("g", 20)})
    before = project.analyze()["summary"]
    project.write("a.py", "# assay-ignore duplicate-code\n" + plain("f", 20))
    after = project.analyze()["summary"]
    assert (after["score"], after["duplicated_lines"]) == (before["score"], 0) and before["score"] < 100


# In each, the first function is exempt and the second is not. "@" is a condition with three paths.
EXEMPT = {
    "noqa.py": "def f():  # noqa: E501, C901\n  return @\ndef g():  # noqa: E501\n  return @\n",
    "pylint.py": "def f():\n  # pylint: disable=too-many-branches\n  return @\ndef g():\n  return @\n",
    "next.js": "// eslint-disable-next-line complexity -- a table\nfunction f() { @ }\nfunction g() { @ }\n",
    "range.js": "/* eslint-disable complexity */\nfunction f() { @ }\n"
    "/* eslint-enable */\nfunction g() { @ }\n",
    "reason.js": "function f() { @ } // eslint-disable-line complexity\n"
    "function g() { @ } // eslint-disable-line camelcase -- hides complexity\n",
    "a.go": "package a\n//nolint:gocyclo // a table\n"
    "func F() bool { return @ }\nfunc G() bool { return @ }\n",
    "A.java": 'class A {\n  @Override\n  @SuppressWarnings({"unchecked", "PMD.CyclomaticComplexity"})\n'
    '  boolean f() { return @ ; }\n  @SuppressWarnings("unchecked")\n  boolean g() { return @ ; }\n}\n',
    "a.kt": '@Suppress("CyclomaticComplexMethod")\nfun f() = @\nfun g() = @\n',
    "a.rs": "#[allow(clippy::cognitive_complexity)]\npub fn f() -> bool { @ }\npub fn g() -> bool { @ }\n",
    "a.rb": "def f # rubocop:disable Metrics/CyclomaticComplexity\n  @\nend\ndef g\n  @\nend\n",
    "a.cpp": "// NOLINTNEXTLINE(readability-function-cognitive-complexity)\n"
    "bool f() { return @ ; }\nbool g() { return @ ; }\n",
    "a.cs": "class A {\n#pragma warning disable CA1502\n  bool F() => @ ;\n"
    "#pragma warning restore CA1502\n  bool G() => @ ;\n}\n",
    "b.cs": 'class A {\n  [SuppressMessage("Maintainability", "CA1502:Avoid")]\n'
    "  bool F() => @ ;\n  bool G() => @ ;\n}\n",
    "a.php": "<?php\n/**\n * @SuppressWarnings(PHPMD.CyclomaticComplexity)\n */\n"
    "function f() { return @ ; }\nfunction g() { return @ ; }\n",
}


@pytest.mark.parametrize("name", EXEMPT)
def test_another_linters_exemption_from_the_same_check(project, name):
    condition = "a or b or c" if name.endswith(".py") else "a || b || c"
    project.configure(rules={CYCLOMATIC: {"max": 2}})
    project.write(name, EXEMPT[name].replace(" @\n", f" {condition}\n").replace(" @ ", f" {condition} "))
    assert states(project, CYCLOMATIC) == ["suppressed", "new"]
    assert states(project, "unused-suppression") == []


def test_such_an_exemption_is_news_only_when_it_is_added_and_hides_something(repo):
    def exempt(name, complexity, first):
        return branchy(name, complexity, first).replace(":\n", ":  # noqa: C901\n", 1)

    repo.write("a.py", exempt("f", 3, 0))
    assert blamed(repo.staged()) == []
    repo.commit()
    repo.write_all({"a.py": exempt("f", 20, 0), "b.py": exempt("g", 20, 100)})
    assert blamed(repo.staged()) == [("new-suppression", "g", "new")]
