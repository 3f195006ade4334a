"""`assay history`: every point is what a review of that commit gives."""

import csv
import io
import json
import random
import shutil

import pytest
from harness import Project, branchy, plain

DAY = 24 * 60 * 60
START = 1_600_000_000  # 2020-09-13


def import_commits(repo, commits):
    """Commits of (day, {path: text or None}), made quickly and checked out."""
    stream = []
    for number, (day, files) in enumerate(commits):
        committer = f"test <test@example.invalid> {START + day * DAY} +0000"
        stream.append(f"commit refs/heads/main\ncommitter {committer}\n")
        stream.append(f"data <<END\nstep {number}\nEND\n")
        for path, text in files.items():
            stream.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n" if text else f"D {path}\n")
    repo.git("fast-import", "--quiet", input="".join(stream))
    repo.git("reset", "-q", "--hard")
    return repo


def growing(repo, count, days_apart=1):
    return import_commits(repo, [(n * days_apart, {"a.py": "x = 1\n" * (n + 1)}) for n in range(count)])


def column(history, metric):
    return [point["summary"][metric] for point in history["points"]]


def random_source(rng):
    modules = ["a", "b", "lib.c", "lib.d", "os"]
    imports = "".join(f"import {rng.choice(modules)}\n" for _ in range(rng.randrange(3)))
    pieces = [
        branchy(f"branchy{rng.randrange(9)}", rng.randrange(12, 22), rng.randrange(4)),
        plain(f"plain{rng.randrange(9)}", rng.randrange(14, 20), rng.choice("ab")),
        "def _helper():\n    return 1\n",
        "value = _helper()\n",
        "# assay-ignore-file duplicate-code: on purpose\n",
        "# @generated\n",
    ]
    return imports + "".join(piece for piece in pieces[:4] * 2 + pieces[4:] if rng.random() < 0.3) + "x = 1\n"


def edit_at_random(repo, rng):
    # "lib.py", "lib/" and "lib-x" test the order of Git's trees; "tool" is a file or a folder.
    name = rng.choice("a.py b.py lib.py lib/c.py lib/d.py lib-x/e.py tests/t.py vendor/v.py".split())
    action = rng.choice(["write"] * 6 + ["delete", "move", "link", "attributes", "tool"])
    path, tool = repo.path / name, repo.path / "tool"
    if action == "attributes":
        attribute = rng.choice(["linguist-generated", "-linguist-generated", "-linguist-vendored"])
        folder, pattern = rng.choice(["", "lib/"]), rng.choice(["c.py", "*.py", "v.py"])
        repo.write(f"{folder}.gitattributes", f"{pattern} {attribute}\n")
    elif action == "tool" and tool.is_dir():
        shutil.rmtree(tool)
        repo.write("tool", "#!/usr/bin/env python3\n" + random_source(rng))
    elif action == "tool":
        tool.unlink(missing_ok=True)
        repo.write("tool/f.py", random_source(rng))
    elif action == "move" and path.exists():
        path.rename(repo.path / "moved.py")
    else:
        path.unlink(missing_ok=True)
        if action == "write":
            repo.write(name, random_source(rng))
        elif action == "link" and path.parent.exists():
            path.symlink_to("elsewhere.py")


@pytest.mark.parametrize(
    "seed, object_format, paths", [(1, "sha1", []), (2, "sha256", []), (3, "sha1", ["lib"])]
)
def test_each_point_equals_a_review_of_its_commit(project, seed, object_format, paths):
    repo, rng, expected = project.init(f"--object-format={object_format}"), random.Random(seed), []
    repo.write_all({"lib/keep.py": "x = 1\n", "lib/.keep": ""})
    query = '((call function: (identifier) @match) (#eq? @match "_helper"))'
    repo.configure(queries=[{"id": "no-helper", "language": "python", "message": "avoid it", "query": query}])
    for _ in range(25):
        for _ in range(rng.randrange(1, 5)):
            edit_at_random(repo, rng)
        commit = repo.commit()
        result = repo.run("analyze", *paths, "--no-cache", "--format", "json", expect=(0, 2))
        if result.returncode == 0:
            expected.append((commit, json.loads(result.stdout)["summary"]))
    assert len({summary["score"] for _, summary in expected}) > 4
    assert any(summary["architecture_score"] < 100 for _, summary in expected)
    for options in (["--jobs", "3"], ["--jobs", "1"], ["--no-cache"]):
        points = repo.report("history", *paths, *options)["points"]
        assert [(point["commit"], point["summary"]) for point in points] == expected


