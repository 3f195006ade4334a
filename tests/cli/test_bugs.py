"""The rules for bugs: each in every language that it claims, across files, and on bad input."""

import json
import random
import re
import textwrap
from pathlib import Path

import pytest
from harness import findings, made_up_token, plain

# Each is a language, and the text around a function's body.
FRAMES = {
    "c": ("c", "void f(int a, int b, int c, T *p) {", "}"),
    "cpp": ("cpp", "void f(int a, int b, int c, T *p) {", "}"),
    "py": ("python", "def f(a, b, c, p):", ""),
    "js": ("javascript", "export function f(a, b, c, p) {", "}"),
    "ts": ("typescript", "export function f(a: A, b: A, c: A, p: T) {", "}"),
    "go": ("go", "package a\nfunc f(a, b, c int, p *T) error {", "}"),
    "java": ("java", "class A { void f(int a, int b, int c, T p) {", "} }"),
    "cs": ("csharp", "class A { void f(int a, int b, int c, T p) {", "} }"),
    "php": ("php", "<?php function f($a, $b, $c, $p) {", "}"),
    "rs": ("rust", "fn f(a: A, b: A, c: A, p: T) {", "}"),
    "kt": ("kotlin", "fun f(a: A, b: A, c: A, p: T) {", "}"),
    "swift": ("swift", "func f(a: A, b: A, c: A, p: T) {", "}"),
    "scala": ("scala", "def f(a: A, b: A, c: A, p: T): Unit = {", "}"),
    "dart": ("dart", "void f(A a, A b, A c, T p) {", "}"),
    "rb": ("ruby", "def f(a, b, c, p)", "end"),
    "sh": ("bash", "f() {", "}"),
}
EXAMPLES = {}
for block in (Path(__file__).parent / "bug_examples.txt").read_text().split("\n=== ")[1:]:
    head, bodies = block.split("\n", 1)
    rule_id, *extensions = head.split()
    EXAMPLES.setdefault(rule_id, {}).update({each: bodies.split("\n---\n") for each in extensions})


def framed(extension, body):
    _, start, end = FRAMES[extension]
    return f"{start}\n{textwrap.indent(body.rstrip(), '    ')}\n{end}\n"


def bugs(report):
    found = [item for item in report["findings"] if item["category"] == "bug"]
    return [(item["rule"], item["path"], item["line"]) for item in found]


@pytest.mark.parametrize("rule", EXAMPLES)
def test_the_wrong_example_is_found_and_the_right_one_is_not(project, rule):
    for extension, (wrong, right) in EXAMPLES[rule].items():
        project.write(f"wrong/a.{extension}", framed(extension, wrong))
        project.write(f"right/a.{extension}", framed(extension, right))
    report = project.analyze("--set", f"{rule}=warning")
    expected = [f"wrong/a.{each}" for each in sorted(EXAMPLES[rule])]
    assert [item["path"] for item in findings(report, rule)] == expected
    assert report["summary"]["files_with_parse_errors"] == 0


def test_every_claimed_language_has_an_example(project):
    rules = json.loads(project.run("rules", "--schema").stdout)["definitions"]["rules"]["properties"]
    pages = {rule: project.report("explain", rule) for rule in rules}
    claimed = {rule: set(page["languages"].split()) for rule, page in pages.items() if page["languages"]}
    assert claimed == {rule: {FRAMES[each][0] for each in cases} for rule, cases in EXAMPLES.items()}


QUIET = {
    "star.py": "from os import *\nprint(getcwd())\n",
    "scopes.py": "class A:\n    N = 1\n    def f(self, n=N):\n        global G\n"
    "        G = [m := n for _ in n]\n"
    "        return m\ndef g():\n    match G:\n        case [x, A(y=z)]: return x, z\n",
    "framework.js": 'import "a";\nexport default grammar({b: choice(1)});\n',
    "nulls.js": "export function f(a) { if (a === null) return 1; if (a == null) return 2; return a.b; }\n",
    "arms.c": "int f(int a) {\n  int x;\n#if A\n  x = 1;\n#else\n  x = 2;\n#endif\n  return x;\n}\n",
    "spellings.c": "int f(int a) { return a == 2748L && a == 0xabc || a == 8 && a == 010; }\n",
    "shared.cu": "void f(int *a, int id) { __shared__ int sum; if (!id) sum = *a; sync(); a[id] += sum; }\n",
    "operators.scala": "def f(b: Int) =\n  var a = 0\n  a = a\n    + b\n  a\n",
    "ranges.dart": "void f(int a) { switch (a) { case 1: g(); case > 1: h(); } }\n",
    "hash.js": "export function f(hash) { hash = hash & hash; return hash; }\n",
    "macros.c": "int f(T *l) { T *p; int x; get_user(x, l); each(p, l) { use(p->a); } return x; }\n",
    "jumps.c": "int f(int a) { int x; if (a) goto out; x = g(); if (x) goto end; "
    "out: x = 1; end: return x; }\n",
    "again.c": "void f(int a) { if (a) return; again: if (a) return; a = g(); goto again; }\n",
    "arrow.java": "class A { T f(int a) { return switch (a) { case 1 -> a == 2; default -> b; }; } }\n",
    "tuples.py": "def f(a, b):\n    return a + (b,) if a else a + [b]\n",
    "fatal.c": "int f(void) { T *p = get(); if (!p) say(M_FATAL, 1); return p->a; }\n",
    "own_format.c": 'void f(size_t n) { ngx_log_error(1, "%uz %*s", n, n, s); }\n',
    "search.c": "int f(T *p) { while (p) { if (p->a) break; p = p->next; } return p->a; }\n",
    "filled.c": "int f(void) { T *t; int e = tree_read(&t); if (e < 0) return e; tree_free(t); return 0; }\n",
    "kept.c": "int f(void) { T *t = t_new(); if (adopt(t) == 0) return 0; t_free(t); return -1; }\n",
    "pooled.c": "int f(P *p) { T *t = slab_calloc(p, 8); if (g()) return -1; p->t = t; return 0; }\n",
    "looked_up.c": "int f(void) { T *t = table_find(1); if (busy()) return -1; t_free(t); return 0; }\n",
    "counter.js": "function reset() { count = 0; }\nfunction next() { return count++; }\n",
    "states.py": "def f(rows):\n    for row in rows:\n        if row.head:\n            name = row.name\n"
    "        elif row.tail:\n            print(name)\n",
    "patterns.sh": 'case "$1" in\n*"/x") a ;;\n*"/y") b ;;\nesac\n',
    "reference.cpp": "int f() { int x; std::cin >> x; int y; int &r = y; r = 1; return x + y; }\n",
}


