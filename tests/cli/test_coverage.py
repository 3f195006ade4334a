"""--coverage, on reports written by hand. test_real_tools.py has those of the tools themselves."""

import os

import pytest
from harness import branchy

CODE = "def f(x):\n    if x:\n        return 1\n    return 2\n"
HITS = {1: 1, 2: 1, 3: 0, 4: 1}


def lcov(files):
    return "".join(
        f"TN:\nSF:{path}\n" + "".join(f"DA:{line},{n}\n" for line, n in hits.items()) + "end_of_record\n"
        for path, hits in files.items()
    )


def cobertura(name, *roots, head=""):
    lines = "<lines>" + "".join(f'<line number="{n}" hits="{h}"/>' for n, h in HITS.items()) + "</lines>"
    sources = "".join(f"<source>{root}</source>" for root in roots)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{head}<coverage><sources>{sources}</sources>\n'
        f'<class filename="{name}"><methods><method>{lines}</method></methods>{lines}</class></coverage>\n'
    )


JACOCO = (
    '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">\n<report><package name="src">'
    '<sourcefile name="a.py"><line nr="1" ci="3"/><line nr="2" ci="1" mi="4"/><line nr="3" mi="2"/>'
    '<line nr="4" ci="9"/></sourcefile></package></report>\n'
)
FORMATS = {
    "lcov": lcov({"src/a.py": HITS}),
    "cobertura": cobertura("a.py", "/ci/lib", "/ci/src"),
    "jacoco": JACOCO,
    "clover": '<coverage generated="1"><project><file name="a.py" path="/ci/src/a.py">'
    + "".join(f'<line num="{n}" type="stmt" count="{h}"/>' for n, h in HITS.items())
    + "</file></project></coverage>\n",
    "sonar": '<coverage version="1"><file path="src/a.py">'
    + "".join(f'<lineToCover lineNumber="{n}" covered="{str(h > 0).lower()}"/>' for n, h in HITS.items())
    + "</file></coverage>\n",
    "go": "mode: set\n" + "".join(f"example.org/m/src/a.py:{n}.1,{n}.9 1 {h}\n" for n, h in HITS.items()),
}


@pytest.fixture
def small(project):
    project.write("src/a.py", CODE)
    return project


def covered(project, text, *arguments):
    project.write("report", text)
    return project.analyze("--coverage", "report", *arguments)


def measured(report):
    return sorted(file["path"] for file in report["files"] if "coverage" in file)


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_however_it_is_saved(small, name):
    text = FORMATS[name]
    for saved in (
        text,
        "\ufeff" + text,
        text.replace("\n", "\r\n"),
        text.encode("utf-16"),
        "\n" + text.strip(),
    ):
        report = covered(small, saved)
        assert report["files"][0]["coverage"] == {
            "percent": 75,
            "covered": 3,
            "uncovered": 1,
            "covered_branches": 0,
            "uncovered_branches": 0,
            "missed_lines": [3],
        }
        assert (
            report["summary"]["coverage_percent"] == report["folders"][0]["summary"]["coverage_percent"] == 75
        )


def test_the_rest_of_lcov_is_passed_over(small):
    records = (
        "# note\nSF:src/a.py\nFN:1,4,f\nFNL:0,1\nBRDA:2,e0,a,b,-\nDA:2,1.5e+07,c2Fk\nDA:3,-1\nLF:9\nLH:9\n"
    )
    assert covered(small, records + "end_of_record")["summary"]["coverage_percent"] == 50


def test_reports_are_merged(small):
    small.write("other", lcov({"/mac/src/a.py": {3: 2}}))
    assert covered(small, FORMATS["cobertura"], "--coverage", "other")["summary"]["coverage_percent"] == 100
    assert covered(small, lcov({"src/a.py": {3: 2}}) + FORMATS["lcov"])["summary"]["covered_lines"] == 4
    assert covered(small, FORMATS["go"] * 2)["summary"]["covered_lines"] == 3


def test_a_file_that_is_listed_for_each_of_many_tests(project):
    project.write("a.py", "f()\n" * 300)
    runs = [{line: int(line == 3 * run) for line in range(1, 3 * run + 1)} for run in range(1, 101)]
    summary = covered(project, "".join(lcov({"a.py": hits}) for hits in runs))["summary"]
    assert (summary["covered_lines"], summary["uncovered_lines"]) == (100, 200)


