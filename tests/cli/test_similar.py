"""similar-code: what it finds, whom a change is blamed for, and how `explain` shows a pair."""

import importlib.util
import json
import re
import shutil
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest
from harness import ROOT, blamed, findings

RULE = "similar-code"


def function(name, edits=(), tag="a", variable="total"):
    """Twelve statements. Those numbered in `edits` are its own, and different tags share no name."""
    lines = [
        f"    {variable} -= item.{name}_{n}()\n"
        if n in edits
        else f"    {variable} = item.{tag}{n}({variable}, {n}) + item.{tag}x{n}\n"
        for n in range(12)
    ]
    return f"def {name}(item, {variable}):\n{''.join(lines)}    return {variable}\n\n\n"


ORIGINAL, COPY = function("load"), function("save", edits=[5], variable="sum_")


def groups(report):
    return [
        [(place["path"], place["line"]) for place in clone["places"]]
        for clone in report["clones"]
        if clone["kind"] == "similar"
    ]


def states(report):
    return [finding["state"] for finding in findings(report, RULE)]


@pytest.fixture
def project(project):
    return project.enable(RULE)


@pytest.fixture
def pair(repo):
    repo.write("a.py", ORIGINAL)
    repo.write("b.py", COPY)
    repo.commit()
    return repo


def test_an_edited_copy_is_a_note_and_no_duplication(pair):
    report = pair.report("check")
    (finding,), (clone,) = report["findings"], report["clones"]
    # 178 and 171 tokens, of which 169 are in common.
    assert (finding["rule"], finding["severity"], finding["value"], finding["limit"]) == (
        RULE,
        "note",
        0.96,
        0.8,
    )
    assert finding["message"] == "is 96% similar (limit 80%) to save at b.py:1-14"
    assert (clone["kind"], clone["similarity"], clone["tokens"]) == ("similar", 0.96, 171)
    assert clone["places"] == [{"path": path, "line": 1, "end_line": 14} for path in ("a.py", "b.py")]
    assert report["summary"]["duplication_percent"] == 0


@pytest.mark.parametrize(
    "option, limit, step", [("min_similarity", 0.96, 0.01), ("min_tokens", 171, 1), ("min_lines", 14, 1)]
)
def test_the_limits_are_inclusive(pair, option, limit, step):
    assert groups(pair.analyze("--set", f"{RULE}.{option}={limit}"))
    assert not groups(pair.analyze("--set", f"{RULE}.{option}={limit + step}"))


def test_tests_and_files_with_the_rule_off_take_no_part(pair):
    pair.configure(rules={RULE: {}}, overrides=[{"paths": "b.py", "rules": {RULE: "off"}}])
    pair.write("tests/c.py", COPY)
    assert groups(pair.analyze()) == []
    assert groups(pair.analyze("--set", f"{RULE}.include_tests=true", "--set", "duplicate-code=off"))


def test_the_same_shape_with_other_names_is_no_copy(project):
    def shaped(tag):
        steps = (
            f"    if x > {n} and y:\n        x = y.{tag if n % 2 else 'm'}{n}(x, y) + y.{tag}x{n}\n"
            for n in range(9)
        )
        return "def f(x, y):\n" + "".join(steps)

    project.write("a.py", shaped("a") + shaped("b"))
    assert groups(project.analyze("--set", f"{RULE}.min_similarity=0.5")) == []


def test_a_long_header_does_not_make_up_for_a_short_body(project):
    def constructor(*fields):
        header = f"def __init__(self, {', '.join(field + ': int = 0' for field in fields)}):\n"
        return header + "".join(f"    self.{field} = {field}\n" for field in fields)

    project.write("a.py", constructor(*"abcdefg") + constructor(*"abcdefh"))
    assert groups(project.analyze()) == []
    assert groups(project.analyze("--set", f"{RULE}.min_tokens=40"))


def test_a_function_without_names_can_gain_a_call(project):
    steps = [f"    x = (x {a} y) {b} {n}\n" for n, (a, b) in enumerate(zip("+-*/%&|^+-", "*/%&|^+-/%"))]
    project.write("a.py", "def f(x, y):\n" + "".join(steps))
    project.write("b.py", "def g(x, y):\n" + "".join(steps[:5] + ["    log(x)\n"] + steps[5:]))
    assert groups(project.analyze()) == [[("a.py", 1), ("b.py", 1)]]


