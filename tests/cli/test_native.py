"""Plugins and the library, built against an installed copy through pkg-config."""

import csv
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import ASSAY, IS_SANITIZED, ROOT, blamed, branchy, findings

JUMPY = "int f(int x) {\n    if (x)\n        goto out;\n    x++;\nout:\n    return x;\n}\n"
LONG = "void " + "n" * 41 + "(void) {}\n"
EXAMPLE = (ROOT / "examples" / "plugin.c").read_text()


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


class Installation:
    def __init__(self, folder):
        output_of("meson", "install", "-C", Path(ASSAY).parent, "--no-rebuild", "--destdir", folder)
        self.folder = folder
        self.library = next(folder.rglob("libassay.so"))
        self.env = {
            **os.environ,
            "PKG_CONFIG_SYSROOT_DIR": str(folder),
            "PKG_CONFIG_LIBDIR": str(next(folder.rglob("assay.pc")).parent),
        }

    def compile(self, source, output, *options, wanted=("--cflags",)):
        flags = output_of("pkg-config", *wanted, "assay", env=self.env).split()
        flags += ["-fsanitize=address,undefined"] if IS_SANITIZED else []
        strict = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        output_of("cc", *strict, *options, "-x", "c", "-", "-x", "none", *flags, "-o", output, input=source)

    def plugin(self, project, source=EXAMPLE):
        self.compile(source, project.path / "house.so", "-shared", "-fPIC", "-Wno-unused")

    def program(self, source, output):
        self.compile(source, output, f"-Wl,-rpath,{self.library.parent}", wanted=("--cflags", "--libs"))
        return output


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("installed"))


def test_a_plugin_reports_and_measures(project, installed):
    installed.plugin(project)
    project.write_all({"a.c": JUMPY + LONG, "old/b.c": JUMPY, "c.py": "def " + "n" * 50 + "(): pass\n"})
    project.configure(
        rules={"house/long-name": "error"},
        overrides=[{"paths": "old/", "rules": {"house/*": "off"}}],
        gates=[{"metric": "house/gotos", "max": 1}, {"metric": "house/gotos", "max": 1, "paths": "old/"}],
    )
    report = project.report("check", "--plugin", "house.so", expect=1)
    shown = [(item["rule"], item["severity"], item["line"], item["column"]) for item in report["findings"]]
    assert shown == [
        ("house/goto", "note", 3, 9),
        ("house/long-name", "error", 8, 6),
    ]
    assert (report["summary"]["house/gotos"], report["summary"]["house/longest_name"]) == (2, 41)
    assert [(gate["value"], gate["status"]) for gate in report["gates"]] == [(2, "failed"), (1, "passed")]
    assert "too long" in project.run("explain", "house/long-name", "--plugin", "house.so").stdout
    assert "needs --plugin" in project.run("check", expect=1).stdout
    for settings in ({"rules": {"house/gotoo": "off"}}, {"gates": [{"metric": "house/gotoo", "max": 1}]}):
        project.configure(**settings)
        assert 'no "house/gotoo". Did you mean' in project.refusal("check", "--plugin", "house.so")


def test_a_plugin_knows_old_from_new_and_may_be_absent(repo, installed):
    installed.plugin(repo)
    repo.write_all({"a.c": JUMPY, ".gitignore": "*.so\n"})
    repo.write("b.c", "// assay-ignore house/long-name: x\n" + LONG)
    repo.configure(gates=[{"metric": "house/gotos", "max": 0}])
    repo.run("baseline", "--plugin", "house.so")
    repo.run("baseline")
    assert "house/goto" in (repo.path / "assay-baseline.json").read_text()
    assert repo.analyze()["findings"] == []
    repo.commit()
    repo.write("a.c", "\n" + JUMPY)
    assert blamed(repo.staged("--plugin", "house.so")) == []
    repo.write("c.c", "void g(void) {\nagain:\n    goto again;\n}\n")
    assert blamed(repo.staged("--plugin", "house.so", expect=1)) == [("house/goto", "g", "new")]


