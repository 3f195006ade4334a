import json
import os
import sys

import pytest
from repair import as_json, needs_sandbox, needs_tool, replacement, state_of

CHECK = ["--", "grep", "-qx", "2", "value.txt"]
CLEANUPS = {
    "a.py": (
        "import os\nimport re, sys, io\nfrom a import (\n    b,\n    c as d,\n)\nif b:\n    import x"
        "  # why\n\n\ndef f():\n    return sys.argv\n    print(re)\n\n\ndef g():\n    return\n    yield\n",
        "import sys\nfrom a import (\n    b,\n)\nif b:\n    pass  # why\n\n\n"
        "def f():\n    return sys.argv\n\n\ndef g():\n    return\n    yield\n",
    ),
    "a.js": (
        'import x, { a, b as c, d } from "m";\nimport y from "n";\n\n'
        "export function f() {\n  return d;\n  f();\n}\n",
        'import { d } from "m";\n\nexport function f() {\n  return d;\n}\n',
    ),
    "a.go": (
        'package a\n\nimport (\n\t"fmt"\n\t"os"\n)\n\nimport "io"\n\nvar A = os.Args\n',
        'package a\n\nimport (\n\t"os"\n)\n\nvar A = os.Args\n',
    ),
    "A.java": ("import java.util.List;\n\nclass A {}\n", "class A {}\n"),
    "a.c": ("int f(void) {\n    return 1;\n    f();\n}\n", "int f(void) {\n    return 1;\n}\n"),
    "a.rs": (
        "#![no_std]\n/// Why.\n#[cfg(unix)]\nuse a::b;\n#[cfg(any(x, y))] use a::c;\nfn main() {}\n",
        "#![no_std]\nfn main() {}\n",
    ),
    "a.ts": ('// @ts-expect-error\nimport x from "m";\nexport let a;\n', "export let a;\n"),
    "kept.c": ("void f(int x) { switch (x) { case 1: return; int *y; case 2: y = 0; } }\n",) * 2,
    "kept.py": ("import os  # assay-ignore unused-import: wanted\n",) * 2,
}


def fix(project, *arguments, **options):
    return as_json(project, "fix", *arguments, **options)


def test_a_cleanup_is_proposed_unverified_and_git_takes_it(repo):
    repo.write_all({name: before for name, (before, _) in CLEANUPS.items()})
    before = state_of(repo)
    patch = repo.run("fix").stdout
    assert "unverified" in patch and state_of(repo) == before
    repo.git("apply", input=patch)
    assert {name: (repo.path / name).read_text() for name in CLEANUPS} == {
        name: after for name, (_, after) in CLEANUPS.items()
    }
    assert repo.run("fix").stdout == "Nothing to fix.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
def test_apply_keeps_encoding_line_ends_and_mode(project, encoding):
    path = project.write("a.py", "import os, sys\r\nprint('é', sys)".encode(encoding))
    path.chmod(0o751)
    report = fix(project, "--apply")
    assert (report["applied"], report["verified"], report["verdict"]) == (True, False, "unverified")
    assert path.read_bytes() == "import sys\r\nprint('é', sys)".encode(encoding)
    assert path.stat().st_mode & 0o7777 == 0o751 and os.listdir(project.path) == ["a.py"]


@needs_sandbox
def test_a_cleanup_that_breaks_the_tests_is_left_out(project):
    files = {
        "a.py": "import os\n",
        "b.py": "import setup\nimport sys\nsys.ready\n",
        "setup.py": "import sys\nif sys.argv:\n    sys.ready = 1\n",
    }
    project.write_all(files)
    report = fix(project, "--apply", "--", sys.executable, "b.py")
    assert [attempt["verdict"] for attempt in report["attempts"]] == ["regressed", "preserved"]
    assert [(project.path / name).read_text() for name in ("a.py", "b.py")] == ["", files["b.py"]]


def repair(tool, name, source, command, old, new):
    return pytest.param(name, source, command, old, new, id=f"{tool} {new.strip()}", marks=needs_tool(tool))