def test_the_past_is_judged_by_todays_rules_and_nothing_is_checked_out(repo):
    import_commits(repo, [(0, {"a.py": branchy("f", 12)}), (1, {"a.py": branchy("f", 8)})])
    assert column(repo.report("history"), "total_errors") == [0, 0]
    repo.configure(rules={"cyclomatic-complexity": {"max": 10}})
    (repo.path / "a.py").unlink()
    assert column(repo.report("history"), "total_errors") == [1, 0]
    assert sorted(path.name for path in repo.path.iterdir()) == [".git", "assay.json"]


def test_a_long_period_is_sampled_evenly(repo):
    history = growing(repo, 298).report("history")
    assert (history["commits"], history["note"]) == (298, None)
    assert column(history, "code_lines") == list(range(1, 299, 3))
    assert [point["age"] for point in history["points"]] == list(range(297, -1, -3))
    assert "298 commits, 100 of them shown" in repo.run("history").stdout
    assert column(repo.report("history", "--commits", "120"), "code_lines") == list(range(179, 299))


@pytest.mark.parametrize("days_apart, commits", [(2, 183), (10, 100)])
def test_the_usual_period_is_a_year_or_a_hundred_commits(repo, days_apart, commits):
    assert growing(repo, 200, days_apart).report("history")["commits"] == commits


def test_a_period_from_a_date(repo):
    growing(repo, 10)
    assert column(repo.report("history", "--from", "2020-09-20"), "code_lines") == [8, 9, 10]
    assert column(repo.report("history", "--from", "2020-09-20T13:00:00Z"), "code_lines") == [9, 10]
    assert repo.report("history", "--from", "500 years ago")["commits"] == 10
    assert "only one commit" in repo.report("history", "--from", "1 week ago")["note"]
    for date in ("2020-02-30", "20-09-20", "2020-09-20x", "soon", "3 ages ago"):
        assert "--from takes a date such as" in repo.refusal("history", "--from", date)
    assert "Choose one" in repo.refusal("history", "--from", "2020-09-20", "--commits", "2")
    assert "whole number" in repo.refusal("history", "--commits", "0")


def test_only_first_parents_are_followed_and_a_merge_is_its_branchs_work(repo):
    import_commits(repo, [(0, {"a.py": branchy("f", 3)}), (1, {"a.py": branchy("f", 4)})])
    repo.git("switch", "-qc", "side")
    for size in (5, 6):
        repo.write("a.py", branchy("f", size))
        repo.git("commit", "-qam", "on the side", "--author", "other <other@example.invalid>")
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "merge", "side")
    repo.write("a.py", branchy("f", 7))
    history = repo.report("history")
    assert [point["subject"] for point in history["points"]] == ["step 0", "step 1", "merge"]
    assert [(spot["commits"], spot["authors"]) for spot in history["hotspots"]] == [(2, 2)]


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_a_shallow_clone_says_where_it_ends(project, object_format):
    origin = growing(project.init(f"--object-format={object_format}"), 6)
    copy = Project(origin.path.parent / "clone", origin.home)
    copy.git("clone", "-q", "--depth=3", f"file://{origin.path}", ".")
    history, end = copy.report("history"), origin.git("rev-parse", "HEAD~2")
    assert (column(history, "code_lines"), history["shallow_end"]) == ([4, 5, 6], end)
    for output in (copy.run("history").stdout, copy.run("history", "--format", "csv").stderr):
        assert f"ends at {end[:10]}" in output and "git fetch --unshallow" in output
    assert copy.report("history", "--commits", "3")["shallow_end"] is None


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_what_it_lacks_or_says_that_it_cannot(repo, kind):
    growing(repo, 4).git("config", "uploadpack.allowFilter", "true")
    copy = Project(repo.path.parent / "clone", repo.home)
    copy.git("clone", "-q", f"--filter={kind}", f"file://{repo.path}", ".")
    assert column(copy.report("history", "--commits", "2"), "code_lines") == [3, 4]
    repo.path.rename(repo.path.with_name("offline"))
    assert "git fetch --refetch" in copy.refusal("history")


