import os
import subprocess
import sys

import pytest
from harness import ASSAY, IS_SANITIZED
from repair import PYTEST, as_json, needs_sandbox, needs_tool

APP = "import json\n\n\ndef load(text):\n    return json.loads(text)\n\n\nload('{')\n"
TRACEBACK = """Traceback (most recent call last):
  File "/home/runner/work/x/x/src/app.py", line 8, in <module>
    load('{')
  File "/home/runner/work/x/x/src/app.py", line 5, in load
    return json.loads(text)
           ^^^^^^^^^^^^^^^^
  File "/opt/python/lib/python3.12/json/app.py", line 346, in loads
ValueError: naïve
"""


def causes(report):
    return [(found["kind"], found["path"], found["line"], found["function"]) for found in report["diagnoses"]]


def diagnose(project, log):
    project.write("log", log)
    return as_json(project, "diagnose", "log", expect=1)


def test_the_deepest_frame_in_the_project_is_shown(project):
    project.write("src/app.py", APP)
    [found] = diagnose(project, TRACEBACK * 2)["diagnoses"]
    assert (found["message"], found["source"], found["count"]) == (
        "ValueError: naïve",
        "    return json.loads(text)",
        2,
    )
    assert [(frame["line"], frame["in_project"]) for frame in found["frames"]] == [
        (346, False),
        (5, True),
        (8, True),
    ]
    text = project.run("diagnose", input=TRACEBACK, expect=1).stdout
    assert (
        "at src/app.py:5 in load" in text
        and ">    5 |" in text
        and "Hint: The value has the right type" in text
    )


def each_line(before, after=""):
    return "".join(f"{before}{line}{after}\n" for line in TRACEBACK.splitlines())


DRESSINGS = {
    "colour": each_line("\x1b[1;31m\x1b[K", "\x1b(B\x1b[m"),
    "GitHub": "\ufeff" + each_line("2024-05-17T09:30:00.1234567Z "),
    "gh": each_line("test\tRun it\t2024-05-17T09:30:00.1234567Z "),
    "GitLab": each_line("2024-05-17T09:30:00.123456Z 01E "),
    "Jenkins": each_line("[2024-05-17T09:30:00.123Z] "),
    "Compose": each_line("web-1  | "),
    "clock": each_line("[09:30:00] "),
    "CRLF": each_line("", "\r"),
    "progress": "10%\r20%\r" + TRACEBACK.rstrip(),
    "UTF-16": each_line("", "\r").encode("utf-16"),
    "long line": "x" * 100_000 + "\n" + TRACEBACK,
}


@pytest.mark.parametrize("dressing", DRESSINGS)
def test_how_a_log_was_saved_makes_no_difference(project, dressing):
    project.write("src/app.py", APP)
    assert diagnose(project, DRESSINGS[dressing]) == diagnose(project, TRACEBACK)


def case(tool, name, source, command, *expected):
    return pytest.param(name, source, command, expected, id=f"{tool} {expected[0]}", marks=needs_tool(tool))


