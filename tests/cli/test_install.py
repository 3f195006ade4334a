"""What users install, from each of its sources, and run outside the checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ASSAY, IS_SANITIZED, ROOT, Project, branchy

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="only the optimised build is installed")
builds_anew = pytest.mark.skipif(
    "ASSAY_RELEASE" not in os.environ, reason="builds everything again; ci/release runs it"
)
MADE = Path(ASSAY).parent / "ci" / "packaging"
INSTALLED = """bin/assay include/assay/assay.h include/assay/plugin.h **/libassay.* **/pkgconfig/assay.pc
share/man/man1/assay.1* share/bash-completion/completions/assay share/zsh/*/_assay
share/fish/vendor_completions.d/assay.fish share/doc/assay/README.md share/doc/assay/docs/rules.md
share/doc/assay/examples/plugin.c share/doc/assay/integrations/apparmor/assay""".split()


def try_out(prefix, project):
    assert [pattern for pattern in INSTALLED if not any(prefix.glob(pattern))] == []
    user = Project(project.path.parent / "user", project.home).init()
    user.write("a.py", branchy("tangled", 16))
    user.commit()
    assert "tangled" in user.execute(prefix / "bin/assay", "check", expect=1).stdout
    user.execute(prefix / "bin/assay", "dashboard", "--output", "page.html")
    assert "<script" in (user.path / "page.html").read_text()


def build_and_install(project, source, *wrapper):
    prefix = project.path / "prefix"
    for command in (["setup", "build", "--prefix", prefix, "-Dtests=disabled"], ["install", "-C", "build"]):
        subprocess.run([*wrapper, "meson", *command], cwd=project.path / source, env=project.env, check=True)
    shutil.rmtree(project.path / source)
    return prefix


@pytest.fixture
def clone(project):
    project.env["HOME"] = os.environ["HOME"]  # for npm's settings
    project.git("clone", "-q", ROOT.as_uri(), "clone")
    return project


def test_meson_install(project):
    project.execute("meson", "install", "-C", Path(ASSAY).parent, "--no-rebuild", "--destdir", project.path)
    try_out(next(project.path.glob("**/bin/assay")).parents[1], project)


@builds_anew
def test_from_a_clone(clone):
    try_out(build_and_install(clone, "clone"), clone)


@builds_anew
def test_from_the_tarball_without_npm_or_a_network(clone):
    clone.execute("meson", "setup", "build", cwd="clone")
    clone.execute("meson", "dist", "-C", "build", "--no-tests", "--formats", "gztar", cwd="clone")
    clone.execute("tar", "-xf", next(clone.path.glob("clone/build/meson-dist/*.tar.gz")))
    shutil.rmtree(clone.path / "clone")
    clone.write("stand-ins/npm", "#!/bin/sh\nexit 1\n").chmod(0o755)
    clone.env["PATH"] = f"{clone.path / 'stand-ins'}:{clone.env['PATH']}"
    source = next(clone.path.glob("assay-*"))
    try_out(build_and_install(clone, source, "unshare", "--map-root-user", "--net"), clone)


@builds_anew
def test_from_the_debian_package(project):
    command = [ROOT / "ci/packaging/deb", project.path / "build"]
    package = subprocess.check_output(command, text=True).strip()
    depends = project.execute("dpkg-deb", "--field", package, "Depends").stdout
    assert re.search(r"libsqlite3.*zlib1g.*libgit2", depends)
    project.execute("apt-get", "install", "--simulate", package)
    project.execute("dpkg-deb", "--extract", package, "root")
    shutil.rmtree(project.path / "build")
    assert "tree-sitter-rust" in (project.path / "root/usr/share/doc/assay/copyright").read_text()
    try_out(project.path / "root/usr", project)


def test_the_manual_page_has_every_command_and_option(project):
    page = (MADE / "assay.1").read_text().replace(r"\-", "-")
    sections = {section.split()[0]: section for section in page.split('.SS "assay ')[1:]}
    assert list(sections) == re.findall(r"(?m)^  ([a-z-]+)  +[A-Z]", project.run("--help").stdout)
    for name, section in sections.items():
        for option in re.findall(r"(?m)^ .... (--[a-z-]+)", project.run(name, "--help").stdout):
            assert option + r"\fR" in section


def test_the_manual_page_says_of_each_option_what_its_help_does(project):
    for command in project.report("help")["commands"]:
        lines = project.run(command["name"], "--help").stdout.splitlines()
        for option in command["options"]:
            words = command["formats"] if option["name"] == "--format" else [option["help"]]
            assert all(any(word in line for line in lines) for word in words), (command["name"], option)


COMPLETERS = {
    "bash": '. "$0"; read -ra COMP_WORDS <<<"$1"; '
    'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _assay; echo "${COMPREPLY[@]}"',
    "fish": "source $argv[1]; complete -C $argv[2] | cut -f1",
}


@pytest.mark.parametrize("shell, script", [("bash", "assay"), ("fish", "assay.fish")])
def test_completions(project, shell, script):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed; ci/release installs it")
    cases = {
        "base": "baseline",
        "check --sta": "--staged",
        "check --format sa": "sarif",
        "verify --format h": None,
        "hook un": "uninstall",
    }
    for typed, word in cases.items():
        offered = project.execute(shell, "-c", COMPLETERS[shell], MADE / script, f"assay {typed}").stdout
        assert offered.split() == ([word] if word else [])


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed; ci/release installs it")
def test_zsh_completes_at_its_prompt(project):
    session = f"""zmodload zsh/zpty; zpty shell zsh -f
zpty -w shell 'fpath=({MADE} $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'assay() {{ echo "got $* $((6 * 7))" }}'
zpty -w shell $'assay chec\\t--stag\\t--format sar\\t'
zpty -r shell seen '*got * 42*'; echo $seen"""
    assert "got check --staged --format sarif 42" in project.execute("zsh", "-fc", session).stdout
