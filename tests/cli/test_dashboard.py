"""What the dashboard holds and how it is written. tests/page/ drives it in a browser."""

import base64
import hashlib
import json
import random
import re
import resource
import textwrap
import zlib

import pytest
from harness import branchy, paths, plain

PAGE = "assay-dashboard.html"
BODY = textwrap.wrap(base64.b64encode(random.Random(0).randbytes(200)).decode(), 64)
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))
KEYS = {
    "text block": ["key = '''" + BEGIN, *BODY, END + "'''"],
    "one line": ["key = '" + "\\n".join([BEGIN, *BODY, END]) + "'  # TODO " + BODY[0]],
    "joined strings": [f"key += '{line}\\n'" for line in (BEGIN, *BODY, END)],
    "encrypted": ["key = '''" + BEGIN, "Proc-Type: 4,ENCRYPTED", "", *BODY, END + "'''"],
    "two that touch": ["key = '''" + BEGIN, *BODY, END + BEGIN, *BODY, END + "'''"],
    "suppressed": ["key = '''" + BEGIN + " # assay-ignore-file: " + BODY[1], *BODY, END + "'''"],
}


def blocks(page):
    packed = re.findall(r'<script type="application/octet-stream" id="block-\d+">([^<]*)</script>', page)
    return [json.loads(zlib.decompress(base64.b64decode(block, validate=True))) for block in packed]


def page_of(project, *arguments, **options):
    return project.run(*arguments, "--output", "-", **options).stdout


def source_of(data, path):
    return next(source for source in data["sources"] if source["path"] == path)


@pytest.fixture
def grown(repo):
    repo.write("app/a.py", branchy("f", 4) + "# TODO ask about the refund\n")
    repo.commit("first")
    repo.write("app/b.py", branchy("g", 30))
    repo.commit("second")
    return repo


def test_it_writes_a_page_and_a_badge_and_passes_whatever_the_gates_say(grown):
    assert f"Wrote {PAGE}: grade " in grown.run("dashboard", "--badge", "badge.svg").stdout
    report = blocks((grown.path / PAGE).read_text())[0]
    assert not report["passed"]
    assert [point["subject"] for point in report["history"]["points"]] == ["first", "second"]
    assert f">{report['summary']['grade']}<" in (grown.path / "badge.svg").read_text()


def test_the_json_is_the_data_in_the_page_and_includes_the_report(grown):
    data = grown.report("dashboard")
    report, *sources = blocks(page_of(grown, "dashboard"))
    assert report.pop("blocks") == [1, 1]
    assert {**report, "sources": sum(sources, [])} == data
    assert {**data, **grown.analyze()} == data
    assert sum(file["debt_minutes"] for file in data["file_details"]) == data["summary"]["debt_minutes"] > 0


def test_the_page_is_the_same_for_any_number_of_jobs_and_splits_large_source(project):
    project.write_all({f"m{n}.py": f"# {'x' * 70}\n" * 4000 + branchy("f", 3, n * 5) for n in range(5)})
    page = page_of(project, "dashboard", "--jobs", 1)
    assert page == page_of(project, "dashboard", "--jobs", 4)
    report, *sources = blocks(page)
    assert len(sources) > 1
    for file, block in zip(report["files"], report["blocks"], strict=True):
        assert file["path"] in paths(sources[block - 1])


def test_the_policy_allows_only_the_page_itself_and_no_text_of_the_project_is_markup(project):
    project.write("<b>/x.py", "mark = '</script><!--'\n")
    page = page_of(project, "check", "--format", "html")
    policy = re.search(r'http-equiv="Content-Security-Policy" content="([^"]*)"', page)[1]
    assert policy.startswith("default-src 'none';") and "unsafe" not in policy and "http" not in policy
    for pattern in (r"<style>(.*?)</style>", r'<script type="module">(.*?)</script>'):
        digest = hashlib.sha256(re.search(pattern, page, re.DOTALL)[1].encode()).digest()
        assert f"'sha256-{base64.b64encode(digest).decode()}'" in policy
    assert "<b>" not in page and "mark = '" not in page