def test_a_partial_clone_fetches_its_sources_in_one_request_and_nothing_else(repo):
    import_commits(repo, [(n, {"a.py": f"x = {n}\n", "picture.png": f"version {n}"}) for n in range(9)])
    repo.git("config", "uploadpack.allowFilter", "true")
    copy = Project(repo.path.parent / "clone", repo.home)
    copy.git("clone", "-q", "--filter=blob:none", f"file://{repo.path}", ".")
    packs = len(list(copy.path.glob(".git/objects/pack/*.pack")))
    assert len(copy.report("history")["points"]) == 9
    assert len(list(copy.path.glob(".git/objects/pack/*.pack"))) == packs + 1
    assert copy.git("rev-list", "--objects", "--missing=print", "HEAD").count("?") == 8


def test_without_history(project):
    project.write("a.py", "x = 1\n")
    assert "not a Git work tree" in project.refusal("history")
    assert "nothing is committed yet" in project.init().refusal("history")
    project.git("commit", "-q", "--allow-empty", "-m", "start")
    assert "No commit of the period holds a source file" in project.refusal("history")
    project.commit()
    history = project.report("history")
    assert column(history, "files") == [1]
    assert history["note"] == "Left out: 1 commit with no source file to review."


def test_only_the_named_files_are_read(repo):
    import_commits(repo, [(0, {"a.py": plain("f")}), (1, {"b.py": plain("g")})])
    assert column(repo.report("history"), "duplicated_lines") == [0, 32]
    assert column(repo.report("history", "a.py"), "duplicated_lines") == [0, 0]


def test_what_a_commit_says_stays_text(repo):
    subject = '=cmd|"x", </script>\x1b[31m'
    repo.write("a.py", "x = 1\n")
    repo.git("add", "-A")
    repo.git("commit", "-qm", subject + "\n\nbody", "--author", "@é\x1b <a@example.invalid>")
    [point] = repo.report("history")["points"]
    assert (point["subject"], point["author"][:2]) == (subject, "@é")
    assert "\x1b" not in repo.run("history").stdout
    [row] = csv.DictReader(io.StringIO(repo.run("history", "--format", "csv").stdout))
    assert (row.pop("subject"), row.pop("author")[:3]) == ("'" + subject.replace("\x1b", "\\x1b"), "'@é")
    expected = {"commit": point["commit"], "date": point["date"], **point["summary"]}
    assert row == {name: "" if value is None else str(value) for name, value in expected.items()}


@pytest.mark.parametrize("tree", [b"100644 a.py", b"100644 a.py\0short", b"nonsense\0" + b"x" * 20])
def test_a_damaged_tree_is_refused(repo, tree):
    repo.write(".git/tree", tree)
    tree_id = repo.git("hash-object", "-t", "tree", "--literally", "-w", ".git/tree")
    repo.write(".git/refs/heads/main", repo.git("commit-tree", tree_id, "-m", "broken") + "\n")
    assert "git fsck" in repo.refusal("history")


def hotspots(repo):
    return [(spot["path"], spot["commits"]) for spot in repo.report("history")["hotspots"]]


