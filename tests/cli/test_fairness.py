"""What the default rules block, what they only warn about, and what a block says."""

import pytest
from harness import blamed, branchy, findings, made_up_token, plain

pytestmark = pytest.mark.usefixtures("fragments")

CYCLOMATIC, COGNITIVE = "cyclomatic-complexity", "cognitive-complexity"


def charged(project, name, source):
    """What the two rules charge for the file's first function, and then its two metrics."""
    project.write(name, source)
    report = project.analyze("--set", f"{CYCLOMATIC}.max=0", "--set", f"{COGNITIVE}.max=0")
    function = report["files"][0]["functions"][0]
    values = [findings(report, rule)[0]["value"] for rule in (CYCLOMATIC, COGNITIVE)]
    return (*values, function["cyclomatic"], function["cognitive"])


def severities(report):
    return {item["severity"] for item in report["findings"] if item["state"] in ("new", "worse")}


def chain(first, link, end):
    return first.replace("@", "0") + "".join(link.replace("@", str(n)) for n in range(1, 5)) + end


CHAINS = {
    "a.py": chain("def f(x):\n  if x.kind == @: a()\n", "  elif x.kind == @: b()\n", ""),
    "b.py": chain("def f(x):\n  if isinstance(x, T@): a()\n", "  elif isinstance(x, T@): b()\n", ""),
    "a.c": chain('void f() { if (!strcmp(s, "@")) a();', ' else if (!strcmp(s, "@")) b();', "}"),
    "A.java": chain('class A { void f() { if ("@".equals(s)) a();', ' else if ("@".equals(s)) b();', "}}"),
    "a.go": chain("package a\nfunc f() { if x == @ { a() }", " else if x == @ { b() }", "}\n"),
    "a.js": chain('function f() { if (s.startsWith("@")) a();', ' else if (s.startsWith("@")) b();', "}"),
    "a.rb": chain("def f(x)\n if x == @ then a\n", " elsif x == @ then b\n", " end\nend\n"),
    "a.rs": chain("fn f() { if x == @ { a() }", " else if x == @ { b() }", "}"),
    "a.kt": chain("fun f() { if (x is T@) a()", " else if (x is T@) b()", "}\n"),
    "a.cs": chain("class A { void F() { if (x == @) A();", " else if (x == @) B();", "}}"),
    "a.php": chain("<?php function f() { if ($x === @) { a(); }", " elseif ($x === @) { b(); }", "}"),
    "a.sh": chain('f() { if [ "$x" = @ ]; then a;', ' elif [ "$x" = @ ]; then b;', " fi; }\n"),
}


@pytest.mark.parametrize("name", CHAINS)
def test_a_flat_chain_on_one_value_is_charged_as_a_switch(project, name):
    assert charged(project, name, CHAINS[name]) == (2, 1, 6, 5)


def test_a_chain_on_several_values_is_charged_in_full(project):
    source = chain("def f(x):\n  if x.k@ == 1: a()\n", "  elif x.k@ == 1: b()\n", "")
    assert charged(project, "a.py", source) == (6, 5, 6, 5)


def test_a_chain_that_holds_decisions_keeps_its_paths(project):
    assert charged(project, "a.py", CHAINS["a.py"] + "  else:\n    if y: c()\n") == (7, 3, 7, 8)


ALTERNATIVES = {
    "a.c": "void f() {\n#if A\nif (a) x();\n#elif B\nif (b) x(); if (c) x();\n#else\nif (d) x();\n#endif\n}",
    "a.cs": "class A { void F() {\n#if A\nif (a) X();if (b) X();\n#else\nif (c) X();if (d) X();\n#endif\n}}",
    "a_test.go": "package a\nfunc TestA(t *testing.T) {\n"
    + 't.Run("a", func(t *testing.T) { if a { x() }; if b { x() } })\n' * 2
    + "}\n",
    "a.cpp": "void f() {\n" + 'SECTION("a") { if (a) x(); if (b) x(); }\n' * 2 + "}",
    "a.py": "def f(self):\n" + "  with self.subTest(1):\n    if a: x()\n    if b: x()\n" * 2,
}


@pytest.mark.parametrize("name", ALTERNATIVES)
def test_only_the_dearest_alternative_is_charged(project, name):
    cyclomatic, cognitive, *metrics = charged(project, name, ALTERNATIVES[name])
    assert (cyclomatic, metrics[0]) == (3, 5) and cognitive * 2 == metrics[1]


@pytest.mark.parametrize("before, after, severity", [(5, 20, "warning"), (4, 20, "error"), (0, 16, "error")])
def test_a_function_that_crosses_its_limit(repo, before, after, severity):
    repo.write("a.py", branchy("f", before) if before else "")
    repo.commit()
    repo.write("a.py", branchy("f", after))
    assert severities(repo.staged(expect=int(severity == "error"))) == {severity}


def test_small_steps_add_up_under_a_baseline_that_lacks_the_function(repo):
    repo.write_all({"a.py": branchy("f", 15), "old.py": branchy("old", 17, first=100)})
    repo.run("baseline")
    repo.commit()
    repo.write("a.py", branchy("f", 25))
    assert "Run `assay baseline`" in repo.staged()["notices"][0]
    repo.commit()
    repo.write("a.py", branchy("f", 31))
    repo.staged(expect=1)