def test_what_duplicate_code_reports_is_not_reported_again(project):
    project.write("a.py", ORIGINAL)
    project.write("b.py", ORIGINAL.replace("return total", "return item.done()"))
    assert [finding["rule"] for finding in project.analyze()["findings"]] == ["duplicate-code"]
    assert groups(project.analyze("--set", "duplicate-code=off")) == [[("a.py", 1), ("b.py", 1)]]
    project.write("c.py", COPY)
    ((_, copy),) = groups(project.analyze())
    assert copy == ("c.py", 1)


def wrapped(name, *inner):
    return f"def {name}():\n" + textwrap.indent("".join(inner), "    ")


def test_nested_functions_are_reported_once_and_never_against_their_parents(project):
    project.write("a.py", wrapped("outer", ORIGINAL))
    assert groups(project.analyze()) == []
    project.write("b.py", wrapped("other", COPY))
    assert groups(project.analyze()) == [[("a.py", 1), ("b.py", 1)]]


def test_siblings_in_one_function_are_compared(project):
    project.write("a.py", wrapped("outer", ORIGINAL, COPY))
    assert groups(project.analyze()) == [[("a.py", 2), ("a.py", 18)]]


def test_a_function_inside_one_too_long_to_compare_still_is(project):
    project.write("a.py", ORIGINAL + wrapped("huge", COPY, "x = x + 1\n" * 5000))
    assert groups(project.analyze()) == [[("a.py", 1), ("a.py", 18)]]


def test_ten_thousand_near_copies_are_one_group_for_any_jobs_warm_or_cold(project):
    for file in range(20):
        project.write(f"f{file}.py", "".join(function(f"f{file}_{n}", edits=[4, 8]) for n in range(500)))
    report = project.analyze("--jobs", "1", "--set", "duplicate-code=off")
    assert [len(group) for group in groups(report)] == [10_000]
    assert project.analyze("--jobs", "4", "--set", "duplicate-code=off") == report


@pytest.mark.parametrize("name", ["text", "sarif", "markdown", "junit", "github", "gitlab"])
def test_every_format_names_the_partner(pair, name):
    output = pair.run("check", "--format", name).stdout
    assert "to save at b.py:1-14" in output.replace("\\", "")


def test_a_comment_on_either_function_suppresses_the_pair(pair):
    pair.write("b.py", "# assay-ignore duplicate-code: another rule\n" + COPY)
    assert states(pair.analyze()) == ["new"]
    pair.write("b.py", f"# assay-ignore {RULE}: meant\n" + COPY)
    assert [(finding["rule"], finding["state"]) for finding in pair.analyze()["findings"]] == [
        (RULE, "suppressed")
    ]
    assert pair.analyze("b.py")["findings"] == []


COPIES = {
    "in an earlier file": {"0.py": COPY},
    "below the original": {"a.py": ORIGINAL + COPY},
    "above the original": {
        "a.py": function("save", edits=[0]).replace("return", "yield").replace("a6", "b6") + ORIGINAL
    },
    "while editing the original": {"a.py": function("save", edits=[5]) + function("load", edits=[2, 9])},
    "over an old body": {"b.py": COPY},
}


@pytest.mark.parametrize("case", COPIES)
def test_a_new_copy_is_shown_at_the_copy(repo, case):
    repo.write("a.py", ORIGINAL)
    repo.write("b.py", "def save(item, sum_):\n    pass\n" * (case == "over an old body"))
    repo.commit()
    for name, text in COPIES[case].items():
        repo.write(name, text)
    report = repo.staged("--set", "duplicate-code=off")
    assert blamed(report) == [(RULE, "save", "new")]
    assert re.match(
        r"is a copy, \d+% similar \(limit 80%\) to load at a.py", report["findings"][0]["message"]
    )


EDITS = {
    "moved": {"b.py": "", "0.py": COPY},
    "moved beside the other": {"b.py": "", "a.py": COPY + ORIGINAL},
    "renamed": {"b.py": COPY.replace("def save", "def store")},
    "edited": {"a.py": function("load", edits=[8])},
    "made more alike": {"b.py": function("save").replace("a5(", "b5(")},
}


def apply(project, files):
    for name, text in files.items():
        project.write(name, text)


@pytest.mark.parametrize("case", EDITS)
def test_an_old_pair_stays_old(pair, case):
    pair.run("baseline")
    apply(pair, EDITS[case])
    assert states(pair.report("check")) == ["old"]
    report = pair.staged("--no-baseline")
    assert states(report) == ["old"] and report["resolved"] == []


def test_moved_renamed_and_edited_at_once(pair):
    apply(pair, {"b.py": "", "c.py": function("store", edits=[5, 9], variable="n")})
    report = pair.staged()
    assert states(report) == ["old"] and report["resolved"] == []


