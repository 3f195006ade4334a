"""Each tool writes its own report on a tiny program, and assay's totals must equal the tool's."""

import importlib.util
import json
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ROOT, marked_lines

pytestmark = pytest.mark.usefixtures("fragments")

RUFF = shutil.which("ruff") or shutil.which("ruff", path=ROOT / "build-ruff" / "bin")
JARS = [
    Path("/usr/share/java", name) for name in ("org.jacoco.core.jar", "org.jacoco.report.jar", "asm-all.jar")
]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def totals(report):
    summary = report["summary"]
    return summary["covered_lines"], summary["covered_lines"] + summary["uncovered_lines"]


def file_of(report, path):
    return next(file for file in report["files"] if file["path"] == path)


def by_function(report, path):
    return {function["name"]: function["coverage_percent"] for function in file_of(report, path)["functions"]}


def move(project):
    """As if the report came from another machine."""
    project.path = project.path.rename(project.path.with_name("elsewhere"))


C = """#include "twice.h"

static int sign(int x) {
    if (x < 0)
        return -1; /* missed */
    return 1;
}

int main(void) {
    return sign(twice(2)) - 1;
}
"""


@needs("gcc", "gcov", "lcov")
def test_gcov_with_lcov(project):
    project.write_all(
        {"src/main.c": C, "src/twice.h": "static inline int twice(int x) {\n    return 2 * x;\n}\n"}
    )
    project.execute("gcc", "--coverage", "src/main.c", "-o", "program")
    project.execute("./program")
    project.execute("lcov", "-q", "--capture", "-d", ".", "--rc", "lcov_branch_coverage=1", "-o", "lcov.info")
    said = project.execute("lcov", "--summary", "lcov.info")
    covered, total = re.search(r"\((\d+) of (\d+) lines\)", said.stdout + said.stderr).groups()
    move(project)
    report = project.analyze("--coverage", "lcov.info")
    assert totals(report) == (int(covered), int(total))
    assert file_of(report, "src/main.c")["coverage"]["missed_lines"] == marked_lines(C, "missed")


PYTHON = """def price(count):
    if count > 10:
        return count * 9  # missed
    return count * 10


def refund(count):
    return -price(count)  # missed
"""


@pytest.mark.skipif(not importlib.util.find_spec("coverage"), reason="coverage.py is not installed")
def test_coverage_py(project):
    project.write_all({"shop/__init__.py": "", "shop/cart.py": PYTHON, "shop/unused.py": "x = 1\n"})
    project.write_all({"other/cart.py": PYTHON, "run.py": "from shop.cart import price\nprice(1)\n"})
    project.execute(sys.executable, "-m", "coverage", "run", "--branch", "--source=shop", "run.py")
    for kind in ("xml", "lcov", "json"):
        project.execute(sys.executable, "-m", "coverage", kind)
    own = json.loads((project.path / "coverage.json").read_text())["totals"]
    for place in ("here", "elsewhere"):
        for files in (["coverage.xml"], ["coverage.lcov"], ["coverage.xml", "coverage.lcov"]):
            report = project.analyze(*(f"--coverage={name}" for name in files))
            assert totals(report) == (own["covered_lines"], own["num_statements"]), (place, files)
            assert file_of(report, "shop/cart.py")["coverage"]["missed_lines"] == marked_lines(
                PYTHON, "missed"
            )
            assert by_function(report, "shop/cart.py") == {"price": 66.67, "refund": 0}
        move(project)


GO = """package cart

func Price(count int) int {
    total := count * 10
    if count > 10 {
        // a discount
        total -= count // missed
        total--        // missed
    }
    if count < 0 { total = 0; count = 0 }
    return total
}

func Refund(count int) int { return -Price(count) } // missed
"""


@needs("go")
def test_go(project):
    test = 'package cart\n\nimport "testing"\n\nfunc TestPrice(t *testing.T) { Price(1) }\n'
    project.write_all(
        {"svc/go.mod": "module example.org/shop\n", "svc/cart.go": GO, "svc/cart_test.go": test}
    )
    project.write("cart.go", GO)
    offline = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "", "CGO_ENABLED": "0"}
    offline["GOCACHE"] = str(ROOT / "build-go-cache")
    project.execute(
        "go", "test", "-vet=off", "-covermode=count", "-coverprofile=../c.out", cwd="svc", env=offline
    )
    said = project.execute("go", "tool", "cover", "-func=../c.out", cwd="svc", env=offline).stdout
    own = {name: float(percent) for name, percent in re.findall(r"(\S+)\s+([\d.]+)%", said)}
    report = project.analyze("--coverage", "c.out")
    assert round(report["summary"]["coverage_percent"], 1) == own.pop("(statements)")
    assert by_function(report, "svc/cart.go") == own
    assert file_of(report, "svc/cart.go")["coverage"]["missed_lines"] == marked_lines(GO, "missed")


JAVA = """package org.shop;

public class Cart implements Runnable {
    int price(int count) {
        if (count > 10)
            return count * 9; // missed
        return count > 5 ? 1 : count * 10;
    }

    public void run() {
        price(1);
    }
}
"""


@needs("java", "javac")
@pytest.mark.skipif(not all(jar.exists() for jar in JARS), reason="libjacoco-java is not installed")
def test_jacoco(project):
    source = project.write("app/src/main/java/org/shop/Cart.java", JAVA)
    jars, driver = ":".join(map(str, JARS)), ROOT / "tests" / "cli" / "data" / "JacocoRun.java"
    quick = "-XX:TieredStopAtLevel=1"
    project.execute("javac", f"-J{quick}", "--release", "11", "-cp", jars, "-d", "classes", source, driver)
    project.execute("java", quick, "-cp", f"{jars}:classes", "JacocoRun", "org.shop.Cart", "jacoco.xml")
    own = ElementTree.parse(project.path / "jacoco.xml").find("counter[@type='LINE']").attrib
    report = project.analyze("--coverage", "jacoco.xml")
    assert totals(report) == (int(own["covered"]), int(own["covered"]) + int(own["missed"]))
    assert report["files"][0]["coverage"]["missed_lines"] == marked_lines(JAVA, "missed")


@pytest.mark.skipif(not RUFF, reason="Ruff is not installed, and micromamba is not here to get it")
def test_ruff(project):
    project.write(
        "my app/ü.py", "import os\nimport sys  # noqa: F401\n\n\ndef f():\n    return '😀é', nowhere\n"
    )
    ruff = (RUFF, "check", "--isolated", "--no-cache", "--select=F")
    own = json.loads(project.execute(*ruff, "--output-format=json", expect=1).stdout)
    project.execute(*ruff, "--output-format=sarif", "--output-file=ruff.sarif", expect=1)
    move(project)
    report = project.report("check", "--import", "ruff.sarif", "--set", "unused-import=off", expect=1)
    assert len(own) == 2
    assert [(f["rule"], f["path"], f["line"], f["column"], f["message"]) for f in report["findings"]] == [
        (f"ruff/{f['code']}", "my app/ü.py", f["location"]["row"], f["location"]["column"], f["message"])
        for f in own
    ]
    project.write("my app/ü.py", "x = 1\n")
    project.execute(*ruff, "--output-format=sarif", "--output-file=ruff.sarif")
    project.run("check", "--import", "ruff.sarif")
