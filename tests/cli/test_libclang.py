"""--compile-commands, with the real libclang."""

import glob
import json
import os
import shutil

import pytest
from harness import findings

HAS_LIBCLANG = bool(glob.glob("/usr/lib*/libclang[.-][s0-9]*") + glob.glob("/usr/lib/*/libclang[.-][s0-9]*"))
needs_libclang = pytest.mark.skipif(not HAS_LIBCLANG, reason="libclang is not installed")
DATABASE = ("--compile-commands", "build/compile_commands.json")
UNUSED = "int f(void) {\n    int idle;\n    return 0;\n}\n"


def build(project, *commands):
    """Each command ends in its source, and runs in build/."""
    entries = [
        {"directory": str(project.path / "build"), "file": command.split()[-1], "command": command}
        for command in commands
    ]
    project.write_all({"build/compile_commands.json": json.dumps(entries), "build/.gitignore": "*\n"})


def said(report, fields="rule path line"):
    return [
        tuple(f[key] for key in fields.split()) for f in report["findings"] if f["rule"].startswith("clang/")
    ]


def run(project, *arguments, **options):
    """The report, and whether any unit was parsed for it."""
    result = project.run("analyze", *DATABASE, *arguments, "--format", "json", "--verbose", **options)
    return json.loads(result.stdout), "assay: libclang" in result.stderr


@needs_libclang
def test_what_syntax_cannot_know(project):
    source = """#include <stddef.h>
#define TRACE(x)
#define HELPER(name) static int name##_helper(void) { return 0; }
HELPER(lost)
static void plain(void) {}
int f(int shown) {
    const char *s = "é"; size_t traced = sizeof s;
    TRACE(shown + traced);
    return GREETING[0] / 0;
}
"""
    project.write_all({"a.c": source, "b.cpp": "template <class T> T g(T idle) { return T(); }\n"})
    build(
        project, """ccache cc -Werror -Wno-format-truncation '-DGREETING="a b"' -c ../a.c""", "c++ ../b.cpp"
    )
    report, _ = run(project)
    assert said(report, "rule line column severity") == [
        ("clang/unused-function", 4, 1, "warning"),
        ("clang/unused-parameter", 6, 11, "warning"),
        ("clang/unused-variable", 7, 33, "warning"),
        ("clang/division-by-zero", 9, 24, "warning"),
        ("clang/unused-parameter", 1, 26, "warning"),
    ]
    assert [f["line"] for f in findings(report, "unused-function")] == [5]
    project.configure(rules={"clang/*": "off", "clang/division-by-zero": "error"})
    assert said(project.report("check", *DATABASE, expect=1), "rule") == [("clang/division-by-zero",)]


@needs_libclang
def test_a_headers_finding_appears_once(project):
    header = "static int some(void) { return 1 / 0; }\nstatic int none(void) { return 0; }\n"
    project.write_all({"h.h": header, "a.c": '#include "h.h"\nint a(void) { return some(); }\n'})
    project.write("sub/b.c", '#include "../h.h"\n')
    build(project, "cc ../a.c", "cc ../sub/b.c")
    report, _ = run(project, "--set", "unused-function=off")
    assert said(report) == [("clang/division-by-zero", "h.h", 1), ("clang/unused-function", "h.h", 2)]


@needs_libclang
def test_the_true_include_graph(repo):
    repo.write_all({"one/config.h": "", "other.h": "", "two/config.h": '#pragma once\n#include "../b.h"\n'})
    repo.write("b.h", "#pragma once\n#include <config.h>\n")
    repo.write("a.c", '#include <config.h>\n#include "b.h"\n#ifdef NEVER\n#include "other.h"\n#endif\n')
    build(repo, "cc -I ../two ../a.c")
    repo.commit()
    assert findings(repo.analyze(), "import-cycle") == []
    report, _ = run(repo)
    assert {file["path"]: file["imports"] for file in report["files"] if file["imports"]} == {
        "a.c": ["two/config.h", "b.h"],
        "b.h": ["two/config.h"],
        "two/config.h": ["b.h"],
    }
    assert [f["state"] for f in findings(run(repo, "--since", "HEAD")[0], "import-cycle")] == ["old"]


@needs_libclang
def test_the_cache_follows_flags_and_included_files(project):
    project.write_all({"a.c": "#include <n.h>\nint f(void) { return 1 / N; }\n", "late/n.h": "#define N M\n"})

    def step(flag):
        build(project, f"cc -I../early -I../late {flag} ../a.c")
        report, parsed = run(project)
        again, parsed_again = run(project)
        assert (again["findings"], parsed_again) == (report["findings"], False)
        return len(said(report)), parsed

    assert step("-DM=1") == (0, True)
    assert step("-DM=1 -o elsewhere.o") == (0, False)
    assert step("-DM=0") == (1, True)
    project.write("late/n.h", "#define N 2\n")
    assert step("-DM=0") == (0, True)
    project.write("early/n.h", "#define N 0\n")
    assert step("-DM=0") == (1, True)


