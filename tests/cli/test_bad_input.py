import os
import random
import shutil
import tempfile
from pathlib import Path

import pytest
from harness import ASSAY, Project, branchy, findings, paths, plain, reasons

SOURCES = {
    "a.py": '"""Café."""\n\n# TODO: é\nclass É:\n    def f(self, a):\n        return "é" if a else \\\n 1\n'
    + plain("g")
    + plain("h"),
    "b.c": '#define É(x) \\\n  x\n// é\n/* é */ int f(int a) {\n  return a ? "é"[0] : 1;\n}\n',
    "c.js": "const é = `é\n${a && b}`; const f = (a) => a || 'é'; // é\n",
}
FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text[:-1].encode(),
}
EXTENSIONS = ["c", "cpp", "py", "js", "ts", "go", "rs", "java"]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_same_report(project, form):
    sources = {name: source.rstrip() + "\n" for name, source in SOURCES.items()}
    for name, source in sources.items():
        project.write(name, source)
    clean = project.analyze()
    for name, source in sources.items():
        project.write(name, FORMS[form](source))
    assert clean["clones"] and clean["summary"]["files_with_parse_errors"] == 0
    assert project.analyze() == clean


@pytest.mark.parametrize("in_git", [False, True])
def test_odd_file_names(project, in_git):
    names = ["a b.py", "new\nline.py", os.fsdecode(b"bad\xff.py"), "-dash.py", 'q"\\.py']
    for number, name in enumerate(names):
        project.write(name, branchy("f", 16, number * 100))
    if in_git:
        project.init().commit()
    for arguments in ([], ["--", *names]):
        result = project.run("check", *arguments, expect=1)
        assert "new\\nline.py:1:5: error" in result.stdout and "bad\\xff.py:1:5: error" in result.stdout
    assert [finding["value"] for finding in project.analyze()["findings"]] == [16] * len(names)


def test_control_characters_never_reach_the_terminal(project):
    project.enable("todo-comment")
    project.write("\x1b[2J\x07.py", "# TODO \x1b]0;x\x07 \u009b \u202e\n" + branchy("f", 16))
    project.write("b.js", "o = {'\x1b[31m'(a, b, c, d, e, f, g) {}}\n")
    project.write("vendor/\x1b[1m.py", "")
    outputs = [project.run("analyze").stdout, project.run("analyze", "--format", "json").stdout]
    outputs.append(project.refusal("check", "\x1b[2Jabsent"))
    for output in outputs:
        assert not set(output) & set("\x1b\x07\u009b\u202e")
    assert "TODO \\x1b]0;x\\x07" in outputs[0]


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.py", "def broken(:\n    pass\n\n\ndef whole(a):\n    if a:\n        pass\n"),
        ("a.c", "int broken(int a) {\n    a = ;\n}\n\nint whole(int a) {\n    if (a) g();\n}\n"),
        ("a.js", "function broken() { let = = 1; }\nfunction whole(a) { if (a) g(); }\n"),
    ],
)
def test_broken_source_is_measured_and_says_so(project, name, source):
    project.write(name, source)
    file = project.analyze()["files"][0]
    assert file["parse_errors"] > 0
    assert (file["functions"][-1]["name"], file["functions"][-1]["cyclomatic"]) == ("whole", 2)
    assert "[syntax-error]" in project.run("check").stdout


def test_binary_files_fifos_and_link_loops(project):
    project.write("a.py", "x = 1\n")
    project.write("video.ts", random.Random(1).randbytes(100_000))
    os.mkfifo(project.path / "pipe.c")
    os.mkfifo(project.path / "pipe")
    os.mkfifo(project.path / ".gitignore")
    os.symlink("loop.py", project.path / "loop.py")
    os.symlink(".", project.path / "again")
    report = project.report("check")
    assert paths(report["files"]) == ["a.py"]
    assert reasons(report) == {
        "loop.py": "symbolic link",
        "pipe.c": "not a regular file",
        "video.ts": "binary: not text",
    }
    assert paths(project.report("check", "pipe.c")["skipped"]) == ["pipe.c"]
    assert "symbolic links" in project.refusal("check", "loop.py")
    assert "Not a regular file" in project.refusal("check", "--config", "pipe")


def test_a_50_mb_line_is_unreviewed_and_never_clean(project):
    project.write("a.py", "x = [" + "1," * 25_000_000 + "]")
    report = project.report("check", expect=1)
    assert "above the limit of 32 MB" in findings(report, "unreviewed-file")[0]["message"]
    assert (report["summary"]["files"], report["summary"]["unreviewed_files"]) == (0, 1)


def test_a_parse_is_stopped_at_its_limits(project):
    project.write("a.js", "x = [" + "1," * 10_000_000 + "]")
    assert "the limit of" in findings(project.report("check", expect=1), "unreviewed-file")[0]["message"]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_100000_nested_brackets(project, extension):
    head = {
        "py": "def f():\n x = ",
        "go": "func f() { x = ",
        "rs": "fn f() { x = ",
        "js": "function f() { x = ",
    }
    head = head.get(extension.replace("ts", "js"), "int f() { x = ")
    tail = "\n" if extension == "py" else "; }\n"
    project.write(f"closed.{extension}", head + "(" * 100_000 + "a ? 1 : 2" + ")" * 100_000 + tail)
    project.write(f"blocks.{extension}", head + "1;" + "{" * 100_000 + "}" * 100_000 + tail)
    project.write(f"open.{extension}", "([{" * 33_000)
    summary = project.analyze()["summary"]
    assert summary["files"] + summary["unreviewed_files"] == 3


def test_deep_nesting_is_counted_in_full(project):
    project.write("a.c", "void f(void) {" + "if (a) {" * 20_000 + "}" * 20_000 + "}\n")
    project.write("b.js", "x = " + "a => " * 20_000 + "1\n")
    first, second = project.analyze()["files"]
    assert (first["functions"][0]["nesting"], len(second["functions"])) == (20_000, 20_000)


def test_what_cannot_be_read_is_a_finding():
    """Root can read anything, so as root this runs as another user, from a folder open to all."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        project = Project(Path(folder, "project"), Path(folder))
        program = shutil.copy(ASSAY, folder)
        project.write("secret.py", "x = 1\n").chmod(0)
        closed = project.write("closed/a.py", "x = 1\n").parent
        closed.chmod(0)
        user = {"user": 65534} if os.geteuid() == 0 else {}
        output = project.execute(program, "check", expect=1, **user).stdout
        closed.chmod(0o755)
    assert "secret.py:1:1: error: not reviewed: it cannot be read (Permission denied)" in output
    assert "closed:1:1: error: not reviewed: the folder cannot be listed" in output


def test_a_long_run_of_python_comments(project):
    project.write(
        "a.py", "def f(x):\n    x.a()\n" + "    # a line of commented-out code\n" * 50_000 + "    x.b()\n"
    )
    assert project.analyze()["summary"]["comment_lines"] == 50_000


def test_a_language_by_its_usual_name(project):
    project.write("a.py", "x = 1\n")
    project.configure(overrides=[{"languages": ["c++"], "rules": {}}])
    assert 'Did you mean "cpp"?' in project.refusal("check")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_is_unreviewed(project, encoding):
    project.write("a.py", "# 中文\nx = 1\n".encode(encoding))
    (finding,) = project.report("check", expect=1)["findings"]
    assert finding["rule"] == "unreviewed-file" and "byte order mark" in finding["message"]
