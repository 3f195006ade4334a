"""The real pre-commit, husky and lefthook, and Git's own hooks, check what is committed or pushed."""

import json
import os
import re
import shutil
import subprocess

import pytest
from harness import ASSAY, ROOT, branchy

BAD = branchy("bad", 20, first=100)
MANAGERS = ROOT / "tests" / "hooks"


@pytest.fixture
def team(repo):
    repo.env["PATH"] = os.path.dirname(ASSAY) + os.pathsep + repo.env["PATH"]
    repo.write("a.py", "x = 1\n")
    repo.commit()
    return repo


@pytest.fixture
def framework(team):
    if not shutil.which("pre-commit"):
        pytest.skip("pre-commit is not installed")
    shutil.copytree(ROOT / "integrations", team.path / "../hooks/integrations")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", team.path / "../hooks")
    for command in ["init", "-q"], ["add", "."], ["commit", "-qm", "x"]:
        team.git(*command, cwd="../hooks")
    source = {"repo": str(team.path.parent / "hooks"), "rev": team.git("rev-parse", "HEAD", cwd="../hooks")}
    hook = {"id": "assay-installed", "args": ["--config", "rules.json"]}
    team.write_all(
        {".pre-commit-config.yaml": json.dumps({"repos": [{**source, "hooks": [hook]}]}), "rules.json": "{}"}
    )
    team.commit()
    return team


def test_the_framework_checks_the_files_that_it_is_asked_to(framework):
    framework.write("old code.py", BAD)
    framework.commit()
    assert "old code.py:1" in framework.execute("pre-commit", "run", "--all-files", expect=1).stdout
    framework.execute("pre-commit", "run", "--files", "old code.py", expect=1)
    framework.execute("pre-commit", "run", "--files", "a.py")
    framework.write("old code.py", BAD + "x = 2\n")
    framework.git("add", "-A")
    framework.execute("pre-commit", "run")


def test_the_framework_checks_the_branch_that_is_pushed_and_no_checkout(framework):
    framework.git("clone", "-q", "--bare", ".", "../remote")
    framework.git("remote", "add", "origin", "../remote")
    framework.git("fetch", "-q")
    framework.git("switch", "-qc", "topic")
    framework.write("b.py", BAD)
    framework.commit()
    framework.execute("pre-commit", "install", "-t", "pre-push", "-t", "post-checkout")
    for branch in "main", "topic", "main":
        framework.git("switch", "-q", branch)
    assert "b.py:1" in framework.execute("git", "push", "origin", "topic", expect=1).stdout


def manager(name):
    subprocess.run([ROOT / "ci" / "fetch-packages", MANAGERS], check=True)
    return MANAGERS / "node_modules" / ".bin" / name


def advised_command(team, name):
    refusal = team.refusal("hook", "install")
    assert name in refusal
    return re.search(r"assay check[^`]*", refusal)[0]


def assert_commits_are_checked(team):
    team.commit()
    team.write("b.py", BAD)
    team.git("add", "-A")
    result = team.execute("git", "commit", "-m", "x", expect=1)
    assert "b.py:1" in result.stdout + result.stderr


def test_the_advice_for_husky_lasts(team):
    team.execute(manager("husky"))
    team.write(".husky/pre-commit", advised_command(team, "husky") + "\n")
    team.execute(manager("husky"))
    assert_commits_are_checked(team)


def test_the_advice_for_lefthook_lasts(team):
    team.write("lefthook.yml", "{}")
    team.write(
        "lefthook.yml",
        json.dumps({"pre-commit": {"commands": {"assay": {"run": advised_command(team, "lefthook")}}}}),
    )
    team.execute(manager("lefthook"), "install")
    team.env["LEFTHOOK_BIN"] = str(manager("lefthook"))
    assert_commits_are_checked(team)


def test_a_tracked_hook_is_left_alone(team):
    team.write(".githooks/pre-commit", "#!/bin/sh\n")
    team.commit()
    team.git("config", "core.hooksPath", ".githooks")
    advised_command(team, "tracked")
    assert team.git("status", "--porcelain") == ""


def test_the_hooks_path_of_one_work_tree(team):
    team.git("config", "extensions.worktreeConfig", "true")
    team.git("config", "--worktree", "core.hooksPath", "../own-hooks")
    team.run("hook", "install")
    assert_commits_are_checked(team)


@pytest.mark.parametrize("added, code", [(1, 0), (3, 1)])
def test_a_clean_merge_answers_for_what_neither_side_had(team, added, code):
    def version(above, below):
        lines = branchy("f", 11).rstrip().split("\n")
        extra = [f"    if x.{name}: x.run()" for name in "abcdef"]
        return "\n".join([lines[0], *extra[:above], *lines[1:], *extra[3:][:below], ""])

    team.configure(rules={"cyclomatic-complexity": {"lenient": False}})
    team.write("b.py", version(0, 0))
    team.commit()
    team.git("switch", "-qc", "topic")
    team.write_all({"b.py": version(added, 0), "theirs.py": BAD})
    team.commit()
    team.git("switch", "-q", "main")
    team.write("b.py", version(0, added))
    team.commit()
    team.run("hook", "install")
    team.git("merge", "--no-edit", "topic", expect=code)
