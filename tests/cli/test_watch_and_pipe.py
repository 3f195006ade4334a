"""`check --watch` and `check --stdin-name`."""

import subprocess

import pytest
from harness import ASSAY, plain


@pytest.mark.parametrize("name", ["a.py", "new/folder/a.py"])
@pytest.mark.parametrize("in_git", [True, False])
def test_piped_text_is_reviewed_within_its_project(project, name, in_git):
    if in_git:
        project.init()
    project.write_all({"a.py": "import sys\n", "sums.py": "import re\n" + plain("sums", 30)})
    report = project.report("check", "--stdin-name", name, input=plain("more", 30), expect=(0, 1))
    assert [(each["path"], each["rule"]) for each in report["findings"]] == [(name, "duplicate-code")]


def test_piped_text_is_judged_against_the_base(repo):
    repo.write("src/a.py", "import os\n")
    repo.commit()
    options = ["--since", "HEAD", "--stdin-name", "a.py"]
    report = repo.report("check", *options, cwd="src", input="import os\nimport re\n")
    assert [(each["line"], each["state"]) for each in report["findings"]] == [(1, "old"), (2, "new")]
    assert "Leave out other paths" in repo.refusal("check", *options, "src", input="")


def test_a_watch_reviews_each_save_and_outlives_a_broken_rule_file(repo):
    repo.write("a.py", "import os\n")
    command = ["timeout", "60", ASSAY, "check", "--watch"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=repo.path, env=repo.env, text=True, **streams) as watch:
        assert any("unused-import" in line for line in watch.stdout)
        repo.write("assay.json", "{")
        assert any("assay.json:" in line for line in watch.stdout)
        repo.write_all({"assay.json": "{}", "new/b.py": "nowhere()\n"})
        assert any("undefined-name" in line for line in watch.stdout)
        watch.terminate()
