"""Writes the pages of a small project with the real program, and has page.test.js drive them in Chromium."""

import shutil

from browsers import drive, once
from harness import Project, branchy, plain

# page.test.js has the same text.
HOSTILE = "</script><img src=x onerror=alert(1)>\"'&#?%"
DAYS_AND_SUBJECTS = [("01-10", "Start"), ("03-01", HOSTILE), ("05-28", "Copy"), ("06-02", "Add a long file")]


def commit(project, step):
    day, subject = DAYS_AND_SUBJECTS[step]
    project.env.update(GIT_COMMITTER_DATE=f"2024-{day}T12:00:00Z", GIT_AUTHOR_NAME="a &amp; b \u202e c")
    project.commit(subject)


def grow(project):
    project.configure(
        layers=[
            {"name": "core", "paths": ["core/"], "may_use": []},
            {"name": "web", "paths": ["web/"], "may_use": ["core"]},
        ]
    )
    project.write_all(
        {
            "core/orders.py": "from web import views\n\nviews.show()\n" + plain("total"),
            "web/views.py": "from core import orders\n\norders.total()\n" + branchy("show", 3),
            "tests/test_orders.py": "from core import orders\n\norders.total()\n",
            "vendor/library.py": "a = 1\n",
        }
    )
    commit(project, 0)
    project.write(f"odd/{HOSTILE}.js", f"// TODO {HOSTILE}\nexport const turned = 1; // \u202e\n")
    project.write("__proto__/constructor.py", "import os\n")
    commit(project, 1)
    project.write("web/copy.py", plain("total", variable="amount") + branchy("route", 30))
    commit(project, 2)
    project.write("web/long.py", "".join(f"def step{n}(x):\n    return x.m{n}()\n\n" for n in range(700)))
    commit(project, 3)


@once
def test_the_page_in_a_browser(tmp_path):
    project = Project(tmp_path / "shop", tmp_path / "home").init()
    grow(project)
    measured = "SF:web/copy.py\nDA:19,1\nDA:20,1\nDA:21,0\nDA:22,1\nend_of_record\n"
    lcov = project.write("lcov.info", measured + "SF:elsewhere.py\nDA:1,1\nend_of_record\n")
    project.run("dashboard", "--coverage", lcov, "--output", tmp_path / "dashboard.html")
    project.run("check", "--since", "HEAD~2", "--report", f"html={tmp_path}/change.html", expect=1)
    shutil.rmtree(project.path / ".git")
    project.run("dashboard", "--no-source", "--output", tmp_path / "bare.html")
    drive("page.test.js", PAGES=tmp_path)