@pytest.mark.parametrize("name", QUIET)
def test_what_cannot_be_told_is_not_reported(project, name):
    project.write(name, QUIET[name])
    assert bugs(project.analyze()) == []


LEAKS = {
    "filled by address": "T *t; if (tree_read(&t) < 0) return -1;\nif (busy()) return -1;\ntree_free(t);",
    "checked by a macro": "T *t = my_calloc(1, 8); CHECK_ALLOC(t);\nif (busy()) return -1;\n*out = t;",
    "jumped over": "T *t = t_new(); use(t);\nif (busy()) goto done;\nt_free(t); done: finish();",
    "next round": "for (;;) { T *t = t_new();\nif (busy()) continue;\nt_free(t); }",
    "after a loop": "char *t = malloc(8); while (more()) fill(t);\nif (busy()) return -1;\nfree(t);",
    "any name": "T *t = readline(); if (a()) { t_free(t); return -1; }\nif (b()) return -1;\nt_free(t);",
}


@pytest.mark.parametrize("kind", LEAKS)
def test_each_way_to_leave_a_resource_behind_is_found(project, kind):
    project.write("a.c", f"int f(T **out) {{ {LEAKS[kind]} return 0; }}\n")
    assert bugs(project.analyze()) == [("resource-leak", "a.c", 2)]


def test_a_pair_is_learnt_from_other_files(project):
    project.write("lost.c", 'void f(void) { char *s = label_new(1); printf("%s", s); }\n')
    assert bugs(project.analyze()) == []
    for name in "ab":
        project.write(f"{name}.c", f"void {name}(void) {{ char *s = label_new(1); label_free(s); }}\n")
    (finding,) = project.analyze()["findings"]
    assert (finding["path"], finding["related"][0]["path"]) == ("lost.c", "a.c")


def test_a_function_that_frees_its_parameter_counts_as_free(project):
    project.write("a.c", "void drop(T *t) { free(t); }\nint f(T *t) {\n  drop(t);\n  return t->a;\n}\n")
    assert bugs(project.analyze()) == [("use-after-release", "a.c", 4)]


