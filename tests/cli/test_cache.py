"""Whatever happens to the cache, it changes the time taken and nothing else."""

import json
import os
import random
import resource
import signal
import sqlite3
import subprocess
import time

import pytest
from harness import ASSAY, blamed, branchy, plain


@pytest.fixture
def filled(repo):
    for n in range(60):
        repo.write(f"m{n}.py", branchy("f", 10 + n % 9, first=n * 30) + plain("g", 30, f"t{n % 40}_"))
    repo.commit()
    repo.expected = repo.analyze("--no-cache")
    repo.database = repo.path / ".git" / "assay" / "cache.sqlite"
    repo.bundle = repo.database.with_name("cache.bundle")
    assert not repo.database.exists()
    return repo


def rows(database):
    with sqlite3.connect(database) as connection:
        return connection.execute("SELECT count(*), total(length(data)) FROM entries").fetchone()


def start(repo):
    command = [ASSAY, "analyze", "--format", "json"]
    return subprocess.Popen(command, cwd=repo.path, env=repo.env, stdout=subprocess.PIPE)


def test_it_lives_in_the_git_folder_and_is_keyed_by_content(filled):
    assert filled.analyze() == filled.expected
    assert filled.git("status", "--porcelain") == ""
    before = rows(filled.database)
    filled.git("mv", "m1.py", "renamed.py")
    filled.analyze("--set", "cyclomatic-complexity.max=3")
    assert rows(filled.database) == before and before[0] >= 60


def test_a_warm_run_parses_nothing(filled):
    filled.analyze()
    with sqlite3.connect(filled.database) as connection:
        connection.execute("UPDATE entries SET stored = 1")
    assert filled.analyze() == filled.expected
    with sqlite3.connect(filled.database) as connection:
        assert connection.execute("SELECT max(stored) FROM entries").fetchone() == (1,)


def test_a_first_run_of_several_batches_stores_them_all(filled):
    for n in range(40):
        filled.write(f"large{n}.py", plain("h", 3000, f"u{n}_"))
    first = filled.analyze("--jobs", "4")
    with sqlite3.connect(filled.database) as connection:
        connection.execute("UPDATE entries SET stored = 1")
    assert rows(filled.database)[1] > 5_000_000
    assert filled.analyze() == first == filled.analyze("--no-cache")
    with sqlite3.connect(filled.database) as connection:
        assert connection.execute("SELECT max(stored) FROM entries").fetchone() == (1,)