@needs_libclang
def test_a_change_is_read_from_the_index(repo):
    repo.write("a.c", UNUSED)
    build(repo, "cc ../a.c")
    repo.commit()
    repo.write("a.c", "int g(int fresh) { return 0; }\n" + UNUSED)
    repo.git("add", "a.c")
    repo.write("a.c", "not C at all\n")
    for _ in ("cold", "warm"):
        assert said(run(repo, "--staged")[0], "line state") == [(1, "new"), (3, "old")]


@needs_libclang
def test_a_bad_unit_costs_only_itself(project):
    project.write_all(
        {
            "crash.c": "#pragma clang __debug parser_crash\n",
            "deep.c": "int x = " + "!" * 100000 + "1;\n",
            "flags.c": "",
            "good.c": UNUSED,
            "lacks.c": '#include "generated.h"\n' + UNUSED,
        }
    )
    build(
        project, *(f"cc ../{name}.c" for name in ("crash", "deep", "good", "lacks")), "cc -std=c3 ../flags.c"
    )
    report = project.report("check", *DATABASE, expect=1)
    assert said(report, "rule path") == [
        ("clang/unanalyzed", "crash.c"),
        ("clang/unanalyzed", "deep.c"),
        ("clang/unanalyzed", "flags.c"),
        ("clang/unused-variable", "good.c"),
        ("clang/compile-error", "lacks.c"),
    ]
    assert "4 of 5 units" in report["notices"][0]
    project.write("build/generated.h", "")
    build(project, "cc -I. ../lacks.c")
    assert said(run(project)[0], "rule") == [("clang/unused-variable",)]


@needs_libclang
def test_a_unit_that_hangs_is_stopped(project):
    project.write("a.c", '#include "never"\n')
    os.mkfifo(project.path / "never")
    build(project, "cc ../a.c")
    report, _ = run(project, env={"ASSAY_CLANG_SECONDS": "1"})
    assert "took more than 1 s" in said(report, "message")[0][0]


@needs_libclang
@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler to build the plugin with")
def test_a_database_loads_and_writes_nothing(project):
    mark = (
        '#include <sys/stat.h>\n__attribute__((constructor)) static void f(void) { mkdir("loaded", 0700); }\n'
    )
    project.write_all({"a.c": UNUSED, "h.h": "", "h.h.gch": "junk", "build/plugin.c": mark})
    project.write_all(
        {"build/more.rsp": "-fplugin=./plugin.so -MD -MF rsp.d", "build/my.cfg": "-MD -MF cfg.d"}
    )
    project.execute("cc", "-shared", "-fPIC", "plugin.c", "-o", "plugin.so", cwd="build")
    flags = (
        "-fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so -fpass-plugin=./plugin.so @more.rsp "
        "--config ./my.cfg -MD -MF a.d -Wp,-MMD,b.d -Wp,-DX,-MD,c.d -MJ c.json -save-temps -fmodules "
        "-fmodules-cache-path=m --serialize-diagnostics d.dia -Xclang -dependency-file -Xclang e.d "
        "-working-directory / -I @more.rsp -include ../h.h -fconserve-stack -mllvm -stats"
    )
    build(project, f"cc {flags} -o a.o -c ../a.c")
    before = sorted(project.path.rglob("*"))
    assert said(run(project)[0]) == [("clang/unused-variable", "a.c", 2)]
    assert sorted(project.path.rglob("*")) == before


def test_without_libclang(project):
    project.write("a.c", UNUSED)
    build(project, "cc ../a.c")
    absent = {"ASSAY_LIBCLANG": str(project.path / "libclang.so")}
    project.run("check", env=absent)
    assert "Install it (libclang-dev" in project.refusal("check", "--compile-commands", "build", env=absent)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        ("[]", "lists no file"),
        ("{}", "must be a list"),
        ('[{"directory": "/", "file": "a.c"', "the file ends here"),
        ('[{"directory": "/", "file": "a.c"}]', 'no "command"'),
        ('[{"directory": "/", "file": "a.c", "arguments": [1]}]', "must be a string"),
        ('[{"directory": "/ci", "file": "a.c", "arguments": []}]', "It has /ci/a.c, and the project has a.c"),
    ],
)
def test_a_bad_database_is_refused(project, text, cause):
    project.write_all({"a.c": UNUSED, DATABASE[1]: text})
    assert cause in project.refusal("check", *DATABASE)