OVERRUN = (
    "#include <stdlib.h>\nint get(int *p) {\n  return p[4];\n}\nint main(void) { return get(malloc(4)); }\n"
)
SHIFT = "int shift(int n) {\n  return 1 << n;\n}\nint main(void) { return shift(40); }\n"
UNDECLARED = "int f(void) {\n  return nothing;\n}\n"
JAVA = """class A {
  static int f(int n) {
    return 1 / n;
  }
  public static void main(String[] a) {
    try { f(0); } catch (Exception e) { throw new RuntimeException(e); }
  }
}
"""
REAL = [
    case(
        "python3",
        "a.py",
        "def f():\n    x = (\n",
        f"{sys.executable} a.py",
        "compile_error",
        2,
        "never closed",
    ),
    case(
        "node",
        "a.js",
        "function f(x) {\n  return x.y;\n}\nf();\n",
        "node a.js",
        "exception",
        2,
        "TypeError",
        "f",
    ),
    case("node", "a.js", "\nlet let let;\n", "node a.js", "exception", 2, "SyntaxError"),
    case("java", "A.java", JAVA, "java A.java", "exception", 3, "/ by zero", "f"),
    case(
        "go",
        "a.go",
        "package main\nfunc f(m map[int]int) {\n\tm[1] = 1\n}\nfunc main() { f(nil) }\n",
        "go run a.go",
        "panic",
        3,
        "nil map",
        "f",
    ),
    case(
        "rustc",
        "a.rs",
        "fn f(x: Option<i32>) {\n  x.unwrap();\n}\nfn main() { f(None) }\n",
        "rustc a.rs && ./a",
        "panic",
        2,
        "None",
        "f",
    ),
    case(
        "rustc",
        "a.rs",
        'fn main() {\n  let _x: i32 = "";\n}\n',
        "rustc a.rs",
        "compile_error",
        2,
        "E0308",
        "main",
    ),
    case(
        "gcc",
        "a.c",
        UNDECLARED,
        "gcc -fdiagnostics-color=always -c a.c",
        "compile_error",
        2,
        "undeclared",
        "f",
    ),
    case("clang", "a.c", UNDECLARED, "clang -c a.c", "compile_error", 2, "undeclared", "f"),
    case(
        "gcc",
        "a.c",
        "int g(void);\nint main(void) { return g(); }\n",
        "gcc -g a.c",
        "link_error",
        2,
        "`g'",
        "main",
    ),
    case(
        "gcc",
        "a.c",
        OVERRUN,
        "gcc -g -fsanitize=address a.c && ./a.out",
        "sanitizer",
        3,
        "heap-buffer-overflow",
        "get",
    ),
    case(
        "gcc",
        "a.c",
        SHIFT,
        "gcc -fsanitize=undefined -fno-sanitize-recover a.c && ./a.out",
        "sanitizer",
        2,
        "shift",
        "shift",
    ),
]


@needs_sandbox
@pytest.mark.parametrize("name,source,command,expected", REAL)
def test_what_the_real_tools_print(project, name, source, command, expected):
    kind, line, words, *function = expected
    project.write(name, source)
    report = as_json(project, "diagnose", "--", "sh", "-c", command, expect=1)
    [found] = report["diagnoses"]
    assert (found["kind"], found["path"], found["line"]) == (kind, name, line), report
    assert words in found["message"] and found["hint"] and function in ([], [found["function"]])
    assert os.listdir(project.path) == [name]


@needs_sandbox
@needs_tool("gcc")
def test_a_leak_is_read_from_a_log_and_is_not_looked_for_in_the_sandbox(project):
    project.write(
        "a.c", "#include <stdlib.h>\nint main(void) {\n  for (int i = 0; i < 9; i++) malloc(3);\n}\n"
    )
    project.execute("gcc", "-g", "-fno-builtin", "-fsanitize=address", "a.c")
    log = project.execute("./a.out", expect=1).stderr
    assert causes(diagnose(project, log)) == [("sanitizer", "a.c", 3, "main")]
    assert as_json(project, "diagnose", "--", "./a.out")["status"] == "ok"


def test_an_error_in_a_template_is_placed_where_that_was_used(project):
    project.write("a.cc", "void f() {\n  sort(a, b);\n}\n")
    log = "a.cc:2:7:   required from here\n/usr/include/c++/12/bits/ops.h:45:23: error: no match\n"
    assert causes(diagnose(project, log)) == [("compile_error", "a.cc", 2, "f")]


