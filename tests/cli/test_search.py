import os
import random
import shutil
import sqlite3
import subprocess
import time

import pytest
from harness import ASSAY, Project, branchy, plain


def hits(project, *arguments, **options):
    return project.report("search", *arguments, **options)["hits"]


def names(project, *arguments, **options):
    return [hit["name"] for hit in hits(project, *arguments, **options)]


def test_identifiers_are_split_in_every_style(project):
    project.write_all(
        {
            "a.js": "function parseHTTPHeader(x) { return x; }\n",
            "b.py": "def parse_http_header(x):\n    return x\n\n\ndef unrelated():\n    pass\n",
            "c.go": "package c\nfunc ParseHttpHeader() {}\nfunc allURLs() {}\nfunc isIPv6() {}\n",
        }
    )
    spellings = {"parseHTTPHeader", "parse_http_header", "ParseHttpHeader"}
    assert set(names(project, "parse http header")) == spellings
    assert set(names(project, "parsing", "HTTP", "headers")) == spellings
    for spelling in spellings:
        assert names(project, spelling)[0] == spelling
    assert names(project, "urls") == ["allURLs"]
    assert names(project, "ipv6") == ["isIPv6"]


def test_a_hit_has_its_place_metrics_and_snippet(project):
    project.write("pkg/a.py", "class Shelf:\n    @cached\n    def fill(self, x):\n        return x or 1\n")
    (hit,) = hits(project, "Shelf.fill", "--limit", "1")
    assert hit.pop("score") > 0 and len(hit.pop("content")) == 16
    assert hit == {
        "path": "pkg/a.py", "line": 3, "end_line": 4, "name": "fill", "qualified_name": "Shelf.fill",
        "kind": "function", "language": "python", "cyclomatic": 2, "cognitive": 1, "nesting": 0,
        "parameters": 1, "code_lines": 3, "snippet": "    def fill(self, x):\n        return x or 1",
    }  # fmt: skip
    assert [(hit["name"], hit["kind"]) for hit in hits(project, "shelf")][0] == ("Shelf", "class")
    assert project.run("search", "fill", "--limit", "1").stdout.startswith("pkg/a.py:3  Shelf.fill  3 lines")


DOCUMENTED = {
    "a.py": 'def first(x):\n    return walrus(x)\ndef second(x):\n    """A walrus."""\n    return seal(x)\n'
    "def big_walrus(x):\n    return seal(x)\n",
    "a.c": "int first(int x) { return walrus(x); }\n/* A walrus. */\nint second(int x) { return seal(x); }\n"
    "int big_walrus(int x) { return seal(x); }\n",
    "a.ts": "function first(x) { return walrus(x); }\n/** A walrus. */\n"
    "export const second = (x) => seal(x);\n"
    "function big_walrus(x) { return seal(x); }\n",
    "a.rs": "fn first(x: i32) { walrus(x) }\n/// A walrus.\n/// Big.\n"
    "#[inline]\nfn second(x: i32) { seal(x) }\n"
    "fn big_walrus(x: i32) { seal(x) }\n",
    "a.rb": "def first(x)\n  walrus(x)\nend\n# A walrus.\ndef second(x)\n  seal(x)\nend\n"
    "def big_walrus(x)\n  seal(x)\nend\n",
}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_names_outweigh_doc_comments_which_outweigh_bodies(project, name):
    project.write(name, DOCUMENTED[name])
    assert names(project, "walrus") == ["big_walrus", "second", "first"]