def test_duplicates_that_drift_apart_stay_old(repo):
    apply(repo, {"a.py": ORIGINAL, "b.py": function("save")})
    repo.commit()
    repo.run("baseline")
    repo.write("b.py", COPY)
    assert states(repo.staged()) == ["old"]
    repo.run("baseline", "--tighten")
    assert states(repo.report("check")) == ["old"]


def test_a_third_copy_is_new(pair):
    pair.run("baseline")
    pair.commit()
    pair.write("c.py", function("third", edits=[6]))
    assert states(pair.report("check")) == ["new"]
    assert blamed(pair.report("check", "--since", "HEAD")) == [(RULE, "third", "new")]


def test_an_exact_copy_of_one_of_a_pair_is_only_a_duplicate(pair):
    for name in ("0.py", "z.py"):
        pair.write(name, ORIGINAL)
    report = pair.staged(expect=(0, 1))
    assert states(report) == ["old"] and report["resolved"] == []


def test_removing_one_resolves_the_pair_and_tightens_the_baseline(pair):
    pair.run("baseline")
    pair.write("b.py", "")
    assert [finding["rule"] for finding in pair.staged()["resolved"]] == [RULE]
    pair.run("baseline", "--tighten")
    assert json.loads((pair.path / "assay-baseline.json").read_text())["findings"] == [None]


def test_a_merge_that_brings_one_from_each_side_copies_nothing(repo):
    repo.commit()
    repo.git("checkout", "-qb", "side")
    repo.write("b.py", COPY)
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.write("a.py", ORIGINAL)
    repo.commit()
    repo.git("merge", "--no-commit", "side")
    assert states(repo.staged()) == ["old"]
    repo.write("c.py", function("third", edits=[6]))
    assert blamed(repo.staged()) == [(RULE, "third", "new")]


def test_explain_marks_the_differences(pair):
    lines = function("load", edits=[5]).replace(", 2)", ", 22)").splitlines(True)
    pair.write("b.py", "\n" + "".join(lines[:8] + lines[9:12] + ["    item.close()\n"] + lines[12:]))
    partner = pair.report("explain", "a.py:3")["partner"]
    assert (partner["kind"], partner["path"], partner["line"]) == ("similar", "b.py", 2)
    assert partner["similarity"] == pair.analyze()["clones"][0]["similarity"]
    assert [
        (row["mark"], row["left"] and row["left"]["line"], row["right"] and row["right"]["line"])
        for row in partner["rows"]
        if row["mark"] != "same"
    ] == [("renamed", 4, 5), ("changed", 7, 8), ("only_left", 9, None), ("only_right", None, 13)]


def test_explain_shows_a_duplicate_too_and_nothing_without_a_partner(project):
    project.write("a.py", ORIGINAL + function("alone", tag="b"))
    project.write("lib/b.py", function("save"))
    partner = project.report("explain", "a.py:1")["partner"]
    assert (partner["kind"], partner["function"], partner["similarity"]) == ("renamed", "save", 1)
    assert "partner" not in project.report("explain", "a.py:17")


@pytest.mark.parametrize("columns", [80, 121, 160])
def test_explain_fits_the_display_and_escapes(pair, columns):
    pair.write("b.py", COPY.replace(", 3)", ", '" + "\x1b[2J\u202e" * 9 + "end')"))
    output = pair.run("explain", "a.py:1", env={"COLUMNS": str(columns)}).stdout
    rows = output[output.index("Similar to") :].splitlines()
    assert columns - 20 < max(map(len, rows)) <= columns
    assert (
        "\x1b" not in output
        and "\u202e" not in output
        and "end')" in "".join(row[columns // 2 :].strip(" ~") for row in rows)
    )
    assert re.search(r"^ 7 +total = item\.a5\(.* \|  7 +sum_ -= item\.save_5\(\)$", output, re.MULTILINE)


def test_planted_copies_in_the_standard_library_and_our_own_source(project):
    spec = importlib.util.spec_from_file_location("copies", ROOT / "bench" / "copies.py")
    copies = sys.modules["copies"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(copies)
    for file in sorted(Path(sysconfig.get_path("stdlib")).glob("[a-m]*.py")):
        shutil.copy(file, project.path)
    shutil.copytree(ROOT / "runner", project.path / "src")
    options = ("--no-exclude", "--set", f"{RULE}=note", "--set", "duplicate-code=off")
    planted = copies.plant(project.path, project.analyze(*options), seed=1)
    found = copies.found(planted, copies.similar_groups(project.analyze(*options)))
    print(f"found {len(found)} of {len(planted)}")
    assert len(planted) > 300 and len(found) >= 0.95 * len(planted)
