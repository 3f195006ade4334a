"""The one comment that the GitHub action and the GitLab job keep on a request."""

import sys
import time

import pytest
import yaml
from forge import TOKEN, Forge
from harness import ASSAY, ROOT, branchy

(STEP,) = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
(JOB,) = yaml.safe_load((ROOT / "integrations/gitlab-ci.yml").read_text())["assay"]["script"]
BUGGY = "def f(a):\n    return a > 1 and a > 1\n\n\n" + branchy("tangled", 16)


@pytest.fixture(params=["github", "gitlab"])
def forge(request, repo):
    server = Forge(request.param == "github")
    repo.write("old.py", branchy("old", 17, first=100))
    repo.env.update(ASSAY_PROGRAM=ASSAY, ASSAY_BASE=repo.commit(), ASSAY_COMMENT_TOKEN=TOKEN, no_proxy="*")
    if server.is_github:
        repo.env.update(GITHUB_EVENT_NAME="pull_request", GITHUB_REPOSITORY="o/r", GITHUB_API_URL=server.url)
        repo.env.update(GITHUB_SERVER_URL="https://example.org", GITHUB_ACTION_PATH=str(ROOT), ASSAY_SARIF="")
        repo.env.update(GITHUB_STEP_SUMMARY=str(repo.path / "assay.md"), ASSAY_REQUEST="7", ASSAY_PATH=".")
    else:
        repo.env.update(CI_API_V4_URL=server.url, CI_MERGE_REQUEST_PROJECT_ID="5", CI_MERGE_REQUEST_IID="7")
        repo.env.update(CI_PROJECT_URL="https://example.org/o/r")
    yield server
    server.shutdown()
    server.server_close()


def push(repo, forge, files, expect, is_latest=True):
    repo.write_all(files)
    head = repo.commit()
    forge.head = head if is_latest else "f" * 40
    script = STEP["run"] if forge.is_github else JOB.replace("/opt/assay", str(ROOT))
    env = {"ASSAY_REQUEST_HEAD": head, "CI_COMMIT_SHA": head}
    return repo.execute("bash", "-euc", script, env=env, expect=expect).stderr


def test_one_comment_is_kept_up_to_date(repo, forge):
    push(repo, forge, {"new (1).py": BUGGY, "old.py": "x = 1\n", "a.lua": "f()\n"}, expect=1)
    body = forge.comments[0]["body"]
    parts = ["assay failed", "identical-operands", "cyclomatic-complexity", "Not reviewed", "Better"]
    assert sorted(parts, key=body.index) == parts
    assert f"blob/{forge.head}/new%20%281%29.py#L2)" in body
    push(repo, forge, {"new (1).py": "y = 1\n"}, expect=0)
    assert ["assay passed" in comment["body"] for comment in forge.comments] == [True]
    push(repo, forge, {"assay.json": "{"}, expect=2)
    assert ["could not review" in comment["body"] for comment in forge.comments] == [True]


def test_its_comment_is_found_on_a_later_page_and_a_strangers_is_left_alone(repo, forge):
    push(repo, forge, {"new.py": BUGGY}, expect=1)
    body = forge.comments.pop()["body"]
    for index in range(230):
        forge.add(body, is_own=index == 215)
    push(repo, forge, {"new.py": "y = 1\n"}, expect=0)
    assert [item["id"] for item in forge.comments if item["body"] != body] == [215]


def test_a_read_only_token_leaves_the_summary_and_the_verdict(repo, forge):
    forge.is_read_only = True
    assert "no comment was posted" in push(repo, forge, {"new.py": BUGGY}, expect=1)
    assert forge.comments == [] and "assay failed" in (repo.path / "assay.md").read_text()


def test_a_short_rate_limit_is_waited_for_and_a_long_one_is_not(repo, forge):
    forge.refusals = [(429, {}, {"Retry-After": "0"}), (403, {}, {"Retry-After": "0"})]
    push(repo, forge, {"new.py": BUGGY}, expect=1)
    assert len(forge.comments) == 1
    forge.refusals = [(403, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": int(time.time()) + 3000})]
    assert "rate limit" in push(repo, forge, {"new.py": "y = 1\n"}, expect=0)


def test_the_token_follows_no_redirect(repo, forge):
    forge.refusals = [(302, {}, {"Location": f"{forge.url}/elsewhere"})]
    push(repo, forge, {"new.py": BUGGY}, expect=1)
    assert len(forge.paths) == 1


def test_a_slow_job_does_not_overwrite_a_later_push(repo, forge):
    push(repo, forge, {"new.py": BUGGY}, expect=1, is_latest=False)
    assert forge.comments == []


def test_a_long_report_is_cut_at_a_line(repo, forge):
    report = repo.write("long.md", "| é | a row |\n" * 100_000)
    repo.execute(sys.executable, ROOT / "integrations/comment.py", report)
    assert "| é | a row |\n\nThis comment was cut" in forge.comments[0]["body"]