def test_an_exact_name_comes_first_then_all_words_then_any(project):
    project.write(
        "a.py",
        "def load_load_load():\n    load(load, load)\n"
        "def both():\n    return load(page, a1, a2, a3, a4, a5, a6, a7, a8)\n"
        "def load_page_now():\n    load_page(load_page)\n"
        "def loadpage():\n    pass\n"
        "def load_page():\n    pass\n",
    )
    found = hits(project, "load page")
    assert [hit["name"] for hit in found] == [
        "load_page",
        "loadpage",
        "load_page_now",
        "both",
        "load_load_load",
    ]
    assert [hit["score"] for hit in found] == sorted((hit["score"] for hit in found), reverse=True)
    assert names(project, "load page", "--limit", "4") == [hit["name"] for hit in found[:4]]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    project = Project(tmp_path_factory.mktemp("project"), home)
    project.write_all(
        {
            "src/a.py": branchy("sort_hard", 25) + branchy("sort_easy", 3, 100) + "class Sorter:\n    pass\n",
            "my lib/b.js": "function sortList(a, b, c) { return a; }\nfunction 合并列表() {}\n",
            "src/c.cpp": "struct S { S &operator<<(int x) { return *this; } void near() {} };\n"
            "void file::open() {}\nint derÜbergang() { return 0; }\n",
            "src/d.rb": "class V\n  def <=>(other)\n    0\n  end\nend\n",
            "tests/test_a.py": "def test_sort():\n    pass\n",
        }
    )
    return project


@pytest.mark.parametrize(
    "query, expected",
    [
        ("sort lang:javascript", ["sortList"]),
        ("sort lang:JS lang:ruby", ["sortList"]),
        ("sort -lang:python", ["sortList"]),
        ("sort file:tests/", ["test_sort"]),
        ("sort file:*.js", ["sortList"]),
        ('sort file:"my lib"', ["sortList"]),
        ("sort kind:test", ["test_sort"]),
        ("kind:class lang:py", ["Sorter"]),
        ("sym:easy", ["sort_easy"]),
        ("sym:S::near", ["near"]),
        ("cognitive:>20", ["sort_hard"]),
        ("cyclomatic:>=3", ["sort_hard", "sort_easy"]),
        ("cyclomatic:>3", ["sort_hard"]),
        ("* cyclomatic:3", ["sort_easy"]),
        ("sort cyclomatic:>1 cyclomatic:<25", ["sort_easy"]),
        ("parameters:=3 lines:<=1", ["sortList"]),
    ],
)
def test_filters(mixed, query, expected):
    assert names(mixed, query) == expected


@pytest.mark.parametrize("words", [["sort", "-kind:test"], ["-kind:test sort"]])
def test_a_negated_filter_is_no_option(mixed, words):
    found = [hit["name"] for hit in mixed.report("search", *words)["hits"]]
    assert found == names(mixed, "sort -kind:test") and "test_sort" not in found
    assert "unknown option" in mixed.refusal("check", "-kind:test")


@pytest.mark.parametrize(
    "query, first",
    [
        ("operator<<", "operator<<"), ("<=>", "<=>"), ("NEAR(", "near"), ("file::open", "open"),
        ("ÜBERGANG", "derÜbergang"), ("列表", "合并列表"), ('easy"', "sort_easy"), ("easy AND NOT", "sort_easy"),
        ("name:easy", "sort_easy"), ("'); DROP TABLE words; -- easy", "sort_easy"),
        ("easy file:", "sort_easy"),
        ('q"z', None), ("*", None), ("", None), ("  ", None), ('"', None), ("^", None), ("%s%n", None),
        ("\udcff\udcfe", None), ("😀", None), ("\u0301", None),
    ],
)  # fmt: skip
def test_any_query_is_text(mixed, query, first):
    assert names(mixed, query)[:1] == ([first] if first else [])


def test_a_huge_query_is_answered(mixed):
    assert names(mixed, "easy " + " ".join(f"w{n}" for n in range(1000, 15000)))[0] == "sort_easy"


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "say what to find"),
        (["lang:pyton"], 'Did you mean "python"'),
        (["cognitive:high"], "cognitive:>20"),
        (["cognitve:>=20"], 'Did you mean "cognitive"'),
        (["a", "--limit", "0"], "from 1 to 1000"),
        (["--like", "src/a.py"], "FILE:LINE"),
        (["--like", "src/gone.py:1"], "No such file"),
        (["--like", "src/a.py:9999"], "in no function"),
        (["a", "--embeddings", "file:///x"], "takes an address"),
    ],
)
def test_refusals(mixed, arguments, message):
    assert message in mixed.refusal("search", *arguments)


