"""The shipped CI jobs, run on the checkouts that GitHub and GitLab make."""

import json
import shutil

import pytest
import yaml
from harness import ASSAY, ROOT, Project, branchy

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
ACTIONLINT = shutil.which("actionlint") or shutil.which("actionlint", path=ROOT / "build-tools" / "bin")


@pytest.fixture
def origin(repo):
    """`topic` adds a bad function and turns its rule off. `main` has moved on since."""
    repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
    repo.write("old.py", branchy("old", 17))
    repo.commit()
    repo.git("switch", "-qc", "topic")
    repo.write("new.py", branchy("new", 16, first=100))
    repo.commit()
    repo.configure(rules={"cyclomatic-complexity": "off"})
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.write("later.py", branchy("later", 16, first=200))
    repo.commit()
    repo.git("switch", "-qc", "trial-merge")
    repo.git("merge", "-q", "--no-edit", "topic")
    return repo


def check_out(origin, branch):
    runner = Project(origin.path.parent / "runner", origin.home)
    runner.git("clone", "-q", "--depth=1", "--branch", branch, f"file://{origin.path}", ".")
    runner.env.update(ASSAY_PROGRAM=ASSAY, GITHUB_SHA=runner.git("rev-parse", "HEAD"))
    return runner


def run_action(runner, **variables):
    (step,) = ACTION["runs"]["steps"]
    env = {**dict.fromkeys(step["env"], ""), "ASSAY_PATH": ".", "ASSAY_DEFAULT_BRANCH": "main", **variables}
    env.update(GITHUB_ACTION_PATH=str(ROOT), GITHUB_STEP_SUMMARY=str(runner.home / "summary.md"))
    output = runner.execute("bash", "-euc", step["run"], env=env, expect=1).stdout
    assert "assay failed" in (runner.home / "summary.md").read_text()
    return [line.split(",")[0] for line in output.splitlines() if line.startswith("::error")]


@pytest.mark.parametrize(
    "branch, variables",
    [
        ("trial-merge", {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_BASE_REF": "main"}),
        ("topic", {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_BASE_REF": "main"}),
        ("topic", {"GITHUB_EVENT_NAME": "push", "GITHUB_REF_NAME": "topic", "ASSAY_PUSH_BEFORE": "0" * 40}),
    ],
)
def test_the_action_finds_the_base_and_judges_by_its_rules(origin, branch, variables):
    assert run_action(check_out(origin, branch), **variables) == ["::error file=new.py"]


def test_the_action_in_a_merge_queue(origin):
    variables = {
        "GITHUB_EVENT_NAME": "merge_group",
        "ASSAY_MERGE_GROUP_BASE": origin.git("rev-parse", "main"),
    }
    assert run_action(check_out(origin, "trial-merge"), **variables) == ["::error file=new.py"]


def test_the_action_on_a_push_to_the_default_branch(origin):
    runner, before = check_out(origin, "main"), origin.git("rev-parse", "main^")
    errors = run_action(
        runner, GITHUB_EVENT_NAME="push", GITHUB_REF_NAME="main", ASSAY_PUSH_BEFORE=before, ASSAY_SARIF="a b"
    )
    assert errors == ["::error file=later.py"] and (runner.path / "a b").exists()


def test_the_action_takes_further_arguments(origin):
    runner = check_out(origin, "main")
    runner.write("my lcov.info", "SF:old.py\nDA:1,1\nend_of_record\n")
    arguments = "--coverage=my lcov.info\n\n  --report=json=out.json\n"
    run_action(runner, GITHUB_EVENT_NAME="push", GITHUB_REF_NAME="main", ASSAY_ARGUMENTS=arguments)
    assert json.loads((runner.path / "out.json").read_text())["summary"]["coverage_percent"] == 100


def test_the_gitlab_job(origin):
    job = yaml.safe_load((ROOT / "integrations" / "gitlab-ci.yml").read_text())["assay"]
    runner = check_out(origin, "topic")
    env = {
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": origin.git("merge-base", "main", "topic"),
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
    }
    output = runner.execute("sh", "-c", job["script"][0].replace("/opt/assay", str(ROOT)), env=env, expect=1)
    assert "FAILED: 1 error" in output.stdout
    reports = job["artifacts"]["reports"]
    items = json.loads((runner.path / reports["codequality"]).read_text())
    assert {"old.py", "new.py"} <= {item["location"]["path"] for item in items}
    assert (runner.path / reports["junit"]).exists()


@pytest.mark.skipif(
    not ACTIONLINT, reason="actionlint is not installed, and micromamba is not here to get it"
)
def test_actionlint_accepts_the_action_and_the_documented_workflows(repo):
    # actionlint reads workflows, so the action's steps are also shown to it as one.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"assay": job}}
    repo.write(".github/workflows/steps.yml", yaml.safe_dump(workflow))
    page = (ROOT / "docs" / "hooks-and-ci.md").read_text()
    for name in (".github/workflows/assay.yml", ".github/workflows/shards.yml"):
        example = page.split(f"# {name}")[1].split("\n", 1)[1].split("```")[0]
        repo.write(name, example.replace("OWNER/assay@main", "./"))
    shutil.copy(ROOT / "action.yml", repo.path)
    repo.execute(ACTIONLINT)


def test_a_tag_is_checked_whole(origin):
    event = {"GITHUB_EVENT_NAME": "push", "GITHUB_REF_NAME": "v1", "GITHUB_REF_TYPE": "tag"}
    assert "::error file=old.py" in run_action(check_out(origin, "main"), **event)
    tag = {"CI_COMMIT_TAG": "v1", "CI_DEFAULT_BRANCH": "main", "ASSAY_PROGRAM": ASSAY}
    origin.git("switch", "-q", "main")
    origin.execute(ROOT / "integrations" / "ci-check", env=tag, expect=1)


def test_pull_request_target_reviews_the_request_without_checking_it_out(origin):
    event = {"GITHUB_EVENT_NAME": "pull_request_target", "GITHUB_BASE_REF": "main"}
    head = origin.git("rev-parse", "topic")
    assert run_action(check_out(origin, "main"), ASSAY_REQUEST_HEAD=head, **event) == ["::error file=new.py"]


def test_a_checkout_in_a_folder_of_the_workspace(origin):
    runner = check_out(origin, "trial-merge")
    runner.path = runner.path.parent
    event = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_BASE_REF": "main"}
    assert run_action(runner, ASSAY_PATH="runner", **event) == ["::error file=new.py"]
