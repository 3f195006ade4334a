"""Writes the pages whose answers answers.test.js and numbers.test.js check."""

import json
import shutil

import pytest
from browsers import HERE, drive, fetch_tools, once
from harness import Project, branchy, made_up_token, plain

LONG = "".join(f"def step{n}(x):\n    return x.m{n}({'x.an_argument, ' * 6})\n\n" for n in range(700))
CELL = {"cell_type": "code", "outputs": [{"text": ["a private row\n"]}], "source": ['print("é")\n', "!ls"]}
FILES = {
    "CODEOWNERS": "/core/ @shop/core\n/web/ @shop/web\n",
    "core/a.py": "from web import b\n\nb.go()\n",
    "web/b.py": "from core import a\n\na.go()\n",
    "core/total.py": plain("total"),
    "web/total.py": plain("total"),
    "core/null.c": "int size(T *p) {\n    if (!p)\n        log();\n    return p->size;\n}\n",
    "kinds/a/x.ts": "import type {Y} from '../b/y';\nexport const x: Y = 1;\n",
    "kinds/b/y.ts": "import {x} from '../a/x';\nexport type Y = typeof x;\n",
    "study.ipynb": json.dumps({"cells": [CELL, CELL | {"source": "def f(a=[]):\n    pass"}]}, indent=1),
    "go.mod": "module shop\n",
    "cmd/main.go": 'package main\n\nimport "shop/parts"\n\nfunc main() { parts.A() }\n',
    **{f"parts/{name}.go": f"package parts\n\nfunc {name.upper()}() {{}}\n" for name in "abc"},
    "web/long.py": "import os\n" + LONG + "import sys\n",
    "web/gone.py": "def gone():\n    return 1\n",
    "web/eased.py": f'KEY = "{made_up_token()}"\n' + branchy("eased", 20, first=300),
}


def write_history(project):
    """330 commits, of which the sampling misses the one that does harm."""
    project.write_all(FILES)
    project.commit("Start")
    stream = []
    for number in range(1, 330):
        edits = {"notes.md": f"{number}\n"}
        if number % 40 == 0:
            edits |= {"core/limit.py": f"LIMIT = {number}\n", "web/limit.js": f"setLimit({number});\n"}
        if number == 201:
            edits["web/route.py"] = branchy("route", 40)
        author, subject = ("causer", "Add routes") if number == 201 else ("writer", "Edit the notes")
        signature = f"{author} <test@example.invalid> {2_000_000_000 + number * 3600} +0000"
        stream.append(f"commit refs/heads/main\ncommitter {signature}\ndata {len(subject)}\n{subject}\n")
        stream.append("from refs/heads/main^0\n" * (number == 1))
        stream += [f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in edits.items()]
    project.git("fast-import", "--quiet", input="".join(stream))
    project.git("reset", "-q", "--hard")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    project = Project(folder / "shop", folder / "home").init()
    write_history(project)
    lcov = "SF:web/route.py\nDA:2,0\nDA:3,0\nend_of_record\nSF:core/total.py\nDA:2,1\nend_of_record\n"
    project.write("../lcov.info", lcov)
    period = ["--from", "2000-01-01"]
    project.run("dashboard", *period, "--coverage", "../lcov.info", "--output", "../dashboard.html")
    project.run("dashboard", "web", "--commits=2", "--output", "../folder.html")
    project.run("dashboard", "--no-source", "--commits=2", "--output", "../bare.html")
    (project.path / "web/gone.py").unlink()
    project.write_all({"app/new.py": branchy("new", 60, first=500), "app/copy.py": plain("f", 40, "z") * 2})
    project.write_all({"web/eased.py": branchy("eased", 3, first=300), "core/limit.py": "LIMIT = 1\n"})
    project.write("web/long.py", FILES["web/long.py"].replace("m5(", "n5(").replace("m600(", "n600("))
    rerun = CELL | {"outputs": [{"text": ["a row\n"] * 9}], "source": ['print("é")\n', "!pwd"]}
    cells = [{"cell_type": "markdown"}, rerun, CELL | {"source": "def f(a=[]):\n    pass"}]
    project.write("study.ipynb", json.dumps({"cells": cells}, indent=1))
    project.write("tests/test_a.py", plain("test_a", 100, "t"))
    project.run("dashboard", "--commits=2", "--output", "../later.html")
    project.run("check", "--since", "HEAD", "--report", "html=../change.html", expect=1)
    return folder


@once
@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_answers_of_the_page(pages, browser):
    drive("answers.test.js", browser, PAGES=pages)


@once
def test_views_agree_on_a_real_project(tmp_path):
    fetch_tools()
    project = Project(tmp_path / "eslint", tmp_path / "home").init()
    shutil.copytree(HERE / "node_modules/eslint/lib", project.path / "lib")
    project.write("CODEOWNERS", "/lib/rules/ @rules\n/lib/linter/ @linter\n")
    project.commit()
    project.run("dashboard", "--output", "../dashboard.html")
    for folder in "rules", "linter":
        project.run("dashboard", f"lib/{folder}", "--output", f"../{folder}.html")
    drive("numbers.test.js", PAGES=tmp_path)