def test_the_cache_follows_the_plugin_and_an_edit_to_a_query_leaves_its_answers(project, installed):
    """The plugin logs each file that it is given, which shows what was parsed again."""
    start = "static const char *review(const AssayFile *file) {\n"
    logging = EXAMPLE.replace(start, start + 'fputs("called\\n", stderr);\n')
    project.write("a.c", JUMPY)

    def review():
        result = project.run("analyze", "--plugin", "house.so", "--format", "json")
        return result.stderr, findings(json.loads(result.stdout), "house/goto")[0]["message"][:6]

    installed.plugin(project, logging)
    assert [review(), review()] == [("called\n", "prefer"), ("", "prefer")]
    project.configure(queries=[{"id": "x", "language": "c", "query": "(comment) @c", "message": "x"}])
    assert review() == ("", "prefer")
    installed.plugin(project, logging.replace("prefer", "favour"))
    assert review() == ("called\n", "favour")


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("= ASSAY_PLUGIN_VERSION", "= 99", "built for version 99 of the plugin interface, and this"),
        ("AssayPlugin assay_plugin", "AssayPlugin other", "no symbol assay_plugin"),
        ("    return NULL;", "    const char *gone(void);\nreturn gone();", "undefined symbol: gone"),
        (".review = review", ".review = NULL", "no `review` function"),
        ('"long-name"', '"long name"', 'the name "long name" of a rule'),
        ('"note"', '"fatal"', "the severity of house/goto"),
        ('"c cpp go"', '"c++"', 'unknown language "c++"'),
    ],
)
def test_a_wrong_plugin_is_refused_with_the_cause(project, installed, old, new, words):
    installed.plugin(project, EXAMPLE.replace(old, new))
    project.write("a.c", JUMPY)
    assert words in project.refusal("check", "--plugin", "house.so")


def test_a_plugin_that_is_cut_short_is_refused(project, installed):
    installed.plugin(project, EXAMPLE)
    project.write("a.c", JUMPY)
    for size in (100, 3000):
        project.write("cut.so", (project.path / "house.so").read_bytes()[:size])
        assert "cut short" in project.refusal("check", "--plugin", "cut.so")


def test_the_history_table_has_the_metrics_of_a_plugin(repo, installed):
    repo.write("a.c", JUMPY)
    repo.commit()
    installed.plugin(repo, EXAMPLE)
    [row] = csv.DictReader(repo.run("history", "--plugin", "house.so", "--format", "csv").stdout.splitlines())
    assert int(row["house/gotos"]) == JUMPY.count("goto") > 0


def test_only_the_command_line_names_a_plugin_and_it_must_be_one(project):
    project.write("a.c", JUMPY)
    assert "cannot load the plugin a.c: " in project.refusal("check", "--plugin", "a.c")
    assert "No such file" in project.refusal("check", "--plugin", "libm.so.6")
    project.configure(plugins=["house.so"])
    assert '"plugins"' in project.refusal("check")


@pytest.mark.parametrize(
    "old, new", [("    return NULL;", 'return "tired";'), ("nodes[i].span,", "(AssaySpan){0, 9999},")]
)
def test_a_plugin_that_fails_on_a_file_fails_the_review(project, installed, old, new):
    installed.plugin(project, EXAMPLE.replace(old, new))
    project.write("a.c", JUMPY)
    report = project.report("check", "--plugin", "house.so", expect=1)
    assert "not reviewed by the plugin house: " in findings(report, "unreviewed-file")[0]["message"]


def test_the_example_reviews_a_project_a_file_and_a_buffer(project, installed, tmp_path):
    program = installed.program((ROOT / "examples" / "review.c").read_text(), tmp_path / "review")
    project.write_all({"src/a.py": branchy("f", 11), "b.py": "x = 1\n"})
    project.configure(overrides=[{"paths": "src/", "rules": {"dynamic-eval": "error"}}])
    output = project.execute(program, expect=1).stdout
    assert output == "src/a.py:1: error: cyclomatic-complexity\n1 errors in 2 files\n"
    command = project.run("check", "--set", "cyclomatic-complexity.max=10", "--format", "sarif", expect=1)
    assert (project.path / "review.sarif").read_text() == command.stdout
    assert project.execute(program, "b.py").stdout == "0 errors in 1 files\n"
    for name in ("src/unsaved.py", "src/a.py"):
        output = project.execute(program, "-", name, input="\neval(input())\n", expect=1).stdout
        assert output == f"{name}:2: error: dynamic-eval\n1 errors in 1 files\n"
    assert "not source code" in project.execute(program, "-", "a.txt", input="x", expect=2).stderr
    assert "cannot review gone.py" in project.execute(program, "gone.py", expect=2).stderr


def test_the_library_refuses_misuse_and_can_be_used_again(project, installed, tmp_path):
    source = (Path(__file__).parent / "library_user.c").read_text()
    project.execute(installed.program(source, tmp_path / "user"))


def test_the_library_exports_only_its_own_names(installed):
    symbols = output_of("nm", "-D", "--defined-only", installed.library).split()[2::3]
    assert len([name for name in symbols if name.startswith("assay_")]) == len(symbols) - 1 == 9


@pytest.mark.parametrize("fault", ["abort();", "exit(0);", "raise(SIGSEGV);"])
def test_a_plugin_that_crashes_is_named(project, installed, fault):
    opening = re.search(r"review\(const AssayFile[^{]*{", EXAMPLE)[0]
    source = "#include <signal.h>\n#include <stdlib.h>\n" + EXAMPLE.replace(opening, opening + fault)
    installed.plugin(project, source)
    project.write("a.c", JUMPY)
    assert "the plugin house" in project.refusal("check", "--plugin", "house.so")
