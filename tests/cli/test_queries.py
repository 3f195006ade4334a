"""Query rules in a rule file, and the commands that help to write them."""

import json

import pytest
from harness import blamed, findings

pytestmark = pytest.mark.usefixtures("fragments")

CALL = '((call function: (identifier) @match arguments: (_) @arguments) (#eq? @match "nap"))'
NAP = {"id": "no-nap", "language": "python", "severity": "error", "message": "no nap", "query": CALL}
SLEEPY = "def f():\n    nap(1)\n"


def places(report, rule="no-nap"):
    return [(item["path"], item["line"], item["column"]) for item in findings(report, rule)]


def test_a_query_is_a_rule_like_any_other(project):
    project.write_all({"a.py": 'x = "é"; nap(1)\n', "old/b.py": SLEEPY, "c.js": "nap(1);\n"})
    project.write("d.py", "nap(2)  # assay-ignore no-nap: meant\n")
    project.configure(queries=[NAP], overrides=[{"paths": "old/", "rules": {"no-nap": "note"}}])
    report = project.report("check", expect=1)
    assert places(report) == [("a.py", 1, 10), ("d.py", 1, 1), ("old/b.py", 2, 5)]
    assert [(item["severity"], item["state"], item["function"]) for item in report["findings"]] == [
        ("error", "new", None),
        ("error", "suppressed", None),
        ("note", "new", "f"),
    ]
    assert project.report("check", "--set", "no-nap=off")["findings"] == []
    assert "no nap" in project.run("explain", "no-nap").stdout
    assert "assay.json:1:14" in project.run("rules").stdout.split("no-nap")[1]
    for name in ("text", "sarif", "markdown", "csv", "junit", "github", "gitlab"):
        assert "no-nap" in project.run("check", "--format", name, expect=1).stdout
    project.run("baseline")
    project.write("a.py", '# moved down\nx = "é"; nap(1)\n')
    project.run("check")


def test_match_quotes_the_finding_also_where_no_capture_has_that_name(project):
    project.write("a.py", SLEEPY)
    query = "(call (identifier) @f (_) @rest)"
    project.configure(queries=[{**NAP, "query": query, "message": "{f}: {match}"}])
    assert [item["message"] for item in project.analyze()["findings"]] == ["nap: nap(1)"]


def test_only_what_a_change_adds_is_new(repo):
    repo.configure(queries=[NAP])
    repo.write("a.py", "def f():\n    nap(1)\n    nap(2)\n")
    repo.commit()
    repo.git("mv", "a.py", "b.py")
    repo.write("b.py", "def f():\n    nap(\n        1,\n    )\n    nap(2)\n")
    assert blamed(repo.staged()) == []
    repo.write("b.py", "def f():\n    nap(0)\n    nap(1)\n    nap(2)\n")
    assert [item["state"] for item in repo.staged(expect=1)["findings"]] == ["new", "old", "old"]


@pytest.mark.parametrize(
    "settings, words",
    [
        ({}, "removes the query no-nap"),
        ({"queries": [{**NAP, "literals": ["never"]}]}, "rewrites the query no-nap"),
        ({"queries": [{**NAP, "severity": "note"}]}, "no-nap.severity from error to note"),
        ({"queries": [NAP], "overrides": [{"paths": "a.py", "rules": {"no-nap": "off"}}]}, "no-nap off for"),
        ({"queries": [NAP], "rules": {"bare-except": "off"}}, "turns bare-except off"),
    ],
)
def test_loosening_a_query_is_noticed(repo, settings, words):
    repo.configure(queries=[NAP])
    repo.write("a.py", "x = 1\n")
    repo.commit()
    repo.configure(**settings)
    assert [words in item["message"] for item in findings(repo.staged(), "new-suppression")] == [True]


def test_a_team_brings_its_own_and_a_later_file_replaces_an_earlier(project):
    project.write_all({"a.py": "nap(1)\neval(x)\n", "team/b.py": SLEEPY})
    project.write("team/rules.json", json.dumps({"queries": [NAP]}))
    project.configure(overrides=[{"paths": "team/", "extends": "team/rules.json"}])
    assert places(project.analyze()) == [("team/b.py", 2, 5)]
    project.configure(queries=[{**NAP, "id": "dynamic-eval"}])
    assert [line for _, line, _ in places(project.analyze("a.py"), "dynamic-eval")] == [1]


