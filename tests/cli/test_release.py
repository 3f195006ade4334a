"""The self-contained programs and their packages, and the launcher that fetches them."""

import hashlib
import os
import platform
import re
import shutil
import sys

import pytest
from harness import ASSAY, ROOT, branchy

BUILT = ROOT / "build-release"
OUT = BUILT / "out"
PROGRAM = OUT / f"assay-linux-{platform.machine()}"
needs_release = pytest.mark.skipif(
    "ASSAY_RELEASE" not in os.environ, reason="ci/release builds it, and runs this"
)


@pytest.fixture
def launcher(project):
    """A checkout whose source build and whose release each say which they are."""
    project.write("assay", '#!/bin/sh\necho source "$@"\n').chmod(0o755)
    program = project.write(f"site/{PROGRAM.name}", '#!/bin/sh\necho release "$@"\n')
    digest = hashlib.sha256(program.read_bytes()).hexdigest()
    project.write(
        "integrations/release.sha256",
        f"{'0' * 64}  file:///assay-linux-other\n{digest}  {program.as_uri()}\n",
    )
    return shutil.copy(ROOT / "integrations/released", project.path / "integrations")


def test_the_release_is_downloaded_once(project, launcher):
    assert project.execute(launcher, "check").stdout == "release check\n"
    shutil.rmtree(project.path / "site")
    assert project.execute(launcher, "check").stdout == "release check\n"


def test_a_program_with_another_checksum_never_runs(project, launcher):
    project.write(f"site/{PROGRAM.name}", "#!/bin/sh\necho other\n")
    for _ in range(2):
        result = project.execute(launcher, "check", expect=2)
        assert result.stdout == "" and "checksum" in result.stderr


@pytest.mark.parametrize("missing", ["integrations/release.sha256", f"site/{PROGRAM.name}"])
def test_without_a_release_it_builds_from_source(project, launcher, missing):
    (project.path / missing).unlink()
    assert project.execute(launcher, "check").stdout == "source check\n"


def test_plugins_need_the_source(project, launcher):
    assert project.execute(launcher, "check", "--plugin=a.so").stdout.startswith("source")


@pytest.fixture
def change(repo):
    repo.write("old.py", branchy("old", 17, first=100))
    repo.commit()
    repo.write("a.py", branchy("関数", 16).encode("utf-16"))
    repo.write("b.ts", "export const f = (a) => a && a;\n".encode("utf-16"))
    repo.git("add", "-A")
    return repo


def verdict(repo, *command):
    return repo.execute(*command, "check", "--staged", "--no-cache", "--format", "markdown", expect=1).stdout


@needs_release
def test_the_checksums(project):
    assert project.execute("sha256sum", "--check", "SHA256SUMS", cwd=OUT).stdout.count(": OK") == 6


@needs_release
def test_on_a_system_that_has_only_git(change):
    git = shutil.which("git")
    files = [git, *re.findall(r"(/\S+) \(0x", change.execute("ldd", git).stdout)]
    mounts = [word for file in files for word in ("--ro-bind", file, file)]
    mounts += [
        "--ro-bind",
        PROGRAM,
        "/assay",
        "--bind",
        change.path,
        change.path,
        "--dev",
        "/dev",
        "--proc",
        "/proc",
    ]
    assert verdict(change, "bwrap", "--unshare-user", *mounts, "/assay") == verdict(change, ASSAY)


@needs_release
@pytest.mark.parametrize(
    "command", [["qemu-aarch64-static", OUT / "assay-linux-aarch64"], [BUILT / "musl/assay"]]
)
def test_another_processor_and_another_libc_give_the_same_report(change, command):
    assert verdict(change, *command) == verdict(change, ASSAY)


@needs_release
def test_the_sandbox_works_in_the_release(project):
    assert project.execute(PROGRAM, "run", "--", "sh", "-c", "echo $((6 * 7))").stdout == "42\n"


@needs_release
def test_the_npm_package(change):
    change.execute("npm", "install", "--offline", "--no-save", *OUT.glob("*.tgz"))
    assert "関数" in verdict(change, "npx", "--offline", "assay")


@needs_release
def test_the_wheel(change):
    change.execute(sys.executable, "-m", "venv", change.home / "env")
    change.execute(change.home / "env/bin/pip", "install", "--no-index", "--find-links", OUT, "assay")
    assert "関数" in verdict(change, change.home / "env/bin/assay")