def test_a_finding_tells_its_story(project):
    project.write("a.c", "int f(T *p) {\n  if (!p) note();\n  return p->a;\n}\n")
    (finding,) = project.analyze()["findings"]
    assert [finding[key] for key in ("line", "column", "end_column")] == [3, 10, 11]
    assert finding["related"] == [{"path": "a.c", "line": 2, "message": "it is tested for null here"}]
    assert "a.c:2: it is tested for null here" in project.run("check").stdout
    (result,) = json.loads(project.run("check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 2


def test_an_old_bug_stays_old_and_a_comment_accepts_one(repo):
    repo.write("a.py", "def f(a):\n    a == 1\n")
    repo.commit()
    repo.write("a.py", "def f(a):\n    a == 2\n    a == 1\n    a == 3  # assay-ignore discarded-result\n")
    states = [item["state"] for item in findings(repo.staged(), "discarded-result")]
    assert states == ["new", "old", "suppressed"]


def test_a_message_shows_nothing_of_a_line_with_a_secret(project):
    project.write("a.py", f"def f():\n    return connect(unknown, token='{made_up_token()}')\n")
    assert "unknown" not in findings(project.analyze(), "undefined-name")[0]["message"]


def test_fix_offers_the_only_correction(repo):
    repo.write("a.py", 'def f(a):\n    if a:\n        ValueError(a)\n    print("no {a}")\n')
    repo.commit()
    text = repo.run("fix", expect=(0, 1)).stdout
    assert "+        raise ValueError(a)" in text and '+    print(f"no {a}")' in text


PYTHON = {"p/__init__.py": "", "p/lib.py": "def area(r): return r\n"}
SCRIPT = {"lib.js": "export function area(r) { return r; }\n"}
COMMON = {"lib.js": "function area(r) { return r; }\nmodule.exports = { area };\n"}
USERS = {
    "name": (PYTHON, "u.py", "from p.lib import area as a\nprint(a(1).real)\n"),
    "member": (PYTHON, "u.py", "from p import lib\nprint(lib.area(1).real)\n"),
    "named export": (SCRIPT, "u.js", 'import { area as a } from "./lib.js";\nconsole.log(a(1).size);\n'),
    "namespace": (SCRIPT, "u.js", 'import * as lib from "./lib.js";\nconsole.log(lib.area(1).size);\n'),
    "require": (COMMON, "u.js", 'const { area } = require("./lib");\nconsole.log(area(1).size);\n'),
}
BREAKS = {
    "renamed": (lambda text: text.replace("area", "size"), "broken-import"),
    "removed": (None, "broken-import"),
    "parameters": (lambda text: text.replace("(r)", "(r, unit)"), "wrong-arguments|broken-call"),
    "async": (lambda text: re.sub("(def|function)", r"async \1", text), "missing-await"),
    "harmless": (lambda text: text.replace("(r)", "(r, unit=1)"), ""),
}


@pytest.mark.parametrize("change", BREAKS)
@pytest.mark.parametrize("user", USERS)
def test_a_change_that_breaks_an_untouched_file(repo, user, change):
    (files, name, source), (edit, rule) = USERS[user], BREAKS[change]
    library = list(files)[-1]
    repo.write_all({**files, name: source})
    repo.commit()
    assert bugs(repo.analyze()) == []
    if edit:
        repo.write(library, edit(files[library]))
    else:
        (repo.path / library).unlink()
    found = bugs(repo.staged(expect=int(rule == "broken-import")))
    assert re.fullmatch(rule, " ".join(item[0] for item in found)) and all(item[1] == name for item in found)


def test_a_name_that_moves_and_is_passed_on_breaks_nothing(repo):
    repo.write_all({**SCRIPT, **PYTHON, "u.js": USERS["named export"][2], "u.py": USERS["name"][2]})
    repo.commit()
    repo.write_all({"new.js": SCRIPT["lib.js"], "lib.js": 'export { area } from "./new.js";\n'})
    repo.write_all({"p/new.py": PYTHON["p/lib.py"], "p/lib.py": "from .new import area as area\n"})
    assert bugs(repo.staged()) == []


def test_a_fix_in_one_copy_points_at_the_other(repo):
    def source(name, test):
        return plain(name, 20).replace("    total = total + item.a9", f"    if {test}: total = item.a9")

    repo.write_all({"a.py": source("f", "item.n > 1"), "b.py": source("g", "item.n > 1")})
    repo.commit()
    repo.write("a.py", source("f", "item.n >= 1"))
    (finding,) = findings(repo.staged(), "unfixed-copy")
    assert (finding["path"], finding["line"], finding["related"][0]["path"]) == ("b.py", 11, "a.py")


def test_a_function_that_does_not_parse_is_skipped_and_counted(project):
    project.write("a.js", "export function f(a) { a == 1; g(a b); }\nexport function h(a) { a == 2; }\n")
    report = project.analyze()
    assert bugs(report) == [("discarded-result", "a.js", 2)]
    assert report["files"][0]["uninspected_functions"] == 1


DEEP = {
    "sum": "use(" + " + ".join(["a"] * 20000) + ");",
    "brackets": "use(" + "(" * 3000 + "a" + ")" * 3000 + ");",
    "chain": "if (a == 0) one();" + "".join(f" else if (a == {n}) one();" for n in range(1, 3000)),
    "nulls": "".join(f"if (p == null && a < {n}) one(); else p.a = {n};\n" for n in range(3000)),
    "members": "use(p" + ".a" * 20000 + ");",
}


def test_deep_and_long_code(project):
    for name, body in DEEP.items():
        project.write_all({f"{name}.{extension}": framed(extension, body) for extension in ("c", "java")})
    assert project.analyze()["summary"]["files"] == 2 * len(DEEP)


def test_shuffled_examples_never_stop_a_review(project):
    chance = random.Random(1)
    for extension in FRAMES:
        texts = [text for cases in EXAMPLES.values() for text in cases.get(extension, [])]
        words = re.findall(r'"[^"]*"|\w+|->|\n|\S', " ".join(texts))
        for number in range(300 if extension in ("c", "cpp") else 30):
            body = re.findall(r'"[^"]*"|\w+|->|\n|\S', " ".join(chance.sample(texts, 3)))
            for _ in range(chance.randrange(1, 4)):
                body[chance.randrange(len(body))] = chance.choice(["", chance.choice(words)])
            project.write(f"f{number}.{extension}", framed(extension, " ".join(body)))
    assert project.analyze()["summary"]["files"] == 1020