GO = "package main\n\n{}func main() {{ println({}) }}\n"
POINT = "struct p { int count; };\nint main(void) { struct p a = {0}; return a.cuont; }\n"
REPAIRS = [
    repair("node", "a.js", "const total = 1;\nconsole.log(totl);\n", "node a.js", "totl", "total"),
    repair("gcc", "a.c", POINT, "gcc -c a.c", "cuont", "count"),
    repair("clang", "a.c", "int f(void) { return 1 }\n", "clang -c a.c", "1 }", "1; }"),
    repair(
        "rustc",
        "a.rs",
        "fn main() {\n    let n = 1;\n    n += 1;\n}\n",
        "rustc --emit=metadata a.rs",
        "let n",
        "let mut n",
    ),
    repair(
        "rustc",
        "a.rs",
        "fn main() {\n    let total = 1;\n    drop(totl);\n}\n",
        "rustc --emit=metadata a.rs",
        "totl",
        "total",
    ),
    repair("go", "a.go", GO.format('import "unsafe"\n\n', "1"), "go build a.go", 'import "unsafe"\n\n', ""),
    repair("go", "a.go", GO.format("", "math.Pi"), "go build a.go", "func", 'import "math"\n\nfunc'),
]


@needs_sandbox
@pytest.mark.parametrize("name,source,command,old,new", REPAIRS)
def test_a_diagnosed_error_is_repaired(project, name, source, command, old, new):
    path = project.write(name, source)
    assert fix(project, "--apply", "--", *command.split())["verdict"] == "fixed"
    assert path.read_text() == source.replace(old, new)


OLD_RUSTC = {
    "a proposal below a label": (
        "fn main() {\n    let n = 1;\n    n += 1;\n}\n",
        """error[E0384]: cannot assign twice to immutable variable `n`
 --> a.rs:3:5
  |
2 |     let n = 1;
  |         -
  |         |
  |         first assignment to `n`
  |         help: consider making this binding mutable: `mut n`
3 |     n += 1;
  |     ^^^^^^ cannot assign twice to immutable variable
""",
        "let n",
        "let mut n",
    ),
    "an import that is not marked as added": (
        "// Kept.\nfn main() { HashMap::<u8, u8>::new(); }\n",
        """error[E0433]: failed to resolve: use of undeclared type `HashMap`
 --> a.rs:2:13
  |
2 | fn main() { HashMap::<u8, u8>::new(); }
  |             ^^^^^^^ not found in this scope
  |
help: consider importing this struct
  |
2 | use std::collections::HashMap;
  |
""",
        "fn main",
        "use std::collections::HashMap;\nfn main",
    ),
}


@needs_sandbox
@pytest.mark.parametrize("source,log,old,new", OLD_RUSTC.values(), ids=OLD_RUSTC)
def test_the_proposals_of_rustc_1_63(project, source, log, old, new):
    project.write_all({"a.rs": source, "log": log})
    command = f"grep -q '{new.splitlines()[0]}' a.rs || {{ cat log; exit 1; }}"
    assert fix(project, "--apply", "--", "sh", "-c", command)["verdict"] == "fixed"
    assert (project.path / "a.rs").read_text() == source.replace(old, new)


@needs_sandbox
def test_each_repair_builds_on_the_last(project):
    project.write("shapes.py", "def area(r):\n    return r\n")
    path = project.write("a.py", '"""Doc."""\nradius = 2\nprint(math.pi, area(raduis))\n')
    report = fix(project, "--apply", "--", sys.executable, "a.py")
    assert [attempt["verdict"] for attempt in report["attempts"]] == ["not_fixed", "not_fixed", "fixed"]
    assert (
        path.read_text()
        == '"""Doc."""\nfrom shapes import area\nimport math\n\nradius = 2\nprint(math.pi, area(radius))\n'
    )


@needs_sandbox
def test_a_name_with_two_candidates_is_left_alone(project):
    project.write("a.py", "cart = card = 1\nraise NameError(\"name 'carx' is not defined\") or carx\n")
    project.write("log.sh", f"{sys.executable} a.py 2>&1 | sed 's/. Did you mean.*//'; exit 1")
    report = fix(project, "--apply", "--", "sh", "log.sh", expect=1)
    assert (report["patch"], report["attempts"], report["diagnoses"][0]["line"]) == (None, [], 2)


def generator(project, *answers):
    """Gives the answers in turn, and keeps what it was told."""
    for number, answer in enumerate(answers):
        (project.home / f"answer{number}").write_text(answer)
    return ["--generator", "n=$(ls ~ | grep -c told); cat >~/told$n; cat ~/answer$n"]


@needs_sandbox
def test_a_generator_learns_from_its_failed_attempts(project):
    project.write_all({"lib.py": "X = 1\n", "check.py": "import lib; assert lib.X == 2\n"})
    cheat = replacement("check.py", "import lib; assert lib.X == 2", "pass")
    answers = generator(
        project, replacement("lib.py", "X = 9", "X = 2"), cheat, replacement("lib.py", "X = 1", "X = 2")
    )
    assert fix(project, *answers, "--apply", "--", sys.executable, "check.py")["verdict"] == "fixed"
    assert (project.path / "lib.py").read_text() == "X = 2\n"
    told = json.loads((project.home / "told2").read_text())
    assert (told["attempt"], told["diagnoses"][0]["path"]) == (3, "check.py")
    assert {"path": "lib.py", "content": "X = 1\n"} in told["files"]
    assert (
        "does not fit" in told["attempts"][0]["error"] and told["attempts"][1]["verdict"] == "tests_weakened"
    )


