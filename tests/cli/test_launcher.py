"""The scripts that set a checkout up, run on a copy with stand-ins for the package manager and compiler."""

import os
import shutil

import pytest
from harness import ASSAY, ROOT, branchy

TOOLS = "sh env cat dirname readlink find head tail mkdir mv touch cp flock".split()


@pytest.fixture
def checkout(project):
    """A machine on which everything is installed, and on which a build copies the program under test."""
    for name in ("assay", "ci/setup", "ci/build", "ci/python"):
        project.write(f"checkout/{name}", (ROOT / name).read_bytes()).chmod(0o755)
    for name in ("base/a.c", "meson.build"):
        project.write(f"checkout/{name}", "")
    for name in ("cc", "pkg-config", "python3", "npm", "git"):
        program(project, name, "")
    program(project, "id", "echo 1000")
    program(project, "meson", "echo chatter; touch build/build.ninja")
    program(project, "ninja", f"echo chatter; echo built >>{project.path}/builds; cp {ASSAY} build/assay")
    for name in TOOLS:
        os.symlink(shutil.which(name), project.path / "bin" / name)
    project.env["PATH"] = str(project.path / "bin")
    project.write("code/a.py", branchy("f", 16))
    return project


def program(project, name, body):
    project.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)


def launch(checkout, expect):
    return checkout.execute("checkout/assay", "check", "code", expect=expect)


def test_it_builds_once_and_keeps_standard_output_for_the_report(checkout):
    first, second = launch(checkout, 1), launch(checkout, 1)
    assert first.stdout == second.stdout == checkout.run("check", "code", expect=1).stdout
    assert "building" in first.stderr and second.stderr == ""
    assert (checkout.path / "builds").read_text() == "built\n"


def test_it_builds_again_after_an_edit(checkout):
    launch(checkout, 1)
    later = (checkout.path / "checkout/build/launcher.stamp").stat().st_mtime + 5
    os.utime(checkout.path / "checkout/base/a.c", (later, later))
    launch(checkout, 1)
    assert (checkout.path / "builds").read_text() == "built\nbuilt\n"


def test_a_failed_build_is_exit_2_with_its_log(checkout):
    program(checkout, "ninja", "echo the cause; exit 1")
    result = launch(checkout, 2)
    assert result.stdout == "" and "the cause" in result.stderr


def test_it_installs_what_is_missing_through_sudo(checkout):
    os.rename(checkout.path / "bin/npm", checkout.path / "npm")
    program(checkout, "sudo", f'echo "$*" >>{checkout.path}/sudo.log; "$@"')
    program(checkout, "apt-get", f"echo chatter; cp {checkout.path}/npm {checkout.path}/bin")
    result = launch(checkout, 1)
    assert "these packages are missing: npm" in result.stderr and "chatter" not in result.stdout
    assert (checkout.path / "sudo.log").read_text().endswith(" npm\n")


def test_debian_needs_the_tool_that_tells_meson_its_library_folder(checkout):
    program(checkout, "dpkg", "")
    assert "these packages are missing: dpkg-dev\n" in launch(checkout, 2).stderr


@pytest.mark.parametrize(
    "has_apt, advice", [(False, "Install their equivalents"), (True, "apt-get install npm")]
)
def test_where_it_cannot_install_it_lists_the_packages(checkout, has_apt, advice):
    os.remove(checkout.path / "bin/npm")
    if has_apt:
        program(checkout, "apt-get", "exit 1")
    assert advice in launch(checkout, 2).stderr
