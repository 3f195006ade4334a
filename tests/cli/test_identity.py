"""Refactoring is never punished, and copying is."""

import pytest
from harness import blamed, branchy, findings, plain

pytestmark = pytest.mark.usefixtures("fragments")

CYCLOMATIC, DUPLICATE = "cyclomatic-complexity", "duplicate-code"
BAD, OTHER = branchy("bad", 20), branchy("other", 18, first=100)
INDENTED = "".join("    " + line for line in BAD.replace("(x)", "(self, x)").splitlines(True))

REFACTORINGS = {
    "lines shift": {"a.py": "# a comment\n\nx = 1\n" + BAD + OTHER},
    "reformatted": {"a.py": (BAD + OTHER).replace(":\n        x.", ": x.")},
    "reordered": {"a.py": OTHER + BAD},
    "file renamed": {"deep/b.py": BAD + OTHER},
    "file split": {"b.py": BAD, "c.py": OTHER},
    "function renamed": {"a.py": BAD.replace("bad", "good") + OTHER},
    "names swapped": {"a.py": BAD.replace("bad", "other") + OTHER.replace("other", "bad")},
    "variable renamed": {"a.py": BAD.replace("x", "y") + OTHER},
    "moved, renamed and edited": {
        "a.py": OTHER,
        "b.py": BAD.replace("bad(x)", "good(x, y)").replace("x.do3()", "y.undo(x)"),
    },
    "every name changed": {"a.py": (BAD + OTHER).replace(".", ".new_").replace("def ", "def new_")},
    "made a method": {"a.py": "class C:\n" + INDENTED + "\n" + OTHER},
}


def replace_tree(repo, files):
    repo.git("rm", "-qr", ".")
    for name, content in files.items():
        repo.write(name, content)


@pytest.mark.parametrize("files", REFACTORINGS.values(), ids=REFACTORINGS)
def test_a_refactoring_keeps_findings_old(repo, files):
    repo.write("a.py", BAD + OTHER)
    repo.commit()
    replace_tree(repo, files)
    report = repo.staged()
    assert [finding["state"] for finding in findings(report, CYCLOMATIC)] == ["old", "old"]
    assert report["resolved"] == []


def test_splitting_a_function_of_40_into_22_and_19_passes(repo):
    repo.write("a.py", branchy("whole", 40))
    repo.commit()
    repo.write("a.py", branchy("whole", 22).rstrip() + "\n    rest(x)\n\n\n" + branchy("rest", 19, first=21))
    report = repo.staged()
    assert [(item["value"], item["state"]) for item in findings(report, CYCLOMATIC)] == [
        (22, "old"),
        (19, "old"),
    ]


def test_an_unrelated_function_cannot_hide_behind_a_fixed_one(repo):
    repo.write("a.py", branchy("whole", 40))
    repo.commit()
    unrelated = "def rest(y):\n" + "".join(f"    while y[{n}] > z{n}: y.pop()\n" for n in range(18))
    repo.write("a.py", branchy("whole", 10) + unrelated)
    assert blamed(repo.staged(expect=1)) == [(CYCLOMATIC, "rest", "new")]


def ladder(name, rungs, first=0, ending="return x"):
    return (
        f"def {name}(x):\n"
        + "".join(f"    if x == {first + n}:\n        x += {n}\n" for n in range(rungs))
        + f"    {ending}\n"
    )


@pytest.mark.parametrize(
    "part", [ladder("rest", 18, first=500), branchy("rest", 19)], ids=["edited", "rewritten"]
)
def test_a_part_that_was_changed_on_its_way_out_is_old(repo, part):
    repo.write("a.py", ladder("whole", 39))
    repo.commit()
    repo.write("a.py", ladder("whole", 21, ending="return rest(x)") + part)
    assert [item["state"] for item in findings(repo.staged(), CYCLOMATIC)] == ["old", "old"]


def test_new_parts_cannot_add_up_to_more_than_was_taken_out(repo):
    repo.write("a.py", ladder("whole", 39))
    repo.commit()
    repo.write("a.py", ladder("whole", 14, ending="return bad(x), other(x)") + BAD + OTHER)
    assert blamed(repo.staged()) == [(CYCLOMATIC, "other", "new")]


def test_a_body_that_moves_behind_a_wrapper_keeps_its_history(repo):
    repo.write("a.py", BAD)
    repo.commit()
    repo.write("a.py", "def bad(x):\n    inner(x)\n" + branchy("inner", 21))
    (finding,) = repo.staged()["findings"]
    assert (finding["state"], finding["previous"], finding["severity"]) == ("worse", 20, "warning")


def test_a_new_function_does_not_inherit_from_one_that_only_had_its_name(repo):
    repo.write("a.py", BAD)
    repo.commit()
    repo.write("a.py", BAD.replace("bad", "renamed") + OTHER.replace("other", "bad"))
    assert blamed(repo.staged(expect=1)) == [(CYCLOMATIC, "bad", "new")]


def test_a_function_whose_every_line_changes_is_known_by_its_name(repo):
    repo.write("a.py", "def f(" + ",\n".join(f"p{n}: Optional[str]" for n in range(8)) + "): run()\n")
    repo.commit()
    repo.write("a.py", "def f(" + ",\n".join(f"p{n}: str | None" for n in range(8)) + "): go()\n")
    assert [item["state"] for item in repo.staged()["findings"]] == ["old"]


