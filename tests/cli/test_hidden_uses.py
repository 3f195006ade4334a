"""Code that looks unused, cyclic or copied, and is not. What is marked "# found" or "// found" really is."""

import pytest
from harness import branchy, findings, marked_lines

pytestmark = pytest.mark.usefixtures("fragments")

SIGNATURE = "def send(\n" + "".join(f"    o{n}: T{n} | None = None,\n" for n in range(16)) + "):\n"
CASES = {
    "computed __all__": {"a.py": "import re\nimport os  # found\nN = ['re']\n__all__ = N + []\n"},
    "__all__ from dir": {"a.py": "import re\n__all__ = [n for n in dir() if n]\n"},
    "eval": {"a.py": "import re\nimport os  # found\nx = eval('re.I')\n"},
    "doctest": {"a.py": 'import re\nimport os  # found\ndef f():\n    """No os.\n    >>> re.I\n    """\n'},
    "fixture": {"test_a.py": "from s import db, no  # found\n@mark.usefixtures('db')\ndef test_a(): pass\n"},
    "submodule": {"a.py": "import a\nfrom a import b\nfrom a import c  # found\na.b.run()\n"},
    "frame": {"a.py": "def f():\n    def __tracebackhide__(e): pass\n    def g(): pass  # found\n"},
    "jsx factory": {
        "tsconfig.json": '{"extends": "./base.json"}',
        "base.json": '{"compilerOptions": {"jsxFactory": "dom.make"}}',
        "ui/a.tsx": 'import dom from "d";\nimport b from "b"; // found\nexport const x = <p />;\n',
        "ui/b.tsx": 'import dom from "d"; // found\nexport const x = 1;\n',
    },
    "assembly": {"a.go": "package a\nfunc slow() {}\nfunc never() {} // found\n", "a.s": "JMP ·slow(SB)\n"},
    "junit": {
        "A.java": "class A {\n@MethodSource void t(int n) {}\nprivate static S t() { return s; }\n"
        "private static S u() { return s; } // found\n}\n"
    },
    "backticks": {"a.kt": "fun f() = `a b`()\nprivate fun `a b`() = 1\nprivate fun `a c`() = 1 // found\n"},
    "type checking": {
        "a.py": "from typing import TYPE_CHECKING as T\nif T:\n    import b\nx: 'b.B'\n",
        "b.py": "import a\nprint(a)\n",
    },
    "javadoc": {
        "p/A.java": "package p;\nimport q.B;\n/** See {@link B}. */\npublic class A {}\n",
        "q/B.java": "package q;\nimport p.A;\npublic class B { A a; }\n",
    },
    "cycle through an index": {
        "index.ts": 'export * from "./a";\nexport const b = 1;\n',
        "a.ts": 'import { b } from "./index"; // found\nexport const a = b;\n',
    },
    "signature": {"a.py": SIGNATURE + "    return 1\n", "b.py": SIGNATURE + "    raise Offline()\n"},
    "equality": {
        "a.py": "class V:\n  def a(self): return self.n + 1\n  def b(self): return self.n - 1\n"
        "  def __eq__(self, o): return self.s == o.s\n  def __hash__(self): return hash(self.s)\n"
    },
}


@pytest.mark.parametrize("case", CASES)
def test_only_what_is_marked_is_found(project, case):
    project.write_all(CASES[case])
    marked = [(name, line) for name, text in CASES[case].items() for line in marked_lines(text, " found")]
    assert [(item["path"], item["line"]) for item in project.analyze()["findings"]] == sorted(marked)


def test_a_wrapped_function_is_named_for_what_it_is_bound_to(project):
    body = "(e) => e.a || e.b"
    project.write("a.js", f"const onKey = memo(batched({body}));\nconst total = items.map({body});\n")
    report = project.analyze("--set", "cyclomatic-complexity.max=1")
    assert [item["function"] for item in report["findings"]] == ["onKey", "total.<anonymous>"]


def test_of_two_like_findings_the_added_one_is_new(repo):
    guarded = "    try:\n        link.{0}()\n    except:\n        link.log_{0}()\n"
    repo.write("a.py", "def f(link):\n" + guarded.format("push"))
    repo.commit()
    repo.write("a.py", "def f(link):\n" + guarded.format("pull") + guarded.format("push"))
    assert [item["state"] for item in findings(repo.staged(), "bare-except")] == ["new", "old"]


def test_namesakes_that_move_and_are_edited_stay_in_the_baseline(repo):
    sources = {"a/run.py": branchy("main", 20), "b/run.py": branchy("main", 20, first=100)}
    repo.write_all(sources)
    repo.run("baseline")
    for name, source in sources.items():
        (repo.path / name).unlink()
        repo.write(f"src/{name}", source + "    return 1\n")
    repo.run("check")
