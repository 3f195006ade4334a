"""Serves a small project with the real program, and has console.test.js drive its pages."""

import subprocess

import pytest
from browsers import drive, once
from harness import ASSAY, Project, branchy, plain
from served import Served

SOURCE = '''def add_numbers(a, b):
    """<img src=x onerror=alert(1)>"""
    print("<b>adding</b>")
    return a + b if a else b
'''
FILES = {
    "<i>&#.py": SOURCE,
    "orders.py": plain("total") + plain("subtotal") + branchy("route", 30),
    "sums.py": "def plus(a, b):\n    return a + b\n",
    "basket.py": "class Basket:\n    @property\n    def weight(self):\n        return 7\n\n"
    "    def pack(self):\n        def wrap():\n            return 8\n        return wrap()\n",
    "price.js": "exports.price = 9;\n",
    "twice.ts": "export function twice(a: number = 5): number {\n  return 2 * a;\n}\n",
    "go.mod": "module shop\n",
    "count/count.go": "package count\n\ntype Till struct{ n int }\n\n"
    "func (t *Till) ring() int { return t.n + 11 }\n",
    "greet.rb": "def greet\n  1\nend\n",
    "parts/first.c": "int second(void), absent(void);\nint first(void) { return second(); }\n"
    "int unrelated(void) { return absent(); }\n",
    "parts/second.c": "int second(void) { return 12; }\n",
}


@once
@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_servers_pages_in_a_browser(tmp_path, browser):
    project = Project(tmp_path / "shop", tmp_path / "home").init()
    project.env["ASSAY_CONTAINER_ENGINE"] = "no-engine"
    project.env.pop("ASSAY_TOKEN", None)
    if project.run("run", "--", "true", expect=(0, 2)).returncode:
        pytest.skip("no sandbox works here")
    project.write_all(FILES)
    project.commit()
    command = [ASSAY, "serve", "--port", "0"]
    with Served(
        subprocess.Popen(command, cwd=project.path, env=project.env, stdout=subprocess.PIPE)
    ) as server:
        drive("console.test.js", browser, SERVER=server.url, TOKEN=server.token, PROJECT=project.path)