@needs_sandbox
def test_a_patch_that_does_not_verify_is_not_applied(project):
    path = project.write("value.txt", "1\n")
    answers = generator(project, *[replacement("value.txt", 1, 3)] * 2)
    report = fix(project, *answers, "--attempts", "2", "--apply", *CHECK, expect=1)
    assert (report["applied"], len(report["attempts"]), path.read_text()) == (False, 2, "1\n")


def test_apply_removes_a_folder_with_its_last_file(project):
    project.write_all({"a/b/gone": "x\n", "a/kept": ""})
    fix(project, *generator(project, "--- a/a/b/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"), "--apply")
    assert os.listdir(project.path / "a") == ["kept"]


def test_a_generator_that_never_works_is_an_error(project):
    assert "exited with code 3" in project.refusal("fix", "--generator", "exit 3")
    answers = generator(project, "--- /dev/null\n+++ b/../x\n@@ -0,0 +1 @@\n+x\n")
    assert "outside the project" in project.refusal("fix", *answers, "--attempts", "1", "--apply")
    assert not (project.path.parent / "x").exists()


@needs_sandbox
def test_apply_refuses_whole_if_a_file_changed_meanwhile(project):
    project.write_all({"first.txt": "1\n", "value.txt": "1\n"})
    added = "--- /dev/null\n+++ b/new/file\n@@ -0,0 +1 @@\n+x\n"
    patch = replacement("first.txt", 1, 2) + added + replacement("value.txt", 1, 2)
    # The patched run lasts until it sees the user's edit to another file through its view.
    suite = "grep -qx 2 value.txt && touch begun && until grep -q go signal; do sleep 0.02; done"
    wait = "until ls ~/.local/state/assay/views/*/box/.layer*/upper/begun; do sleep 0.02; done"
    user = f"(cd {project.path}; timeout 60 sh -c '{wait}'; echo mine >>value.txt; echo go >>signal)"
    user += " >/dev/null 2>&1 &"
    project.write("signal", "")
    (project.home / "answer").write_text(patch)
    error = project.refusal("fix", "--generator", f"{user} cat ~/answer", "--apply", "--", "sh", "-c", suite)
    assert "value.txt changed" in error
    assert sorted(os.listdir(project.path)) == ["first.txt", "signal", "value.txt"]
    assert (project.path / "first.txt").read_text() == "1\n"


@needs_sandbox
def test_a_generator_works_in_a_copy_and_its_edits_are_the_patch(project):
    project.write("value.txt", "1\n")
    generator = "echo 2 >value.txt; echo x >.history; echo Done."
    report = as_json(project, "fix", "--generator", generator, "--", "grep", "-qx", "2", "value.txt")
    assert report["verdict"] == "fixed" and report["patch"].count("diff --git") == 1
    assert os.listdir(project.path) == ["value.txt"] and (project.path / "value.txt").read_text() == "1\n"


@pytest.mark.parametrize("text, fits", [("a\nb\nc\n", True), ("a\nb\na\nb\n", False)])
def test_a_hunk_needs_no_numbers_if_its_context_is_unique(project, text, fits):
    project.write("a.txt", text)
    (project.home / "answer").write_text("--- a/a.txt\n+++ b/a.txt\n@@ @@\n a\n-b\n+B\n\nThat is all.\n")
    result = project.run("fix", "--generator", "cat ~/answer", "--attempts", "1", expect=0 if fits else 2)
    assert "+B" in result.stdout if fits else "exactly one place" in result.stderr


@needs_sandbox
def test_a_generator_is_asked_again_while_a_test_still_fails(project):
    project.write_all({"a": "1\n", "b": "1\n"})
    suite = 'for f in a b; do grep -qx 2 $f && echo "ok 1 - $f" || echo "not ok 1 - $f"; done'
    suite += '; ! grep -q 1 a b'
    generator = "echo 2 >a; [ ! -e ~/asked ] || echo 2 >b; touch ~/asked"
    report = as_json(project, "fix", "--generator", generator, "--", "sh", "-c", suite)
    assert [each["tests"]["still_failing"] for each in report["attempts"]] == [["b"], []]
    assert report["patch"] == report["attempts"][1]["patch"]
