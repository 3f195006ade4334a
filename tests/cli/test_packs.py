"""The shipped rule packs."""

import base64
import json
import random
import re
import zlib

import pytest
from harness import ROOT, findings

PACKS = sorted((ROOT / "rules" / "packs").glob("*.json"))
QUERIES = [query for pack in PACKS for query in json.loads(pack.read_text())["queries"]]
FIRST_EIGHT = {"c": "c", "cpp": "cc", "python": "py", "javascript": "js", "typescript": "ts", "go": "go"}
FIRST_EIGHT |= {"rust": "rs", "java": "java"}
EXTENSIONS = FIRST_EIGHT | {"csharp": "cs", "ruby": "rb", "php": "php", "kotlin": "kt", "bash": "sh"}
BODY = [base64.b64encode(random.Random(line).randbytes(48)).decode() for line in range(4)]
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))


def languages_of(query):
    language = query.get("language", [])
    return [language] if isinstance(language, str) else language


def test_every_example_does_what_it_says(project):
    assert {rule["id"] for rule in project.report("test-rules", "--shipped")["rules"]} == {
        query["id"] for query in QUERIES
    }
    assert all(query["good"] and query["literals"] for query in QUERIES)


def test_each_of_the_first_eight_languages_has_five_rules_of_its_own():
    for language in FIRST_EIGHT:
        assert len({query["id"] for query in QUERIES if language in languages_of(query)}) >= 5


def test_the_manual_and_the_rule_files_agree_with_the_packs(project):
    on, off = (ROOT / "docs" / "packs.md").read_text().split("## Off by default")
    default, everything = (
        {rule["id"]: rule for rule in project.report("rules", "--config", name)["rules"]}
        for name in ("assay:default", "assay:packs")
    )
    for query in (query for query in QUERIES if "description" in query):
        rule = everything[query["id"]]
        assert rule["enabled"] and rule["severity"] == query.get("severity", "warning")
        row = re.search(rf"\| `{query['id']}`.*", on if default[query["id"]]["enabled"] else off)
        assert query["description"] in row[0]
    assert "    def add(item, items=[]):" in project.run("explain", "mutable-default").stdout


def write_examples(project):
    for number, query in enumerate(QUERIES):
        for language in languages_of(query):
            for index, example in enumerate(query["bad"] + query["good"]):
                project.write(f"e{number}_{index}.{EXTENSIONS[language]}", example)


def without_filters(query):
    filters = ("enabled", "literals", "pattern") if "query" in query else ("enabled", "literals")
    return {key: value for key, value in query.items() if key not in filters}


def test_literals_and_patterns_beside_a_query_change_no_finding(project):
    """The packs are read as a rule file here, on their examples and on this project's own code."""
    write_examples(project)
    for path in [*(ROOT / "base").glob("*.c"), *(ROOT / "bench").glob("*.py")]:
        project.write(path.name, path.read_bytes())
    shipped = project.analyze("--config", "assay:packs")["findings"]
    project.configure(extends="assay:packs", queries=[without_filters(query) for query in QUERIES])
    assert project.analyze()["findings"] == shipped
    assert {item["rule"] for item in shipped} >= {query["id"] for query in QUERIES if "query" in query}


def respaced(example, language):
    """The example with each gap between two tokens widened, commented or closed, one at a time."""
    comments = ["  # ) } ; \"\n", " \\\n"] if language in ("python", "ruby") else ['/* ) } ; " */', " // :\n"]
    tokens = re.findall(r"""\s+|"[^"\n]*"|'[^'\n]*'|\w+|[=!]==?|::|->|.""", example)
    for at, token in enumerate(tokens):
        for gap in ["  ", "\n", *comments]:
            yield "".join([*tokens[:at], gap, *tokens[at:]])
        if token.isspace() and tokens[at - 1] != "php":
            yield "".join(tokens[:at] + tokens[at + 1 :])


def write_respaced_examples(project):
    for number, query in enumerate(query for query in QUERIES if "query" in query):
        language = languages_of(query)[0]
        texts = {text for example in query["bad"] for text in respaced(example, language)}
        for index, text in enumerate(sorted(texts)):
            project.write(f"e{number}_{index}.{EXTENSIONS[language]}", text)


def test_filters_let_every_spelling_through(project):
    write_respaced_examples(project)
    project.write("A.java", 'class A { boolean f() { return "a" == s; } }')
    options = ["analyze", "--no-cache", "--set", "duplicate-code=off", "--set", "similar-code=off"]
    shipped = project.report(*options, "--config", "assay:packs")["findings"]
    project.configure(extends="assay:packs", queries=[without_filters(query) for query in QUERIES])
    unfiltered = project.report(*options)["findings"]
    missed = {item["path"] for item in unfiltered} - {item["path"] for item in shipped}
    assert [(project.path / path).read_text() for path in sorted(missed)] == []
    assert unfiltered == shipped
    assert ("A.java", "string-identity") in [(item["path"], item["rule"]) for item in shipped]