def test_a_second_copy_of_a_bad_function_is_new(repo):
    repo.write("m.py", BAD)
    repo.commit()
    repo.write("a.py", BAD)
    states = {item["path"]: item["state"] for item in findings(repo.staged(expect=1), CYCLOMATIC)}
    assert states == {"a.py": "new", "m.py": "old"}


def c_body(count, tag):
    return "{\n" + "".join(f"  if (x.{tag}{n}) x.run{tag}{n}();\n" for n in range(count - 1)) + "}"


@pytest.mark.parametrize(
    "name, layout",
    [("a.cpp", ("void f(A x) %s\n", "void f(B x) %s\n")), ("a.js", ("on(x => %s);\n", "on(x => %s);\n"))],
    ids=["overloads", "anonymous"],
)
def test_functions_of_one_name_are_told_apart(repo, name, layout):
    repo.write(name, layout[0] % c_body(24, "a") + layout[1] % c_body(17, "b"))
    repo.commit()
    repo.write(name, layout[1] % c_body(21, "b") + layout[0] % c_body(22, "a"))
    found = findings(repo.staged(), CYCLOMATIC)
    assert [(item["previous"], item["value"], item["state"]) for item in found] == [
        (17, 21, "worse"),
        (24, 22, "old"),
    ]


def test_a_long_file_stays_old_when_renamed_or_split(repo):
    repo.configure(rules={"file-length": {"max": 20}})
    first, second = plain("f", 30, "a"), plain("g", 30, "b")
    repo.write("a.py", first + second)
    repo.commit()
    (repo.path / "a.py").unlink()
    repo.write("b.py", first)
    repo.write("c.py", second)
    assert [item["state"] for item in findings(repo.staged(), "file-length")] == ["old", "old"]


def test_a_todo_stays_old_when_it_moves(repo):
    repo.write("a.py", "def f():\n    # TODO: first\n    pass\n")
    repo.commit()
    replace_tree(repo, {"b.py": "def g():\n    # TODO: second\n    # TODO: first\n    pass\n"})
    report = repo.staged("--set", "todo-comment=note")
    assert [item["state"] for item in findings(report, "todo-comment")] == ["new", "old"]


@pytest.fixture
def original(repo):
    repo.write("m.py", plain("original", 40))
    repo.commit()
    return repo


@pytest.mark.parametrize("name", ["a.py", "z.py"])
def test_an_added_copy_fails_and_shows_the_original(original, name):
    original.write(name, plain("copy", 40, variable="sum"))
    report = original.staged(expect=1)
    (finding,) = findings(report, DUPLICATE)
    assert (finding["path"], finding["state"]) == (name, "new")
    assert "copy of m.py:1-40" in finding["message"]
    assert report["gates"][1]["status"] == "failed" and report["gates"][1]["value"] == 100


def test_a_small_copy_is_within_the_grace(original):
    original.write("a.py", plain("copy", 20))
    assert blamed(original.staged()) == [(DUPLICATE, "copy", "new")]


def test_moved_code_is_not_a_clone(original):
    replace_tree(original, {"m.py": "x = 1\n", "a.py": plain("original", 40)})
    report = original.staged()
    assert report["clones"] == [] and report["change"]["summary"]["code_lines"] == 1


@pytest.fixture
def twins(original):
    original.write("n.py", plain("twin", 40))
    original.commit()
    return original


def test_moving_an_old_clone_adds_nothing(twins):
    twins.git("mv", "n.py", "a.py")
    assert [item["state"] for item in findings(twins.staged(), DUPLICATE)] == ["old"]


def test_the_same_fix_in_both_copies_adds_nothing(twins):
    for name, function in (("m.py", "original"), ("n.py", "twin")):
        twins.write(name, plain(function, 40).replace("* 20\n", "* 20\n    check(item)\n"))
    report = twins.staged()
    assert blamed(report) == [] and report["gates"][1]["value"] == 0


def test_a_third_copy_is_new(twins):
    twins.write("o.py", plain("third", 40))
    assert blamed(twins.staged(expect=1)) == [(DUPLICATE, "third", "new")]


def test_removing_a_copy_resolves_it(twins):
    twins.git("rm", "-q", "n.py")
    assert [item["rule"] for item in twins.staged()["resolved"]] == [DUPLICATE]


def test_wrapping_and_splitting_strings_adds_no_length(repo):
    def source(call):
        return "def long(log):\n" + "".join(call.format(n) for n in range(110))

    repo.write("a.py", source("    log.write{}(f'first part, second part')\n"))
    repo.commit()
    repo.write("a.py", source("    log.write{}(\n        f'first part, '\n        f'second part',\n    )\n"))
    assert blamed(repo.staged()) == []
    repo.write("a.py", source("    log.write{}(f'first part, second part')\n") + "    log.close()\n")
    report = repo.staged("--set", "function-length.min_growth=1")
    assert blamed(report) == [("function-length", "long", "worse")]


def test_a_todo_that_is_wrapped_anew_stays_old(repo):
    repo.write("a.py", "# TODO: read the settings only once, and keep them\nx = 1\n")
    repo.commit()
    repo.write("a.py", "# TODO: read the settings only\n# once, and keep them\nx = 1\n")
    assert blamed(repo.staged()) == []
