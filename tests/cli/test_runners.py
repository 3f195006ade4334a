"""`verify` with the real test runners, and `diagnose` on the logs of those that cannot be had here."""

import json

import pytest
from repair import RUNNERS, as_json, edit, install_node_packages, needs_sandbox, needs_tool, verify

SCRIPT = """{head}
describe('till', () => {{
  it('takes off', () => {{ console.log('  noise'); assert.equal(due(10, 3), 7); }});
  it('stops at 0', () => assert.equal(due(1, 5), 0));
  it('is old', () => assert.equal(1, 2));
  it.skip('waits', () => {{}});
}});
"""
COMMON = "const assert = require('assert'), { due } = require('../till.js');"
MODULE = """import assert from 'assert';
import { describe, it } from 'vitest'; import { due } from '../till.js';"""
SOURCE = "exports.due = (price, coupon) => price - coupon;\n"
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
<build><plugins>{}</plugins></build></project>
""".format(
    "".join(
        f"<plugin><artifactId>maven-{name}-plugin</artifactId><version>{version}</version></plugin>"
        for name, version in (("resources", "3.3.0"), ("compiler", "3.10.1"), ("surefire", "2.22.3"))
    )
)


def with_script(script, name, head):
    manifest = json.dumps({"scripts": {"test": f"{RUNNERS}/node_modules/.bin/{script}"}})
    return {"till.js": SOURCE, f"test/{name}": SCRIPT.format(head=head), "package.json": manifest}


# Each has its files, with the source first, and the names of the test that is fixed and the one that is not.
PROJECTS = {
    "jest": (with_script("jest", "a.test.js", COMMON), "test/a.test.js > till > stops at 0", "is old"),
    "vitest": (
        with_script("vitest run", "a.test.mjs", MODULE), "test/a.test.mjs > till > stops at 0", "is old"
    ),
    "mocha": (with_script("mocha -R dot", "a.js", COMMON), "till stops at 0", "is old"),
    "rspec": (
        {
            "till.rb": "def due(price, coupon)\n  price - coupon\nend\n",
            "spec/till_spec.rb": "require './till'\nRSpec.describe 'till' do\n"
            "  it('stops at 0') { print 'noise'; expect(due(1, 5)).to eq(0) }\n"
            "  it('is old') { expect(1).to eq(2) }\n  xit('waits') { }\nend\n",
        },
        "till stops at 0",
        "is old",
    ),
    "phpunit": (
        {
            "till.php": "<?php function due($price, $coupon) { return $price - $coupon; }\n",
            "phpunit.xml": '<phpunit bootstrap="till.php"><testsuite name="a"><directory>tests</directory>'
            "</testsuite></phpunit>",
            "tests/TillTest.php": "<?php class TillTest extends PHPUnit\\Framework\\TestCase {\n"
            "function testStops() { $this->assertSame(0, due(1, 5)); }\n"
            "function testOld() { $this->assertSame(1, 2); }\n}\n",
        },
        "TillTest.testStops",
        "testOld",
    ),
    "mvn": (
        {
            "src/main/java/Till.java": "class Till { static int due(int price, int coupon) "
            "{ return price - coupon; } }\n",
            "src/test/java/TillTest.java": "import org.junit.*;\npublic class TillTest {\n"
            "@Test public void stops() { Assert.assertEquals(0, Till.due(1, 5)); }\n"
            "@Test public void old() { Assert.assertEquals(1, 2); }\n}\n",
            "pom.xml": POM,
        },
        "TillTest.stops",
        "old",
    ),
}
NODE = ("jest", "vitest", "mocha")


def case(runner):
    return pytest.param(runner, marks=needs_tool("npm" if runner in NODE else runner))


def prepare(repo, runner):
    """Returns the options that its tools need."""
    repo.write_all(PROJECTS[runner][0])
    repo.commit()
    if runner not in NODE:
        return []
    install_node_packages()
    (repo.path / "node_modules").mkdir()
    (repo.path / "node_modules" / "vitest").symlink_to(RUNNERS / "node_modules" / "vitest")
    return ["--mount", str(RUNNERS)]


@needs_sandbox
@pytest.mark.parametrize("runner", map(case, PROJECTS))
def test_an_old_failure_hides_no_fix_and_each_cause_has_its_test(repo, runner):
    files, fixed, old = PROJECTS[runner]
    options = prepare(repo, runner)
    source = next(iter(files))
    difference = "$price - $coupon" if runner == "phpunit" else "price - coupon"
    edit(repo, source, difference, f"({difference} < 0 ? 0 : {difference})")
    report = verify(repo, "fixed", *options, env={"MAVEN_REPOSITORY": "/usr/share/maven-repo"})
    assert report["tests"]["fixed"] == [fixed]
    assert [name.endswith(old) for name in report["tests"]["still_failing"]] == [True]
    (cause,) = report["runs"][1]["diagnoses"]
    assert old in cause["test"] and cause["in_project"] and cause["path"] != source


@needs_sandbox
@needs_tool("npm")
def test_under_jest_a_file_that_no_test_imports_is_unproven(repo):
    options = prepare(repo, "jest")
    edit(repo, "test/a.test.js", "it('stops at 0'", "it.skip('stops at 0'")
    edit(repo, "test/a.test.js", "it('is old'", "it.skip('is old'")
    repo.commit()
    repo.write("other.js", "exports.a = 1;\n")
    verify(repo, "unproven", *options)


LOGS = {
    "go": (
        "panic: test timed out after 30s\n\ngoroutine 9 [running]:\ntesting.(*M).startAlarm.func1()\n"
        "\t/go/src/testing/testing.go:2400 +0x385\n\ngoroutine 2 [chan receive]:\ntesting.(*T).Run(0x1)\n"
        "\t/go/src/testing/testing.go:1700 +0x1\nm.TestOuter(0x1)\n\t/ci/a_test.go:9 +0x1\n\n"
        "goroutine 7 [chan receive]:\nm.Next(...)\n\t/ci/a.go:4\nm.TestNext(0x1)\n\t/ci/a_test.go:6 +0x2b\n",
        ("TestNext", "/ci/a.go", 4),
    ),
    "dotnet": (
        "  Passed Shop.TillTests.Adds [1 ms]\n  Failed Shop.TillTests.Stops [12 ms]\n  Error Message:\n"
        "   Assert.Equal() Failure: Values differ\nExpected: 0\nActual:   -4\n  Stack Trace:\n"
        "     at Shop.TillTests.Stops() in /ci/TillTests.cs:line 12\n\nTotal tests: 2\n     Failed: 1\n",
        ("Shop.TillTests.Stops", "/ci/TillTests.cs", 12),
    ),
    "gradle": (
        "> Task :test FAILED\n\nTillTest > stops() FAILED\n"
        "    org.opentest4j.AssertionFailedError at TillTest.java:12\n\n2 tests completed, 1 failed\n",
        ("TillTest > stops()", "TillTest.java", 12),
    ),
}


@pytest.mark.parametrize("tool", LOGS)
def test_a_log_in_its_documented_form_is_diagnosed(project, tool):
    log, expected = LOGS[tool]
    (cause,) = as_json(project, "diagnose", project.write("log", log), expect=1)["diagnoses"]
    assert (cause["test"], cause["path"], cause["line"]) == expected


PRINTED = {
    "dotnet": ("  Passed A.Adds [1 ms]\n", "  Failed A.Adds [< 1 ms]\n     Failed: 1\n", "A.Adds"),
    "mocha": (
        "\n  a\n    ✔ adds (82ms)\n\n  1 passing (4ms)\n",
        "\n  a\n    1) adds\n\n  0 passing (4ms)\n  1 failing\n\n  1) a\n       adds:\n",
        "a > adds",
    ),
    "pytest 9": (
        "=== test session starts ===\na.py::test_a PASSED\n=== 1 passed in 0.1s ===\n",
        "=== test session starts ===\na.py::test_a PASSED\n=== short test summary info ===\n"
        "SUBFAILED[one] (i=1) a.py::test_a - no\nSUBFAILED(i=2) a.py::test_a - no\nPASSED a.py::test_a\n"
        "=== 2 failed, 1 passed in 0.1s ===\n",
        "a.py::test_a",
    ),
}


@needs_sandbox
@pytest.mark.parametrize("tool", PRINTED)
def test_results_in_their_documented_form_are_read(repo, tool):
    passing, failing, name = PRINTED[tool]
    repo.write("log", passing)
    repo.commit()
    repo.write("log", failing)
    assert verify(repo, "regressed", "--", "cat", "log")["tests"]["broken"] == [name]