def test_crap(project):
    project.write("a.py", branchy("half", 12) + "def outer():\n    def inner():\n        pass\n")
    half = {1: 1, **{line: line % 2 for line in range(2, 24)}}
    report = covered(project, lcov({"a.py": {**half, 26: 1, 27: 1, 28: 0}}))
    scores = {f["name"]: (f["coverage_percent"], f["crap"]) for f in report["files"][0]["functions"]}
    assert scores == {"half": (50, 12 * 12 / 8 + 12), "outer": (100, 1), "inner": (0, 2)}
    project.configure(gates=[{"metric": "max_crap", "max": 30}])
    project.run("check", "--coverage", "report")
    project.write("report", lcov({"a.py": {2: 0}}))
    assert "a.py:1: half: CRAP 156" in project.run("check", "--coverage", "report", expect=1).stdout


@pytest.mark.parametrize(
    "files, written, expected",
    [
        ("src/a.py a.py", ["/ci/job/src/a.py"], "src/a.py"),
        ("src/a.py a.py", ["/ci/job/a.py"], "a.py"),
        ("src/a.py", ["C:\\work\\src\\a.py"], "src/a.py"),
        ("src/a.py", ["../src/./a.py"], "src/a.py"),
        ("src/pkg/a.py", ["/venv/site-packages/pkg/a.py"], "src/pkg/a.py"),
        ("src/a.py src/b.py", ["/app/a.py", "/app/b.py"], "src/a.py src/b.py"),
        ("x/a.py x/b.py y/a.py", ["a.py", "b.py"], "x/a.py x/b.py"),
        ("src/a.py src/time.py", ["/ci/src/a.py", "/usr/lib/time.py"], "src/a.py"),
        ("a.py b.py time.py", ["/usr/lib/time.py", "/ci/a.py", "/ci/b.py"], "a.py b.py"),
        ("a.py b.py lib/u.py", ["/ci/a.py", "/ci/b.py", "/ci/.venv/lib/u.py"], "a.py b.py"),
        ("src/a.py src/b.py", ["/linux/src/a.py", "/mac/src/b.py"], "src/a.py src/b.py"),
        ("a.py time.py", ["{top}/a.py", "/usr/lib/time.py"], "a.py"),
        ("src/a.py vendor/src/a.py b.py", ["/ci/vendor/src/a.py", "/ci/b.py"], "b.py"),
    ],
)
def test_paths_from_elsewhere(project, files, written, expected):
    project.write_all({name: CODE for name in files.split()})
    report = covered(project, lcov({path.format(top=project.path): HITS for path in written}))
    assert measured(report) == expected.split()


def test_a_tie_goes_to_the_folder_of_the_report(project):
    project.write_all({"web/src/a.py": CODE, "api/src/a.py": CODE, "web/coverage/lcov.info": FORMATS["lcov"]})
    assert measured(project.analyze("--coverage", "web/coverage/lcov.info")) == ["web/src/a.py"]
    project.write("lcov.info", FORMATS["lcov"])
    assert "matches a single file" in project.refusal("check", "--coverage", "lcov.info")


def test_a_file_outside_the_run_passes_for_no_other(repo):
    repo.write_all({"a.py": CODE, "src/a.py": CODE})
    for path in ("/ci/src/a.py", "src/a.py"):
        report = covered(repo, lcov({path: HITS}), "a.py")
        assert (measured(report), report["notices"]) == ([], [])


def test_unstaged_edits_are_pointed_out(repo):
    repo.write("src/a.py", CODE)
    repo.git("add", "-A")
    assert covered(repo, FORMATS["lcov"], "--staged")["notices"] == []
    repo.write("src/a.py", "import os\n" + CODE)
    assert "not staged" in covered(repo, FORMATS["lcov"], "--staged")["notices"][0]


def test_nothing_matches(small):
    small.write("report", lcov({"/other/lib/b.py": HITS, "/other/lib/a.py": HITS}))
    error = small.refusal("check", "--coverage", "report")
    assert "/other/lib/b.py" in error and "src/a.py" in error


def test_markdown_says_how_many_it_leaves_out(small):
    small.write_all({"report": FORMATS["lcov"], **{f"src/m{n}.py": CODE for n in range(12)}})
    assert (
        "</code>\n- and 2 more\n" in small.run("check", "--coverage", "report", "--format", "markdown").stdout
    )


