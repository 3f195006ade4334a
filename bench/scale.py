"""Whether time grows no faster than the input: scale.py shapes | linux

`shapes` takes inputs that make tools quadratic, each at full size and at a tenth. `linux` takes all of
Debian's linux-source-6.1, beside a tenth of its folders, and then writes and opens its dashboard.
"""

import json
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from change import PACKAGE, unpack_linux
from dashboard import seconds_to_draw
from harness import ASSAY, ROOT, WORK, Job, Result, build_assay, meets, time_once

ROUNDS = 3
Files = dict[str, str]


def identical_files(tenths: int) -> Files:
    text = (ROOT / "base" / "path.c").read_text()
    return {f"{n // 100}/{n}.c": text for n in range(1000 * tenths)}


def long_function(tenths: int) -> Files:
    pick = random.Random(1).randrange
    lines = [f"    if (x.a{pick(999)} > {n}) f{pick(999)}(x);\n" for n in range(10_000 * tenths)]
    python = [line.replace(") f", "): f") for line in lines]
    body = "".join(lines)
    return {
        "a.c": f"void f(T x) {{\n{body}}}\n",
        "a.js": f"function f(x) {{\n{body}}}\n",
        "a.py": "def f(x):\n" + "".join(python),
    }


def table(tenths: int) -> Files:
    rows = "".join(", ".join(str(n * 7 + i) for i in range(10)) + ",\n" for n in range(10_000 * tenths))
    return {
        "a.c": f"int t[] = {{\n{rows}}};\n",
        "a.js": f"const t = [\n{rows}];\n",
        "a.py": f"t = [\n{rows}]\n",
    }


def repeated_line(tenths: int) -> Files:
    body = "    x = g(x) + 1;\n" * 10_000 * tenths
    return {
        "a.c": f"void f(int x) {{\n{body}}}\n",
        "a.js": f"function f(x) {{\n{body}}}\n",
        "a.py": f"def f(x):\n{body}",
    }


SHAPES: dict[str, Callable[[int], Files]] = {
    "10,000 identical files": identical_files,
    "a function of 100,000 lines": long_function,
    "a table of a million numbers": table,
    "a line 100,000 times": repeated_line,
}


def review(code: Path) -> tuple[Result, int]:
    """The cost of a cold check with a JSON report, and the lines that it read. It must give up on no file."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "report.json")
        command = [ASSAY, "check", "--cache-dir", scratch, "--format", "json", "--output", str(output)]
        result = time_once(Job("assay check", command), code)
        report = json.loads(output.read_bytes())
    summary = report["summary"]
    errors = [each for each in report["findings"] if each["severity"] == "error"]
    lost = [each for each in errors if each["rule"] == "unreviewed-file"]
    if any("syntax error" not in each["message"] for each in lost):
        sys.exit("a file was given up on")
    print(f"  {len(lost)} files lose lines to a syntax error")
    lines = summary["code_lines"] + summary["comment_lines"] + summary["blank_lines"]
    print(
        f"  {summary['files']:7,} files {lines:12,} lines {result.seconds:8.2f} s {result.megabytes:6.0f} MB"
    )
    return result, lines


def write_files(files: Files, folder: Path) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def shapes() -> list[bool]:
    met = []
    for name, shape in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            sizes = [write_files(shape(tenths), Path(scratch, str(tenths))) for tenths in (1, 10)]
            rounds = [[review(code)[0].seconds for code in sizes] for _ in range(ROUNDS)]
        tenth, whole = (statistics.median(times[size] for times in rounds) for size in (0, 1))
        met.append(meets(f"{name}, times its tenth", whole / tenth, most=15))
    return met


def dashboard(code: Path) -> Result:
    """The cost of a cold dashboard, whose views must open."""
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "page.html")
        command = [ASSAY, "dashboard", "--cache-dir", scratch, "--output", str(page)]
        result = time_once(Job("assay dashboard", command, exit_codes=(0,)), code)
        print(f"  a page of {page.stat().st_size / 1e6:.0f} MB in {result.seconds:.2f} s")
        for view in ("overview", "functions"):
            print(f"  {view} is drawn after {seconds_to_draw(page, view, 1):.1f} s")
    return result


def linux() -> list[bool]:
    tree = WORK / "whole" / PACKAGE
    tree = tree if tree.exists() else unpack_linux(tree.parent, [])
    with tempfile.TemporaryDirectory() as scratch:
        # Outside this checkout, whose ignore rules and rule file would apply.
        code, part = Path(shutil.move(tree, scratch)), Path(scratch, "tenth")
        try:
            for folder in sorted(path for path in code.rglob("*") if path.is_dir())[::10]:
                (part / folder.relative_to(code)).mkdir(parents=True, exist_ok=True)
                for file in filter(Path.is_file, folder.iterdir()):
                    shutil.copy(file, part / file.relative_to(code))
            (tenth, tenth_lines), (whole, lines) = review(part), review(code)
            page = dashboard(code)
        finally:
            shutil.move(code, tree)
    growth = whole.seconds / lines / (tenth.seconds / tenth_lines)
    return [
        meets("MB", whole.megabytes, most=2048),
        meets("MB for the dashboard", page.megabytes, most=2048),
        meets("time per line, times a tenth's", growth, most=1.3),
    ]


if __name__ == "__main__":
    if sys.argv[1:] not in (["shapes"], ["linux"]):
        sys.exit(__doc__)
    build_assay()
    sys.exit(not all(shapes() if sys.argv[1] == "shapes" else linux()))
