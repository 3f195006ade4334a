"""Real commits through the hook."""

import shutil

import pytest
from harness import ASSAY, ROOT, Project, branchy

GOOD, BAD = branchy("good", 3), branchy("bad", 16, first=100)


@pytest.fixture
def hooked(repo):
    repo.write("src/old.py", branchy("old", 17))
    repo.write("src/a.py", GOOD)
    repo.write("src/b.py", GOOD)
    repo.commit()
    repo.run("hook", "install")
    return repo


def commit(repo, *arguments, passes, **options):
    """Git sends a hook's output to standard error."""
    output = repo.execute("git", "commit", "-qm", "x", *arguments, expect=int(not passes), **options).stderr
    assert ("PASSED" if passes else "FAILED") in output
    return output


def script(repo, path, body):
    repo.write(path, "#!/bin/sh\n" + body).chmod(0o755)


def test_a_first_commit(repo):
    repo.run("hook", "install")
    repo.write("a.py", BAD)
    repo.git("add", "-A")
    assert "--no-verify" in commit(repo, passes=False)
    repo.write("a.py", GOOD)
    commit(repo, "-a", passes=True)


def test_commit_all(hooked):
    hooked.write("src/a.py", BAD)
    commit(hooked, "-a", passes=False)


@pytest.mark.parametrize("folder, prefix", [(".", "src/"), ("src", "")])
def test_commit_with_a_path(hooked, folder, prefix):
    hooked.write("src/a.py", BAD)
    hooked.git("add", "-A")
    hooked.write("src/b.py", GOOD + "x = 1\n")
    commit(hooked, prefix + "b.py", passes=True, cwd=folder)
    assert "src/a.py:1:5" in commit(hooked, prefix + "a.py", passes=False, cwd=folder)


@pytest.mark.parametrize("staged, unstaged", [(GOOD + "x = 1\n", BAD), (BAD, GOOD)])
def test_a_partly_staged_file(hooked, staged, unstaged):
    hooked.write("src/a.py", staged)
    hooked.git("add", "-A")
    hooked.write("src/a.py", unstaged)
    commit(hooked, passes=unstaged == BAD)


def test_amend(hooked):
    commit(hooked, "--amend", passes=True)
    hooked.write("src/a.py", BAD)
    commit(hooked, "--amend", "-a", passes=False)


def test_a_merge(hooked):
    hooked.git("switch", "-qc", "topic")
    hooked.write("src/a.py", BAD)
    hooked.commit()
    hooked.git("switch", "-q", "main")
    hooked.git("merge", "-q", "--no-ff", "--no-commit", "topic")
    commit(hooked, passes=True)


def test_deletions_only(hooked):
    hooked.git("rm", "-qr", "src")
    assert "resolved" in commit(hooked, passes=True)


def test_a_submodule(hooked):
    library = Project(hooked.path.parent / "library", hooked.home).init()
    library.write("bad.py", BAD)
    library.commit()
    hooked.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "library")
    commit(hooked, passes=True)
    hooked.run("hook", "install", cwd="library")
    hooked.write("library/bad.py", branchy("bad", 42, first=100))
    assert "16 → 42" in commit(hooked, "-a", passes=False, cwd="library")


def test_work_trees_share_the_hook(repo):
    repo.write("a.py", GOOD)
    repo.commit()
    repo.git("worktree", "add", "-q", "../linked")
    linked = Project(repo.path.parent / "linked", repo.home)
    linked.run("hook", "install")
    for tree in (linked, repo):
        tree.write("a.py", BAD)
        commit(tree, "-a", passes=False)


def test_hooks_path(repo):
    repo.git("config", "core.hooksPath", "tools/hooks")
    repo.write("src/a.py", BAD)
    repo.run("hook", "install", cwd="src")
    assert (repo.path / "tools/hooks/pre-commit").exists()
    repo.git("add", "-A")
    commit(repo, passes=False)


def test_an_earlier_hook_keeps_working_and_comes_back(repo):
    body = 'echo "earlier, as $(basename "$0")" >&2\n[ ! -e refuse ]\n'
    script(repo, ".git/hooks/pre-commit", body)
    for _ in range(2):
        repo.run("hook", "install")
    assert commit(repo, "--allow-empty", passes=True).count("earlier, as pre-commit\n") == 1
    repo.write("refuse", "")
    repo.git("commit", "-qm", "x", "--allow-empty", expect=1)
    for _ in range(2):
        repo.run("hook", "uninstall")
    assert (repo.path / ".git/hooks/pre-commit").read_text() == "#!/bin/sh\n" + body