@pytest.mark.parametrize(
    "predicate, lines",
    [
        ('#eq? @match "a"', [1]),
        ('#not-eq? @match "a"', [2, 3]),
        ("#eq? @match @first", [2]),
        ('#match? @match "^\\\\w$"', [1, 2]),
        ('#not-match? @match "^\\w$"', [3]),
        ('#any-of? @match "a" "cc"', [1, 3]),
        ('#not-any-of? @match "a" "cc"', [2]),
        ("#has-ancestor? @match if_statement", [3]),
        ("#not-has-ancestor? @match if_statement", [1, 2]),
        ("#has-parent? @match if_statement", []),
        ("#has-parent? @match call", [1, 2, 3]),
    ],
)
def test_predicates(project, predicate, lines):
    project.write("a.py", "a(x)\nb(b)\nif x: cc(x)\n")
    pattern = "(call function: (_) @match arguments: (_ . (_) @first))"
    inside, after = f"({pattern} ({predicate}))", f"{pattern} ({predicate})"
    project.configure(queries=[{**NAP, "query": inside}, {**NAP, "id": "after", "query": after}])
    report = project.analyze()
    assert [[item["line"] for item in findings(report, rule)] for rule in ("no-nap", "after")] == [lines] * 2


@pytest.mark.parametrize(
    "name, lines", [("eq", [1]), ("any-eq", [1, 4]), ("not-eq", [7]), ("any-not-eq", [4, 7])]
)
def test_predicates_on_a_repeated_capture(project, name, lines):
    project.write("a.py", "#a\n#a\nx\n#a\n#b\nx\n#b\n#b\nx\n")
    project.configure(queries=[{**NAP, "query": f'((comment)+ @match (#{name}? @match "#a"))'}])
    assert [line for _, line, _ in places(project.analyze())] == lines


def test_a_message_quotes_captures_as_text(project):
    project.write("a.py", "nap(1,\n    '\x1b[2J')\nnap('" + "é" * 99 + "')\n")
    project.configure(queries=[{**NAP, "message": "{{{match}}} with {@arguments}"}])
    messages = [item["message"] for item in project.analyze()["findings"]]
    assert messages == ["{nap} with (1, '\x1b[2J')", "{nap} with ('" + "é" * 29 + "..."]
    assert "\x1b" not in project.run("check", expect=1).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pattern_reads_any_language_however_it_is_saved(project, encoding):
    project.write_all({name: "// x\r\n// é nap\r\n".encode(encoding) for name in ("a.go", "b.c")})
    project.configure(queries=[{"id": "no-nap", "pattern": "nap$|z*", "message": "{match}"}])
    assert places(project.analyze()) == [("a.go", 2, 6), ("b.c", 2, 6)]


def test_typescript_takes_the_nodes_of_either_dialect(project):
    project.write_all({"a.ts": "let x = 1;\n", "b.tsx": "let x = <a></a>;\n"})
    project.configure(queries=[{**NAP, "language": "typescript", "query": "(jsx_element) @match"}])
    assert places(project.analyze()) == [("b.tsx", 1, 9)]


def test_within_a_function_a_macro_elsewhere_does_no_harm(project):
    project.write("a.c", "int x = nap(0);\nBEGIN_THINGS\nstatic int __init f(void)\n{\n\treturn nap(1);\n}\n")
    query = '((call_expression function: (_) @match) (#eq? @match "nap"))'
    project.configure(queries=[{**NAP, "language": "c", "query": query, "within": "function"}])
    assert places(project.analyze()) == [("a.c", 5, 9)]


