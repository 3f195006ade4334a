"""The score, its parts, the grade and the debt."""

import json
import random
import xml.etree.ElementTree as ElementTree

import pytest
from harness import branchy, plain

pytestmark = pytest.mark.usefixtures("fragments")

PARTS = [f"{part}_score" for part in ("complexity", "duplication", "dead_code", "coupling", "architecture")]
SCORES = ["score", *PARTS]
FORMATS = ["text", "markdown", "github", "json", "sarif", "junit"]
LAYERS = [{"name": name, "paths": [f"{name}*"], "may_use": []} for name in ("low", "high")]


def filler(lines):
    return "".join(f"v{n} = 1\n" for n in range(lines))


def split_class(tag, shared):
    methods = "".join(
        f"    def {verb}{n}(self, x):\n        self.{field} += x\n        return self.{field} * {shared}\n"
        for n, field in enumerate(["left", "right"])
        for verb in ("add", "put")
    )
    return f"class C{tag}:\n{methods}"


def flaws(tag, size):
    """For each part: the files with a flaw and without it, in the same number of code lines."""
    use = f"import high{tag}\nx = high{tag}.y\n"
    return [
        ("complexity", {f"f{tag}.py": (branchy("f", size, tag * 100), filler(2 * size - 1))}),
        ("duplication", {f"d{tag}.py": (plain("f", size, f"t{tag}_") * 2, filler(2 * size))}),
        ("dead_code", {f"i{tag}.py": ("import os\n", "x = 1\n")}),
        ("dead_code", {f"u{tag}.py": ("def f():\n    return\n    g()\n", "def f():\n    g()\n    return\n")}),
        ("coupling", {f"c{tag}.py": (split_class(tag, 2), split_class(tag, "self.scale"))}),
        ("architecture", {f"low{tag}.py": (use, filler(2)), f"high{tag}.py": ("y = 1\n",) * 2}),
        (
            "architecture",
            {
                f"p{tag}.py": (f"import q{tag}\nx = q{tag}.y\n" + filler(size),) * 2,
                f"q{tag}.py": (f"import p{tag}\ny = p{tag}.x\n", filler(2)),
            },
        ),
    ]


def write(project, files, is_fixed=False, folder=""):
    project.write_all({folder + name: texts[is_fixed] for name, texts in files.items()})


def scores(summary):
    return {name: summary[name] for name in SCORES}


@pytest.mark.parametrize("seed", range(3))
def test_removing_a_finding_raises_its_part_and_lowers_nothing(project, seed):
    rng = random.Random(seed)
    planted = [flaw for tag in range(2) for flaw in flaws(tag, rng.randrange(16, 40))]
    project.configure(layers=LAYERS)
    project.write("rest.py", filler(rng.randrange(300, 900)))
    for _, files in planted:
        write(project, files)
    before = project.analyze()["summary"]
    for part, files in rng.sample(planted, len(planted)):
        write(project, files, is_fixed=True)
        after = project.analyze()["summary"]
        assert after["code_lines"] == before["code_lines"]
        assert [name for name in PARTS if after[name] != before[name]] == [f"{part}_score"]
        assert after[f"{part}_score"] > before[f"{part}_score"] and after["score"] >= before["score"]
        assert after["debt_minutes"] < before["debt_minutes"]
        before = after
    assert (scores(before), before["grade"], before["debt_minutes"]) == (dict.fromkeys(SCORES, 100), "A", 0)


@pytest.mark.parametrize("seed", range(3))
def test_size_does_not_matter(project, seed):
    rng = random.Random(seed)
    size, rest = rng.randrange(16, 40), rng.randrange(100, 900)
    project.configure(layers=LAYERS, rules={"similar-code": "off"})  # the folders are alike by design
    summaries = []
    for copies in (1, rng.randrange(2, 30)):
        for tag in range(copies):
            project.write(f"team{tag}/rest.py", filler(rest))
            for _, files in flaws(tag, size):
                write(project, files, folder=f"team{tag}/")
        report = project.analyze()
        assert report["summary"]["debt_minutes"] == copies * report["folders"][0]["summary"]["debt_minutes"]
        summaries += [report["summary"], *(folder["summary"] for folder in report["folders"])]
    assert all(summaries[0][part] < 100 for part in PARTS)
    assert all(scores(summary) == scores(summaries[0]) for summary in summaries)


