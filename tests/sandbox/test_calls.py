"""`assay search --run`."""

import json
import shutil

import pytest
from machine import GUEST

pytestmark = pytest.mark.skipif(bool(GUEST), reason="the guest lacks most of these toolchains")

C = """#include "limit.h"
#include <stdio.h>
struct pair { int a, b; };
int elsewhere(void);
int unlinked(void) { return elsewhere(); }
static int add(int a, int b) { return a + b + LIMIT; }
double half(double x) { return x / 2; }
const char *word(void) { return "hi"; }
void shout(void) { puts("loud"); }
struct pair both(void) { return (struct pair){1, 2}; }
int main(void) { puts("main"); return 1; }
"""
FILES = {
    "pkg/__init__.py": "",
    "pkg/base.py": "STEP = 10\n",
    "pkg/sums.py": "from .base import STEP\ndef py_add(a, b):\n"
    "    print('noise', end='')\n    return a + b + STEP\n"
    "async def py_later():\n    return 'late'\nclass Box:\n    def py_size(self):\n        return None\n"
    "    @staticmethod\n    def py_count(text):\n        return len(text)\n"
    "if __name__ == '__main__':\n    raise SystemExit(9)\n",
    "my tools/os.py": "import near\ndef py_loose():\n    return near.X, open('data.txt').read()\n",
    "my tools/near.py": "X = 1\n",
    "data.txt": "data",
    "lib/step.js": "module.exports = 10;\n",
    "lib/sums.js": "#!/usr/bin/env node\nconst step = require('./step');\nsetInterval(() => {}, 1000);\n"
    "function jsAdd(a, b) { return {sum: a + b + step}; }\n"
    "if (require.main === module) process.exit(9);// end",
    "lib/later.js": "import step from './step.js';\nconst jsLater = async (x) => x + step;\n"
    "export default 1;\n",
    "lib/old.js": "exports.escape = (text) => `<${text}>`;\nclass Old { static jsOwn(x) { return x; } }\n",
    "lib/whole.js": "module.exports = {jsMinus(x) { return -x; }};\n",
    "lib/solo.js": "module.exports = function jsSolo(x) { return x; };\n",
    "include/limit.h": "#define LIMIT 10\n",
    "c/sums.c": C,
    "c/list.cpp": "#include <vector>\nstd::vector<int> cppList(int n) { return {n, n + 1}; }\n"
    "namespace deep { namespace { int cppInner(int n) { return -n; } } }\n",
    "a.go": "package a\nfunc goOnly() {}\n",
}
PROGRAMS = {"py": "python3", "js": "node", "cp": "c++"}


@pytest.fixture
def project(machine):
    for name, content in FILES.items():
        machine.write(name, content)
    return machine


def run(project, query, call, *flags, **options):
    return project.execute(project.assay, "search", query, "--run", call, *flags, **options)


@pytest.mark.parametrize(
    "query, call, printed",
    [
        ("py add", "py_add(2, 3)", "noise\n15\n"),
        ("py later", "()", "'late'\n"),
        ("py size", "Box().py_size()", "None\n"),
        ("py count", r"""(':)\')')""", "4\n"),
        ("py loose", "py_loose()", "(1, 'data')\n"),
        ("js add", "jsAdd(2, 3)", "{ sum: 15 }\n"),
        ("js later", "(1)", "11\n"),
        ("js minus", "(1)", "-1\n"),
        ("js solo", "(1)", "1\n"),
        ("js own", "(1)", "1\n"),
        ("js escape sym:escape", "('a b')", "'<a b>'\n"),
        ("add lang:c", "add(2, 3)", "15\n"),
        ("half", "(1)", "0.5\n"),
        ("word", "word()", '"hi"\n'),
        ("shout", "shout()", "loud\n"),
        ("both", "both().b", "2\n"),
        ("cpp list", "cppList(1)", "[1, 2]\n"),
        ("cpp inner", "(1)", "-1\n"),
    ],
)
def test_the_value_is_printed(project, query, call, printed):
    program = PROGRAMS.get(query[:2], "cc")
    if not shutil.which(program, path=project.env["PATH"]):
        pytest.skip(f"{program} is not installed")
    assert run(project, query, call).stdout.decode() == printed


