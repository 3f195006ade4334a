"""Credentials are found in every text file, and shown nowhere. All here are made at random."""

import random
import stat
import string

import pytest
from harness import blamed, findings
from repair import needs_sandbox, verify

pytestmark = pytest.mark.usefixtures("fragments")


def made_up(size, seed=1, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(seed).choices(letters, k=size))


KEY = made_up(32)
TOKEN = "ghp" + "_" + made_up(36)


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.py", f'client = connect("{TOKEN}")'),
        ("a.py", f'API_KEY: str = "{KEY}"'),
        ("a.go", f'package a\nvar id = "AKIA{made_up(16, letters=string.ascii_uppercase + "234567")}"'),
        ("a.js", f'const db = "postgres://app:{made_up(12)}@db.internal/app";'),
        ("a.php", f"<?php $a = ['client_secret' => '{KEY}'];"),
        (".env", f"export DB_PASSWORD={KEY}"),
        ("deploy.yml", f"auth:\n  token: {KEY}"),
        ("settings.json", f'{{"secretKey": "{made_up(40, letters="0123456789abcdef")}"}}'),
        ("Cart.vue", f'<script>const a = "{TOKEN}"</script>'),
        ("Dockerfile", f"ENV GH {TOKEN}"),
        ("made.py", f'# @generated\na = "{TOKEN}"'),
        ("vendor/lib/a.py", f'a = "{TOKEN}"'),
    ],
)
def test_a_secret_stops_the_change(repo, name, text):
    repo.write(name, text + "\n")
    assert blamed(repo.staged(expect=1)) == [("secret", name, "new")]
    repo.commit()
    repo.write(name, text + "\n\n")
    assert blamed(repo.staged()) == []


@pytest.mark.parametrize(
    "line",
    [
        "password: ${DB_PASSWORD}",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "url: postgres://user:password@localhost/db",
        "api_key: your-api-key-goes-here-123",
        "secret: Ed25519PrivateKeyParameters",
        f"sha256: {KEY}",
        f"PublicKeyToken={made_up(16, letters='0123456789abcdef')}",
        f"next_page_token: {KEY}",
        "token: ghp" + "_" + "x" * 36,
    ],
)
def test_what_only_looks_like_one_passes(repo, line):
    repo.write("a.yml", line + "\n")
    assert repo.staged()["findings"] == []


def test_a_conflict_in_any_text_file(repo):
    repo.write("a.yml", "\n".join(["<" * 7 + " HEAD", "a: 1", "=" * 7, "a: 2", ">" * 7 + " topic", ""]))
    assert blamed(repo.staged(expect=1)) == [("merge-conflict", "a.yml", "new")]


def test_in_a_test_it_is_a_warning(project):
    project.write("tests/test_a.py", f'a = "{TOKEN}"\n')
    assert [finding["severity"] for finding in project.report("check")["findings"]] == ["warning"]
    project.run("check", "--set", "secret.include_tests=true", expect=1)


def test_a_comment_accepts_one_in_a_text_file(repo):
    repo.write(
        "a.yml", f"# assay-ignore secret: a public search key\napi_key: {KEY}\ntoken: {made_up(32, 2)}\n"
    )
    report = repo.staged(expect=1)
    assert [finding["state"] for finding in findings(report, "secret")] == ["suppressed", "new"]


def test_an_accepted_secret_excuses_no_other(repo):
    repo.write_all({"a.py": "x = 1\n", ".env.ci": f"TOKEN={KEY}\n"})
    repo.run("baseline")
    repo.commit()
    repo.run("check")
    repo.write(".env.ci", f"TOKEN={made_up(32, 2)}\n")
    repo.run("check", expect=1)
    repo.staged(expect=1)


def test_nothing_shows_or_keeps_its_text(project):
    project.write("a.py", f'def load():\n    return eval("{TOKEN}" + load)  # TODO: rotate {TOKEN}\n')
    project.configure(rules={"secret": "off"})
    commands = [["analyze"], ["dashboard", "--format", "json"], ["search", "load"], ["explain", "a.py:1"]]
    assert not any(TOKEN[4:] in project.run(*command).stdout for command in commands)
    kept = [path for path in (project.home / ".cache").rglob("*") if path.is_file()]
    assert kept and not any(TOKEN[4:].lower().encode() in path.read_bytes().lower() for path in kept)
    assert {stat.S_IMODE(path.stat().st_mode) for path in kept} == {0o600}


@needs_sandbox
@pytest.mark.parametrize("folder", [".", "../linked"])
def test_tests_see_no_credential_of_the_checkout(repo, folder):
    script = (
        "git config remote.origin.url | grep -x https://git.invalid/a && "
        f'! cat "$(git rev-parse --git-common-dir)/config" .env | grep {KEY[:9]}'
    )
    repo.write_all({".gitignore": ".env\n", "a.py": "x = 1\n"})
    repo.commit()
    repo.git("worktree", "add", "-q", "../linked")
    repo.git("remote", "add", "origin", f"https://ci:{KEY}@git.invalid/a")
    repo.git("config", "http.https://git.invalid/.extraheader", f"AUTHORIZATION: basic {KEY}")
    repo.write_all({f"{folder}/.env": f"TOKEN={KEY}\n", f"{folder}/a.txt": "2\n"})
    verify(repo, "preserved", "--", "sh", "-c", script, cwd=folder)
    verify(repo, "preserved", "--mount", ".env", "--", "test", "-s", ".env", cwd=folder)