def states(repo, *arguments, expect=0):
    return said(repo.staged(*DATABASE, *arguments, expect=expect), "rule path state")


@needs_libclang
def test_reformatted_lines_are_old(repo):
    repo.write(
        "a.c", "static int lost=1,gone=2;\nint f(int idle,\n      int used)\n{\n  int x;return used/0;\n}\n"
    )
    build(repo, "cc ../a.c")
    repo.commit()
    tidy = "static int lost = 1,\n    gone = 2;\n"
    tidy += "int f(int idle, int used) {\n    int x;\n    return used / 0;\n}\n"
    repo.write("a.c", tidy)
    assert [state for *_, state in states(repo)] == ["old"] * 5
    repo.write("a.c", tidy.replace("idle", "spare"))
    assert [rule for rule, _, state in states(repo) if state == "new"] == ["clang/unused-parameter"]


HEADER, USER = "struct s { int size; };\n", '#include "h.h"\nint f(struct s *p) { return p->size; }\n'
ERROR = "clang/compile-error"


@needs_libclang
@pytest.mark.parametrize(
    "edits, expected",
    [
        ({"inc/h.h": HEADER.replace("size", "count")}, (ERROR, "a.c")),
        ({"inc/h.h": None}, (ERROR, "a.c")),
        ({"h.h": "struct s { int count; };\n"}, (ERROR, "a.c")),
        ({"inc/more.def": "#define size\n"}, (ERROR, "a.c")),
        ({"inc/more.def": None}, (ERROR, "inc/h.h")),
        ({"inc/h.h": "#pragma clang __debug parser_crash\n"}, ("clang/unanalyzed", "a.c")),
        ({"a.c": USER.split("\n")[1] + "\n"}, (ERROR, "a.c")),
    ],
    ids=["edited", "deleted", "hidden", "not reviewed", "that deleted", "crash", "include removed"],
)
def test_a_change_that_breaks_lines_it_did_not_touch(repo, edits, expected):
    repo.write_all({"inc/h.h": HEADER + '#include "more.def"\n', "inc/more.def": "", "a.c": USER})
    build(repo, "cc -I../inc ../a.c")
    repo.commit()
    for name, text in edits.items():
        (repo.path / name).unlink() if text is None else repo.write(name, text)
    assert (*expected, "new") in states(repo, expect=1)
    repo.run("check", "--since", "HEAD", *DATABASE, expect=1)
    repo.commit()
    repo.write("a.c", "/* moved down */\n" + (repo.path / "a.c").read_text())
    if expected[0] == ERROR:
        assert {state for *_, state in states(repo)} == {"old"}


@needs_libclang
def test_errors_that_the_base_had_stay_old(repo):
    broken = USER + "int g(void) { return absent; }\nint h(later *p) { return p->none; }\n"
    repo.write_all({"h.h": HEADER, "a.c": broken})
    build(repo, "cc ../a.c")
    repo.commit()
    repo.write("h.h", HEADER.replace("size", "count"))
    assert [state for *_, state in states(repo, expect=1)] == ["new", "old", "old"]
    repo.write("h.h", HEADER + "typedef struct s later;\n")  # mending one error uncovers the next
    assert [state for *_, state in states(repo)] == ["old", "old"]
    repo.write("h.h", HEADER)
    repo.git("mv", "a.c", "b.c")
    build(repo, "cc ../b.c")
    assert [state for *_, state in states(repo)] == ["old", "old"]


@needs_libclang
def test_a_header_that_is_renamed_and_broken_at_once(repo):
    repo.write_all({"inc/h.h": HEADER, "a.c": USER, "sub/b.c": USER.replace("h.h", "../inc/h.h")})
    build(repo, "cc -I../inc ../a.c", "cc ../sub/b.c")
    repo.commit()
    repo.git("rm", "-q", "inc/h.h")
    repo.write_all({"inc/g.h": HEADER.replace("size", "count"), "a.c": USER.replace("h.h", "g.h")})
    assert {(ERROR, "a.c", "new"), (ERROR, "sub/b.c", "new")} <= set(states(repo, expect=1))


@needs_libclang
def test_a_move_that_loses_a_header(repo):
    repo.write_all({"h.h": HEADER, "a.c": USER})
    repo.commit()
    (repo.path / "sub").mkdir()
    repo.git("mv", "a.c", "sub/a.c")
    build(repo, "cc ../sub/a.c")
    assert (ERROR, "sub/a.c", "new") in states(repo, expect=1)