def test_a_secret_is_neither_indexed_nor_found(project, tmp_path):
    project.write("a.py", "def connect():\n    login('tok_qwzxvk')\n    return shown\n")
    assert names(project, "qwzxvk") == ["connect"]
    project.configure(queries=[{"id": "token", "message": "token", "secret": True, "pattern": "tok_[a-z]+"}])
    assert names(project, "qwzxvk") == []
    assert names(project, "shown", "--cache-dir", str(tmp_path / "fresh")) == ["connect"]
    (index,) = (tmp_path / "fresh").rglob("search-*.sqlite")
    assert b"shown" in index.read_bytes() and b"qwzxvk" not in index.read_bytes()


def test_control_characters_do_not_reach_the_terminal(project):
    project.write("e\x1b[2J.py", "def alarm(x='\x1b[31m'):\n    pass\n")
    output = project.run("search", "alarm").stdout
    assert "alarm" in output and "\x1b" not in output


def test_files_as_people_save_them_give_the_same_hits(project):
    source = '# é\ndef greet(x):\n    """Say hello."""\n    return x\n'
    project.write("a.py", source)
    clean = hits(project, "hello")
    assert len(clean) == 1
    for encoding in ("utf-8-sig", "utf-16", "latin-1"):
        project.write("a.py", source.replace("\n", "\r\n").encode(encoding))
        assert hits(project, "hello") == clean


def test_like_finds_a_renamed_copy_and_not_the_function_itself(project):
    project.write(
        "a.py", plain("total_price") + branchy("other", 8) + plain("unlike", tag="zz", variable="v")
    )
    project.write("sub/b.py", plain("weigh", variable="mass"))
    found = hits(project, "--like", "a.py:5")
    assert found[0]["name"] == "weigh" and found[0]["score"] > 0.7
    assert "total_price" not in [hit["name"] for hit in found]
    assert "weigh" not in names(project, "--like", "a.py:5", "--limit", "5", "file:a.py")


def test_what_a_review_leaves_out_is_not_searched(repo):
    for name in ("kept", "ignored", "node_modules/x", "excluded"):
        repo.write(f"{name}.py", "def find_me():\n    pass\n")
    repo.write("generated.py", "# @generated\ndef find_me():\n    pass\n")
    repo.write("script", "#!/bin/bash\nfind_me() { :; }\n")
    repo.write(".gitignore", "ignored.py\n")
    repo.configure(exclude=["excluded.py"])
    os.symlink(repo.write("../outside.py", "def find_me():\n    pass\n"), repo.path / "link.py")
    assert {hit["path"] for hit in hits(repo, "find me")} == {"kept.py", "script"}
    assert len(hits(repo, "find me", "--no-exclude")) == 6
    assert len(hits(repo, "find me", cwd="node_modules")) == 2


def test_a_file_past_a_limit_is_named(project):
    project.write("a.py", "def small():\n    pass\n")
    project.write("huge.py", "x = 1\n" * 6_000_000)
    result = project.run("search", "small")
    assert "a.py:1" in result.stdout and "Not searched: huge.py (its size" in result.stderr


def indexes(repo):
    return list((repo.path / ".git" / "assay").glob("search-*"))


def test_check_does_not_pay_for_search(repo):
    repo.write("a.py", "def f():\n    pass\n")
    loaded = repo.run("check", env={"LD_DEBUG": "files"}).stderr
    assert indexes(repo) == []
    assert "libgit2" in loaded and "libcurl" not in loaded and "libmicrohttpd" not in loaded