def test_a_hotspot_is_complex_and_lately_edited(repo):
    sizes = {"calm.py": 30, "busy.py": 11, "earlier.py": 11, "flat.py": 1, "tests/t.py": 30}

    def edit(day, *names):
        return day, {name: branchy("f", sizes[name]) + f"    return {day}\n" for name in names}

    latest = edit(181, "busy.py", "flat.py", "tests/t.py")
    import_commits(repo, [edit(0, *sizes), edit(1, "earlier.py"), latest])
    spots = repo.report("history")["hotspots"]
    assert [(spot["path"], spot["complexity"], spot["heat"]) for spot in spots] == [
        ("busy.py", 10, 100),
        ("earlier.py", 10, 50),
    ]


def test_hotspots_follow_renames(repo):
    def text(first, mark):
        return branchy("f", 12, first) + f"x = {mark}\n"

    commits = [
        {"a.py": text(0, 0), "b.py": text(100, 0), "gone.py": text(200, 0)},
        {"a.py": text(0, 1), "b.py": text(100, 1), "gone.py": text(200, 1)},
        {"a.py": text(0, 2)},
        {"a.py": None, "same/a.py": text(0, 2)},
        {"a.py": text(300, 0)},  # a stranger takes the old name
        {
            "b.py": None,
            "edited.py": text(100, 2).replace("\n", "\r\n"),
            "gone.py": None,
            "unrelated.py": text(400, 0),
        },
        {"same/a.py": None, "last.py": text(0, 3)},
    ]
    import_commits(repo, list(enumerate(commits)))
    assert sorted(hotspots(repo)) == [("a.py", 1), ("edited.py", 2), ("last.py", 3), ("unrelated.py", 1)]


def test_what_to_fix_first(repo):
    files = {
        "calm.py": branchy("calm", 34),
        "busy.py": branchy("busy", 30, 100),
        "hidden.py": "# assay-ignore-file: known\n" + branchy("hidden", 60, 200),
        "small.py": "import os\nimport sys\n",
    }
    import_commits(repo, [(0, files)])
    fixes = repo.report("history")["fix_first"]
    assert [fix["action"] for fix in fixes] == ["Simplify calm", "Simplify busy"]
    repo.write("busy.py", files["busy.py"] + "x = 1\n")
    repo.commit()
    history = repo.report("history")
    assert history["fix_first"][0] == {
        "action": "Simplify busy",
        "reason": "It has cyclomatic complexity 30 (limit 15) and cognitive complexity 29 (limit 25). "
        "Its file was edited in 1 recent commit.",
        "advice": "Move one group of its branches into a function, or turn a chain of them into a table.",
        "rule": "cyclomatic-complexity",
        "path": "busy.py",
        "line": 1,
        "minutes": 25 + 14,
        "priority": 100,
    }
    assert [(fix["action"], fix["minutes"]) for fix in history["quick_wins"]] == [
        ("Delete unused imports in small.py", 2)
    ]
    total = sum(fix["minutes"] for fix in history["fix_first"] + history["quick_wins"])
    assert total == history["points"][-1]["summary"]["debt_minutes"]
    assert "1. Simplify busy (39 min)  busy.py:1" in repo.run("history").stdout


def test_files_that_change_together(repo):
    def edits(number, *names):
        return {name: ("import d\n" if name == "c.py" else "") + f"x = {number}\n" for name in names}

    commits = [edits(0, "a.py", "b.py", "c.py", "d.py", "e.py")]
    commits += [edits(n, "a.py", "b.py") for n in range(1, 7)] + [edits(n, "a.py", "e.py") for n in (7, 8)]
    commits += [edits(n, "c.py", "d.py") for n in range(1, 10)]
    import_commits(repo, [(0, files) for files in commits])
    assert repo.report("history")["coupled"] == [
        {"paths": ["a.py", "b.py"], "commits": 6, "share": 0.75, "imported": False},
        {"paths": ["c.py", "d.py"], "commits": 9, "share": 1, "imported": True},
    ]