def test_what_cannot_be_used_is_said(small):
    small.write_all({"src/b.py": CODE, "tests/test_a.py": CODE, "run.sh": "f() { :; }\n"})
    report = covered(small, lcov({"src/a.py": {**HITS, 90: 1}, "src/gone.py": HITS}))
    assert (report["summary"]["coverage_percent"], report["summary"]["files_without_coverage"]) == (75, 1)
    for style in ("text", "markdown"):
        shown = small.run("check", "--coverage", "report", "--format", style).stdout
        assert all(
            part in shown for part in ("src/gone.py", "beyond the end", "src/b.py: in no coverage", "75")
        )


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        ("TN:\n", "measures no line"),
        ("mode: set\n", "measures no line"),
        ("<coverage/>", "measures no line"),
        ("SF:src/a.py\nDA:1,1\n", "report:2: the file is cut short"),
        ("SF:src/a.py\nDA:1,1\nSF:src/b.py\nend_of_record\n", "report:3: "),
        ("SF:src/a.py\nDA:1,nan\nend_of_record\n", "report:2: expected DA"),
        (FORMATS["go"][:-3], "report:5: expected"),
        (FORMATS["cobertura"][:-20], "cut short"),
        (JACOCO[:-10], "cut short"),
        (
            '<coverage><class filename="a.py"><line number="1"/></class></coverage>',
            "lacks its number or its count",
        ),
        ('<coverage generated="1"><project/></coverage>', "measures no line"),
        ("<testsuites/>", "starts no report of coverage"),
        ("<coverage>" * 1000, "levels deep"),
        ('{"files": {}}', "is not LCOV"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "is not text"),
        (cobertura("&a;", head='<!DOCTYPE coverage [<!ENTITY a "src/a.py">]>'), "never expanded"),
    ],
)
def test_a_bad_report_is_refused(small, text, cause):
    small.write_all({"good": FORMATS["lcov"], "report": text})
    assert cause in small.refusal("analyze", "--coverage", "good", "--coverage", "report")


def test_a_dtd_is_never_opened(small):
    os.mkfifo(small.path / "report.dtd")  # reading it would hang
    assert covered(small, JACOCO)["summary"]["coverage_percent"] == 75


def test_missing_and_oversized(small):
    assert "No such file" in small.refusal("check", "--coverage", "report")
    os.truncate(small.write("report", ""), 513 << 20)
    assert "512 MB" in small.refusal("check", "--coverage", "report")


def gate(project, *arguments, expect=0):
    return project.report("check", *arguments, expect=expect)["gates"][0]


@pytest.mark.parametrize(
    "limits, status",
    [
        ({"min": 75}, 0),
        ({"min": 75.1}, 1),
        ({"min": 80, "grace_lines": 1}, 0),
        ({"max": 50, "grace_lines": 9}, 1),
    ],
)
def test_a_gate(small, limits, status):
    small.write("report", FORMATS["lcov"])
    small.configure(gates=[{"metric": "coverage_percent", **limits}])
    assert gate(small, "--coverage", "report", expect=status)["value"] == 75


@pytest.mark.parametrize(
    "metric", ["coverage_percent", "uncovered_lines", "max_crap", "files_without_coverage"]
)
def test_a_gate_without_coverage_never_passes(small, metric):
    small.configure(gates=[{"metric": metric, "min": 0, "max": 100}])
    assert "--coverage FILE" in small.refusal("check")
    report = small.analyze()
    assert (report["passed"], report["summary"][metric]) == (False, None)
    assert gate(small, "--coverage-optional")["status"] == "skipped"


def test_a_gate_on_unmeasured_files_fails(small):
    small.write_all({"report": FORMATS["lcov"], "lib/b.py": CODE})
    small.configure(gates=[{"metric": "coverage_percent", "paths": ["lib/"], "min": 1, "grace_lines": 9}])
    assert gate(small, "--coverage", "report", expect=1)["value"] is None


def test_changed_lines(repo):
    repo.configure(gates=[{"metric": "coverage_percent", "scope": "change", "min": 80}])
    repo.write("a.py", branchy("old", 4) + branchy("moved", 4, 10))
    repo.commit()
    assert gate(repo)["status"] == "skipped"
    assert "--coverage FILE" in repo.refusal("check", "--since", "HEAD")
    repo.write("a.py", "import os\n" + branchy("old", 4).replace("x.do1()", "x.do1( )"))
    repo.write("b.py", branchy("moved", 4, 10) + "def new():\n    first()\n    second()\n")
    missed = dict.fromkeys(range(1, 8), 0)
    repo.write("report", lcov({"a.py": {**missed, 1: 1}, "b.py": {**missed, 10: 1, 11: 1, 12: 0}}))
    change = ("--since", "HEAD", "--coverage", "report")
    report = repo.report("check", *change, expect=1)
    assert report["change"]["summary"]["coverage_percent"] == 75
    assert [file["coverage"]["missed_changed_lines"] for file in report["files"]] == [[], [12]]
    assert "  b.py:12\n" in repo.run("check", *change, expect=1).stdout
    repo.commit()
    repo.write("a.py", (repo.path / "a.py").read_text() + "# a comment\n")
    assert gate(repo, *change)["status"] == "skipped"