@pytest.mark.parametrize(
    "change, at, words",
    [
        ({"query": '(call "\\"" (cal)) @a'}, '\\\\\\"', 'python has no node "'),
        ({"query": ["(call) @a", '(call "(" (cal)) @a']}, "cal)", 'the nearest is "call"'),
        ({"query": "(call funtion: (_) @a)"}, "funtion", 'no field "funtion"'),
        ({"query": '((call) @a (#eq? @a "é") (#same? @a))'}, "#same", "unknown predicate #same?"),
        ({"query": '((call) @a (#set! "x"))'}, "#set", "unknown predicate #set!"),
        ({"query": '((call) @a (#eq? @b "x"))'}, "@b", "captured as @b"),
        ({"query": "((call) @a (#eq? @a))"}, "#eq", "write it as (#eq? @capture"),
        ({"query": '((call) @a (#match? @a "x("))'}, '\\"x(', "missing closing parenthesis"),
        ({"query": "((call) @a (#has-parent? @a blok))"}, "blok", 'the nearest is "block"'),
        ({"query": "(call (attribute) @a"}, "(call", "never closed"),
        ({"query": "(call) @a % "}, "%", "not query syntax"),
        ({"query": "(call)"}, "(call", "captures nothing"),
        ({"query": "(call) @a (block)"}, "(block", "captures nothing"),
        ({"query": "(call (block) @a)"}, "(block", "can never stand here"),
        ({"query": "(" * 100}, "(" * 36 + '"', "64 levels"),
        ({"query": "(call) @a " * 900}, "(call", "8192 bytes"),
        ({"pattern": "ab)c"}, ")c", "unmatched closing parenthesis"),
        ({"message": "see {that}"}, "{that", "@that, which is not captured"),
        ({"message": "see {match}", "secret": True}, "{match", "would show the secret"),
        ({"id": "todo-comment"}, '"todo', "built-in"),
        ({"id": "a,b"}, '"a,b', "letters, digits"),
        ({"language": "pyton"}, '"pyton', 'Did you mean "python"'),
        ({"literals": []}, "[]", "1 to 256 texts"),
        ({"within": "function"}, '"function"', "C or C++"),
    ],
)
def test_a_mistake_is_shown_at_its_place(project, change, at, words):
    project.write("a.py", SLEEPY)
    line = json.dumps({**NAP, **change})
    project.write("assay.json", '{"queries": [\n' + line + "]}")
    error = project.refusal("check")
    assert f"assay.json:2:{line.index(at) + 1}: " in error and words in error


def test_a_query_is_compiled_only_for_a_file_with_its_literal(project):
    project.write("a.py", "x = 1\n")
    project.configure(queries=[{**NAP, "query": "(call (block) @a)", "literals": "nap"}])
    project.run("check")
    assert "can never stand here" in project.refusal("rules")
    project.write("a.py", SLEEPY)
    for _ in ("cold", "warm"):
        assert "can never stand here" in project.refusal("check")
    project.configure(queries=[{**NAP, "query": "(cal) @a", "literals": "absent"}])
    assert 'no node "cal"' in project.refusal("check")


def test_a_query_that_never_compiles_is_stopped(project):
    project.write("a.py", SLEEPY)
    project.configure(queries=[{**NAP, "query": "(_ ((_)?)+ @a)"}])
    assert "stopped, as compiling it" in project.refusal("check")


RUNAWAYS = {
    "pattern": {"pattern": "(a+)+b\\d", "secret": True},
    "predicate": {"query": '((identifier) @a (#match? @a "(a+)+b\\\\d"))'},
    "query": {"query": "(list (_) @a (_) @b (_) @c (_) @d (_) @e)"},
}
HARD = "a" * 60 + "b = [" + "1, " * 2000 + "]\n"


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_is_stopped_and_never_passes(project, kind):
    project.write_all({"a.py": HARD + "eval(code)\n", "b.py": "x = 1\n"})
    project.configure(queries=[{"id": "slow", "language": "python", "message": "m", **RUNAWAYS[kind]}])
    report = project.report("check", expect=1)
    assert [(item["path"], item["rule"]) for item in report["findings"]] == [
        ("a.py", "unreviewed-file"),
        ("a.py", "dynamic-eval"),
    ]
    assert "by slow: it was stopped" in report["findings"][0]["message"]
    assert ("code" in report["findings"][1]["message"]) == ("secret" not in RUNAWAYS[kind])