def test_an_edit_that_keeps_size_and_time_is_seen(filled):
    filled.analyze()
    path = filled.path / "m8.py"
    status = path.stat()
    path.write_text(path.read_text().replace("    if x.k240:\n        x", "    #  x.k240:\n    #   x"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert filled.analyze() == filled.analyze("--no-cache") != filled.expected


def test_outside_git_it_is_in_the_users_cache_folder(project):
    project.write("a.py", "x = 1\n")
    project.run("check")
    project.run("check", "--cache-dir", project.home / "elsewhere")
    assert [path.name for path in project.path.iterdir()] == ["a.py"]
    assert rows(project.home / ".cache/assay/cache.sqlite") == rows(project.home / "elsewhere/cache.sqlite")


def test_runs_at_once(filled):
    for process in [start(filled) for _ in range(6)]:
        assert {**json.loads(process.communicate()[0]), "timing": None} == {**filled.expected, "timing": None}
    assert filled.analyze() == filled.expected


def test_kill_9_at_any_moment(filled):
    began = time.monotonic()
    filled.analyze()
    seconds = time.monotonic() - began
    for step in range(12):
        for path in filled.database.parent.iterdir():
            path.unlink()
        process = start(filled)
        time.sleep(seconds * step / 10)
        process.send_signal(signal.SIGKILL)
        process.communicate()
        assert filled.analyze() == filled.expected


@pytest.mark.parametrize("room", [0, 20000, 100000])
def test_a_disk_that_takes_no_more(filled, room):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert filled.analyze(preexec_fn=limit_files) == filled.expected
    assert filled.analyze() == filled.expected


def test_a_locked_cache(filled):
    filled.analyze()
    filled.write("new.py", "x = 1\n")
    with sqlite3.connect(filled.database, isolation_level=None) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        assert filled.analyze() == filled.analyze("--no-cache")


def test_a_cache_that_cannot_be_written(filled):
    assert filled.analyze("--cache-dir", "m1.py/below-a-file") == filled.expected
    filled.analyze()
    filled.database.chmod(0o444)
    filled.database.parent.chmod(0o555)
    filled.write("new.py", "x = 1\n")
    assert filled.analyze() == filled.analyze("--no-cache")


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_cache(filled, seed):
    filled.analyze()
    with sqlite3.connect(filled.database) as connection:
        whole = dict(connection.execute("SELECT key, data FROM entries"))
    connection.close()
    chance, data = random.Random(seed), bytearray(filled.database.read_bytes())
    for _ in range(4**seed):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    filled.database.write_bytes(data[: len(data) // 2] if seed == 1 else data)
    for _ in range(4):
        assert filled.analyze() == filled.expected
        # A bundle would serve in the database's place, and hide whether that was mended.
        filled.bundle.unlink(missing_ok=True)
    # By key, as assay reads it: damage may stay where no search leads, and a changed key can hide some rows.
    query = "SELECT data FROM entries WHERE key = ?"
    with sqlite3.connect(filled.database) as connection:
        assert sum(connection.execute(query, [key]).fetchone() == (whole[key],) for key in whole) > 40


def test_the_bundle_is_written_once_and_then_serves_alone(filled):
    filled.analyze()
    assert not filled.bundle.exists()
    filled.analyze()
    written = filled.bundle.stat().st_mtime_ns
    filled.database.unlink()
    assert filled.analyze() == filled.expected
    assert rows(filled.database)[0] < 5 and filled.bundle.stat().st_mtime_ns == written


def test_a_named_folder_gets_no_bundle(filled):
    for _ in range(2):
        filled.analyze("--cache-dir", filled.home / "artifact")
    assert os.listdir(filled.home / "artifact") == ["cache.sqlite"]


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_bundle(filled, seed):
    filled.analyze()
    filled.analyze()
    chance, data = random.Random(seed), bytearray(filled.bundle.read_bytes())
    for _ in range(6**seed):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    filled.bundle.write_bytes(data[: chance.randrange(len(data))] if seed < 2 else data)
    assert filled.analyze() == filled.analyze() == filled.expected


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("../../m1.py")])
def test_something_else_in_the_bundles_place(filled, make):
    filled.analyze()
    make(filled.bundle)
    assert filled.analyze() == filled.analyze() == filled.expected


def test_what_earlier_searches_left_changes_no_report(filled):
    chance, seen = random.Random(1), set()
    filled.enable("similar-code").commit()
    for step in range(12):
        target, source = (filled.path / f"m{n}.py" for n in chance.sample(range(60), 2))
        text = source.read_text()
        edited = text.replace(" * 1\n", " * 1\n    item.log()\n").replace("0 * ", "0 - ")
        versions = [text, edited, target.read_text() + edited, plain("h", 30, f"s{step}_")]
        target.write_text(chance.choice(versions))
        options = ["--set", f"duplicate-code.min_tokens={chance.choice([100, 100, 100, 50, 150])}"]
        report = filled.staged(*options, expect=(0, 1))
        assert report == filled.staged(*options, "--no-cache", expect=(0, 1))
        seen |= {finding["rule"] for finding in report["findings"] if finding["state"] == "new"}
        filled.commit()
    assert {"duplicate-code", "similar-code"} <= seen


def test_it_stays_within_its_size_limit(filled):
    for round_ in range(12):
        for n in range(20):
            filled.write(f"m{n}.py", plain("g", 60 if round_ % 2 else 200, f"r{round_}_{n}_"))
        filled.analyze(env={"ASSAY_CACHE_LIMIT_MB": "2"})
    assert 400_000 < rows(filled.database)[1] <= 2 * 1024 * 1024 - filled.bundle.stat().st_size


@pytest.mark.parametrize("changed", [1, 70])
def test_a_staged_check_is_the_same_with_and_without_the_git_command(filled, changed):
    for n in range(changed):
        filled.write(f"m{n}.py", branchy("f", 30, first=n * 50))
    report = filled.staged("--no-cache", expect=1)
    assert report == filled.staged("--no-cache", expect=1, env={"PATH": str(filled.home)})


def test_a_blob_and_its_converted_file_do_not_share_facts(repo):
    repo.git("config", "filter.simple.clean", "sed s/if/#/")
    repo.write(".gitattributes", "*.py filter=simple\n")
    repo.write("a.py", "def f(x):\n" + "    if x: pass\n" * 20 + "    pass\n")
    repo.run("check", expect=1)
    assert blamed(repo.staged()) == []
    repo.run("check", expect=1)