def test_json_has_the_hits_and_the_run(project):
    report = json.loads(run(project, "py add", "py_add(2, 3)", "--format", "json").stdout)
    assert report["hits"][0]["name"] == "py_add"
    assert [report["run"][key] for key in ("status", "value", "stdout")] == ["ok", "15", "noise"]


def test_a_failed_call_gives_1_and_says_why(project):
    errors = run(project, "py add", "py_add(1, 'a')", expect=1).stderr
    assert 'sums.py", line 4' in errors and "TypeError" in errors and "snippet" not in errors
    assert "elsewhere" in run(project, "unlinked", "unlinked()", expect=1).stderr
    spinning = run(project, "py add", "sum(iter(int, 1))", "--time-limit", "0.3", expect=1)
    assert "time_limit" in spinning.stderr


def test_the_project_is_read_only_and_nothing_else_is_there(project):
    secret = project.folder / "home" / "secret"
    secret.write_text("x")
    assert "Read-only" in run(project, "py add", "open('data.txt', 'w')", expect=1).stderr
    assert "FileNotFound" in run(project, "py add", f"open('{secret}')", expect=1).stderr
    assert (project.cwd / "data.txt").read_text() == "data" and not list(project.cwd.rglob("__pycache__"))


def test_refusals(project):
    assert "nothing was found" in project.refusal("search", "zebra", "--run", "f()")
    project.write("a.rb", "def ruby_only\nend\n")
    assert "not ruby" in project.refusal("search", "ruby only", "--run", "f()")
    assert "only in a sandbox" in project.refusal("search", "py add", "--run", "f()", "--backend", "none")


def value_of(project, files, query, call):
    for name, content in files.items():
        project.write(name, content)
    return run(project, query, call).stdout.decode()


def test_c_takes_its_flags_from_the_database_and_links_what_it_reaches(project):
    unit = {
        "directory": str(project.cwd),
        "file": "own/a.c",
        "arguments": ["cc", "-DSTEP=4", "-Iodd", "own/a.c"],
    }
    files = {
        "build/compile_commands.json": json.dumps([unit]),
        "odd/far.h": "int far(void);\n",
        "own/a.c": "#include <string.h>\n#include <far.h>\n"
        'int near(void) { return far() + !!memrchr("a", 97, 1); }\n',
        "own/b.c": "int absent(void);\nint far(void) { return STEP; }\n"
        "int unreached(void) { return absent(); }\n",
    }
    assert value_of(project, files, "sym:near lang:c", "()") == "5\n"


def test_typescript_imports_typescript(project):
    files = {
        "ts/a.ts": "import {Size, Shape} from './b.js';\n"
        "function tsArea(a: Shape) { return a.side * Size.Big; }\n",
        "ts/b.ts": "export enum Size { Big = 7 }\nexport interface Shape { side: number }\n",
    }
    assert value_of(project, files, "sym:tsArea", "({side: 2})") == "14\n"


def test_typescript_follows_the_paths_of_its_configuration(project):
    files = {
        "web/base.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
        "web/tsconfig.json": '// Shared settings.\n{"extends": "./base",}',
        "web/src/app/a.ts": "import {rate} from '@/lib/b';\nfunction tsTax(a: number) { return a * rate; }\n",
        "web/src/lib/b.ts": "export const rate = 3;\n",
    }
    assert value_of(project, files, "sym:tsTax", "(2)") == "6\n"


def test_c_links_a_function_whose_name_a_macro_makes(project):
    files = {
        "made/a.c": "int get_six(void);\nint doubled(void) { return 2 * get_six(); }\n",
        "made/b.c": "#define GETTER(name, value) int get_##name(void) { return value; }\nGETTER(six, 6)\n",
    }
    assert value_of(project, files, "sym:doubled lang:c", "()") == "12\n"


@pytest.mark.skipif(not shutil.which("go"), reason="go is not on PATH")
def test_go_is_built_with_its_package(project):
    files = {
        "tool/go.mod": "module tool\n",
        "tool/internal/b/b.go": "package b\n\nconst Mark = `!`\n",
        "tool/main.go": 'package main\nimport "tool/internal/b"\nfunc main() { panic(1) }\n'
        "func goShout(a string) (string, error) { return a + b.Mark, nil }\n",
    }
    assert value_of(project, files, "sym:goShout", '(strings.ToUpper("a"))') == '"A!", <nil>\n'
    assert value_of(project, {}, "sym:goShout", "time.Sleep(1)") == ""