def test_new_code_in_a_file_that_no_report_lists_did_not_run(repo):
    limits = [{"metric": "coverage_percent", "min": 80}, {"metric": "max_crap", "max": 30}]
    repo.configure(gates=[{**limit, "scope": "change"} for limit in limits])
    repo.write_all({"src/a.py": CODE, "src/old.py": branchy("old", 9, 50), "report": FORMATS["lcov"]})
    repo.commit()
    change = ("check", "--since", "HEAD", "--coverage", "report")

    def gates(expect):
        return [(gate["status"], gate["value"]) for gate in repo.report(*change, expect=expect)["gates"]]

    repo.git("mv", "src/old.py", "src/moved.py")
    repo.write_all({"tests/test_b.py": branchy("t", 7, 20), "run.sh": "f() { :; }\n", "names.py": "A = 1\n"})
    assert gates(0) == [("skipped", None)] * 2
    repo.write("src/b.py", "import os\n# why\n" + branchy("new", 6))
    assert gates(1) == [("failed", 0), ("failed", 6 * 6 + 6)]
    assert "src/b.py: in no coverage report, so 10 lines" in repo.run(*change, expect=1).stdout
    repo.write("src/a.py", CODE.replace("return 2", "return x.other()"))
    report = repo.report(*change, expect=1)
    assert [report["change"]["summary"][key] for key in ("covered_lines", "uncovered_lines")] == [1, 10]
    assert report["summary"]["coverage_percent"] == 75


def test_the_base_does_not_excuse_a_gate_on_coverage(repo):
    repo.write_all({"src/a.py": CODE, "report": FORMATS["lcov"]})
    repo.configure(gates=[{"metric": "coverage_percent", "min": 80}])
    repo.commit()
    assert gate(repo, "--since", "HEAD", "--coverage", "report", expect=1)["status"] == "failed"


def test_the_hook_needs_no_coverage(repo):
    repo.write("a.py", CODE)
    repo.configure(gates=[{"metric": "coverage_percent", "scope": "change", "min": 80}])
    repo.run("hook", "install")
    repo.git("add", "-A")
    assert "needs --coverage" in repo.execute("git", "commit", "-m", "first").stderr


def test_optional_coverage_does_not_excuse_a_missing_plugin(repo):
    repo.write("a.py", CODE)
    repo.configure(gates=[{"metric": "house/gotos", "max": 0}])
    repo.git("add", "-A")
    for scope in ([], ["--staged"]):
        assert gate(repo, *scope, "--coverage-optional", expect=1)["status"] == "failed"
        assert gate(repo, *scope, "--plugins-optional")["status"] == "skipped"
    repo.run("hook", "install")
    assert "needs --plugin" in repo.execute("git", "commit", "-m", "first").stderr
    hook = repo.path / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text().replace(" --plugins-optional", ""))  # as earlier releases wrote it
    assert "needs --plugin" in repo.execute("git", "commit", "--allow-empty", "-m", "second").stderr


BRANCHES = {
    "lcov": "SF:src/a.py\nDA:2,1\nBRDA:2,0,0,3\nBRDA:2,0,1,-\nend_of_record\n",
    "cobertura": '<coverage><class filename="src/a.py"><line number="2" hits="1" branch="true" '
    'condition-coverage="50% (1/2)"/></class></coverage>',
    "jacoco": JACOCO.replace('mi="4"', 'mi="4" mb="1" cb="1"'),
    "clover": '<coverage generated="1"><project><file name="src/a.py"><line num="2" type="cond" '
    'truecount="3" falsecount="0"/></file></project></coverage>',
    "sonar": '<coverage version="1"><file path="src/a.py"><lineToCover lineNumber="2" covered="true" '
    'branchesToCover="2" coveredBranches="1"/></file></coverage>',
    "gcovr": '<report><package name="src"><class name="a" sourcefilename="./src/a.py"><lines>'
    '<line nr="2" mb="1" cb="1"/></lines><counter type="LINE" missed="0" covered="1"/>'
    '<counter type="BRANCH" missed="1" covered="1"/></class></package></report>',
}


@pytest.mark.parametrize("name", BRANCHES)
def test_a_gate_on_branches(small, name):
    small.configure(gates=[{"metric": "branch_coverage_percent", "min": 60}])
    small.write("report", BRANCHES[name])
    report = small.report("check", "--coverage", "report", expect=1)
    assert report["summary"]["branch_coverage_percent"] == 50


def test_a_gate_on_branches_does_not_pass_a_report_without_any(small):
    small.configure(gates=[{"metric": "branch_coverage_percent", "min": 60}])
    small.write("report", FORMATS["go"])
    assert "counts no branches" in small.run("check", "--coverage", "report", expect=1).stdout