@needs_sandbox
def test_pytest_failures_and_a_file_that_does_not_load(project):
    project.write("lib.py", "def f():\n    return {}['k']\n")
    project.write("bad.py", "x = 1\ndef (:\n")
    project.write_all({"test_a.py": "import lib\ndef test_a():\n    lib.f()\n", "test_b.py": "import bad\n"})
    report = as_json(project, "diagnose", *PYTEST, expect=1)
    assert causes(report) == [("compile_error", "bad.py", 2, None), ("exception", "lib.py", 2, "f")]
    assert [found["message"] for found in report["diagnoses"]] == [
        "SyntaxError: invalid syntax",
        "KeyError: 'k'",
    ]


@pytest.mark.parametrize(
    "line", ["src/a.ts(2,10): error TS2304: No name.", "src/a.ts:2:10 - error TS2304: No name."]
)
def test_tsc(project, line):
    project.write("src/a.ts", "function f() {\n  return x;\n}\n")
    assert causes(diagnose(project, line)) == [("compile_error", "src/a.ts", 2, "f")]


def test_a_go_failure_inside_json_events(project):
    project.write("sub/a_test.go", "package a\nfunc TestA() {}\n")
    lines = ("    a_test.go:2: want 1", "--- FAIL: TestA (0.00s)")
    log = "".join(f'{{"Time":"t","Action":"output","Output":"{line}\\n"}}\n' for line in lines)
    assert causes(diagnose(project, log)) == [("assertion", "sub/a_test.go", 2, "TestA")]


def test_a_java_frame_is_found_by_its_package(project):
    source = "class A {\n  void f() {}\n}\n"
    project.write_all({"src/main/java/org/one/A.java": source, "src/main/java/org/two/A.java": source})
    log = "org.two.Oops: no\n\tat java.base/java.util.List.of(List.java:9)\n\tat org.two.A.f(A.java:2)\n"
    assert causes(diagnose(project, log)) == [("exception", "src/main/java/org/two/A.java", 2, "f")]


@needs_sandbox
def test_signals_and_limits(project):
    assert causes(as_json(project, "diagnose", "--", "sh", "-c", "kill -SEGV $$", expect=1))[0][0] == "signal"
    [found] = as_json(project, "diagnose", "--time-limit", "0.1", "--", "sleep", "9", expect=1)["diagnoses"]
    assert found["kind"] == "time_limit" and "--time-limit" in found["hint"]
    assert as_json(project, "diagnose", "--", "true")["diagnoses"] == []
    assert "cannot start" in project.refusal("diagnose", "--", "no-such-tool")


@needs_sandbox
def test_run_explains_a_failure(project):
    project.write("src/app.py", APP)
    assert causes(as_json(project, "run", "src/app.py", expect=1)) == [("exception", "src/app.py", 5, "load")]
    assert "at src/app.py:5 in load" in project.run("run", "src/app.py", expect=1).stderr


def test_a_log_cannot_have_another_file_quoted(project):
    (project.home / "secret.py").write_text("hidden = 1\n")
    os.symlink(project.home / "secret.py", project.path / "link.py")
    project.write("keys.env", "hidden\n")
    names = ("../home/secret.py", project.home / "secret.py", "link.py", "keys.env")
    report = diagnose(project, "".join(f"{name}:1:1: error: x\n" for name in names))
    assert [found["source"] for found in report["diagnoses"]] == [None] * 4


def test_a_log_without_failures_and_a_missing_one(project):
    assert "No failure" in project.run("diagnose", input="all is well\n0 errors\n").stdout
    assert "cannot read absent.log" in project.refusal("diagnose", "absent.log")


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer needs more address space")
def test_a_log_larger_than_memory_keeps_its_first_and_last_failures(project):
    log = "".join(f"a.c:{n}:1: error: number {n}\n{'x' * 2000}\n" for n in range(1, 40_001))
    command = ["sh", "-c", 'ulimit -d 40000 && exec "$0" diagnose --all', ASSAY]
    result = subprocess.run(command, input=log, cwd=project.path, text=True, capture_output=True)
    assert "number 1\n" in result.stdout and "number 40000\n" in result.stdout and "39,950" in result.stdout