def test_a_runaway_on_every_file_ends_the_run(project):
    project.write_all({f"a{number}.py": f"{HARD[:61]} = {number}\n" for number in range(400)})
    project.configure(queries=[{"id": "slow", "message": "m", **RUNAWAYS["pattern"]}])
    assert "the pattern of slow was stopped on 3 files" in project.refusal("check", "--jobs", "1")


def test_the_cache_follows_every_edit_of_a_query(repo):
    repo.write("a.py", "nap(1)\nsnooze(2)\n")
    repo.commit()
    other = {**NAP, "query": CALL.replace("nap", "snooze")}
    for query, expected in [
        (NAP, [(1, "no nap")]),
        (other, [(2, "no nap")]),
        ({**other, "message": "wake up"}, [(2, "wake up")]),
        ({**other, "literals": "absent"}, []),
        (NAP, [(1, "no nap")]),
    ]:
        repo.configure(queries=[query])
        repo.commit()
        repo.write("b.py", "x = 1\n")
        for options in ([], ["--since", "HEAD"], ["--no-cache"]):
            report = repo.analyze(*options)
            assert [(item["line"], item["message"]) for item in report["findings"]] == expected


def test_examples_are_tried(project):
    project.configure(queries=[{**NAP, "bad": ["nap(1)"], "good": ["wake()"]}])
    assert "passed  no-nap (2 examples)" in project.run("test-rules").stdout
    wrong = {**NAP, "literals": "nap(", "bad": ["nap (1)", "x.nap(1)"], "good": ["x\nnap(1)", "nap(1"]}
    project.configure(queries=[wrong, {**NAP, "id": "untested"}])
    rules = project.report("test-rules", expect=1)["rules"]
    assert [failure["problem"] for rule in rules for failure in rule["failures"]] == [
        "this bad example holds none of the literals",
        "nothing is found in this bad example",
        "line 2 of this good example is reported",
        "line 1 of this example does not parse",
        'it has no "bad" example, so nothing shows that it works',
    ]
    assert 'Did you mean "untested"' in project.refusal("test-rules", "untestet")
    project.configure()
    assert "--shipped" in project.refusal("test-rules")


def test_a_printed_tree_is_a_query_for_its_file(project):
    project.write("a.py", 'import os\n\nif a + 1:\n    f("x")  # why\n')
    tree = project.run("tree", "a.py").stdout
    assert "    condition: (binary_operator ; 3:4\n      left: (identifier) ; 3:4 a\n" in tree
    assert "import" not in project.run("tree", "a.py:4").stdout
    assert '"if" ; 3:1' in project.run("tree", "a.py", "--tokens").stdout
    nodes = project.report("tree", "a.py:1")["nodes"]
    assert [(node["depth"], node["kind"], node["text"]) for node in nodes][-1] == (3, "identifier", "os")
    project.configure(queries=[{**NAP, "query": [*project.run("tree", "a.py:3").stdout.splitlines(), "@a"]}])
    assert places(project.analyze()) == [("a.py", 1, 1)]


def test_a_tree_of_what_is_broken_deep_or_no_code(project):
    project.write_all({"a.c": "int f() { return 1 }\n", "empty.py": "", "notes.txt": "x\n"})
    project.write("deep.js", "x = " + "[" * 20000 + "]" * 20000 + ";\n")
    assert '(MISSING ";")' in project.run("tree", "a.c").stdout
    assert project.run("tree", "empty.py").stdout.startswith("(module)")
    assert len(project.run("tree", "deep.js").stdout) < 5_000_000
    assert "not source code" in project.refusal("tree", "notes.txt")
    assert "ends at line 1" in project.refusal("tree", "a.c:9")


def test_python_comments_are_seen_only_by_a_query_that_names_them(project):
    project.write("a.py", "nap(  # why\n    1)\n")
    first = {**NAP, "query": "(argument_list . (_) @match)"}
    project.configure(queries=[first, {**NAP, "id": "named", "query": "(comment) @match"}])
    for rule_file in ("assay:default", "assay.json"):
        cached = project.analyze("--config", rule_file)
    for report in (cached, project.analyze("--no-cache")):
        assert (places(report), places(report, "named")) == ([("a.py", 2, 5)], [("a.py", 1, 7)])