def test_warn_only(hooked):
    hooked.run("hook", "install", "--warn-only")
    hooked.write("src/a.py", BAD)
    assert "FAILED" in hooked.execute("git", "commit", "-qam", "x").stderr


@pytest.mark.skipif(shutil.which("assay"), reason="assay is in PATH here")
def test_a_hook_without_assay_says_how_to_install_it(repo):
    program = shutil.copy(ASSAY, repo.home / "it's $(here)")
    repo.execute(program, "hook", "install")
    commit(repo, "--allow-empty", passes=True)
    program.unlink()
    assert "meson install" in repo.execute("git", "commit", "-qm", "x", "--allow-empty", expect=1).stderr


@pytest.mark.skipif(not shutil.which("pre-commit"), reason="pre-commit is not installed")
@pytest.mark.parametrize("hook", ["assay", "assay-installed"])
def test_the_pre_commit_framework(repo, hook):
    source = Project(repo.path.parent / "assay", repo.home).init()
    shutil.copytree(ROOT / "integrations", source.path / "integrations")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source.path)
    # test_launcher.py covers the launcher's build, which would take a minute here.
    script(source, "assay", f'exec "{ASSAY}" "$@"\n')
    config = f"repos: [{{repo: '{source.path}', rev: '{source.commit()}', hooks: [{{id: {hook}}}]}}]\n"
    if hook == "assay-installed":
        repo.env["PATH"] = f"{source.path}:{repo.env['PATH']}"
    repo.write(".pre-commit-config.yaml", config)
    repo.write("old.py", branchy("old", 17))
    repo.commit()
    repo.execute("pre-commit", "install")
    repo.write("a.py", BAD)
    repo.git("add", "-A")
    commit(repo, passes=False)
    repo.git("rm", "-qf", "a.py", "old.py")
    assert "resolved" in commit(repo, passes=True)


def test_a_hook_that_changes_folder(repo):
    repo.write("src/a.py", BAD)
    script(repo, ".git/hooks/pre-commit", f'cd src && "{ASSAY}" check --staged\n')
    repo.git("add", "-A")
    commit(repo, passes=False)
    assert "GIT_INDEX_FILE" in repo.refusal("check", "--staged", env={"GIT_INDEX_FILE": ".git/gone"})


def test_an_earlier_hook_that_starts_itself_again(repo):
    restart = '[ -n "$again" ] || { again=1 sh -e "$0"; exit; }\n'
    script(repo, ".git/hooks/pre-commit", restart + "[ ! -e refuse ]\necho earlier >&2\n")
    repo.run("hook", "install")
    output = commit(repo, "--allow-empty", passes=True)
    assert (output.count("earlier"), output.count("PASSED")) == (1, 1)
    repo.write("refuse", "")
    repo.git("commit", "-qm", "x", "--allow-empty", expect=1)


def test_an_earlier_hook_that_follows_its_link(repo):
    script(repo, "tools/hook", '"$(dirname "$(readlink -f "$0")")/lint"\n')
    script(repo, "tools/lint", "echo linted >&2\n")
    (repo.path / ".git/hooks/pre-commit").symlink_to("../../tools/hook")
    repo.run("hook", "install")
    assert "linted" in commit(repo, "--allow-empty", passes=True)


def test_an_earlier_hook_that_was_installed_again(repo):
    for _ in range(2):
        script(repo, ".git/hooks/pre-commit", "echo earlier >&2\n")
        repo.run("hook", "install")
    assert commit(repo, "--allow-empty", passes=True).count("earlier") == 1
    script(repo, ".git/hooks/pre-commit", "echo another >&2\n")
    assert "Merge them" in repo.refusal("hook", "install")


@pytest.mark.skipif(not shutil.which("pre-commit"), reason="pre-commit is not installed")
def test_beside_the_hook_of_the_pre_commit_framework(repo):
    hook = "{id: t, name: theirs, entry: 'true', language: system, always_run: true}"
    repo.write(".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{hook}]}}]\n")
    repo.git("add", "-A")
    repo.execute("pre-commit", "install")
    repo.run("hook", "install")
    repo.execute("pre-commit", "install")
    output = commit(repo, passes=True)
    assert (output.count("theirs"), output.count("PASSED")) == (1, 1)
    repo.run("hook", "uninstall")
    assert "PASSED" not in repo.execute("git", "commit", "-qm", "x", "--allow-empty").stderr
