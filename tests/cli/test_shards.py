"""Several machines fill a cache each, and a last one reads them all."""

import shutil
import sqlite3

import pytest
from harness import Project, branchy, plain


@pytest.fixture
def spread(repo):
    for n in range(12):
        repo.write(f"f{n}.py", branchy(f"f{n}", 16, first=n * 50) + plain(f"g{n}", tag=f"t{n % 3}_"))
    repo.commit()
    repo.write("f0.py", branchy("f0", 40))
    repo.commit()
    return repo


def rows(folder):
    with sqlite3.connect(folder / "cache.sqlite") as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


@pytest.mark.parametrize("options", [[], ["--since", "HEAD~"]], ids=["project", "change"])
def test_the_last_job_parses_nothing_and_gives_the_report_of_a_single_run(spread, tmp_path, options):
    files, caches = 0, ["--cache-dir", tmp_path / "own"]
    for k in (1, 2, 3):
        spread.git("clone", "-q", ".", tmp_path / f"machine{k}")
        machine = Project(tmp_path / f"machine{k}", spread.home)
        files += machine.report("check", *options, "--shard", f"{k}/3", "--cache-dir", "filled")["files"]
        caches += ["--cache-dir", shutil.move(machine.path / "filled", tmp_path / f"artifact {k}?%")]
    report = spread.report("check", *options, *caches, expect=1)
    assert files == 12 and rows(tmp_path / "own") == 1  # what the searches across files keep
    assert report == spread.report("check", *options, "--no-cache", expect=1)
    sizes = [len(clone["places"]) for clone in report["clones"] if clone["kind"] != "similar"]
    assert options or sizes == [4, 4, 3]


def test_a_lost_or_damaged_shard_costs_only_time(spread, tmp_path):
    spread.write("../damaged/cache.sqlite", "not a database" * 100)
    caches = [f"--cache-dir={tmp_path / name}" for name in ("own", "lost", "damaged")]
    assert spread.report("check", *caches, expect=1) == spread.report("check", "--no-cache", expect=1)
    assert (tmp_path / "damaged/cache.sqlite").exists() and not (tmp_path / "lost").exists()


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/", "a/b", "1/2x", "1/-2", "1/99999"])
def test_a_mistake_in_the_shard(spread, shard):
    assert "such as 2/4" in spread.refusal("check", "--shard", shard)


def test_a_shard_that_cannot_be_stored_fails(spread):
    assert "--no-cache" in spread.refusal("check", "--shard", "1/2", "--no-cache")
    assert "cannot write the cache" in spread.refusal("check", "--shard", "1/1", "--cache-dir", "f0.py/cache")