def test_the_points_on_lines_add_up_to_the_function(project):
    project.write("a.py", "def f(a, b):\n    for x in a:\n        if x and b:\n            return 1\n")
    data = project.report("dashboard")
    assert source_of(data, "a.py")["points"] == [[2, 1, 1, "loop"], [3, 1, 2, "if"], [3, 1, 1, "and/or"]]
    function = data["files"][0]["functions"][0]
    assert (function["cyclomatic"], function["cognitive"]) == (4, 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_source_is_shown_alike_however_it_was_saved(project, encoding):
    text = branchy("é", 3)
    project.write("a.py", text.replace("\n", "\r\n").encode(encoding))
    assert source_of(project.report("dashboard"), "a.py")["text"] == text


def test_clones_are_aligned_line_by_line(project):
    project.write_all({"a.py": plain("f"), "b.py": plain("f"), "c.py": plain("f", variable="sum")})
    pairs = project.report("dashboard")["comparisons"]
    rows = {(pair["left"], pair["right"]): pair["rows"] for pair in pairs}
    assert rows == {(0, 1): "=" * 16, (0, 2): "~" * 16}


@pytest.mark.parametrize("command", [["dashboard"], ["analyze", "--format", "html"]])
def test_no_source_leaves_out_code_and_comments(grown, command):
    grown.write("app/c.py", "import os  # assay-ignore unused-import: a private remark\n")
    query = {"id": "call", "language": "python", "query": "(call) @match", "message": "calls {match}"}
    grown.configure(queries=[query], rules={"todo-comment": {}})
    assert re.search("calls x.do1.*refund", str(blocks(page_of(grown, *command))[0]))
    (report,) = blocks(page_of(grown, *command, "--no-source"))
    assert {"call", "todo-comment"} <= {finding["rule"] for finding in report["findings"]}
    assert not re.search("refund|private remark|x.do1", str(report))


@pytest.mark.parametrize("name", KEYS)
def test_a_private_key_is_never_in_the_page(project, name):
    project.write("a.py", "\n".join(["before = 1", *KEYS[name], "after = 2\n"]))
    data = project.report("dashboard")
    assert not any(line[:16] in str([data, blocks(page_of(project, "dashboard"))]) for line in BODY)
    source = source_of(data, "a.py")
    assert source["withheld"] == [[2, len(KEYS[name]) + 1]]
    assert source["text"] == "before = 1\n" + "\n" * len(KEYS[name]) + "after = 2\n"


def test_a_key_without_its_end_is_withheld_and_code_that_only_names_one_is_not(project):
    reader = f"def is_key(text):\n    return text.startswith('{BEGIN}')\n"
    project.write_all({"cut.py": "\n".join(["key = '''" + BEGIN, *BODY, "'''\n"]), "reader.py": reader})
    data = project.report("dashboard")
    assert source_of(data, "cut.py")["text"].strip() == ""
    assert source_of(data, "reader.py")["text"] == reader


def test_a_staged_change_shows_the_index_and_the_whole_project(grown):
    staged = branchy("f", 4) + "def h(x):\n    return x.new()\n"
    grown.write("app/a.py", staged)
    grown.git("add", "-A")
    grown.write("app/a.py", "unstaged = 1\n")
    grown.run("check", "--staged", "--report", "html=page.html")
    report, sources = blocks((grown.path / "page.html").read_text())
    assert "history" not in report and report["change_name"] == "the staged change"
    assert [file["touched"] for file in report["file_details"]] == [True, False]
    assert (sources[0]["text"], sources[0]["edited"]) == (staged, [[10, 11]])


def test_a_named_folder_keeps_the_source_of_others_out(project):
    project.init().write_all({"ours/a.py": plain("f"), "theirs/b.py": plain("f") + "hidden = 1\n"})
    data = project.report("dashboard", "ours")
    assert paths(data["sources"]) == ["ours/a.py"] and len(data["clones"]) == 1
    assert "hidden" not in str(data)


def test_a_file_past_the_limit_says_why_it_has_no_text(project):
    project.write("a.py", f"# {'x' * 100}\n" * 42000 + "a = 1\n")
    source = source_of(project.report("dashboard"), "a.py")
    assert (source["text"], source["absence"]) == ("", "it is larger than 4 MB")


def test_past_the_limit_of_lines_the_files_with_findings_keep_their_text(project):
    project.write_all({"a.py": "a = 1" + "\n" * 1_600_000, "b.py": branchy("f", 30) + "\n" * 1_600_000})
    tidy, faulty = project.report("dashboard")["sources"]
    assert "at most 3 million lines" in tidy["absence"] and faulty["text"].startswith("def f")


def test_without_a_past_it_says_what_is_missing(project):
    project.write("a.py", branchy("f", 3))
    assert "Git" in project.run("dashboard").stdout
    project.init().commit()
    assert "one commit" in project.run("dashboard").stdout


def test_a_write_that_is_cut_short_leaves_the_earlier_page_whole(grown):
    grown.write(PAGE, "earlier")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert f"cannot write {PAGE}" in grown.refusal("dashboard", "--no-cache", preexec_fn=limit_files)
    assert [path.name for path in grown.path.glob(f"{PAGE}*")] == [PAGE]
    assert (grown.path / PAGE).read_text() == "earlier"


def test_it_refuses_what_it_cannot_do(grown):
    assert "unknown format" in grown.refusal("dashboard", "--format", "sarif")
    assert "cannot write" in grown.refusal("dashboard", "--badge", "no/such/badge.svg")
    assert not (grown.path / PAGE).exists()
