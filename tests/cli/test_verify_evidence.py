"""What `verify` takes for proof: the text of the tests, that the change ran, and that a result repeats."""

import json

import pytest
from repair import PYTEST, as_json, edit, needs_sandbox, needs_tool, verify

pytestmark = needs_sandbox
TESTS = "from till import due\n\ndef test_coupon():\n    assert due(10, 3) == 7\n"
PROOF = "\ndef test_large():\n    assert due(1, 5) == 0\n"
slow = needs_tool("python3")


@pytest.fixture
def till(repo):
    repo.write_all({"till.py": "def due(price, coupon):\n    return price - coupon\n", "test_till.py": TESTS})
    repo.commit()
    edit(repo, "till.py", "price - coupon", "max(0, price - coupon)")
    return repo


def shell(script):
    return ["--", "sh", "-c", script]


def test_a_renamed_test_needs_no_consent_and_the_command_is_found(till):
    till.write("test_till.py", TESTS.replace("test_coupon", "test_small") + PROOF)
    report = verify(till, "fixed", "--must-fix", "test_large", "--keep-command", *PYTEST[:2])
    assert report["tests"]["fixed"] == ["test_till.py::test_large"] and report["reruns"] == 2
    assert "pytest" in report["command"] and any("going by test_till.py" in note for note in report["notes"])
    assert json.loads((till.path / "assay.json").read_text()) == {"test_command": report["command"]}


def test_the_command_is_the_bases(repo):
    repo.write_all({"assay.json": '{"test_command": ["grep", "-q", "1", "value"]}', "value": "1"})
    repo.commit()
    repo.write_all({"assay.json": '{"test_command": ["true"]}', "value": "2"})
    verify(repo, "regressed")


def test_a_loosened_test_is_refused_until_a_maintainer_accepts_it(till):
    till.write("test_till.py", TESTS.replace("== 7", "is not None"))
    suite = shell("cat till.py")
    event = till.home / "event.json"
    label = {"name": "test-changes-accepted"}
    event.write_text(json.dumps({"action": "synchronize", "pull_request": {"labels": [label]}}))
    report = verify(till, "tests_weakened", *suite, env={"GITHUB_EVENT_PATH": str(event)})
    assert report["tests"]["loosened"] == ["test_coupon"] and report["test_faults"][0]["line"] == 4
    assert label["name"] in report["consent"] and "'--allow-test-changes=test_coupon'" in report["consent"]
    verify(till, "preserved", "--allow-test-changes=test_coupon", *suite)
    event.write_text(json.dumps({"action": "labeled", "label": label, "pull_request": {}}))
    verify(till, "preserved", *suite, env={"GITHUB_EVENT_PATH": str(event)})
    verify(till, "preserved", *suite, env={"CI_MERGE_REQUEST_LABELS": "bug,test-changes-accepted"})


def test_tests_that_load_another_copy_prove_nothing(till):
    till.write_all({".gitignore": "build/\n", "build/lib/till.py": "", "other.py": "x = 1\n"})
    report = verify(till, "unproven", *shell("cat build/lib/till.py"))
    assert "build/lib/till.py" in report["reason"]
    assert verify(till, "preserved", *shell("cat till.py"))["unloaded"] == ["other.py"]


def test_a_comment_needs_no_test_to_load_it(till):
    till.git("checkout", "till.py")
    edit(till, "till.py", "def due", "# The price.\ndef due")
    verify(till, "preserved", "--", "true")


@slow
def test_with_no_test_that_loads_there_is_no_verdict(till):
    till.write("test_till.py", "import absent\n")
    till.git("commit", "-qm", "Need a package", "test_till.py")
    assert "absent" in till.refusal("verify", *PYTEST)


@slow
@pytest.mark.parametrize(
    "files",
    [
        {"test_till.py": TESTS + "\nimport till\ndef test_tax():\n    print(till.tax)\n"},
        {"test_till.py": TESTS.replace("due\n", "due, tax\n") + "\ndef test_tax():\n    print(tax)\n"},
        {"conftest.py": "import pytest, till\n@pytest.fixture(autouse=True)\ndef rate(): return till.tax\n"},
    ],
)
def test_a_failure_that_no_check_caused_is_no_evidence(till, files):
    till.write_all({"till.py": (till.path / "till.py").read_text() + "tax = 0\n", **files})
    verify(till, "not_fixed", "--expect-fix", *PYTEST)