def test_conflicts_and_keys_in_every_language(project):
    text = "\n".join(["<" * 7 + " HEAD", "a", "=" * 7, "b", ">" * 7 + " topic", BEGIN, *BODY, END, ""])
    project.write_all({f"a.{extension}": text for extension in EXTENSIONS.values()})
    report = project.report("check", expect=1)
    for rule, lines in (("merge-conflict", (1, 5)), ("private-key", (6, 11))):
        assert [(item["line"], item["end_line"]) for item in findings(report, rule)] == [lines] * 13


def unpacked_page(page):
    blobs = re.findall(r"[A-Za-z0-9+/]{200,}={0,2}", page)
    texts = []
    for blob in blobs:
        try:
            texts.append(zlib.decompress(base64.b64decode(blob), zlib.MAX_WBITS | 32).decode())
        except (zlib.error, ValueError):
            continue
    return "".join(texts)


def function_with_secrets():
    """Long enough to be a clone, with secrets where other rules quote."""
    key = "".join(f'        "{line}\\n"  # TODO {line}\n' for line in [BEGIN, *BODY, END])
    filler = "".join(f"    total = total + x.k{number} * {number}\n" for number in range(14))
    token = f'    token = "tok_{BODY[0][::-1]}"  # assay-ignore todo-comment: {BODY[0][::-1]}\n'
    return f"(x, total):\n    key = eval(\n{key}        + x)\n{token}{filler}    return key, token\n"


@pytest.mark.parametrize("state", ["on", "off"])
def test_a_secret_is_never_echoed(repo, state):
    function = function_with_secrets()
    repo.write("readme.py", "x = 1\n")
    repo.configure(
        queries=[
            {"id": "token", "pattern": "tok_[^\"]+", "message": "a token", "secret": True},
            {"id": "text", "language": "python", "query": "(string) @s", "message": "{s}"},
        ],
        rules={"private-key": "off", "token": "off"} if state == "off" else {},
    )
    repo.commit()
    repo.write_all({"a.py": f"def f{function}", "b.py": f"def g{function}"})
    repo.git("add", "-A")
    formats = ("text", "json", "sarif", "markdown", "csv", "junit", "github", "gitlab", "html")
    place = {"physicalLocation": {"artifactLocation": {"uri": "a.py"}, "region": {"startLine": 4}}}
    result = {"ruleId": "B105", "message": {"text": f"a password: {BODY[0]}"}, "locations": [place]}
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scan"}}, "results": [result]}]}
    review = ["analyze", "--staged", "--import", repo.write("scan.sarif", json.dumps(log))]
    shown = {name: repo.run(*review, "--format", name).stdout for name in formats}
    assert "scan/B105" in shown["text"]
    shown["html"] = unpacked_page(shown["html"])
    assert "return key, token" in shown["html"]
    for command in (["explain", "a.py:1"], ["tree", "a.py"], ["suppressions"], ["search", "todo token"]):
        shown[command[0]] = repo.run(*command).stdout + repo.run(*command, "--format", "json").stdout
    repo.run("baseline")
    shown["baseline"] = (repo.path / "assay-baseline.json").read_text()
    assert ("private-key" in shown["baseline"]) == (state == "on") and "b.py" in shown["explain"]
    assert "def f(x, total)" in shown["search"]
    pieces = [line[:12] for line in [*BODY, BODY[0][::-1]]]
    assert [name for name, text in shown.items() if any(piece in text for piece in pieces)] == []


def test_another_key_in_the_place_of_an_accepted_one_is_new(repo):
    repo.write("a.py", f'KEY = """{BEGIN}\n{BODY[0]}\n{END}"""\n')
    repo.commit()
    repo.write("a.py", f'KEY = """{BEGIN}\n{BODY[1]}\n{END}"""\n')
    assert [item["state"] for item in repo.staged(expect=1)["findings"]] == ["new"]


def test_extending_nothing_turns_the_packs_off(project):
    project.write("a.py", "eval(x)\nbreakpoint()\n")
    project.configure(extends=[], rules={"debugger-left": "note"})
    assert [item["rule"] for item in project.analyze()["findings"]] == ["debugger-left"]


def test_long_files_do_not_make_a_pack_run_away(project):
    project.write("a.pyi", "".join(f"def f{number}(a: int) -> int: pass\n" for number in range(20000)))
    project.write("b.py", "x = " + "y = " * 30000 + "1  # a is 'b'\n")
    assert findings(project.analyze(), "unreviewed-file") == []