def edit_in_disguise(repo):
    path = repo.path / "a.py"
    before = path.stat()
    path.write_text(path.read_text().replace("old", "new"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


# What is done to a settled project, and the files that then have a `new_thing` or an `old_thing`.
EDITS = {
    "nothing": (lambda repo: None, {"a.py": "old"}),
    "same size and time": (edit_in_disguise, {"a.py": "new"}),
    "deleted": (lambda repo: (repo.path / "a.py").unlink(), {}),
    "renamed": (lambda repo: repo.git("mv", "a.py", "b.py"), {"b.py": "old"}),
    "added to an empty folder": (
        lambda repo: repo.write("empty/deep/c.py", "def new_thing(): pass\n"),
        {"a.py": "old", "empty/deep/c.py": "new"},
    ),
    "no longer ignored": (lambda repo: repo.write(".gitignore", "\n"), {"a.py": "old", "hidden.py": "old"}),
    "tracked by force": (
        lambda repo: repo.git("add", "-f", "hidden.py"),
        {"a.py": "old", "hidden.py": "old"},
    ),
    "marked as generated": (lambda repo: repo.write(".gitattributes", "a.py linguist-generated\n"), {}),
    "excluded by the rules": (lambda repo: repo.configure(exclude=["a.py"]), {}),
}


def test_a_hit_is_never_stale(tmp_path):
    repos = {}
    for number, name in enumerate(EDITS):
        repo = repos[name] = Project(tmp_path / str(number), tmp_path / "home").init()
        repo.write_all({"a.py": "def old_thing(): pass\n", "hidden.py": "def old_thing(): pass\n"})
        repo.write_all({".gitignore": "hidden.py\n", ".gitattributes": "\n", "assay.json": "{}"})
        (repo.path / "empty" / "deep").mkdir(parents=True)
        repo.commit()
    time.sleep(2.1)  # younger files are always compared by content
    for name, (edit, expected) in EDITS.items():
        repo = repos[name]
        assert "assay: sources" in repo.run("search", "thing", "-v").stderr
        assert "assay: sources" not in repo.run("search", "thing", "-v").stderr
        edit(repo)
        assert {hit["path"]: hit["name"][:3] for hit in hits(repo, "new old")} == expected, name


def test_an_edited_index_equals_a_fresh_one(repo):
    generator = random.Random(9)
    words = "red green blue cyan pink teal".split()
    for _ in range(15):
        path = repo.path / f"{generator.randrange(5)}.py"
        functions = ["def {}_{}():\n    return {}\n".format(*generator.sample(words, 3)) for _ in range(4)]
        path.unlink() if path.exists() and generator.random() < 0.3 else path.write_text("".join(functions))
        query = " ".join(generator.sample(words, 2))
        assert hits(repo, query, "--limit", "5") == hits(repo, query, "--limit", "5", "--no-cache")


def test_the_index_is_disposable(repo):
    repo.write("a.py", "".join(plain(f"item_{n}", tag=f"t{n}") for n in range(40)))
    expected = hits(repo, "item 7")
    (index,) = indexes(repo)
    whole = index.read_bytes()
    for damaged in (
        b"",
        b"junk" * 999,
        whole[: len(whole) // 2],
        whole[:8192] + b"\xff" * (len(whole) - 8192),
    ):
        index.write_bytes(damaged)
        assert hits(repo, "item 7") == expected
    with sqlite3.connect(index, isolation_level=None) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert hits(repo, "item 7") == expected
    shutil.rmtree(index.parent)
    index.parent.write_text("not a folder")
    assert hits(repo, "item 7") == expected


def test_searches_may_build_the_index_at_once(repo):
    repo.write_all({f"{n}.py": plain(f"item_{n}") for n in range(30)})
    started = [
        subprocess.Popen([ASSAY, "search", "item 7"], cwd=repo.path, env=repo.env, stdout=subprocess.PIPE)
        for _ in range(4)
    ]
    assert {search.communicate()[0] for search in started} == {repo.run("search", "item 7").stdout.encode()}