@pytest.mark.parametrize(
    "name, text, suite",
    [
        ("fixtures/a.txt", "{}\n", "grep -q 2 fixtures/a.txt"),
        ("Makefile", "all:\n\ttrue\ncheck: all\n\ttest {} = 2\n", "make check"),
        (
            "a.py",
            'def f():\n    """\n    >>> f()\n    {}\n    """\n    return 2\n',
            "python3 -m doctest a.py",
        ),
        ("package.json", '{{"scripts": {{"test:unit": "{}"}}}}', "grep -q 2 package.json"),
    ],
)
def test_an_expectation_is_a_test_wherever_it_is_written(repo, name, text, suite):
    repo.write(name, text.format(1))
    repo.commit()
    repo.write(name, text.format(2))
    verify(repo, "tests_weakened", *shell(suite))
    verify(repo, "not_fixed", "--expect-fix", "--allow-test-changes", *shell(suite))


def test_a_result_that_does_not_repeat_decides_nothing(till):
    # About twenty fail by chance, and one of them is bound to pass the next time.
    coins = "for n in $(seq 40); do grep -q max till.py && [ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ]"
    report = verify(till, "flaky", *shell(coins + ' && printf "not "; echo "ok $n - coin $n"; done'))
    assert report["reruns"] == 1


def test_results_that_do_not_add_up_are_not_trusted(till):
    script = 'grep -q max till.py || printf "not "; echo "ok 1 - a"; echo "# fail 2"; exit 1'
    report = verify(till, "not_fixed", *shell(script))
    assert not report["per_test"] and "do not add up" in report["notes"][0]


@slow
def test_hidden_tests_must_run_and_pass(till):
    till.write("../hidden/test_hidden.py", "from till import due\n" + PROOF)
    verify(till, "fixed", "--hidden-tests", "../hidden", *PYTEST)
    assert "test_coupon" in verify(till, "not_fixed", "--must-fix", "test_coupon", *PYTEST)["reason"]
    verify(till, "unproven", "--hidden-tests", "../hidden", *shell("cat till.py"))
    edit(till, "till.py", "max(0,", "max(1,")
    verify(till, "regressed", "--hidden-tests", "../hidden", *PYTEST)


def test_the_zone_is_passed_and_a_missing_variable_is_named(till):
    given = {"TZ": "Asia/Tokyo", "SHOP_URL": "private-address"}
    verify(till, "preserved", *shell('cat till.py; [ "$TZ" = Asia/Tokyo ]'), env=given)
    report = verify(till, "not_fixed", *shell("set -u; echo $SHOP_URL"), env=given)
    assert any("SHOP_URL" in note for note in report["notes"]) and "private-address" not in str(report)


@slow
def test_only_what_the_change_broke_is_diagnosed(till):
    till.write("test_old.py", "def test_old():\n    assert 1 == 31337\n")
    till.git("add", "test_old.py")
    till.git("commit", "-qm", "Fail")
    edit(till, "till.py", "price - coupon", "price + coupon")
    assert [each["test"] for each in verify(till, "regressed", *PYTEST)["diagnoses"]] == ["test_coupon"]


def test_a_gate_on_coverage_applies_when_the_command_writes_a_report(till):
    till.write("assay.json", '{"gates": [{"metric": "coverage_percent", "scope": "change", "min": 80}]}')
    till.git("add", "assay.json")
    till.git("commit", "-qm", "Gate")
    script = r"cat till.py; printf 'SF:till.py\nDA:1,1\nDA:2,{}\nend_of_record\n' >lcov.info"
    verify(till, "preserved", *shell(script.format(1)))
    assert not as_json(till, "verify", *shell(script.format(0)), expect=1)["gate_passed"]


def test_a_harness_that_counts_a_failure_has_failed_whatever_its_exit_code(repo):
    repo.write_all({"Makefile": "check:\n\t@echo Tests failed: `cat count.c`\n", "count.c": "0"})
    repo.commit()
    repo.write("count.c", "2")
    assert verify(repo, "regressed")["command"] == ["make", "check"]


def test_a_package_that_cannot_be_had_gives_no_verdict(till):
    failure = shell("echo '[ERROR] Could not resolve dependencies for project a'; exit 1")
    assert "Could not resolve" in till.refusal("verify", *failure)