def test_turning_a_rule_off_never_lowers_the_score(project):
    edited = plain("g", 20, "e").replace("item.e9 * 9", "item.call(total, 1)")
    project.write_all({"near.py": plain("f", 20, "e") + edited, "rest.py": filler(400)})
    for _, files in flaws(0, 30):
        write(project, files)
    settings = {"layers": LAYERS, "rules": {"similar-code": {}}}
    project.configure(**settings)
    before = project.analyze()
    rules = {finding["rule"] for finding in before["findings"]}
    assert {"similar-code", "duplicate-code"} < rules
    for rule in rules:
        for paths in (["*"], ["rest.py"]):
            project.configure(**settings, overrides=[{"paths": paths, "rules": {rule: "off"}}])
            after = project.analyze()["summary"]
            assert all(after[name] >= before["summary"][name] for name in SCORES), rule


def test_tests_do_not_move_the_score_of_other_code(project):
    project.configure(layers=LAYERS)
    for _, files in flaws(0, 30):
        write(project, files)
    project.write_all({"rest.py": filler(400), "lib.rs": "pub fn one() {}\n"})
    before = project.analyze()["summary"]
    checks = "".join(f"        if k{n}() {{ m{n}(); }}\n" for n in range(30))
    module = f"#[cfg(test)]\nmod tests {{\n    #[test]\n    fn all() {{\n{checks}    }}\n}}\n"
    project.write("lib.rs", "pub fn one() {}\n" + module)
    project.write("tests/test_a.py", branchy("test_f", 21, 5000) + filler(159))
    report = project.analyze()
    assert all(before[part] < 100 for part in PARTS) and scores(report["summary"]) == scores(before)
    assert report["summary"]["debt_minutes"] > before["debt_minutes"] + 16
    assert [folder["summary"]["complexity_score"] for folder in report["folders"]][-1] == 85.2


def test_the_example_of_the_manual(project):
    project.write("a.py", branchy("f", 21) + filler(159))
    summary = project.analyze()["summary"]
    share = 41 * 0.4 * 21 / 15 / 200
    assert summary["complexity_score"] == int(1000 * 0.5 ** (share / 0.5)) / 10 == 85.2
    assert (summary["score"], summary["grade"], summary["debt_minutes"]) == (93.8, "A", 16)


def test_grades_start_at_90_80_70_and_60(project):
    for lines in range(0, 600, 15):
        project.write(f"f{lines}/a.py", branchy("f", 28, lines * 100) + filler(lines))
    project.write("worst/a.py", branchy("f", 40, 90000))
    summaries = [folder["summary"] for folder in project.analyze("--set", "similar-code=off")["folders"]]
    assert {summary["grade"] for summary in summaries} == set("ABCDF")
    for summary in summaries:
        assert summary["grade"] == "FDCBA"[sum(summary["score"] >= floor for floor in (60, 70, 80, 90))]


def test_a_folder_scores_the_same_when_it_is_reviewed_alone(project):
    project.init()
    copied = plain("f", 30)
    project.write("a/p.py", "import b.q\nx = b.q\n" + copied)
    project.write("b/q.py", "import a.p\nx = a.p\n" + copied)
    for folder in project.analyze()["folders"]:
        assert folder["summary"]["architecture_score"] < 100
        assert scores(project.analyze(folder["path"])["summary"]) == scores(folder["summary"])