@pytest.mark.parametrize("name", ["tests/test_a.py", "locales/pt_BR.py"])
def test_complexity_in_a_test_or_a_translation_only_warns(project, name):
    project.write(name, branchy("f", 40))
    assert severities(project.report("check")) == {"warning"}
    assert "error" in severities(project.report("check", "--config", "assay:strict", expect=1))


def test_translations_may_be_copies(project):
    project.write_all({f"locales/{name}.py": plain("f", 20) for name in ("de", "fr", "index", "loader")})
    (clone,) = project.analyze()["clones"]
    assert [place["path"] for place in clone["places"]] == ["locales/index.py", "locales/loader.py"]


@pytest.mark.parametrize("call, code", [("gathered(x)", 0), ("other(x)", 1)])
def test_a_refactoring_is_not_blocked_for_the_function_that_gathers_the_logic(repo, call, code):
    repo.write("a.py", "".join(branchy(f"f{n}", 18, first=n * 100) for n in range(3)))
    repo.commit()
    repo.write("a.py", "".join(branchy(f"f{n}", 12, first=n * 100) + f"    {call}\n" for n in range(3)))
    terms = " or ".join(f"flags[{n}]" for n in range(17))
    repo.write("b.py", f"def gathered(flags):\n    return {terms}\n")
    assert blamed(repo.staged(expect=code)) == [(CYCLOMATIC, "gathered", "new")]


@pytest.mark.parametrize("added, is_told", [(19, False), (20, True)])
def test_an_overlong_function_is_mentioned_for_growth_that_matters(repo, added, is_told):
    repo.write("a.py", plain("f", 110))
    repo.commit()
    repo.write("a.py", plain("f", 110 + added))
    assert bool(blamed(repo.staged())) == is_told


PARAMETERS = {
    "a.py": ("def f(a, b, c, d, e, f, g, h=1, *more, **others): pass\n", [7]),
    "b.py": ("def f(a, b, *, c=1, d=1, e=1, f=1, g=1): pass\n", []),
    "c.py": ("@app.route('/')\ndef f(a, b, c, d, e, f, g): pass\n", []),
    "a.ts": ("export function f(a: A, b: A, c: A, d: A, e: A, f: A, g?: A) {}\n", []),
    "A.java": ("class A { @Override void f(A a, A b, A c, A d, A e, A f, A g) {} }", []),
    "a.c": ("int f(A a, A b, A c, A d, A e, A *f, A g) {}\nOps ops = {.read = f};\n", []),
    "b.c": ("int f(A a, A b, A c, A d, A e, A *f, A g) {}\n", [7]),
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_only_parameters_that_the_author_requires_count(project, name):
    project.write(name, PARAMETERS[name][0])
    assert [item["value"] for item in findings(project.analyze(), "parameter-count")] == PARAMETERS[name][1]


def test_decorators_add_no_length(project):
    project.write("a.py", "@option(\n  1)\n" * 60 + plain("f", 101))
    assert [item["value"] for item in findings(project.analyze(), "function-length")] == [101]


@pytest.mark.parametrize("name, source", [("a.test.js", "it.only('a', f);\n"), ("a.py", "breakpoint()\n")])
def test_a_certain_mistake_blocks(project, name, source):
    project.write(name, source)
    project.run("check", expect=1)


@pytest.mark.parametrize("form", ["text", "markdown", "github"])
def test_one_function_gets_one_entry(project, form):
    project.write("a.py", branchy("f", 60))
    text = project.run("check", "--format", form, expect=1).stdout
    (line,) = [line for line in text.splitlines() if "a.py" in line]
    assert all(text in line for text in ("complexity is 60", "cognitive complexity 59", "119 code lines"))


def test_a_hook_with_nothing_to_say_prints_one_line(repo):
    repo.write("a.py", branchy("f", 3))
    repo.git("add", "-A")
    (line,) = repo.run("check", "--staged").stdout.splitlines()
    assert line.startswith("PASSED") and "1 file" in line


def test_a_block_marks_the_added_lines_and_shows_both_ways_out(repo):
    old = branchy("f", 12).rstrip() + "\n"
    repo.write("a.py", old)
    repo.commit()
    nest = "".join("    " * depth + f"for v{depth} in x.level{depth}:\n" for depth in range(1, 7))
    repo.write("a.py", old + nest + "    " * 7 + "x.run()\n")
    (finding,) = findings(repo.staged(expect=1), COGNITIVE)
    assert [place["line"] for place in finding["related"]] == list(range(24, 30))
    assert "loop at lines 26-30: that leaves 14 here, and 10 in the new" in finding["advice"]
    text = repo.run("check", "--staged", expect=1).stdout
    assert "29   +6  for v6 in x.level6:" in text and finding["advice"] in text
    comment = text.split("above it: ")[1].split("\n")[0]
    repo.write("a.py", f"# {comment}\n" + (repo.path / "a.py").read_text())
    assert "error" not in severities(repo.staged())


def test_a_block_shows_no_secret(repo):
    token = made_up_token()
    repo.write("a.py", branchy("f", 16).replace("x.k0:", f'x.k0 or x == "{token}":'))
    repo.git("add", "-A")
    text = repo.run("check", "--staged", expect=1).stdout
    assert "holds a secret" in text and token not in text