def test_neither_a_baseline_nor_a_suppression_raises_the_score(repo):
    repo.write("a.py", branchy("f", 21))
    repo.commit()
    whole = repo.analyze()["summary"]
    repo.run("baseline")
    for summary in (repo.analyze()["summary"], repo.staged()["summary"]):
        assert (summary["errors"], scores(summary), summary["debt_minutes"]) == (0, scores(whole), 16)
    repo.write("a.py", "# assay-ignore cyclomatic-complexity: a table\n" + branchy("f", 21))
    summary = repo.staged()["summary"]
    assert (summary["score"], summary["debt_minutes"]) == (whole["score"], 0)


@pytest.mark.parametrize(
    "gate, status",
    [
        ({"metric": "score", "min": 93.8}, "passed"),
        ({"metric": "score", "min": 93.9}, "failed"),
        ({"metric": "complexity_score", "min": 90}, "failed"),
        ({"metric": "debt_minutes", "max": 15}, "failed"),
        ({"metric": "grade", "min": "A"}, "passed"),
        ({"metric": "grade", "min": "B", "paths": ["a.py"]}, "failed"),
    ],
)
def test_gates(project, gate, status):
    project.write_all({"a.py": branchy("f", 21), "b.py": filler(159)})
    project.configure(gates=[gate])
    assert project.report("check", expect=int(status == "failed"))["gates"][0]["status"] == status


@pytest.mark.parametrize("bounds", [{"min": "E"}, {"min": 80}, {"max": "B"}, {}])
def test_a_grade_that_is_none(project, bounds):
    project.configure(gates=[{"metric": "grade", **bounds}])
    assert "grade" in project.refusal("rules")


def test_a_change_owes_only_the_debt_that_it_adds(repo):
    on_debt = {"metric": "debt_minutes", "scope": "change", "max": 5}
    repo.configure(gates=[on_debt, {"metric": "grade", "min": "A"}])
    repo.write("a.py", branchy("f", 21))
    repo.commit()
    repo.write("b.py", "x = 1\n")
    assert [gate["status"] for gate in repo.staged()["gates"]] == ["passed", "passed"]
    repo.write("a.py", branchy("f", 23))
    debt, grade = repo.staged(expect=1)["gates"]
    assert (debt["value"], debt["status"], grade["status"]) == (2, "passed", "failed")


def test_every_format_with_a_summary_has_the_score(project):
    project.write("a.py", branchy("f", 21) + filler(159))
    outputs = {name: project.run("check", "--format", name, expect=1).stdout for name in FORMATS}
    for name in ("text", "markdown", "github"):
        assert "Score 93.8, grade A (complexity 85.2). Debt: 16 min." in outputs[name]
    [run] = json.loads(outputs["sarif"])["runs"]
    assert run["properties"]["summary"] == json.loads(outputs["json"])["summary"]
    items = ElementTree.XML(outputs["junit"]).iter("property")
    properties = {item.get("name"): item.get("value") for item in items}
    assert (properties["score"], properties["grade"], properties["debt_minutes"]) == ("93.8", "A", "16")


@pytest.mark.parametrize("padding, label", [(159, "A 93.8"), (0, "C 73.3")])
def test_the_badge(project, padding, label):
    project.write("a.py", branchy("f", 21) + filler(padding))
    project.run("dashboard", "--format", "json", "--badge", "badge.svg")
    image = ElementTree.parse(project.path / "badge.svg").getroot()
    assert ["".join(text.itertext()) for text in image.findall(".//{*}text")] == ["assay", label]
    assert image.get("aria-label") == "assay: grade {}, score {}".format(*label.split())
    assert "@" not in (project.path / "badge.svg").read_text()


@pytest.mark.parametrize("gate", [{"metric": "errors", "max": 0}, {"metric": "score", "min": 99}])
def test_a_baseline_is_suggested_only_where_it_helps(project, gate):
    project.write("a.py", branchy("f", 21))
    project.configure(gates=[gate])
    is_suggested = "assay baseline" in project.run("check", expect=1).stdout
    project.run("baseline")
    assert is_suggested == project.analyze()["passed"] == (gate["metric"] == "errors")
